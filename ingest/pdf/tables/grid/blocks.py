"""Blocks, the cells of a table while their lines and places are still being worked out."""

from dataclasses import dataclass
from math import inf

from crossfoot.ingest.pdf.tables.grid.columns import Columns
from crossfoot.ingest.pdf.tables.phrases import Phrase
from crossfoot.ingest.pdf.tables.ruling import Ruling


@dataclass(slots=True, eq=False)
class Block:
    """The lines of one cell, from the top. Its last column and last row are part of it."""

    phrases: list[Phrase]
    first_column: int
    last_column: int
    first_row: int = 0
    last_row: int = 0

    @property
    def columns(self) -> range:
        return range(self.first_column, self.last_column + 1)

    @property
    def rows(self) -> range:
        return range(self.first_row, self.last_row + 1)

    @property
    def head(self) -> Phrase:
        return self.phrases[0]

    @property
    def tail(self) -> Phrase:
        return self.phrases[-1]

    @property
    def middle(self) -> float:
        return (self.head.middle + self.tail.middle) / 2

    def shares_columns(self, other: "Block") -> bool:
        return self.first_column <= other.last_column and other.first_column <= self.last_column

    def absorb(self, lower: "Block") -> None:
        self.phrases += lower.phrases
        self.first_column = min(self.first_column, lower.first_column)
        self.last_column = max(self.last_column, lower.last_column)


@dataclass(frozen=True, slots=True)
class Layout:
    """A table's columns and rules."""

    columns: Columns
    ruling: Ruling
    em: float

    def is_ruled_between(self, upper: Phrase, lower: Phrase) -> bool:
        x = (max(upper.x0, lower.x0) + min(upper.x1, lower.x1)) / 2
        return bool(self.ruling.horizontal.crossing(upper.middle, lower.middle, x))

    def rules_around(self, block: Block) -> tuple[float, float]:
        """The heights of the nearest rules above and below, infinite where there is none."""
        x = block.head.centre
        above = self.ruling.horizontal.crossing(-inf, block.head.middle, x)
        below = self.ruling.horizontal.crossing(block.tail.middle, inf, x)
        return above[-1].at if above else -inf, below[0].at if below else inf

    def ruled_columns(self, phrase: Phrase) -> tuple[int, int] | None:
        """The first and last column between the vertical rules beside the phrase, if it has any."""
        left = self.ruling.vertical.crossing(-inf, phrase.centre, phrase.middle)
        right = self.ruling.vertical.crossing(phrase.centre, inf, phrase.middle)
        if not left and not right:
            return None
        first = self.columns.at(left[-1].at + 3) if left else 0
        last = self.columns.at(right[0].at - 3) if right else len(self.columns) - 1
        return first, last

    @property
    def has_ruled_columns(self) -> bool:
        return len(self.columns.ruled) >= 0.75 * len(self.columns.borders)


def drawn_in_turn(upper: Phrase, lower: Phrase) -> bool:
    """Most producers draw a cell's lines one after another, before the next cell of the row."""
    return lower.first == upper.last + 1
