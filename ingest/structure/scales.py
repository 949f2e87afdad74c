"""Figures of several scales in one table, as `$4.21M` above `$760K` and `$950`."""

from dataclasses import replace
from decimal import Decimal
from statistics import median

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import scale_in, scale_of_suffix
from crossfoot.core.numbers import Number
from crossfoot.ingest.structure.layout import Layout

_IN_THOUSANDS = pattern("<~currency.in_thousands>")


def read_scales(table: Table, layout: Layout, columns: dict[int, list[Cell]]) -> None:
    """Gives each amount its scale as a factor, if any row or column mixes scales."""
    scaled = {
        column: own
        for column, cells in columns.items()
        if (own := [(it.number, scale) for it in cells if it.number and (scale := _own(it.number))])
    }
    if not scaled:
        return
    printed = {scale for own in scaled.values() for _, scale in own}
    scales: list[tuple[Cell, int]] = []
    compared: list[tuple[Cell, int]] = []
    for column, cells in columns.items():
        bare = [it.number for it in cells if it.number and _is_bare(it.number)]
        stated = scale_in(
            "\n".join([table.unit or "", *layout.headings(column, table.header_rows)])
        )
        opens = len(printed) == 1 and cells[0].number and _own(cells[0].number)
        implied = stated or (_implied(bare, scaled[column]) if opens else 1)
        for cell in cells:
            number = cell.number
            if number and (scale := _own(number) or (_is_bare(number) and implied)):
                scales.append((cell, scale))
                # Across a row, a bare figure may be a count beside amounts.
                if column in scaled or number.currency:
                    compared.append((cell, scale))
    lines = (group_by(compared, lambda it: it[0].row), group_by(compared, lambda it: it[0].column))
    if all(len({scale for _, scale in line}) == 1 for it in lines for line in it.values()):
        return
    steps = {column: min(it.step * scale for it, scale in own) for column, own in scaled.items()}
    for cell, scale in scales:
        assert cell.number
        if scale > 1:
            cell.number = replace(cell.number, factor=cell.number.factor * scale)
        elif cell.column in steps:
            cell.number = _rounded_like(cell.number, steps[cell.column])


def _own(number: Number) -> int | None:
    if number.currency and _IN_THOUSANDS.fullmatch(number.currency):
        return 1000
    if number.suffix == "t" and number.currency == "$":
        return 10**12  # elsewhere, it may be thousands or tonnes
    if not number.suffix or (number.suffix == "b" and not (number.currency or number.decimals)):
        return None  # `45b` has a footnote
    return scale_of_suffix(number.suffix)


def _is_bare(number: Number) -> bool:
    return not (number.percent or number.nil) and (number.suffix or "b") == "b" and not _own(number)


def _implied(bare: list[Number], scaled: list[tuple[Number, int]]) -> int:
    """Bare figures are in full, unless the scale is printed on the first line to stand for all."""
    if all(number.currency for number in bare):
        return 1
    scale = scaled[0][1]
    largest = max(abs(number.value) for number, _ in scaled)
    is_nearer_in_full = median(abs(it.value) for it in bare) > largest * Decimal(scale).sqrt()
    return 1 if is_nearer_in_full else scale


def _rounded_like(number: Number, step: Decimal) -> Number:
    """Beside `$4.57 million`, the last zeros of `$610,000` aren't significant."""
    zeros = min(int(number.value.normalize().as_tuple().exponent), step.adjusted())
    if number.decimals or zeros <= 0:
        return number
    return replace(number, decimals=-zeros)
