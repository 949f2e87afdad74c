"""The addresses of views. All that a view shows follows from its address."""

from collections.abc import Callable
from typing import TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

import streamlit as st

T = TypeVar("T")
PAGES_KEY = "pages by address"
_LAST_KEY = "last view"
_KEPT_KEY = "kept"


def of_page(page: str, **parameters: object) -> str:
    return f"/{page}{_query(parameters)}"


def of_cell(table_id: str, ref: str | None = None) -> str:
    return of_page("tables", table=table_id, cell=ref)


def here(**changes: object) -> str:
    """This view with other parameters. None drops one."""
    return _query(st.query_params.to_dict() | changes) or "?"


def go(address: str) -> None:
    """Ends this run, and shows that view."""
    parts = urlsplit(address)
    parameters = dict(parse_qsl(parts.query))
    if parts.path:
        st.switch_page(st.session_state[PAGES_KEY][parts.path[1:]], query_params=parameters)
    st.query_params.from_dict(parameters)
    st.rerun()


def arrive(page: str) -> None:
    """Starts a run. What was `kept` lasts only while the user goes from cell to cell."""
    before = st.session_state.get(_LAST_KEY, ("", None))
    view = st.session_state[_LAST_KEY] = (
        of_page(page) + here(cell=None),
        st.query_params.get("cell"),
    )
    if before[0] != view[0] or before[1] == view[1]:
        st.session_state[_KEPT_KEY] = {}


def kept(key: str, read: Callable[[], T]) -> T:
    values: dict[str, T] = st.session_state[_KEPT_KEY]
    if key not in values:
        values[key] = read()
    return values[key]


def _query(parameters: dict[str, object]) -> str:
    given = {name: value for name, value in parameters.items() if value is not None}
    return "?" + urlencode(given, safe=":/") if given else ""
