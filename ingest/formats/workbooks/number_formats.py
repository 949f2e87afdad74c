"""Showing a stored number as its format code does (ECMA-376, part 1, 18.8.31).

A code doesn't depend on the author's language, and neither does the text: the decimal mark is
always a point.
"""

import math
import operator
import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from crossfoot.ingest.formats.workbooks.date_formats import is_date_token, show_date

GENERAL = "General"

_TOKEN = re.compile(
    r'"[^"]*"?|[\\_*].|\[[^\]]*\]|general|[e][+-]|am/pm|a/p|y+|m+|d+|h+|s+|e+|g+|.',
    re.IGNORECASE | re.DOTALL,
)
_CONDITION = re.compile(r"\[(<=|>=|<>|<|>|=)\s*(-?[\d.]+(?:[eE][-+]?\d+)?)\]")
_COLOUR = re.compile(r"\[(?:red|blue|green|magenta|cyan|yellow|colou?r ?\d+)\]", re.IGNORECASE)
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_DIGITS = ("0", "#", "?")
_ROUNDING = Context(prec=400, rounding=ROUND_HALF_UP)


@dataclass(frozen=True, slots=True)
class _Digits:
    """The run of a section from its first digit placeholder to its last."""

    whole: tuple[str, ...]  # placeholders, and the literal text between them
    fraction: str
    grouped: bool
    power: int  # of ten: 2 for a percent sign, -3 for each trailing comma
    exponent_digits: int


@dataclass(frozen=True, slots=True)
class _Section:
    tokens: tuple[str, ...]
    condition: tuple[str, float] | None
    is_date: bool = False
    before: str = ""
    digits: _Digits | None = None
    general: bool = False
    after: str = ""


def show_number(value: float, code: str, *, from_1904: bool = False) -> str:
    if not math.isfinite(value):
        return "#NUM!"
    sections = _sections(code)
    section, signed = _choose(sections, value)
    if section.is_date:
        pieces = [(token, _literal(token)) for token in section.tokens]
        return show_date(value, pieces, from_1904) or show_general(value)
    if section.digits is not None:
        digits = _show_digits(abs(value), section.digits)
    else:
        digits = show_general(abs(value)) if section.general else ""
    minus = "-" if signed and value < 0 and digits.strip("0.,") else ""
    return f"{minus}{(section.before + digits + section.after).strip()}"


def show_text(text: str, code: str) -> str:
    """A format may indent a label or put words around it."""
    if "@" not in code:
        return text
    tokens = next((s.tokens for s in _sections(code) if "@" in s.tokens), ("@",))
    return "".join(text if token == "@" else _literal(token) for token in tokens)


def show_general(value: float) -> str:
    """Ten significant digits as in Excel, but never fewer than a large amount's cents."""
    if value == int(value) and abs(value) < 1e15:
        return str(int(value))
    if not 1e-9 <= abs(value) < 1e15:
        return f"{value:.6G}"
    magnitude = math.floor(math.log10(abs(value))) + 1
    decimals = min(max(10 - magnitude, 2), 15 - magnitude)
    text = f"{_rounded(_exact(value), decimals):f}"
    return text.rstrip("0").rstrip(".") if decimals else text


def round_half_up(value: float, decimals: int) -> float:
    return float(_rounded(_exact(value), decimals))


def _exact(value: float) -> Decimal:
    """Spreadsheets keep 15 digits, so 2.675 rounds up although its float is a little less."""
    return Decimal(f"{value:.15g}")


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals), context=_ROUNDING)


def _choose(sections: tuple[_Section, ...], value: float) -> tuple[_Section, bool]:
    """The section for a value, and whether a minus sign must be added to what it prints."""
    numeric = [section for section in sections[:3] if "@" not in section.tokens]
    if len(numeric) < 2:
        return numeric[0] if numeric else _sections(GENERAL)[0], True
    first = numeric[0].condition or ((">=", 0) if len(numeric) == 2 else (">", 0))
    if _COMPARISONS[first[0]](value, first[1]):
        return numeric[0], not _negatives_only(first)
    if numeric[1].condition is None and len(numeric) == 2:
        only_negatives = first[0] in (">", ">=") and first[1] <= 0
    else:
        second = numeric[1].condition or ("<", 0)
        if not _COMPARISONS[second[0]](value, second[1]):
            return numeric[2] if len(numeric) > 2 else _sections(GENERAL)[0], True
        only_negatives = _negatives_only(second)
    return numeric[1], not only_negatives or _colour_is_the_sign(numeric[0], numeric[1])


def _negatives_only(condition: tuple[str, float]) -> bool:
    return condition[0] in ("<", "<=", "=") and condition[1] <= 0


def _colour_is_the_sign(positive: _Section, negative: _Section) -> bool:
    """`0;[Red]0`: text has no colour, so it gets a minus sign instead."""
    printed = [
        (section.before + section.after).replace(" ", "") for section in (positive, negative)
    ]
    return printed[0] == printed[1] and any(map(_COLOUR.fullmatch, negative.tokens))


@lru_cache(maxsize=1024)
def _sections(code: str) -> tuple[_Section, ...]:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.findall(code if code.strip() else GENERAL):
        if token == ";":
            groups.append([])
        else:
            groups[-1].append(token)
    return tuple(_section(tuple(tokens)) for tokens in groups)


def _section(tokens: tuple[str, ...]) -> _Section:
    stated = next(filter(None, map(_CONDITION.fullmatch, tokens)), None)
    condition = (stated[1], float(stated[2])) if stated else None
    general = [n for n, token in enumerate(tokens) if token.lower() == "general"]
    places = general or [n for n, token in enumerate(tokens) if token in _DIGITS]
    # Zeros in a date are fractions of a second; anywhere else they make `0.0 m` a number.
    if any(map(is_date_token, tokens)) and not general and (not places or "ss" in tokens):
        return _Section(tokens, condition, is_date=True)
    if not places:
        return _Section(tokens, condition, before=_literals(tokens))
    start, end = places[0], places[-1] + 1
    if start and tokens[start - 1] == ".":
        start -= 1
    commas = 0
    while tokens[end : end + 1] in ((",",), (".",)):
        commas += tokens[end] == ","
        end += 1
    before, after = _literals(tokens[:start]), _literals(tokens[end:])
    if general or "/" in tokens[start:end]:  # "1/2" would be read as two figures, so it is 0.5
        return _Section(tokens, condition, before=before, general=True, after=after)
    digits = _digits(tokens[start : places[-1] + 1], 2 * tokens.count("%") - 3 * commas)
    return _Section(tokens, condition, before=before, digits=digits, after=after)


def _digits(tokens: tuple[str, ...], power: int) -> _Digits:
    end = next((n for n, token in enumerate(tokens) if token.upper() in ("E+", "E-")), len(tokens))
    point = tokens.index(".") if "." in tokens[:end] else end
    whole = list(tokens[:point])
    while whole[-1:] == [","]:
        whole.pop()
        power -= 3
    return _Digits(
        whole=tuple(token for token in whole if token != ","),
        fraction="".join(token for token in tokens[point:end] if token in _DIGITS),
        grouped="," in whole,
        power=power,
        exponent_digits=sum(token in _DIGITS for token in tokens[end:]),
    )


def _show_digits(value: float, digits: _Digits) -> str:
    number = _exact(value).scaleb(digits.power)
    exponent = ""
    if digits.exponent_digits:
        step = max(len(digits.whole), 1)
        power = number.adjusted() // step * step if number else 0
        if _rounded(number.scaleb(-power), len(digits.fraction)) >= 10**step:
            power += step
        number = number.scaleb(-power)
        exponent = f"E{power:+0{digits.exponent_digits + 1}d}"
    whole, _, fraction = f"{_rounded(number, len(digits.fraction)):f}".partition(".")
    fraction = fraction.rstrip("0").ljust(digits.fraction.rfind("0") + 1, "0")
    return _show_whole(whole.lstrip("0"), digits) + (fraction and f".{fraction}") + exponent


def _show_whole(whole: str, digits: _Digits) -> str:
    if digits.grouped:
        return f"{int(whole or 0):,}" if whole or "0" in digits.whole else ""
    shown = ""
    for token in reversed(digits.whole):
        if token in _DIGITS:
            shown = (whole[-1:] or ("0" if token == "0" else "")) + shown
            whole = whole[:-1]
        else:
            literal = _literal(token)
            groups_by_point = literal == "." and len(shown.partition(",")[0]) == 3
            shown = ("," if groups_by_point else literal) + shown
    return (whole + shown).lstrip(" ,'’\xa0")


def _literals(tokens: tuple[str, ...]) -> str:
    return "".join(map(_literal, tokens))


def _literal(token: str) -> str:
    if token[0] == '"':
        return token.strip('"')
    if token.startswith("[$"):  # a currency and a locale, as [$€-407]
        return token[2:-1].partition("-")[0]
    if len(token) == 1:
        return token
    return {"\\": token[1], "_": " ", "*": " ", "[": ""}.get(token[0], token)
