"""Every decision on a finding, a query or a formula, newest first, each with its way back."""

from html import escape
from typing import Literal

import streamlit as st

from crossfoot.core.display.findings import signature
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import addresses, downloads, widgets
from crossfoot.dashboard.components.markup import Badge, Link, inline, paragraph

KINDS: dict[str, Literal["bad", "plain", "warn"]] = {
    "accepted": "bad",
    "dismissed": "plain",
    "rejected": "warn",
}
_AT_ONCE = 20


def show(document: Row | None) -> None:
    stored = widgets.graph().list_decisions()
    rows = [row for row in reversed(stored.records) if not document or _is_on(row, document)]
    if not rows:
        widgets.empty(
            "No decisions yet", "Accept or dismiss a finding or a query, or reject a formula."
        )
        return
    for at in widgets.window(len(rows), "part", _AT_ONCE):
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            st.html(_described(rows[at]))
            # A number alone may meanwhile be another decision's.
            key = " ".join(str(rows[at][it]) for it in ("number", "made", "decision", "formula"))
            if st.button("Undo", key=f"undo {key}", icon=":material/undo:"):
                widgets.graph().undo_decision(rows[at]["number"])
                widgets.done("Decision undone.")
    widgets.download(Rows(stored.columns, rows), downloads.named(document, "decisions"))


def _is_on(decision: Row, document: Row) -> bool:
    if decision["table_id"]:
        return document["id"] in decision["document_ids"]
    return bool(decision["source"] == document["source"])


def _described(row: Row) -> str:
    title = ", ".join(filter(None, (row["row"], row["column"], row["printed"])))
    badges = [Badge(row["decision"], KINDS[row["decision"]])]
    badges += [] if row["applies"] else [Badge("no longer applies")]
    link = Link(title, addresses.of_cell(row["table_id"], row["cell"])) if row["applies"] else title
    page = row["page"] and f"page {row['page']}"
    signed = signature(row["by"], row["made"])
    place = " · ".join(filter(None, (row["source"], page, row["formula"], signed)))
    note = f": {escape(row['note'])}" if row["note"] else ""
    first = f"{' '.join(map(inline, badges))} <b>{inline(link)}</b>{note}"
    others = "".join(paragraph(f"Also said: {it}") for it in row["also_said"])
    return f'<p class="decision">{first}</p>{paragraph(place)}{others}'
