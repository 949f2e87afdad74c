"""The Library page: adding files, and what was read and checked of each document."""

from collections import Counter
from functools import partial
from html import escape

import streamlit as st

from crossfoot.api.inputs import Inputs
from crossfoot.core.display.drafts import reports_of
from crossfoot.core.display.wording import explain_roundings, name_page
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, counts, downloads, widgets
from crossfoot.dashboard.components.markup import (
    Badge,
    Figure,
    Html,
    Link,
    inline,
    listing,
    shortened,
)
from crossfoot.dashboard.pages.library import adding, drafts
from crossfoot.output.terminal import counted

_AT_ONCE = 100
_FEW = 12


def page() -> None:
    busy = bool(adding.queue().waiting)  # before the documents, or the last ones could be missed
    documents = widgets.graph().document_overview()
    wanted = st.query_params.get("document")
    if document := next((row for row in documents if row["id"] == wanted), None):
        _one(document, documents.records)
        return
    widgets.heading("Library", "Your documents, and how much of each was read and checked.")
    if wanted:
        widgets.no_longer_there("document", "all are shown")
    adding.drop_zone()
    if busy:
        adding.progress()
    adding.outcomes(documents, busy)
    if documents:
        _all(documents)
    elif not busy:
        adding.offer_examples()


def _all(documents: Rows) -> None:
    reports = reports_of(documents)
    widgets.tiles([("Documents", len(reports)), *_totals([latest for latest, *_ in reports])])
    if len(reports) > _FEW or "find" in st.query_params:
        words = widgets.typed("Find a document", "find", "Name or title", ["part"]).casefold()
        reports = [report for report in reports if any(words in _names(it) for it in report)]
    reports.sort(key=lambda it: (not it[0]["findings"], not it[0]["queries"]))
    graph = widgets.graph()
    doubts = Counter(row["document_id"] for row in graph.list_table_warnings())
    shown = (reports[at] for at in widgets.window(len(reports), "part", _AT_ONCE))
    lines = (_line(report, doubts[report[0]["id"]]) for report in shown)
    headings = ("Document", "Pages", "Tables", "Formulas", "Scores", "Numbers checked", "Findings")
    st.html(listing((*headings, "Queries", "Reading"), lines))
    widgets.download(Rows(documents.columns, [it for one in reports for it in one]), "documents")


def _names(row: Row) -> str:
    return f"{row['source']}\n{row['title'] or ''}".casefold()


def _totals(rows: list[Row]) -> list[tuple[str, object]]:
    def total(column: str) -> int:
        return sum(row[column] for row in rows)

    return [
        ("Tables", total("tables")),
        ("Formulas", total("formulas")),
        (f"of {counted(total('numbers'), 'number')} checked", total("numbers_checked")),
        ("Findings", total("findings")),
        ("Queries", total("queries")),
        *([("Dismissed", total("dismissed"))] if total("dismissed") else []),
        ("Scores", total("scores")),
        ("Pages unread", sum(len(row["unread_pages"]) for row in rows)),
    ]


def _line(report: list[Row], doubts: int) -> tuple[object, ...]:
    row = report[0]
    own = addresses.of_page("", document=row["id"])
    tables = addresses.of_page("tables", document=row["id"])
    name = f"<b>{inline(Link(row['source'], own))}</b><small>{escape(row['title'] or '')}</small>"
    findings = counts.linked(row, row["id"], "open", "dismissed")
    return (
        *(Html(name + drafts.under_name(report)), row["pages"]),
        row["tables"] and Figure(Link(f"{row['tables']:,}", tables)),
        *(row["formulas"], row["scores"], _meter(row["numbers_checked"], row["numbers"])),
        findings or ("none" if row["numbers_checked"] else ""),
        counts.linked(row, row["id"], "queries"),
        _linked(_reading(row, doubts), own),
    )


def _linked(badge: Badge, address: str) -> Html:
    return Html(f'<a href="{escape(address)}">{inline(badge)}</a>')


def _meter(checked: int, numbers: int) -> Html:
    share = checked / numbers if numbers else 0
    bar = f'<span class="meter"><i style="width:{share:.0%}"></i></span>'
    return Html(f'<span class="share">{bar}{checked:,} of {numbers:,}</span>')


def _reading(row: Row, doubtful_tables: int) -> Badge:
    if row["unread_pages"]:
        return Badge(f"{counted(len(row['unread_pages']), 'page')} unread", "warn")
    if warnings := len(row["warnings"]) + doubtful_tables:
        return Badge(counted(warnings, "warning"), "warn")
    return Badge("complete") if row["tables"] else Badge("no tables", "warn")


def _one(document: Row, documents: list[Row]) -> None:
    (report,) = reports_of(it for it in documents if it["latest_id"] == document["latest_id"])
    st.html(inline(Link("← Library", addresses.of_page(""))))
    widgets.heading(document["source"], document["title"] or "")
    widgets.tiles(_totals([document]))
    tables = widgets.graph().table_overview(document["id"])
    with st.container(horizontal=True):
        if document["findings"] and st.button("See the findings", type="primary"):
            addresses.go(addresses.of_page("findings", document=document["id"]))
        if document["queries"] and st.button("See the queries"):
            addresses.go(addresses.of_page("findings", document=document["id"], show="queries"))
        if any(row["id"] == document["id"] for row in widgets.graph().read_earlier()):
            _rereading(document)
        drafts.linking(document, report, documents)
        st.space("stretch")
        _removal(document)
    if tables:
        with st.container(horizontal=True):
            downloads.exports(document)
    drafts.show(document, report)
    widgets.note(explain_roundings([(document["rounding"], document["rounding_stated"])]))
    notes = widgets.graph().check(source=document["id"]).notes
    widgets.note("\n".join(it.removeprefix(f"{document['source']}: ") for it in notes), "warning")
    if tables:
        lines = (_table_line(at, tables.records[at]) for at in widgets.window(len(tables), "part"))
        headings = ("Table", "Page or sheet", "Cells", "Formulas", "Findings", "Queries")
        st.html(listing(headings, lines))
        with st.container(horizontal=True):
            widgets.download(tables, downloads.named(document, "tables"))
            unchecked = partial(widgets.graph().unchecked, document["id"])
            name = downloads.named(document, "unchecked-numbers")
            widgets.download(unchecked, name, "Numbers not checked as CSV")
    else:
        widgets.empty("No table was found", "So nothing in this document has been checked.")
    widgets.note(f"Read from {widgets.graph().shown_path(document['path'])}")


def _table_line(at: int, row: Row) -> tuple[object, ...]:
    title = f"{at + 1}. {shortened(row['title'] or 'Table', 140)}"
    document_id = row["table_id"].partition("/")[0]
    findings = counts.linked(row, document_id, "open", "dismissed")
    queries = counts.linked(row, document_id, "queries")
    place = name_page(row["page"], row["page_label"]) or row["sheet"]
    link = Link(title, addresses.of_cell(row["table_id"]))
    return link, place, row["cells"], row["formulas"], findings, queries


def _rereading(document: Row) -> None:
    with st.popover("Read again", icon=":material/refresh:"):
        widgets.note(
            "Your decisions and edges stay. Only a locked PDF needs a password.", "caption"
        )
        password = st.text_input("Password", type="password")
        if st.button("Read the file again", type="primary"):
            with st.spinner("Reading"):
                reading = Inputs((), password=password or None).reading
                (row,) = widgets.graph().reread([document["id"]], reading)
            if row["status"] == "reread":
                widgets.done(": ".join(filter(None, ("Read again", row["note"]))) + ".")
            widgets.note(f"It stays as it was, since {row['note']}.", "warning")


def _removal(document: Row) -> None:
    with st.popover("Remove", icon=":material/delete:"):
        fate = f"Your decisions are kept. {widgets.graph().fate_of_file(document['path'])}"
        widgets.note(f"Remove {document['source']} from the library? {fate}", "caption")
        if st.button("Remove it", type="primary"):
            with st.spinner("Removing"):
                widgets.graph().remove(document["id"])
            widgets.done("Document removed.", then=addresses.here(document=None, part=None))
