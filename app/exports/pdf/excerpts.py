"""Pictures of the printed figures behind a finding. They read right in any script."""

from contextlib import closing

import pypdfium2
from PIL.Image import Image

from crossfoot.core.display.excerpts import extent_of, turns_of
from crossfoot.core.locations import Box
from crossfoot.exports.explanations import Flag
from crossfoot.ingest.pdf.backends.pdfium import PDFIUM_LOCK

SCALE = 2.5  # pixels to a point
_MOST_PIXELS = 3000
_MOST_ROWS = 24
_MARGINS = 16, 1.5  # along the rows, which leaves room for a pennant, and across them


def excerpt(marked: pypdfium2.PdfDocument, flag: Flag) -> Image | None:
    """The rows of a finding's formula that are on its result's page, with their marks, upright."""
    turns = turns_of(flag.grid.table.cells)
    page_number, box = flag.finding.page, _box_of_rows(flag)
    if page_number is None or box is None:
        return None
    across, down = _MARGINS[::-1] if turns % 2 else _MARGINS
    with PDFIUM_LOCK:
        try:
            with closing(marked[page_number - 1]) as page:
                width, height = page.get_size()
                crop = (
                    box[0] - across,
                    height - box[3] - down,
                    width - box[2] - across,
                    box[1] - down,
                )
                scale = min(SCALE, _MOST_PIXELS / max(box[2] - box[0], box[3] - box[1], 1))
                with closing(page.render(scale, crop=[max(it, 0) for it in crop])) as bitmap:
                    picture: Image = bitmap.to_pil().copy()
        except (pypdfium2.PdfiumError, ValueError):  # a page that only pdfplumber could read
            return None
    return picture.rotate(90 * turns, expand=True)


def _box_of_rows(flag: Flag) -> Box | None:
    table, result = flag.grid.table, flag.cell
    operands = [flag.grid[operand.cell] for operand in flag.formulas[0].operands]
    rows = [it.row for it in (result, *operands) if abs(it.row - result.row) < _MOST_ROWS]
    first, last = min(rows), max(rows)
    if first <= table.header_rows + 3:
        first = 0
    cells = [it for it in table.cells if first <= it.row <= last and it.page == result.page]
    return extent_of(cells) if any(it.bbox for it in cells) else None
