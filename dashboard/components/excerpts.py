"""Cells where they were printed: on a picture of their page, or else in the drawn table."""

import base64
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from statistics import median_low
from typing import TYPE_CHECKING

import streamlit as st

from crossfoot.api.graph import Original
from crossfoot.core.display.excerpts import pages_of, rows_around
from crossfoot.core.display.table_html import table_html
from crossfoot.core.display.wording import name_page, page_label_of
from crossfoot.core.documents import Table
from crossfoot.core.errors import NoImageError
from crossfoot.dashboard.components import addresses, widgets
from crossfoot.dashboard.components.markup import paragraph

if TYPE_CHECKING:
    from crossfoot.api.graph import Picture

_MOST_ROWS = 60
_MOST_PLACES = 4
# On the screen, for a line of print. A narrow table isn't blown up, and a wide one scrolls.
_MOST_PIXELS, _FEWEST_PIXELS = 13, 7


def show(table_id: str, marks: Mapping[str, str]) -> None:
    st.html(html(table_id, marks))


def html(table_id: str, marks: Mapping[str, str], table: Table | None = None) -> str:
    """The headers and the rows around the marked cells. A click opens the first of them."""
    table = table or widgets.graph().read_table(table_id)
    refs = list(marks)
    if len(rows_around(table, refs)) > _MOST_ROWS:  # a sum down many pages
        refs = [ref for ref in refs if marks[ref] != "operand"][:_MOST_PLACES]
    try:
        content, reason = _crops(table_id, table, refs, marks), ""
    except NoImageError as error:
        content, reason = "", paragraph(str(error))
    content = content or table_html(table, rows_around(table, refs), marks)
    address = escape(addresses.of_cell(table_id, next(iter(marks), None)))
    return f'<a class="excerpt scrolls" href="{address}">{content}</a>{reason}'


@st.cache_resource(show_spinner=False)
def passwords() -> dict[str, str]:
    """PDFs' passwords by the files' hashes, held in memory until the dashboard stops."""
    return {}


def original(document_or_table_id: str) -> Original:
    found = widgets.graph().original_of(document_or_table_id)
    return replace(found, password=passwords().get(found.sha256))


def ask_for_password(document_or_table_id: str, action: str = "Show the page") -> None:
    if password := widgets.password_form(f"password to {action}", action):
        passwords()[original(document_or_table_id).sha256] = password
        st.rerun()


def _crops(table_id: str, table: Table, refs: list[str], marks: Mapping[str, str]) -> str:
    if not pages_of(table):
        return ""
    pictures = original(table_id).crops(table, refs)
    if len({it.page for it in pictures}) < 2:
        return "".join(picture_html(it, table, marks) for it in pictures)
    labels = widgets.graph().page_labels(table_id.partition("/")[0])
    return "".join(page_number(it.page, labels) + picture_html(it, table, marks) for it in pictures)


def page_number(page: int, labels: Sequence[str]) -> str:
    name = name_page(page, page_label_of(page, labels))
    return f'<span class="page-number">{escape(name)}</span>'


def picture_html(
    picture: "Picture", table: Table, marks: Mapping[str, str], every_cell: bool = False
) -> str:
    """The marks lie over the picture, so that they can change without drawing the page again."""
    cells = [it for it in table.cells if table.page_of(it) == picture.page]
    boxes = []
    for cell in (it for it in cells if every_cell or it.ref in marks):
        if cell.bbox and (place := picture.place(cell.bbox)):
            left, top, right, bottom = place
            style = f"left:{left:.2%};top:{top:.2%};width:{right - left:.2%};"
            style += f"height:{bottom - top:.2%}"
            kind = marks.get(cell.ref, "")
            boxes.append(f'<i data-ref="{cell.ref}" class="{kind}" style="{style}"></i>')
    across, down = (1, 0) if picture.turns % 2 else (0, 1)
    line = median_low(it.bbox[down + 2] - it.bbox[down] for it in cells if it.bbox)
    lines = (picture.box[across + 2] - picture.box[across]) / max(4, min(line, 12))
    size = f"max-width:{lines * _MOST_PIXELS:.0f}px;--legible:{lines * _FEWEST_PIXELS:.0f}px"
    return (
        f'<div class="picture" style="{size}">'
        f'<img alt="Page {picture.page}" width="{picture.width}" height="{picture.height}" '
        f'src="data:image/png;base64,{base64.b64encode(picture.png).decode()}">'
        f"{''.join(boxes)}</div>"
    )
