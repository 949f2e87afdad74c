"""How many leading rows and columns of a table are headers."""

import re
from collections import Counter
from itertools import pairwise

from crossfoot.core.documents import Cell
from crossfoot.ingest.structure.kinds import Kind, kind_of
from crossfoot.ingest.structure.layout import Layout, words
from crossfoot.ingest.structure.numbers import parse_number
from crossfoot.ingest.structure.vocabulary import NOTE_HEADING, YEAR_HEADING

_MOST_HEADER_ROWS = 10
_MOST_HEADER_COLS = 6
_SAMPLE_ROWS = 200
_VALUES = (Kind.FIGURE, Kind.NIL, Kind.STAND_IN)
_THOUSANDS = re.compile(r"\D*000\D*")  # a unit such as `$000`
_DURATION = re.compile(r"year|yr|month|day")


def count_headers(layout: Layout, rows: int | None, columns: int | None) -> tuple[int, int]:
    """The header rows and columns. A count that is already known is kept."""
    if rows is None:
        rows = _count_rows(layout, _count_columns(layout, 1) if columns is None else columns)
    return rows, _count_columns(layout, rows) if columns is None else columns


def _kind(cell: Cell) -> Kind:
    if cell.missing:
        return Kind.STAND_IN
    if "000" in cell.text and _THOUSANDS.fullmatch(cell.text):
        return Kind.WORDS
    return kind_of(cell.text)


def _count_columns(layout: Layout, header_rows: int) -> int:
    """The columns before the first that holds mostly values."""
    body = [row for row in layout.starting[header_rows : header_rows + _SAMPLE_ROWS] if row]
    with_values = [row for row in body if any(_kind(c) is Kind.FIGURE for c in row[1:])]
    columns: list[list[Cell]] = [[] for _ in range(min(layout.column_count, _MOST_HEADER_COLS + 1))]
    for row in with_values or body:
        for cell in row:
            if cell.column < len(columns):
                columns[cell.column].append(cell)
    if len(columns) < 2:
        return int(any(columns) and not _holds_values(columns[0]))
    count = 0
    for index, cells in enumerate(columns):
        if not cells:
            continue
        headings = layout.headings(index, header_rows)
        if count and any(map(NOTE_HEADING.fullmatch, headings)):
            return count
        if _holds_values(cells) and not _is_year_column(cells, headings):
            if count:
                return count
            if not _names_rows(cells, headings, columns[index + 1 :]):
                return 0
        count = index + 1
    return next((index + 1 for index, cells in enumerate(columns) if cells), 0)


def _holds_values(cells: list[Cell]) -> bool:
    kinds = Counter(map(_kind, cells))
    figures = kinds[Kind.FIGURE] + kinds[Kind.YEAR]
    if not figures and not kinds[Kind.WORDS]:
        return not any(mark in cell.text for cell in cells for mark in "✓✔✗✘×√")
    return figures >= kinds[Kind.WORDS]


def _is_year_column(cells: list[Cell], headings: list[str]) -> bool:
    kinds = Counter(map(_kind, cells))
    named = cells[0].column == 0 or YEAR_HEADING.search(" ".join(headings))
    return bool(named and kinds[Kind.YEAR] and not kinds[Kind.FIGURE])


def _names_rows(cells: list[Cell], headings: list[str], later: list[list[Cell]]) -> bool:
    """Whether a first column of figures holds line numbers or settings rather than amounts."""
    following = next(filter(None, later), None)
    if following is None:
        return False
    if not _holds_values(following) or any(_kind(cell) is Kind.WORDS for cell in cells):
        return True
    values = [number.value for cell in cells if (number := parse_number(cell.text))]
    if len(values) > 2 and all(a < b for a, b in pairwise(values)):
        steps = {b - a for a, b in pairwise(values)}
        if len(steps) == 1:
            return True
    return not _shapes(cells) & _shapes(following)


def _shapes(cells: list[Cell]) -> set[tuple[int, bool]]:
    """The ways in which these figures are printed: their decimals, and whether as percentages."""
    numbers = (parse_number(cell.text) for cell in cells)
    return {(number.decimals, number.percent) for number in numbers if number and not number.nil}


def _count_rows(layout: Layout, header_cols: int) -> int:
    """The rows down to the last heading above the first row of values."""
    stub = max(header_cols, 0)
    limit = min(layout.row_count, _MOST_HEADER_ROWS + 1)
    count = 0
    for row in range(limit):
        cells = [cell for cell in layout.starting[row] if cell.column >= stub]
        if not cells:
            continue
        if _is_value_row(layout, row, cells, stub) and not _is_numeric_heading(
            layout, row, cells, stub
        ):
            return count
        if count and _starts_body(layout, row, count, cells, stub):
            return count
        count = row + 1
    return _count_rows_by_spans(layout)


def _is_value_row(layout: Layout, row: int, cells: list[Cell], stub: int) -> bool:
    kinds = Counter(map(_kind, cells))
    if kinds[Kind.FIGURE]:
        periods = sum(_is_duration(cell) for cell in cells)
        return kinds[Kind.FIGURE] > periods or (row > 0 and periods == len(cells))
    if kinds[Kind.YEAR] and not kinds[Kind.WORDS]:
        return _has_year_headings(layout, row, stub) and bool(layout.labels(row, stub))
    blanks = kinds[Kind.NIL] + kinds[Kind.STAND_IN]
    return row > 0 and blanks > kinds[Kind.WORDS] + kinds[Kind.YEAR]


def _has_year_headings(layout: Layout, row: int, stub: int) -> bool:
    return row > 0 and _columns_are_told_apart(layout, row, stub)


def _is_duration(cell: Cell) -> bool:
    number = parse_number(cell.text)
    return bool(number and not number.decimals and _DURATION.match(number.suffix or ""))


def _columns_are_told_apart(layout: Layout, rows: int, stub: int) -> bool:
    """Whether these top rows give each column of values a heading of its own."""
    columns = {
        cell.column
        for row in layout.starting[rows : rows + 3]
        for cell in row
        if cell.column >= stub
    }
    headings = [tuple(layout.headings(column, rows)) for column in columns]
    return all(headings) and len(set(headings)) == len(headings)


def _is_numeric_heading(layout: Layout, row: int, cells: list[Cell], stub: int) -> bool:
    """Whether a row with figures still heads the columns, as `k = 5, 10, 20` or `(1) (2) (3)`."""
    below = [
        cell
        for later in layout.starting[row + 1 : row + 6]
        for cell in later
        if cell.column >= stub and _kind(cell) in (Kind.FIGURE, Kind.YEAR)
    ]
    figures = [cell for cell in cells if _kind(cell) is Kind.FIGURE]
    if not below or not figures:
        return False
    numbers = [number for cell in figures if (number := parse_number(cell.text))]
    values = [abs(number.value) for number in numbers]
    labelled = any(cell.column < stub for cell in layout.starting[row])
    needed = not row or not _columns_are_told_apart(layout, row, stub)
    worded = sum(
        _kind(cell) in (Kind.WORDS, Kind.YEAR)
        and any(b.column == cell.column and _kind(b) is Kind.FIGURE for b in below)
        for cell in cells
    )
    columns = {cell.column for cell in figures}
    unlike = not _shapes(figures) & _shapes([cell for cell in below if cell.column in columns])
    round_values = all(
        len(value.normalize().as_tuple().digits) <= 2 or value in (128, 256, 512, 1024)
        for value in values
    )
    rising = (
        len(values) > 1
        and sum(a < b for a, b in pairwise(values)) >= 0.5 * (len(values) - 1)
        and min(values) > 0
    )
    counting = len(values) > 2 and all(b - a == 1 for a, b in pairwise(values))
    score = (
        2 * needed
        + (not labelled and stub > 0) * 1.5
        + 1.5 * unlike
        + round_values
        + 0.5 * rising
        + 2 * counting
        + (3 if worded >= len(figures) else 1 if worded else 0)
        + any(cell.colspan > 1 for cell in figures)
        - 2 * any(number.currency or number.spread for number in numbers)
    )
    return score >= 4.5


def _starts_body(layout: Layout, row: int, count: int, cells: list[Cell], stub: int) -> bool:
    """Whether a row of words is the body's first, though the headings above are complete."""
    if not _columns_are_told_apart(layout, count, stub):
        return False
    labelled = any(cell.column < stub for cell in layout.starting[row])
    corner = any(cell.column < stub for above in layout.starting[:count] for cell in above)
    if len(cells) == 1 and cells[0].colspan > 1:
        return True
    if not labelled:
        return False
    columns = {cell.column for cell in cells}
    below = [
        _kind(cell)
        for later in layout.starting[row + 1 : row + 9]
        for cell in later
        if cell.column in columns
    ]
    return 2 * below.count(Kind.WORDS) > len(below)


def _count_rows_by_spans(layout: Layout) -> int:
    """For a table of words: the first row, and those that its spans call for."""
    if layout.row_count < 2:
        return 0
    count = 1
    while count < min(layout.row_count - 1, 4) and any(
        cell.row + cell.rowspan > count or cell.colspan > 1 for cell in layout.covering[count - 1]
    ):
        count += 1
    return count
