"""The user's decisions on findings, queries and formulas.

A Decision node is the user's, and belongs to no document. Its ABOUT edges are derived: each goes
with the finding, query or cell that it leads to, and is made anew whenever the document is written.
It has one in every draft that it applies to, from the one that it was made on to the latest.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, astuple, dataclass, replace
from datetime import UTC, datetime
from typing import Literal

from crossfoot.core.coverage import coverage_of
from crossfoot.core.decisions import Subject, decider, subjects_of, value_of, without_formulas
from crossfoot.core.display.findings import explain_decision, in_table, word_decision
from crossfoot.core.display.wording import in_words
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import AlreadyDecidedError, UsageError
from crossfoot.core.findings import StoredFinding
from crossfoot.core.following import Matcher, rejectable
from crossfoot.core.formulas import Finding, Formula, Query, Verdict
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import scale_of
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import formulas
from crossfoot.graph.schema import ids, versioning

_OPEN: Row = dict.fromkeys(("decision", "note", "decided_by", "decided_at"))


@dataclass(frozen=True, slots=True)
class _Said:
    decision: str
    note: str | None
    by: str | None
    made: str

    @classmethod
    def now(cls, kind: str, note: str, by: str | None) -> "_Said":
        made = datetime.now(UTC).isoformat(timespec="seconds")
        return cls(kind, note.strip() or None, decider(by), made)


def decide(
    database: Database,
    finding: str,
    verdict: Verdict | Literal["rejected"],
    note: str = "",
    by: str | None = None,
    overrule: bool = True,
) -> int:
    """Returns the decision's number. Only with `overrule` may the finding have one already.

    What is rejected is the formula that it is told by or, of a query with no attempt, that there
    is one.
    """
    outcome = _decide(database, finding, _Said.now(verdict, note, by), overrule)
    if isinstance(outcome, StoredFinding):
        raise AlreadyDecidedError(
            f"This {outcome.kind} was decided meanwhile. {explain_decision(outcome)}."
        )
    return outcome


@versioning.locked_write
def _decide(
    transaction: Transaction, finding: str, said: _Said, overrule: bool
) -> int | StoredFinding:
    found, table, subjects = _find_subjects(transaction, finding)
    if (earlier := found.decision_number) and not overrule:
        words = [word_decision(*astuple(said))]
        transaction.run("decisions/also_said", number=earlier, words=words)
        return found
    if said.decision == "rejected":
        return _reject(transaction, found.table_id, table, subjects[0], said)
    number, fingerprints = _create(transaction, found.table_id, table, subjects, said)
    if earlier:
        (kept,) = transaction.run("decisions/also_said", number=earlier, words=[])
        words = [*kept["words"], explain_decision(found)]
        transaction.run("decisions/also_said", number=number, words=words)
        node = ids.finding_id(found.table_id, found.kind, found.position)
        place = {"number": earlier, "id": found.document_id}
        if not transaction.run("decisions/release", about=node, fingerprints=fingerprints, **place):
            transaction.run("decisions/end", **place)
    _apply_onwards(transaction, found.document_id)
    if earlier:
        transaction.run("decisions/delete_unused", number=earlier)
    return number


@versioning.locked_write
def reject_formula(
    transaction: Transaction, table_id: str, formula: Formula, note: str, by: str | None = None
) -> int:
    table = formulas.read_table(transaction, table_id)
    if formula not in table.formulas:
        raise UsageError("That formula is no longer in the graph.")
    said = _Said.now("rejected", note, by)
    return _reject(transaction, table_id, table, Subject(formula.cell, formula), said)


def _reject(
    transaction: Transaction, table_id: str, table: Table, subject: Subject, said: _Said
) -> int:
    number, _ = _create(transaction, table_id, table, [subject], said)
    _apply_onwards(transaction, _document_of(table_id))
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


def follow(transaction: Transaction, document_id: str) -> None:
    """After a change to which decisions may apply to a document. Its rejections stay."""
    transaction.run("decisions/reopen", id=document_id)
    _apply(transaction, document_id)


def _apply_onwards(transaction: Transaction, document_id: str) -> None:
    _apply(transaction, document_id)
    chain = [row["id"] for row in transaction.run("drafts/chain", id=document_id)]
    for later in chain[chain.index(document_id) + 1 :]:
        follow(transaction, later)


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
    transaction: Transaction, table_id: str, table: Table, subjects: list[Subject], said: _Said
) -> tuple[int, list[str]]:
    """Gives its number and all its fingerprints."""
    grid = Grid(table)
    figures = {
        "texts": sorted({grid[it.cell].text for it in subjects}),
        "values": _values(subjects, grid),
    }
    matcher = _matcher(transaction, _document_of(table_id), [figures])
    exact, loose = matcher.exact(table_id, subjects), matcher.loose(table_id, subjects)
    properties = _place(subjects[0], grid) | asdict(said) | figures
    properties |= {"fingerprints": exact, "loose": loose}
    (created,) = transaction.run("decisions/create", table=table_id, properties=properties)
    return int(created["number"]), exact + loose


def _apply(transaction: Transaction, document_id: str) -> None:
    """Rejections first, since they change the findings that the other decisions are about."""
    for apply, kinds in ((_reject_in, ["rejected"]), (_decide_in, ["accepted", "dismissed"])):
        if not (rows := transaction.run("decisions/of_document", id=document_id)):
            return
        if waiting := [row for row in rows if row["decision"] in kinds and not row["attached"]]:
            matcher = _matcher(transaction, document_id, waiting)
            matcher.look_for(waiting)
            for table_id, table in matcher.tables.items():
                apply(transaction, table_id, table, matcher)


def _reject_in(transaction: Transaction, table_id: str, table: Table, matcher: Matcher) -> None:
    subjects = rejectable(table)
    found = (matcher.decisions_on(table_id, it) for it in subjects)
    rejected = {at: rows for at, rows in enumerate(found) if rows}
    if not rejected:
        return
    rest = without_formulas(table, rejected)
    figures = {subjects[at].cell for at in rejected if subjects[at].formula is None}
    rest.queries = [it for it in rest.queries if it.formula is not None or it.cell not in figures]
    _rewrite(transaction, table_id, table, rest)
    for at, rows in rejected.items():
        for row in rows:
            node = ids.cell_id(table_id, subjects[at].cell)
            _attach(transaction, row, node, table_id, [subjects[at]], matcher)


def _decide_in(transaction: Transaction, table_id: str, table: Table, matcher: Matcher) -> None:
    """A finding that has gained a broken formula since is new evidence, and stays open."""
    nodes = transaction.run("decisions/findings_of_table", id=table_id)
    subjects_by_finding = subjects_of(table)
    in_order: list[Finding | Query] = [*table.findings, *table.queries]
    for finding, node in zip(in_order, nodes, strict=True):
        subjects = subjects_by_finding[finding]
        found = [matcher.decisions_on(table_id, it, len(subjects) == 1) for it in subjects]
        if not all(found):
            continue
        # Where several queries have become one finding, an error outweighs a dismissal.
        chosen = max(
            (rows[-1] for rows in found),
            key=lambda it: (-it["distance"], it["decision"] == "accepted", it["number"]),
        )
        if node["decision_number"] is None:
            _attach(transaction, chosen, node["id"], table_id, subjects, matcher)
        # An earlier draft's decision gives way to this one's own.
        nearest = chosen["distance"] if node["decision_number"] is None else 0
        for number in {it["number"] for rows in found for it in rows if it["distance"] > nearest}:
            transaction.run("decisions/end", number=number, id=_document_of(table_id))


def _attach(
    transaction: Transaction,
    decision: Row,
    node: str,
    table_id: str,
    subjects: list[Subject],
    matcher: Matcher,
) -> None:
    """It learns how this draft words its figures, so that it can follow one change at a time."""
    grid = Grid(matcher.tables[table_id])
    own = [it for it in subjects if decision in matcher.decisions_on(table_id, it)]
    transaction.run(
        "decisions/attach",
        number=decision["number"],
        own=decision["distance"] == 0,
        id=_document_of(node),
        about=node,
        place=_place(subjects[0], grid),
        scale=scale_of(grid[subjects[0].cell], grid),
        loose=matcher.loose(table_id, own),
        values=_values(own, grid),
    )


def _values(subjects: Iterable[Subject], grid: Grid) -> list[float]:
    values = {value_of(grid[it.cell]) for it in subjects}
    return sorted(float(it) for it in values if not isinstance(it, str))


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
    table.findings = [replace(it, **_OPEN) for it in table.findings]
    table.queries = [replace(it, **_OPEN) for it in table.queries]
    transaction.run("formulas/delete_formulas", id=f"{table_id}/")
    formulas.write_formulas(transaction, document_id, [*[Table([])] * int(position), table])
    before, after = (coverage_of(Document("", [it])) for it in (stored, table))
    counts = ("formulas", "findings", "queries", "numbers_checked")
    gained = {name: getattr(after, name) - getattr(before, name) for name in counts}
    transaction.run("decisions/recount", id=document_id, **gained)


def _matcher(transaction: Transaction, document_id: str, decisions: Sequence[Row]) -> Matcher:
    """Only the tables that have one of their figures are read."""
    texts, values = ({it for row in decisions for it in row[key]} for key in ("texts", "values"))
    rows = transaction.run(
        "decisions/tables_printing", id=document_id, texts=list(texts), values=list(values)
    )
    tables = {row["id"]: formulas.read_table(transaction, row["id"]) for row in rows}
    return Matcher(tables, texts, values)


def _document_of(node_id: str) -> str:
    return node_id.partition("/")[0]
