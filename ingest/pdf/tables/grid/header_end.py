"""Where a table's header ends and its body starts."""

import re
from itertools import pairwise

from crossfoot.ingest.pdf.tables.grid.blocks import Layout
from crossfoot.ingest.pdf.tables.phrases import Line, are_bands
from crossfoot.ingest.pdf.tables.wording import TextType

MOST_HEADER_LINES = 12
_MOST_LABEL_LINES = 4  # above the first figures
_GROUPED = re.compile(r"\d[,.'’ ]\d{3}\b")


def count_header_lines(lines: list[Line], layout: Layout) -> int:
    figures = next((at for at, line in enumerate(lines) if _has_figures(line, layout)), None)
    # Headings in narrow columns, or in two languages, may rise far above the first label.
    tall = next((at for at, line in enumerate(lines) if not layout.columns.at(line[0].x0)), 0)
    most = MOST_HEADER_LINES
    if figures and figures <= tall + _MOST_LABEL_LINES:
        most = max(most, figures)
    ruled = [
        at
        for at, (upper, lower) in enumerate(pairwise(lines[: most + 1]), 1)
        if _is_ruled_across(upper, lower, layout)
    ]
    ruled = [at for at in ruled if any(_passes_labels(line, layout) for line in lines[:at])]
    if figures is None or figures > most:
        return ruled[0] if ruled else 1
    if ruled and (ruled[0] <= figures or _has_figures_as_headings(lines, ruled, figures, layout)):
        count = ruled[0]
        for later in ruled[1:]:
            if later <= figures and _is_lower_tier(lines[:count], lines[count:later], layout):
                count = later
        return count
    is_bilingual = _has_labels_on_both_sides(lines[figures:], layout)
    while figures and _holds_only_labels(lines[figures - 1], layout, is_bilingual):
        figures -= 1
    return figures


def _has_labels_on_both_sides(body: list[Line], layout: Layout) -> bool:
    """A report in two languages has one's labels on the left, and the other's on the right."""
    rows = [line for line in body if len(line) > 1 and _has_figures(line, layout)]
    return 2 * sum(row[-1].kind is TextType.TEXT and row[-2].is_value for row in rows) > len(rows)


def _holds_only_labels(line: Line, layout: Layout, is_bilingual: bool) -> bool:
    is_last = layout.columns.at(line[-1].centre) == len(layout.columns) - 1
    if is_bilingual and is_last and line[-1].kind is TextType.TEXT:
        line = line[:-1]
    return not (line and _passes_labels(line, layout))


def _has_figures(line: Line, layout: Layout) -> bool:
    values = [phrase for phrase in line if layout.columns.at(phrase.centre) > 0]
    years = sum(phrase.kind is TextType.YEAR for phrase in values)
    return sum(phrase.is_value for phrase in values) > years and not are_bands(values)


def _passes_labels(line: Line, layout: Layout) -> bool:
    return layout.columns.under(line[-1])[0] > 0


def _is_ruled_across(upper: Line, lower: Line, layout: Layout) -> bool:
    rules = layout.ruling.horizontal.within(upper[0].middle, lower[0].middle)
    centres = [(x0 + x1) / 2 for x0, x1 in layout.columns.extents]
    return all(any(rule.start <= x <= rule.end for rule in rules) for x in centres)


def _has_figures_as_headings(
    lines: list[Line], ruled: list[int], figures: int, layout: Layout
) -> bool:
    """Whether the figures above the first rule are headings, such as sizes or shares."""
    above = lines[figures : ruled[0]]
    first_row = next((line for line in lines[ruled[0] :] if _has_figures(line, layout)), None)
    if first_row and _share_of_values(first_row) > 0.7 and max(map(_share_of_values, above)) < 0.4:
        return True  # a few numbers in long headings, such as the sections of a law
    if sum(_has_figures(line, layout) for line in above) > 1 or len(lines) < ruled[0] + 2:
        return False
    line = above[0]
    every_row_ruled = ruled[1:2] == [ruled[0] + 1] or len(ruled) > 3
    if figures == 0 or layout.columns.at(line[0].centre) > 0:
        return not every_row_ruled or not any(_GROUPED.search(p.text) for p in line)
    is_lower_tier = _passes_labels(lines[figures - 1], layout) and (
        len(line) > max(map(len, lines[:figures])) + 1
    )
    return len(above) == 1 and (is_lower_tier or not every_row_ruled)


def _share_of_values(line: Line) -> float:
    return sum(phrase.is_value for phrase in line[1:]) / max(len(line) - 1, 1)


def _is_lower_tier(upper: list[Line], lower: list[Line], layout: Layout) -> bool:
    """Whether the lines under a full rule still head the columns."""
    if not any(_passes_labels(line, layout) and len(line) > 1 for line in lower):
        return False
    return max(map(len, lower)) > max(map(len, upper)) or layout.columns.at(lower[0][0].centre) > 0
