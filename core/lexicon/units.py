"""Currencies, scales such as "millions", and the lines that state them for a table."""

import re
from functools import cache, lru_cache

from crossfoot.core.lexicon.entries import keys
from crossfoot.core.lexicon.matcher import LETTER, pattern
from crossfoot.core.lexicon.terms import YEAR

CURRENCY_SYMBOL = r"(?:(?![KMT]\$)[A-Z]{1,3}\$|<~currency.symbol>)"  # `M$` is in millions
"""A part for patterns: `€` or `US$`, which unlike `EUR` can't be the label of a row."""

CURRENCY = (
    rf"(?:<~currency.code>|{CURRENCY_SYMBOL}|<~currency.abbreviation>|<~currency.in_thousands>)"
)
"""A part for patterns: a currency as it stands beside a figure."""

SCALE_SUFFIX = "(?:<~scale>|<~scale_after>)"
"""A part for patterns: a scale as it follows a figure or a currency, as in `5m` and `€ million`."""

ZEROS = r"(?:['’]?000(?:['’]?s)?(?!\d))"
"""A part for patterns: the zeros that a table in thousands leaves out, as in `£'000`."""

_LONGEST_UNIT_LINE = 160
_MOST_WORDS_BEFORE, _MOST_WORDS_AFTER = 2, 5  # of a unit line, around the unit itself

_MONEY = pattern(
    f"<currency.name>|<currency.code>|{CURRENCY_SYMBOL}|<currency.abbreviation>"
    f"|<~currency.short_code>(?={SCALE_SUFFIX}?(?!{LETTER}))"
)
# "5 million euros" is an amount, but "100 millions of yen" is a unit.
_NO_AMOUNT = rf"(?:(?<!\d)(?<!\d )|(?<={YEAR} )|(?<=\b100 ))"
# The patterns below match a text in which ¤ stands for each currency.
_UNIT = pattern(
    rf"<unit.in> (?:(?:[^\s\d]+ ){{0,2}}<scale>|{ZEROS}|<unit.percent>|¤(?! ?[1-9]))"
    rf"|¤[ '’]?(?:{SCALE_SUFFIX}(?!{LETTER})|{ZEROS})|\b[A-Z]{{1,3}} ?(?=['’]){ZEROS}"
    rf"|{_NO_AMOUNT}(?:<scale>\.? ?(?:<unit.of> ?)?|<scale_before> ?)¤"
    rf"|^(?!\w\w$)\(?(?:<scale>\.?|{ZEROS})\)?$|(?<![A-Za-z] )<unit.heading> ?[:：]"
)
_SCALE = pattern(
    rf"(<scale>)|(?:(?<=¤)|(?<=¤[ '’]))({SCALE_SUFFIX})(?!{LETTER})"
    r"|(<scale_before>) ?(?:¤|<unit.counted>)|(?<![\d,.])(000(?:[,.]000)?)s?\b"
)
_UNSCALED = pattern(
    r"<unit.heading> ?[:：] ?¤|^\(?(?:<unit.amounts> )?<unit.in> ¤\)?$", re.MULTILINE
)
# An amount ("a $5 million loan") or a compound ("hundreds of millions"): not the word's own scale.
_QUALIFIED = pattern(
    rf"(?:\b(?!{YEAR} )[1-9][\d.,]* |<unit.multiplier> (?:<unit.of> )?)<scale>|<unit.compound>"
)
_ANNOUNCED = pattern(r"\(?<unit.amounts>")
_EXCEPTION = pattern(r"<unit.except>.*")
_BRACKETED = re.compile(r"[(（][^()（）]*[)）]")


def states_unit(text: str) -> bool:
    """Whether a text says anywhere in what unit, scale or currency figures are."""
    return _find_unit(text) is not None


def unit_in(text: str) -> str | None:
    """The part of a line that states the unit of a table's figures."""
    parts: list[str] = [*_BRACKETED.findall(text), text]
    return next((it for it in parts if len(it) <= _LONGEST_UNIT_LINE and states_unit(it)), None)


def is_unit_line(text: str, *, bare: bool = False) -> bool:
    """Whether a line states a unit and, unlike a title or a sentence with one, little else.

    A bare one doesn't say what is measured, as "Sales in millions" does.
    """
    match = _find_unit(text) if len(text) <= _LONGEST_UNIT_LINE else None
    if match is None or (text[0] in "(（" and text[-1] in ")）"):
        return match is not None
    before = match.string[: match.start()].replace("¤", "").split()
    after = without_exception(match.string[match.end() :]).split()
    return (
        unit_in(text) == text
        and (len(before) <= (0 if bare else _MOST_WORDS_BEFORE) or bool(_ANNOUNCED.match(text)))
        and len(after) <= _MOST_WORDS_AFTER
    )


def currencies_in(text: str) -> set[str]:
    """Their names, codes or symbols as the text has them, in lower case."""
    return {match[0].casefold() for match in _MONEY.finditer(text)}


def without_exception(text: str) -> str:
    """The text up to such words as "except per share data"."""
    return _EXCEPTION.sub("", text)


def scale_in(text: str) -> int | None:
    """The largest scale that a text states: 1,000 of "£'000", and 1 of "in euros"."""
    text = _QUALIFIED.sub("", _marked(text))
    scales = [
        1000 ** (len(zeros) // 3) if zeros else _factor(word or after or before) or 1
        for word, after, before, zeros in _SCALE.findall(text)
    ]
    return max(scales, default=1 if _UNSCALED.search(text) else None)


def scale_of_suffix(suffix: str) -> int | None:
    """What a word after a figure multiplies it by: 1,000,000 for the `m` of `5m`."""
    return _factor(suffix, ("scale", "scale_after"))


@cache
def _factor(
    word: str, sections: tuple[str, ...] = ("scale", "scale_after", "scale_before")
) -> int | None:
    for key in keys():
        section, _, factor = key.partition(".")
        if section in sections and pattern(f"<~{key}>").fullmatch(word):
            return int(factor)
    return None


@lru_cache(maxsize=1024)
def _find_unit(text: str) -> re.Match[str] | None:
    return _UNIT.search(_marked(text))


def _marked(text: str) -> str:
    return _MONEY.sub("¤", text)
