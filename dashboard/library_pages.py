"""The pages on the whole graph: its documents and its findings."""

import streamlit as st

from crossfoot.checking import check_graph
from crossfoot.dashboard import addresses, widgets
from crossfoot.dashboard.markup import Link, listing, paragraph
from crossfoot.reading import page_ranges

EMPTY = "The graph is empty. Add files with “crossfoot ingest PATH”, or try “crossfoot demo”."


def documents() -> None:
    st.header("Documents", anchor=False)
    rows = widgets.database().rows("documents")
    if not rows:
        widgets.note(EMPTY)
        return
    headings = ("Document", "Title", "Pages", "Unread pages", "Tables", "Formulas", "Findings")
    shown = (rows.records[at] for at in widgets.window(len(rows), "Documents"))
    lines = (
        (
            Link(row["source"], addresses.of_cell(row["id"])) if row["tables"] else row["source"],
            *(row["title"], row["pages"], page_ranges(row["unread_pages"])),
            *(row["tables"], row["formulas"], row["findings"], row["scores"]),
        )
        for row in shown
    )
    st.html(listing((*headings, "Scores"), lines))
    widgets.download(rows, "documents")


def findings() -> None:
    st.header("Findings", anchor=False)
    check = check_graph(widgets.database())
    if not check.coverage.documents:
        widgets.note(EMPTY)
        return
    widgets.note(check.summary())
    if check.findings:
        shown = (check.findings.records[at] for at in widgets.window(len(check.findings), "Show"))
        st.html("".join(paragraph(row["formula"]) for row in shown))
        widgets.download(check.findings, "findings")
    if check.findings.notes:
        with st.expander(f"Not read, or read with doubts ({len(check.findings.notes)})"):
            widgets.note("\n".join(check.findings.notes))
