"""From a grid of texts to a table: its headers, its amounts and its header hierarchy."""

from crossfoot.core.documents import Table
from crossfoot.ingest.structure.amounts import read_amounts
from crossfoot.ingest.structure.conventions import shared_decimal_mark
from crossfoot.ingest.structure.header_columns import count_header_columns
from crossfoot.ingest.structure.header_rows import count_header_rows
from crossfoot.ingest.structure.hierarchy import link_headers
from crossfoot.ingest.structure.layout import Layout


def interpret(table: Table, blind: bool = False) -> None:
    """Fills in the header counts unless they are stated, and each cell's number and parent.

    A `header_rows` that isn't stated is the reader's hint. If `blind`, no
    parent is inferred from the amounts' values.
    """
    layout = Layout(table)
    if not table.headers_stated:
        table.header_rows, table.header_cols = count_headers(layout, hint=table.header_rows)
    read_amounts(table, layout)
    link_headers(table, layout, blind)


def settle_doubts(tables: list[Table], blind: bool = False) -> None:
    """Reads each table whose decimal mark was a guess again, with the mark that the others use."""
    doubtful = [
        table for table in tables if any(it.kind == "decimal_mark" for it in table.warnings)
    ]
    mark = shared_decimal_mark(tables) if doubtful else None
    for table in doubtful if mark else []:
        table.decimal_mark = mark
        table.warnings = [warning for warning in table.warnings if warning.kind != "decimal_mark"]
        for cell in table.cells:
            cell.parent = None
        layout = Layout(table)
        read_amounts(table, layout)
        link_headers(table, layout, blind)


def count_headers(
    layout: Layout, rows: int | None = None, columns: int | None = None, hint: int = 0
) -> tuple[int, int]:
    """The counts of header rows and columns. One that is already known is kept."""
    if rows is None:
        first_guess = count_header_columns(layout, 1) if columns is None else columns
        rows = count_header_rows(layout, first_guess, hint)
    return rows, count_header_columns(layout, rows) if columns is None else columns
