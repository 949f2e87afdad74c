"""Pictures of the printed figures behind a finding or a query. They read right in any script."""

from contextlib import closing

import pypdfium2

from crossfoot.core.display.excerpts import extent_of, turns_of, widened
from crossfoot.core.locations import Box
from crossfoot.exports.explanations import Flag
from crossfoot.ingest.pdf.backends.pdfium import PDFIUM_LOCK
from crossfoot.ingest.pdf.backends.rendering import Picture, draw

_SCALE = 2.5  # pixels to a point
_MOST_ROWS = 24
_ROWS_ABOVE = 6  # a queried figure that has no formula
_MARGINS = 24, 1.5  # along the rows, which leaves room for a pennant, and across them


def excerpt(marked: pypdfium2.PdfDocument, flag: Flag) -> Picture | None:
    """The rows of a finding's formula that are on its result's page, with their marks, upright."""
    turns = -turns_of(flag.grid.table.cells) % 4
    number, box = flag.finding.page, _box_of_rows(flag)
    if number is None or box is None:
        return None
    try:
        with PDFIUM_LOCK, closing(marked[number - 1]) as page:
            return draw(page, number, widened(box, turns, *_MARGINS), turns, _SCALE)
    except (pypdfium2.PdfiumError, ValueError):  # a page that only pdfplumber could read
        return None


def _box_of_rows(flag: Flag) -> Box | None:
    table, result = flag.grid.table, flag.cell
    rows = [result.row - _ROWS_ABOVE, result.row]
    if flag.formulas:
        every = (flag.grid[ref].row for ref in flag.formulas[0].refs)
        rows = [row for row in every if abs(row - result.row) < _MOST_ROWS]
    first, last = min(rows), max(rows)
    if first <= table.header_rows + 3:
        first = 0
    cells = [it for it in table.cells if first <= it.row <= last and it.page == result.page]
    return extent_of(cells) if any(it.bbox for it in cells) else None
