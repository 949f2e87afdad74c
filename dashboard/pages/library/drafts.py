"""A document's drafts in the Library, and linking or unlinking them."""

from collections.abc import Sequence

import streamlit as st

from crossfoot.core.display.drafts import name_draft
from crossfoot.core.display.findings import name_time
from crossfoot.core.rows import Row
from crossfoot.dashboard.components import addresses, widgets
from crossfoot.dashboard.components.markup import Badge, Html, Link, inline, listing


def under_name(drafts: Sequence[Row]) -> str:
    """HTML for the Library's line of a report: its date, and its earlier drafts with theirs."""
    latest, *earlier = drafts
    if not earlier:
        return ""
    lines = [f"Draft {name_draft(latest, len(drafts))}, {_date(latest)}"]
    lines += (f"Draft {it['draft']}: {inline(_link(it))}, {_date(it)}" for it in earlier)
    return "".join(f'<small class="draft">{line}</small>' for line in lines)


def show(document: Row, drafts: Sequence[Row]) -> None:
    if len(drafts) == 1:
        return
    if not document["latest"]:
        widgets.note("This is an earlier draft. Only the latest is counted.", "warning")
    lines = (
        (
            name_draft(it, len(drafts)),
            Html(f"<b>{inline(it['source'])}</b>") if it["id"] == document["id"] else _link(it),
            _date(it),
            Badge("latest", "good") if it["latest"] else "",
            Link("What changed", addresses.of_page("compare", new=it["id"]))
            if it["draft"] > 1
            else "",
        )
        for it in drafts
    )
    st.html(listing(("Draft", "Document", "Last changed", "", ""), lines))


def linking(document: Row, drafts: Sequence[Row], documents: Sequence[Row]) -> None:
    names = widgets.document_names(documents)
    others = [it for it in names if it != document["id"]]
    if not others:
        return
    with st.popover("Drafts", icon=":material/link:"):
        key = f"draft before {document['id']}"
        old = st.selectbox("This is a later draft of", others, None, names.__getitem__, key)
        if st.button("Link them", type="primary", disabled=not old) and old:
            with st.spinner("Linking"):
                widgets.graph().link_drafts(old, document["id"])
            widgets.done("Drafts linked.")
        if len(drafts) > 1 and st.button("Unlink: it is no draft of the others"):
            with st.spinner("Unlinking"):
                widgets.graph().unlink_draft(document["id"])
            widgets.done("It now stands alone.")


def _link(document: Row) -> Link:
    return Link(document["source"], addresses.of_page("", document=document["id"]))


def _date(document: Row) -> str:
    return name_time(document["modified"]) if document["modified"] else "date unknown"
