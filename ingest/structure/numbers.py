"""Reading one printed figure: its exact value, its precision and what is printed around it."""

import re
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.numbers import Number
from crossfoot.ingest.structure import notation
from crossfoot.ingest.structure.notation import (
    COMMA_CONVENTION,
    LONGEST_FIGURE,
    POINT_CONVENTION,
    plain,
)

DecimalMark = Literal[".", ","]

NIL = Number(Decimal(0), nil=True)

_NO_GROUPING = str.maketrans("", "", ".,' ")
_LINE_BREAK = re.compile(r"(?<=\d)\s*[\r\n]\s*(?=\d)")
# A long dash after a figure is the next column's nil or an open range, not a minus.
_LAST_LONG_DASH = re.compile(rf"(?:\s[–—―]|—|^{YEAR}[-–])\s*$")
_PERCENT = pattern("<unit.percent>")
_BETWEEN_FIGURES = pattern(r"[,;] |(?<=\d)-(?=\d)| <grammar.range> ")


def is_figure(text: str) -> bool:
    """Whether this reads as a number in some convention. A year does; a dash or a date doesn't."""
    number = parse_number(text)
    return number is not None and not number.nil


def possible_marks(text: str) -> str:
    """The decimal marks under which a text's first digits are well formed: ".", "," or ".,"."""
    digits = notation.DIGITS.search(plain(text))
    if digits is None:
        return ""
    point, comma = POINT_CONVENTION.fullmatch(digits[0]), COMMA_CONVENTION.fullmatch(digits[0])
    return ("." if point else "") + ("," if comma else "")


@lru_cache(maxsize=1 << 14)
def parse_number(text: str, decimal_mark: DecimalMark = ".") -> Number | None:
    """The number that a cell prints, or None. The mark decides only what is ambiguous: `1.234`."""
    if decimal_mark == "." and (bare := notation.BARE_FIGURE.fullmatch(text)):
        return Number(Decimal(text.replace(",", "")), len(bare[1] or ""))
    printed = text = text.strip()
    if len(text) > LONGEST_FIGURE:
        return None
    # Figures on two lines are two figures, not groups of one.
    text = plain(_LINE_BREAK.sub(" | ", text) if "\n" in text or "\r" in text else text)
    match = notation.FIGURE.match(text)
    if (match is None or "-" in text) and notation.NIL.fullmatch(text):
        return NIL
    if match is None:
        return None
    if match["minus"] and _LAST_LONG_DASH.search(printed):
        return None
    number = _to_number(match, decimal_mark)
    rest = text[match.end() :]
    if number is None or not rest:
        return number
    if notation.DATE.fullmatch(text) or (len(match[0]) < 3 and _is_name(match[0], rest)):
        return None
    return _with_rest(number, rest, decimal_mark)


def _is_name(start: str, rest: str) -> bool:
    """A letter or a remark makes a small whole number a name: `2a`, `1 (baseline)`."""
    return (
        start.isdigit()
        and bool(notation.REMARK.fullmatch(rest))
        and not notation.MARKS.fullmatch(rest)
    )


def _to_number(match: re.Match[str], decimal_mark: DecimalMark) -> Number | None:
    before, digits, exponent, minus, after, suffix, last_minus = match.groups("")
    first, second = POINT_CONVENTION, COMMA_CONVENTION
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
    if not (before or minus or after):
        return Number(value, decimals)
    if value and (minus or last_minus or suffix == "CR" or _is_negative(before, after)):
        value = value.copy_negate()
    currency = notation.CURRENCY.search(match[0])
    return Number(
        value,
        decimals,
        percent="%" in before + after or bool(_PERCENT.fullmatch(suffix)),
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
    rest = notation.MARKS.sub("", rest, count=1)
    if printed := notation.SPREAD.match(rest):
        spread = parse_number(printed["figure"], decimal_mark)
        if spread is None:
            return None
        number = replace(number, spread=spread.value, percent=number.percent or spread.percent)
        rest = notation.MARKS.sub("", rest[printed.end() :], count=1)
    if not rest:
        return number
    following = notation.NEXT_FIGURE.fullmatch(rest)
    others = following and _later_figures(following, decimal_mark)
    if following and others:
        number = replace(number, others=(*number.others, *others))
        return _with_rest(number, following["rest"] or "", decimal_mark)
    return number if notation.REMARK.fullmatch(rest) else None


def _later_figures(following: re.Match[str], decimal_mark: DecimalMark) -> list[Number]:
    """Brackets set a later figure or an interval apart, and don't negate it: `11.80 (0.42)`."""
    if following["slashed"]:
        texts = [following["slashed"]]
    else:
        texts = _BETWEEN_FIGURES.split(following["bracketed"])
    figures = []
    for text in texts:
        if (figure := parse_number(text, decimal_mark)) is None:
            return []
        figures += [replace(figure, others=()), *figure.others]
    return figures
