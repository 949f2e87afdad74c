"""A table's figures as a matrix that can be read in either direction.

A formula relates *lines*, and repeats in each *lane*. Down a table the lines are rows and the lanes
are columns; across it they swap. All later steps are written once, for lines and lanes.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.units import currencies_in
from crossfoot.model.formulas.table.lines import Line, describe_columns, describe_rows
from crossfoot.model.formulas.table.precision import in_full_steps, translated_steps, translations

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]

_MAX_EXPONENT = 30  # beyond any amount, and far from where floats overflow


@dataclass(frozen=True)
class Figures:
    """Matrices of lines by lanes. A blank has the value 0 and the step 0."""

    cell: NDArray[np.object_]
    present: Flags  # a figure, or a place for one whose value is missing
    known: Flags
    percent: Flags
    nil: Flags  # a dash or the like
    value: Floats
    step: Floats  # one unit of the last printed digit
    grain: Floats  # one unit of the last digit that isn't 0

    def transposed(self) -> "Figures":
        return Figures(*(getattr(self, field.name).T for field in fields(self)))


@dataclass(frozen=True, eq=False)
class Frame:
    down: bool
    lines: list[Line]
    lanes: list[Line]
    figures: Figures
    blind: bool

    @cached_property
    def loose(self) -> Flags:
        """The figures that aren't expected to add up: percentages, prices, averages."""
        lanes: Flags = np.array([lane.is_intensive for lane in self.lanes])
        return self.figures.percent | lanes


def make_frames(
    table: Table, blind: bool, translated: Mapping[str, float] | None = None
) -> tuple[Frame, Frame] | None:
    """The table read down and across, or None if it has too few figures for a formula.

    `translated` is what `translations_in` gave for its document.
    """
    if blind and not any(cell.number or cell.missing for cell in table.cells):
        _lay_out_form(table)
    cells = [cell for cell in table.cells if _is_figure(cell) and not table.is_header(cell)]
    if len(cells) < 2:
        return None
    rows, columns = describe_rows(table, cells), describe_columns(table, cells)
    figures = _tabulate(cells, rows, columns, blind)
    step = in_full_steps(figures.value, figures.step)
    step = translated_steps(figures.value, step, columns, table.unit or "", translated or {})
    figures = replace(figures, step=step)
    return (
        Frame(True, rows, columns, figures, blind),
        Frame(False, columns, rows, figures.transposed(), blind),
    )


def translations_in(tables: Iterable[Table]) -> dict[str, float]:
    """The currencies that some column is translated into, each with the step of its figures."""
    found: dict[str, float] = {}
    for table in tables:
        header = " ".join(it.text for it in table.cells if it.row < table.header_rows)
        symbols = {it.number.currency for it in table.cells if it.number and it.number.currency}
        if len(currencies_in(header)) + len(symbols) > 1 and (frames := make_frames(table, False)):
            value, step = frames[0].figures.value, frames[0].figures.step
            for _, names, coarse in translations(value, step, frames[0].lanes):
                found |= dict.fromkeys(names, coarse)
    return found


def spread_out(indices: Indices, count: int) -> Indices:
    """At most `count` of the indices, evenly spaced."""
    if len(indices) <= count:
        return indices
    return indices[np.arange(count) * (len(indices) - 1) // (count - 1)]


def _lay_out_form(table: Table) -> None:
    """Give a table that has only headers a cell wherever a figure is to be filled in."""
    if any(cell.text and not table.is_header(cell) for cell in table.cells):
        return
    headers = [cell for cell in table.cells if cell.text]
    stubs = [cell for cell in headers if cell.row >= table.header_rows and cell.colspan == 1]
    rows = {cell.row for cell in stubs if not cell.text.endswith(":")}
    columns = {cell.column for cell in headers if cell.column >= table.header_cols}
    blanks = [Cell(row, column, "", missing=True) for row in rows for column in columns]
    table.cells = sorted([*headers, *blanks], key=lambda cell: (cell.row, cell.column))


def _is_figure(cell: Cell) -> bool:
    if cell.number is None:
        return cell.missing
    return max(abs(cell.number.value.adjusted()), abs(cell.number.decimals)) < _MAX_EXPONENT


def _tabulate(cells: list[Cell], rows: list[Line], columns: list[Line], blind: bool) -> Figures:
    shape = len(rows), len(columns)
    present, known, percent, nil = (np.zeros(shape, dtype=bool) for _ in range(4))
    value, step, grain = (np.zeros(shape) for _ in range(3))
    placed = np.full(shape, None, dtype=object)
    row_at = {line.position: index for index, line in enumerate(rows)}
    column_at = {line.position: index for index, line in enumerate(columns)}
    for cell in cells:
        at = row_at[cell.row], column_at[cell.column]
        placed[at] = cell
        present[at] = True
        if (number := cell.number) is None:
            continue
        percent[at], nil[at] = number.percent, number.nil
        if blind or cell.missing:
            continue
        known[at] = True
        value[at] = float(number.amount)
        # A dash has no digits of its own, so it takes its column's.
        step[at] = 10.0 ** -(columns[at[1]].decimals if number.nil else number.decimals)
        step[at] *= abs(number.factor)
        if number.value:
            grain[at] = 10.0 ** int(number.amount.normalize().as_tuple().exponent)
    return Figures(placed, present, known, percent, nil, value, step, grain)
