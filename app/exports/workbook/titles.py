"""Titles that are short enough to name sheets."""

from collections import defaultdict

_OPENING_WORDS = 12
_LEAST_SHARING = 3  # titles with one opening, for it to say nothing about any of them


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
