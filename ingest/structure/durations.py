"""Hours and minutes that are added up. Times of day, ratios and scores look the same."""

import re
from decimal import Decimal
from functools import reduce
from operator import attrgetter

from crossfoot.core.documents import Cell
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import is_total
from crossfoot.core.numbers import DURATION, Number
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import plain

_DURATION = re.compile(r"([-(]?)\+?(\d{1,6}(?::[0-5]\d){1,2})\)?(?: ?(?:h|hrs?|Std)\.?)?")
_QUANTITY = pattern(r"\W*<invoice.quantity>\W*")
_PAIR = re.compile(r"\d+ ?: ?\d+")

Durations = dict[int, Number]
"""By the `id` of their cells."""


def find_durations(layout: Layout) -> Durations:
    """The durations of each row and column that has a total of them, or is headed as hours."""
    cells = [it for row in layout.starting for it in row if ":" in it.text]
    cells = [it for it in cells if _PAIR.search(it.text) and len(plain(it.text).split()) <= 3]
    numbers = {id(it): number for it in cells if (number := _parse(it.text))}
    if len(numbers) < 3:
        return {}
    labels = [it for row in layout.starting for it in row if is_total(it.text)]
    total_rows, total_columns = {it.row for it in labels}, {it.column for it in labels}
    columns = [
        (line, [it for it in line if it.row in total_rows] or _ruled_end(line))
        for line in group_by(cells, attrgetter("column")).values()
    ]
    rows = [
        (line, [it for it in line if it.column in total_columns])
        for line in group_by(cells, attrgetter("row")).values()
    ]
    lines = [*_totalled(columns, numbers), *_totalled(rows, numbers)]
    lines += [line for line, _ in columns if _counts_hours(layout, line, numbers)]
    return {id(cell): numbers[id(cell)] for line in lines for cell in line}


def _counts_hours(layout: Layout, column: list[Cell], numbers: Durations) -> bool:
    heading = layout.heading(column[0].column, column[0].row)
    return bool(_QUANTITY.fullmatch(heading)) and all(id(it) in numbers for it in column)


def _ruled_end(column: list[Cell]) -> list[Cell]:
    return [cell for cell in column[-1:] if cell.rule_above or cell.bold]


def _parse(text: str) -> Number | None:
    if not (match := _DURATION.fullmatch(plain(text))):
        return None
    count = reduce(lambda total, field: 60 * total + field, map(int, match[2].split(":")))
    return Number(Decimal(-count if match[1] else count), suffix=DURATION)


def _totalled(lines: list[tuple[list[Cell], list[Cell]]], numbers: Durations) -> list[list[Cell]]:
    """A total exceeds its parts, unlike an overall ratio or the time from a start to an end.

    A misprinted one may not, so the lines vote. Each comes with its totals.
    """
    judged = []
    for cells, totals in lines:
        own = set(map(id, totals))
        # One score such as `45:68` shows that its line holds no minutes.
        if totals and len(cells) - len(totals) > 1 and all(id(it) in numbers for it in cells):
            parts = [numbers[id(it)].value for it in cells if id(it) not in own]
            total = max(numbers[it].value for it in own)
            judged.append((cells, total > max(parts) or min(parts) < 0, total == sum(parts)))
    most_exceed = 2 * sum(exceeds for _, exceeds, _ in judged) > len(judged)
    return [cells for cells, _, adds_up in judged if most_exceed or adds_up]
