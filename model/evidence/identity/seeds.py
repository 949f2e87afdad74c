"""The name lists that ship with the project."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from crossfoot.core.results import Role

_LANGUAGE_NAMES = (
    "Arabic Basque Bengali Bulgarian Catalan Chinese Croatian Czech Danish Dutch English Estonian "
    "Finnish French German Greek Hebrew Hindi Hungarian Indonesian Italian Japanese Korean Latvian "
    "Mandarin Norwegian Persian Polish Portuguese Romanian Russian Slovene Spanish Swahili Swedish "
    "Tamil Thai Turkish Ukrainian Urdu Vietnamese"
)
LANGUAGE = "(?:" + _LANGUAGE_NAMES.replace(" ", "|") + ")"
"""A pattern for the name of a language, which tells the editions of a dataset apart."""
LANGUAGE_CODE = "(?:en|de|fr|es|it|pt|nl|ru|zh|ja|ko|cs|fi|tr|sv|ro|hi|eng|deu|fra|spa)"


def fold(text: str) -> str:
    """Without case, accents, spacing and punctuation, but for `+`: R-GCN+ is not R-GCN."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in plain if letter.isalnum() or letter == "+")


def read_list(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@cache
def seed_names(role: Role) -> dict[str, str]:
    """Each folded spelling of a seed method or dataset, with the folded usual spelling."""
    entries = [entry.split("|") for entry in tomllib.loads(read_list("seeds.toml")).get(role, [])]
    return {fold(spelling): fold(entry[0]) for entry in entries for spelling in entry}
