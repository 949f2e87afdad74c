"""Where a table's columns part: at vertical rules, and in the white space that rows share."""

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise
from statistics import median

from crossfoot.ingest.pdf.tables.phrases import Line, Phrase
from crossfoot.ingest.pdf.tables.ruling import Ruling, levels
from crossfoot.ingest.pdf.tables.wording import (
    TextType,
    ends_open,
    is_list_mark,
    starts_midway,
    starts_with_currency,
)

PAIR_GAIN = 10  # for parting two neighbours
MOST_BORDERS_TRIED = 300  # far more than a table has columns; scattered text would go on and on
STRETCHED_SPACE = 0.8  # ems, at most
Pair = tuple[Phrase, Phrase]


def ruled_borders(lines: list[Line], ruling: Ruling) -> list[float]:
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


def white_borders(lines: list[Line], ruled: list[float]) -> list[float]:
    """Places one border after another where it parts the most neighbours and cuts the least."""
    phrases = [phrase for line in lines for phrase in line]
    neighbours = [pair for line in lines for pair in pairwise(line)] + _beside_group_labels(lines)
    pairs = [
        (left, right)
        for left, right in neighbours
        if left.x1 < right.x0
        and not _is_stretched_space(left, right)
        and bisect_left(ruled, left.centre) == bisect_left(ruled, right.centre)
    ]
    edges = sorted({x for phrase in phrases for x in (phrase.x0, phrase.x1)})
    index = {x: position for position, x in enumerate(edges)}
    cut = _coverage([(index[p.x0], index[p.x1], _cost(p)) for p in phrases], len(edges))
    borders: list[float] = []
    for _ in range(MOST_BORDERS_TRIED):
        if not pairs:
            break
        parted = _coverage([(index[a.x1], index[b.x0], PAIR_GAIN) for a, b in pairs], len(edges))
        best = max(
            (position for position in range(len(edges) - 1) if parted[position]),
            key=lambda at: (parted[at] - cut[at], edges[at + 1] - edges[at]),
        )
        x = (edges[best] + edges[best + 1]) / 2
        here = [pair for pair in pairs if pair[0].x1 < x < pair[1].x0]
        pairs = [pair for pair in pairs if not pair[0].x1 < x < pair[1].x0]
        if not here:
            break
        if _is_border(x, here, phrases, sorted(ruled + borders), len(ruled)):
            borders.append(x)
    return borders


def _is_stretched_space(left: Phrase, right: Phrase) -> bool:
    """Whether a sentence goes on over the gap, as in a justified label."""
    is_narrow = right.x0 - left.x1 < STRETCHED_SPACE * right.size
    return is_narrow and left.kind is right.kind is TextType.TEXT and starts_midway(right.text)


def _beside_group_labels(lines: list[Line]) -> list[Pair]:
    """A label that is centred between two rows is the neighbour of both."""
    return [
        (line[0], row[0])
        for upper, line, lower in zip(lines, lines[1:], lines[2:], strict=False)
        if lower[0].middle - upper[0].middle < 1.8 * line[0].size
        and line[0].x1 < min(upper[0].x0, lower[0].x0)
        for row in (upper, lower)
    ]


def _cost(phrase: Phrase) -> int:
    """Text may span columns and a figure hardly ever does, so to cut one costs much more."""
    return 10 * PAIR_GAIN if phrase.is_value else PAIR_GAIN - 1


def _coverage(intervals: list[tuple[int, int, int]], count: int) -> list[int]:
    """The weight that lies over each position, from starts, ends and weights."""
    steps = [0] * count
    for start, end, weight in intervals:
        steps[start] += weight
        steps[end] -= weight
    return list(accumulate(steps))


def _is_border(
    x: float, pairs: list[Pair], phrases: list[Phrase], borders: list[float], ruled_count: int
) -> bool:
    """Weighs the neighbours that a border at x would part against the phrases that it would cut."""
    cuts = [phrase for phrase in phrases if phrase.x0 < x < phrase.x1]
    figures = sum(right.is_value for _, right in pairs)
    width = median((right.start - left.x1) / right.size for left, right in pairs)
    all_ruled = ruled_count > max(1, len(borders) - ruled_count)
    # Some items of a list may look like figures, as `51% to 70%` does.
    may_be_list = width < 2 if not figures else width < 1 and figures < len(pairs)
    if may_be_list and all(is_list_mark(left.text) for left, _ in pairs):
        return False
    midway = sum(ends_open(left.text) or starts_midway(right.text) for left, right in pairs)
    if all_ruled and midway > len(pairs) / 3 and figures < len(pairs) / 2:
        return False  # the stretched spaces of justified text
    if width < 0.8 and not figures and midway > 2 * len(pairs) / 3:
        return False  # the spaces of a typewriter's font, which may stand under one another
    between = sum(left.kind is TextType.FIGURE and right.is_value for left, right in pairs)
    if width > 1.2 and figures > max(1, len(cuts)):
        return True
    if width > 1.2 and between and not any(phrase.is_value for phrase in cuts):
        return True
    if not cuts and all(left.is_value and starts_with_currency(r.text) for left, r in pairs):
        return True  # accounting formats put the sign at the very edge of its cell
    if width >= 0.8 and not all_ruled:
        return len(pairs) + between > len(cuts)
    column = bisect_right(borders, x)
    inside = [phrase for phrase in phrases if bisect_right(borders, phrase.centre) == column]
    return _runs_through(x, pairs, inside, len(cuts), wide=width >= 0.8, all_ruled=all_ruled)


def _runs_through(
    x: float, pairs: list[Pair], column: list[Phrase], cut: int, wide: bool, all_ruled: bool
) -> bool:
    """Among ruled columns, or where it is narrow, a gap must run through most of the rows."""
    rows = len({round(phrase.middle) for phrase in column})
    if wide and min(sum(p.x1 < x for p in column), sum(p.x0 > x for p in column)) > 1 + 2 * cut:
        return True
    figures = sum(left.is_value or right.is_value for left, right in pairs)
    if figures:
        return len(pairs) >= max(2, 0.5 * rows) and cut <= (len(pairs) + figures) / 2
    return len(pairs) >= max(3, 0.7 * rows) and (wide or not all_ruled)
