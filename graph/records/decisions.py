"""The user's decisions on findings, queries and formulas.

A Decision node is the user's, and belongs to no document. Its ABOUT edge is derived: it goes with
the finding, query or cell that it leads to, and is made anew whenever the document is written.
"""

from collections.abc import Callable, Collection
from dataclasses import replace
from datetime import UTC, datetime

from crossfoot.core.coverage import coverage_of
from crossfoot.core.decisions import Fingerprints, Subject, subjects_of, without_formulas
from crossfoot.core.display.findings import in_table
from crossfoot.core.display.wording import in_words
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import StoredFinding
from crossfoot.core.formulas import Finding, Formula, Query, Verdict
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row
from crossfoot.graph.database import Transaction
from crossfoot.graph.records import formulas
from crossfoot.graph.schema import ids, versioning


@versioning.locked_write
def decide(transaction: Transaction, finding: str, verdict: Verdict, note: str = "") -> int:
    """Returns the decision's number. It takes the place of an earlier one on that finding."""
    found, table, subjects = _find_subjects(transaction, finding)
    number, fingerprints = _create(transaction, found.table_id, table, subjects, verdict, note)
    node = ids.finding_id(found.table_id, found.kind, found.position)
    transaction.run("decisions/release", about=node, fingerprints=fingerprints)
    _apply(transaction, found.document_id)
    return number


@versioning.locked_write
def reject_finding(transaction: Transaction, finding: str, note: str) -> int:
    """Reject the formula that it is told by or, of a query with no attempt, that there is one."""
    found, table, subjects = _find_subjects(transaction, finding)
    return _reject(transaction, found.table_id, table, subjects[0], note)


@versioning.locked_write
def reject_formula(transaction: Transaction, table_id: str, formula: Formula, note: str) -> int:
    table = formulas.read_table(transaction, table_id)
    if formula not in table.formulas:
        raise UsageError("That formula is no longer in the graph.")
    return _reject(transaction, table_id, table, Subject(formula.cell, formula), note)


def _reject(
    transaction: Transaction, table_id: str, table: Table, subject: Subject, note: str
) -> int:
    number, _ = _create(transaction, table_id, table, [subject], "rejected", note)
    _apply(transaction, _document_of(table_id))
    return number


@versioning.locked_write
def undo(
    transaction: Transaction, number: int, analysed: Callable[[Transaction, str], Document]
) -> None:
    """A rejected formula isn't stored, so `analysed` finds those of a document, by its id, anew."""
    known = 0 < number < 2**63 and transaction.run("decisions/delete", number=number).records
    if not known:
        raise UsageError(f"There is no decision {number}; `crossfoot decide list` lists them.")
    for table_id in known[0]["tables"]:
        document_id, position = table_id.split("/")
        if known[0]["decision"] == "rejected":
            stored = formulas.read_table(transaction, table_id)
            anew = analysed(transaction, document_id).tables[int(position)]
            transaction.run("decisions/detach", prefix=f"{table_id}/")
            _rewrite(transaction, table_id, stored, anew)
        _apply(transaction, document_id)


def reapply(transaction: Transaction, document_id: str) -> None:
    """The last step of writing a document's formulas and findings."""
    if transaction.run("decisions/of_document", id=document_id):
        transaction.run("decisions/detach", prefix=f"{document_id}/")
        _apply(transaction, document_id)


def _find_subjects(
    transaction: Transaction, finding: str
) -> tuple[StoredFinding, Table, list[Subject]]:
    for found in formulas.read_findings(transaction):
        if found.id == finding.strip().lower():
            table = formulas.read_table(transaction, found.table_id)
            return found, table, subjects_of(table)[in_table(found, table)]
    raise UsageError(
        f"The graph has no finding or query {finding}; `crossfoot check --all` lists them."
    )


def _create(
    transaction: Transaction,
    table_id: str,
    table: Table,
    subjects: list[Subject],
    kind: str,
    note: str,
) -> tuple[int, list[str | None]]:
    """Gives its number and its fingerprints, of which the first is that of its first subject."""
    grid = Grid(table)
    texts = sorted({grid[it.cell].text for it in subjects})
    fingerprints = Fingerprints(_tables_printing(transaction, _document_of(table_id), texts), texts)
    prints = [fingerprints.of_subject(table_id, it) for it in subjects]
    prints += (fingerprints.of_figure(table_id, it.cell) for it in subjects if it.alone)
    properties = _place(subjects[0], grid) | {
        "decision": kind,
        "note": note.strip() or None,
        "made": datetime.now(UTC).isoformat(timespec="seconds"),
        "texts": texts,
        "fingerprints": prints,
    }
    (created,) = transaction.run("decisions/create", table=table_id, properties=properties)
    return int(created["number"]), prints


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
                apply(transaction, table_id, table, fingerprints, waiting)


def _reject_in(
    transaction: Transaction,
    table_id: str,
    table: Table,
    fingerprints: Fingerprints,
    waiting: list[Row],
) -> None:
    number_of = {row["fingerprints"][0]: row["number"] for row in waiting}
    subjects = [Subject(it.cell, it) for it in table.formulas]
    subjects += (Subject(it.cell, None) for it in table.queries if it.formula is None)
    prints = (fingerprints.of_subject(table_id, it) for it in subjects)
    rejected = {at: number_of[it] for at, it in enumerate(prints) if it in number_of}
    if not rejected:
        return
    rest = without_formulas(table, rejected)
    figures = {subjects[at].cell for at in rejected if subjects[at].formula is None}
    rest.queries = [it for it in rest.queries if it.formula is not None or it.cell not in figures]
    _rewrite(transaction, table_id, table, rest)
    for at, number in rejected.items():
        _attach(transaction, number, ids.cell_id(table_id, subjects[at].cell), subjects[at], table)


def _decide_in(
    transaction: Transaction,
    table_id: str,
    table: Table,
    fingerprints: Fingerprints,
    waiting: list[Row],
) -> None:
    """A finding that has gained a broken formula since is new evidence, and stays open."""
    latest = {it: row for row in waiting for it in row["fingerprints"]}
    nodes = transaction.run("decisions/findings_of_table", id=table_id)
    subjects_by_finding = subjects_of(table)
    in_order: list[Finding | Query] = [*table.findings, *table.queries]
    for finding, node in zip(in_order, nodes, strict=True):
        first, *others = subjects = subjects_by_finding[finding]
        prints = [fingerprints.of_subject(table_id, it) for it in subjects]
        if prints[0] not in latest and first.alone and not others:
            prints = [fingerprints.of_figure(table_id, first.cell)]
        if node["decision_number"] is None and all(it in latest for it in prints):
            # Where several queries have become one finding, an error outweighs a dismissal.
            rows = (latest[it] for it in prints)
            row = max(rows, key=lambda it: (it["decision"] == "accepted", it["number"]))
            _attach(transaction, row["number"], node["id"], first, table)


def _attach(
    transaction: Transaction, number: int, node: str, subject: Subject, table: Table
) -> None:
    place = _place(subject, Grid(table))
    transaction.run(
        "decisions/attach", number=number, id=_document_of(node), about=node, place=place
    )


def _place(subject: Subject, grid: Grid) -> Row:
    """What the list of decisions says of a figure, also when its document has gone."""
    cell = grid[subject.cell]
    return {
        "page": grid.table.page_of(cell),
        "cell": cell.ref,
        "row": grid.row_label(cell.row),
        "column": grid.column_label(cell.column),
        "formula": subject.formula and in_words(subject.formula, grid),
        "printed": cell.text,
    }


def _rewrite(transaction: Transaction, table_id: str, stored: Table, table: Table) -> None:
    """Put the formulas, findings and queries of `table` in the place of those of `stored`."""
    document_id, position = table_id.split("/")
    table.findings = [replace(it, decision=None, note=None) for it in table.findings]
    table.queries = [replace(it, decision=None, note=None) for it in table.queries]
    transaction.run("formulas/delete_formulas", id=f"{table_id}/")
    formulas.write_formulas(transaction, document_id, [*[Table([])] * int(position), table])
    before, after = (coverage_of(Document("", [it])) for it in (stored, table))
    counts = ("formulas", "findings", "queries", "numbers_checked")
    gained = {name: getattr(after, name) - getattr(before, name) for name in counts}
    transaction.run("decisions/recount", id=document_id, **gained)


def _tables_printing(
    transaction: Transaction, document_id: str, texts: Collection[str]
) -> dict[str, Table]:
    rows = transaction.run("decisions/tables_printing", id=document_id, texts=texts)
    return {row["id"]: formulas.read_table(transaction, row["id"]) for row in rows}


def _document_of(node_id: str) -> str:
    return node_id.partition("/")[0]
