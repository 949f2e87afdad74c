"""Telling titles, unit lines and notes from the rows of a table."""

import re
from itertools import takewhile
from statistics import median_high

from crossfoot.core.lexicon.terms import is_note
from crossfoot.core.lexicon.units import is_unit_line, unit_in
from crossfoot.ingest.formats.grids.raw import RawType, Row, has_figures, line_of

_FOOTNOTE_MARK = re.compile(r"[*†‡¹²³⁴⁵⁽]|\(?[\dA-Za-z]\)\s")


def is_footnote(text: str) -> bool:
    """Whether a line opens with a footnote's mark, or with a word such as "Source:"."""
    return _FOOTNOTE_MARK.match(text) is not None or is_note(text)


def caption_and_unit(lines: list[str]) -> tuple[str | None, str | None]:
    """The caption and the unit that the lines above a table give. The nearest line is last."""
    titles = [line for line in lines if not is_unit_line(line)]
    units = [line for line in lines if is_unit_line(line)] or [*filter(None, map(unit_in, titles))]
    return " ".join(titles) or None, units[-1] if units else None


def count_titles(rows: list[Row], gaps: list[int]) -> int:
    """How many leading rows stand above the table rather than in it."""
    wide = [row for row in rows if len(row) > 1]
    if not wide:  # a list: its heading is the line above its first figure
        return max(next((n for n, row in enumerate(rows) if has_figures(row)), 0) - 1, 0)
    width = median_high(map(len, wide))
    last_label_column = _last_label_column(wide)
    first_full = next(n for n, row in enumerate(rows) if _is_full(row, width))
    last_gap = max((n for n in range(first_full + 1) if gaps[n]), default=0)
    count = 0
    for position in range(first_full):
        row = rows[position]
        if row[0].last_row >= rows[first_full][0].row:
            break  # the corner of a header of several tiers
        at_left = row[0].column <= last_label_column
        if len(row) == 1:
            follows_titles = position == count and (at_left or is_unit_line(row[0].text))
            if follows_titles or gaps[position + 1]:
                count = position + 1
        elif at_left and (row[0].text.endswith(":") or position < last_gap):
            if has_figures(row) and not row[0].text.endswith(":"):
                break
            count = position + 1  # "Prepared by:", "A. Clerk"
        else:
            break
    if count == first_full > 0 and _opens_a_section(rows, gaps, count):
        return count - 1
    return count


def _last_label_column(rows: list[Row]) -> int:
    """The last column before the first figures in which a row's label starts."""
    starts = (row[0].column for row in rows if row[0].kind is RawType.WORDS and has_figures(row))
    figures = (cell.column for row in rows for cell in row[1:] if cell.kind is RawType.FIGURE)
    first_figures = min(figures, default=0)
    leftmost = min(row[0].column for row in rows)
    return max((start for start in starts if start < first_figures), default=leftmost)


def _is_full(row: Row, width: int) -> bool:
    return len(row) > 2 or (len(row) == 2 and (width <= 2 or row[1].colspan > 1))


def _opens_a_section(rows: list[Row], gaps: list[int], first: int) -> bool:
    """Whether the line on top of a table without a header names a section, as "Assets" does."""
    if gaps[first] or not has_figures(rows[first]) or is_unit_line(rows[first - 1][0].text):
        return False
    return any(len(row) == 1 for row in rows[first : len(rows) - count_notes(rows)])


def count_notes(rows: list[Row]) -> int:
    """How many trailing rows are lines of prose under the table."""
    return sum(1 for _ in takewhile(_is_prose, reversed(rows)))


def _is_prose(row: Row) -> bool:
    if len(row) == 1:
        return row[0].kind is RawType.WORDS
    return is_footnote(line_of(row)) and all(cell.kind is RawType.WORDS for cell in row[1:])
