"""What the pages share: the connection, notes, downloads and choices kept in the address."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from html import escape
from importlib import resources
from typing import Any

import streamlit as st

from crossfoot.api.graph import Graph
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses
from crossfoot.dashboard.components.markup import Link, as_label, inline, paragraph
from crossfoot.output.flat_rows import to_csv

DONE_KEY = "just done"
GONE_KEY = "gone from the address"
STATIC = resources.files("crossfoot.dashboard") / "static"
_ROWS_AT_ONCE = 200
_OF_THE_VIEW = {"view", "show", "materiality", "whole", "all", "part"}  # They name nothing stored.


@st.cache_resource(show_spinner="Connecting to Neo4j")
def graph() -> Graph:
    return Graph()


def heading(title: str, about: str = "") -> None:
    st.html(f'<div class="heading"><h1>{escape(title)}</h1>{paragraph(about)}</div>')


def subheading(text: str) -> None:
    st.html(f'<h2 class="subheading">{escape(text)}</h2>')


def note(text: str, kind: str = "note") -> None:
    if text:
        st.html(paragraph(text, kind))


def empty(title: str, text: str) -> None:
    st.html(f'<div class="empty"><h2>{escape(title)}</h2>{paragraph(text)}</div>')


def tiles(figures: Iterable[tuple[str, object]]) -> None:
    each = (f"<div><b>{inline(value)}</b>{escape(label)}</div>" for label, value in figures)
    st.html(f'<div class="tiles">{"".join(each)}</div>')


def document_names(documents: Sequence[Row]) -> dict[str, str]:
    """The documents' names by id. Those of one name are told apart by where they came from."""
    names = {
        row["id"]: row["source"] + ("" if row["latest"] else f" (earlier draft {row['draft']})")
        for row in documents
    }
    for detail in (_origin, lambda it: it["id"][-6:]):
        uses = Counter(names.values())
        for row in (it for it in documents if uses[names[it["id"]]] > 1):
            names[row["id"]] += f" ({detail(row)})"
    return names


def _origin(document: Row) -> str:
    return "uploaded" if Graph.is_upload(document["path"]) else str(document["path"])


def without_store_paths(value: Any) -> Any:
    """A value of a query's answer, however deep the paths lie in it."""
    if isinstance(value, dict):
        return {name: without_store_paths(it) for name, it in value.items()}
    if isinstance(value, list):
        return [without_store_paths(it) for it in value]
    return Graph.shown_path(value) if isinstance(value, str) else value


def no_documents() -> None:
    nothing_left()
    library = inline(Link("Add files or the examples in the Library.", addresses.of_page("")))
    st.html(f'<div class="empty"><h2>There are no tables yet</h2><p>{library}</p></div>')


def no_longer_there(what: str, instead: str) -> None:
    """Warns a bookmark's reader not to take what is shown for what was asked for."""
    warn_of(what, f"The {what} in this address is no longer in the library, so {instead}.")


def nothing_left() -> None:
    """For a page that has nothing to show, in case its address names something."""
    if st.query_params.keys() - _OF_THE_VIEW:
        warn_of("", "What this address names is no longer in the library.")


def warn_of(what: str, sentence: str) -> None:
    """The frame shows these above the page. Of those on one thing, it shows the last."""
    st.session_state[GONE_KEY][what] = sentence


def done(message: str, then: str | None = None) -> None:
    """After a change: shows the view anew, or the one at `then`, and says what was done."""
    st.session_state[DONE_KEY] = message
    if then:
        addresses.go(then)
    st.rerun()


def password_form(key: str, action: str) -> str:
    """The password, in the run in which it is submitted."""
    with (
        st.form(key, border=False, clear_on_submit=True),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        password = st.text_input("The PDF's password", type="password", width=300)
        return password if st.form_submit_button(action) else ""


def script(name: str) -> None:
    """Runs one of the dashboard's own scripts. style.css hides its empty element."""
    st.components.v2.component(name, js=read_static(f"{name}.js"))(key=f"script-{name}", height=0)


def read_static(name: str) -> str:
    return STATIC.joinpath(name).read_text("utf-8")


def download(rows: Rows | Callable[[], Rows], name: str, label: str = "Download as CSV") -> None:
    def content() -> bytes:
        found = rows() if callable(rows) else rows
        text = to_csv(Rows(found.columns, without_store_paths(found.records)))
        # Without the byte order mark, Excel reads UTF-8 as a legacy encoding.
        return text.encode("utf-8-sig", "backslashreplace")

    st.download_button(
        label,
        content,
        f"{name}.csv",
        "text/csv",
        key=f"download of {name}",
        on_click="ignore",
        icon=":material/download:",
    )


def choose(
    label: str,
    options: Sequence[str],
    in_address: str,
    describe: Callable[[str], str] = str,
    default: str | None = None,
    resets: Sequence[str] = (),
    noun: str | None = None,
) -> str:
    """A choice that lives in the address. Changing it drops the parameters that it `resets`.

    If the address names something else, a warning says so, and calls it by `noun` or `label`.
    """
    if (wanted := st.query_params.get(in_address)) and wanted not in options:
        no_longer_there(noun or label.lower(), "another is shown")
    key = _bind(in_address, _among(options, in_address, default))
    return st.selectbox(
        label, options, format_func=describe, key=key, on_change=_write, args=(in_address, resets)
    )


def switch(
    label: str,
    options: Sequence[str],
    in_address: str,
    describe: Callable[[str], str] = str,
    resets: Sequence[str] = (),
) -> str:
    chosen = _among(options, in_address)
    st.segmented_control(
        label,
        options,
        format_func=lambda it: as_label(describe(it)),
        required=True,
        wrap=True,
        key=_bind(in_address, chosen),
        on_change=_write,
        args=(in_address, resets),
        label_visibility="collapsed",
    )
    return chosen


def toggle(label: str, in_address: str, resets: Sequence[str] = ()) -> bool:
    key = _bind(in_address, in_address in st.query_params)
    return st.toggle(label, key=key, on_change=_write, args=(in_address, resets))


def typed(label: str, in_address: str, placeholder: str = "", resets: Sequence[str] = ()) -> str:
    key = _bind(in_address, st.query_params.get(in_address, ""))
    return st.text_input(
        label, key=key, placeholder=placeholder, on_change=_write, args=(in_address, resets)
    )


def window(
    count: int,
    in_address: str,
    size: int = _ROWS_AT_ONCE,
    around: int = 0,
    resets: Sequence[str] = (),
) -> range:
    """All positions where they are few, and else the part that the user picks."""
    if count <= size:
        return range(count)
    parts = math.ceil(count / size)
    wanted = st.query_params.get(in_address, "")
    part = int(wanted) if wanted.isdecimal() and len(wanted) < 10 else around // size + 1
    part = max(1, min(part, parts))
    shown = range((part - 1) * size, min(part * size, count))
    with st.container(horizontal=True, vertical_alignment="center"):
        note(f"{shown.start + 1:,} to {shown.stop:,} of {count:,}")
        st.pagination(
            parts,
            width=40 * min(parts, 7) + 90,  # Left to its content, it shrinks to one number.
            key=_bind(in_address, part),
            on_change=_write,
            args=(in_address, resets),
        )
    return shown


def _among(options: Sequence[str], in_address: str, default: str | None = None) -> str:
    wanted = st.query_params.get(in_address)
    return wanted if wanted is not None and wanted in options else default or options[0]


def _bind(in_address: str, value: object) -> str:
    """The address sets the widget on every run, so links and the Back button move it too."""
    key = f"choice of {in_address}"
    st.session_state[key] = value
    return key


def _write(in_address: str, resets: Sequence[str]) -> None:
    """In one step, since each change of the address is an entry in the browser's history."""
    value = st.session_state[f"choice of {in_address}"]
    kept = {name: it for name, it in st.query_params.items() if name not in (in_address, *resets)}
    if value:
        kept[in_address] = "1" if value is True else str(value)
    st.query_params.from_dict(kept)
