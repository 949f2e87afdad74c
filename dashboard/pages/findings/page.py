"""The Findings page: the figures that don't add up, largest first, and the decisions on them."""

from functools import partial
from html import escape

import streamlit as st

from crossfoot.core.display.wording import explain_finding, in_words, surest_formula
from crossfoot.core.documents import Table
from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import Materiality, share_of
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, downloads, excerpts, widgets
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
from crossfoot.exports.explanations import difference_of
from crossfoot.findings import decisions
from crossfoot.findings.check import Check, check_graph
from crossfoot.library import documents as library
from crossfoot.output.terminal import counted

_ALL = "all"
_CARDS_AT_ONCE = 6
_OTHER_FORMULAS = 5
_NOTES_AT_ONCE = 200
_PART = ["part"]


def page() -> None:
    widgets.heading("Findings", "The figures that don't add up, largest first.")
    documents = widgets.database().rows("documents").records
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
    document = next((it for it in documents if it["id"] == chosen), None)
    if st.query_params.get("document", chosen) != chosen:
        widgets.no_longer_there("document", "all are shown")
    source = document["id"] if document else None
    check = check_graph(widgets.database(), _materiality(threshold), dismissed=True, source=source)
    groups = {
        name: [row for row in check.findings if (row["decision"] or "open") == name]
        for name in ("open", "accepted", "dismissed")
    }
    labels = {name: f"{name.title()} ({len(rows):,})" for name, rows in groups.items()}
    labels["decisions"] = "Decisions"
    with controls:
        shown = widgets.switch("Show", list(labels), "show", labels.__getitem__, _PART)
        with st.popover("Download", icon=":material/download:"):
            if shown in groups:
                rows = Rows(check.findings.columns, groups[shown])
                widgets.download(rows, f"{shown}-findings", f"{shown.title()} findings as CSV")
            if document and document["tables"]:
                downloads.exports(document)
            else:
                widgets.note("Choose a document for its workbook and its marked-up PDF.")
    if shown in groups:
        _coverage(check)
        _cards(groups[shown], shown)
    else:
        decision_list.show(document)


def _materiality(threshold: str) -> Materiality | None:
    try:
        return Materiality.parse(threshold)
    except UsageError as error:
        widgets.note(f"{error} All findings are listed.", "warning")
        return None


def _coverage(check: Check) -> None:
    widgets.note(check.summary().replace("\n", " "))
    if notes := check.findings.notes:
        with st.expander(f"{counted(len(notes), 'note')} on what wasn't read, or is in doubt"):
            shown = widgets.window(len(notes), "notes", _NOTES_AT_ONCE)
            widgets.note("\n".join(notes[at] for at in shown))


def _cards(rows: list[Row], shown: str) -> None:
    if not rows:
        hint = "Only figures that take part in a formula are checked." if shown == "open" else ""
        widgets.empty(f"No {shown} findings", hint)
        return
    part = widgets.window(len(rows), "part", _CARDS_AT_ONCE)
    tables: dict[str, Table] = {}
    for row in rows[part.start : part.stop]:
        if row["table_id"] not in tables:
            tables[row["table_id"]] = library.read_table(widgets.database(), row["table_id"])
        with st.container(border=True, key=f"finding-{row['finding']}"):
            _card(row, tables[row["table_id"]])
    if rest := len(rows) - part.stop:
        following = addresses.of_page("findings") + addresses.here(part=part.stop // len(part) + 1)
        st.html(inline(Link(f"{counted(rest, 'more finding')} →", following)))


def _card(row: Row, table: Table) -> None:
    try:
        finding = decisions.finding_of(table, row)
    except UsageError:  # It must hide neither itself nor the findings after it.
        widgets.note("\n".join(explain_finding(row)), "caption")
        widgets.note("This finding has just changed. Load the page again to see it.")
        return
    grid = Grid(table)
    formula, suspect = surest_formula(finding, table), finding.suspects[0]
    workings = Workings(grid, partial(addresses.of_cell, row["table_id"]))
    st.html(_head(row, formula, grid, workings) + workings.cause(finding))
    marks = {formula.cell: "broken"} | {it.cell: "operand" for it in formula.operands}
    broken = [table.formulas[it] for it in finding.formulas]
    marks |= {it.cell: "broken" for it in broken}
    marks[suspect] = f"{marks.get(suspect, '')} suspect".strip()
    left, right = st.columns([3, 2], gap="medium")
    left.html(excerpts.html(row["table_id"], marks, table))
    right.html(workings.worked_out(formula, [suspect]))
    for other in [it for it in broken if it != formula][:_OTHER_FORMULAS]:
        with right.expander(as_label(f"Also broken: {in_words(other, grid)}"), type="compact"):
            st.html(workings.worked_out(other, [suspect]))
    if row["decision"]:
        _decided(row)
    else:
        _decide(row)


def _head(row: Row, formula: Formula, grid: Grid, workings: Workings) -> str:
    title = ", ".join(filter(None, (row["row"], row["column"]))) or row["printed"]
    link = Link(title, addresses.of_cell(row["table_id"], row["cell"]))
    page = f"page {row['page']}" if row["page"] else row["sheet"]
    place = " · ".join(filter(None, (row["source"], page, row["caption"], row["unit"])))
    size = ""
    if difference := difference_of(formula, grid):
        size = f"<b>Off by {escape(workings.as_printed(abs(difference), formula))}</b>"
        # The row's own share may be that of another of its formulas.
        if share := share_of([formula], grid):
            size += paragraph(f"{as_percentage(share)} of the computed figure")
    return (
        f'<div class="finding"><div><h2>{inline(link)}</h2>{paragraph(place)}</div>'
        f'<div class="size">{size}</div></div>'
    )


def _decide(row: Row) -> None:
    database, finding = widgets.database(), row["finding"]
    with (
        st.form(f"decision on {finding}", border=False, enter_to_submit=False),
        st.container(horizontal=True, vertical_alignment="center"),
    ):
        note = st.text_input("Note", placeholder="Note (optional)", label_visibility="collapsed")
        if st.form_submit_button("Accept", type="primary", help="It is a real error."):
            decisions.decide(database, finding, "accepted", note)
            widgets.done("Finding accepted. It is now under Accepted.")
        if st.form_submit_button("Dismiss", help="It is explained, or doesn't matter."):
            decisions.decide(database, finding, "dismissed", note)
            widgets.done("Finding dismissed. It is now under Dismissed.")
        if st.form_submit_button("Reject formula", help="The table doesn't mean this formula."):
            decisions.reject_cause(database, finding, note)
            widgets.done("Formula rejected. Undo it under Decisions.")


def _decided(row: Row) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        badge = inline(Badge(row["decision"], decision_list.KINDS[row["decision"]]))
        st.html(f'<p class="decision">{badge} {escape(row["note"] or "")}</p>')
        if st.button("Reopen", key=f"reopen {row['finding']}"):
            decisions.undo(widgets.database(), row["decision_number"])
            widgets.done("Finding reopened.")
