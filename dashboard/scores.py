"""What the pages on papers share: how a score, its source and its concepts are shown."""

import streamlit as st

from crossfoot import library, questions
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard import addresses, excerpts, widgets
from crossfoot.dashboard.markup import Html, Link, inline, paragraph

_ANSWERS_KEPT = 32


def show_none_yet() -> None:
    widgets.empty(
        "No scores yet", "They come from the result tables of papers. Add some in the Library."
    )


def answer(name: str, **parameters: object) -> Rows:
    """A named query on scores, which is asked again only when a score has changed."""
    return _answer(name, parameters, version())


def version() -> str:
    return questions.scores_version(widgets.database())


@st.cache_data(max_entries=_ANSWERS_KEPT, show_spinner=False)
def _answer(name: str, parameters: dict[str, object], version: str) -> Rows:
    return questions.ask(widgets.database(), name, parameters)


def place(score: Row) -> str:
    return str(score["source"]) + (f", page {score['page']}" if score["page"] else "")


def cell_id(score: Row) -> str:
    return f"{score['table_id']}/{score['cell']}"


def to_cell(text: str, score: Row) -> Link:
    return Link(text, addresses.of_cell(score["table_id"], score["cell"]))


def concept_address(concept_id: str) -> str:
    return addresses.of_page("concepts", concept=concept_id)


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
    table = library.read_table(widgets.database(), score["table_id"])
    excerpt = excerpts.html(score["table_id"], {score["cell"]: "chosen"}, table)
    return excerpt + paragraph(table.caption or "")
