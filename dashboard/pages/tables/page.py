"""The Tables page: one table as it was printed, beside its page, with its formulas."""

import streamlit as st

from crossfoot.core.display.excerpts import pages_of
from crossfoot.core.display.titles import title_of
from crossfoot.core.display.wording import in_figures, in_words, name_page, place_of
from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.refs import to_ref
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, counts, downloads, widgets
from crossfoot.dashboard.components.markup import Figure, Link, inline, listing, shortened
from crossfoot.dashboard.components.workings import STATUS, gravity
from crossfoot.dashboard.pages.tables import panes
from crossfoot.dashboard.pages.tables.cell_details import CellDetails
from crossfoot.output.terminal import counted

_WITHIN_A_TABLE = ("cell", "rows", "formulas")
_CELLS_AT_ONCE = 6000
_FORMULAS_AT_ONCE = 25
_FINDINGS_NAMED = 3
_WORTH_A_LOOK = ("findings", "queries", "formulas")


def page() -> None:
    graph = widgets.graph()
    documents = [row for row in graph.document_overview() if row["tables"]]
    if not documents:
        widgets.heading("Tables")
        widgets.no_documents()
        return
    linked = st.query_params.get("table", "")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        document = _choose_document(documents, linked.partition("/")[0])
        rows = addresses.kept("tables", lambda: graph.table_overview(document["id"]))
        table_id = _choose_table(rows)
        grid = addresses.kept(table_id, lambda: Grid(graph.read_table(table_id)))
        with st.popover("Download", icon=":material/download:"):
            name = downloads.named(document, f"table-{int(table_id.rpartition('/')[2]) + 1}")
            widgets.download(lambda: _as_rows(grid), name, "This table as CSV")
            widgets.download(lambda: _formula_rows(grid), f"{name}-formulas", "Its formulas as CSV")
            downloads.exports(document)
    ref = st.query_params.get("cell") if linked == table_id else None
    chosen = next((it for it in grid.table.cells if it.ref == ref), None)
    if ref and not chosen:
        widgets.no_longer_there("cell", "none is chosen")
    _show(CellDetails(table_id, grid), chosen, document["id"])


def _choose_document(documents: list[Row], linked: str) -> Row:
    names = widgets.document_names(documents)
    richest = max(documents, key=lambda it: [it[name] for name in ("latest", *_WORTH_A_LOOK)])
    default = linked if linked in names else richest["id"]
    with st.container(width=340):
        resets = ("table", *_WITHIN_A_TABLE)
        chosen = widgets.choose(
            "Document", list(names), "document", names.__getitem__, default, resets
        )
    return next(it for it in documents if it["id"] == chosen)


def _choose_table(rows: Rows) -> str:
    titles = {row["table_id"]: _title(at, row) for at, row in enumerate(rows, start=1)}
    first = max(rows, key=lambda it: [bool(it[count]) for count in _WORTH_A_LOOK])["table_id"]
    ids = list(titles)
    chosen = widgets.choose("Table", ids, "table", titles.__getitem__, first, _WITHIN_A_TABLE)
    for label, icon, step in (("Previous", "chevron_left", -1), ("Next", "chevron_right", 1)):
        at = ids.index(chosen) + step
        if st.button(label, icon=f":material/{icon}:", disabled=at not in range(len(ids))):
            addresses.go(addresses.here(table=ids[at], **dict.fromkeys(_WITHIN_A_TABLE)))
    return chosen


def _title(number: int, row: Row) -> str:
    place = name_page(row["page"], row["page_label"]) or row["sheet"]
    title = shortened(row["title"] or "", 90)
    # A sheet's name is often the opening of its title.
    parts = [None if title.startswith(place or "") else place]
    parts += [*(badge.text for badge in counts.badges(row).values()), title]
    return f"{number}. " + " · ".join(filter(None, parts))


def _show(details: CellDetails, chosen: Cell | None, document_id: str) -> None:
    table = details.grid.table
    with st.container(horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            widgets.note((title_of(table) if table.sheet else table.caption) or "", "caption")
            widgets.note(table.unit or "")
        view, whole_pages = "table", False
        if pages_of(table):
            whole_pages = widgets.toggle("Whole page", "whole")
            view = widgets.switch("View", list(panes.VIEWS), "view", panes.VIEWS.__getitem__)
    for warning in table.warnings:
        widgets.note(f"Read with doubts: {warning}", "warning")
    _findings(details, document_id)
    details.formula_bar(chosen)
    panes.show(details.table_id, table, _body_rows(table, chosen), view, whole_pages)
    with st.container():
        if chosen:
            details.show(chosen)
    with st.container(key="formula-list"):
        _formula_list(details, chosen)


def _body_rows(table: Table, chosen: Cell | None) -> range:
    top = table.header_rows
    size = max(10, min(200, _CELLS_AT_ONCE // max(1, table.column_count)))
    around = max(0, chosen.row - top) if chosen else 0
    shown = widgets.window(table.row_count - top, "rows", size, around, resets=["cell"])
    return range(shown.start + top, shown.stop + top)


def _findings(details: CellDetails, document_id: str) -> None:
    """A line each for the findings, the queries and the dismissed, which names the first few."""
    grid = details.grid
    told = [
        ("open", it.decision, it.suspects[0], f"would have to be {it.expected}")
        for it in grid.table.findings
    ] + [
        ("queries", it.decision, it.cell, f"in {place_of(grid[it.cell])}")
        for it in sorted(grid.table.queries, key=lambda it: -it.probability)
    ]
    links: dict[str, list[Link]] = {"open": [], "queries": [], "dismissed": []}
    for view, decision, ref, said in told:
        text = f"{grid[ref].text} {said}" + " (accepted)" * (decision == "accepted")
        links["dismissed" if decision == "dismissed" else view].append(
            Link(text, details.address_of(ref))
        )
    sizes = dict(zip(("findings", "queries", "dismissed"), map(len, links.values()), strict=True))
    for view, badge in counts.badges(sizes).items():
        review = Link("Review under Findings →", counts.review(document_id, view))
        parts = (badge, *links[view][:_FINDINGS_NAMED], review)
        st.html(f'<p class="table-findings">{"".join(map(inline, parts))}</p>')


def _formula_list(details: CellDetails, chosen: Cell | None) -> None:
    grid = details.grid
    if not grid.table.formulas:
        return
    formulas = sorted(
        grid.table.formulas,
        key=lambda it: (gravity(it), grid[it.cell].row, grid[it.cell].column),
    )
    widgets.subheading(f"{counted(len(formulas), 'formula')} in this table")
    shown = [formulas[at] for at in widgets.window(len(formulas), "formulas", _FORMULAS_AT_ONCE)]
    lines = (
        (
            Link(place_of(grid[it.cell]), details.address_of(it.cell)),
            *(in_words(it, grid), in_figures(it, grid), Figure(grid[it.cell].text)),
            *(STATUS[details.workings.status(it)], Figure(f"{it.confidence:.0%}")),
        )
        for it in shown
    )
    classes = ["chosen" if chosen and it.cell == chosen.ref else "" for it in shown]
    headings = ("Cell", "Formula", "In figures", "Printed", "Status", "Confidence")
    st.html(listing(headings, lines, classes))


def _as_rows(grid: Grid) -> Rows:
    """The cells as printed, under the letters of their columns."""
    letters = [to_ref(0, column)[:-1] for column in range(grid.table.column_count)]
    records = [dict.fromkeys(letters, "") for _ in range(grid.table.row_count)]
    for cell in grid.table.cells:
        records[cell.row][letters[cell.column]] = cell.text
    return Rows(letters, records)


def _formula_rows(grid: Grid) -> Rows:
    columns = ["cell", "formula", "figures", "printed", "computed", "status", "confidence"]
    values = (
        (
            *(place_of(grid[it.cell]), in_words(it, grid), in_figures(it, grid)),
            *(grid[it.cell].text, it.computed, it.status, round(it.confidence, 3)),
        )
        for it in grid.table.formulas
    )
    return Rows(columns, [dict(zip(columns, it, strict=True)) for it in values])
