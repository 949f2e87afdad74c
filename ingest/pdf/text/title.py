"""A document's title, as its first page prints it."""

import itertools
from collections import Counter

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.ingest.pdf.page.characters import UNKNOWN, is_wide
from crossfoot.ingest.pdf.text.furniture import CAPTION
from crossfoot.ingest.pdf.text.lines import Line, joint, rows_of

_LONGEST = 250
_NO_TITLE = pattern(
    r"(?i)arxiv:|https?:|www\.|\d\.? +<section.introduction>|<filing.letterhead>[\W\d]*$"
    r"|(?:<section.contents>|<section.abstract>)$"
)
_REGISTRANT = pattern(r"\(<filing.registrant>")
_FORM = pattern(r"(?i)<filing.form> \d+-[A-Z]+(?:/A)?$")


def find_title(lines: list[Line], height: float) -> str | None:
    """The largest lines in the upper part of the page, if they stand out from its other text."""
    lines = [line for row in rows_of(lines) for line in row]
    if filing := _filing_title(lines):
        return filing
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[round(line.size, 1)] += len(line.text)
    is_cover = sizes.total() < 500
    candidates = [
        line for line in lines if (is_cover or line.top < 0.5 * height) and _could_be_title(line)
    ]
    if not candidates:
        return None
    first = max(candidates, key=lambda line: (round(line.size), line.bold))
    if not (is_cover or first.bold or first.size > 1.1 * sizes.most_common(1)[0][0]):
        return None
    title, last = first.text, first
    for line in lines[lines.index(first) + 1 :]:
        if line.top - last.bottom > first.size:
            break
        # Small capitals are four fifths of their font's size.
        least = 0.75 if line.text.isupper() and title.isupper() else 0.93
        is_near = line.x0 < last.x1 + 2 * first.size and last.x0 < line.x1
        if is_near and least < line.size / first.size < 1.3 and line.bold == first.bold:
            title += ("" if title.endswith("-") else joint(title, line.text)) + line.text
            last = line
    return title.rstrip("*∗†‡ ") if len(title) <= _LONGEST else None


def _could_be_title(line: Line) -> bool:
    letters = sum(2 if is_wide(c) else c.isalpha() for c in line.text)
    excluded = UNKNOWN in line.text or _NO_TITLE.match(line.text) or CAPTION.match(line.text)
    return letters >= 4 and not excluded


def _filing_title(lines: list[Line]) -> str | None:
    """The cover of a filing with the SEC is a form, on which the company's name is one field."""
    form = next((line for line in lines if _FORM.match(line.text)), None)
    if form is None:
        return None
    for above, line in itertools.pairwise(lines):
        if _REGISTRANT.match(line.text):
            return f"{above.text}, {form.text}"
    below = [line for line in lines if line.top > form.top and _could_be_title(line)]
    name = max(below, key=lambda line: line.size, default=None)
    return f"{name.text}, {form.text}" if name else form.text
