"""A table's formulas as Excel formulas.

One rule keeps a sheet honest: recalculated, each cell of the table has its printed value. So a
result is rounded to its printed digits, a rounding difference stands in its formula as a constant,
and a formula that can't give the printed figure goes beside the table.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from itertools import groupby
from operator import mul

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.grouping import runs_of

_LONGEST_FORMULA = 8192  # Excel's limits
_MOST_ARGUMENTS = 255
_WIDE = Context(prec=400, rounding=ROUND_HALF_UP)
_HUNDRED = Decimal(100)


@dataclass(frozen=True, slots=True)
class LiveFormula:
    formula: Formula
    text: str  # without the `=`
    value: Decimal  # what it gives, on the printed scale
    decimals: int

    def plus(self, rounding: Decimal) -> str:
        return f"{self.text}{rounding.normalize():+f}" if rounding else self.text


class LiveFormulas:
    """Which formulas stand in their own cells, which beside the table, and which nowhere."""

    def __init__(self, grid: Grid, address: Callable[[Cell], str]) -> None:
        self._grid = grid
        self._address = address
        self._factors = {it.ref: it.number.factor for it in grid.table.cells if it.number}
        self.fractions = _fractions(grid.table)
        self._numbers = {cell.ref: cell.number for cell in grid.table.cells if cell.number}
        self._values = {ref: number.value for ref, number in self._numbers.items()}
        self._decimals = {ref: it.decimals for ref, it in self._numbers.items() if not it.nil}
        self.in_cells: dict[str, LiveFormula] = {}
        self.beside: list[LiveFormula] = []
        self.left_out: list[Formula] = []
        with localcontext(_WIDE):
            self._usual_scales = self._scales_by_line()
            self._place()

    def stored(self, ref: str, value: Decimal) -> Decimal:
        """A value on the printed scale as its cell holds it: 12.5% is 0.125."""
        return value / _HUNDRED if ref in self.fractions else value

    def _place(self) -> None:
        for formula in _in_order_of_need(self._own_formulas()):
            if live := self._write(formula):
                self.in_cells[formula.cell] = live
                if formula.cell not in self._values:
                    self._values[formula.cell] = live.value
                    self._decimals[formula.cell] = live.decimals
        for formula in self._grid.table.formulas:
            own = self.in_cells.get(formula.cell)
            if own and own.formula is formula:
                continue
            if live := self._write(formula):
                self.beside.append(live)
            else:
                self.left_out.append(formula)

    def _own_formulas(self) -> dict[str, Formula]:
        """The surest formula of each cell that may have one, surest first.

        A total's own parts go before the one figure that it equals, as in a balance sheet.
        """
        table = self._grid.table
        formulas = sorted(table.formulas, key=lambda it: (len(it.operands) == 1, -it.confidence))
        failing = {formula.cell for formula in formulas if formula.status == "broken"}
        failing |= {query.cell for query in table.queries if self._grid[query.cell].text}
        own: dict[str, Formula] = {}
        for formula in formulas:
            cell = self._grid[formula.cell]
            holds = formula.status == "holds" and cell.number
            if (holds or not cell.text) and formula.cell not in failing:
                own.setdefault(formula.cell, formula)
        return own

    def _write(self, formula: Formula) -> LiveFormula | None:
        refs = [operand.cell for operand in formula.operands]
        exact = self._exact(formula)
        if exact is None:
            return None
        finest = max((self._decimals.get(ref, 0) for ref in refs), default=0)
        if formula.type in ("ratio", "growth"):
            scale = self._scale(formula, exact)
            text, exact = self._quotient(formula, scale), exact * scale
            finest = 2 if abs(scale) == 1 else 1
        elif formula.type == "product":
            text = self._product(formula)
        elif formula.type == "weighted_average":
            text = self._weighted_average(formula)
        else:
            text = self._sum(formula)
        if (factor := self._factor(formula.cell)) != 1:
            text, exact = f"({text})/{factor}", exact / factor
        decimals = self._decimals.get(formula.cell, finest)
        value = _rounded(exact, decimals)
        if formula.type == "weighted_average" and formula.computed not in (None, value):
            return None  # Some of its figures count against their printed signs.
        digits = decimals + 2 * (formula.cell in self.fractions)
        if 2 * abs(exact - value) == Decimal(1).scaleb(-decimals):
            text = f"ROUND({text},{digits + 4})"  # In binary, a half may fall just short.
        # A sum that cancels leaves binary dust: nil would show as `(0.0)`.
        cancels = digits > 0 and any(abs(self._values[ref]) > 50 * abs(value) for ref in refs)
        if formula.type != "sum" or finest > decimals or cancels or abs(factor) > 1:
            text = f"ROUND({text},{digits})"
        room = _LONGEST_FORMULA - 50  # for a rounding difference
        return LiveFormula(formula, text, value, decimals) if len(text) < room else None

    def _exact(self, formula: Formula) -> Decimal | None:
        """Unrounded and unscaled; None where an operand has no value, or a divisor is zero."""
        if not formula.operands or any(it.cell not in self._values for it in formula.operands):
            return None
        if formula.type in ("ratio", "growth"):
            top, base = (self._amount(ref) for ref in _top_and_base(formula))
            return top / base - (formula.type == "growth") if base else None
        if formula.type == "product":
            factors = (self._amount(ref) for ref in formula.cells("of"))
            return math.prod(factors, start=formula.factor or Decimal(1))
        if formula.type == "weighted_average":
            of = [self._amount(ref) for ref in formula.cells("of")]
            weights = [self._amount(ref) for ref in formula.cells("weights")]
            return sum(map(mul, of, weights), Decimal(0)) / sum(weights) if sum(weights) else None
        values = [
            -self._amount(it.cell) if it.relation == "minus" else self._amount(it.cell)
            for it in formula.operands
        ]
        return sum(values, Decimal(0)) / (len(values) if formula.type == "average" else 1)

    def _factor(self, ref: str) -> int:
        return self._factors.get(ref, 1)

    def _amount(self, ref: str) -> Decimal:
        return self._values[ref] * self._factor(ref)

    def _operand(self, cell: Cell) -> str:
        """A cell holds its printed figure, so its scale or its sign stands in the formula."""
        address, factor = self._address(cell), self._factor(cell.ref)
        return address if factor == 1 else f"({address}*{factor})"

    def _fitting_scales(self, formula: Formula, exact: Decimal) -> list[Decimal]:
        """A formula doesn't say on what scale it is printed, or with what sign. Its value does."""
        number, exact = self._numbers.get(formula.cell), exact / self._factor(formula.cell)
        usual = (100, -100) if number and number.percent else (100, 1, -100, -1)
        scales = list(map(Decimal, usual))
        if formula.computed is None:
            return scales
        if exact and (rough := formula.computed / exact):  # as millions over thousands of shares
            nearest = Decimal(1).scaleb(round(abs(rough).log10())).copy_sign(rough)
            scales += [] if nearest in scales else [nearest]
        decimals = -int(formula.computed.as_tuple().exponent)
        decimals = self._decimals.get(formula.cell, decimals)
        miss = {it: abs(_rounded(exact * it, decimals) - formula.computed) for it in scales}
        return [scale for scale in scales if miss[scale] == min(miss.values())]

    def _scales_by_line(self) -> Counter[tuple[str, int, Decimal]]:
        """How often each scale is the only one that fits, in each row and each column."""
        counts: Counter[tuple[str, int, Decimal]] = Counter()
        for formula in self._grid.table.formulas:
            if formula.type in ("ratio", "growth") and (exact := self._exact(formula)):
                scale, *others = self._fitting_scales(formula, exact)
                cell = self._grid[formula.cell]
                if not others:
                    counts.update([("row", cell.row, scale), ("column", cell.column, scale)])
        return counts

    def _scale(self, formula: Formula, exact: Decimal) -> Decimal:
        cell, usual = self._grid[formula.cell], self._usual_scales
        return max(
            self._fitting_scales(formula, exact),
            key=lambda it: usual["row", cell.row, it] + usual["column", cell.column, it],
        )

    def _quotient(self, formula: Formula, scale: Decimal) -> str:
        refs = _top_and_base(formula)
        top, base = (self._operand(self._grid[ref]) for ref in refs)
        top_power, base_power = (2 * (ref in self.fractions) for ref in refs)
        top = _shifted(top, top_power - base_power)
        text = f"{top}/{base}" if formula.type == "ratio" else f"({top}-{base})/{base}"
        power = scale.adjusted() - 2 * (formula.cell in self.fractions)
        return ("-" if scale < 0 else "") + _shifted(text, power)

    def _product(self, formula: Formula) -> str:
        refs = formula.cells("of")
        power = sum(ref in self.fractions for ref in refs) - (formula.cell in self.fractions)
        constant = ((formula.factor or 1) * _HUNDRED**power).normalize()
        factors = "*".join(self._operand(self._grid[ref]) for ref in refs)
        return factors if constant == 1 else f"{factors}*{constant:f}"

    def _weighted_average(self, formula: Formula) -> str:
        of, weights = formula.cells("of"), formula.cells("weights")
        power = -2 * (formula.cell in self.fractions)
        pairs = [(self._grid[a], self._grid[b]) for a, b in zip(of, weights, strict=True)]
        side_by_side = len({(a.row - b.row, a.column - b.column) for a, b in pairs}) == 1
        held_alike = (
            len({(a.ref in self.fractions, b.ref in self.fractions) for a, b in pairs}) == 1
        )
        ranges = [*self._ranges(of), *self._ranges(weights)]
        if side_by_side and held_alike and len(ranges) == 2:
            text = f"SUMPRODUCT({','.join(ranges)})/SUM({ranges[1]})"
            return _shifted(text, power + 2 * (of[0] in self.fractions))
        terms = "+".join(f"{self._as_printed(a)}*{self._as_printed(b)}" for a, b in pairs)
        return _shifted(f"({terms})/({'+'.join(self._as_printed(b) for _, b in pairs)})", power)

    def _as_printed(self, cell: Cell) -> str:
        return _shifted(self._operand(cell), 2 * (cell.ref in self.fractions))

    def _sum(self, formula: Formula) -> str:
        if formula.type == "average":
            ranges = list(self._ranges(formula.cells("of")))
            text = f"AVERAGE({','.join(ranges)})"
            if len(ranges) > _MOST_ARGUMENTS:
                text = f"({'+'.join(map(_term, ranges))})/{len(formula.operands)}"
        else:
            text = "".join(
                ("-" if relation == "minus" else "+") + _term(part)
                for relation, run in groupby(formula.operands, key=lambda it: it.relation)
                for part in self._ranges([operand.cell for operand in run])
            ).removeprefix("+")
        of_fractions = any(operand.cell in self.fractions for operand in formula.operands)
        power = 2 * of_fractions - 2 * (formula.cell in self.fractions)
        return _shifted(f"({text})", power) if power else text

    def _ranges(self, refs: list[str]) -> Iterator[str]:
        for run in runs_of((self._grid[ref] for ref in refs), self._continues):
            first, last = self._address(run[0]), self._address(run[-1])
            yield self._operand(run[0]) if len(run) == 1 else f"{first}:{last}"

    def _continues(self, run: list[Cell], cell: Cell) -> bool:
        """A range may pass over blank cells: a figure typed into one belongs to the sum."""
        first, last = run[0], run[-1]
        if self._factor(last.ref) != 1 or self._factor(cell.ref) != 1:
            return False
        if first.column == last.column == cell.column and cell.row > last.row:
            between = [(row, cell.column) for row in range(last.row + last.rowspan, cell.row)]
        elif first.row == last.row == cell.row and cell.column > last.column:
            between = [(cell.row, at) for at in range(last.column + last.colspan, cell.column)]
        else:
            return False
        cells = (self._grid.at(row, column) for row, column in between)
        return all(it is None or (not it.text and not it.missing) for it in cells)


def _top_and_base(formula: Formula) -> tuple[str, str]:
    top, base = ("numerator", "denominator") if formula.type == "ratio" else ("new", "old")
    refs: dict[str, str] = {operand.relation: operand.cell for operand in formula.operands}
    return refs[top], refs[base]


def _term(cells: str) -> str:
    return f"SUM({cells})" if ":" in cells else cells


def _shifted(text: str, power: int) -> str:
    return f"{text}{'*' if power > 0 else '/'}{10 ** abs(power)}" if power else text


def _rounded(value: Decimal, decimals: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-decimals)) + 0


def _fractions(table: Table) -> set[str]:
    """The percentages that are held as fractions, as Excel has it.

    A report often prints `%` only on a column's first line and its total. Those are added to bare
    figures, so they stay on the printed scale.
    """
    numbers = {cell.ref: cell.number for cell in table.cells if cell.number}
    fractions = {ref for ref, number in numbers.items() if number.percent}
    sums = [
        (formula.cell, {it.cell for it in formula.operands})
        for formula in table.formulas
        if formula.type in ("sum", "average")
    ]
    nil = {ref for ref, number in numbers.items() if number.nil}
    while mixed := {
        ref
        for result, operands in sums
        if operands - nil - fractions
        for ref in (operands | {result}) & fractions
    }:
        fractions -= mixed
    for result, operands in sums:  # a dash among percentages is one
        if operands & fractions:
            fractions |= (operands | {result}) & nil
    return fractions


def _in_order_of_need(formulas: dict[str, Formula]) -> Iterator[Formula]:
    """Operands before their results, and without each formula that would close a circle."""
    done: set[str] = set()
    for start in formulas:
        if start in done:
            continue
        path = {start: iter(formulas[start].operands)}
        while path:
            ref = next(reversed(path))
            operand = next(path[ref], None)
            if operand is None or operand.cell in path:
                del path[ref]
                done.add(ref)
                if operand is None:
                    yield formulas[ref]
            elif operand.cell in formulas and operand.cell not in done:
                path[operand.cell] = iter(formulas[operand.cell].operands)
