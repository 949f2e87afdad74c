"""A sheet as every workbook format describes it."""

from dataclasses import dataclass, field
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
    hidden_columns: list[range] = field(default_factory=list)
    ruled: set[Position] = field(default_factory=set)  # filled cells under another's border
    centred_blanks: set[Position] = field(default_factory=set)
    _last_underlined: dict[int, int] = field(default_factory=dict)  # for each column, a row

    def put(self, row: int, column: int, value: Value | None, style: CellStyle) -> None:
        """Takes cells from the top down, the empty ones too, since they may have borders."""
        if value is not None and value != "":
            self.budget.spend(1)
            self.cells[row, column] = (value, style)
            if self._last_underlined.get(column) == row - 1:
                self.ruled.add((row, column))
        elif style.centred_across:
            self.centred_blanks.add((row, column))
        if style.bottom_border:
            self._last_underlined[column] = row
