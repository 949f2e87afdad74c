"""Reading one printed figure: its exact value, its precision and what is printed around it."""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from crossfoot.core.numbers import Number

DecimalMark = Literal[".", ","]

NIL = Number(Decimal(0), nil=True)
_LONGEST_TEXT = 120

_PLAIN_CHARACTERS = str.maketrans(
    {
        **{chr(0xFF01 + offset): chr(0x21 + offset) for offset in range(94)},  # full width
        **dict.fromkeys("−‐‑‒–—―﹣─━ー", "-"),
        **dict.fromkeys("’‘ʼ´`٬", "'"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"),
        **{"∗": "*", "⋆": "*", "★": "*", "٫": ".", "٪": "%", "￥": "¥", "￡": "£", "﹪": "%"},
    }
)

_CURRENCY = (
    r"(?:[A-Z]{1,3} ?)?\$|[€£¥₹₩₽₺₪₫₱₦฿¢]|Rs\.?|Rp\.?|RM|R|Fr\.|kr\.?|zł|Kč|Ft|円|元"
    r"|T?EUR|T€|USD|GBP|JPY|CHF|CNY|RMB|INR|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|KRW"
)
_UNIT = (
    r"[x×‰]|(?i:bps?|pts?|ppts?|pps?|p\.p|%-?pts?|(?:basis |percentage )?points?|times"
    r"|k|mm?|mn|bn?|tn|mio|mrd|thousand|million|billion|trillion|lakhs?|crores?|cr|cents?"
    r"|years?|yrs?|months?|days?|hours?|hrs?|mins?|secs?|ms|[kmgt]i?b|kg|km|[kmgt]wh?)\.?"
    r"|[pshGT]|[千万萬亿億]|百万|个百分点|倍|人|股|株|件"
)
_MARK = r"[*†‡§¶#♯♭♮♠♣♥♦◊⋄•◦∘↑↓⇑⇓▲▼△▽✓^⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾⁺˒ᵃᵇᶜᵈᵉᶠ※]|\([*†‡a-z]\)|\[(?:\d{1,3}|[a-z])\]"
_DIGITS = r"(?:\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+)"
_FIGURE = re.compile(
    rf"""
    [*†‡~≈∼]*\ ?
    (?P<before>(?:(?:[-+(△▲▼↑↓]|{_CURRENCY.replace(" ", "[ ]")})\ ?){{0,4}})
    (?P<digits>{_DIGITS.replace(" ", "[ ]")})
    (?:[eE](?P<exponent>[-+]?\d{{1,3}})(?!\d)|\ ?[x×·]\ ?10\^?(?P<power>-\d{{1,3}}|(?<=\^)\d{{1,3}}))?
    (?P<after>(?:\ ?(?:[%)]|(?:{_UNIT.replace(" ", "[ ]")}|{_CURRENCY.replace(" ", "[ ]")})(?![^\W\d_]))){{0,4}})
    (?P<trailing>\ ?-$|\ ?(?:CR|DR|Dr)$)?
    (?:[ ,]?(?:{_MARK.replace("#", "[#]".strip("[]"))}))*
    """,
    re.VERBOSE,
)
_FIND_CURRENCY = re.compile(rf"(?<![A-Za-z])(?:{_CURRENCY})(?![A-Za-z])")
_NIL = re.compile(rf"(?:{_CURRENCY})? ?\(?(?:-(?: ?-){{0,3}}|(?i:nil))\)? ?(?:%|{_CURRENCY})?")
_SPREAD = re.compile(r" ?(\()?(?:±|\+/?-) ?")
_SEPARATOR = re.compile(r" ?[/|] ?| ?(?=[(\[])")


def _digits_pattern(mark: str, group: str) -> re.Pattern[str]:
    whole = (
        rf"\d*|[1-9]\d{{0,2}}(?:(?:[{group}]\d{{3}})+|(?: \d{{3}})+|(?:'\d{{3}})+)"
        rf"|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"  # lakhs and crores
    )
    return re.compile(rf"({whole})(?:[{mark}](\d+))?")


_CONVENTIONS = {".": _digits_pattern(".", ","), ",": _digits_pattern(",", ".")}
_NO_GROUPING = str.maketrans("", "", ".,' ")
_HAS_DIGIT = re.compile(r"\d").search


def plain(text: str) -> str:
    """The text with one kind of space, dash and apostrophe, and no full-width characters."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", text).translate(_PLAIN_CHARACTERS)
    return " ".join(text.split())


def is_nil(text: str) -> bool:
    """Whether this is a dash or the like, which stands for zero."""
    return parse_number(text) is NIL


def is_figure(text: str) -> bool:
    """Whether this reads as a number in some convention. A year does; a dash or a date doesn't."""
    number = parse_number(text)
    return number is not None and not number.nil


@lru_cache(maxsize=1 << 14)
def parse_number(text: str, decimal_mark: DecimalMark = ".") -> Number | None:
    """The number that a cell prints, or None. The mark decides only what is ambiguous: `1.234`."""
    if len(text) > _LONGEST_TEXT:
        return None
    text = plain(text)
    if not _HAS_DIGIT(text):
        return NIL if _NIL.fullmatch(text) else None
    match = _FIGURE.match(text)
    first = _to_number(match, decimal_mark) if match else None
    if match is None or first is None:
        return None
    rest = text[match.end() :]
    if not rest:
        return first
    if spread := _SPREAD.match(rest):
        second = parse_number(rest[spread.end() :].rstrip(")"), decimal_mark)
        return second and replace(first, spread=second.value)
    if separator := _SEPARATOR.match(rest):
        second = parse_number(rest[separator.end() :].strip("()[]"), decimal_mark)
        return second and replace(first, others=(second, *second.others))
    return None


def _to_number(match: re.Match[str], decimal_mark: DecimalMark) -> Number | None:
    digits, before, after = match["digits"], match["before"], match["after"]
    other_mark = "," if decimal_mark == "." else "."
    parts = _CONVENTIONS[decimal_mark].fullmatch(digits) or _CONVENTIONS[other_mark].fullmatch(
        digits
    )
    if parts is None:
        return None
    fraction = parts[2] or ""
    decimals = len(fraction) - int(match["exponent"] or match["power"] or 0)
    negative = any(sign in before for sign in "-(△▲▼↓") or (match["trailing"] or "").endswith("-")
    sign = "-" if negative else ""
    value = Decimal(f"{sign}{parts[1].translate(_NO_GROUPING)}{fraction}E{-decimals}")
    currency = _FIND_CURRENCY.search(f"{before} {after}")
    return Number(value, decimals, "%" in after, currency[0] if currency else None)
