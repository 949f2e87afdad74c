"""Headers as the character encoder reads them (TAFOR, section 3.3.1)."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.model.formulas.table.frames import Indices

ALPHABET = 2048  # ASCII keeps its codes, and other characters share the rest
UNKNOWN = 4

_START, _DATE_MARK, _ANCESTOR_MARK = "\x01", "\x02", "\x03"
_HEAD, _TAIL, _ANCESTORS = 28, 16, 14  # characters kept of a label's two ends, and of its ancestors
_MONTH = r"<date.month>\.?"
_YEAR = rf"(?<!\d){YEAR}(?!\d)"
_DATE = pattern(
    rf"\b(?:\d\d?\.? )?{_MONTH}(?: \d\d?,?)? {_YEAR}|\b{_MONTH} \d\d?\b|\b\d\d?\.? {_MONTH}"
    rf"|{_YEAR}(?:[-/.]\d\d?){{2}}|\b(?:\d\d?[-/.]){{2}}\d\d(?:\d\d)?\b"
    rf"|{_YEAR}(?: ?年度?(?: ?\d\d? ?月(?: ?\d\d? ?日)?)?)?"
)
_DIGITS = re.compile(r"\d+")
_GROUP = 192  # headers encoded at once


def spell(label: str, ancestors: str = "") -> str:
    """A header after its ancestors, shortened, with every date as one mark."""
    own = normalised(label)
    if len(own) > _HEAD + _TAIL:
        own = own[:_HEAD] + own[-_TAIL:]
    return f"{_START}{normalised(ancestors)[:_ANCESTORS]}{_ANCESTOR_MARK}{own}"


@lru_cache(maxsize=4096)
def normalised(label: str) -> str:
    ends = label if len(label) < 400 else label[:200] + label[-200:]
    text = " ".join(unicodedata.normalize("NFKC", ends).lower().split())
    return _DIGITS.sub("0", _DATE.sub(_DATE_MARK, text))


def encoded_groups(texts: Sequence[str]) -> Iterator[tuple[Indices, Indices]]:
    """Codes (texts by characters) and lengths, a group at a time. Sort by length to pad less."""
    for start in range(0, len(texts), _GROUP):
        group = texts[start : start + _GROUP]
        lengths = np.array([len(text) for text in group])
        padded = "".join(text.ljust(lengths.max(), "\0") for text in group)
        points = np.frombuffer(padded.encode("utf-32-le", "replace"), "<u4").astype(np.int64)
        codes = np.where(points < 128, points, 128 + points % (ALPHABET - 128))
        yield codes.reshape(len(group), -1), lengths
