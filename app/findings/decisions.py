"""Accepting or dismissing a finding, rejecting a formula, and taking any of those back."""

from pathlib import Path

from crossfoot.core.display.wording import formulas_of
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import StoredFinding
from crossfoot.core.formulas import Formula, Verdict
from crossfoot.core.rows import Rows
from crossfoot.graph.database import Database
from crossfoot.graph.records import decisions as stored
from crossfoot.graph.records import documents
from crossfoot.library.documents import find_documents
from crossfoot.library.uploads import locate
from crossfoot.pipeline.stages import analyse


def decide(database: Database, finding: str, verdict: Verdict, note: str = "") -> int:
    """Each of these returns the decision's number, which `undo` takes."""
    return stored.decide(database, finding, verdict, note)


def reject(database: Database, table_id: str, formula: Formula, note: str = "") -> int:
    return stored.reject(database, table_id, formula, note)


def reject_cause(database: Database, finding: str, note: str = "") -> int:
    """Reject the formula that a finding is told by."""
    found = database.read(lambda transaction: stored.find_finding(transaction, finding))
    table = documents.read_table(database, found.table_id)
    return reject(database, found.table_id, broken_formulas(found, table)[0], note)


def reject_named(
    database: Database, target: str, cell: str | None, operand: str | None, note: str
) -> int:
    """`target` is a finding's id, or a table if a `cell` is given."""
    if cell is None:
        return reject_cause(database, target, note)
    table_id = find_table(database, target)
    formula = _formula_at(documents.read_table(database, table_id), cell.upper(), operand)
    return reject(database, table_id, formula, note)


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


def undo(database: Database, number: int) -> None:
    stored.undo(database, number, lambda table: analyse(Document("", [table])))


def decisions(database: Database) -> Rows:
    return database.rows("decisions")


def broken_formulas(stored: StoredFinding, table: Table) -> list[Formula]:
    """The table's formulas behind a finding, first the one that it is told by.

    A decision between the reading of the finding and of the table may have moved the positions.
    """
    for finding in table.findings[stored.position :][:1]:
        formulas = formulas_of(finding, table)
        if stored.expected == finding.expected and any(it.cell == stored.cell for it in formulas):
            return formulas
    raise UsageError("That finding is no longer in the graph.")


def find_table(database: Database, table: str) -> str:
    """The id of the table with this name, such as `report.pdf#2`, or with this id."""
    found = database.rows("decisions/tables_named", name=table).records
    if not found:
        raise UsageError(f"No table in the graph is named {table}; the query `tables` lists them.")
    if len(found) > 1:
        candidates = "".join(f"\n  {row['path']}  {row['id']}" for row in found)
        raise UsageError(f"{len(found)} tables are named {table}; give an id:{candidates}")
    return str(found[0]["id"])


def read_document(database: Database, source: str) -> Document:
    return read_document_and_file(database, source)[0]


def read_document_and_file(database: Database, source: str) -> tuple[Document, Path]:
    """A stored document by its name, path or id, as the decisions on it have left it."""
    found = find_documents(database, source)
    if len(found) > 1:
        raise UsageError(f"{source} holds {len(found)} documents; give the name of one.")
    if document := database.read(lambda it: documents.read_document(it, found[0]["id"])):
        return document, locate(found[0]["path"])
    raise UsageError(f"{source} is no longer in the graph.")
