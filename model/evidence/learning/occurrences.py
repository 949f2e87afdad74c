"""Finding the tables' names in running text. A name of several words is one unit."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from crossfoot.model.evidence.identity.seeds import fold

_TOKEN = re.compile(r"\w+(?:[-@.]\w+)*\+*|[^\w\s]")
_SHORT_NAME = re.compile(r"\w[A-Z]|^[A-Z].*\d")  # "MAP" and "F1", but not "map", "In" or "A"
_MOST_WORDS = 4
_MOST_LETTERS = 50
_fold = lru_cache(maxsize=100_000)(fold)


def tokens_of(text: str) -> list[str]:
    return _TOKEN.findall(text)


class NameFinder:
    def __init__(self, index: Mapping[str, int]) -> None:
        self._index = index
        self._beginnings = {name[: end + 1] for name in index for end in range(_MOST_LETTERS)}

    def names_in(self, text: str) -> list[int]:
        return sorted({name for name, _, _ in self.spans(tokens_of(text))})

    def spans(self, tokens: list[str]) -> Iterator[tuple[int, int, int]]:
        """Each name with its start and its end, the longest where several start together."""
        folded = list(map(_fold, tokens))
        taken = 0
        for start, first in enumerate(folded):
            if start < taken or first not in self._beginnings:
                continue
            key, found = "", None
            for end, word in enumerate(folded[start : start + _MOST_WORDS], start + 1):
                key += word
                if not word or key not in self._beginnings:
                    break
                if key in self._index and (len(key) > 3 or _SHORT_NAME.search(tokens[start])):
                    found, taken = self._index[key], end
            if found is not None:
                yield found, start, taken
