"""A PDF as a document."""

from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.ingest.pdf.pdfium import read_pages
from crossfoot.ingest.pdf.tables.finder import find_tables


def read_pdf(path: Path, password: str | None = None, backend: str = "auto") -> Document:
    document = Document(path.name)
    for page in read_pages(path, password):
        document.tables += find_tables(page)
        document.page_count = page.number
    return document
