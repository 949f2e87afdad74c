"""Growing a region over the rows that follow it and the header that precedes it."""

from enum import Enum
from itertools import pairwise
from math import inf
from statistics import median

from crossfoot.core.lexicon.terms import is_caption, is_note
from crossfoot.core.lexicon.units import states_unit
from crossfoot.ingest.pdf.tables.phrases import (
    Line,
    Phrase,
    are_bands,
    gap_between,
    has_values,
    line_text,
)
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.wording import TextType, starts_midway

LONGEST_GAP = 4.5  # ems of white space inside a table
HEADER_REACH = 250  # points above the first row of figures
MOST_LINES_WITHOUT_FIGURES = 7
MOST_LABEL_LINES = 10  # between a header and the first figures, where narrow labels wrap


class Part(Enum):
    """What a line would be in the table."""

    FIGURES = "figures"
    LABEL = "label"  # it stays left of the figures
    WIDE = "wide"  # it runs from the labels into the figures: prose, or a long label
    HEAD = "head"  # words or years over the figures
    FOREIGN = "foreign"


class Outline:
    """Where a table's figures stand, as far as it is known."""

    def __init__(self, rows: list[Line], text: PageText) -> None:
        self.text = text
        self.em = median(row[-1].size for row in rows)
        self.left = min(row[0].x0 for row in rows)
        self.labels_end = max(row[0].x1 for row in rows if row[0].x0 < self.left + 8 * self.em)
        cells = [phrase for row in rows for phrase in row[1:]]
        self.figures = [(phrase.x0, phrase.x1) for phrase in cells if phrase.is_value]
        self.first_value_end = min(phrase.x1 for phrase in cells)
        self.first_value_start = min(phrase.x0 for phrase in cells)

    def part(self, line: Line) -> Part:
        words = line_text(line)
        if not self.text.is_free(line) or is_caption(words) or is_note(words):
            return Part.FOREIGN
        values = [phrase for phrase in line if not self._is_label(phrase)]
        if not values:
            wide = line[-1].x1 > self.first_value_start and (
                line[-1].x1 > self.first_value_end or line[0].x0 > self.left + 4 * self.em
            )
            return Part.WIDE if wide else Part.LABEL
        if any(phrase.is_value for phrase in values) and not _are_headings(values):
            return Part.FIGURES
        return Part.HEAD

    def _is_label(self, phrase: Phrase) -> bool:
        if phrase.x1 <= self.first_value_start:
            # A heading that is centred in a wide column may end before its figures start.
            middle_of_gap = (self.labels_end + self.first_value_start) / 2
            return phrase.x0 < self.labels_end or phrase.centre < middle_of_gap
        start = min(self.first_value_start - 6 * self.em, self.labels_end)
        return phrase.kind is TextType.TEXT and phrase.x0 < max(start, self.left + 2 * self.em)

    def ends_with_figures(self, phrase: Phrase) -> bool:
        return any(abs(phrase.x1 - x1) < self.em for _, x1 in self.figures)

    def covers_figures(self, line: Line) -> int:
        """How many of the line's phrases stand over or under figures."""
        return sum(any(p.x0 < x1 and p.x1 > x0 for x0, x1 in self.figures) for p in line)


def grow(region: Region, text: PageText, lane: tuple[float, float], rows: list[Line]) -> Region:
    """The region with the lines of its lane that go with `rows`, some of its rows of figures."""
    outline = Outline(rows, text)
    top = min(phrase.middle for phrase in region.lines[0]) - 0.01
    bottom = max(phrase.middle for phrase in region.lines[-1]) + 0.01
    later = text.lines(lane[0], bottom, lane[1], inf)
    below = _rows_below(region.lines[-1], later, outline, framed=region.frame is not None)
    earlier = text.lines(lane[0], top - HEADER_REACH, lane[1], top)
    above = _lines_above(region, earlier, outline)
    if any(has_values(line) and line[0].top < top - HEADER_REACH / 2 for line in above):
        # A long list may have rules only around its total.
        above = _lines_above(region, text.lines(lane[0], -inf, lane[1], top), outline)
    return Region(above + region.lines + below, region.frame)


def with_header_above(region: Region, text: PageText) -> Region:
    """Adds the line right above a region's top rule, if its words line up with the columns."""
    x0, top, x1, _ = region.box
    lines = text.lines(x0, top - 1.5 * region.em, x1, top)
    if not lines or len(lines[-1]) < 2 or not text.is_free(lines[-1]):
        return region
    header, cells = lines[-1], region.phrases
    is_headed = len(region.lines[0]) > 1 and not has_values(region.lines[0])
    is_labelled_row = has_values(header) and header[0].kind is TextType.TEXT
    if is_headed and is_labelled_row and not _are_headings(header):
        return region  # the last row of another table
    lined_up = all(
        any(abs(cell.x0 - phrase.x0) < 1.5 or abs(cell.x1 - phrase.x1) < 1.5 for cell in cells)
        for phrase in header
    )
    apart = all(right.x0 - left.x1 > 1.5 * right.size for left, right in pairwise(header))
    words = line_text(header)
    is_prose = is_caption(words) or words.endswith(".")
    if lined_up and apart and not is_prose and not _is_title(header, closed=False, apart=False):
        return Region([header, *region.lines], region.frame)
    return region


def _are_headings(values: Line) -> bool:
    years = sum(phrase.kind is TextType.YEAR for phrase in values)
    return years > sum(phrase.is_value for phrase in values) or are_bands(values)


def _rows_below(last: Line, lines: list[Line], outline: Outline, framed: bool) -> list[Line]:
    taken = 0
    waiting: list[Part] = []
    widest_gap, last_row = 0.0, last
    for position, line in enumerate(lines):
        part = outline.part(line)
        gap = gap_between(last, line)
        widest_gap = max(widest_gap, gap)
        if part is Part.FOREIGN or gap > (2 if framed and not taken else LONGEST_GAP):
            break
        if part is Part.FIGURES:
            values = [phrase for phrase in line if phrase.is_value]
            # The outline may be that of the columns' numbers, which are centred over the figures.
            is_astray = outline.covers_figures(values) < len(values) / 2
            if is_astray and (framed or widest_gap > 1) and not _stand_under(values, last_row):
                break
            if len(line) == 1 and (gap > 2 or not outline.ends_with_figures(line[0])):
                break  # a page number
            taken, waiting, widest_gap, last_row = position + 1, [], 0.0, line
        elif _ends_table(part, line, waiting, widest_gap, outline):
            break
        elif position == taken and gap < 0.5 and _is_last_words(part, line, last) and not framed:
            taken += 1
        elif not (
            waiting and gap < 0.7 and _is_last_words(part, line, last) and part is Part.LABEL
        ):
            waiting.append(part)  # but a wrapped label may be of any length
        last = line
    return lines[:taken]


def _stand_under(values: Line, row: Line) -> bool:
    figures = [phrase for phrase in row[1:] if phrase.is_value]
    return all(any(it.x0 < up.x1 and it.x1 > up.start for up in figures) for it in values)


def _ends_table(part: Part, line: Line, waiting: list[Part], gap: float, outline: Outline) -> bool:
    if len(waiting) >= MOST_LINES_WITHOUT_FIGURES or line[0].size > 1.3 * outline.em:
        return True
    is_sentence = line[-1].text.endswith((".", "。"))
    if part is Part.WIDE:
        return waiting.count(Part.WIDE) >= 2 or is_sentence
    if part is Part.LABEL:
        return is_sentence and Part.WIDE in waiting
    if part is Part.HEAD and outline.covers_figures(line):
        years = sum(phrase.kind is TextType.YEAR for phrase in line)
        return Part.WIDE in waiting or gap > (0.3 if years > 1 else 0.8) or years == len(line) > 1
    return False


def _is_last_words(part: Part, line: Line, row: Line) -> bool:
    """Whether the line ends the row above it, or is a row with words in the place of figures."""
    if part is Part.HEAD:
        return True
    return part is Part.LABEL and line[0].text[0].islower() and line[0].x0 >= row[0].x0 - 1


def _lines_above(region: Region, lines: list[Line], outline: Outline) -> list[Line]:
    first = region.lines[0]
    opening = [outline.part(line) for line in region.lines[:3]]
    has_header = Part.HEAD in opening and opening[0] is not Part.FIGURES
    closed = region.frame is not None and has_header  # by a rule above its header
    taken = passed = 0
    for line in reversed(lines):
        part, gap = outline.part(line), gap_between(line, first)
        if part is Part.FOREIGN or line[0].size > 1.35 * outline.em:
            break
        if has_header and gap > 0.6 and _ends_sentence(line):
            break  # two columns of prose look like a label and a heading
        is_section = part is Part.LABEL and not (has_header or region.frame)
        reach = _longest_gap_above(line, region.frame is not None, has_header, closed)
        if gap > (LONGEST_GAP if is_section else reach):
            break
        if part is Part.HEAD or (part is Part.FIGURES and not has_header):
            is_outside = closed and not _is_group_heading(line, gap, region, outline)
            if _is_title(line, is_outside, apart=has_header and gap > 0.5):
                break
            taken, passed = taken + passed + 1, 0
            has_header = has_header or part is Part.HEAD
        elif part is Part.LABEL and not (has_header or passed) and _begins_label(line, first):
            taken += 1
        elif not closed and _may_lie_under_header(part, line, gap, passed, has_header):
            passed += 1
        else:
            break
        first = line
    return lines[len(lines) - taken :]


def _begins_label(line: Line, row: Line) -> bool:
    """Whether the row's label is the rest of the long line right above it."""
    start, rest = line[0], row[0]
    is_long = len(start.words) > 3 and not start.text.endswith((".", ":"))
    is_next = gap_between(line, row) < 0.3 and -1 < rest.x0 - start.x0 < 2 * rest.size
    return is_long and is_next and starts_midway(rest.text)


def _ends_sentence(line: Line) -> bool:
    """Whether the line ends prose. A heading over several columns may end in a colon too."""
    prose = [it.text for it in line if len(it.words) > 3 or starts_midway(it.text)]
    return any(text.endswith((".", ":") if len(line) > 1 else ".") for text in prose)


def _longest_gap_above(line: Line, framed: bool, has_header: bool, closed: bool) -> float:
    if has_header:
        return 1.2 if closed else 1.5
    return 2 if framed and len(line) == 1 else 3.5  # one phrase further off is a running head


def _may_lie_under_header(
    part: Part, line: Line, gap: float, passed: int, has_header: bool
) -> bool:
    """Whether a label may be part of the table, given that a heading follows further up."""
    if has_header:
        return part is Part.LABEL and not passed and gap <= 0.2
    if part is Part.WIDE:
        return not passed and not line[-1].text.endswith(".")
    is_wrapped = gap < 0.3 and not line[-1].text.endswith(".")
    return passed < (MOST_LABEL_LINES if is_wrapped else 4)


def _is_group_heading(line: Line, gap: float, region: Region, outline: Outline) -> bool:
    """Whether one phrase over the top rule heads the figures. A title is centred on the table."""
    x0, _, x1, _ = region.box
    phrase, headings = line[0], region.lines[0][-1]
    alike = abs(phrase.size - headings.size) < 0.5 and len(phrase.words) <= 6
    over_figures = (
        phrase.x0 > outline.labels_end and phrase.centre > (x0 + x1) / 2 + 1.5 * outline.em
    )
    return len(line) == 1 and gap < 0.9 and alike and over_figures


def _is_title(line: Line, closed: bool, apart: bool) -> bool:
    """Whether a line over the figures is about the whole table, and no column's header."""
    if closed and (len(line) == 1 or any(len(phrase.words) > 6 for phrase in line)):
        return True
    words = line_text(line)
    if len(line) > 2 or not states_unit(words):
        return False
    if line[0].text.endswith(":") and line[-1].x0 - line[0].x1 > 6 * line[0].size:
        words = line[-1].text  # the first section's name is level with the unit
    return any(colon in words for colon in ":：") or (apart and len(line) == 1)
