"""What the pages on papers share: how a score, its source and its concepts are shown."""

from collections.abc import Iterable, Sequence

import streamlit as st

from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, excerpts, widgets
from crossfoot.dashboard.components.markup import Html, Link, inline, listing, paragraph

_ANSWERS_KEPT = 32
_ROWS_AROUND = 14


def show_none_yet() -> None:
    widgets.nothing_left()
    add = inline(Link("Add some in the Library.", addresses.of_page("")))
    about = f"They come from the result tables of papers. {add}"
    st.html(f'<div class="empty"><h2>There are no scores yet</h2><p>{about}</p></div>')


def answer(name: str, **parameters: object) -> Rows:
    """A named query on scores, which is asked again only when a score has changed."""
    return _answer(name, parameters, version())


def version() -> str:
    return widgets.graph().scores_version()


@st.cache_data(max_entries=_ANSWERS_KEPT, show_spinner=False)
def _answer(name: str, parameters: dict[str, object], version: str) -> Rows:
    return widgets.graph().ask(name, parameters)


def place(score: Row) -> str:
    return str(score["source"]) + (f", page {score['page']}" if score["page"] else "")


def cell_id(score: Row) -> str:
    return f"{score['table_id']}/{score['cell']}"


def to_cell(text: str, score: Row) -> Link:
    return Link(text, addresses.of_cell(score["table_id"], score["cell"]))


def concept_address(concept_id: str) -> str:
    return addresses.of_page("concepts", concept=concept_id)


def show_listing(
    headings: Sequence[str], lines: Iterable[Sequence[object]], in_address: str, size: int
) -> None:
    """One part of the lines, with the choice of a part beneath it."""
    if lines := list(lines):
        above = st.container()
        part = widgets.window(len(lines), in_address, size)
        above.html(listing(headings, lines[part.start : part.stop]))


def stacked(main: object, beneath: str | None) -> Html:
    return Html(inline(main) + (f"<small>{inline(beneath)}</small>" if beneath else ""))


def source_card(score: Row, title: str = "") -> str:
    """A score in large figures, above the part of the page that it was read from."""
    about = " · ".join(filter(None, (title, score["setting"])))
    return (
        f'<div class="source-card"><div class="top"><b>{inline(score["printed"])}</b><div>'
        f"{inline(to_cell(place(score), score))}{paragraph(about or 'no setting stated')}"
        f"</div></div>{_page(score)}</div>"
    )


def _page(score: Row) -> str:
    table = widgets.graph().read_table(score["table_id"])
    # Section headings and rivals belong to a score, so unmarked cells widen the excerpt.
    row = next(it.row for it in table.cells if it.ref == score["cell"])
    around = {it.row: it.ref for it in table.cells if abs(it.row - row) <= _ROWS_AROUND}
    marks = {score["cell"]: "chosen"} | {ref: "" for at, ref in around.items() if at != row}
    return excerpts.html(score["table_id"], marks, table) + paragraph(table.caption or "")
