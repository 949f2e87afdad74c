"""Formulas as edges and findings as nodes, to the graph and back."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Finding, Formula, Operand, Relation
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row
from crossfoot.core.wording import describe_finding
from crossfoot.graph import ids
from crossfoot.graph.database import Transaction

_EDGE_OF: dict[Relation, str] = {
    "plus": "ADDS",
    "minus": "SUBTRACTS",
    "numerator": "NUMERATOR",
    "denominator": "DENOMINATOR",
    "new": "NEW_VALUE",
    "old": "OLD_VALUE",
    "of": "AVERAGES",
}
_RELATION_OF = {edge: relation for relation, edge in _EDGE_OF.items()}


def write_formulas(transaction: Transaction, document_id: str, tables: list[Table]) -> None:
    edges: list[Row] = []
    findings: list[Row] = []
    for position, table in enumerate(tables):
        table_id = ids.table_id(document_id, position)
        edges += _edge_rows(table, table_id)
        findings += _finding_rows(table, table_id)
    transaction.run_in_batches("store/create_formula_edges", edges)
    transaction.run_in_batches("store/create_findings", findings)


def _edge_rows(table: Table, table_id: str) -> Iterator[Row]:
    for number, formula in enumerate(table.formulas):
        shared = {
            "formula": number,
            "type": formula.type,
            "confidence": formula.confidence,
            "status": formula.status,
            "computed": None if formula.computed is None else format(formula.computed, "f"),
        }
        for position, operand in enumerate(formula.operands):
            yield {
                "result": ids.cell_id(table_id, formula.cell),
                "edge": _EDGE_OF[operand.relation],
                "operand": ids.cell_id(table_id, operand.cell),
                "properties": shared | {"position": position},
            }


def _finding_rows(table: Table, table_id: str) -> Iterator[Row]:
    if not table.findings:
        return
    grid = Grid(table)
    for position, finding in enumerate(table.findings):
        properties = describe_finding(finding, table, grid) | {
            "id": f"{table_id}/finding:{position}",
            "position": position,
            "formulas": finding.formulas,
        }
        suspects = [ids.cell_id(table_id, ref) for ref in finding.suspects]
        yield {"table": table_id, "properties": properties, "suspects": suspects}


def formulas_from(edges: list[Row]) -> list[Formula]:
    in_order = sorted(edges, key=lambda edge: (edge["formula"], edge["position"]))
    return [_formula_from(list(its)) for _, its in groupby(in_order, lambda it: it["formula"])]


def _formula_from(edges: list[Row]) -> Formula:
    first = edges[0]
    operands = tuple(Operand(_RELATION_OF[edge["edge"]], edge["operand"]) for edge in edges)
    computed = Decimal(first["computed"]) if "computed" in first else None
    return Formula(
        first["result"], first["type"], operands, first["confidence"], first["status"], computed
    )


def findings_from(findings: list[Row]) -> list[Finding]:
    return [
        Finding(tuple(it["formulas"]), tuple(it["suspects"]), it["expected"], it["slip"])
        for it in findings
    ]
