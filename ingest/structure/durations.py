"""Hours and minutes that are added up. Times of day, ratios and scores look the same."""

import re
from collections.abc import Iterable, Iterator
from decimal import Decimal
from functools import reduce
from operator import attrgetter

from crossfoot.core.documents import Cell
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.terms import is_total
from crossfoot.core.numbers import DURATION, Number
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import plain

_DURATION = re.compile(r"([-(]?)\+?(\d{1,6}(?::[0-5]\d){1,2})\)?(?: ?(?:h|hrs?|Std)\.?)?")
_PAIR = re.compile(r"\d+ ?: ?\d+")

Durations = dict[int, Number]
"""By the `id` of their cells."""


def find_durations(layout: Layout) -> Durations:
    """The durations of each row and column that has a total of them."""
    cells = [it for row in layout.starting for it in row if ":" in it.text]
    cells = [it for it in cells if _PAIR.search(it.text) and len(plain(it.text).split()) <= 3]
    numbers = {id(it): number for it in cells if (number := _parse(it.text))}
    if len(numbers) < 3:
        return {}
    labels = [it for row in layout.starting for it in row if is_total(it.text)]
    found: Durations = {}
    for line, place in (("column", "row"), ("row", "column")):
        lines = group_by(cells, attrgetter(line)).values()
        # One score such as `45:68` shows that its line holds no minutes.
        lines_read = (it for it in lines if all(id(cell) in numbers for cell in it))
        for own in _totalled(lines_read, labels, numbers, line, place):
            found |= {id(cell): numbers[id(cell)] for cell in own}
    return found


def _parse(text: str) -> Number | None:
    if not (match := _DURATION.fullmatch(plain(text))):
        return None
    count = reduce(lambda total, field: 60 * total + field, map(int, match[2].split(":")))
    return Number(Decimal(-count if match[1] else count), suffix=DURATION)


def _totalled(
    lines: Iterable[list[Cell]], labels: list[Cell], numbers: Durations, line: str, place: str
) -> Iterator[list[Cell]]:
    """A total exceeds its parts, unlike an overall ratio or the time from a start to an end.

    A misprinted one may not, so the lines vote.
    """
    label_at = {getattr(it, place): getattr(it, line) for it in reversed(labels)}
    judged = []
    for cells in lines:
        own = getattr(cells[0], line)
        labelled = [it for it in cells if label_at.get(getattr(it, place), own) < own]
        ruled = [it for it in cells[-1:] if place == "row" and (it.rule_above or it.bold)]
        totals = set(map(id, labelled or ruled))
        parts = [numbers[id(it)].value for it in cells if id(it) not in totals]
        if totals and len(parts) > 1:
            total = max(numbers[it].value for it in totals)
            judged.append((cells, total > max(parts) or min(parts) < 0, total == sum(parts)))
    most_exceed = 2 * sum(exceeds for _, exceeds, _ in judged) > len(judged)
    return (cells for cells, _, adds_up in judged if most_exceed or adds_up)
