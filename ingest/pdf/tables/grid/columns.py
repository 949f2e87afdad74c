"""A table's columns, and its lines with one phrase for each cell."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from crossfoot.ingest.pdf.tables.grid.borders import ruled_borders, white_borders
from crossfoot.ingest.pdf.tables.phrases import WORD_GAP, Line, Phrase
from crossfoot.ingest.pdf.tables.ruling import Ruling
from crossfoot.ingest.pdf.tables.wording import (
    TextType,
    ends_open,
    kind_of,
    starts_midway,
    starts_with_currency,
)

NARROW_GAP = 0.45  # ems: wider than a plain space, so that a column may end there
_FOOTNOTE = re.compile(r"\(\d\d?\)")
_GROUPED = re.compile(r"[-(]?\d{1,3}(?:[,.'’]\d{3})+(?:[.,]\d\d)?\)?")
_BRACKETED = re.compile(r"\(\d[\d,.]*\)")
Extent = tuple[float, float]


@dataclass(slots=True)
class Columns:
    borders: list[float]  # between neighbours: one fewer than there are columns
    ruled: set[float]  # the borders that are drawn in most rows
    extents: list[Extent]  # of the text in each column

    def __len__(self) -> int:
        return len(self.borders) + 1

    def at(self, x: float) -> int:
        return bisect_left(self.borders, x)

    def under(self, phrase: Phrase) -> tuple[int, int]:
        """The first and the last column that the phrase stands in."""
        inset = min(0.3 * phrase.size, phrase.width / 2)
        last = self.at(phrase.x1 - inset)
        return min(self.at(phrase.start + inset), last), last

    def of_line(self, line: Line) -> list[tuple[int, int]]:
        """The columns of each phrase. A long label gives up the one in which a figure follows."""
        places = [self.under(phrase) for phrase in line]
        limits = [first - 1 for first, _ in places[1:]] + [len(self)]
        return [
            (first, max(first, min(last, limit)))
            for (first, last), limit in zip(places, limits, strict=True)
        ]

    def width(self, first: int, last: int) -> float:
        return self.extents[last][1] - self.extents[first][0]

    def centre(self, first: int, last: int) -> float:
        return (self.extents[first][0] + self.extents[last][1]) / 2


def find_columns(lines: list[Line], ruling: Ruling) -> tuple[Columns, list[Line]]:
    """The columns, and the lines with one phrase for each cell that they pass through."""
    pieces = [[piece for phrase in line for piece in _pieces(phrase, lines)] for line in lines]
    pieces = [_with_marks_joined(line, lines) for line in pieces]
    ruled = ruled_borders(pieces, ruling)
    borders = sorted(ruled + white_borders(pieces, ruled))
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


def _lines_up(phrase: Phrase, extent: Extent) -> bool:
    return misalignment(phrase, extent) < 0.1 * phrase.size


def misalignment(phrase: Phrase, extent: Extent) -> float:
    """By how many points a phrase misses the nearest of a column's left, right and centre."""
    x0, x1 = extent
    return min(abs(phrase.x0 - x0), abs(phrase.x1 - x1), abs(phrase.centre - (x0 + x1) / 2))


def measure_columns(columns: Columns, lines: list[Line]) -> list[Extent]:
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


def _pieces(phrase: Phrase, lines: list[Line]) -> list[Phrase]:
    """The phrase, cut wherever a tight table could have a border."""
    if _hangs_into_label(phrase, lines):
        return list(phrase.split(1))
    for position, (left, right) in enumerate(pairwise(phrase.words), 1):
        gap = (right.x0 - left.x1) / phrase.size
        if right is phrase.words[-1] and gap > 0.15 and _ends_in_column(phrase, lines):
            return list(phrase.split(position))
        if gap < 0.15 or right.raised:
            continue
        if _are_two_amounts(left.text, right.text) or (gap > NARROW_GAP and not phrase.is_value):
            head, rest = phrase.split(position)
            return [head, *_pieces(rest, lines)]
    return [phrase]


def _with_marks_joined(line: Line, lines: list[Line]) -> Line:
    if len(line) > 1 and _is_footnote_mark(line[1], line[0], lines):
        return [line[0].joined(line[1]), *line[2:]]
    return line


def _is_footnote_mark(phrase: Phrase, label: Phrase, lines: list[Line]) -> bool:
    """`(6)` after a label is a negative figure only if it stands in a column of figures."""
    if label.kind is not TextType.TEXT or not _FOOTNOTE.fullmatch(phrase.text):
        return False
    return phrase.x0 - label.x1 < WORD_GAP * label.size and not any(
        it is not phrase and it.start < phrase.x1 and it.x1 > phrase.x0 for it in _figures(lines)
    )


def _ends_in_column(label: Phrase, lines: list[Line]) -> bool:
    """Whether a label's last word, be it only a space away, is an amount in line with others."""
    before, last = label.words[-2:]
    if not (before.text[-1].isalpha() and _GROUPED.fullmatch(last.text) and not label.is_value):
        return False
    return sum(abs(it.x1 - last.x1) < 0.15 * label.size for it in _figures(lines)) > 1


def _hangs_into_label(phrase: Phrase, lines: list[Line]) -> bool:
    """Whether a figure's bracket all but touches a label that stands between columns of figures."""
    figure, *label = phrase.words
    if not (label and label[0].text[0].isalpha() and _BRACKETED.fullmatch(figure.text)):
        return False
    rows = ([word for it in line for word in it.words] for line in lines)
    return (
        sum(
            abs(right.x0 - label[0].x0) < 0.15 * phrase.size and bool(_GROUPED.fullmatch(left.text))
            for row in rows
            for left, right in pairwise(row)
        )
        > 1
    )


def _figures(lines: list[Line]) -> Iterator[Phrase]:
    return (phrase for line in lines for phrase in line[1:] if phrase.is_value)


def _are_two_amounts(left: str, right: str) -> bool:
    """Whether two words can't be groups of one figure whose thousands are spaced."""
    is_whole = left[-1].isdigit() and any(mark in left for mark in ".,") and right[0].isdigit()
    is_priced = (left[-1].isdigit() or left[-1] == ")") and starts_with_currency(right)
    return (is_whole or is_priced) and kind_of(left) is kind_of(right) is TextType.FIGURE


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
        overhangs = (
            phrase.is_value
            and columns.under(left)[0] < columns.under(phrase)[0]
            and (columns.under(left)[0] == 0 or phrase.x0 - left.x1 > WORD_GAP * phrase.size)
        )
        if (same_column and not overhangs) or spaced:
            joined[-1] = left.joined(phrase)
        else:
            joined.append(phrase)
    return joined
