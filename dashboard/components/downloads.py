"""A document as a workbook or as a marked-up PDF. Each is made when its button is clicked."""

from pathlib import Path
from tempfile import TemporaryDirectory

import streamlit as st

from crossfoot.api.graph import Graph
from crossfoot.core.errors import NoImageError
from crossfoot.core.rows import Row
from crossfoot.dashboard.components import excerpts, widgets
from crossfoot.dashboard.components.markup import as_label

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def exports(document: Row) -> None:
    graph, stem = widgets.graph(), Path(document["source"]).stem
    st.download_button(
        "Workbook with live formulas",
        lambda: _exported(graph, document["id"], "export.xlsx"),
        f"{stem}-checked.xlsx",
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
        obstacle = as_label(str(error))
    st.download_button(
        "Marked-up PDF",
        lambda: _exported(graph, document["id"], "export.pdf", original.password),
        f"{stem}-checked.pdf",
        "application/pdf",
        on_click="ignore",
        icon=":material/picture_as_pdf:",
        disabled=obstacle is not None,
        help=obstacle,
    )


def _exported(graph: Graph, document_id: str, name: str, password: str | None = None) -> bytes:
    with TemporaryDirectory() as folder:
        return graph.export(document_id, Path(folder, name), password).path.read_bytes()
