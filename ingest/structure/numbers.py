"""Reading one printed figure: its exact value, its precision and what is printed around it."""

import re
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
        **dict.fromkeys("−‐‑‒–—―﹣─━", "-"),
        **dict.fromkeys("’‘ʼ´`٬", "'"),
        **dict.fromkeys("∗⋆★⁎", "*"),
        **dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad"),
        **{"٫": ".", "٪": "%", "﹪": "%", "￥": "¥", "￡": "£", "￦": "₩"},
    }
)
_RAISED_POWER = re.compile(r"(?<=[x×·]10)⁻?[⁰¹²³⁴-⁹]+|(?<=[x×·] 10)⁻?[⁰¹²³⁴-⁹]+")
_LOWERED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_NO_GROUPING = str.maketrans("", "", ".,' ")

_NOT_IN_A_WORD = r"(?![^\W\d_])"
_CURRENCY = (
    r"(?:US|HK|NT|NZ|MX|CA|AU|[ACRS])?\$|[€£¥₹₩₽₺₪₫₱₦฿¢円元]|Rs\.?|Rp\.?|RM|Fr\.|kr\.?|zł|Kč|Ft|T€"
    r"|T?EUR|USD|GBP|JPY|CHF|CNY|RMB|INR|CAD|AUD|NZD|HKD|SGD|SEK|NOK|DKK|PLN|CZK|BRL|MXN|ZAR|KRW"
    r"|R(?= ?\d+[ ,.]\d)"  # the rand; `R1` is a name
)
_SUFFIX = (
    r"(?i:[x×‰]|bps?|pts?|ppts?|pps?|p\.p|-?(?:basis |percentage )?(?:points?|pts?)|times|pct"
    r"|k|mm?|mn|bn?|tn|mio|mrd|thousand|million|billion|trillion|lakhs?|crores?|cr|dr|cents?"
    r"|years?|yrs?|months?|days?|hours?|hrs?|mins?|sec(?:ond)?s?|ms|[kmgt]i?b|db|kg|km|[kmgt]wh?)\.?"
    r"|[pshGT]|百万|个百分点|ポイント|[千万萬亿億倍人股株件]"
)
_MARKS = re.compile(
    r"(?:[ ,]?(?:[*†‡§¶#♯♭♮♠♣♥♦◊⋄•◦∘○●↑↓⇑⇓▲▼△▽✓^⁰¹²³⁴-⁹⁽⁾⁺˒ᵃᵇᶜᵈᵉᶠ①-⑳]|※\d?"
    r"|\((?:[*†‡]+\d?|[a-zA-Z1-9](?:, ?[a-z1-9])*)\)|\[(?:\d{1,3}|[a-z])\]| [1-9a-z]\)))*"
)
# Letters and remarks follow only what is plainly a measurement: `2a` and `1 (base)` are names.
_REMARK = re.compile(r" ?(?:[a-zE](?:,[a-z])*|[(\[][^\W\d_][^()\[\]]*[)\]])[*†‡]*")
_DIGITS = re.compile(r"\d+(?:[.,']\d+| \d{3}(?!\d))*|[.,]\d+")
_FIGURE = re.compile(
    r"[*†‡~≈∼]* ?"
    rf"(?P<before>(?:(?:[-+(%△▲▽▼↑↓]|<(?=.*>$)|{_CURRENCY}) ?){{0,4}})"
    rf"(?P<digits>{_DIGITS.pattern})"
    r"(?:[.,/]--?(?!\d)|\.(?=$|\)))?"  # `1'234.-` is a whole amount, not a negative one
    r"(?:(?:[eE]| ?[x×·] ?10(?:\^|(?=-)))(?P<exponent>[-+]?\d{1,3})(?!\d))?"
    r"(?P<minus>-(?= ?[%€]))?"
    rf"(?P<after>(?: ?(?:[%)]|>$|(?:{_CURRENCY}|(?P<suffix>{_SUFFIX})(?={_CURRENCY}|{_NOT_IN_A_WORD}))"
    r")){0,4})(?P<last_minus> ?-$)?"
)
_FIND_CURRENCY = re.compile(_CURRENCY)
_NIL = re.compile(
    rf"(?:{_CURRENCY})? ?\(?(?:-(?: ?-){{0,4}}|-[.,]-+|-0-|ー|(?i:nil))\)?"
    rf"(?: ?(?:%|{_CURRENCY}|bps|pts))?{_MARKS.pattern}"
)
_SPREAD = re.compile(
    r" ?(?P<bracket>\()? ?(?:±|\+/?-) ?(?P<figure>[\d.,]+(?:[eE]-\d+)? ?%?)(?(bracket)\))"
)
_NEXT_FIGURE = re.compile(
    r" ?[/|] ?(?P<slashed>.+)| ?[(\[](?P<bracketed>[^()\[\]]+)[)\]](?P<rest>.*)"
)
_SLASHED_DATE = re.compile(
    r"[0-3]?\d/[0-3]?\d/(?:19|20)?\d\d|[01]?\d/(?:19|20)\d\d|(?:19|20)\d\d ?/ ?(?:(?:19|20)?\d\d|\d)(?:/\d\d?)?"
)
# No grouped number starts with 0, but a template or a masked table prints `0,000`.
_LEADING = r"(?:[1-9]\d{0,2}|0{1,3}(?![^1-9]*[1-9]))"
_GROUPED = _LEADING + r"(?:(?:%s\d{3})+|(?: \d{3})+|(?:'\d{3})+)|\d*"
_LAKHS = _LEADING + r"(?:,\d\d)+,\d{3}"
_POINT_CONVENTION = re.compile(rf"({_GROUPED % ','}|{_LAKHS})(?:\.(\d+))?")
_COMMA_CONVENTION = re.compile(rf"({_GROUPED % '[.]'})(?:,(\d+))?")


def plain(text: str) -> str:
    """The text with one kind of space, dash and apostrophe, and no full-width characters."""
    if not text.isascii():
        text = text.translate(_PLAIN_CHARACTERS)
        text = _RAISED_POWER.sub(lambda power: "^" + power[0].translate(_LOWERED), text)
    return " ".join(text.split())


def is_nil(text: str) -> bool:
    """Whether this is a dash or the like, which stands for zero."""
    return parse_number(text) is NIL


def is_figure(text: str) -> bool:
    """Whether this reads as a number in some convention. A year does; a dash or a date doesn't."""
    number = parse_number(text)
    return number is not None and not number.nil


def possible_marks(text: str) -> str:
    """The decimal marks under which a text's first digits are well formed: ".", "," or ".,"."""
    digits = _DIGITS.search(plain(text))
    if digits is None:
        return ""
    point, comma = _POINT_CONVENTION.fullmatch(digits[0]), _COMMA_CONVENTION.fullmatch(digits[0])
    return ("." if point else "") + ("," if comma else "")


@lru_cache(maxsize=1 << 14)
def parse_number(text: str, decimal_mark: DecimalMark = ".") -> Number | None:
    """The number that a cell prints, or None. The mark decides only what is ambiguous: `1.234`."""
    text = plain(text)
    if len(text) > _LONGEST_TEXT:
        return None
    if _NIL.fullmatch(text):
        return NIL
    match = _FIGURE.match(text)
    if match is None or (number := _to_number(match, decimal_mark)) is None:
        return None
    if match.end() == len(text):
        return number
    if _SLASHED_DATE.fullmatch(text):
        return None
    rest = text[match.end() :]
    if _REMARK.fullmatch(rest):
        return number if number.percent or number.currency or not match[0].isdigit() else None
    return _with_rest(number, rest, decimal_mark)


def _to_number(match: re.Match[str], decimal_mark: DecimalMark) -> Number | None:
    before, digits, exponent, minus, after, suffix, last_minus = match.groups("")
    first, second = _POINT_CONVENTION, _COMMA_CONVENTION
    if decimal_mark == ",":
        first, second = second, first
    parts = first.fullmatch(digits) or second.fullmatch(digits)
    if parts is None:
        return None
    whole, fraction = parts.groups("")
    if whole.startswith("0") and not fraction and whole.strip("0.,' "):
        return None  # a code such as `007`
    decimals = len(fraction) - int(exponent or 0)
    value = Decimal(f"{whole.translate(_NO_GROUPING)}{fraction}E{-decimals}")
    around = before + minus + after + last_minus
    if not around:
        return Number(value, decimals)
    if value and (minus or last_minus or suffix == "CR" or _is_negative(before, after)):
        value = value.copy_negate()
    currency = _FIND_CURRENCY.search(match[0])
    return Number(
        value,
        decimals,
        percent="%" in around or suffix == "pct",
        currency=currency[0] if currency else None,
        suffix=suffix.lower().strip("-.") or None,
    )


def _is_negative(before: str, after: str) -> bool:
    """One bracket is enough, since its partner is often left in the next cell."""
    if "+" in before or "↑" in before:
        return False
    return ")" in after or any(sign in before for sign in "-(<△▲▽▼↓")


def _with_rest(number: Number, rest: str, decimal_mark: DecimalMark) -> Number | None:
    """Adds what follows a figure: marks, a spread, other figures. None if it is anything else."""
    rest = _MARKS.sub("", rest, count=1)
    if printed := _SPREAD.match(rest):
        spread = parse_number(printed["figure"], decimal_mark)
        if spread is None:
            return None
        number = replace(number, spread=spread.value, percent=number.percent or spread.percent)
        rest = _MARKS.sub("", rest[printed.end() :], count=1)
    if not rest or _REMARK.fullmatch(rest):
        return number
    following = _NEXT_FIGURE.fullmatch(rest)
    if following is None:
        return None
    # Brackets round a later figure set it apart and don't negate it: `11.80 (0.42)`.
    texts = [following["slashed"]] if following["slashed"] else _listed(following["bracketed"])
    others = list(number.others)
    for text in texts:
        if (other := parse_number(text, decimal_mark)) is None:
            return None
        others += [replace(other, others=()), *other.others]
    return _with_rest(replace(number, others=tuple(others)), following["rest"] or "", decimal_mark)


def _listed(text: str) -> list[str]:
    """The figures between brackets: one, or the two ends of an interval."""
    return re.split(r"[,;] |(?<=\d)-(?=\d)| to ", text.strip())
