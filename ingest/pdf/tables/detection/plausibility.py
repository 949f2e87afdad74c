"""Telling tables from what only looks like one: prose, lists, charts, equations and algorithms."""

import re
from collections import Counter
from itertools import pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.terms import is_table_caption, is_total
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.tables.captions import captions_near
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.wording import TextType, is_list_mark, kind_of

_MATHEMATICS = re.compile(r"[=∑∏∫∂‖∈⎛⎞\ufffd]")
_FEWEST_ENTRIES = 4  # of a table of contents
_IN_ORDER = 0.85  # the share of its page numbers that rise, at least
_CODE = re.compile(r"\d{4,}(?<!00)")  # A round number may be on the axis of a chart.


def why_no_table(table: Table, region: Region, page: Page, text: PageText) -> str | None:
    """The reason to leave a grid out, in words for the user; None if it is a table."""
    rows, columns = table.row_count, table.column_count
    full_rows = sum(count > 1 for count in Counter(cell.row for cell in table.cells).values())
    figures = [
        cell for cell in table.cells if cell.column and kind_of(cell.text) is TextType.FIGURE
    ]
    if columns < 2 or full_rows < (1 if region.frame and len(figures) > 1 else 2):
        return "too few rows or columns"
    captions = captions_near(region.box, text)
    captioned = any(is_table_caption(caption.text) for caption in captions)
    filled = sum(cell.rowspan * cell.colspan for cell in table.cells) / (rows * columns)
    if captioned and filled > 0.7 and (region.frame or _has_column_of_figures(table, figures)):
        return None
    labelled = _share_labelled(table, figures)
    # A full grid of labelled figures is a table, even over a picture or on rounded stripes.
    plain = filled > 0.8 and labelled > 0.8 and len(figures) >= 10 and table.header_rows > 0
    if _is_list(table):
        return "a list"
    if _are_page_numbers(table, figures, region.frame is not None):
        return "a table of contents"
    if not plain and _is_drawn_over(region.box, page):
        return "a chart or a picture"
    if captions and not captioned and (filled < 0.8 or len(figures) < 4 or labelled < 0.5):
        return "captioned as a figure"
    formulas = sum(_MATHEMATICS.search(cell.text) is not None for cell in table.cells)
    if region.frame:
        if not figures and len(table.cells) < 5 and region.box[2] - region.box[0] < 15 * region.em:
            return "a box of a diagram"
        is_full = filled > 0.7 or (labelled >= 0.5 and formulas < 0.2 * len(table.cells))
        return None if is_full else "a sparse grid without labels"
    if formulas >= 0.12 * len(table.cells):
        return "equations"
    return _why_not_aligned(table, region, figures, filled, labelled)


def _why_not_aligned(
    table: Table, region: Region, figures: list[Cell], filled: float, labelled: float
) -> str | None:
    """Judges unruled cells. `filled` is a share of the grid, and `labelled` of its rows."""
    if not _has_column_of_figures(table, figures):
        return "no column of figures"
    if table.header_rows:
        return None if labelled >= 0.5 or filled > 0.8 else "a sparse grid without labels"
    if labelled >= 0.5:
        return None if _is_one_font_size(region) else "the ticks of a chart"
    kinds = Counter(phrase.kind for phrase in region.phrases)
    is_large = kinds[TextType.FIGURE] + kinds[TextType.NIL] > 40 and kinds[TextType.TEXT] > 9
    return None if filled > 0.5 and is_large else "no header and no labels"


def _are_page_numbers(table: Table, figures: list[Cell], ruled: bool) -> bool:
    """Whether whole numbers count upwards beside titles, under no heading and to no total."""
    if not all(len(cell.text) < 4 and cell.text.isdecimal() for cell in figures):
        return False
    places = {(cell.row, cell.column) for cell in figures}
    if len(places) < _FEWEST_ENTRIES or sum((row, c + 1) in places for row, c in places) > 1:
        return False
    columns = {cell.column for cell in figures}
    first = min(cell.row for cell in figures)
    if any(cell.row < first and cell.column in columns for cell in table.cells):
        return False
    *pages, last = (int(cell.text) for cell in sorted(figures, key=lambda cell: cell.column))
    # Between rules, what is about the sum of the rest is rather a total, and perhaps a wrong one.
    is_sum = abs(last - sum(pages)) <= (0.2 * last if ruled else 0)
    if is_sum or any(is_total(cell.text) for cell in table.cells[-3:]):
        return False
    return sum(one <= other for one, other in pairwise([*pages, last])) >= _IN_ORDER * len(pages)


def _is_one_font_size(region: Region) -> bool:
    """The ticks of a chart that stands beside prose are set in a size of their own."""
    rows = [line for line in region.lines if len(line) > 1]
    return sum(abs(row[0].size - row[-1].size) < 0.1 * row[0].size for row in rows) > len(rows) / 2


def _share_labelled(table: Table, figures: list[Cell]) -> float:
    """How many of the rows with figures have a name, a code or a date in front."""
    rows = {cell.row for cell in figures if cell.row >= table.header_rows}
    rows = rows or set(range(table.row_count))
    width = 3 if len(figures) >= 10 else 2  # a ledger may have two codes before an account's name
    named = {
        row
        for cell in table.cells
        if cell.column < width and _is_name(cell)
        for row in range(cell.row, cell.row + cell.rowspan)
    }
    return len(rows & named) / len(rows)


def _is_name(cell: Cell) -> bool:
    is_code = cell.column == 0 and _CODE.fullmatch(cell.text) is not None
    return is_code or sum(map(str.isalpha, cell.text)) > 1 or kind_of(cell.text) is TextType.YEAR


def _is_drawn_over(box: Box, page: Page) -> bool:
    """Whether curves or pictures take up much of the box, as in a chart or a diagram."""
    x0, top, x1, bottom = box
    area = (x1 - x0) * (bottom - top)
    covered = 0.0
    for drawing in page.drawings:
        width = min(x1, drawing.x1) - max(x0, drawing.x0)
        height = min(bottom, drawing.bottom) - max(top, drawing.top)
        if width > 0 and height > 0 and width * height < 0.9 * area:
            covered += width * height
    return covered > 0.25 * area


def _is_list(table: Table) -> bool:
    """Marks beside text, or text beside the numbers of equations."""
    if table.column_count > 2:
        return False
    return any(
        all(is_list_mark(cell.text) for cell in table.cells if cell.column == column)
        for column in (0, 1)
    )


def _has_column_of_figures(table: Table, figures: list[Cell]) -> bool:
    """Whether figures line up under one another in columns that hold little else."""
    body = [cell for cell in table.cells if cell.row >= table.header_rows]
    amounts = [c for c in figures if c.row >= table.header_rows and not is_list_mark(c.text)]
    kinds = Counter((cell.column, kind_of(cell.text)) for cell in body)
    heights = Counter(cell.column for cell in amounts)
    tallest = max(
        (n for column, n in heights.items() if n > kinds[column, TextType.TEXT]), default=0
    )
    prose = sum(len(cell.text) > (50 if cell.colspan > 1 else 300) for cell in table.cells)
    if not tallest or prose > tallest or (prose and len(amounts) < 3):
        return False
    if len(amounts) < 5 and all(len(cell.text) == 1 for cell in amounts):
        return False
    if table.header_rows:
        return len(amounts) + sum(n for (_, kind), n in kinds.items() if kind is TextType.NIL) >= 2
    return tallest >= 3 or (tallest == 2 and len(amounts) >= 4)
