"""What kind of thing a cell prints, judged from its text alone."""

import re
from decimal import Decimal
from enum import Enum, auto
from functools import lru_cache

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import ERROR_VALUE, NOT_AVAILABLE, YEAR
from crossfoot.ingest.structure.notation import BARE_FIGURE, LONGEST_FIGURE, plain
from crossfoot.ingest.structure.numbers import NIL, parse_number


class CellType(Enum):
    EMPTY = auto()
    WORDS = auto()
    YEAR = auto()  # or an amount that looks like one: only its neighbours can tell
    FIGURE = auto()
    NIL = auto()
    STAND_IN = auto()  # in place of a figure: `n/a`, `<0.01`, a tick, `#DIV/0!`


_YEAR = re.compile(rf"{YEAR}(?![.,]?\d| \d{{3}}).*")  # with a mark or a unit too: `2019 €m`
_DOTTED_DATE = re.compile(r"\d{1,4}\.\d\d?\.")
_THOUSANDS = re.compile(r"\D*000\D*")
_STAND_IN = pattern(
    rf"{NOT_AVAILABLE}|<figure.missing>\.?|[xX]"
    rf"|[./?*…·_✓✔✗✘×√∞]+ ?%?|{ERROR_VALUE}|[<>≤≥] ?[-($]*[\d.,]+ ?[%)]*|[\d.,]+\+"
    r"|[-+(]?\d*\.\d+[-+±\d.,%()/~* ]*"  # measurements run together, or a range of them
)


@lru_cache(maxsize=1 << 14)
def kind_of(text: str) -> CellType:
    if BARE_FIGURE.fullmatch(text):
        return CellType.FIGURE
    number = parse_number(text)
    if number is NIL:
        return CellType.NIL
    text = plain(text)
    if number is not None:
        return CellType.YEAR if _YEAR.fullmatch(text) else CellType.FIGURE
    if not text:
        return CellType.EMPTY
    if len(text) > LONGEST_FIGURE or _DOTTED_DATE.match(text):
        return CellType.WORDS
    return CellType.STAND_IN if _STAND_IN.fullmatch(text) else CellType.WORDS


def cell_kind(cell: Cell) -> CellType:
    """The kind of a cell that may be a heading, where `$000` is a unit."""
    if cell.missing:
        return CellType.STAND_IN
    kind = kind_of(cell.text)
    if kind is CellType.FIGURE and _THOUSANDS.fullmatch(cell.text):
        return CellType.WORDS
    return kind


def is_band(cells: list[Cell]) -> bool:
    """Whether these cells, all that a row holds, are one heading across several columns."""
    return (
        len(cells) == 1
        and cells[0].colspan > 1
        and cell_kind(cells[0]) in (CellType.WORDS, CellType.YEAR)
    )


def shapes(cells: list[Cell]) -> set[tuple[int, bool]]:
    """The ways in which these figures are printed: their decimals, and whether as percentages."""
    numbers = (parse_number(cell.text) for cell in cells)
    return {(number.decimals, number.percent) for number in numbers if number and not number.nil}


def is_round(value: Decimal) -> bool:
    """Whether someone would choose this as a setting: 5, 0.25, 300 or 1,024, but not 37."""
    digits = int("".join(map(str, value.as_tuple().digits)).rstrip("0") or 0)
    return digits < 17 or digits in (25, 75) or (digits.bit_count() == 1 and value == digits)
