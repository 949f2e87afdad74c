"""A document as a workbook or as a marked-up PDF. Each is made when its button is clicked."""

import io
from pathlib import Path

import streamlit as st

from crossfoot.core.rows import Row
from crossfoot.dashboard.components import excerpts, widgets
from crossfoot.dashboard.components.markup import as_label
from crossfoot.findings import decisions
from crossfoot.graph.database import Database
from crossfoot.library import page_images
from crossfoot.library.page_images import NoImageError, Original

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


def exports(document: Row) -> None:
    database, stem = widgets.database(), Path(document["source"]).stem
    st.download_button(
        "Workbook with live formulas",
        lambda: _workbook(database, document["id"]),
        f"{stem}-checked.xlsx",
        _XLSX,
        on_click="ignore",
        icon=":material/table:",
    )
    if not document["pages"]:
        return
    original, obstacle = excerpts.original(document["id"]), None
    try:
        page_images.check_opens(original)
    except NoImageError as error:
        obstacle = as_label(str(error))
    st.download_button(
        "Marked-up PDF",
        lambda: _marked_pdf(database, document["id"], original),
        f"{stem}-checked.pdf",
        "application/pdf",
        on_click="ignore",
        icon=":material/picture_as_pdf:",
        disabled=obstacle is not None,
        help=obstacle,
    )


def _workbook(database: Database, document_id: str) -> bytes:
    from crossfoot.exports.workbook.writer import write_workbook

    stream = io.BytesIO()
    write_workbook(decisions.read_document(database, document_id), stream)
    return stream.getvalue()


def _marked_pdf(database: Database, document_id: str, original: Original) -> bytes:
    from crossfoot.exports.pdf.writer import write_marked_pdf

    stream = io.BytesIO()
    document = decisions.read_document(database, document_id)
    write_marked_pdf(document, original.path, stream, original.password)
    return stream.getvalue()
