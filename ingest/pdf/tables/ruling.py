"""A page's rules, joined where they were drawn in pieces, and questions about what they part."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from crossfoot.core.grouping import runs_of
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.elements import Rule

SAME_LINE = 1.2  # points between pieces that count as collinear
LARGEST_BREAK = 3.3  # points between pieces that count as one rule


class Stroke(NamedTuple):
    """A rule of either direction: where it lies across that direction, and its two ends."""

    at: float
    start: float
    end: float

    @property
    def length(self) -> float:
        return self.end - self.start


class Strokes:
    """Parallel rules, in order of position."""

    def __init__(self, strokes: Iterable[Stroke]) -> None:
        self.all = sorted(strokes)
        self._positions = [stroke.at for stroke in self.all]

    def within(self, low: float, high: float) -> list[Stroke]:
        return self.all[bisect_left(self._positions, low) : bisect_right(self._positions, high)]

    def crossing(self, low: float, high: float, through: float) -> list[Stroke]:
        """The rules between two positions that a line at right angles to them would meet."""
        return [s for s in self.within(low, high) if s.start <= through <= s.end]


@dataclass(frozen=True, slots=True)
class Ruling:
    horizontal: Strokes
    vertical: Strokes

    def inside(self, box: Box) -> "Ruling":
        x0, top, x1, bottom = box
        return Ruling(
            Strokes(s for s in self.horizontal.within(top, bottom) if s.start < x1 and s.end > x0),
            Strokes(s for s in self.vertical.within(x0, x1) if s.start < bottom and s.end > top),
        )


def read_ruling(horizontal: list[Rule], vertical: list[Rule]) -> Ruling:
    return Ruling(
        join_strokes(Stroke((r.top + r.bottom) / 2, r.x0, r.x1) for r in horizontal),
        join_strokes(Stroke((r.x0 + r.x1) / 2, r.top, r.bottom) for r in vertical),
    )


def shade_edges(shades: list[Rule]) -> list[Rule]:
    """The tops and bottoms of shades that stand side by side, as the cells of a row do."""
    edges = []
    ordered = sorted(shades, key=lambda shade: (round(shade.top), round(shade.bottom), shade.x0))
    for left, right in pairwise(ordered):
        level = abs(left.top - right.top) < 1 and abs(left.bottom - right.bottom) < 1
        if level and abs(right.x0 - left.x1) <= LARGEST_BREAK:
            edges += [Rule(left.x0, y, right.x1, y) for y in (left.top, left.bottom)]
    return edges


def join_strokes(pieces: Iterable[Stroke]) -> Strokes:
    joined: list[Stroke] = []
    for level in levels(sorted(pieces)):
        at, start, end = min(level, key=lambda piece: piece.start)
        for piece in sorted(level, key=lambda piece: piece.start):
            if piece.start > end + LARGEST_BREAK:
                joined.append(Stroke(at, start, end))
                at, start, end = piece
            end = max(end, piece.end)
        joined.append(Stroke(at, start, end))
    return Strokes(stroke for stroke in joined if stroke.length > 3)


def levels(strokes: list[Stroke]) -> list[list[Stroke]]:
    """Sorted strokes in groups that lie on one line."""
    return runs_of(strokes, lambda level, stroke: stroke.at - level[0].at <= SAME_LINE)
