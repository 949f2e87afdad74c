"""Tables with formulas that a test states, so that their uses are tested apart from the model."""

from decimal import Decimal

from typed_tables import typed

from crossfoot.core.formulas import Finding, Formula, Operand, Query

_RELATIONS = {"ratio": ("numerator", "denominator"), "growth": ("new", "old")}


def formula(cell, operands, type="sum", status="holds", computed=None, confidence=0.9, factor=None):
    """`operands` is as "B2 B3 -B4". A weight is written "*C2"."""
    refs = operands.split()
    plain = "plus" if type == "sum" else "of"
    relations = _RELATIONS.get(type) or [
        {"-": "minus", "*": "weights"}.get(ref[0], plain) for ref in refs
    ]
    named = tuple(Operand(it, ref.lstrip("-*")) for it, ref in zip(relations, refs, strict=True))
    amounts = (it and Decimal(it) for it in (computed, factor))
    return Formula(cell, type, named, confidence, status, *amounts)


def checked(text, *formulas, **fields):
    table = typed(text, header_rows=1, header_cols=1, headers_stated=True, **fields)
    table.formulas = list(formulas)
    return table


def queried(**fields):
    """B holds, C is a finding, D and E are queries with an attempt, and F one without."""
    text = """
        Region | 2025  | 2024  | 2023  | 2022  | 2021
        North  | 1,204 | 1,100 | 1,000 | 900   | n/a
        South  | 310   | 300   | 200   | 100   | 90
        Total  | 1,514 | 1,040 | 1,250 | 1,005 | 870
        Staff  | 12
    """
    outcomes = ("holds", "1514"), ("broken", "1400"), ("queried", "1200"), ("queried", "1000")
    sums = [
        formula(f"{at}4", f"{at}2 {at}3", status=status, computed=computed)
        for at, (status, computed) in zip("BCDE", outcomes, strict=True)
    ]
    table = checked(text, *sums, **{"id": "sales.pdf#1", "page": 2} | fields)
    table.findings = [Finding((1,), ("C4",), "1,400")]
    table.queries = [
        Query("D4", "No run gives it", 2, 0.6),
        Query("E4", "No run gives it", 3, 0.7),
        Query("F4", "A part is n/a", None, 0.9),
    ]
    return table
