"""The Compare page: what changed between two drafts, with both drafts' pages side by side."""

from collections.abc import Sequence
from html import escape
from pathlib import Path

import streamlit as st

from crossfoot.core.comparison import Change, Comparison, Figure, FollowedFinding, Progress
from crossfoot.core.display.changes import STATUSES, as_printed, name_cell, name_place, summarise
from crossfoot.core.display.excerpts import pages_of, rows_around
from crossfoot.core.display.findings import explain_figures, name_figure
from crossfoot.core.display.table_html import table_html
from crossfoot.core.display.wording import name_page
from crossfoot.core.documents import Document
from crossfoot.core.errors import LockedError, NoImageError
from crossfoot.core.grouping import group_by
from crossfoot.core.refs import from_ref
from crossfoot.core.rows import Row
from crossfoot.dashboard.components import addresses, excerpts, markup, widgets
from crossfoot.dashboard.components.markup import Badge, listing, paragraph

# Under this name, turning to another part of the list keeps the comparison.
_PART = "cell"
_CARDS_AT_ONCE = 4
_CHANGES_IN_A_CARD = 40
_MOST_ROWS = 60  # of a table that is drawn whole, and of an excerpt
_BADGES: dict[str | Progress, Badge] = {
    "changed": Badge("changed", "warn"),
    "added": Badge("added", "good"),
    "removed": Badge("removed", "bad"),
    "new": Badge(STATUSES["new"], "bad"),
    "open": Badge(STATUSES["open"], "warn"),
    "dismissed": Badge(STATUSES["dismissed"]),
    "unchecked": Badge(STATUSES["unchecked"], "query"),
    "cleared": Badge(STATUSES["cleared"], "good"),
}


def page() -> None:
    widgets.heading("Compare", "The figures that changed, came or went between two drafts.")
    documents = widgets.graph().list_documents().records
    if len(documents) < 2:
        widgets.nothing_left()
        widgets.empty("There is nothing to compare yet", "Add two drafts in the Library.")
        return
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        old, new = _choose(documents)
    if not old:
        widgets.empty("It has no earlier draft", "Choose a document to compare it with.")
        return
    with st.spinner("Comparing"):
        comparison = addresses.kept("comparison", lambda: widgets.graph().compare(old, new))
    with controls:
        labels = {
            "figures": f"Figures ({len(comparison.changes):,})",
            "findings": f"Findings ({len(comparison.findings):,})",
        }
        shown = widgets.switch("Show", list(labels), "show", labels.__getitem__, [_PART])
        rows = comparison.rows if shown == "figures" else comparison.finding_rows
        widgets.download(rows, f"{Path(comparison.new.source).stem}-compared-{shown}")
    widgets.note(summarise(comparison).replace("\n", " "), "warning" if comparison.gaps else "note")
    widgets.note("\n".join(comparison.remarks))
    if shown == "figures":
        _changes(comparison, (old, new))
    else:
        _findings(comparison.findings)


def _choose(documents: list[Row]) -> tuple[str, str]:
    """By default, the draft that was last changed against the one before it."""
    graph, names = widgets.graph(), widgets.document_names(documents)
    revised = [it for it in documents if it["latest"] and it["draft"] > 1]
    wanted = max(revised or documents, key=lambda it: it["modified"] or "")["id"]
    left, right = st.container(width=320), st.container(width=320)
    with right:
        new = widgets.choose(
            "New", list(names), "new", names.__getitem__, wanted, ["old", _PART], "new draft"
        )
    previous = graph.previous_draft(new)
    others = ({} if previous else {"": "Choose a document"}) | names
    with left:
        options, default = [it for it in others if it != new], previous["id"] if previous else None
        old = widgets.choose(
            "Old", options, "old", others.__getitem__, default, [_PART], "old draft"
        )
    return old, new


def _changes(comparison: Comparison, ids: tuple[str, str]) -> None:
    if not comparison.changes:
        title = "No change in what could be read" if comparison.gaps else "No figure has changed"
        widgets.empty(title, "Only the figures in tables are compared.")
        return
    by_pages = group_by(
        comparison.changes,
        lambda change: tuple(it and (it.position, it.page) for it in change.sides),
    )
    cards = [
        own[start : start + _CHANGES_IN_A_CARD]
        for own in by_pages.values()
        for start in range(0, len(own), _CHANGES_IN_A_CARD)
    ]
    for document, document_id in zip((comparison.old, comparison.new), ids, strict=True):
        if _is_locked(document, document_id):
            widgets.note(f"{document.source} is locked, so its tables are drawn instead.")
            excerpts.ask_for_password(document_id)
            break
    for at in widgets.window(len(cards), _PART, _CARDS_AT_ONCE):
        with st.container(border=True):
            _card(cards[at], comparison, ids)


def _is_locked(document: Document, document_id: str) -> bool:
    try:
        if any(map(pages_of, document.tables)):
            excerpts.original(document_id).check_opens()
    except NoImageError as error:
        return isinstance(error, LockedError)
    return False


def _card(changes: list[Change], comparison: Comparison, ids: tuple[str, str]) -> None:
    widgets.subheading(name_place(changes[0].sides[1] or changes[0].figure))
    rows = (
        (_BADGES[it.kind], name_cell(it.figure), *map(markup.Figure, as_printed(it)))
        for it in changes
    )
    st.html(listing(["Change", "Figure", "Old", "New"], rows))
    old_marks = {it.old.cell: it.kind for it in changes if it.old}
    new_marks = {it.new.cell: it.kind for it in changes if it.new}
    olds, news = ([it for change in changes if (it := change.sides[side])] for side in (0, 1))
    panes = (
        _pane("Old", comparison.old, ids[0], olds, dict(old_marks)),
        _pane("New", comparison.new, ids[1], news, dict(new_marks)),
    )
    st.html(f'<div class="panes compared">{"".join(panes)}</div>')


def _pane(
    side: str, document: Document, document_id: str, places: list[Figure], marks: dict[str, str]
) -> str:
    """The page that these cells are on, or else their table."""
    title = f'<p class="side"><b>{side}</b> {escape(document.source)}</p>'
    if not places:
        return f"<div>{title}{paragraph('This draft has no such table.')}</div>"
    table, number, reason = document.tables[places[0].position], places[0].page, ""
    if number and number in pages_of(table):
        try:
            picture = excerpts.original(document_id).around_table(table, number)
        except NoImageError as error:
            reason = paragraph(str(error))
        else:
            content = excerpts.page_number(number, document.page_labels)
            content += excerpts.picture_html(picture, table, marks)
            return f'<div>{title}<div class="pane paper" tabindex="0">{content}</div></div>'
    rows: Sequence[int] | None = None
    if table.row_count > _MOST_ROWS:
        rows = rows_around(table, {it.cell for it in places})
        if len(rows) > _MOST_ROWS:
            marked = {from_ref(it.cell)[0] for it in places}
            rows = [it for it in rows if it in marked or it < table.header_rows]
    drawn = table_html(table, rows, marks)
    return f'<div>{title}<div class="pane drawn" tabindex="0">{drawn}</div>{reason}</div>'


def _findings(findings: list[FollowedFinding]) -> None:
    if not findings:
        widgets.empty("Neither draft has a finding", "Only figures in a formula are checked.")
        return
    in_order = sorted(findings, key=lambda it: list(STATUSES).index(it.status))
    rows = []
    for at in widgets.window(len(in_order), _PART):
        status, it = in_order[at].status, in_order[at].finding
        where = ", ".join(filter(None, (it.location.source, name_page(it.page, it.page_label))))
        rows.append((_BADGES[status], it.kind, where, name_figure(it), explain_figures(it)))
    st.html(listing(["Status", "Kind", "Where", "Figure", "Working"], rows))
