"""The Library's list of the files that were never read, and so never checked."""

import streamlit as st

from crossfoot.api.ingest_queue import IngestQueue
from crossfoot.core.formulas import Rounding
from crossfoot.core.rows import Row
from crossfoot.dashboard.components import excerpts, widgets
from crossfoot.dashboard.components.markup import Badge, as_label, listing
from crossfoot.output.terminal import counted

_AT_ONCE = 50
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
    shown = [rows[at] for at in widgets.window(len(rows), "unread", _AT_ONCE)]
    st.html(listing(("File", "Status", "Why"), map(_line, shown)))
    if locked := [row for row in rows if row["status"] == "locked"]:
        _ask_for_password(locked, queue, rounding)
    with st.container(horizontal=True):
        stopped = [row for row in rows if row["status"] == "stopped"]
        if stopped and st.button(f"Read {counted(len(stopped), 'remaining file')}"):
            queue.retry(graph, stopped, rounding=rounding)
            st.rerun()
        if len(rows) > 1:
            _clear_one([row for row in shown if row["status"] != "reading"])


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


def _clear_one(rows: list[Row]) -> None:
    with st.popover("Take one off the list"):
        for row in rows:
            if st.button(as_label(_name(row)), row["id"], type="tertiary", icon=":material/close:"):
                widgets.graph().clear_shown([row["id"]])
                st.rerun()
