"""Which two lines a line of changes compares, going by the headers alone."""

import re

from crossfoot.core.lexicon.terms import YEAR
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.lines import Line

_YEARS = re.compile(rf"(?<!\d)(?:{YEAR}|\d\d)(?!\d)")
_REACH = 12


def compared(lines: list[Line], index: int) -> tuple[int, int] | None:
    """The new line and the old one, for the line of changes at `index`."""
    change = lines[index]
    end = index
    while end > 0 and _is_derived(lines[end - 1]) and index - end < _REACH:
        end -= 1
    periods: list[int] = []
    for before in range(end - 1, max(end - _REACH, -1), -1):
        if not _is_derived(lines[before]):
            periods.insert(0, before)
        elif lines[before].is_under(Cue.CHANGE):
            if len(periods) == 1 and before > 0:  # 2024, 2023, change, 2022, change
                earlier = (i for i in range(before, -1, -1) if not _is_derived(lines[i]))
                periods[:0] = [i for i in [next(earlier, None)] if i is not None]
            break
    if _stands_between(lines, index):
        later = index + 1
        newer_first = (lines[index - 1].year or 0) >= (lines[later].year or 0)
        return (index - 1, later) if newer_first else (later, index - 1)
    if len(periods) < 2:
        return None
    if named := _named_years(change, lines, periods):
        return named
    # The second of several like columns compares the second pair of periods.
    rank = sum(
        lines[i].is_percent == change.is_percent and lines[i].is_under(Cue.CHANGE)
        for i in range(end, index)
    )
    same_group = [i for i in periods if lines[i].group == lines[periods[-1]].group]
    periods = same_group if len(same_group) > 1 else periods
    first, second = periods[rank : rank + 2] if rank + 2 <= len(periods) else periods[-2:]
    if (lines[first].year or 0) < (lines[second].year or 0):
        return (second, first) if rank or len(periods) == 2 else (periods[-1], periods[-2])
    return first, second


def _stands_between(lines: list[Line], index: int) -> bool:
    """Whether periods and changes alternate: "2024, change, 2023, change, 2022"."""
    if not 0 < index < len(lines) - 1 or _is_derived(lines[index + 1]):
        return False
    return all(
        _is_derived(line) == bool(at % 2) for at, line in enumerate(lines[: min(index, _REACH)])
    )


def _is_derived(line: Line) -> bool:
    return line.is_under(Cue.CHANGE) or line.has(Cue.SHARE) or line.is_percent


def _named_years(change: Line, lines: list[Line], periods: list[int]) -> tuple[int, int] | None:
    """The periods of a header such as "2024 vs. 2023"."""
    by_year = {year % 100: i for i in periods if (year := lines[i].year)}
    named = _YEARS.findall(f"{change.group} {change.label}")
    years = {int(year) % 100 for year in named} & set(by_year)
    if len(years) == 1 and min(years) - 1 in by_year:
        years.add(min(years) - 1)
    if len(years) != 2:
        return None
    old, new = sorted((by_year[year] for year in years), key=lambda i: lines[i].year or 0)
    return new, old
