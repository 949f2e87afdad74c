"""The Library's list of the files that were never read, and so never checked."""

import streamlit as st

from crossfoot.api.ingest_queue import IngestQueue
from crossfoot.core.formulas import Rounding
from crossfoot.core.rows import Row
from crossfoot.dashboard.components import excerpts, widgets
from crossfoot.dashboard.components.markup import Badge, listing
from crossfoot.output.terminal import counted

_BADGES = {
    "refused": Badge("refused", "bad"),
    "locked": Badge("locked", "warn"),
    "stopped": Badge("not read", "warn"),
    "reading": Badge("being read"),
}


def show(rows: list[Row], queue: IngestQueue, rounding: Rounding | None) -> None:
    graph = widgets.graph()
    rows = sorted(rows, key=lambda it: list(_BADGES).index(it["status"]))
    widgets.note(f"{counted(len(rows), 'file')} not read, and so not checked.", "warning")
    shown = (rows[at] for at in widgets.window(len(rows), "unread"))
    st.html(listing(("File", "Status", "Why"), map(_line, shown)))
    if locked := [row for row in rows if row["status"] == "locked"]:
        _ask_for_password(locked, queue, rounding)
    with st.container(horizontal=True):
        stopped = [row for row in rows if row["status"] == "stopped"]
        if stopped and st.button(f"Read {counted(len(stopped), 'remaining file')}"):
            queue.retry(graph, stopped, rounding=rounding)
            st.rerun()
        if len(rows) > 1:
            _take_off([row for row in rows if row["status"] != "reading"])


def _line(row: Row) -> tuple[object, ...]:
    why = row["note"].replace("with --password", "below")
    return _name(row), _BADGES[row["status"]], why


def _name(row: Row) -> str:
    return str(row["source"] if widgets.graph().is_upload(row["path"]) else row["path"])


def _ask_for_password(locked: list[Row], queue: IngestQueue, rounding: Rounding | None) -> None:
    if password := widgets.password_form("unlock", "Read with this password"):
        queue.retry(widgets.graph(), locked, password, rounding)
        excerpts.passwords().update({row["sha256"]: password for row in locked})
        st.rerun()


def _take_off(rows: list[Row]) -> None:
    names = {row["id"]: _name(row) for row in rows}
    with st.popover("Take some off the list"):
        chosen = st.multiselect("Files", list(names), format_func=names.__getitem__)
        if st.button("Take them off", disabled=not chosen):
            widgets.graph().clear_shown(chosen)
            st.rerun()
