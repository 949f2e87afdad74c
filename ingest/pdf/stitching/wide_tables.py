"""A wide table whose further columns come on the next page, beside the same labels again."""

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.terms import is_total
from crossfoot.ingest.pdf.stitching.table_parts import comparison_key

_FEWEST_ROWS = 2


def append_columns(left: Table, right: Table, is_announced: bool) -> bool:
    """Add the right part's columns to the table, if they continue it.

    Their headings must be new, and they must end in the first total or be said to continue it.
    """
    labels = _labels(left)
    if len(labels) < _FEWEST_ROWS or labels != _labels(right):
        return False
    if left.row_count - left.header_rows != right.row_count - right.header_rows:
        return False
    earlier, later = _headings(left), _headings(right)
    if not earlier or not later or not set(earlier).isdisjoint(later):
        return False
    if _has_total(left) or not (is_announced or _has_total(right)):
        return False
    depth, width = max(left.header_rows, right.header_rows), left.column_count
    for table in (left, right):
        _deepen_header(table, depth)
    for cell in (cell for cell in right.cells if cell.column):
        cell.column, cell.page = cell.column + width - 1, right.page
        left.cells.append(cell)
    left.cells.sort(key=lambda cell: (cell.row, cell.column))
    return True


def _labels(table: Table) -> list[tuple[int, str]]:
    body = (cell for cell in table.cells if cell.row >= table.header_rows and not cell.column)
    return [(cell.row - table.header_rows, comparison_key(cell.text)) for cell in body]


def _header(table: Table) -> list[Cell]:
    return [cell for cell in table.cells if cell.row < table.header_rows and cell.column]


def _headings(table: Table) -> list[str]:
    """What stands over each column of figures, from the top."""
    header = _header(table)
    texts = (
        "".join(cell.text for cell in header if 0 <= column - cell.column < cell.colspan)
        for column in range(1, table.column_count)
    )
    return [key for text in texts if (key := comparison_key(text))]


def _has_total(table: Table) -> bool:
    return any(is_total(cell.text) for cell in _header(table))


def _deepen_header(table: Table, depth: int) -> None:
    for cell in table.cells:
        cell.row += depth - table.header_rows
    table.header_rows = depth
