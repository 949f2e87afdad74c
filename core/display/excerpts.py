"""Which rows and pages of a table to show, and where and how they are printed."""

from collections.abc import Collection, Iterable
from itertools import pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.core.locations import Box, enclosing

_ROWS_AROUND = 1
_LONGEST_GAP_SHOWN = 3  # rows; leaving out fewer saves no room
_MOST_STRIPS = 6
_MOST_HEADER_ROWS = 8


def pages_of(table: Table, rows: Collection[int] | None = None) -> list[int]:
    """The pages that print a table, or these rows of it. Empty unless it comes from a PDF."""
    cells = (it for it in table.cells if it.bbox and (rows is None or it.row in rows))
    return sorted({page for cell in cells if (page := table.page_of(cell))})


def rows_around(table: Table, refs: Collection[str]) -> list[int]:
    """The rows that make these cells understood: the headers, their own and their neighbours."""
    marked = {cell.row for cell in table.cells if cell.ref in refs}
    rows = set(range(min(table.header_rows, _MOST_HEADER_ROWS)))
    rows |= {row + step for row in marked for step in range(-_ROWS_AROUND, _ROWS_AROUND + 1)}
    rows &= set(range(table.row_count))
    gaps = sorted((range(a + 1, b) for a, b in pairwise(sorted(rows))), key=len, reverse=True)
    for rank, gap in enumerate(gaps, start=1):
        if len(gap) <= _LONGEST_GAP_SHOWN or rank >= _MOST_STRIPS:
            rows.update(gap)
    return sorted(rows)


def extent_of(cells: Iterable[Cell]) -> Box:
    return enclosing(it.bbox for it in cells if it.bbox)


def turns_of(cells: Iterable[Cell]) -> int:
    """The clockwise quarter turns by which a table's cells are set, from the way its rows run."""
    across = down = 0.0
    for left, right in pairwise(cells):
        if left.bbox and right.bbox and (left.row, left.page) == (right.row, right.page):
            across += right.bbox[0] + right.bbox[2] - left.bbox[0] - left.bbox[2]
            down += right.bbox[1] + right.bbox[3] - left.bbox[1] - left.bbox[3]
    ways = [across, down, -across, -down]
    return ways.index(max(ways))


def widened(box: Box, turns: int, beside: float, above: float) -> Box:
    """The box with margins along and across the rows of a table that is turned this far."""
    x, y = (above, beside) if turns % 2 else (beside, above)
    return box[0] - x, box[1] - y, box[2] + x, box[3] + y
