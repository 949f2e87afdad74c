"""A sheet as every workbook format describes it."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from crossfoot.ingest.formats.grids.raw import PLAIN, Style
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
from crossfoot.ingest.limits import CellBudget

Position = tuple[int, int]
"""A row and a column, from 0."""


@dataclass(frozen=True, slots=True)
class CellStyle:
    text: Style = PLAIN
    number_format: str = GENERAL
    top_border: bool = False
    bottom_border: bool = False
    centred_across: bool = False  # over the empty cells to its right that are marked likewise


DEFAULT_STYLE = CellStyle()


class Uncomputed(NamedTuple):
    """A formula whose value the file doesn't hold."""

    formula: str  # in Excel's syntax without the "=", or empty if it isn't known
    written_at: Position  # a shared formula's references move with the cell that uses it


Value = float | str | Uncomputed


class Merge(NamedTuple):
    row: int
    column: int
    rowspan: int
    colspan: int


@dataclass(slots=True)
class Sheet:
    budget: CellBudget
    name: str = ""
    hidden: bool = False
    cells: dict[Position, tuple[Value, CellStyle]] = field(default_factory=dict)
    merges: list[Merge] = field(default_factory=list)
    hidden_rows: list[range] = field(default_factory=list)
    filtered_rows: list[range] = field(default_factory=list)  # in which a filter does the hiding
    hidden_columns: list[range] = field(default_factory=list)
    ruled: set[Position] = field(default_factory=set)  # the filled cells with a line above them
    subtotals: set[Position] = field(default_factory=set)  # whose formulas call `SUBTOTAL`
    centred_blanks: set[Position] = field(default_factory=set)
    _lines: dict[int, int] = field(default_factory=dict)  # by column, the row under the last line
    _filled_rows: tuple[int, int] = (-1, -1)  # the last two

    def note_formula(self, position: Position, formula: str) -> None:
        if "SUBTOTAL(" in formula.upper():
            self.subtotals.add(position)

    def put(self, row: int, column: int, value: Value | None, style: CellStyle) -> None:
        """Takes cells in reading order, the empty ones too: a line drawn anywhere since the last
        filled row is a line above this one."""
        if style.top_border:
            self._lines[column] = row
        if value is not None and value != "":
            self.budget.spend(1)
            self.cells[row, column] = (value, style)
            if row != self._filled_rows[1]:
                self._filled_rows = (self._filled_rows[1], row)
            if self._lines.get(column, -1) > self._filled_rows[0]:
                self.ruled.add((row, column))
        elif style.centred_across:
            self.centred_blanks.add((row, column))
        if style.bottom_border:
            self._lines[column] = row + 1


def membership(ranges: list[range]) -> Callable[[int], bool]:
    """A quick test of whether a number is in one of many ranges."""
    ranges = sorted(ranges, key=attrgetter("start"))
    starts = [each.start for each in ranges]
    reach = [0, *accumulate((each.stop for each in ranges), max)]
    return lambda number: number < reach[bisect_right(starts, number)]
