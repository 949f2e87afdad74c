"""From a grid of texts to a table: its headers, its amounts and its header hierarchy."""

from crossfoot.core.documents import Table
from crossfoot.ingest.structure.amounts import read_amounts
from crossfoot.ingest.structure.headers import count_headers
from crossfoot.ingest.structure.layout import Layout


def interpret(table: Table) -> None:
    """Fills in the header counts unless they are stated, and each cell's number and parent."""
    layout = Layout(table)
    if not table.headers_stated:
        known = table.header_rows or None, table.header_cols or None
        table.header_rows, table.header_cols = count_headers(layout, *known)
    read_amounts(table, layout)
