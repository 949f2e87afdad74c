"""From a grid of texts to a table: its headers, its amounts and its header hierarchy."""

import re

from crossfoot.core.documents import Table
from crossfoot.ingest.structure.numbers import DecimalMark, is_figure, parse_number

_YEAR = re.compile(r"(19|20)\d\d")


def interpret(table: Table) -> None:
    """Fills in the header counts unless they are stated, and each cell's number and parent."""
    amounts = [c for c in table.cells if is_figure(c.text) and not _YEAR.fullmatch(c.text)]
    if not table.headers_stated:
        table.header_rows = min((c.row for c in amounts if c.column), default=1)
        table.header_cols = 1
    commas = sum(bool(re.search(r",\d\d?\b(?!,)", c.text)) for c in amounts)
    mark: DecimalMark = "," if 2 * commas > len(amounts) else "."
    for cell in table.cells:
        cell.number = None if table.is_header(cell) else parse_number(cell.text, mark)
