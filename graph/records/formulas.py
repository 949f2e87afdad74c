"""Formulas as edges and findings and queries as nodes, to the graph and back."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from decimal import Decimal
from itertools import groupby

from crossfoot.core.display.findings import report_finding
from crossfoot.core.documents import Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import QUERY_COLUMNS, StoredFinding, Suspect
from crossfoot.core.formulas import Finding, Formula, FormulaType, Operand, Query, Relation
from crossfoot.core.grid import Grid
from crossfoot.core.locations import CellLocation
from crossfoot.core.rows import Row
from crossfoot.graph.database import Transaction
from crossfoot.graph.records.staging import Item
from crossfoot.graph.records.tables import in_batches, table_from
from crossfoot.graph.schema import ids

_EDGE_OF: dict[FormulaType, dict[Relation, str]] = {
    "sum": {"plus": "ADDS", "minus": "SUBTRACTS"},
    "ratio": {"numerator": "NUMERATOR", "denominator": "DENOMINATOR"},
    "growth": {"new": "NEW_VALUE", "old": "OLD_VALUE"},
    "average": {"of": "AVERAGES"},
    "product": {"of": "MULTIPLIES", "weights": "WEIGHTED_BY"},
    "weighted_average": {"of": "WEIGHS", "weights": "WEIGHTED_BY"},
}
_RELATION_OF = {edge: relation for it in _EDGE_OF.values() for relation, edge in it.items()}
_MOST_IN_A_ROW = 20_000  # The server holds a row whole, so a larger table comes in many.


def write_formulas(transaction: Transaction, document_id: str, tables: list[Table]) -> None:
    for batch in in_batches(tables):
        by_id = {ids.table_id(document_id, at): it for at, it in batch if it.formulas or it.queries}
        edges = [{"table": it, "formulas": _formula_rows(table)} for it, table in by_id.items()]
        transaction.run_in_batches("formulas/create_formula_edges", edges)
        write_findings(transaction, by_id)


def write_findings(transaction: Transaction, by_id: dict[str, Table]) -> None:
    findings = [row for it, table in by_id.items() for row in finding_rows(table, it)]
    queries = [row for it, table in by_id.items() for row in _query_rows(table, it)]
    transaction.run_in_batches("formulas/create_findings", findings)
    transaction.run_in_batches("formulas/create_queries", queries)


def _formula_rows(table: Table) -> list[Row]:
    in_order = sorted(table.cells, key=lambda cell: (cell.row, cell.column))
    place_of = {cell.ref: place for place, cell in enumerate(in_order)}
    return [
        {
            "result": place_of[formula.cell],
            "operands": [place_of[operand.cell] for operand in formula.operands],
            "edges": [_EDGE_OF[formula.type][it.relation] for it in formula.operands],
            "properties": _formula_properties(number, formula),
        }
        for number, formula in enumerate(table.formulas)
    ]


def _formula_properties(number: int, formula: Formula) -> Row:
    return {
        "formula": number,
        "type": formula.type,
        "confidence": formula.confidence,
        "status": formula.status,
        "computed": None if formula.computed is None else format(formula.computed, "f"),
        "factor": None if formula.factor is None else format(formula.factor, "f"),
    }


def formula_edges(table: Table, table_id: str) -> Iterator[Item]:
    """With `finding_nodes` and `finding_edges`, what `write_formulas` makes, for staging."""
    for number, formula in enumerate(table.formulas):
        result, shared = ids.cell_id(table_id, formula.cell), _formula_properties(number, formula)
        for position, it in enumerate(formula.operands):
            kind = _EDGE_OF[formula.type][it.relation]
            yield result, kind, ids.cell_id(table_id, it.cell), shared | {"position": position}


def finding_nodes(table: Table, table_id: str) -> Iterator[Item]:
    yield from ((["Finding"], row["properties"]) for row in finding_rows(table, table_id))
    yield from ((["Query"], row["properties"]) for row in _query_rows(table, table_id))


def finding_edges(table: Table, table_id: str) -> Iterator[Item]:
    for position, finding in enumerate(table.findings):
        node = ids.finding_id(table_id, "finding", position)
        yield table_id, "HAS_FINDING", node, {}
        for rank, ref in enumerate(finding.suspects, start=1):
            yield node, "SUSPECTS", ids.cell_id(table_id, ref), {"rank": rank}
    for position, query in enumerate(table.queries):
        node = ids.finding_id(table_id, "query", position)
        yield table_id, "HAS_QUERY", node, {}
        yield node, "QUESTIONS", ids.cell_id(table_id, query.cell), {}


def finding_rows(table: Table, table_id: str) -> Iterator[Row]:
    if not table.findings:
        return
    grid = Grid(table)
    for position, finding in enumerate(table.findings):
        properties = report_finding(finding, grid).as_row() | {
            "source": None,  # The document's node has it.
            "id": ids.finding_id(table_id, "finding", position),
            "position": position,
            "formulas": finding.formulas,
        }
        suspects = [ids.cell_id(table_id, ref) for ref in finding.suspects]
        yield {"table": table_id, "properties": properties, "suspects": suspects}


def _query_rows(table: Table, table_id: str) -> Iterator[Row]:
    if not table.queries:
        return
    grid = Grid(table)
    for position, query in enumerate(table.queries):
        properties = report_finding(query, grid).as_row(*QUERY_COLUMNS) | {
            "source": None,
            "id": ids.finding_id(table_id, "query", position),
            "position": position,
            "attempt": query.formula,
        }
        cell = ids.cell_id(table_id, query.cell)
        yield {"table": table_id, "properties": properties, "cell": cell}


def read_findings(transaction: Transaction, document_id: str | None = None) -> list[StoredFinding]:
    """The findings and queries of one document or of all, in reading order."""
    rows = transaction.run("formulas/read_findings", id=document_id)
    return [_stored_finding(row["stored"], row["suspects"]) for row in rows]


def _stored_finding(stored: Row, refs: list[str]) -> StoredFinding:
    figure, *cells = (
        CellLocation(stored["source"], stored["table"], ref) for ref in (stored["cell"], *refs)
    )
    values = {it.name: stored[it.name] for it in fields(StoredFinding) if it.name in stored}
    values["suspects"] = tuple(map(Suspect, cells, stored["suspects"]))
    return StoredFinding(figure, **values)


def read_table(transaction: Transaction, table_id: str) -> Table:
    """A table with its formulas, findings and queries."""
    for row in transaction.run("documents/read_table", id=table_id, most=_MOST_IN_A_ROW):
        cells, edges = row["cells"], row["edges"]
        if _MOST_IN_A_ROW in (len(cells), len(edges)):
            cells = (it for (it,) in transaction.stream("documents/read_cells", id=table_id))
            edges = (it for (it,) in transaction.stream("formulas/read_formula_edges", id=table_id))
        table = table_from(row["table"], cells)
        table.formulas = _formulas_from(edges)
        table.findings = [_finding_from(it) for it in row["findings"]]
        table.queries = [Query(**it) for it in row["queries"]]
        return table
    raise UsageError("That table is no longer in the graph.")


def _formulas_from(edges: Iterable[Row]) -> list[Formula]:
    in_order = sorted(edges, key=lambda edge: (edge["formula"], edge["position"]))
    return [_formula_from(list(its)) for _, its in groupby(in_order, lambda it: it["formula"])]


def _formula_from(edges: list[Row]) -> Formula:
    first = edges[0]
    operands = tuple(Operand(_RELATION_OF[edge["edge"]], edge["operand"]) for edge in edges)
    amounts = {name: Decimal(first[name]) for name in ("computed", "factor") if name in first}
    return Formula(
        first["result"], first["type"], operands, first["confidence"], first["status"], **amounts
    )


def _finding_from(row: Row) -> Finding:
    lists: Row = {name: tuple(row[name]) for name in ("formulas", "suspects")}
    return Finding(**row | lists)
