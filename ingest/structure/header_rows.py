"""How many leading rows of a table name its columns."""

from collections import Counter
from itertools import pairwise

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.units import is_unit_line
from crossfoot.ingest.structure.kinds import CellType, cell_kind, is_band, is_round, shapes
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import plain
from crossfoot.ingest.structure.numbers import parse_number

_MOST_ROWS = 10
_MOST_ROWS_OVER_WORDS = 4
_ROWS_COMPARED = 12
_ENOUGH_EVIDENCE = 4.5


def count_header_rows(layout: Layout, header_cols: int, hint: int) -> int:
    """The rows down to the last heading above the first row of values.

    The hint is the count that a page's rules and spacing suggest, or 0.
    """
    top = _Top(layout, header_cols)
    count = _count_rows_over_values(top, hint)
    if count is None or (count and top.is_mostly_words(count)):
        by_spans = _count_rows_over_words(layout, header_cols)
        return min(hint, layout.row_count) or min(by_spans, count or by_spans)
    following = layout.starting[count] if count else []
    return count + (len(following) == 1 and is_unit_line(plain(following[0].text), bare=True))


def _count_rows_over_values(top: "_Top", hint: int) -> int | None:
    count = 0
    for row in range(min(top.layout.row_count, _MOST_ROWS + 1)):
        if not top.cells(row):
            continue  # a title, a blank or a section's heading
        if top.holds_values(row):
            if top.heading_evidence(row) + (row < hint) < _ENOUGH_EVIDENCE:
                return count
        elif count and top.columns_are_named(count) and top.starts_body(row, hint):
            return count
        count = row + 1
    return None


class _Top:
    """The first rows of a table, to the right of its header columns."""

    def __init__(self, layout: Layout, header_cols: int) -> None:
        self.layout = layout
        self.header_cols = header_cols

    def cells(self, row: int) -> list[Cell]:
        return [cell for cell in self.layout.starting[row] if cell.column >= self.header_cols]

    def below(self, row: int) -> list[Cell]:
        """The next cells in the columns that this row fills."""
        columns = {cell.column for cell in self.cells(row)}
        rows = self.layout.starting[row + 1 : row + 1 + _ROWS_COMPARED]
        return [cell for later in rows for cell in later if cell.column in columns]

    def is_mostly_words(self, first_row: int) -> bool:
        rows = range(first_row, min(first_row + _ROWS_COMPARED, self.layout.row_count))
        kinds = [cell_kind(cell) for row in rows for cell in self.cells(row)]
        return 3 * kinds.count(CellType.WORDS) > 2 * len(kinds)

    def is_labelled(self, row: int) -> bool:
        return len(self.cells(row)) < len(self.layout.starting[row])

    def columns_are_named(self, rows: int) -> bool:
        """Whether these top rows give each column under them a heading of its own."""
        following = range(rows, min(rows + 3, self.layout.row_count))
        return self._are_told_apart([c for row in following for c in self.cells(row)], rows)

    def _are_told_apart(self, cells: list[Cell], rows: int) -> bool:
        columns = {cell.column for cell in cells}
        headings = {tuple(self.layout.headings(column, rows)) for column in columns}
        return all(headings) and len(headings) == len(columns)

    def holds_values(self, row: int) -> bool:
        kinds = Counter(map(cell_kind, self.cells(row)))
        if kinds[CellType.FIGURE]:
            return True
        if kinds[CellType.YEAR] and not kinds[CellType.WORDS]:  # amounts that look like years
            return self.is_labelled(row) and self._are_told_apart(self.cells(row), row)
        blanks = kinds[CellType.NIL] + kinds[CellType.STAND_IN]
        return row > 0 and blanks > kinds[CellType.WORDS] + kinds[CellType.YEAR]

    def heading_evidence(self, row: int) -> float:
        """How much a row of figures looks like headings, as `k = 5, 10, 20` or `(1) (2) (3)`."""
        cells = self.cells(row)
        has_figure = any(cell_kind(cell) is CellType.FIGURE for cell in cells)
        kind = CellType.FIGURE if has_figure else CellType.YEAR
        figures = [cell for cell in cells if cell_kind(cell) is kind]
        numbers = [number for cell in figures if (number := parse_number(cell.text))]
        below = [
            cell for cell in self.below(row) if cell_kind(cell) in (CellType.FIGURE, CellType.YEAR)
        ]
        if not numbers or not below:
            return 0
        values = [abs(number.value) for number in numbers]
        steps = [b - a for a, b in pairwise(values)]
        if kind is CellType.YEAR:
            return _ENOUGH_EVIDENCE * (len(steps) > 1 and set(steps) in ({1}, {-1}))
        columns, figure_columns = {c.column for c in below}, {c.column for c in figures}
        worded = sum(
            cell.column in columns and cell_kind(cell) in (CellType.WORDS, CellType.YEAR)
            for cell in cells
        )
        unlike = not shapes(figures) & shapes([c for c in below if c.column in figure_columns])
        named = self._are_told_apart(figures, row)
        clues = [
            (2, not named),
            (-2, named and self.is_labelled(row)),
            (1.5, self.header_cols > 0 and not self.is_labelled(row)),
            (1.5, unlike),
            (1, all(map(is_round, values))),
            (0.5, bool(steps) and 2 * sum(step > 0 for step in steps) >= len(steps)),
            (2, len(steps) > 1 and set(steps) == {1}),
            (-1, len(cells) == 1),
            (1, worded > 0),
            (2, worded >= len(figures)),
            (1, any(cell.colspan > 1 for cell in figures)),
            (1, all(number.suffix for number in numbers)),
            (-2, any(number.currency or number.spread for number in numbers)),
        ]
        return sum(weight for weight, present in clues if present)

    def starts_body(self, row: int, hint: int) -> bool:
        """Whether a row of words, under complete headings, is the body's first."""
        if is_band(self.cells(row)):  # a unit line is a heading; the first of several bands isn't
            return any(
                is_band(self.cells(later)) for later in range(row + 1, self.layout.row_count)
            )
        ruled = sum(cell.rule_above for cell in self.layout.starting[row])
        kinds = [cell_kind(cell) for cell in self.below(row)]
        return self.is_labelled(row) and (
            (row == hint and ruled == self.layout.column_count)
            or 2 * kinds.count(CellType.WORDS) > len(kinds)
        )


def _count_rows_over_words(layout: Layout, header_cols: int) -> int:
    """The header rows of a table of words: the first, and those that its spans call for."""
    if layout.row_count < 2:
        return 0
    count = 1
    while count < min(layout.row_count - 1, _MOST_ROWS_OVER_WORDS) and any(
        cell.row + cell.rowspan > count
        or (cell.colspan > 1 and cell.column + cell.colspan > header_cols)
        for cell in layout.covering[count - 1]
    ):
        count += 1
    return count
