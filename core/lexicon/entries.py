"""Reading the language files, and adding the names that Babel has for their languages."""

import re
import tomllib
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import product
from pathlib import Path

FOLDER = Path(__file__).with_name("languages")

_NEUTRAL = "common"  # the file that belongs to no language
_OPTIONAL = re.compile(r"\(([^()]*)\)")

Lists = dict[str, list[str]]


@cache
def entries(key: str) -> tuple[str, ...]:
    """A key's entries in all languages, with their optional parts spelt out."""
    if key not in keys():
        raise KeyError(f"The lexicon has no key {key}.")
    found = [entry for lists in languages().values() for entry in lists.get(key, ())]
    if key in _FROM_BABEL:
        found += _from_babel()[key]
    return tuple(dict.fromkeys(found))


@cache
def keys() -> tuple[str, ...]:
    """The known keys, which are those of the English file."""
    return tuple(languages()["en"])


@cache
def languages() -> dict[str, Lists]:
    """Each file's lists by key, under the file's name."""
    found = {path.stem: _read(path) for path in sorted(FOLDER.glob("*.toml"))}
    for language, lists in found.items():
        if unknown := sorted(lists.keys() - found["en"].keys()):
            raise ValueError(f"{language}.toml has keys that en.toml lacks: {', '.join(unknown)}")
    return found


def _read(path: Path) -> Lists:
    return {
        f"{section}.{name}": [it for entry in text.split(",") for it in _spellings(entry) if it]
        for section, lists in tomllib.loads(path.read_text(encoding="utf-8")).items()
        for name, text in lists.items()
    }


def _spellings(entry: str) -> Iterator[str]:
    """`cost(s)` as `cost` and `costs`."""
    parts = _OPTIONAL.split(" ".join(entry.split()))
    choices = [("", part) if position % 2 else (part,) for position, part in enumerate(parts)]
    return map("".join, product(*choices))


_FROM_BABEL = ("date.month", "date.weekday", "currency.name", "currency.symbol")


@cache
def _from_babel() -> Lists:
    from babel import Locale  # only now, since most commands read no document

    found: Lists = defaultdict(list)
    for language, lists in languages().items():
        if language == _NEUTRAL:
            continue
        locale = Locale(language)
        for context, width in product(("format", "stand-alone"), ("wide", "abbreviated")):
            names = (name.lower().rstrip(".") for name in locale.months[context][width].values())
            found["date.month"] += (
                name for name in names if name.isalpha() and name not in entries("date.not_month")
            )
        found["date.weekday"] += (name.lower() for name in locale.days["format"]["wide"].values())
        for code in lists.get("currency.code", ()):
            found["currency.name"] += (name.lower() for name in _currency_names(code, language))
        symbols = (locale.currency_symbols.get(code, "") for code in entries("currency.code"))
        found["currency.symbol"] += (it for it in symbols if "Sc" in map(unicodedata.category, it))
    return found


def _currency_names(code: str, language: str) -> set[str]:
    from babel.numbers import get_currency_name

    return {get_currency_name(code, count, language) for count in (None, 1, 2, 5)} - {code}
