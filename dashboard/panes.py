"""The printed table and its pages, side by side. `cells.js` makes their cells clickable."""

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from html import escape

import streamlit as st

from crossfoot import page_images
from crossfoot.core.documents import Table
from crossfoot.core.table_html import marks_of, table_html
from crossfoot.dashboard import excerpts, widgets
from crossfoot.exports.explanations import page_of
from crossfoot.page_images import LockedError, NoImageError

VIEWS = {"both": "Side by side", "table": "Table", "page": "Page"}
_MOST_PAGES = 8


def show(table_id: str, table: Table, body_rows: range, view: str, whole_pages: bool) -> None:
    """The HTML doesn't depend on the chosen cell, so a click sends and draws none of it again."""
    rows = [*range(table.header_rows), *body_rows]
    widgets.script("cells")
    contents = {}
    if view != "table" and page_images.pages_of(table):
        try:
            contents["paper"] = _pages(table_id, table, body_rows, whole_pages)
        except NoImageError as error:
            widgets.note(str(error), "warning")
            if isinstance(error, LockedError):
                excerpts.ask_for_password(table_id)
    if view != "page" or not contents:
        contents = {"drawn": table_html(table, rows)} | contents
    facts = f'data-table="{escape(table_id)}" data-operands="{escape(_operands(table, rows))}"'
    panes = (
        f'<div class="pane {it}" tabindex="0" {facts}>{html}</div>' for it, html in contents.items()
    )
    st.html(f'<div class="panes">{"".join(panes)}</div>')


def _pages(table_id: str, table: Table, body_rows: range, whole: bool) -> str:
    original, marks = excerpts.original(table_id), marks_of(table)
    rows = range(body_rows.stop) if body_rows.start == table.header_rows else body_rows
    pages = page_images.pages_of(table, rows)
    draw = page_images.whole_page if whole else page_images.around_table
    pictures = "".join(
        f'<span class="page-number">page {page}</span>'
        + excerpts.picture_html(draw(original, table, page), table, marks, every_cell=True)
        for page in _nearest(pages, table)
    )
    if len(pages) > _MOST_PAGES:
        pictures += '<span class="page-number">Choose a cell to see its other pages.</span>'
    return pictures


def _nearest(pages: Sequence[int], table: Table) -> Sequence[int]:
    ref = st.query_params.get("cell")
    page = next((page_of(it, table) for it in table.cells if it.ref == ref), None)
    start = pages.index(page) // _MOST_PAGES * _MOST_PAGES if page in pages else 0
    return pages[start : start + _MOST_PAGES]


def _operands(table: Table, rows: Collection[int]) -> str:
    wanted = set(rows)
    shown = {cell.ref for cell in table.cells if cell.row in wanted}
    operands: dict[str, list[str]] = defaultdict(list)
    for formula in (it for it in table.formulas if it.cell in shown):
        operands[formula.cell] += (it.cell for it in formula.operands if it.cell in shown)
    return json.dumps(list(operands.items()), separators=(",", ":"))
