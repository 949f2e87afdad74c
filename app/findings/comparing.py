"""Two drafts compared: their figures, their findings, and what couldn't be compared."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from crossfoot.core.comparison import Comparison, FollowedFinding, Progress
from crossfoot.core.display.findings import report_finding
from crossfoot.core.display.wording import figure_of, formulas_of
from crossfoot.core.documents import Cell, Document
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.formulas import Finding, Query
from crossfoot.core.grid import Grid
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.model.drafts.changes import Difference
from crossfoot.output.terminal import counted
from crossfoot.pipeline.reading import name_table, page_ranges

if TYPE_CHECKING:
    from crossfoot.graph.database import Database


@dataclass(frozen=True, slots=True)
class _Alarm:
    """A finding or a query, with the cells that it is known by."""

    reported: ReportedFinding
    results: list[Cell]  # the figures that don't agree
    suspect: Cell | None


def compare_documents(old: Document, new: Document) -> Comparison:
    difference = Difference(old, new)
    # What wasn't read of one file can't differ from itself.
    is_copy = bool(old.sha256) and old.sha256 == new.sha256
    gaps = [] if is_copy else [*_gaps("the old draft", old), *_gaps("the new draft", new)]
    remarks = [f"{it.source}: {loss}" for it in (old, new) for loss in _losses(it) if loss.pages]
    remarks += (
        f"{new.source}: {name_table(at, new.tables[at].page, None)}: one draft states no scale"
        for at in difference.scaled_in_one()
    )
    findings = _follow(old, new, difference)
    return Comparison(old, new, difference.changes, difference.unchanged, findings, gaps, remarks)


def compare_stored(database: "Database", old: str, new: str) -> Comparison:
    """Of the documents with these names, paths or ids, as decisions have left them."""
    from crossfoot.library.lookup import read_document

    return compare_documents(read_document(database, old)[0], read_document(database, new)[0])


def _gaps(name: str, document: Document) -> Iterator[str]:
    if unread := [it.page for it in document.unread_pages]:
        yield f"{name} has {counted(len(unread), 'unread page')} ({page_ranges(unread)})"
    if not document.tables:
        yield f"no table was found in {name}"
    if missing := sum(cell.missing for table in document.tables for cell in table.cells):
        yield f"{name} holds no value for {counted(missing, 'cell')}"
    # Pictures and figures outside tables, which name their pages, are left aside as prose is.
    if losses := [it for it in _losses(document) if not it.pages]:
        more = f" (and {len(losses) - 1:,} more)" if losses[1:] else ""
        yield f"in {name}, {losses[0]}{more}"


def _losses(document: Document) -> list[ReadWarning]:
    warnings = (*document.warnings, *(it for table in document.tables for it in table.warnings))
    return [it for it in warnings if it.kind in ("unread", "undecodable")]


def _follow(old: Document, new: Document, difference: Difference) -> list[FollowedFinding]:
    """A finding is the same while it is about the same figure, whatever that now says."""
    before, after = list(_alarms(old)), list(_alarms(new))
    holders: dict[tuple[bool, int], list[int]] = {}
    for at, alarm in enumerate(after):
        for is_result, cell in _marks(alarm):
            holders.setdefault((is_result, id(cell)), []).append(at)
    holding = {
        (position, it.cell)
        for position, table in enumerate(new.tables)
        for it in table.formulas
        if it.status == "holds"
    }
    unread = bool(new.unread_pages) or not new.tables
    followed, kept = [], set()
    for alarm in before:
        partners = ((it, difference.partners.get(id(cell))) for it, cell in _marks(alarm))
        places = [(is_result, *place) for is_result, place in partners if place]
        same = {at for it, _, cell in places for at in holders.get((it, id(cell)), ())}
        kept |= same
        if not same:
            results = {(position, cell.ref) for is_result, position, cell in places if is_result}
            is_cleared = results <= holding if results else not unread
            followed.append(
                FollowedFinding("cleared" if is_cleared else "unchecked", alarm.reported)
            )
    current = [FollowedFinding(_status(it, at in kept), it.reported) for at, it in enumerate(after)]
    return sorted([*current, *followed], key=lambda it: it.finding.kind)


def _status(alarm: _Alarm, is_old: bool) -> Progress:
    return "dismissed" if alarm.reported.decision == "dismissed" else "open" if is_old else "new"


def _marks(alarm: _Alarm) -> Iterator[tuple[bool, Cell]]:
    yield from ((True, cell) for cell in alarm.results)
    if alarm.suspect:
        yield False, alarm.suspect


def _alarms(document: Document) -> Iterator[_Alarm]:
    for grid in (Grid(it) for it in document.tables if it.findings or it.queries):
        table = grid.table
        own: list[Finding | Query] = [*table.findings, *table.queries]
        for found in own:
            refs = [it.cell for it in formulas_of(found, table)] or [figure_of(found, table)]
            yield _Alarm(
                report_finding(found, grid, document.source, page_labels=document.page_labels),
                [grid[ref] for ref in refs],
                grid[found.suspects[0]] if isinstance(found, Finding) else None,
            )
