"""Formulas as the searches find them, before it is decided which are reported."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext
from operator import mul
from typing import Literal, NamedTuple

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Formula, FormulaType, Operand, Relation, Status
from crossfoot.model.formulas.table.frames import Frame

Verdict = Literal["holds", "fails", "unknown"]

OF_THE_LINE = 0.4  # the share of a line's probability from which a lane takes part in its formula

_WIDE = Context(prec=120, rounding=ROUND_HALF_UP)


@dataclass(slots=True, eq=False)
class Support:
    """What speaks for a formula along its whole line."""

    frame: Frame
    line: int
    prior: float  # from structure alone
    log_odds: float  # with the values
    holding: list[int]  # lanes
    failing: list[int]
    parts: tuple[int, ...] = ()  # the lines of a sum, whether filled in a lane or not
    likelihood: float = 0.0  # from structure alone: that the line is computed at all
    tentative: bool = False  # only the nearest attempt, where nothing convincing was found
    instead_of: "Support | None" = None  # the less expected formula that holds where this fails
    # For a kind that the alarm forest doesn't know: the probability that a failure is an error.
    error_probability: float | None = None
    reason: str | None = None  # and why such a failure is only a query


class Expected(NamedTuple):
    """The network's probabilities for one result cell."""

    of_its_type: float
    of_its_line: float  # the same, pooled over the lanes
    of_another_type: float
    across: float  # any formula in the other direction

    @property
    def is_like_its_line(self) -> bool:
        """Whether the line's formula, if it has one, is expected to run through this lane."""
        return self.of_its_type > OF_THE_LINE * self.of_its_line


@dataclass(slots=True, eq=False)
class Hypothesis:
    """A line's formula in one lane."""

    type: FormulaType
    cell: Cell
    operands: list[tuple[Relation, Cell]]  # a weighted average's values, then their weights
    verdict: Verdict
    support: Support
    lane: int
    scale: float = 1  # 100 for a percentage; negative where the sign is printed the other way round
    factor: Decimal | None = None  # of a product
    percentage: Cell | None = None  # the discount or the tax rate that gives that factor
    expected: Expected | None = None  # by the network, if it was asked

    @property
    def cells(self) -> list[Cell]:
        return [self.cell, *(cell for _, cell in self.operands)]

    def formula(self, confidence: float, status: Status) -> Formula:
        weights: list[tuple[Relation, Cell]] = [("weights", it) for it in [self.percentage] if it]
        in_order = sorted(
            [*self.operands, *weights], key=lambda operand: (operand[1].row, operand[1].column)
        )
        operands = tuple(Operand(relation, cell.ref) for relation, cell in in_order)
        return Formula(
            self.cell.ref,
            self.type,
            operands,
            round(float(confidence), 3),
            status,
            self.computed(),
            self.factor,
        )

    def computed(self) -> Decimal | None:
        """What the operands give, to the result's scale and digits."""
        if self.support.frame.blind or any(c.missing or not c.number for _, c in self.operands):
            return None
        numbers = [cell.number for _, cell in self.operands if cell.number]
        with localcontext(_WIDE):
            exact = self._exact([number.amount for number in numbers])
        if exact is None:
            return None
        printed = self.cell.number
        if printed and printed.factor != 1:
            exact = _WIDE.divide(exact, printed.factor)
        shown = [printed] if printed and not printed.nil else numbers
        rounded = exact.quantize(min(number.step for number in shown), context=_WIDE)
        return rounded or abs(rounded)

    def _exact(self, values: list[Decimal]) -> Decimal | None:
        relations = [relation for relation, _ in self.operands]
        if self.type in ("ratio", "growth"):
            quotient = values[0] / values[1] - (self.type == "growth") if values[1] else None
            return None if quotient is None else quotient * Decimal(str(self.scale))
        if self.type == "product":
            return math.prod(values, start=self.factor or Decimal(1))
        if self.type == "weighted_average":
            of, weights = values[: len(values) // 2], values[len(values) // 2 :]
            weighted = sum(map(mul, of, weights), Decimal(0))
            return weighted / sum(weights) if sum(weights) else None
        signed = (
            -it if relation == "minus" else it
            for relation, it in zip(relations, values, strict=True)
        )
        total = sum(signed, Decimal(0))
        return total / len(values) if self.type == "average" else total


def value_of(cell: Cell) -> float:
    return float(cell.number.amount) if cell.number else 0.0


def step_of(cell: Cell) -> float:
    number = cell.number
    return 10.0**-number.decimals * abs(number.factor) if number and not number.nil else 0.0
