"""The Library's drop zone, the progress of reading, and what became of each file."""

from contextlib import suppress
from importlib import resources
from pathlib import Path

import streamlit as st

from crossfoot.api.ingest_queue import UNREAD, IngestQueue
from crossfoot.core.errors import CrossfootError
from crossfoot.core.formulas import Rounding
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, counts, widgets
from crossfoot.dashboard.components.markup import Badge, Html, Link, inline, listing
from crossfoot.dashboard.pages.library import unread
from crossfoot.output.terminal import counted

_DROPS_KEY = "drops"
_ROUNDINGS: dict[Rounding | None, str] = {
    None: "Each document's own habit",
    "none": "None: sums must be exact",
    "rounded": "As of rounded figures",
    "truncated": "As of truncated figures",
}


@st.cache_resource(show_spinner=False)
def queue() -> IngestQueue:
    """The one queue of all tabs, so that reading goes on whichever page is open."""
    return IngestQueue()


def drop_zone() -> None:
    # A new key is the only way to empty the widget.
    drops = st.session_state.setdefault(_DROPS_KEY, 0)
    files = st.file_uploader(
        "Add files", accept_multiple_files=True, key=f"drop-{drops}", label_visibility="collapsed"
    )
    with st.container(width=320):
        names: dict[str, str] = {name or "habit": words for name, words in _ROUNDINGS.items()}
        widgets.choose(
            "Rounding to allow in files that you add", list(names), "rounding", names.__getitem__
        )
    if files:
        st.session_state[_DROPS_KEY] += 1
        queue().add(
            widgets.graph(), [(file.name, file.getvalue()) for file in files], rounding=_rounding()
        )
        st.rerun()


def _rounding() -> Rounding | None:
    return next((it for it in _ROUNDINGS if it == st.query_params.get("rounding")), None)


def offer_examples() -> None:
    widgets.empty(
        "The library is empty",
        "Drop a report or some papers above, or look around with five invented documents: "
        "an annual report with a misprint, a budget and three papers.",
    )
    with st.container(horizontal_alignment="center"):
        if st.button("Load the examples", type="primary"):
            folder = Path(str(resources.files("crossfoot.examples"))) / "documents"
            queue().add(widgets.graph(), folder, rounding=_rounding())
            st.rerun()


@st.fragment(run_every=0.7)
def progress() -> None:
    if not (waiting := queue().waiting):
        st.rerun()
    now = waiting[0].reading.progress
    if not now.total:
        doing = "Starting"
    elif now.done < now.total:
        doing = f"Reading {now.current or 'files'} ({now.done + 1:,} of {now.total:,})"
    else:
        doing = "Finishing"
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap="xsmall"):
            widgets.note(doing + ("; more files are waiting" if waiting[1:] else ""), "caption")
            st.progress(min(1.0, now.share))
        st.button("Stop", on_click=queue().stop)


def outcomes(documents: Rows, busy: bool) -> None:
    """While files are being read, only those that have failed."""
    kept = widgets.graph().outcomes()
    if busy:
        kept = [row for row in kept if row["status"] in UNREAD and row["status"] != "reading"]
    never_read = [row for row in kept if row["status"] in UNREAD]
    latest, errors = ((), ()) if busy else (queue().outcomes, queue().errors)
    rows = {(it["path"], it["source"]): it for it in (*kept, *latest) if it["status"] not in UNREAD}
    if not (rows or errors or never_read):
        return
    by_file = {(row["path"], row["source"]): row for row in documents}
    with st.container(border=True, key="outcomes"):
        with st.container(horizontal=True, vertical_alignment="center"):
            widgets.subheading("Latest files")
            shown = [row["id"] for row in kept]  # not what another tab has added since
            st.button(
                "Clear", on_click=_clear, args=(shown,), type="tertiary", icon=":material/close:"
            )
        for error in errors:
            widgets.note(error, "warning")
        if never_read:
            unread.show(never_read, queue(), _rounding())
        if rows:
            files = list(rows)
            part = (files[at] for at in widgets.window(len(files), "latest"))
            lines = (_line(rows[it], by_file.get(it)) for it in part)
            st.html(listing(("File", "Status", "Outcome"), lines))


def _clear(shown: list[str]) -> None:
    queue().clear()
    with suppress(CrossfootError):  # The page that follows meets it too, and says so.
        widgets.graph().clear_shown(shown)


def _line(row: Row, document: Row | None) -> tuple[object, ...]:
    status = Badge(row["status"], "good" if row["status"] in ("added", "replaced") else "plain")
    if document is None:
        return row["source"], status, row["note"]
    name = Link(row["source"], addresses.of_page("", document=document["id"]))
    if not document["tables"]:
        return name, status, "No table was found."
    tables = addresses.of_page("tables", document=document["id"])
    parts: list[object] = [Link(counted(document["tables"], "table"), tables)]
    parts.append(
        f"{document['numbers_checked']:,} of {counted(document['numbers'], 'number')} checked"
    )
    if document["unread_pages"]:
        parts.append(Badge(f"{counted(len(document['unread_pages']), 'page')} unread", "warn"))
    if document["findings"]:
        findings = addresses.of_page("findings", document=document["id"])
        link = Link(f"See {counted(document['findings'], 'finding')} →", findings)
        parts.append(Html(f"<b>{inline(link)}</b>"))
    else:
        parts.append("no findings")
    if document["queries"]:
        queries = addresses.of_page("findings", document=document["id"], show="queries")
        parts.append(Link(f"See {counted(document['queries'], 'query')} →", queries))
    if dismissed := counts.linked(document, document["id"], "dismissed"):
        parts.append(dismissed)
    if row["note"]:
        parts.append(row["note"])
    return name, status, Html(" · ".join(map(inline, parts)))
