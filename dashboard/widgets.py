"""What the pages share: the connection, notes, downloads and choices kept in the address."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import streamlit as st

from crossfoot.connection import open_database
from crossfoot.core.rows import Rows
from crossfoot.dashboard.markup import paragraph
from crossfoot.flat_rows import to_csv
from crossfoot.graph.database import Database

T = TypeVar("T")
_ROWS_AT_ONCE = 200


@st.cache_resource(show_spinner="Connecting to Neo4j")
def database() -> Database:
    return open_database()


def note(text: str, kind: str = "note") -> None:
    st.html(paragraph(text, kind))


def download(rows: Rows, name: str) -> None:
    # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
    content = to_csv(rows).encode("utf-8-sig", "backslashreplace")
    st.download_button("Download as CSV", content, f"{name}.csv", "text/csv", on_click="ignore")


def choose(
    label: str, options: Sequence[str], in_address: str, describe: Callable[[str], str] = str
) -> str:
    """A choice that starts from the page's address and is written back to it."""
    key = f"choice of {in_address}"
    if st.session_state.get(key) not in options:
        wanted = st.query_params.get(in_address)
        st.session_state[key] = wanted if wanted in options else options[0]
    chosen = st.selectbox(label, options, format_func=describe, key=key)
    st.query_params[in_address] = chosen
    return chosen


def window(count: int, label: str, around: int = 0) -> range:
    """All positions where they are few, and else the part that the user picks."""
    if count <= _ROWS_AT_ONCE:
        return range(count)
    start = st.selectbox(
        label,
        range(0, count, _ROWS_AT_ONCE),
        index=max(0, around) // _ROWS_AT_ONCE,
        format_func=lambda it: f"{it + 1:,} to {min(it + _ROWS_AT_ONCE, count):,} of {count:,}",
        width=260,
    )
    return range(start, min(start + _ROWS_AT_ONCE, count))
