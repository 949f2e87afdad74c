"""The lines of an invented table, and the words for them."""

import random
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any, Literal

from crossfoot.core.formulas import FormulaType

LANGUAGES = ("en", "en", "de", "zh")


@dataclass
class Item:
    """A row or a column. Its formula is in terms of other items of its axis."""

    label: str
    group: str = ""
    level: int = 0
    shows: Literal["amount", "percent", "price"] = "amount"
    type: FormulaType | None = None
    first: list[int] = field(
        default_factory=list
    )  # added, averaged, the numerator or the new value
    second: list[int] = field(default_factory=list)
    # For a rate with no second item: its base is its first in another lane, that of the total or
    # of an earlier period.
    base: Literal["total", "earlier"] | None = None
    is_period: bool = False
    whole: int | None = None  # the item that a share of this one is of


class Axis:
    def __init__(self, rng: random.Random, language: str) -> None:
        self.rng = rng
        self.words = _words()[language]
        self.items: list[Item] = []
        self.total: int | None = None
        self.lag = 0  # from a period to the one that it is compared with

    def add(self, label: str, **traits: Any) -> int:
        self.items.append(Item(label, **traits))
        return len(self.items) - 1

    def word(self, key: str, *blanks: object) -> str:
        return self.one_of(self.words[key]).format(*blanks)

    def one_of(self, choices: str) -> str:
        return self.rng.choice(choices.split("|"))

    def some_of(self, choices: str, most: int) -> list[str]:
        """At least two if there are two, in their order."""
        names = choices.split("|")
        count = min(len(names), self.rng.randint(2, most))
        return [names[at] for at in sorted(self.rng.sample(range(len(names)), count))]

    def names(self, most: int = 8) -> list[str]:
        if most > 10 or self.rng.random() < 0.25:
            return [invented_name(self.rng) for _ in range(self.rng.randint(2, most))]
        return self.some_of(self.rng.choice(self.words["names"]), most)

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability


def invented_name(rng: random.Random) -> str:
    syllables = ["ka", "lor", "mi", "tan", "ves", "qu", "ro", "dex", "bi", "sol", "ne", "gra"]
    word = "".join(rng.choices(syllables, k=rng.randint(1, 3)))
    return rng.choice([word.upper(), word.title()])


@cache
def _words() -> dict[str, dict[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("words.toml").read_text("utf-8"))
