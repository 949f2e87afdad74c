"""Parting a region that holds one table under another, as rules of one length often do."""

from itertools import groupby, pairwise

from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, enclose, gap_between
from crossfoot.ingest.pdf.tables.regions import Region
from crossfoot.ingest.pdf.tables.wording import TextType, starts_midway

_PROSE_WORDS = 7  # in a line, at least
_TITLE_SIZE = 1.3  # times that of the figures
_IN_LINE = 0.7  # ems by which two figures of one column may differ, as a bracket hangs
_TIGHT = 0.35  # ems of white space between the lines of one cell


def part_stacked(region: Region) -> list[Region]:
    """Cuts the region before each new header that follows prose, or that heads other columns."""
    runs = [(is_rows, list(run)) for is_rows, run in groupby(region.lines, _is_row)]
    between = [at for at in range(1, len(runs) - 1) if not runs[at][0]]
    headers = [at for at in between if _header_start(runs[at][1], runs[at + 1][1]) is not None]
    if not headers:
        return [region]
    parts: list[list[Line]] = [[line for _, run in runs[: headers[0]] for line in run]]
    for at, end in pairwise([*headers, len(runs)]):
        lines, lower = runs[at][1], [line for _, run in runs[at + 1 : end] for line in run]
        start = _header_start(lines, runs[at + 1][1]) or 0
        if _is_break(lines[:start], lower[0]) or _columns_differ(parts[-1], lower):
            parts[-1] += _last_words(parts[-1][-1], lines[:start])
            parts.append(lines[start:] + lower)
        else:
            parts[-1] += lines + lower
    return [_part_of(region, lines) for lines in parts] if len(parts) > 1 else [region]


def _is_row(line: Line) -> bool:
    years = sum(phrase.kind is TextType.YEAR for phrase in line)
    return len(_values(line)) > years


def _values(line: Line) -> list[Phrase]:
    return [phrase for phrase in line[1:] if phrase.is_value]


def _header_start(lines: list[Line], rows: list[Line]) -> int | None:
    """Where the headings of the rows begin, among the lines right above them."""
    left = min(row[0].x0 for row in rows)
    first_figure = min(phrase.x0 for row in rows for phrase in _values(row))
    start = None
    for at in reversed(range(len(lines))):
        line = lines[at]
        if _is_prose(line, rows[0]) and line[0].x0 < left + 3 * line[0].size:
            if start is not None or _is_title(line, rows[0]):
                break
            continue
        is_heading = line[-1].x1 > first_figure and line[-1].x0 > (left + first_figure) / 2
        if is_heading or (at and start == at + 1 and gap_between(line, lines[at + 1]) < _TIGHT):
            start = at
    if start is None:
        return None
    # The last lines of a right column of prose stand over the figures too.
    while start and start < len(lines) and _ends_paragraph(lines[start - 1], lines[start], rows[0]):
        start += 1
    end = max(row[-1].x1 for row in rows)
    headings = [it for line in lines[start:] for it in line if it.x1 > first_figure and it.x0 < end]
    return start if 2 * len(headings) >= max(len(_values(row)) for row in rows) else None


def _ends_paragraph(upper: Line, line: Line, row: Line) -> bool:
    is_more = _is_prose(line, row) or line[-1].text.endswith(".")
    return (
        len(line) == 1 and is_more and _is_prose(upper, row) and gap_between(upper, line) < _TIGHT
    )


def _is_title(line: Line, row: Line) -> bool:
    return line[0].size > _TITLE_SIZE * row[-1].size


def _is_prose(line: Line, row: Line) -> bool:
    """Whether the line is a title, or running text that reaches over the row's figures."""
    start = _values(row)[0].x0
    is_long = any(len(phrase.words) >= _PROSE_WORDS and phrase.x1 > start for phrase in line)
    return is_long or _is_title(line, row)


def _is_break(lines: list[Line], row: Line) -> bool:
    prose = [line for line in lines if _is_prose(line, row)]
    return len(prose) > 1 or any(
        _is_title(line, row) or line[-1].text.endswith((".", "。", ":")) for line in prose
    )


def _columns_differ(upper: list[Line], lower: list[Line]) -> bool:
    """Whether most figures of each part line up with none of the other."""
    above, below = ([_values(line) for line in part if _is_row(line)] for part in (upper, lower))
    if min(len(above), len(below)) < 2:
        return False
    ones, others = max(above, key=len), max(below, key=len)
    shared = sum(any(_are_in_line(one, other) for other in others) for one in ones)
    return shared <= min(len(ones), len(others)) / 2


def _are_in_line(one: Phrase, other: Phrase) -> bool:
    misses = one.x1 - other.x1, one.centre - other.centre, one.x0 - other.x0
    return min(map(abs, misses)) < _IN_LINE * one.size


def _last_words(row: Line, lines: list[Line]) -> list[Line]:
    """The first of the lines, if it ends the row's label, or the row is centred beside it."""
    gap = gap_between(row, lines[0]) if lines else _TIGHT
    return lines[:1] if gap < 0 or (gap < _TIGHT and starts_midway(lines[0][0].text)) else []


def _part_of(region: Region, lines: list[Line]) -> Region:
    if region.frame is None:
        return Region(lines)
    x0, top, x1, bottom = region.frame
    _, first, _, last = enclose([phrase for line in lines for phrase in line])
    top = top if lines[0] is region.lines[0] else first
    return Region(lines, (x0, top, x1, bottom if lines[-1] is region.lines[-1] else last))
