"""Footnote marks of full size that stand in a narrow column of their own, beside their figures.

Such a mark, `(7)`, looks like a negative figure, but no heading or figure shares its place.
"""

import re

from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, has_values, with_far_mark

_REACH = 1.6  # ems from the figure
_MARKS = re.compile(r"(?:\(\d\d?\),? ?)+")


def join_marks(lines: list[Line]) -> list[Line]:
    """The lines, with each such mark raised and joined to its figure."""
    header = next((at for at, line in enumerate(lines) if has_values(line)), 0)
    headings = [phrase for line in lines[:header] for phrase in line]
    values = (phrase for line in lines[header:] for phrase in line if phrase.is_value)
    figures = [phrase for phrase in values if not _MARKS.fullmatch(phrase.text)]
    joined = []
    for line in lines[header:]:
        kept = line[:1]
        for phrase in line[1:]:
            if _is_mark(phrase, kept[-1], headings, figures):
                kept[-1] = with_far_mark(kept[-1], phrase)
            else:
                kept.append(phrase)
        joined.append(kept)
    return lines[:header] + joined


def _is_mark(mark: Phrase, host: Phrase, headings: list[Phrase], figures: list[Phrase]) -> bool:
    if not (host.is_value and _MARKS.fullmatch(mark.text)):
        return False
    if mark.x0 - host.x1 > _REACH * host.size:
        return False
    # A bracket may hang clear of the figures above it.
    start = max(host.x1, mark.x0 - 0.5 * mark.size)
    return (
        any(it.x0 < host.x1 and host.x0 < it.x1 + it.size for it in headings)
        and not any(host.x1 < it.x0 < mark.x1 - 0.5 * mark.size for it in headings)
        and not any(it.start < mark.x1 and it.centre > start for it in figures)
    )
