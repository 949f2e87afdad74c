"""Which of the bands between a stack's rules are rows of one table."""

from itertools import pairwise
from math import inf
from statistics import median

from crossfoot.core.lexicon.terms import is_caption, is_note
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.tables.phrases import Line, gap_between, has_values, line_text
from crossfoot.ingest.pdf.tables.regions import PageText
from crossfoot.ingest.pdf.tables.ruling import Ruling, Stroke
from crossfoot.ingest.pdf.tables.wording import TextType

SAME_END = 4  # points by which the ends of a table's rules may differ
TOUCH = 2.5  # points between two rules that meet
INSIDE = 8  # points from a table's side to a rule between its columns, at least


def find_runs(stack: list[Stroke], text: PageText, ruling: Ruling) -> list[tuple[float, float]]:
    """The top and the bottom of each run of bands that may be one table."""
    x0, x1 = min(rule.start for rule in stack), max(rule.end for rule in stack)
    bands = [(x0, upper.at, x1, lower.at) for upper, lower in pairwise(stack)]
    contents = [text.lines(*band) for band in bands]
    dividers = [
        rule
        for rule in ruling.vertical.within(x0 + INSIDE, x1 - INSIDE)
        if _divides(rule, x0, x1, text)
    ]
    runs: list[tuple[float, float]] = []
    earlier: list[Line] | None = None  # the lines of the open run
    for position, (band, lines) in enumerate(zip(bands, contents, strict=True)):
        following = next((later for later in contents[position + 1 :] if later), [])
        if not all(map(text.is_free, lines)):
            belongs = False
        elif any(_runs_through(rule, band) for rule in dividers):
            belongs = True
        elif not lines:
            belongs = earlier is not None and _is_blank_row(band, contents[position + 1 :])
        else:
            belongs = (
                not _is_outside_box(band, lines, ruling)
                and not (earlier and _parts_tables(band, lines, earlier, following))
                and _holds_rows(band, lines, earlier or [])
            )
        if belongs:
            runs.append((band[1] if earlier is None else runs.pop()[0], band[3]))
        earlier = (earlier or []) + lines if belongs else None
    return runs


def _divides(rule: Stroke, x0: float, x1: float, text: PageText) -> bool:
    """Whether a vertical rule has text on both sides, or is too short to tell."""
    beside = text.touching(x0, rule.start, x1, rule.end)
    return len(beside) < 8 or len({phrase.centre < rule.at for phrase in beside}) == 2


def _runs_through(rule: Stroke, band: Box) -> bool:
    _, top, _, bottom = band
    slack = min(5, (bottom - top) / 4)
    return rule.start <= top + slack and rule.end >= bottom - slack


def _is_outside_box(band: Box, lines: list[Line], ruling: Ruling) -> bool:
    """Whether the band lies right above or below a box, whose sides don't enclose it."""
    x0, top, x1, bottom = band
    if sum(has_values(line) for line in lines) > len(lines) / 3:
        return False
    for x in (x0, x1):
        sides = ruling.vertical.within(x - 2 * SAME_END, x + 2 * SAME_END)
        ends = [min(abs(s.end - top), abs(s.start - bottom)) for s in sides if s.length > 20]
        if any(_runs_through(side, band) for side in sides) or min(ends, default=inf) > TOUCH:
            return False
    return True


def _parts_tables(band: Box, lines: list[Line], earlier: list[Line], following: list[Line]) -> bool:
    """Whether a band without columns lies between two tables, and is no section's label."""
    x0, _, x1, _ = band
    if sum(len(line) > 1 and not _is_prose(line, x1 - x0) for line in lines) > len(lines) / 3:
        return False
    is_titled = max(lines[0][0].size, lines[-1][0].size) > 1.15 * earlier[-1][0].size
    if is_titled or lines[-1][-1].text.endswith("."):
        return True
    had_figures = has_values(earlier[-1])
    height = (band[3] - band[1]) / lines[0][0].size / len(lines)
    leads_in = lines[-1][-1].text.endswith(":") and len(lines[-1][-1].words) > 5
    return had_figures and (height > 2.2 or leads_in) and _is_header(following)


def _is_header(lines: list[Line]) -> bool:
    cells = [phrase for line in lines for phrase in line[1:]]
    return bool(cells) and not any(phrase.is_value for phrase in cells)


def _is_blank_row(band: Box, later: list[list[Line]]) -> bool:
    """Whether an empty band is the gap of a double rule, or more rows of the table follow it."""
    row = next((line for lines in later for line in lines if len(line) > 1), None)
    if row is None:
        return False
    height = (band[3] - band[1]) / row[0].size
    figures = sum(phrase.is_value for phrase in row[1:]) >= len(row[1:]) / 2
    first = next(lines for lines in later if lines)
    is_section = len(first) == len(first[0]) == 1 and first[0][0].x0 < band[0] + row[0].size
    return (
        height < 0.8
        or (height < 2 and is_section)
        or (height < 3 and figures and row[0].kind is TextType.TEXT)
    )


def _holds_rows(band: Box, lines: list[Line], earlier: list[Line]) -> bool:
    x0, top, x1, bottom = band
    em = lines[0][0].size
    if any(line[0].x0 < x0 - em or line[-1].x1 > x1 + em for line in lines):
        return False
    if any(is_caption(line_text(line)) and len(line) < 3 for line in lines):
        return False
    if len(lines) > 1 and any(is_note(line[0].text) for line in lines[:3] if len(line) == 1):
        return False
    prose = [line for line in lines if _is_prose(line, x1 - x0)]
    paragraph = any(upper in prose and lower in prose for upper, lower in pairwise(lines))
    if paragraph or len(prose) > max(1, len(lines) / 3) or (not earlier and lines[0] in prose):
        return False
    if prose and not earlier and all(len(line) == 1 for line in lines):
        return False  # a heading and its introduction, under the last rule of another table
    above, below = (lines[0][0].top - top) / em, (bottom - lines[-1][0].bottom) / em
    gaps = [gap_between(upper, lower) for upper, lower in pairwise(lines)]
    if max(above, below, *gaps) > 4:
        return False
    if _opens_another(earlier[-1:], lines, [above, *gaps], (x0 + x1) / 2):
        return False
    return any(len(line) > 1 for line in lines) or (max(above, below) < 1.6 and len(lines) < 4)


def _is_prose(line: Line, width: float) -> bool:
    if line[-1].x1 - line[0].x0 < 0.75 * width or line[-1].is_value:
        return False
    gaps = [(right.x0 - left.x1) / right.size for left, right in pairwise(line)]
    widest_space = 1.5 if line[0].width > 0.3 * width else 1.1
    many_words = sum(len(phrase.words) - 1 for phrase in line) > max(4, 1.5 * len(line))
    return not gaps or (many_words and max(gaps) < widest_space)


def _opens_another(before: list[Line], lines: list[Line], gaps: list[float], centre: float) -> bool:
    """Whether figures, white space and then a header close the band: the next table's header."""
    if lines[-1][-1].x1 < centre:
        return False
    if not any(map(has_values, lines)):
        return (
            any(line[-1].is_value for line in before)
            and gaps[0] > 0.9
            and max(gaps) > (1 if len(lines) > 1 else 1.5)
        )
    return any(
        gaps[at] > max(1, 3 * median(gaps))
        and lines[at][-1].x0 > centre - 8 * lines[at][0].size
        and not has_values(lines[at])
        and has_values(lines[at - 1])
        for at in range(max(3, len(lines) - 3), len(lines))
    )
