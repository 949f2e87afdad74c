"""A document's findings, workbook and marked-up PDF. Each is made when its button is clicked."""

from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from crossfoot.api.graph import Graph
from crossfoot.api.inputs import Check
from crossfoot.core.errors import LockedError, NoImageError
from crossfoot.core.findings import StoredFinding
from crossfoot.core.rows import Row, Rows
from crossfoot.dashboard.components import excerpts, widgets

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def named(document: Row | None, what: str) -> str:
    """A download's name, without its suffix."""
    return f"{Path(document['source']).stem}-{what}" if document else what


def all_findings(document: Row | None) -> None:
    """Whatever was decided on them, and whatever their size."""
    graph, source = widgets.graph(), document["id"] if document else None
    widgets.download(
        lambda: as_on_cards(graph.check(dismissed=True, source=source), queries=True),
        named(document, "findings"),
        "All findings and queries as CSV",
    )


def as_on_cards(check: Check[StoredFinding], queries: bool) -> Rows:
    rows = check.rows(queries)
    for row, it in zip(rows, (*check.findings, *check.queries), strict=False):
        row |= {"share": it.own_share, "largest_share": it.share}
    return Rows([*rows.columns, "largest_share"], rows.records)


def exports(document: Row) -> None:
    graph, name = widgets.graph(), named(document, "checked")
    all_findings(document)
    st.download_button(
        "Workbook with live formulas",
        lambda: _exported(graph, document["id"], "export.xlsx"),
        f"{name}.xlsx",
        _XLSX,
        on_click="ignore",
        icon=":material/table:",
    )
    if not document["pages"]:
        return
    original, obstacle = excerpts.original(document["id"]), None
    try:
        original.check_opens()
    except NoImageError as error:
        obstacle = error
    st.download_button(
        "Marked-up PDF",
        lambda: _exported(graph, document["id"], "export.pdf", original.password),
        f"{name}.pdf",
        "application/pdf",
        on_click="ignore",
        icon=":material/picture_as_pdf:",
        disabled=obstacle is not None,
    )
    if obstacle:
        with st.container(key="export-obstacle"):
            widgets.note(str(obstacle))
            if isinstance(obstacle, LockedError):
                excerpts.ask_for_password(document["id"], "Unlock")


def _exported(graph: Graph, document_id: str, name: str, password: str | None = None) -> bytes:
    with TemporaryDirectory() as folder:
        return graph.export(document_id, Path(folder, name), password).path.read_bytes()
