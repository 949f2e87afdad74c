"""Words joined into phrases, the runs of text that no column gap divides, and those into lines."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate, pairwise
from operator import attrgetter

from crossfoot.core.grouping import group_by, runs_of
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import CURRENCY
from crossfoot.core.locations import Box, enclosing
from crossfoot.ingest.pdf.page.elements import Word
from crossfoot.ingest.pdf.tables.ruling import Strokes
from crossfoot.ingest.pdf.tables.wording import TextType, kind_of, starts_midway

# Distances are in ems, that is, in units of the font's size.
WORD_GAP = 0.8  # wider than a space, even in most justified text
FIGURE_GAP = 0.42  # wider than the space that groups thousands
SAME_BASELINE = 0.3
LABEL_OFFSET = 0.7  # from a label to its figures: less than from one line to the next
MARK_REACH = 2.5  # from a figure to its footnote mark, where the marks have a column of their own
LEVEL_MARK_REACH = 1.2  # the same for one that isn't raised, and so might stand for a figure

_SUPERSCRIPTS = str.maketrans("0123456789()+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺⁻⁻")
_OPENING = pattern(rf"[-−]?{CURRENCY} ?\(?|[(△▲]")
_SIGN = pattern(rf"[-−]?{CURRENCY}?\(?")
_MARKS = re.compile(r"(?:(?:\(?(?:[a-z]|\d\d?)\)|\[\w\]|[a-z\d]\b|[*†‡]),? ?)+")
_LETTER_MARKS = re.compile(r"(?:\([a-z]\),? ?)+")
_MIRRORED = re.compile(r"\) ?\d[\d.,' ]*%?\(")
_DIGIT_MARK = re.compile(r"\([1-9]\)")
_BAND = re.compile(r"(\d{1,3}) ?[-–] ?(\d{1,3})")
_CLOSING = re.compile(r"\)? ?[%％]\)?|\)")


class Phrase:
    """Words on one baseline. `first` and `last` are their places in the order of drawing."""

    def __init__(self, words: list[Word], first: int, last: int) -> None:
        self.words = words
        self.first = first
        self.last = last
        plain = [word for word in words if not word.raised] or words
        main = max(plain, key=attrgetter("size"))
        self.size = main.size
        self.top = main.top
        self.bottom = main.bottom
        self.middle = (main.top + main.bottom) / 2
        self.x0 = words[0].x0
        self.x1 = max(words[-1].x1, plain[-1].x1)
        self.text = _text_of(words)
        self.kind = kind_of(self.text if len(plain) == len(words) else _text_of(plain))
        # A figure's sign may stand far to its left, even under the column before.
        signed = self.is_value and len(words) > 1 and _SIGN.fullmatch(words[0].text)
        self.start = words[1].x0 if signed else self.x0

    @property
    def centre(self) -> float:
        return (self.x0 + self.x1) / 2

    @property
    def width(self) -> float:
        return self.x1 - self.x0

    @property
    def is_value(self) -> bool:
        return self.kind is TextType.FIGURE or self.kind is TextType.NIL

    @property
    def bold(self) -> bool:
        return all(word.bold for word in self._lettered())

    @property
    def italic(self) -> bool:
        return all(word.italic for word in self._lettered())

    def _lettered(self) -> list[Word]:
        lettered = [w for w in self.words if not w.raised and any(map(str.isalnum, w.text))]
        return lettered or self.words

    def joined(self, right: "Phrase") -> "Phrase":
        first, last = min(self.first, right.first), max(self.last, right.last)
        return Phrase(self.words + right.words, first, last)

    def split(self, position: int) -> tuple["Phrase", "Phrase"]:
        cut = self.first + position
        return (
            Phrase(self.words[:position], self.first, cut - 1),
            Phrase(self.words[position:], cut, self.last),
        )


Line = list[Phrase]
"""Phrases on one baseline, from the left."""


def read_phrases(words: list[Word], vertical: Strokes) -> list[Phrase]:
    """The phrases of a page, line by line from the top."""
    runs = runs_of(words, partial(_follows, vertical))
    ends = accumulate(map(len, runs))
    phrases = [Phrase(run, end - len(run), end - 1) for run, end in zip(runs, ends, strict=True)]
    lines = [_mend(line, vertical) for line in group_lines(_attach_scripts(phrases))]
    _level_labels(lines)
    return [phrase for line in lines for phrase in line]


def _level_labels(lines: list[Line]) -> None:
    """A label at the top of its cell, beside figures at the foot of theirs, is of their line."""
    moves: list[tuple[Line, float]] = []
    for at, row in enumerate(lines):
        if len(row) < 2 or not (row[0].is_value and row[1].is_value):
            continue
        first = row[0]
        near = [
            line
            for line in lines[max(at - 1, 0) : at] + lines[at + 1 : at + 2]
            if abs(line[0].middle - first.middle) < LABEL_OFFSET * first.size
        ]
        # A label of two lines may be centred on the figures.
        if len(near) == 1 and all(it.kind is TextType.TEXT and it.x1 < first.x0 for it in near[0]):
            moves.append((near[0], first.middle))
    # One table's labels are all off by as much, unlike the lines of prose beside a table.
    for alike in group_by(moves, lambda move: round(move[1] - move[0][0].middle)).values():
        midway = sum(starts_midway(label[0].text) for label, _ in alike)
        if len(alike) > 2 and 3 * midway < len(alike):
            for label, middle in alike:
                for phrase in label:
                    phrase.middle = middle


def turned_phrase(word: Word) -> Phrase:
    """Text that reads up or down, as if it were one short line at its middle."""
    middle = (word.top + word.bottom) / 2
    flat = replace(word, top=middle - word.size / 2, bottom=middle + word.size / 2)
    return Phrase([flat], -2, -2)


def group_lines(phrases: Iterable[Phrase]) -> list[Line]:
    lines: list[Line] = []
    limit = float("-inf")
    for phrase in sorted(phrases, key=attrgetter("middle")):
        if phrase.middle > limit:
            lines.append([])
            limit = phrase.middle + SAME_BASELINE * phrase.size
        lines[-1].append(phrase)
    for line in lines:
        line.sort(key=attrgetter("x0"))
    return lines


def line_text(line: Line) -> str:
    return " ".join(phrase.text for phrase in line)


def has_values(line: Line) -> bool:
    """Whether a figure or a nil follows the line's first phrase."""
    return any(phrase.is_value for phrase in line[1:])


def are_bands(line: Line) -> bool:
    """Whether the line's figures are ranges that follow on, as in headings: `1-3`, `3-5`."""
    bands = [_BAND.fullmatch(phrase.text) for phrase in line if phrase.is_value]
    return all(bands) and any(
        0 <= int(other[1]) - int(one[2]) <= 1 for one, other in pairwise(filter(None, bands))
    )


def enclose(phrases: list[Phrase]) -> Box:
    return enclosing([(it.x0, it.top, it.x1, it.bottom) for it in phrases])


def gap_between(upper: Line, lower: Line) -> float:
    """The white space between two lines, in ems."""
    return (lower[0].top - upper[0].bottom) / min(upper[0].size, lower[0].size)


def _text_of(words: list[Word]) -> str:
    """Raised digits become superscript characters, so that no mark is read as part of a figure."""
    parts = []
    for word in words:
        if word.space_before:
            parts.append(" ")
        is_mark = word.raised and "±" not in word.text and "." not in word.text[:-1]
        parts.append(word.text.translate(_SUPERSCRIPTS) if is_mark else word.text)
    text = "".join(parts).strip()
    # Where a word processor runs from right to left, it stores each bracket as its mirror image.
    return f"({text[1:-1]})" if text[:1] == ")" and _MIRRORED.fullmatch(text) else text


def _follows(vertical: Strokes, run: list[Word], word: Word) -> bool:
    before = run[-1]
    size = before.size if before.size > word.size else word.size
    gap = word.x0 - before.x1
    if gap > WORD_GAP * size or word.x0 < before.x0 - 0.5 * size:
        return False
    if word.bottom != before.bottom:
        shift = abs(word.top + word.bottom - before.top - before.bottom) / 2
        is_script = min(before.size, word.size) < 0.9 * max(size, run[0].size)
        if shift > (0.8 if is_script and gap < 0.4 * size else SAME_BASELINE) * size:
            return False
    if word.text == "$" and gap > (FIGURE_GAP if before.text[-1].isalpha() else 0.1) * size:
        return False
    if gap > FIGURE_GAP * size and not (before.text[-1].isalpha() or word.text[0].isalpha()):
        return False
    return gap < 0.5 or not _ruled_apart(before, word, vertical)


def _ruled_apart(left: Word, right: Word, vertical: Strokes) -> bool:
    middle = (right.top + right.bottom) / 2
    return bool(vertical.all and vertical.crossing(left.x1 - 0.5, right.x0 + 0.5, middle))


def _mend(line: Line, vertical: Strokes) -> Line:
    """Joins what belongs together but was drawn apart, such as a currency sign and its figure."""
    mended = line[:1]
    for phrase in line[1:]:
        left = mended[-1]
        if _belong_together(left, phrase, len(mended) == 1) and not _ruled_apart(
            left.words[-1], phrase.words[0], vertical
        ):
            mended[-1] = left.joined(phrase)
        elif not (phrase.text == ")" and left.is_value and _is_closed(mended)):
            mended.append(phrase)
    return mended


def _is_closed(line: Line) -> bool:
    """Whether no bracket is open, so that one more is the rest of a mark, and negates nothing."""
    text = line_text(line)
    return text.count("(") <= text.count(")")


def _belong_together(left: Phrase, right: Phrase, opens_line: bool) -> bool:
    gap = (right.x0 - left.x1) / max(left.size, right.size)
    if right.is_value and _OPENING.fullmatch(left.text):
        # A currency's code may also be the label of a row.
        return gap < (30 if not left.text.isalpha() else 1 if opens_line else 4)
    if left.is_value and _CLOSING.fullmatch(right.text):
        return gap < 1.5 and (right.text != ")" or "(" in left.text or gap < 0.3)
    if left.text[-1] == "±" or right.text[0] == "±":
        return gap < 1
    if gap <= -0.3:  # stacked, as the indices of a symbol are
        return right.first == left.last + 1 and not (left.is_value and right.is_value)
    return gap < 0.3 and not (left.is_value and right.text[0] == "$")


def _attach_scripts(phrases: list[Phrase]) -> list[Phrase]:
    """Gives footnote marks and indices that were drawn out of turn to the text before them."""
    phrases.sort(key=attrgetter("middle"))
    middles = [phrase.middle for phrase in phrases]
    attached = set()
    for position, mark in enumerate(phrases):
        is_mark = len(mark.words) < 4 and _MARKS.fullmatch(_as_printed(mark))
        if len(mark.text) > 7 and not is_mark:
            continue
        start = bisect_left(middles, mark.middle - 0.7 * mark.size)
        end = bisect_left(middles, mark.middle + mark.size)
        near = [at for at in range(start, end) if at not in attached and at != position]
        if (host := next((at for at in near if _is_script(mark, phrases[at])), None)) is not None:
            phrases[host] = _with_script(phrases[host], mark)
            attached.add(position)
        elif is_mark:
            left = (at for at in near if phrases[at].x1 <= mark.x0)
            host = max(left, key=lambda at: phrases[at].x1, default=None)
            if host is not None and _is_far_mark(mark, phrases[host]):
                phrases[host] = with_far_mark(phrases[host], mark)
                attached.add(position)
    return [phrase for position, phrase in enumerate(phrases) if position not in attached]


def _as_printed(phrase: Phrase) -> str:
    return " ".join([word.text for word in phrase.words])


def _is_script(mark: Phrase, host: Phrase) -> bool:
    touches = -0.6 * host.size < mark.x0 - host.x1 < 0.4 * host.size
    return touches and mark.size < 0.86 * host.size


def _is_raised(mark: Phrase, host: Phrase) -> bool:
    return mark.bottom < host.bottom - 0.25 * host.size


def _is_far_mark(mark: Phrase, host: Phrase) -> bool:
    gap = (mark.x0 - host.x1) / host.size
    follows_figure = host.is_value or _CLOSING.fullmatch(host.text) is not None
    if mark.size < 0.86 * host.size and _is_raised(mark, host):
        is_tiny = mark.size < 0.75 * host.size
        return gap < MARK_REACH and (follows_figure or (is_tiny and mark.words[0].text[0] == "("))
    if not follows_figure:
        return False
    if _DIGIT_MARK.fullmatch(mark.text):  # too near to be the next column's negative figure
        return gap < WORD_GAP and sum(map(str.isdigit, host.text)) > 3
    return gap < LEVEL_MARK_REACH and _LETTER_MARKS.fullmatch(_as_printed(mark)) is not None


def _with_script(host: Phrase, mark: Phrase) -> Phrase:
    raised = _is_raised(mark, host)
    words = [replace(word, raised=raised or word.raised) for word in mark.words]
    words[0].space_before = not raised and words[0].space_before
    last = mark.last if mark.first == host.last + 1 else host.last
    return Phrase(host.words + words, host.first, last)


def with_far_mark(host: Phrase, mark: Phrase) -> Phrase:
    """The mark takes no room, so that the figure still lines up with its column."""
    words = [replace(it, x0=host.x1, x1=host.x1, raised=True) for it in mark.words]
    words[0].space_before = False
    return _with_script(host, Phrase(words, mark.first, mark.last))
