"""An identity, the places where it is checked, and how sure we are that it is meant in each."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import FormulaType, Relation
from crossfoot.model.formulas.search.hypotheses import Verdict
from crossfoot.model.formulas.search.support import FLOAT_ERROR
from crossfoot.model.formulas.table.frames import Frame

Place = tuple[int, int]
"""A line and a lane."""
Term = tuple[Place, int]
"""A part of a sum, and its sign."""
Operands = list[tuple[Relation, Cell]]

# The evidence, in nats, from which a failure is a query, and a finding.
LIKELY, SURE = 3.0, 6.0
_FOR_A_FAILURE = 2.5
_BY_CHANCE = 2.0  # Figures of one table resemble each other, so a digit or so agrees for free.


@dataclass(slots=True, eq=False)
class Check:
    """An identity in one place."""

    type: FormulaType
    place: Place
    operands: Operands
    gap: float  # the printed result less the computed one
    slack: float  # how much of that rounding could explain
    spread: float  # how large the gap might be if the identity weren't meant
    factor: Decimal | None = None
    percentage: Cell | None = None  # which gives the factor
    scale: float = 1
    prior: float = 0.0  # the evidence of labels and layout
    may_be_finding: bool = True
    has_excuse: bool = False  # so that its failure is a finding only if a sum fails with it
    verdict: Verdict = field(init=False)

    def __post_init__(self) -> None:
        holds = abs(self.gap) <= self.slack * (1 + 1e-9) + self.spread * FLOAT_ERROR
        self.verdict = "holds" if holds else "unknown" if math.isnan(self.gap) else "fails"

    @property
    def holds(self) -> bool:
        return self.verdict == "holds"

    @property
    def fails(self) -> bool:
        return self.verdict == "fails"

    @property
    def weight(self) -> float:
        """What it says for the identity in other places."""
        if not self.holds or not self.slack:
            return 0.0
        return min(max(math.log1p(self.spread / self.slack) - _BY_CHANCE, 0), LIKELY)


@dataclass(slots=True, eq=False)
class Identity:
    frame: Frame
    checks: list[Check]
    reason: str  # for a failure that is only a query
    is_additional: bool = False  # its results may be sums as well
    has_exceptions: bool = False  # so that only a misprint's other traces make a finding

    def evidence(self) -> Iterator[tuple[Check, float]]:
        """Each check with its prior plus the evidence of its siblings, whatever its own verdict."""
        weight = sum(it.weight for it in self.checks)
        holding = sum(it.holds for it in self.checks)
        failing = sum(it.fails for it in self.checks)
        for check in self.checks:
            others = failing - check.fails
            evidence = min(weight - check.weight - _FOR_A_FAILURE * others, SURE)
            # Errors are few: what fails in one place of four has exceptions that we don't know.
            if 3 * (others - 1) > holding - check.holds:
                evidence = min(evidence, 0)
            yield check, check.prior + evidence


def gap_at(frame: Frame, place: Place, operands: Iterable[Place], computed: float) -> float:
    """NaN where a value is missing."""
    figures = frame.figures
    is_known = figures.known[place] and all(figures.known[it] for it in operands)
    return float(figures.value[place] - computed) if is_known else math.nan


def sum_check(frame: Frame, place: Place, terms: list[Term], prior: float = 0.0) -> Check:
    figures = frame.figures
    values = [sign * float(figures.value[it]) for it, sign in terms]
    steps = [float(figures.step[it]) for it, _ in terms if not figures.nil[it]]
    printed = float(figures.value[place])
    gap = gap_at(frame, place, (it for it, _ in terms), math.fsum(values))
    slack = (sum(steps) + float(figures.step[place])) / 2
    if gap * printed > 0:  # truncated parts fall short by nearly a step each
        slack = max(slack, sum(steps) - max(steps, default=0))
    operands: Operands = [("plus" if sign > 0 else "minus", figures.cell[it]) for it, sign in terms]
    return Check("sum", place, operands, gap, slack, max(map(abs, values)), prior=prior)


def product_check(
    frame: Frame, place: Place, operands: list[Place], factor: Decimal, slack: float
) -> Check:
    figures = frame.figures
    computed = math.prod((float(figures.value[it]) for it in operands), start=float(factor))
    gap = gap_at(frame, place, operands, computed)
    cells: Operands = [("of", figures.cell[it]) for it in operands]
    constant = None if factor == 1 else factor
    is_waived = not figures.value[place]  # an item that is free, or exempt from a tax
    return Check("product", place, cells, gap, slack, abs(computed), constant, has_excuse=is_waived)


def first_holding(checks: Iterable[Check]) -> Check:
    """The first of a place's variants that holds, or else the first, which is the expected one."""
    variants = iter(checks)
    first = next(variants)
    return next((it for it in variants if it.holds), first) if first.fails else first


def terms_in(frame: Frame, lines: Iterable[int], lane: int) -> list[Term]:
    """Those of the lines that have a figure in the lane, all added."""
    return [((line, lane), 1) for line in lines if frame.figures.present[line, lane]]


def amounts_in(frame: Frame, line: int) -> list[Place]:
    """The places of a line's figures, but for its percentages."""
    lanes = np.flatnonzero(frame.figures.present[line] & ~frame.figures.percent[line])
    return [(line, lane) for lane in lanes.tolist()]


def gap_is_printed(frame: Frame, check: Check) -> bool:
    """Whether a failing check only lacks another figure of its lane."""
    if not check.fails:
        return False
    line, lane = check.place
    cells = {id(frame.figures.cell[line, lane]), *(id(cell) for _, cell in check.operands)}
    distance = abs(abs(frame.figures.value[:, lane]) - abs(check.gap))
    return any(id(cell) not in cells for cell in frame.figures.cell[distance <= check.slack, lane])
