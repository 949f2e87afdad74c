"""Which lines may be rates, and what each may be computed from."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import mode
from typing import Literal, NamedTuple

import numpy as np

from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame, Indices, spread_out
from crossfoot.model.formulas.table.outline import Terms

QuotientType = Literal["ratio", "growth", "sum"]

REACH = 60  # lines on either side of a rate in which its operands are sought
FAR = 99  # as a feature: the distance to something that is absent
_NAMES_A_RATE = Cue.RATE | Cue.SHARE | Cue.IMPROVEMENT | Cue.PER_UNIT | Cue.AVERAGE
_LAGS = (1, -1, 4, -4, 2, -2, 3, 12, 5)
_YEAR = re.compile(r"\d\d(?:\d\d)?(?!\d)")
MOST_LINES = 200
_MOST_TOTALS = 12
_SAMPLE = 24


class Form(NamedTuple):
    type: QuotientType
    scale: int


@dataclass(frozen=True, eq=False)
class Quotient:
    """In each lane, the line `top` against a base: over it, its growth on it, or less it."""

    type: QuotientType
    top: int
    base: int | Indices  # a line, or one for each lane
    scale: int
    prior: float
    base_lanes: Indices | None = None  # for each lane, where its base is if elsewhere; -1 for none
    swapped: bool = False  # `top` is the old value, and the base the new one

    @property
    def form(self) -> Form:
        return Form(self.type, self.scale)

    def places(self, lanes: Indices) -> Indices:
        """Four rows: the first operand's line and lane, then the second's."""
        own = [np.full(len(lanes), self.top), lanes]
        base = [
            np.full(len(lanes), self.base) if isinstance(self.base, int) else self.base[lanes],
            lanes if self.base_lanes is None else self.base_lanes[lanes],
        ]
        return np.array(base + own if self.swapped else own + base)

    def lines(self, result: int) -> frozenset[int]:
        return frozenset((result, self.top, self.base if isinstance(self.base, int) else -1))


class Options:
    """`sums` are those of the frame's lines, and `total_lanes` the lanes that are known as sums."""

    def __init__(self, frame: Frame, sums: Mapping[int, Terms], total_lanes: set[int]) -> None:
        self.frame, self.sums = frame, sums
        named = {i for i, lane in enumerate(frame.lanes) if lane.has(Cue.TOTAL | Cue.SUBTOTAL)}
        self.total_lanes = sorted(total_lanes | named)
        self.usual_decimals = mode(line.decimals for line in frame.lines)
        self.percent_share = sum(line.is_percent for line in frame.lines) / len(frame.lines)
        self.members, self.filled = cache(self._members), cache(self._filled)
        self.differences, self._map_sets = cache(self._differences), cache(self._map_set)
        self._wholes = cache(self._lanes_of_100)

    @cached_property
    def lines(self) -> list[int]:
        """Those with any mark of a rate. Of very many, those with the plainest marks."""
        marks = {i: it for i in range(len(self.frame.lines)) if any(it := self._marks(i))}
        plainest = sorted(marks, key=lambda i: (marks[i], i), reverse=True)[:MOST_LINES]
        return [index for index in plainest if len(self.members(index))]

    def _marks(self, index: int) -> tuple[bool, ...]:
        line = self.frame.lines[index]
        heads_column = not self.frame.down and line.is_under(Cue.RATE | Cue.SHARE | Cue.CHANGE)
        return (
            line.percent > 0.5,
            line.has(_NAMES_A_RATE) or heads_column,
            line.decimals > self.usual_decimals,
            line.decimals > 0 and len(self.frame.lines) < REACH,
        )

    def forms(self, index: int) -> list[Form]:
        scales = (100,) if self.frame.lines[index].percent > 0.5 else (100, 1)
        types: tuple[QuotientType, ...] = ("ratio", "growth")
        return [Form(kind, scale) for kind in types for scale in scales]

    def _members(self, index: int) -> Indices:
        """The lines that a rate may be computed from, nearest first and those before it first."""
        lines = self.frame.lines
        near = [
            *range(index - 1, max(index - REACH, -1), -1),
            *range(index + 1, min(index + REACH, len(lines))),
        ]
        amounts = [i for i in near if self.percent_share > 0.85 or not lines[i].is_percent]
        return np.array(amounts, dtype=np.intp)

    def _filled(self, index: int) -> Indices:
        """A sample of the lanes in which the line has a figure."""
        return spread_out(np.flatnonzero(self.frame.figures.present[index]), _SAMPLE)

    def maps(self, index: int, kind: QuotientType) -> Indices:
        """A row for each way in which a base may lie in another lane: that lane for each, or -1."""
        return self._map_sets(kind, self._wholes(index) if kind == "ratio" else ())

    def _lanes_of_100(self, index: int) -> tuple[int, ...]:
        return tuple(np.flatnonzero(self.frame.figures.value[index] == 100)[:_MOST_TOTALS].tolist())

    def _map_set(self, kind: QuotientType, wholes: tuple[int, ...]) -> Indices:
        count = len(self.frame.lanes)
        maps: list[Indices] = []
        if kind == "growth":
            lagged = [np.arange(count) - lag for lag in _LAGS if abs(lag) < count]
            maps = [np.where((it >= 0) & (it < count), it, -1) for it in lagged]
        elif count > 2:
            revenues = np.flatnonzero(self.lane_labels[0] & Cue.REVENUE)[:3].tolist()
            fixed = dict.fromkeys([*wholes, count - 1, 0, *revenues, *self.total_lanes[::-1]])
            maps = [np.full(count, lane) for lane in list(fixed)[:_MOST_TOTALS]]
            maps += self.total_maps if len(self.total_lanes) > 1 else []
        return np.array(maps, dtype=np.intp).reshape(-1, count)

    def quotient(self, index: int, form: Form, top: int, base: int, prior: float) -> Quotient:
        """`top` counts the line's members, and `base` its members and then its maps."""
        members = self.members(index)
        line = int(members[top])
        if base < len(members):
            return Quotient(form.type, line, int(members[base]), form.scale, prior)
        lanes = self.maps(index, form.type)[base - len(members)]
        return Quotient(form.type, line, line, form.scale, prior, lanes)

    def _differences(self, index: int) -> dict[int, tuple[int, int]]:
        """The nearby lines that are one line less another, with those two."""
        found = {}
        for member in self.members(index).tolist():
            terms = self.sums.get(member, ())
            if len(terms) == len(by_sign := {sign: line for line, sign in terms}) == 2:
                found[member] = by_sign[1], by_sign[-1]
        return found

    def restates_growth(self, index: int, quotient: Quotient) -> bool:
        """Whether it is a change over the line that was taken off, which is growth on that line."""
        pair = self.differences(index).get(quotient.top)
        is_change = self.frame.lines[quotient.top].is_under(Cue.CHANGE) or not self.frame.down
        is_ratio = quotient.form == ("ratio", 100) and isinstance(quotient.base, int)
        return pair is not None and is_change and is_ratio and pair[1] == quotient.base

    def block(self, index: int) -> int:
        """The length of the run of lines that are printed like this one."""
        lines = self.frame.lines
        start = end = index
        while start > max(index - REACH, 0) and lines[start - 1].kind == lines[index].kind:
            start -= 1
        while end < min(index + REACH, len(lines) - 1) and lines[end + 1].kind == lines[index].kind:
            end += 1
        return end - start + 1

    @cached_property
    def total_maps(self) -> list[Indices]:
        """For each lane, the total at or after it; and the total at or before it."""
        lanes = np.arange(len(self.frame.lanes))
        totals = np.array([*self.total_lanes, -1])
        after = totals[totals[:-1].searchsorted(lanes)]
        return [after, totals[totals[:-1].searchsorted(lanes, side="right") - 1]]

    @cached_property
    def lane_labels(self) -> Indices:
        """Four rows: cues, the year or 0, a number for the label less that, and 1 for a total."""
        seasons: dict[str, int] = {}
        totals, rows = set(self.total_lanes), []
        for at, lane in enumerate(self.frame.lanes):
            season = seasons.setdefault(_YEAR.sub("", lane.label), len(seasons))
            rows.append((lane.cues, lane.year or 0, season, at in totals))
        return np.array(rows).T
