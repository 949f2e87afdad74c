"""The printed table and its pages, side by side. `cells.js` makes their cells clickable."""

import json
from collections.abc import Collection, Sequence
from functools import partial
from html import escape

import streamlit as st

from crossfoot.core.display.excerpts import pages_of
from crossfoot.core.display.table_html import marks_of, table_html
from crossfoot.core.documents import Table
from crossfoot.core.errors import LockedError, NoImageError
from crossfoot.dashboard.components import addresses, excerpts, widgets
from crossfoot.dashboard.components.workings import in_order_of_telling

VIEWS = {"both": "Side by side", "table": "Table", "page": "Page"}
_MOST_PAGES = 8


def show(table_id: str, table: Table, body_rows: range, view: str, whole_pages: bool) -> None:
    """The HTML doesn't depend on the chosen cell, so a click sends and draws none of it again."""
    widgets.script("cells")
    rows = [*range(table.header_rows), *body_rows]
    pages = pages_of(table, body_rows if body_rows.start > table.header_rows else rows)
    contents = {}
    if view != "table" and pages:
        try:
            contents["paper"] = _pages(table_id, table, pages, whole_pages)
        except NoImageError as error:
            widgets.note(str(error), "warning")
            if isinstance(error, LockedError):
                excerpts.ask_for_password(table_id)
    if view != "page" or not contents:
        drawn = addresses.kept(f"drawn {body_rows}", lambda: table_html(table, rows))
        contents = {"drawn": drawn} | contents
    facts = f'data-table="{escape(table_id)}" data-operands="{escape(_operands(table, rows))}"'
    panes = (
        f'<div class="pane {kind}" tabindex="0" {facts}>{it}</div>' for kind, it in contents.items()
    )
    st.html(f'<div class="panes">{"".join(panes)}</div>')


def _pages(table_id: str, table: Table, pages: list[int], whole: bool) -> str:
    def pictured(page: int) -> str:
        original = excerpts.original(table_id)
        picture = (original.whole_page if whole else original.around_table)(table, page)
        marked = excerpts.picture_html(picture, table, marks_of(table), every_cell=True)
        labels = widgets.graph().page_labels(table_id.partition("/")[0])
        return excerpts.page_number(page, labels) + marked

    shown = _nearest(pages, table)
    html = "".join(addresses.kept(f"page {it}", partial(pictured, it)) for it in shown)
    if len(pages) > len(shown):
        html += '<span class="page-number">Choose a cell on another page to see that page.</span>'
    return html


def _nearest(pages: Sequence[int], table: Table) -> Sequence[int]:
    ref = st.query_params.get("cell")
    page = next((table.page_of(it) for it in table.cells if it.ref == ref), None)
    start = pages.index(page) // _MOST_PAGES * _MOST_PAGES if page in pages else 0
    return pages[start : start + _MOST_PAGES]


def _operands(table: Table, rows: Collection[int]) -> str:
    wanted = set(rows)
    shown = {cell.ref for cell in table.cells if cell.row in wanted}
    formulas = [
        (formula.cell, [it.cell for it in formula.operands if it.cell in shown])
        for formula in in_order_of_telling(table.formulas)
        if formula.cell in shown
    ]
    return json.dumps(formulas, separators=(",", ":"))
