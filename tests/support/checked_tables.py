"""Tables with formulas that a test states, so that an export is tested apart from the model."""

from decimal import Decimal

from typed_tables import typed

from crossfoot.core.formulas import Formula, Operand

_RELATIONS = {"ratio": ("numerator", "denominator"), "growth": ("new", "old")}


def formula(cell, operands, type="sum", status="holds", computed=None, confidence=0.9):
    """`operands` is as "B2 B3 -B4"."""
    refs = operands.split()
    relations = _RELATIONS.get(type) or [
        "of" if type == "average" else "minus" if ref[0] == "-" else "plus" for ref in refs
    ]
    named = tuple(Operand(it, ref.lstrip("-")) for it, ref in zip(relations, refs, strict=True))
    return Formula(cell, type, named, confidence, status, computed and Decimal(computed))


def checked(text, *formulas, **fields):
    table = typed(text, header_rows=1, header_cols=1, headers_stated=True, **fields)
    table.formulas = list(formulas)
    return table
