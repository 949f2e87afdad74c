"""What a label says about its line: that it is a total, a cost, a rate, and so on."""

import re
import unicodedata
from enum import IntEnum
from functools import cache, lru_cache

from crossfoot.core.lexicon.entries import entries, keys
from crossfoot.core.lexicon.matcher import pattern


class Cue(IntEnum):
    """Bits of a plain integer: an IntFlag costs a microsecond for each `|`."""

    TOTAL = 1 << 0
    SUBTOTAL = 1 << 1
    NET = 1 << 2
    GROSS = 1 << 3
    PROFIT = 1 << 4
    BEFORE = 1 << 5
    ADJUSTED = 1 << 6
    BALANCE = 1 << 7
    OPENING = 1 << 8
    CLOSING = 1 << 9
    REVENUE = 1 << 10
    COST = 1 << 11
    LESS = 1 << 12
    PLUS = 1 << 13
    OTHER = 1 << 14
    OF_WHICH = 1 << 15
    CHANGE = 1 << 16
    IMPROVEMENT = 1 << 17
    RATE = 1 << 18
    SHARE = 1 << 19
    PER_UNIT = 1 << 20
    AVERAGE = 1 << 21
    STATISTIC = 1 << 22
    CASH_FLOW = 1 << 23
    PLAN = 1 << 24
    COUNT = 1 << 25


_WORD = re.compile(r"[^\W\d_]+:?|\d+|%")
_FIRST_IDEOGRAPH = "\u2e80"
_SPACED_IDEOGRAPHS = re.compile(r"(?<=[\u2e80-\u9fff])\s+(?=[\u2e80-\u9fff:])")
_ACCENT = re.compile(r"[\u0300-\u036f]")


@lru_cache(maxsize=4096)
def words_of(label: str) -> tuple[str, ...]:
    """Lower-case words without accents. A run of ideographs is one word."""
    text = label.lower()
    if not text.isascii():
        text = _SPACED_IDEOGRAPHS.sub("", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return tuple(
        word if word[0] >= _FIRST_IDEOGRAPH else word.rstrip(":") for word in _WORD.findall(text)
    )


@lru_cache(maxsize=4096)
def cues_of(label: str) -> int:
    """The label's cues, as the bits of `Cue`."""
    text = unicodedata.normalize("NFKC", label)
    return sum(cue for cue, words in _patterns() if words.search(text))


@cache
def _patterns() -> list[tuple[int, re.Pattern[str]]]:
    """A cue's words are those of its namesakes in the lexicon's sections `label` and `cue`."""
    others = {
        Cue.TOTAL: [r"^\W*<label.bare_total>\W*$"],
        Cue.SUBTOTAL: [r"^\W*<invoice.taxable>\W*$"],
        Cue.RATE: ["<unit.percent>"],
    }
    patterns = []
    for cue in Cue:
        namesakes = (f"{section}.{cue.name.lower()}" for section in ("label", "cue"))
        options = [f"<{key}>" for key in namesakes if key in keys()] + others.get(cue, [])
        patterns.append((cue.value, pattern("|".join(options))))
    return patterns


@lru_cache(maxsize=4096)
def stems_of(label: str) -> frozenset[str]:
    """The beginnings of a label's words, by which two labels are compared."""
    stems: set[str] = set()
    for word in words_of(label):
        if word[0] >= _FIRST_IDEOGRAPH:  # ideographs have no spaces between words
            stems.update(word[at : at + 2] for at in range(len(word) - 1))
        elif word not in entries("grammar.stop_word"):
            stems.add(word[:6].rstrip("s"))
    return frozenset(stems)
