"""Formulas as the searches find them, before it is decided which are reported."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Literal

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Formula, FormulaType, Operand, Relation, Status
from crossfoot.model.formulas.table.frames import Frame

Verdict = Literal["holds", "fails", "unknown"]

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


@dataclass(slots=True, eq=False)
class Hypothesis:
    """A line's formula in one lane."""

    type: FormulaType
    cell: Cell
    operands: list[tuple[Relation, Cell]]
    verdict: Verdict
    support: Support
    lane: int
    scale: int = 1  # 100 for a percentage; negative where the sign is printed the other way round

    @property
    def cells(self) -> list[Cell]:
        return [self.cell, *(cell for _, cell in self.operands)]

    def formula(self, confidence: float, status: Status) -> Formula:
        in_order = sorted(self.operands, key=lambda operand: (operand[1].row, operand[1].column))
        operands = tuple(Operand(relation, cell.ref) for relation, cell in in_order)
        return Formula(
            self.cell.ref, self.type, operands, round(float(confidence), 3), status, self.computed()
        )

    def computed(self) -> Decimal | None:
        """What the operands give, to the result's scale and digits."""
        if self.support.frame.blind or any(c.missing or not c.number for _, c in self.operands):
            return None
        numbers = [cell.number for _, cell in self.operands if cell.number]
        values = [number.value for number in numbers]
        if self.type in ("ratio", "growth"):
            if not values[1]:
                return None
            exact = (values[0] / values[1] - (self.type == "growth")) * self.scale
        else:
            exact = Decimal(0)
            for (relation, _), value in zip(self.operands, values, strict=True):
                exact = _WIDE.add(exact, -value if relation == "minus" else value)
            exact = exact / len(values) if self.type == "average" else exact
        printed = self.cell.number
        shown = [printed] if printed and not printed.nil else numbers
        rounded = exact.quantize(min(number.step for number in shown), context=_WIDE)
        return rounded or abs(rounded)


def value_of(cell: Cell) -> float:
    return float(cell.number.value) if cell.number else 0.0


def step_of(cell: Cell) -> float:
    return 10.0**-cell.number.decimals if cell.number and not cell.number.nil else 0.0
