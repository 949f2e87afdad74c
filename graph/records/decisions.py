"""The user's decisions on findings and formulas.

A Decision node is the user's, and belongs to no document. Its ABOUT edge is derived: it goes with
the finding or the cell that it leads to, and is made anew whenever the document is written.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import UTC, datetime

from crossfoot.core.coverage import coverage_of
from crossfoot.core.decisions import Fingerprints, without_formulas
from crossfoot.core.display.wording import formulas_of, in_words
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import StoredFinding
from crossfoot.core.formulas import Formula, Verdict
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row
from crossfoot.graph.database import Transaction
from crossfoot.graph.records import formulas
from crossfoot.graph.schema import ids, versioning


@versioning.locked_write
def decide(transaction: Transaction, finding: str, verdict: Verdict, note: str = "") -> int:
    """Returns the decision's number. It takes the place of an earlier one on that finding."""
    found = find_finding(transaction, finding)
    table = formulas.read_table(transaction, found.table_id)
    broken = formulas_of(table.findings[found.position], table)
    number = _create(transaction, found.table_id, table, broken, verdict, note)
    if found.decision_number:
        transaction.run("decisions/delete", number=found.decision_number)
    _apply(transaction, found.document_id)
    return number


@versioning.locked_write
def reject_formula(transaction: Transaction, table_id: str, formula: Formula, note: str) -> int:
    table = formulas.read_table(transaction, table_id)
    if formula not in table.formulas:
        raise UsageError("That formula is no longer in the graph.")
    number = _create(transaction, table_id, table, [formula], "rejected", note)
    _apply(transaction, _document_of(table_id))
    return number


@versioning.locked_write
def undo(transaction: Transaction, number: int, recognise: Callable[[Table], None]) -> None:
    """A rejected formula isn't stored, so `recognise` finds its table's formulas again."""
    known = 0 < number < 2**63 and transaction.run("decisions/delete", number=number).records
    if not known:
        raise UsageError(f"There is no decision {number}; `crossfoot decide list` lists them.")
    for table_id in known[0]["tables"]:
        if known[0]["decision"] == "rejected":
            stored = formulas.read_table(transaction, table_id)
            recognise(anew := replace(stored, formulas=[], findings=[]))
            transaction.run("decisions/detach", prefix=f"{table_id}/")
            _rewrite(transaction, table_id, stored, anew)
        _apply(transaction, _document_of(table_id))


def reapply(transaction: Transaction, document_id: str) -> None:
    """The last step of writing a document's formulas and findings."""
    if transaction.run("decisions/of_document", id=document_id):
        transaction.run("decisions/detach", prefix=f"{document_id}/")
        _apply(transaction, document_id)


def find_finding(transaction: Transaction, finding: str) -> StoredFinding:
    for stored in formulas.read_findings(transaction):
        if stored.id == finding.strip().lower():
            return stored
    raise UsageError(f"The graph has no finding {finding}; `crossfoot check --all` lists them.")


def _create(
    transaction: Transaction,
    table_id: str,
    table: Table,
    about: list[Formula],
    kind: str,
    note: str,
) -> int:
    grid = Grid(table)
    texts = sorted({grid[formula.cell].text for formula in about})
    fingerprints = Fingerprints(_tables_printing(transaction, _document_of(table_id), texts), texts)
    properties = _place(about[0], grid) | {
        "decision": kind,
        "note": note.strip() or None,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
        "texts": texts,
        "fingerprints": [fingerprints.of(table_id, formula) for formula in about],
    }
    (created,) = transaction.run("decisions/create", table=table_id, properties=properties)
    return int(created["number"])


def _apply(transaction: Transaction, document_id: str) -> None:
    """Rejections first, since they change the findings that the other decisions are about."""
    for apply, kinds in ((_reject_in, ["rejected"]), (_decide_in, ["accepted", "dismissed"])):
        rows = transaction.run("decisions/of_document", id=document_id)
        waiting = [row for row in rows if row["decision"] in kinds and not row["attached"]]
        if waiting:
            texts = sorted({text for row in waiting for text in row["texts"]})
            candidates = _tables_printing(transaction, document_id, texts)
            fingerprints = Fingerprints(candidates, set(texts))
            for table_id, table in candidates.items():
                of_formulas = [fingerprints.of(table_id, formula) for formula in table.formulas]
                apply(transaction, table_id, table, of_formulas, waiting)


def _reject_in(
    transaction: Transaction,
    table_id: str,
    table: Table,
    fingerprints: list[str | None],
    waiting: list[Row],
) -> None:
    number_of = {row["fingerprints"][0]: row["number"] for row in waiting}
    rejected = {at: number_of[it] for at, it in enumerate(fingerprints) if it in number_of}
    if rejected:
        _rewrite(transaction, table_id, table, without_formulas(table, rejected))
    for position, number in rejected.items():
        formula = table.formulas[position]
        _attach(transaction, number, ids.cell_id(table_id, formula.cell), formula, table)


def _decide_in(
    transaction: Transaction,
    table_id: str,
    table: Table,
    fingerprints: list[str | None],
    waiting: list[Row],
) -> None:
    """A finding that has gained a broken formula since is new evidence, and stays open."""
    nodes = transaction.run("decisions/findings_of_table", id=table_id)
    for finding, node in zip(table.findings, nodes, strict=True):
        broken = {fingerprints[position] for position in finding.formulas}
        numbers = [row["number"] for row in waiting if broken <= set(row["fingerprints"])]
        if numbers and node["decision_number"] is None:
            _attach(transaction, max(numbers), node["id"], formulas_of(finding, table)[0], table)


def _attach(
    transaction: Transaction, number: int, node: str, formula: Formula, table: Table
) -> None:
    place = _place(formula, Grid(table))
    transaction.run(
        "decisions/attach", number=number, id=_document_of(node), about=node, place=place
    )


def _place(formula: Formula, grid: Grid) -> Row:
    """What the list of decisions says of a formula, also when its document has gone."""
    cell = grid[formula.cell]
    return {
        "page": grid.table.page_of(cell),
        "cell": cell.ref,
        "row": grid.row_label(cell.row),
        "column": grid.column_label(cell.column),
        "formula": in_words(formula, grid),
        "printed": cell.text,
    }


def _rewrite(transaction: Transaction, table_id: str, stored: Table, table: Table) -> None:
    """Put the formulas and findings of `table` in the place of those of `stored`."""
    document_id, position = table_id.split("/")
    table.findings = [replace(it, decision=None, note=None) for it in table.findings]
    transaction.run("formulas/delete_formulas", id=f"{table_id}/")
    formulas.write_formulas(transaction, document_id, [*[Table([])] * int(position), table])
    before, after = (coverage_of(Document("", [it])) for it in (stored, table))
    counts = ("formulas", "findings", "numbers_checked")
    gained = {name: getattr(after, name) - getattr(before, name) for name in counts}
    transaction.run("decisions/recount", id=document_id, **gained)


def _tables_printing(
    transaction: Transaction, document_id: str, texts: Collection[str]
) -> dict[str, Table]:
    rows = transaction.run("decisions/tables_printing", id=document_id, texts=texts)
    return {row["id"]: formulas.read_table(transaction, row["id"]) for row in rows}


def _document_of(node_id: str) -> str:
    return node_id.partition("/")[0]
