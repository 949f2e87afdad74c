"""The period that a header or a title names, as far as needed to tell two periods apart."""

from collections.abc import Iterable
from functools import lru_cache

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR

Period = frozenset[tuple[str, str]]
"""Its parts, each after its kind: `("year", "2024")`, `("month", "jun")`, `("day", "30")`."""

_PARTS = {
    "year": pattern(rf"(?<![\d,])({YEAR})(?!\d)|<~date.fiscal_year>\W?(\d\d)(?!\d)"),
    "month": pattern(
        rf"(<date.month>)|(?<![\d.]){YEAR}\s?[-/.年년]\s?(0?[1-9]|1[0-2])(?!\d)"
        rf"|(?<![\d./-])(0?[1-9]|1[0-2])[/.]{YEAR}"
    ),
    "day": pattern(
        rf"(?<![\d./-])(\d\d?[./-]\d\d?)[./-](?:{YEAR}|\d\d)(?!\d)|{YEAR}[-/.]\d\d?[-/.](\d\d?)"
        r"|(?<!\d)(\d\d?)\W{1,2}<date.month>|<date.month>\W{1,2}(\d\d?)(?!\d)"
    ),
    "part": pattern(
        r"\b<~date.part>\s?(\d\d?)(?!\d)|(?<!\d)(\d)<date.part>|(<date.ordinal>)\W+<date.part>"
    ),
}


@lru_cache(maxsize=4096)
def period_in(text: str) -> Period:
    return frozenset(
        (kind, _spelled(kind, match[match.lastindex or 0]))
        for kind, part in _PARTS.items()
        for match in part.finditer(text)
    )


def _spelled(kind: str, text: str) -> str:
    if kind == "year":
        return text if len(text) == 4 else f"20{text}"
    return text.lstrip("0") if text[0].isdigit() else text[:3].casefold()


def is_period(text: str) -> bool:
    """Whether a label names a year, a quarter or a month, and nothing else."""
    period = period_in(text)
    if not period or any(kind == "day" for kind, _ in period):
        return False
    for part in _PARTS.values():
        text = part.sub("", text)
    return sum(map(str.isalpha, text)) < 2


def first_period(texts: Iterable[str | None]) -> Period:
    return next(filter(None, (period_in(text) for text in texts if text)), frozenset())


def differ(one: Period, other: Period) -> bool:
    """Saying more or less is no difference: "2024" may be "31 December 2024"."""
    return bool({kind for kind, _ in one - other} & {kind for kind, _ in other - one})
