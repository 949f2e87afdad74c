"""What a piece of text looks like: a figure, a year, a list's mark, half a sentence.

These are hints for the geometry. Values are parsed later, once the grid is known.
"""

import re
from enum import Enum
from functools import lru_cache

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import NOT_AVAILABLE, YEAR
from crossfoot.core.lexicon.units import CURRENCY, SCALE_SUFFIX, ZEROS
from crossfoot.ingest.structure.numbers import parse_number

DASHES = r"\-‐‑‒–—―−－"
_AMOUNT = rf"[(\[（]? ?[{DASHES}+±△▲<>≤≥~≈]? ?{CURRENCY}? ?\(?[{DASHES}+]?[.,]?\d[\d.,'’  ]*"
# Short units only, since "8 Billion" may be a label.
_UNIT = rf"[%％‰×xGps]|ms|(?!\w{{3}}){SCALE_SUFFIX}|<~figure.points>|{CURRENCY}"
_SUFFIX = rf" ?[)\]）]? ?(?:{_UNIT})?[)\]）]?[-*∗†‡§↑↓ ]*"
_BETWEEN = r"(?:[±/(]|\+/-)"
# Atomic, since each part's spaces match in several ways, which would multiply along `1 / 2 / 3`.
_PART = rf"(?> ?{_AMOUNT}{_SUFFIX}(?={_BETWEEN}|$))"
_FIGURE = pattern(rf"{_PART}(?:{_BETWEEN}{_PART})*")
_STARTS_AS_FIGURE = pattern(_AMOUNT)
_PRICE = pattern(rf"{CURRENCY} ?[(\d{DASHES}]")
_DIGIT = re.compile(r"\d")
_NIL = pattern(
    rf"{CURRENCY}? ?(?:[{DASHES}]{{1,3}}|[.…]{{2,}}|\*|{NOT_AVAILABLE}|<figure.nil>) ?%?"
)
_YEAR = re.compile(rf"{YEAR}(?:[/{DASHES}]\d{{0,4}})?\*?|\d\d?([./])\d\d?\1(?:{YEAR}|\d\d)")
_THOUSANDS_UNIT = pattern(rf"\(?{CURRENCY}? ?{ZEROS}\)?")
_OPEN_END = pattern(r"(?:[-‐\xad,&/(–]|(?![A-Z])(?:<grammar.conjunction>|<grammar.connective>))$")
_CONJUNCTION = pattern(r"(?![A-Z])<grammar.conjunction>(?!\S)")
_LIST_MARK = re.compile(
    rf"[•●○◦▪■□◆❖➢►✓·*∗†‡§\ue000-\uf8ff{DASHES}o]|[(\[（]?(?:\d{{1,3}}|[a-zA-Z]|[ivx]+)[.)\]）]"
)


class TextType(Enum):
    TEXT = "text"
    FIGURE = "figure"
    NIL = "nil"  # a dash, dots or "n/a" in the place of a figure
    YEAR = "year"  # or a date: more often a header than a value


@lru_cache(maxsize=1 << 14)
def kind_of(text: str) -> TextType:
    if len(text) > 40 or _THOUSANDS_UNIT.fullmatch(text):
        return TextType.TEXT
    if _YEAR.fullmatch(text):
        return TextType.YEAR
    if text[-1:] in ";:" or (text[-1] == "," and "," not in text[:-1]):
        return TextType.TEXT
    if _FIGURE.fullmatch(text) or _is_compound_figure(text) or _is_measured(text):
        return TextType.FIGURE
    return TextType.NIL if _NIL.fullmatch(text) else TextType.TEXT


def _is_compound_figure(text: str) -> bool:
    """A range, a power of ten, a figure with its interval: digits with hardly a letter."""
    if not _STARTS_AS_FIGURE.match(text) or _YEAR.fullmatch(text.split(" ")[0]):
        return False
    letters = sum(map(str.isalpha, text))
    return letters <= 2 and sum(map(str.isdigit, text)) > letters and not any(map(is_cjk, text))


def _is_measured(text: str) -> bool:
    """An amount in any currency that the parser knows, or a long one with a unit: `1,204 kWh`."""
    if not _DIGIT.search(text) or (number := parse_number(text)) is None:
        return False
    return bool(number.currency or (number.suffix and sum(map(str.isdigit, text)) > 2))


def is_list_mark(text: str) -> bool:
    return _LIST_MARK.fullmatch(text) is not None


def starts_with_currency(text: str) -> bool:
    return _PRICE.match(text) is not None


def is_cjk(character: str) -> bool:
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uffef"


def ends_open(text: str) -> bool:
    """Whether the text can't end here: after "and", a comma, a hyphen or an opening bracket."""
    return _OPEN_END.search(text) is not None or text.count("(") > text.count(")")


def ends_with_colon(text: str) -> bool:
    return text.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾* ").endswith((":", "："))


def starts_midway(text: str) -> bool:
    """Whether the text begins as the rest of a sentence does."""
    first = text.split(" ", 1)[0].lstrip("(")
    return first.islower() and first[0].isalpha() and not is_list_mark(first)


def join_lines(lines: list[str]) -> str:
    """The lines of a cell or a caption as one text."""
    text = lines[0]
    for line in lines[1:]:
        hyphenated = text[-1] in "-‐" and text[-2:-1].isalnum()
        hyphenated = hyphenated and not _CONJUNCTION.match(line)  # "pre- and post"
        unspaced = hyphenated or is_cjk(text[-1]) or is_cjk(line[0])
        text += line if unspaced else " " + line
    return text
