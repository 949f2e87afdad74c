"""Invented tables with their formulas. The figures are placeholders: see `figures`."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import RELATIONS, Formula, Operand
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.training.generated import comparisons, statements, subjects
from crossfoot.model.formulas.training.generated.axes import LANGUAGES, Axis, Item

Place = tuple[int, int]

PERCENTAGE, PRICE = "12.3", "1.23"

_SUBJECTS = {
    subjects.breakdown: 5,
    subjects.sections: 3,
    subjects.repeated: 2,
    statements.statement: 4,
    subjects.measures: 1,
    subjects.roll_forward: 1,
    subjects.averaged: 2,
    subjects.long_list: 3,
    subjects.invoice: 2,
}
_COMPARISONS = {
    comparisons.periods: 5,
    comparisons.changes: 6,
    comparisons.shares: 3,
    comparisons.quarters: 3,
    subjects.breakdown: 2,
    subjects.averaged: 2,
    subjects.repeated: 1,
    subjects.sections: 1,
    subjects.parts_of_whole: 1,
}


@dataclass(frozen=True)
class _Style:
    ruled: bool
    bold: bool
    indented: bool
    percent_sign: str
    amount: str


def report_table(rng: random.Random) -> tuple[Table, Labels]:
    language = rng.choice(LANGUAGES)
    rows, columns = Axis(rng, language), Axis(rng, language)
    stacked = rng.choice([1, 1, 1, 1, 1, 2, 2, 3])  # a sheet often runs several into one table
    for axis, makers, count in ((rows, _SUBJECTS, stacked), (columns, _COMPARISONS, 1)):
        for add_items in rng.choices(list(makers), list(makers.values()), k=count):
            add_items(axis)
            for item in axis.items:
                item.whole = axis.total if item.whole is None else item.whole
            axis.total = None
    if stacked == 1 and rng.random() < 0.12:
        rows, columns = columns, rows
    style = _Style(
        rng.random() < 0.5,
        rng.random() < 0.5,
        rng.random() < 0.6,
        "%" if rng.random() < 0.7 else "",
        rng.choice(["1,234", "1,234", "234", "234.5", "1,234.56"]),
    )
    cells = _column_headers(columns.items)
    header_rows = cells[-1].row + 1
    figures: dict[Place, Cell] = {}
    for number, item in enumerate(rows.items):
        cells += _row_headers(rows.items, number, cells[-1].row + 1, style)
        for lane, other in enumerate(columns.items):
            if text := _figure(rows, columns, (number, lane), style):
                bold = style.bold and "sum" in (item.type, other.type if lane % 2 else None)
                ruled = style.ruled and item.type in ("sum", "average") and item.first[0] < number
                figures[number, lane] = Cell(
                    cells[-1].row, lane + 1, text, bold=bold, rule_above=ruled
                )
                cells.append(figures[number, lane])
    turned = {(lane, line): cell for (line, lane), cell in figures.items()}
    formulas = [*_formulas(rows, columns, figures), *_formulas(columns, rows, turned)]
    table = Table(cells, header_rows=header_rows, header_cols=1, headers_stated=True)
    table.decimal_mark = "."
    return table, Labels(formulas)


def _column_headers(items: list[Item]) -> list[Cell]:
    cells = []
    for group, members in groupby(enumerate(items, 1), key=lambda member: member[1].group):
        columns = [column for column, _ in members]
        cells += [Cell(0, columns[0], group, colspan=len(columns))] if group else []
    row = int(bool(cells))
    return cells + [Cell(row, column, item.label) for column, item in enumerate(items, 1)]


def _row_headers(items: list[Item], number: int, row: int, style: _Style) -> list[Cell]:
    item = items[number]
    indent = (item.level + bool(item.group)) * style.indented
    label = Cell(row, 0, item.label, bold=style.bold and item.type == "sum", indent=indent)
    if not item.group or (number and items[number - 1].group == item.group):
        return [label]
    label.row += 1
    return [Cell(row, 0, item.group, bold=style.bold, indent=max(indent - 2, 0)), label]


def _figure(rows: Axis, columns: Axis, at: Place, style: _Style) -> str:
    row, column = rows.items[at[0]], columns.items[at[1]]
    if row.shows == "percent":
        blank = column.shows == "percent" or (row.base == "earlier" and column.type is not None)
        blank |= row.base == "earlier" and column.is_period and _base(row, columns, at[1]) is None
        return "" if blank else PERCENTAGE + style.percent_sign
    if column.shows == "percent":
        return PERCENTAGE + style.percent_sign
    return PRICE if row.shows == "price" else style.amount


def _formulas(lines: Axis, lanes: Axis, figures: dict[Place, Cell]) -> Iterator[Formula]:
    for (line, lane), cell in figures.items():
        item, across = lines.items[line], lanes.items[lane]
        adds_up = across.shows == "amount" or (across.base == "total" and item.type == "sum")
        if item.type is None or not (adds_up or (across.shows == "price" and item.second)):
            continue
        first, second = ([(it, lane) for it in side] for side in (item.first, item.second))
        if item.base:
            if across.shows != "amount" or (base := _base(item, lanes, lane)) is None:
                continue
            second = [(item.first[0], base)]
        if all(place in figures for place in first + second):
            sides = zip(RELATIONS[item.type], (first, second), strict=False)
            operands = [Operand(name, figures[at].ref) for name, side in sides for at in side]
            yield Formula(cell.ref, item.type, tuple(operands), 1.0, "unchecked")


def _base(rate: Item, lanes: Axis, lane: int) -> int | None:
    """The lane of a rate's second operand, if the table shows it."""
    if rate.base == "earlier":
        earlier = lane + lanes.lag
        exists = lanes.items[lane].is_period and 0 <= earlier < len(lanes.items)
        return earlier if exists and lanes.items[earlier].is_period else None
    whole = lanes.items[lane].whole
    return None if whole == lane else whole
