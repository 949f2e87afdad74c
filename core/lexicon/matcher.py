"""Regular expressions that take their words from the lexicon."""

import re
import unicodedata
from collections import defaultdict
from functools import cache
from typing import Any, cast

from crossfoot.core.lexicon.entries import entries, keys

LETTER = r"[^\W\d_]"
# A Latin word also ends at a raised digit or at another script: "Total¹", "Note附註".
_LATIN_LETTERS = ("[A-Za-z]", r"(?=\w)(?-i:[À-ɏ])")

_KEY = re.compile(r"(?<!\?P)<(~?)([a-z_]+(?:\.\w+)?)>")
_SIGNS = {"*": f"{LETTER}*", " ": r"\W+", "-": r"[-‐–\s]{0,2}", "'": "['’]"}
# Scripts that put no space between words, or none before a particle.
_UNSPACED = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "THAI", "LAO", "KHMER", "MYANMAR", "TIBETAN")


@cache
def pattern(template: str, flags: int = 0) -> re.Pattern[str]:
    """A regular expression in which `<label.total>` matches that key's entries, in any language.

    `<label>` stands for all the keys of that section. An entry matches whole words only, but
    under `<~label.total>` it may touch other letters. Nothing is read until the first use.
    """
    return cast("re.Pattern[str]", _LazyPattern(template, flags))


class _LazyPattern:
    def __init__(self, template: str, flags: int) -> None:
        self._template, self._flags = template, flags

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        source = _KEY.sub(lambda key: _expand(key[2], whole=not key[1]), self._template)
        attribute = getattr(re.compile(source, self._flags), name)
        setattr(self, name, attribute)  # so that later calls go straight to the compiled pattern
        return attribute


@cache
def _expand(name: str, whole: bool) -> str:
    section = [key for key in keys() if key.startswith(f"{name}.")]
    groups: dict[tuple[bool, str, str], list[list[str]]] = defaultdict(list)
    for entry in (entry for key in section or [name] for entry in entries(key)):
        left, right = _edges(entry) if whole else ("", "")
        groups[entry == entry.lower(), right, left].append(_steps(entry))
    options = [
        f"{left}(?{'i' if any_case else '-i'}:{_tree(spellings)}){right}"
        for (any_case, right, left), spellings in sorted(groups.items())
    ]
    return f"(?:{'|'.join(options) or '(?!)'})"


def _edges(entry: str) -> tuple[str, str]:
    """What must hold before and after an entry: that no word or number goes on there."""
    if any(map(_is_unspaced, entry)):
        return "", ""
    letters = (LETTER,) if any(it.isalpha() and it > "ɏ" for it in entry) else _LATIN_LETTERS

    def edge(character: str, negation: str) -> str:
        is_letter = character.isalpha() or character == "*"
        alike = letters if is_letter else (r"\d",) if character.isdigit() else ()
        return "".join(f"(?{negation}{it})" for it in alike)

    return edge(entry[0], "<!"), edge(entry[-1], "!")


def _steps(entry: str) -> list[str]:
    """A pattern for each character of an entry."""
    steps = []
    for position, character in enumerate(entry):
        bare = unicodedata.normalize("NFD", character)[0]
        if _is_unspaced(character):  # headings are often spaced out: 合 计
            steps.append(r"\s*" + character if position else character)
        elif bare != character:  # capitals and hurried typists leave accents out
            steps.append(f"[{character}{bare}]")
        else:
            steps.append(_SIGNS.get(character) or re.escape(character))
    return steps


def _tree(spellings: list[list[str]]) -> str:
    """Alternatives that share their beginnings, so that a search is quick and takes the longest."""
    branches = defaultdict(list)
    for first, *rest in filter(None, spellings):
        branches[first].append(rest)
    options = "|".join(first + _tree(rests) for first, rests in branches.items())
    if branches and [] in spellings:
        return f"(?:{options})?"
    return f"(?:{options})" if len(branches) > 1 else options


@cache
def _is_unspaced(character: str) -> bool:
    return unicodedata.name(character, "").startswith(_UNSPACED)
