"""Columns from vertical rules and from the white space that most lines share."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from itertools import accumulate, pairwise
from statistics import median

from crossfoot.ingest.pdf.tables.phrases import Line, Phrase
from crossfoot.ingest.pdf.tables.ruling import Ruling, levels
from crossfoot.ingest.pdf.tables.wording import (
    Kind,
    ends_open,
    is_list_mark,
    kind_of,
    starts_midway,
)

NARROW_GAP = 0.45  # ems: wider than a plain space, so that a column may end there
Gap = tuple[float, float]
Pair = tuple[Phrase, Phrase]


@dataclass(slots=True)
class Columns:
    borders: list[float]  # between neighbours: one fewer than there are columns
    ruled: set[float]  # the borders that are drawn, for some rows at least
    extents: list[Gap]  # of the text in each column

    def __len__(self) -> int:
        return len(self.borders) + 1

    def at(self, x: float) -> int:
        return bisect_left(self.borders, x)

    def under(self, phrase: Phrase) -> tuple[int, int]:
        """The first and the last column that the phrase stands in."""
        inset = min(0.3 * phrase.size, phrase.width / 2)
        return self.at(phrase.x0 + inset), self.at(phrase.x1 - inset)

    def width(self, first: int, last: int) -> float:
        return self.extents[last][1] - self.extents[first][0]

    def centre(self, first: int, last: int) -> float:
        return (self.extents[first][0] + self.extents[last][1]) / 2


def find_columns(lines: list[Line], ruling: Ruling) -> tuple[Columns, list[Line]]:
    """The columns, and the lines with one phrase for each cell that they pass through."""
    pieces = [[piece for phrase in line for piece in _pieces(phrase)] for line in lines]
    ruled = _ruled_borders(pieces, ruling)
    borders = sorted(ruled + _white_borders(pieces, ruled))
    columns = Columns(borders, {x for x in ruled if _is_mostly_drawn(x, lines, ruling)}, [])
    rejoined = [_rejoin(line, columns, ruling) for line in pieces]
    columns.extents = measure_columns(columns, rejoined)
    return columns, [_parted_line(line, columns) for line in rejoined]


def _parted_line(line: Line, columns: Columns) -> Line:
    """The line with its run-together cells parted, if that leaves it with no spanning cell."""
    parted = [part for phrase in line for part in _parted(phrase, columns)]
    if len(parted) == len(line) or any(len(set(columns.under(part))) > 1 for part in parted):
        return line
    return parted


def _is_mostly_drawn(x: float, lines: list[Line], ruling: Ruling) -> bool:
    rows = [line for line in lines if len(line) > 1]
    drawn = sum(bool(ruling.vertical.crossing(x - 3, x + 3, row[0].middle)) for row in rows)
    return drawn > 0.55 * len(rows)


def _parted(phrase: Phrase, columns: Columns) -> list[Phrase]:
    """Cells that only a space parts are told from a spanning one by each lining up exactly."""
    first, last = columns.under(phrase)
    if first == last or columns.borders[first] in columns.ruled:
        return [phrase]
    for position in range(1, len(phrase.words)):
        if phrase.words[position].x0 < columns.extents[first][1] - 1:
            continue
        head, rest = phrase.split(position)
        if head.x1 > columns.extents[first + 1][0] or not _lines_up(head, columns.extents[first]):
            continue
        if _lines_up(rest, columns.extents[first + 1]) and columns.under(rest)[1] == first + 1:
            rest_parts = [rest]
        elif len(rest_parts := _parted(rest, columns)) == 1:
            continue
        if rest.x0 - head.x1 > 0.2 * phrase.size and not (
            starts_midway(rest.text) or ends_open(head.text)
        ):
            return [head, *rest_parts]
    return [phrase]


def _lines_up(phrase: Phrase, extent: Gap) -> bool:
    x0, x1 = extent
    return (
        min(abs(phrase.x0 - x0), abs(phrase.x1 - x1), abs(phrase.centre - (x0 + x1) / 2))
        < 0.1 * phrase.size
    )


def measure_columns(columns: Columns, lines: list[Line]) -> list[Gap]:
    """How far each column's own text reaches."""
    members: list[list[Phrase]] = [[] for _ in range(len(columns))]
    for line in lines:
        for phrase in line:
            first, last = columns.under(phrase)
            if first == last:
                members[first].append(phrase)
    edges = [min(line[0].x0 for line in lines), *columns.borders, max(li[-1].x1 for li in lines)]
    return [
        (min(p.x0 for p in own), max(p.x1 for p in own)) if own else sides
        for own, sides in zip(members, pairwise(edges), strict=True)
    ]


def _pieces(phrase: Phrase) -> list[Phrase]:
    """The phrase, cut wherever a tight table could have a border."""
    for position, (left, right) in enumerate(pairwise(phrase.words), 1):
        gap = (right.x0 - left.x1) / phrase.size
        if gap < 0.15 or right.raised or (phrase.is_value and not left.text[-1].isdigit()):
            continue
        both_amounts = _is_whole_amount(left.text) and kind_of(right.text) is Kind.FIGURE
        if (both_amounts and right.text[0].isdigit()) or (gap > NARROW_GAP and not phrase.is_value):
            head, rest = phrase.split(position)
            return [head, *_pieces(rest)]
    return [phrase]


def _is_whole_amount(text: str) -> bool:
    """Whether it can't be the first group of a figure whose thousands are spaced."""
    return (
        text[-1].isdigit() and any(mark in text for mark in ".,") and kind_of(text) is Kind.FIGURE
    )


def _ruled_borders(lines: list[Line], ruling: Ruling) -> list[float]:
    centres = sorted(phrase.centre for line in lines for phrase in line)
    borders: list[float] = []
    passed = 0
    for level in levels(ruling.vertical.all):
        x = level[0].at
        beside = [li for li in lines if any(s.start <= li[0].middle <= s.end for s in level)]
        if not beside or any(p.x0 + p.size < x < p.x1 - p.size for li in beside for p in li):
            continue
        count = bisect_left(centres, x)
        if passed < count < len(centres):
            borders.append(x)
            passed = count
    return borders


def _white_borders(lines: list[Line], ruled: list[float]) -> list[float]:
    """Places one border after another where it parts the most neighbours and cuts the least."""
    phrases = [phrase for line in lines for phrase in line]
    neighbours = [pair for line in lines for pair in pairwise(line)] + _beside_group_labels(lines)
    pairs = [
        (left, right)
        for left, right in neighbours
        if left.x1 < right.x0
        and bisect_left(ruled, left.centre) == bisect_left(ruled, right.centre)
    ]
    edges = sorted({x for phrase in phrases for x in (phrase.x0, phrase.x1)})
    index = {x: position for position, x in enumerate(edges)}
    # Text may span columns and a figure hardly ever does, so to cut one costs much more.
    costly = phrases + [phrase for phrase in phrases if phrase.is_value] * 4
    cut = _coverage([(index[p.x0], index[p.x1]) for p in costly], len(edges))
    borders: list[float] = []
    while pairs:
        parted = _coverage([(index[left.x1], index[right.x0]) for left, right in pairs], len(edges))
        best = max(
            (position for position in range(len(edges) - 1) if parted[position]),
            key=lambda at: (parted[at] - 2 * cut[at], edges[at + 1] - edges[at]),
        )
        x = (edges[best] + edges[best + 1]) / 2
        here = [pair for pair in pairs if pair[0].x1 < x < pair[1].x0]
        pairs = [pair for pair in pairs if not pair[0].x1 < x < pair[1].x0]
        if here and _is_border(x, here, phrases, sorted(ruled + borders), len(ruled)):
            borders.append(x)
        elif not here:
            break
    return borders


def _beside_group_labels(lines: list[Line]) -> list[Pair]:
    """A label that is centred between two rows is the neighbour of both."""
    return [
        (line[0], row[0])
        for upper, line, lower in zip(lines, lines[1:], lines[2:], strict=False)
        if lower[0].middle - upper[0].middle < 1.8 * line[0].size
        and line[0].x1 < min(upper[0].x0, lower[0].x0)
        for row in (upper, lower)
    ]


def _coverage(intervals: list[tuple[int, int]], count: int) -> list[int]:
    steps = [0] * count
    for start, end in intervals:
        steps[start] += 1
        steps[end] -= 1
    return list(accumulate(steps))


def _is_border(
    x: float, pairs: list[Pair], phrases: list[Phrase], borders: list[float], ruled_count: int
) -> bool:
    cuts = [phrase for phrase in phrases if phrase.x0 < x < phrase.x1]
    cut = len(cuts)
    figures = sum(right.is_value for _, right in pairs)
    width = median((right.x0 - left.x1) / right.size for left, right in pairs)
    if all(is_list_mark(left.text) for left, _ in pairs) and not figures and width < 2:
        return False
    all_ruled = ruled_count > max(1, len(borders) - ruled_count)
    midway = sum(ends_open(left.text) or starts_midway(right.text) for left, right in pairs)
    if all_ruled and midway > len(pairs) / 3 and figures < len(pairs) / 2:
        return False  # the stretched spaces of justified text
    between_figures = any(left.kind is Kind.FIGURE and right.is_value for left, right in pairs)
    if (
        width > 1.2
        and (figures > max(1, cut) or between_figures)
        and not any(p.is_value for p in cuts)
    ):
        return True
    if width > 1.5 and figures > max(1, cut):
        return True
    if width >= 0.8 and not all_ruled:
        return len(pairs) + sum(left.is_value and right.is_value for left, right in pairs) > cut
    # Among ruled columns, or where it is narrow, a gap must run through most of the rows.
    column = bisect_right(borders, x)
    inside = [phrase for phrase in phrases if bisect_right(borders, phrase.centre) == column]
    rows = len({round(phrase.middle) for phrase in inside})
    fewer_side = min(sum(p.x1 < x for p in inside), sum(p.x0 > x for p in inside))
    if width >= 0.8 and fewer_side > 1 + 2 * cut:
        return True
    if figures or any(left.is_value for left, _ in pairs):
        return len(pairs) >= max(2, 0.5 * rows) and cut <= (len(pairs) + figures) / 2
    return len(pairs) >= max(3, 0.7 * rows) and (width >= 0.8 or not all_ruled)


def _rejoin(line: Line, columns: Columns, ruling: Ruling) -> Line:
    joined = line[:1]
    for phrase in line[1:]:
        left = joined[-1]
        same_column = columns.under(left)[1] >= columns.under(phrase)[0]
        border = columns.borders[columns.under(left)[1]] if not same_column else 0.0
        # A space in a spanning cell may happen to lie on a border that isn't drawn in this row.
        spaced = (
            border in columns.ruled
            and phrase.x0 - left.x1 < 0.8 * phrase.size
            and not phrase.is_value
            and not ruling.vertical.crossing(left.centre, phrase.centre, phrase.middle)
        )
        if same_column or spaced:
            joined[-1] = left.joined(phrase)
        else:
            joined.append(phrase)
    return joined
