"""A header as a bag of hashed words, pairs of words and runs of letters (Joulin et al., 2017)."""

import re
import unicodedata
import zlib
from functools import lru_cache
from itertools import pairwise

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR

BUCKETS = 1 << 15

_DATE_MARK = "\x02"
_HEAD, _TAIL = 14, 8  # words kept of a label's two ends
_RUN = 4  # letters
_MONTH = r"<date.month>\.?"
_YEAR = rf"(?<!\d){YEAR}(?!\d)"
_DATE = pattern(
    rf"\b(?:\d\d?\.? )?{_MONTH}(?: \d\d?,?)? {_YEAR}|\b{_MONTH} \d\d?\b|\b\d\d?\.? {_MONTH}"
    rf"|{_YEAR}(?:[-/.]\d\d?){{2}}|\b(?:\d\d?[-/.]){{2}}\d\d(?:\d\d)?\b"
    rf"|{_YEAR}(?: ?年度?(?: ?\d\d? ?月(?: ?\d\d? ?日)?)?)?"
)
_DIGITS = re.compile(r"\d+")
_WORD = re.compile(r"[^\W\d_\u2e80-\U0010ffff]+|\S")  # an ideograph or a mark is a word


@lru_cache(maxsize=4096)
def pieces_of(label: str) -> tuple[int, ...]:
    """The buckets of a label's pieces. An empty label has one too."""
    words = _WORD.findall(normalised(label))
    if len(words) > _HEAD + _TAIL:
        words = words[:_HEAD] + words[-_TAIL:]
    pairs = (_bucket(f"{first} {second}") for first, second in pairwise(["", *words, ""]))
    return (*pairs, *(piece for word in words for piece in _pieces_of_word(word)))


def normalised(label: str) -> str:
    """In lower case, with every date as one mark and every other number as 0."""
    ends = label if len(label) < 400 else label[:200] + label[-200:]
    text = " ".join(unicodedata.normalize("NFKC", ends).lower().split())
    return _DIGITS.sub("0", _DATE.sub(_DATE_MARK, text))


@lru_cache(maxsize=4096)
def _pieces_of_word(word: str) -> tuple[int, ...]:
    """Runs of letters let a compound or a cognate share what was learnt of another word."""
    marked = f"<{word}>"
    runs = [marked[at : at + _RUN] for at in range(len(marked) - _RUN + 1)]
    return tuple(map(_bucket, [marked, *runs]))


def _bucket(piece: str) -> int:
    return zlib.crc32(piece.encode(errors="replace")) % BUCKETS
