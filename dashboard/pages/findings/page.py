"""The Findings page: the figures that don't add up, the queries, and the decisions on them."""

from dataclasses import replace
from functools import cache, partial
from html import escape
from typing import Literal

import streamlit as st

from crossfoot.api.inputs import Check
from crossfoot.core.display.findings import explain_finding, explain_suspects, in_table, signature
from crossfoot.core.display.titles import title_of
from crossfoot.core.display.wording import (
    as_printed,
    difference_of,
    formulas_of,
    in_words,
    name_page,
)
from crossfoot.core.documents import Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import StoredFinding, Suspect
from crossfoot.core.formulas import Formula, Query
from crossfoot.core.grid import Grid
from crossfoot.core.locations import CellLocation
from crossfoot.core.materiality import Materiality
from crossfoot.dashboard.components import addresses, deciding, downloads, excerpts, widgets
from crossfoot.dashboard.components.markup import (
    Badge,
    Link,
    as_label,
    as_percentage,
    inline,
    paragraph,
)
from crossfoot.dashboard.components.workings import Workings
from crossfoot.dashboard.pages.findings import decision_list
from crossfoot.output.terminal import counted

_ALL = "all"
_CARDS_AT_ONCE = 6
_OTHER_FORMULAS = 5
_NOTES_AT_ONCE = 200
_PART = ["part"]
_ROWS_ABOVE = 6  # a queried figure that has no formula
_GROUPS = {
    "open": "open findings",
    "queries": "open queries",
    "accepted": "accepted findings",
    "dismissed": "dismissed findings",
}


def page() -> None:
    widgets.heading(
        "Findings",
        "The figures that don't add up, largest first, and queries, likeliest errors first.",
    )
    documents = widgets.graph().list_documents().records
    if not documents:
        widgets.no_documents()
        return
    controls = st.container(horizontal=True, vertical_alignment="bottom")
    with controls:
        names = {_ALL: "All documents"} | widgets.document_names(documents)
        chosen = widgets.choose(
            "Document", list(names), "document", names.__getitem__, resets=_PART
        )
        with st.container(width=220):
            threshold = widgets.typed("Materiality", "materiality", "500, 5m or 0.5%", _PART)
        deciding.name_field()
    document = next((it for it in documents if it["id"] == chosen), None)
    if st.query_params.get("document", chosen) != chosen:
        widgets.no_longer_there("document", "all are shown")
    source = document["id"] if document else None
    materiality = _materiality(threshold)
    standing = check = widgets.graph().check(materiality, source=source)
    if standing.dismissed:
        check = widgets.graph().check(materiality, dismissed=True, source=source)
    groups: dict[str, list[StoredFinding]] = {name: [] for name in _GROUPS}
    for it in (*check.findings, *check.queries):
        groups[it.decision or ("queries" if it.kind == "query" else "open")].append(it)
    labels = {name: f"{name.title()} ({len(group):,})" for name, group in groups.items()}
    labels["decisions"] = "Decisions"
    with controls:
        shown = widgets.switch("Show", list(labels), "show", labels.__getitem__, _PART)
        with st.popover("Download", icon=":material/download:"):
            if document and document["tables"]:
                downloads.exports(document)
            else:
                downloads.all_findings(document)
                widgets.note("Choose a document for its workbook and its marked-up PDF.")
            if shown in groups:
                with_queries = any(it.kind == "query" for it in groups[shown])
                listed, name = replace(check, findings=groups[shown], queries=[]), _GROUPS[shown]
                widgets.download(
                    partial(downloads.as_on_cards, listed, with_queries),
                    downloads.named(document, name.replace(" ", "-")),
                    f"{name.capitalize()} as CSV",
                )
            widgets.download(
                partial(widgets.graph().unchecked, source),
                downloads.named(document, "unchecked-numbers"),
                "Numbers not checked as CSV",
            )
    if shown in groups:
        _coverage(standing)
        _cards(groups[shown], shown, len(groups["queries"]))
    else:
        decision_list.show(document)


def _materiality(threshold: str) -> Materiality | None:
    try:
        return Materiality.parse(threshold)
    except UsageError as error:
        widgets.note(f"{error} All findings are listed.", "warning")
        return None


def _coverage(check: Check[StoredFinding]) -> None:
    it, dismissed = check.coverage, check.dismissed
    standing = replace(
        it, findings=it.findings - dismissed.findings, queries=it.queries - dismissed.queries
    )
    widgets.note(replace(check, coverage=standing).summary().replace("\n", " "))
    if notes := check.notes:
        with st.expander(f"{counted(len(notes), 'note')} on what wasn't read, or is in doubt"):
            shown = widgets.window(len(notes), "notes", _NOTES_AT_ONCE)
            widgets.note("\n".join(notes[at] for at in shown))


def _cards(findings: list[StoredFinding], shown: str, open_queries: int) -> None:
    if not findings:
        hint = "Only figures that take part in a formula are checked."
        if open_queries:
            hint = f"See the {counted(open_queries, 'open query')} under Queries."
        widgets.empty(f"No {_GROUPS[shown]}", hint if shown == "open" else "")
        return
    part = widgets.window(len(findings), "part", _CARDS_AT_ONCE)
    read_table = cache(widgets.graph().read_table)
    for finding in findings[part.start : part.stop]:
        with st.container(border=True, key=f"finding-{finding.id}"):
            _card(finding, read_table(finding.table_id))
    if rest := len(findings) - part.stop:
        following = addresses.of_page("findings") + addresses.here(part=part.stop // len(part) + 1)
        st.html(
            inline(
                Link(
                    f"{counted(rest, 'more query' if shown == 'queries' else 'more finding')} →",
                    following,
                )
            )
        )


def _card(finding: StoredFinding, table: Table) -> None:
    try:
        own = in_table(finding, table)
    except UsageError:  # It must hide neither itself nor the findings after it.
        widgets.note("\n".join(explain_finding(finding)), "caption")
        widgets.note(f"This {finding.kind} has just changed. Load the page again to see it.")
        return
    grid, failing = Grid(table), formulas_of(own, table)
    if isinstance(own, Query):
        suspects, cause = [], _reason(own, failing, grid)
        marks = {own.cell: "queried"}
        marks |= {} if failing else dict.fromkeys(_refs_above(own.cell, grid), "")
    else:
        suspects, cause = [own.suspects[0]], _cause(finding, len(failing))
        marks = {it.cell: "broken" for it in failing}
    if finding.decision == "dismissed":
        suspects, marks = [], {ref: mark and "dismissed" for ref, mark in marks.items()}
    marks |= {it.cell: marks.get(it.cell, "operand") for one in failing[:1] for it in one.operands}
    marks |= {it: f"{marks.get(it, '')} suspect".strip() for it in suspects}
    st.html(_head(finding, failing, grid) + cause)
    left, right = st.columns([3, 2], gap="medium")
    left.html(excerpts.html(finding.table_id, marks, table))
    workings = Workings(grid, partial(addresses.of_cell, finding.table_id))
    if failing:
        right.html(workings.worked_out(failing[0], suspects))
    for other in failing[1:][:_OTHER_FORMULAS]:
        with right.expander(as_label(f"Also broken: {in_words(other, grid)}"), type="compact"):
            st.html(workings.worked_out(other, suspects))
    if finding.decision and finding.decision_number:
        _decided(finding, finding.decision, finding.decision_number)
    else:
        _decide(finding.id, finding.kind.title())


def _refs_above(ref: str, grid: Grid) -> list[str]:
    cell = grid[ref]
    above = (grid.at(row, cell.column) for row in range(cell.row - _ROWS_ABOVE, cell.row))
    return [it.ref for it in above if it]


def _head(finding: StoredFinding, failing: list[Formula], grid: Grid) -> str:
    link = Link(
        finding.labels or finding.printed, addresses.of_cell(finding.table_id, finding.cell)
    )
    page = name_page(finding.page, finding.page_label) or finding.sheet
    title = title_of(grid.table) if finding.sheet else finding.caption
    parts = dict.fromkeys((finding.location.source, page, title, finding.unit))
    place = " · ".join(filter(None, parts))
    size = ""
    if failing and (difference := difference_of(failing[0], grid)):
        size = f"<b>Off by {escape(as_printed(abs(difference), failing[0], grid))}</b>"
        if share := finding.own_share:
            size += paragraph(f"{as_percentage(share)} of the computed figure")
    kind = "finding query" if finding.kind == "query" else "finding"
    kind += " dismissed" * (finding.decision == "dismissed")
    return (
        f'<div class="{kind}"><div><h2>{inline(link)}</h2>{paragraph(place)}</div>'
        f'<div class="size">{size}</div></div>'
    )


def _reason(query: Query, attempts: list[Formula], grid: Grid) -> str:
    badge = Badge("query", "plain" if query.decision == "dismissed" else "query")
    lines = [f"{inline(badge)} {escape(query.reason)}."]
    lines += (f"Nearest attempt: {escape(in_words(it, grid))}" for it in attempts)
    return f'<div class="cause">{"".join(f"<p>{line}</p>" for line in lines)}</div>'


def _cause(finding: StoredFinding, broken: int) -> str:
    """The usual words, said of a copy of the finding whose texts are HTML."""

    def linked(suspect: Suspect) -> Suspect:
        ref = suspect.location.cell if isinstance(suspect.location, CellLocation) else None
        link = Link(suspect.name, addresses.of_cell(finding.table_id, ref))
        return replace(suspect, name=inline(link))

    suspects, expected = tuple(map(linked, finding.suspects)), f"<b>{inline(finding.expected)}</b>"
    marked_up = replace(finding, suspects=suspects, expected=expected, slip=inline(finding.slip))
    lines = explain_suspects(marked_up)
    if broken > 1:
        lines[0] += f". That one change mends {broken} broken formulas"
    return f'<div class="cause">{"".join(f"<p>{line}.</p>" for line in lines)}</div>'


def _decide(finding: str, kind: str) -> None:
    note = f"note on {finding}"

    def button(
        label: str, verdict: Literal["accepted", "dismissed", "rejected"], about: str, done: str
    ) -> None:
        decide = partial(widgets.graph().decide, finding, verdict, overrule=False)
        st.form_submit_button(
            label,
            about,
            partial(deciding.submit, decide, note, done),
            type="primary" if verdict == "accepted" else "secondary",
        )

    with (
        st.form(f"decision on {finding}", border=False, enter_to_submit=False),
        st.container(horizontal=True, vertical_alignment="center"),
    ):
        st.text_input("Note", key=note, placeholder="Note (optional)", label_visibility="collapsed")
        button(
            "Accept",
            "accepted",
            "It is a real error.",
            f"{kind} accepted. It is now under Accepted.",
        )
        button(
            "Dismiss",
            "dismissed",
            "It is explained, or doesn't matter.",
            f"{kind} dismissed. It is now under Dismissed.",
        )
        button(
            "Reject formula",
            "rejected",
            "The table doesn't mean this formula.",
            "Formula rejected. Undo it under Decisions.",
        )


def _decided(finding: StoredFinding, verdict: str, number: int) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        badge = inline(Badge(verdict, decision_list.KINDS[verdict]))
        signed = signature(finding.decided_by, finding.decided_at)
        st.html(f'<p class="decision">{badge} {inline(finding.note)}</p>{paragraph(signed)}')
        # In an outdated tab, it must spare a decision that has taken this one's place.
        if st.button("Reopen", key=f"reopen {finding.id} {number} {finding.decided_at}"):
            widgets.graph().undo_decision(number)
            widgets.done(f"{finding.kind.title()} reopened.")
