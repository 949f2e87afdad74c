"""Whether two cells state the same figure: not how it is printed, but its sign, unit and scale."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.lexicon.currencies import codes_of
from crossfoot.core.lexicon.entries import keys
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.lexicon.units import (
    currencies_in,
    scale_in,
    scale_of_suffix,
    states_unit,
    without_exception,
)
from crossfoot.core.numbers import Number
from crossfoot.model.drafts.lines import NUMBERING, plain

_DIGITS = re.compile(r"\d+(?:[.,'’]\d+)*")
_GROUP_MARK = re.compile(r"[,'’](?=\d{3}(?!\d))")
_AMOUNT = re.compile(r"\d[,'’]\d{3}(?!\d)|\d\.\d|\d ?%|[$€£¥] ?\(?[1-9]")
_NEGATIVE = re.compile(r"\W*[-−(]\W*\d[^a-zA-Z]*")
_YEAR = re.compile(rf"(?<![\d.,]){YEAR}(?!\d)")
# A pointer to a note, a page or a footnote, which is renumbered as a draft grows.
_POINTER = pattern(r"(?:<column.note>|<caption.table>)\.? ?\d[\d.]*|(?<=.)[(\[]\d\d?[)\]]")
_BARE_POINTER = re.compile(r"[(\[]?\d{1,3}(?:(?:[.,/&–-] ?| )\d\d?)*\.?[)\]]?(?: ?\(\w\)|[a-z])?")
_BRACKETED = re.compile(r"\([^()]*\)")
_PERCENT = pattern("%|<unit.percent>")
_POINTS = pattern("<figure.points>")
_RATE = pattern("<unit.rate>")


@dataclass(frozen=True, slots=True)
class Unit:
    """What is stated of a figure's unit. None is what isn't."""

    scale: int | None = None
    currency: str | None = None
    measure: str | None = None  # "%", "bps", "x"
    is_own: bool = False  # The figure, its row or its column states it, and not just the table.


class Figures:
    """A table, with what its headers say of each figure."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.grid = grid = Grid(table)
        whole = (grid.column_label(0), table.unit or "", table.caption or "")
        # The nearest first. No cell lies at -1, so only the row's own headers are found.
        self._of_row = cache(lambda row: tuple(grid.headings(Cell(row, -1, ""))))
        self._of_column = cache(lambda column: (grid.column_label(column), *whole))
        self.states_scale = any(_unit_in(it).scale for it in whole) or any(
            _unit_in(it.text).scale for it in table.cells if it.row < table.header_rows
        )
        self.odd = {ref for it in table.warnings if it.kind == "odd_figure" for ref in it.cells}

    def headings(self, cell: Cell) -> tuple[tuple[str, ...], tuple[str, ...]]:
        return self._of_row(cell.row), self._of_column(cell.column)

    def unit_of(self, cell: Cell) -> Unit:
        if cell.number is None:
            return Unit()
        own, (row, column) = _own_unit(cell.number), self.headings(cell)
        stated = [*map(_unit_in_label, row), *map(_unit_in, column)]
        near = stated[: len(row) + 1]
        measure = own.measure or next(filter(None, (it.measure for it in stated)), None)
        if own.measure or (not own.currency and any(it.measure for it in near)):
            return Unit(measure=measure, is_own=True)
        # "In millions, except per share data" gives no scale to a figure per share.
        scaled = near if any(map(_RATE.search, (*row, column[0]))) else stated
        scale = own.scale or next(filter(None, (it.scale for it in scaled)), None)
        currency = own.currency or next(filter(None, (it.currency for it in stated)), None)
        is_own = any(it != Unit() for it in (own, *near))
        return Unit(scale, currency, None if scale or currency else measure, is_own)

    def counted_in(self, cell: Cell) -> str | None:
        """The physical unit that its nearest heading states."""
        row, column = self.headings(cell)
        return next(filter(None, map(_physical_unit, (*row, *column))), None)

    def is_figure(self, cell: Cell) -> bool:
        """One that is missed when it goes. A dash is none, but "$5 to $10" is."""
        if cell.number:
            return not cell.number.nil
        if self.table.is_header(cell) and re.search(r"[^\W\d]", cell.text):
            return False
        return bool(_AMOUNT.search(_without_pointers(cell.text)))


def differ(old: Cell, before: Figures, new: Cell, after: Figures) -> bool:
    if not (old.number and new.number):
        return old.text != new.text and _texts_differ(old, new, after.table)
    if old.text == new.text:  # though its decimal mark may have been read otherwise
        if (old.number.factor < 0) != (new.number.factor < 0):
            return True
        if before.headings(old) == after.headings(new):
            return False
    elif _values(old.number) != _values(new.number):
        return True
    elif (old.ref in before.odd) != (new.ref in after.odd):  # a point for a comma, read leniently
        return _DIGITS.findall(old.text) != _DIGITS.findall(new.text)
    if not old.number.value:
        return False
    counted = before.counted_in(old), after.counted_in(new)
    if all(counted) and counted[0] != counted[1]:
        return True
    one, other = before.unit_of(old), after.unit_of(new)
    return _units_differ(one, other, [_own_unit(old.number), _own_unit(new.number)])


def _units_differ(one: Unit, other: Unit, printed: list[Unit]) -> bool:
    """What only one draft's headers state is no change. What only one figure prints is."""
    if one.scale != other.scale and (
        (one.scale and other.scale) or any(it.scale for it in printed)
    ):
        return True
    if one.measure != other.measure and (
        (one.is_own and other.is_own) or any(it.measure for it in printed)
    ):
        return True
    if not (one.currency and other.currency):
        return False
    codes = [codes_of(it) or {it.casefold()} for it in (one.currency, other.currency)]
    return codes[0].isdisjoint(codes[1])


def _values(number: Number) -> object:
    value = -number.value if number.factor < 0 else number.value
    return value, number.spread, [it.value for it in number.others]


def _own_unit(number: Number) -> Unit:
    suffix = number.suffix
    scale = scale_of_suffix(suffix) if suffix else None
    if scale or (suffix and pattern("<sign.debit>|<sign.credit>").fullmatch(suffix)):
        suffix = None
    return Unit(scale, number.currency, "%" if number.percent else suffix and _measure(suffix))


@lru_cache(maxsize=4096)
def _unit_in(text: str) -> Unit:
    text = without_exception(text)
    currencies = currencies_in(text)
    # "5% notes" are no percentages.
    words = re.sub(r"\d[\d.,]* ?%", "", text)
    points = _POINTS.search(words)
    measure = _measure(points[0]) if points else "%" if _PERCENT.search(words) else None
    return Unit(scale_in(text), currencies.pop() if len(currencies) == 1 else None, measure)


def _unit_in_label(text: str) -> Unit:
    """The row "Euro" or "Dollar notes" may be stated in any currency."""
    return _unit_in(
        text if "%" in text or states_unit(text) else " ".join(_BRACKETED.findall(text))
    )


@lru_cache(maxsize=4096)
def _physical_unit(text: str) -> str | None:
    units = (key for key in keys() if key.startswith("physical_unit."))
    return next((key for key in units if pattern(f"<{key}>").search(text)), None)


def _measure(word: str) -> str:
    return word.casefold().replace("×", "x").rstrip("s.")


def _texts_differ(old: Cell, new: Cell, table: Table) -> bool:
    """Of cells that aren't both amounts: dates, ranges, and figures among words."""
    if old.number or new.number:
        return _numbers(old.text) != _numbers(new.text)
    texts = _without_pointers(old.text), _without_pointers(new.text)
    one, other = map(_numbers, texts)
    if one == other:
        return False
    if not table.is_header(new):
        return bool(one and other) or any(map(_AMOUNT.search, texts))
    if not (one - other and other - one):  # A label may gain or lose a figure by its wording.
        return False
    words = {plain(_DIGITS.sub("", it)) for it in texts}
    if new.text.isdecimal() and new.row >= table.header_rows:
        return all(map(_YEAR.fullmatch, texts))  # or else it is the row's number
    years = [set(_YEAR.findall(it)) for it in texts]
    return (
        len(words) == 1
        or all(map(_AMOUNT.search, texts))
        or bool(years[0] - years[1] and years[1] - years[0])
    )


def _without_pointers(text: str) -> str:
    return "" if _BARE_POINTER.fullmatch(text) else _POINTER.sub("", NUMBERING.sub("", text))


def _numbers(text: str) -> Counter[str]:
    found = Counter(_GROUP_MARK.sub("", it).lstrip("0") for it in _DIGITS.findall(text))
    del found[""]
    return found + Counter("-" if _NEGATIVE.fullmatch(text) else "")
