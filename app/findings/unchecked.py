"""The numbers that nothing guards, of files or of the graph."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from crossfoot.core.coverage import Coverage, coverage_of, unchecked_numbers
from crossfoot.core.display.wording import page_label_of
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Row, Rows
from crossfoot.output.terminal import counted

if TYPE_CHECKING:
    from crossfoot.graph.database import Database

_COLUMNS = [
    *("source", "page", "page_label", "sheet", "table", "caption"),
    *("cell", "sheet_ref", "row", "column", "printed", "cause"),
]


def unchecked_in_documents(documents: Iterable[Document]) -> Rows:
    """In reading order. A note counts them, unless there was no document."""
    records: list[Row] = []
    total = Coverage()
    for document in documents:
        total += coverage_of(document)
        records += _records(document)
    note = (
        f"Not checked: {len(records):,} of {counted(total.numbers, 'number')} in "
        f"{counted(total.tables, 'table')}; {counted(total.unread_pages, 'page')} unread."
    )
    return Rows(_COLUMNS, records, [note] if total.documents else [])


def unchecked_in_graph(database: "Database", source: str | None = None) -> Rows:
    """Of the document with this name, path or id, or else of the latest drafts."""
    from crossfoot.library.lookup import read_document

    sources = (
        [source] if source else [it["id"] for it in database.rows("documents") if it["latest"]]
    )
    if not sources:
        raise UsageError("The graph holds no document: give a PATH, or ingest some first.")
    return unchecked_in_documents(read_document(database, it)[0] for it in sources)


def _records(document: Document) -> Iterator[Row]:
    for table in document.tables:
        grid = Grid(table)
        for ref, cause in unchecked_numbers(table).items():
            cell = grid[ref]
            page = table.page_of(cell)
            values = (
                *(document.source, page, page_label_of(page, document.page_labels)),
                *(table.sheet, table.id, table.caption, ref, cell.sheet_ref),
                *(grid.row_label(cell.row), grid.column_label(cell.column), cell.text, cause),
            )
            yield dict(zip(_COLUMNS, values, strict=True))
