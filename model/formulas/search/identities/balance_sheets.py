"""The two sides of a balance sheet, which must be equal however well each of them adds up."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import groupby, product

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    SURE,
    Check,
    Identity,
    Place,
    gap_is_printed,
    sum_check,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue


class _Name(Enum):
    ASSETS = auto()
    LIABILITIES_AND_EQUITY = auto()
    PASSIVE = auto()  # as "Passiva", which may or may not take in the equity
    NET_ASSETS = auto()
    EQUITY = auto()
    LIABILITIES = auto()
    BARE = auto()  # a total that only the heading above it names


_ASIDE = pattern(r"[(（][^()（）]*[)）]|\d+")
_TOTAL = pattern("<label.total>|<sheet.total>")
_FILLER = pattern(r"<label.total>|<sheet.total>|<sheet.filler>")
_DEBTS = "(?:<sheet.liabilities>|<sheet.passive>)"
_OWNED = "(?:<sheet.equity>|<sheet.capital>)"
_WORDS = {
    _Name.ASSETS: "<sheet.assets>",
    _Name.LIABILITIES_AND_EQUITY: f"{_DEBTS}.*{_OWNED}|{_OWNED}.*{_DEBTS}",
    _Name.PASSIVE: "<sheet.passive>",
    _Name.NET_ASSETS: "<sheet.net_assets>",
    _Name.EQUITY: "<sheet.equity>",
    _Name.LIABILITIES: "<sheet.liabilities>",
}
_NAMES = {name: pattern(rf"\W*(?:{words})\W*") for name, words in _WORDS.items()}
_COMPARISON = pattern("<sheet.comparison>")
_LONGEST_LABEL = 120
_MOST_RIVALS = 4
_REASON = "The two sides of the balance sheet differ"


@dataclass(frozen=True, slots=True)
class _Side:
    name: _Name
    line: int
    lanes: list[int]
    is_named: bool  # by its own label


def balance_sheet_sides(context: Context) -> Iterator[Identity]:
    sides = list(_sides(context))
    has_both = any(it.name is _Name.LIABILITIES_AND_EQUITY for it in sides)
    other = _Name.LIABILITIES_AND_EQUITY if has_both else _Name.PASSIVE
    for pair in ((_Name.ASSETS, other), (_Name.NET_ASSETS, _Name.EQUITY)):
        own = sorted((it for it in sides if it.name in pair), key=lambda it: (it.lanes[0], it.line))
        if not _stand_side_by_side(own):
            own.sort(key=lambda it: it.line)
        runs = [[*run][: -_MOST_RIVALS - 1 : -1] for _, run in groupby(own, lambda it: it.name)]
        for first, second in zip(runs[::2], runs[1::2], strict=False):
            # Of several, as the owners' equity and then the whole, the last is the likeliest.
            rivals = [list(_checks(context, *sides)) for sides in product(first, second)]
            checks = max(rivals, key=lambda checks: sum(it.holds for it in checks))
            wholes = [it for it in checks if context.down.lanes[it.place[1]].has(Cue.TOTAL)]
            if any(it.holds for it in wholes) and sum(it.fails for it in checks) > 1:
                checks = wholes  # Segments needn't balance, although their total does.
            yield Identity(context.down, checks, _REASON, is_additional=True)


def _stand_side_by_side(sides: list[_Side]) -> bool:
    return bool(sides) and sides[0].lanes[-1] < sides[-1].lanes[0]


@lru_cache(maxsize=4096)
def _name_of(label: str) -> _Name | None:
    if len(label) > _LONGEST_LABEL:
        return None
    rest = _FILLER.sub(" ", _ASIDE.sub(" ", label))
    if not any(map(str.isalpha, rest)):
        return _Name.BARE if _TOTAL.search(label) else None
    name = next((name for name, words in _NAMES.items() if words.fullmatch(rest)), None)
    return None if name and _COMPARISON.search(label) else name


def _sides(context: Context) -> Iterator[_Side]:
    """A label's figures reach to the next label, since the sides may share their rows."""
    frame = context.down
    line_at = {line.position: index for index, line in enumerate(frame.lines)}
    headings: dict[int, _Name] = {}  # by column
    unlabelled = [Cell(it.position, 0, "") for it in frame.lines if not it.label]
    labels = (it for it in context.table.cells if not it.number and _name_of(it.text))
    for cell in sorted([*labels, *unlabelled], key=lambda it: it.row):
        name, line = _name_of(cell.text) or _Name.BARE, line_at.get(cell.row)
        heading = headings.get(cell.column)
        lanes = (
            [] if line is None or not (cell.text or heading) else _lanes_after(context, line, cell)
        )
        if line is None or not lanes:
            if name is not _Name.BARE:
                headings[cell.column] = _after(heading, name)
        elif name is not _Name.BARE:
            if name is _Name.NET_ASSETS or _TOTAL.search(cell.text) or _foots(context, line, lanes):
                yield _Side(name, line, lanes, is_named=True)
        elif heading and (cell.text or _foots(context, line, lanes)):
            yield _Side(heading, line, lanes, is_named=False)


def _after(earlier: _Name | None, heading: _Name) -> _Name:
    """The side that a heading opens or continues."""
    parts = {_Name.LIABILITIES, _Name.EQUITY}
    if heading in parts and earlier in (_Name.LIABILITIES_AND_EQUITY, _Name.PASSIVE):
        return earlier
    return _Name.LIABILITIES_AND_EQUITY if {earlier, heading} == parts else heading


def _lanes_after(context: Context, line: int, label: Cell) -> list[int]:
    frame = context.down
    # Beside a bank's average balances stands the interest on them, which differs between the sides.
    averages = np.array([it.has(Cue.AVERAGE) and not it.has(Cue.RATE) for it in frame.lanes])
    balances = averages & ~frame.figures.percent[line] if averages.any() else ~frame.loose[line]
    return [lane for lane in context.lanes_after(line, label) if balances[lane]]


def _foots(context: Context, line: int, lanes: list[int]) -> bool:
    return any(context.sum_at(context.down, (line, lane)) for lane in lanes)


def _checks(context: Context, first: _Side, second: _Side) -> Iterator[Check]:
    frame = context.down
    lanes = [(lane, lane) for lane in first.lanes if lane in second.lanes]
    if not lanes and len(first.lanes) == len(second.lanes):
        lanes = list(zip(first.lanes, second.lanes, strict=True))
    are_totals = all(_foots(context, it.line, it.lanes) for it in (first, second))
    prior = LIKELY + SURE * (are_totals and first.is_named and second.is_named)
    for earlier, later in lanes:
        operand: Place = first.line, earlier
        place = second.line, later
        is_turned = frame.figures.value[operand] * frame.figures.value[place] < 0
        check = sum_check(frame, place, [(operand, -1 if is_turned else 1)], prior)
        if not gap_is_printed(frame, check):
            yield check
