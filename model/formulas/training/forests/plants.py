"""Errors of the kinds that reports have, planted in tables whose formulas hold."""

import random
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.search.hypotheses import Hypothesis

_LEAST_CHANGE = 3  # last digits, beyond one for each operand


@dataclass(frozen=True)
class Plant:
    kind: str
    table: Table
    wrong: set[str]  # the refs of the cells that are now wrong


def plant(table: Table, holding: list[Hypothesis], kind: str, rng: random.Random) -> Plant | None:
    for _ in range(8 if holding else 0):
        if planted := KINDS[kind](table, holding, rng):
            return Plant(kind, *planted)
    return None


Planted = tuple[Table, set[str]] | None


def _figure(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    hypothesis = _by_line(holding, rng)
    return _misprinted(table, [rng.choice([hypothesis.cell, *hypothesis.cells])], hypothesis, rng)


def _rate(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    if not (rates := [it for it in holding if it.type != "sum"]):
        return None
    hypothesis = _by_line(rates, rng)
    return _misprinted(table, [hypothesis.cell], hypothesis, rng)


def _several(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    some = rng.choices(holding, k=rng.choice([2, 2, 3]))
    return _misprinted(table, [rng.choice(it.cells) for it in some], some[0], rng)


def _whole_line(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    """A total that is wrong in each of its few lanes."""
    hypothesis = _by_line(holding, rng)
    cells = [it.cell for it in holding if it.support is hypothesis.support]
    is_narrow = hypothesis.type == "sum" and len(cells) <= 3
    return _misprinted(table, cells, hypothesis, rng) if is_narrow else None


def _carried(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    """A wrong figure whose totals in one direction were added up again."""
    hypothesis = rng.choice(holding)
    cell = rng.choice(hypothesis.cells)
    if not (value := _misprint(cell, hypothesis, rng)):
        return None
    values = _added_again({cell.ref: value}, holding, hypothesis.support.frame.down)
    return _with_values(table, values), set(values)


def _left_out(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    """A total that leaves out one of its lines, in all lanes."""
    support = _by_line(holding, rng).support
    if len(support.parts) < 3:
        return None
    line = support.frame.lines[rng.choice([support.parts[0], *support.parts])].position
    values = {
        it.cell.ref: _value(it.cell) + _value(cell) * (1 if relation == "minus" else -1)
        for it in holding
        if it.support is support
        for relation, cell in it.operands
        if (cell.row if support.frame.down else cell.column) == line and _is_sizeable(cell, it)
    }
    carried = _added_again(values, holding, support.frame.down)
    return (_with_values(table, carried), set(values)) if values else None


def _deleted_row(table: Table, holding: list[Hypothesis], rng: random.Random) -> Planted:
    hypothesis = _by_line(holding, rng)
    if (
        hypothesis.type != "sum"
        or not hypothesis.support.frame.down
        or len(hypothesis.operands) < 3
    ):
        return None
    row = rng.choice(hypothesis.operands)[1].row
    if any(it.rowspan > 1 for it in table.cells) or any(
        it.cell.row == row for it in holding if it.support.frame.down
    ):
        return None

    def moved(cell: Cell) -> Cell:
        return replace(cell, row=cell.row - (cell.row > row), parent=None)

    totals = {
        moved(it.cell).ref
        for it in holding
        if it.support.frame.down
        and any(cell.row == row and _is_sizeable(cell, it) for _, cell in it.operands)
    }
    refs = {cell.ref: moved(cell).ref for cell in table.cells if cell.row != row}
    kept = [
        replace(moved(it), parent=refs.get(it.parent or "")) for it in table.cells if it.row != row
    ]
    return (replace(table, cells=kept), totals) if totals else None


KINDS: dict[str, Callable[[Table, list[Hypothesis], random.Random], Planted]] = {
    "figure": _figure,
    "rate": _rate,
    "several": _several,
    "whole line": _whole_line,
    "carried": _carried,
    "left out": _left_out,
    "deleted row": _deleted_row,
}


def _by_line(holding: list[Hypothesis], rng: random.Random) -> Hypothesis:
    """Each line is as likely as another, however many lanes it has."""
    support = rng.choice(list(dict.fromkeys(it.support for it in holding)))
    return rng.choice([it for it in holding if it.support is support])


def _misprinted(table: Table, cells: list[Cell], among: Hypothesis, rng: random.Random) -> Planted:
    values = {cell.ref: value for cell in cells if (value := _misprint(cell, among, rng))}
    return (_with_values(table, values), set(values)) if len(values) == len(cells) else None


def _misprint(cell: Cell, among: Hypothesis, rng: random.Random) -> Decimal | None:
    if not (number := cell.number):
        return None
    digits = re.sub(r"\D", "", f"{number.value:f}").lstrip("0") or "0"
    at = rng.randrange(len(digits))
    slips = [
        digits[: at - 1] + digits[at] + digits[at - 1] + digits[at + 1 :] if at else digits,
        digits[:at] + rng.choice("0123456789") + digits[at + 1 :],
        "".join(rng.choices("0123456789", k=len(digits))),
        str(round(int(digits) * rng.gauss(1, 0.05))),  # last draft's figure
        str(int(digits) + rng.choice([-1, 1]) * rng.randint(3, 30)),  # a late adjustment
        rng.choice([digits[:at] + digits[at + 1 :] or "0", digits + "0", "-" + digits]),
    ]
    (typed,) = rng.choices(slips, weights=[3, 3, 3, 2, 1, 1])
    value = int(typed) * number.step * (-1 if number.value < 0 else 1)
    is_large = abs(value - number.value) > (_LEAST_CHANGE + len(among.operands) // 2) * number.step
    return value if len(digits) > 1 and is_large else None


def _is_sizeable(cell: Cell, among: Hypothesis) -> bool:
    step = cell.number.step if cell.number else 1
    return abs(_value(cell)) > (_LEAST_CHANGE + len(among.operands)) * step


def _added_again(
    values: dict[str, Decimal], holding: list[Hypothesis], down: bool
) -> dict[str, Decimal]:
    """The same values, and those of the sums in one direction that they enter."""
    changed = dict(values)
    for it in holding:
        if it.type == "sum" and it.support.frame.down == down and it.cell.ref not in values:
            change = sum(
                (changed[cell.ref] - _value(cell)) * (-1 if relation == "minus" else 1)
                for relation, cell in it.operands
                if cell.ref in changed
            )
            if change:
                changed[it.cell.ref] = _value(it.cell) + change
    return changed


def _with_values(table: Table, values: dict[str, Decimal]) -> Table:
    cells = [
        replace(
            it, text=str(values[it.ref]), number=replace(it.number, value=values[it.ref], nil=False)
        )
        if it.number and it.ref in values
        else it
        for it in table.cells
    ]
    return replace(table, cells=cells)


def _value(cell: Cell) -> Decimal:
    return cell.number.value if cell.number else Decimal(0)
