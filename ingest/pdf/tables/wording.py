"""What a piece of text looks like: a figure, a year, a caption, a note, half a sentence.

These are hints for the geometry. Values are parsed later, once the grid is known.
"""

import re
from enum import Enum

from crossfoot.ingest.structure.numbers import parse_number

CURRENCY = r"(?:[A-Z]{0,3}[$€£¥₹₩₽￥]|CHF|EUR|USD|GBP|RMB|Rs\.?)"
DASHES = r"\-‐‑‒–—―−－"
_AMOUNT = rf"[(\[（]? ?[{DASHES}+±△▲<>≤≥~≈]? ?{CURRENCY}? ?\(?[{DASHES}+]?[.,]?\d[\d.,'’  ]*"
_SUFFIX = rf" ?[)\]）]? ?(?:[%％‰×xKkMBGmps]|bn|ms|pp|bps|pts?|{CURRENCY})?[)\]）]?[-*∗†‡§↑↓ ]*"
_BETWEEN = r"(?:[±/(]|\+/-)"
# Atomic, since each part's spaces match in several ways, which would multiply along `1 / 2 / 3`.
_PART = rf"(?> ?{_AMOUNT}{_SUFFIX}(?={_BETWEEN}|$))"
_FIGURE = re.compile(rf"{_PART}(?:{_BETWEEN}{_PART})*")
_STARTS_AS_FIGURE = re.compile(_AMOUNT)
_PRICE = re.compile(rf"{CURRENCY} ?[(\d{DASHES}]")
_DIGIT = re.compile(r"\d")
_NIL = re.compile(rf"{CURRENCY}? ?(?:[{DASHES}]{{1,3}}|[.…]{{2,}}|\*|(?i:n[/.]?[am]\.?|nil)) ?%?")
_YEAR = re.compile(rf"(?:19|20)\d\d(?:[/{DASHES}]\d{{0,4}})?\*?|\d\d?([./])\d\d?\1(?:19|20)?\d\d")
_THOUSANDS_UNIT = re.compile(rf"\(?{CURRENCY}? ?['’]?000s?\)?")
_NUMBERING = r"\s*(?:[A-Z]{0,3}[-–.]?\s?\d+|[IVX]+\b|[A-Z]\b)(?![\d.]*(?:[),]|\s[a-z]{2}))"
_TABLE_CAPTION = re.compile(
    rf"(?i:table|tab\.|tabelle|tableau|tabla|tabella|tabela|cuadro|exhibit|schedule|表){_NUMBERING}"
)
_FIGURE_CAPTION = re.compile(
    rf"(?i:figure|fig\.|chart|graph|abbildung|figura|algorithm|listing|图|図){_NUMBERING}"
)
_NOTE = re.compile(r"(?i:notes?|sources?|quelle|fuente|注|资料来源|出所)\s?[:：]")
_UNIT = re.compile(
    r"(?i)\b(?:in|en)\s+(?:\S+\s+){0,2}(?:thousands|millions?|billions?|millionen|tausend|mio|"
    r"milliers|miles|millones|lakhs?|crores?|percent)\b|[单単]位\s*[:：]|"
    rf"^\(?(?:in )?{CURRENCY}\s?(?:['’]?000|m\b|million|thousand|billion|bn)|^in {CURRENCY}$"
)
_OPEN_END = re.compile(
    r"(?:[-‐­,&/(–]|\b(?:and|or|of|to|for|from|in|on|at|by|with|the|a|an|as|per|before|after|"
    r"und|oder|aus|der|des|von|für|et|de|du|y|del))$"
)
_CONJUNCTIONS = {"and", "or", "und", "oder", "bzw.", "och", "og"}
_LIST_MARK = re.compile(
    rf"[•●○◦▪■□◆❖➢►✓·*∗†‡§\ue000-\uf8ff{DASHES}o]|[(\[（]?(?:\d{{1,3}}|[a-zA-Z]|[ivx]+)[.)\]）]"
)


class TextType(Enum):
    TEXT = "text"
    FIGURE = "figure"
    NIL = "nil"  # a dash, dots or "n/a" in the place of a figure
    YEAR = "year"  # or a date: more often a header than a value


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


def is_table_caption(text: str) -> bool:
    return _TABLE_CAPTION.match(text) is not None


def is_figure_caption(text: str) -> bool:
    return _FIGURE_CAPTION.match(text) is not None


def is_caption(text: str) -> bool:
    return is_table_caption(text) or is_figure_caption(text)


def is_note(text: str) -> bool:
    return _NOTE.match(text) is not None


def states_unit(text: str) -> bool:
    return _UNIT.search(text) is not None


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
        hyphenated = hyphenated and line.partition(" ")[0] not in _CONJUNCTIONS  # "pre- and post"
        unspaced = hyphenated or is_cjk(text[-1]) or is_cjk(line[0])
        text += line if unspaced else " " + line
    return text
