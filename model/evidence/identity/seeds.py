"""The name lists that ship with the project."""

import tomllib
import unicodedata
from functools import cache
from importlib.resources import files

from crossfoot.core.results import Role


def fold(text: str) -> str:
    """The text without case, accents, spaces or punctuation. `+` stays: R-GCN+ is not R-GCN."""
    plain = unicodedata.normalize("NFKD", text).casefold()
    return "".join(letter for letter in plain if letter.isalnum() or letter == "+")


def read_list(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


@cache
def seed_names(role: Role) -> dict[str, str]:
    """Each folded spelling of a seed method or dataset, with the folded usual spelling."""
    entries = [entry.split("|") for entry in tomllib.loads(read_list("seeds.toml")).get(role, [])]
    return {fold(spelling): fold(entry[0]) for entry in entries for spelling in entry}
