"""Parts of one table that were found apart on one page."""

from itertools import pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.terms import is_grand_total
from crossfoot.ingest.pdf.stitching.columns import are_figures_in_line, figure_spans
from crossfoot.ingest.pdf.stitching.table_parts import (
    Sheet,
    append_rows,
    box_of,
    first_part,
    label_of,
)
from crossfoot.ingest.pdf.stitching.wide_tables import append_columns
from crossfoot.ingest.pdf.text.furniture import CAPTION
from crossfoot.ingest.pdf.text.lines import Line, rows_of

_MOST_LINES = 6  # of names and labels between two sections
_LONGEST_GAP = 4  # rows of white space between two parts


def join_stacked(sheet: Sheet) -> None:
    """A part may go on with the rows of the table above it, or with further columns."""
    tables = sheet.tables[:1]
    for lower in sheet.tables[1:]:
        if not _join(tables[-1], lower, sheet):
            tables.append(lower)
    sheet.tables[:] = tables


def _join(upper: Table, lower: Table, sheet: Sheet) -> bool:
    (x0, top, x1, bottom), (left, start, right, end) = box_of(upper), box_of(lower)
    if start < bottom - 2 or right < x0 or left > x1:
        return False
    x0, x1 = min(x0, left), max(x1, right)
    between = [
        line
        for line in sheet.lines
        if bottom < (line.top + line.bottom) / 2 < start and x0 < line.x1 and line.x0 < x1
    ]
    size = min(cell.bbox[3] - cell.bbox[1] for cell in lower.cells if cell.bbox)
    rows = rows_of(between)
    edges = [bottom, *(y for row in rows for y in (row[0].top, row[0].bottom)), start]
    if any(later - edge > _LONGEST_GAP * size for edge, later in pairwise(edges)):
        return False
    if lower.header_rows:
        is_joined = not between and append_columns(upper, lower, is_announced=False)
    else:
        is_joined = _are_names(rows, lower, size) and _append_section(upper, rows, lower, sheet)
    if is_joined:
        for cell in upper.cells:
            cell.page = None
        upper.bbox = x0, top, x1, end
        sheet.lines = [line for line in sheet.lines if line not in between]
    return is_joined


def _are_names(rows: list[list[Line]], lower: Table, size: float) -> bool:
    """Whether the lines are labels without figures, and not prose, headings or a new title."""
    figures = figure_spans(lower.cells).values()
    return len(rows) <= _MOST_LINES and not any(
        any(line.x0 < x1 and x0 < line.x1 for x0, x1 in figures)
        or line.size > 1.15 * size
        or line.text.endswith((".", "。"))
        or line.text[0].isdigit()
        or CAPTION.match(line.text)
        for row in rows
        for line in row
    )


def _append_section(table: Table, names: list[list[Line]], lower: Table, sheet: Sheet) -> bool:
    if names and not table.header_rows:
        return False  # each of two plain lists may have its title
    upper = first_part(table, sheet)
    if is_grand_total(label_of(upper.last_row)) or not are_figures_in_line(table.cells, lower):
        return False
    row, count = upper.row_count, len(table.cells)
    upper.row_count += len(names)
    if not append_rows(upper, lower, is_announced=False, is_full=True):
        return False
    start = min(x0 for x0, _ in figure_spans(lower.cells).values())
    last = table.column_count - 1
    cells = []
    for number, lines in enumerate(names, row):
        # A report in two languages has the other's labels on the right.
        sides = group_by(lines, lambda line: last if line.x0 > start else 0)
        cells += [_cell(number, column, side) for column, side in sides.items()]
    table.cells[count:count] = cells
    return True


def _cell(row: int, column: int, lines: list[Line]) -> Cell:
    first = lines[0]
    box = first.x0, first.top, lines[-1].x1, first.bottom
    return Cell(row, column, " ".join(line.text for line in lines), bold=first.bold, bbox=box)
