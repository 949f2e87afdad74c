"""Rejecting the formula that a user names, and taking a decision back."""

from collections.abc import Iterator

from crossfoot.core.display.findings import word_decision
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Formula
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import decisions
from crossfoot.graph.records.documents import read_document, read_table
from crossfoot.library.lookup import find_table
from crossfoot.pipeline.stages import analyse


def reject(
    database: Database,
    target: str,
    cell: str | None = None,
    operand: str | None = None,
    note: str = "",
    by: str | None = None,
) -> int:
    """Reject the formula that the finding or query `target` is told by, or a table's `cell`'s."""
    if cell is None:
        return decisions.decide(database, target, "rejected", note, by)
    table_id = find_table(database, target)
    formula = _formula_at(read_table(database, table_id), cell.upper(), operand)
    return decisions.reject_formula(database, table_id, formula, note, by)


def _formula_at(table: Table, cell: str, operand: str | None) -> Formula:
    operands = {it: [one.cell for one in it.operands] for it in table.formulas if it.cell == cell}
    found = [it for it, refs in operands.items() if not operand or operand.upper() in refs]
    if not found:
        with_operand = f" with the operand {operand}" if operand else ""
        raise UsageError(f"{cell} of {table.id} has no formula{with_operand}.")
    if len(found) > 1:
        listed = "; ".join(f"{it.type} of {', '.join(operands[it][:4])}" for it in found)
        raise UsageError(f"{cell} has {len(found)} formulas, so name an operand too: {listed}.")
    return found[0]


def rejections_in(database: Database, document_id: str) -> Iterator[str]:
    """A rejected formula has left its table, so an export tells of it apart."""
    for row in database.rows("decisions/rejections", id=document_id):
        said, place = row["said"], row["place"]
        page = place.get("page") and f"page {place['page']}"
        figure = ", ".join(filter(None, (page, place["row"], place["column"], place["printed"])))
        decision = word_decision("rejected", said["note"], said["by"], said["made"])
        yield f"{place.get('formula') or 'Any formula'} ({figure}). {decision}"


def undo(database: Database, number: int) -> None:
    decisions.undo(database, number, _analysed)


def _analysed(transaction: Transaction, document_id: str) -> Document:
    """All of it, since a table's sums are judged by the habits of the whole document."""
    if (document := read_document(transaction, document_id)) is None:
        raise UsageError("That document is no longer in the graph.")
    analyse(document)
    return document
