"""The page that shows one table with its formulas and findings."""

import streamlit as st

from crossfoot import library
from crossfoot.core.documents import Table
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row
from crossfoot.core.wording import describe_finding
from crossfoot.dashboard import widgets
from crossfoot.dashboard.library_pages import EMPTY
from crossfoot.dashboard.markup import paragraph
from crossfoot.dashboard.printed_table import PrintedTable
from crossfoot.terminal import counted

_LEGEND = (
    '<p class="legend"><span class="holds">adds up</span><span class="broken">doesn\'t add up'
    '</span><span class="suspect">likeliest suspect</span>'
    "Point at a result to see its operands.</p>"
)


def tables() -> None:
    st.header("Tables", anchor=False)
    database = widgets.database()
    documents = {row["id"]: row for row in database.rows("documents") if row["tables"]}
    if not documents:
        widgets.note(EMPTY)
        return
    linked = st.query_params.get("table", "")
    if linked:
        st.query_params["document"] = linked.partition("/")[0]
    elif "document" not in st.query_params:
        richest = max(documents.values(), key=lambda it: (it["findings"], it["formulas"]))
        st.query_params["document"] = richest["id"]
    left, right = st.columns([1, 2])
    with left:
        names = _document_names(list(documents.values()))
        document_id = widgets.choose("Document", list(names), "document", names.__getitem__)
    with right:
        rows = database.rows("tables", source=document_id)
        titles = {row["table_id"]: _title(at, row) for at, row in enumerate(rows, start=1)}
        table_id = widgets.choose("Table", list(titles), "table", titles.__getitem__)
    if table_id != linked:
        st.query_params.pop("cell", None)
    _show(library.read_table(database, table_id), documents[document_id]["source"])


def _document_names(documents: list[Row]) -> dict[str, str]:
    sources = [row["source"] for row in documents]
    shared = len(set(sources)) < len(sources)
    return {row["id"]: row["source"] + (f" ({row['path']})" if shared else "") for row in documents}


def _title(number: int, row: Row) -> str:
    place = f"page {row['page']}" if row["page"] else row["sheet"]
    findings = row["findings"] and counted(row["findings"], "finding")
    caption = (row["caption"] or "")[:80]
    return f"{number}. " + " · ".join(filter(None, (place, caption, findings)))


def _show(table: Table, source: str) -> None:
    if table.caption:
        widgets.note(table.caption, "caption")
    if table.unit:
        widgets.note(table.unit)
    for warning in table.warnings:
        widgets.note(warning, "warning")
    grid = Grid(table)
    for finding in table.findings:
        st.html(paragraph(describe_finding(finding, table, grid)["formula"]))
    chosen = next((it for it in table.cells if it.ref == st.query_params.get("cell")), None)
    top = table.header_rows
    body = widgets.window(table.row_count - top, "Rows", around=chosen.row - top if chosen else 0)
    if table.formulas:
        st.html(_LEGEND)
    rows = range(body.start + top, body.stop + top)
    st.html(PrintedTable(table, rows, chosen.ref if chosen else None).html())
