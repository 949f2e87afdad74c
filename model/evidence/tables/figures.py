"""The figures that a cell of a result table prints."""

import re
from decimal import Decimal

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import NOT_AVAILABLE
from crossfoot.core.numbers import Number

# Papers put all manner of significance marks and remarks after a score.
_DECORATED = re.compile(r"[^\w(+−–-]{0,2}(\d*\.(\d+)) ?(%)?(?:[^\w.@-].{0,24}|[a-z,]{1,3})?")
_WITH_UNIT = pattern(r"[\d.,]+ ?(?:(?:[kKMBGhx]|[µμ]?s|<~figure.duration>|[KMG]B)\b|×(?! ?\d)).*")
_BLANK = pattern(rf"[\W_]*|{NOT_AVAILABLE}|<non_score.failure>")


def figure_of(cell: Cell) -> Number | None:
    if cell.number is not None:
        return None if cell.number.nil else cell.number
    if match := _DECORATED.fullmatch(cell.text.strip()):
        return Number(Decimal(match[1]), len(match[2]), percent=bool(match[3]))
    return None


def is_blank(cell: Cell) -> bool:
    """A dash or the like: the place of a score that wasn't measured."""
    return bool(_BLANK.fullmatch(cell.text.strip())) and not re.search("[✓✔√✗✘×•]", cell.text)


def has_unit(cell: Cell) -> bool:
    """Whether a figure is a size, a time or a factor, as "48M", "3.2 s" and "1.5×" are."""
    return bool(_WITH_UNIT.fullmatch(cell.text.strip()))


def is_signed(cell: Cell) -> bool:
    return cell.text.lstrip("( ").startswith(("+", "-", "−", "–", "↑", "↓"))
