"""What to call each table of a document, and its sheet."""

import re
from collections import defaultdict

from crossfoot.core.documents import Table

_OPENING_WORDS = 12
_LEAST_SHARING = 3  # titles with one opening, for it to say nothing about any of them


def title_of(table: Table, number: int) -> str:
    """A table's caption, or else the first label that is no unit line such as `(Millions)`."""
    labels = (
        cell.text
        for cell in table.cells
        if cell.column < max(table.header_cols, 1) and re.match(r"[^\W\d_]", cell.text)
    )
    return table.caption or table.sheet or next(labels, f"Table {number}")


def shortened(titles: list[str]) -> list[str]:
    """The titles without openings that many share, such as the company's name."""
    continuations: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for title in titles:
        for opening in _openings(title):
            continuations[opening].add(title)
    short = []
    for title in titles:
        shared = [len(it) for it in _openings(title) if len(continuations[it]) >= _LEAST_SHARING]
        short.append(" ".join(title.split()[max(shared, default=0) :]))
    return short


def _openings(title: str) -> list[tuple[str, ...]]:
    """A title's openings of three words or more that leave as many."""
    words = tuple(title.split())
    return [words[:count] for count in range(3, min(len(words) - 2, _OPENING_WORDS))]
