"""Telling tables from what only looks like one: prose, lists, charts, equations and algorithms."""

from collections import Counter

from crossfoot.core.documents import Box, Table
from crossfoot.ingest.pdf.page import Page
from crossfoot.ingest.pdf.tables.captions import captions_near
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.wording import Kind, is_list_mark, is_table_caption, kind_of


def is_table(table: Table, region: Region, page: Page, text: PageText) -> bool:
    rows, columns = table.row_count, table.column_count
    per_row = Counter(cell.row for cell in table.cells)
    full_rows = sum(count > 1 for count in per_row.values())
    figures = [c for c in table.cells if c.column and kind_of(c.text) is Kind.FIGURE]
    if columns < 2 or full_rows < (1 if region.frame and len(figures) > 1 else 2):
        return False
    captions = sorted(captions_near(region.box, text), key=lambda caption: caption.gap)
    captioned = any(is_table_caption(caption.text) for caption in captions)
    filled = sum(cell.rowspan * cell.colspan for cell in table.cells) / (rows * columns)
    if _is_drawn_over(region.box, page) and not (captioned and filled > 0.7):
        return False
    if captions and not captioned and (filled < 0.8 or len(figures) < 4):
        return False
    if region.frame:
        return filled > 0.25 and not _is_list(table)
    return filled > 0.35 and _has_column_of_figures(table, captioned) and not _is_list(table)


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


def _has_column_of_figures(table: Table, captioned: bool) -> bool:
    figures = [
        cell
        for cell in table.cells
        if cell.column and kind_of(cell.text) is Kind.FIGURE and cell.row >= table.header_rows
    ]
    if all(is_list_mark(cell.text) for cell in figures):
        return False
    tallest = max(Counter(cell.column for cell in figures).values())
    if table.header_rows or captioned:
        return len(figures) >= 2
    labels = sum(cell.column == 0 and kind_of(cell.text) is Kind.TEXT for cell in table.cells)
    return (tallest >= 3 or (tallest == 2 and len(figures) >= 4)) and (
        labels >= 2 or len(figures) >= 12
    )
