"""Headings set flush left over figures set flush right, as a spreadsheet does by default.

Such a heading stands nearer to the figures on its left than to its own.
"""

from dataclasses import replace
from itertools import pairwise
from statistics import median

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, enclose, has_values

_PADDING = 0.8  # ems from one cell's figure to the next cell's heading, at most


def move_headings(lines: list[Line]) -> tuple[list[Line], dict[Box, Box]]:
    """The lines with such headings over their figures, and each moved box's true place."""
    first = next((at for at, line in enumerate(lines) if has_values(line)), 0)
    at = next((at for at in reversed(range(first)) if len(lines[at]) > 1), None)
    ends = _right_edges(lines[first:])
    if at is None or len(ends) < 2 or len(lines[at]) < len(ends):
        return lines, {}
    stub, headings = lines[at][: -len(ends)], lines[at][-len(ends) :]
    fit = all(heading.x1 < end for heading, end in zip(headings, ends, strict=True)) and all(
        0 < heading.x0 - end < _PADDING * heading.size
        for heading, end in zip(headings[1:], ends, strict=False)
    )
    far = any(end - h.x1 > 2 * h.size for h, end in zip(headings, ends, strict=True))
    labels_end = median(line[0].x1 for line in lines[first:])
    if not (fit and far) or headings[0].x0 < labels_end:
        return lines, {}
    moved = [_ending_at(heading, end) for heading, end in zip(headings, ends, strict=True)]
    places = {enclose([new]): enclose([old]) for new, old in zip(moved, headings, strict=True)}
    return [*lines[:at], stub + moved, *lines[at + 1 :]], places


def _right_edges(lines: list[Line]) -> list[float]:
    """Where each column of figures ends. A bracket may hang a little further."""
    ends = sorted(
        (phrase.x1, phrase.size) for line in lines for phrase in line[1:] if phrase.is_value
    )
    edges = [end for (end, size), (later, _) in pairwise(ends) if later - end > 0.5 * size]
    return edges + [end for end, _ in ends[-1:]]


def _ending_at(phrase: Phrase, end: float) -> Phrase:
    shift = end - phrase.x1
    words = [replace(word, x0=word.x0 + shift, x1=word.x1 + shift) for word in phrase.words]
    return Phrase(words, phrase.first, phrase.last)
