"""Signs that a figure alone doesn't settle: debits and credits, and columns of signs."""

import re
from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal
from operator import add, attrgetter, mul

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.numbers import Number
from crossfoot.ingest.structure.conventions import count_sums
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import plain

_SIDE = r"(?:(?P<debit><sign.debit>)|(?P<credit><sign.credit>))\.?"
_SUFFIX = pattern(rf"[\d€] ?{_SIDE}\W*$")
_MARK = pattern(rf"\(?(?:{_SIDE}|(?P<minus>-)|(?P<plus>\+)|=)\)?")
_HEADING = pattern(
    r"<sign.debit>\W+<sign.credit>|<sign.credit>\W+<sign.debit>|<column.sign>|^\(?\+ ?/ ?-\)?$"
)
_RISE = re.compile(r"[( ]*[▲△]")
_OTHER_LETTER = re.compile(r"\d ?[A-Z]{1,2}$")

Columns = dict[int, list[Cell]]
"""Each column's amounts, from the top."""


def read_signs(table: Table, layout: Layout, columns: Columns) -> None:
    _read_rises(columns)
    credit = _read_suffixes(table, layout, columns)
    for column, marks in _sign_columns(table, layout):
        _read_sign_column(table, layout, columns, column, marks, credit)


def _read_rises(columns: Columns) -> None:
    """Japanese accounts mean a minus by `▲`, but beside `▼` it is a rise."""
    cells = [cell for cells in columns.values() for cell in cells if not cell.text.isascii()]
    if any("▼" in cell.text or "▽" in cell.text for cell in cells):
        for cell in cells:
            if cell.number and _RISE.match(cell.text):
                cell.number = replace(cell.number, value=abs(cell.number.value))


def _read_suffixes(table: Table, layout: Layout, columns: Columns) -> int:
    """Reads `Dr`, `Cr`, `S`, `H` and their like after figures. Returns the sign of a credit."""
    lettered = {
        cell.column
        for cell in table.cells
        if not cell.number and not table.is_header(cell) and _OTHER_LETTER.search(cell.text)
    }
    marked = [
        (cell, mark)
        for cells in columns.values()
        for cell in cells
        if cell.number and cell.number.suffix and (mark := _SUFFIX.search(plain(cell.text)))
        # Among `A` and `B`, the letters `C` and `D` are grades.
        if len(_word(mark)) > 1 or cell.column not in lettered
    ]
    # Ledgers, which write Cr, count debits up. Bank statements count credits up.
    credit = -1 if any(_word(mark).lower() == "cr" for _, mark in marked) else 1
    both = len({mark.lastgroup for _, mark in marked}) == 2
    for column, own in group_by(marked, lambda it: it[0].column).items():
        rows = {cell.row for cell, _ in own}
        has_bare = any(it.row not in rows and _value(it) for it in columns[column])
        # One mark among bare amounts sets the exceptions apart, unless only totals have it.
        exceptional = has_bare and not all(layout.is_total(row) for row in rows)
        for cell, mark in own:
            word = _word(mark)
            if both:
                sign = credit if mark["credit"] else -credit
            elif mark["debit"]:
                sign = -1 if exceptional else 1
            elif word == "CR" or (word.lower() == "cr" and _is_refund(cell, columns[column])):
                sign = -1
            else:
                continue  # crores, hours or degrees
            assert cell.number
            value = cell.number.value
            value = abs(value) if word == "CR" else value  # which the parser has negated
            cell.number = replace(cell.number, value=_signed(value, sign), suffix=None)
    return credit


def _word(mark: re.Match[str]) -> str:
    return mark[mark.lastgroup] if mark.lastgroup else ""


def _signed(value: Decimal, sign: int) -> Decimal:
    return value.copy_negate() if value and sign < 0 else value


def _is_refund(cell: Cell, column: list[Cell]) -> bool:
    """Crores would stand on the column's first figure too, or beside lakhs or whole rupees."""
    first, own = column[0].number, cell.number
    return bool(first and own and not first.suffix and first.decimals == own.decimals == 2)


def _sign_columns(table: Table, layout: Layout) -> Iterable[tuple[int, dict[int, re.Match[str]]]]:
    """Each column that holds nothing but signs, with its marks by row."""
    body = (cell for row in layout.starting[table.header_rows :] for cell in row)
    for column, cells in group_by(body, attrgetter("column")).items():
        marks = {}
        for cell in (cell for cell in cells if cell.colspan == 1):
            if not (mark := _MARK.fullmatch(plain(cell.text))):
                break
            if mark.lastgroup:
                marks[cell.row] = mark
        else:
            if any(mark.lastgroup != "minus" for mark in marks.values()):  # or they are nils
                yield column, marks


def _read_sign_column(
    table: Table,
    layout: Layout,
    columns: Columns,
    column: int,
    marks: dict[int, re.Match[str]],
    credit: int,
) -> None:
    """Gives the amounts beside it a factor of -1, unless they add up better without."""
    sides = {mark.lastgroup for mark in marks.values()}
    sign_of = {"minus": -1, "plus": 1, "credit": credit, "debit": -credit}
    if len(sides) == 1:
        sign_of |= {"credit": -1, "debit": -1}
    signs = {row: sign_of[mark.lastgroup or ""] for row, mark in marks.items()}
    is_stated = bool(_HEADING.search(layout.heading(column, table.header_rows).upper())) or all(
        len(_word(mark)) > 1 for mark in marks.values()
    )
    left = max((it for it in columns if it < column), default=None)
    right = min((it for it in columns if it > column), default=None)
    choices = []
    for cells in (columns[it] for it in (left, right) if it is not None):
        if any(_value(cell) < 0 for cell in cells if cell.row in signs):
            continue  # they have signs of their own
        if len(sides) == 1 and all(it.row in signs or layout.is_total(it.row) for it in cells):
            continue  # one mark on every entry sets none apart
        totals = [at for at, cell in enumerate(cells) if layout.is_total(cell.row)]
        numbers = [cell.number for cell in cells if cell.number]
        signed = _with_signs(cells, signs, {*totals, len(cells) - 1} if len(sides) > 1 else set())
        with_signs, without = _fit(signed, totals), _fit(numbers, totals)
        if with_signs > without or (with_signs == without and is_stated):
            choices.append(((with_signs[0] - without[0], numbers[0].decimals), cells, signed))
    if not choices:
        return
    _, cells, signed = max(choices, key=lambda choice: choice[0])
    factors = {cell.row: number.factor for cell, number in zip(cells, signed, strict=True)}
    for cell in (*cells, *_terms_across(cells, columns)):
        if cell.number:
            cell.number = replace(cell.number, factor=factors.get(cell.row, 1))
    for row in marks:
        if sign := layout.at(row, column):
            sign.number = None  # a minus was taken for nil


def _with_signs(cells: list[Cell], signs: dict[int, int], totals: set[int]) -> list[Number]:
    """A total without a mark is on the side of the marked amounts above it."""
    numbers = []
    everything = section = Decimal(0)
    for at, cell in enumerate(cells):
        factor = signs.get(cell.row, 1)
        if at not in totals:
            section += _value(cell) * factor
        else:
            everything += section
            if cell.row not in signs and (section or everything) * _value(cell) < 0:
                factor = -1
            section = Decimal(0)
        assert cell.number
        numbers.append(replace(cell.number, factor=factor))
    return numbers


def _fit(numbers: list[Number], totals: list[int]) -> tuple[int, Decimal]:
    """How many sums hold, and then how near the first total comes. More is better."""
    amounts = [number.amount for number in numbers[: totals[0] + 1]] if totals else [Decimal(0)]
    return count_sums(numbers), -abs(amounts[-1] - sum(amounts[:-1]))


def _terms_across(cells: list[Cell], columns: Columns) -> list[Cell]:
    """Net and tax share the sign of their gross amount, and a quantity that of its product."""
    first, second = (columns.get(cells[0].column - it, []) for it in (2, 1))
    a, b = ({cell.row: _value(cell) for cell in it} for it in (first, second))
    for operation, terms in ((add, first + second), (mul, first)):
        gaps = (abs(operation(a.get(it.row, 0), b.get(it.row, 0)) - _value(it)) for it in cells)
        if 2 * sum(gap < 1 for gap in gaps) > len(cells):
            return terms
    return []


def _value(cell: Cell) -> Decimal:
    return cell.number.value if cell.number else Decimal(0)
