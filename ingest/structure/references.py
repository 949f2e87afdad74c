"""A paper's reference list, from the paragraphs under its heading."""

import re
from collections.abc import Iterator

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.prose import Paragraph, Reference

LABEL = re.compile(r"\[([^\[\]]{1,60})\] ?|(\d{1,3})\. ")
_HEADING = pattern(r"(?:[\dIVX]+\.? ?)?<section.references>:?")
_YEAR = re.compile(rf"(?<![\d:/–-])(?<!\d\.)({YEAR})(?![\d–-]|\.\d)")  # not of pages or an id
_SHORTEST_ENTRY = 20


def is_reference_heading(text: str) -> bool:
    return bool(_HEADING.fullmatch(text))


def references_of(paragraphs: list[Paragraph]) -> Iterator[Reference]:
    """An entry has a label or a year, which a caption or a footnote among them hardly has."""
    for position, paragraph in enumerate(paragraphs):
        if paragraph.is_heading or not any(map(is_reference_heading, paragraph.headings[-1:])):
            continue
        label = LABEL.match(paragraph.text)
        text = paragraph.text[label.end() if label else 0 :]
        year = _YEAR.search(text)
        if (label or year) and len(text) >= _SHORTEST_ENTRY:
            yield Reference(text, position, label and (label[1] or label[2]), year and int(year[1]))
