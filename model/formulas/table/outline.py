"""The state of a reading from one end of a table: which lines no total has claimed yet."""

from collections import defaultdict
from dataclasses import dataclass
from enum import IntEnum

from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame

Terms = tuple[tuple[int, int], ...]
"""The lines of a sum, each with its sign, nearest to the total first."""


class View(IntEnum):
    """A way to list the lines that a total may draw on."""

    OPEN = 0  # unclaimed lines, so that a subtotal stands for its parts
    OUTER = 1  # those of them that aren't details of another
    NAMESAKES = 2  # lines with the total's own label, in other groups
    ALIKE = 3  # unclaimed lines printed in the total's format
    TOTALS = 4
    ALL = 5
    PERIODS = 6  # the two that a column of changes compares
    ALTERNATE = 7  # every other column, as where amounts and counts take turns


@dataclass(frozen=True, slots=True)
class Proposal:
    terms: Terms
    prior: float  # its probability before any value is looked at


class Outline:
    def __init__(self, frame: Frame, backwards: bool) -> None:
        self.frame = frame
        self.backwards = backwards  # from the end, for totals that stand before their parts
        self.totals: dict[int, Terms] = {}
        self._total_of: dict[int, int] = {}  # by a sum's nearest part
        self._seen: list[int] = []
        self._open: list[int] = []
        self._namesakes: dict[tuple[str, ...], list[int]] = defaultdict(list)

    def order(self) -> range:
        count = len(self.frame.lines)
        return range(count - 1, -1, -1) if self.backwards else range(count)

    def advance(self, index: int, terms: Terms = (), claimed: bool = False) -> None:
        """Pass a line: a total of `terms`, a plain line, or one that is `claimed` already."""
        if terms:
            self.totals[index] = terms
            if self._claim(terms):
                self._total_of[terms[0][0]] = index
        self._seen.append(index)
        namesakes = self._namesakes[self.frame.lines[index].words]
        if self.backwards and [line for line, _ in terms[::-1]] == namesakes[-len(terms) :]:
            del namesakes[-len(terms) :]  # a group of groups stands for them in the next one up
        namesakes.append(index)
        if not claimed:
            self._open.append(index)

    def views(self, index: int, reach: int) -> dict[View, list[int]]:
        """The lines that `index` may be the total of, nearest first. No two views are equal."""
        lines = self.frame.lines
        total = lines[index]
        unclaimed = self._open[: -reach - 1 : -1]
        amounts = self.amounts(index, reach)
        listed = set(amounts)
        kind = total.kind
        seen = self.passed(reach)
        views = {
            View.OPEN: amounts,
            View.OUTER: [i for i in amounts if lines[i].parent not in listed],
            View.NAMESAKES: self.namesakes(index)[: -reach - 1 : -1],
            View.ALIKE: [i for i in unclaimed if lines[i].kind == kind],
            View.TOTALS: [i for i in seen if i in self.totals or lines[i].has(Cue.TOTAL)],
            View.ALL: seen,
            View.ALTERNATE: [] if self.frame.down else seen[1::2],
        }
        distinct: dict[View, list[int]] = {}
        for view, members in views.items():
            if len(members) > 1 and members not in distinct.values():
                distinct[view] = members
        return distinct

    def namesakes(self, index: int) -> list[int]:
        """The passed lines with the same label, farthest first."""
        line = self.frame.lines[index]
        return self._namesakes[line.words] if line.label else []

    def passed(self, reach: int) -> list[int]:
        """The last lines that were passed, nearest first."""
        return self._seen[: -reach - 1 : -1]

    def revise(self, index: int, terms: Terms) -> None:
        """Give a passed line other parts, which a later total has revealed."""
        if (earlier := self.totals.get(index)) and self._total_of.get(earlier[0][0]) == index:
            del self._total_of[earlier[0][0]]
        self.totals[index] = terms
        self._total_of[terms[0][0]] = index

    @property
    def open_count(self) -> int:
        return len(self._open)

    def amounts(self, index: int, reach: int) -> list[int]:
        """The nearest unclaimed lines, without the percentages and the "of which" lines."""
        lines = self.frame.lines
        total = lines[index]
        takes_memos = self.backwards or total.has(Cue.OF_WHICH)
        return [
            i
            for i in self._open[: -reach - 1 : -1]
            if (total.percent > 0 or not lines[i].is_percent)
            and (takes_memos or not lines[i].has(Cue.OF_WHICH))
        ]

    def with_subtotals(self, terms: Terms) -> Terms:
        """The same sum, with a subtotal in place of any group of lines that has one."""
        signs = dict(terms)
        pending = [line for line, _ in terms]
        while pending:
            line = pending.pop()
            total = self._total_of.get(line)
            if total is None or line not in signs:
                continue
            parts = self.totals[total]
            sign = signs[line] * dict(parts)[line] if len(parts) <= len(signs) else 0
            if (
                sign
                and signs.get(total) != sign
                and all(signs.get(part) == sign * own for part, own in parts)
            ):
                for part, _ in parts:
                    del signs[part]
                if signs.pop(total, None) is None:  # or else the two cancel
                    signs[total] = sign
                    pending.append(total)
        return tuple(sorted(signs.items(), reverse=not self.backwards))

    def _claim(self, terms: Terms) -> bool:
        """Close a total's parts. If it adjoins them, as this returns, what it skips goes too."""
        parts = {line for line, _ in terms}
        farthest = terms[-1][0]
        adjoins = (
            bool(self._open)
            and self._open[-1] in parts
            and farthest in self._open[-len(parts) - 8 :]
        )
        kept = []
        while self._open and (
            self._open[-1] <= farthest if self.backwards else self._open[-1] >= farthest
        ):
            line = self._open.pop()
            if line not in parts and not adjoins:
                kept.append(line)
        self._open += reversed(kept)
        return adjoins
