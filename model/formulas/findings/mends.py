"""The value that each cell of a formula would need for it to hold."""

import math
from dataclasses import dataclass
from operator import mul

from crossfoot.core.documents import Cell
from crossfoot.model.formulas.search.hypotheses import Hypothesis, step_of, value_of


@dataclass(frozen=True, slots=True)
class Mend:
    value: float
    tolerance: float

    def agrees(self, other: "Mend") -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


def mends(hypothesis: Hypothesis) -> list[tuple[Cell, Mend]]:
    """For its result, then for each operand that could mend it."""
    operands = [cell for _, cell in hypothesis.operands]
    printed, values = value_of(hypothesis.cell), [value_of(cell) for cell in operands]
    computed, slopes = _linearised(hypothesis, values)
    pairs = list(zip(values, slopes, strict=True))
    needed = [value + (printed - computed) / slope if slope else math.nan for value, slope in pairs]
    if hypothesis.type in ("ratio", "growth"):  # which aren't linear in their base
        quotient = printed / hypothesis.scale + (hypothesis.type == "growth")
        needed[1] = values[0] / quotient if quotient else math.nan
    # A product's whole factor is a count: it wasn't rounded, and only another count can mend it.
    counts = [hypothesis.type == "product" and step_of(cell) == 1 for cell in operands]
    steps = [0 if exact else step_of(cell) for cell, exact in zip(operands, counts, strict=True)]
    slack = (step_of(hypothesis.cell) + sum(map(mul, map(abs, slopes), steps))) / 2
    return [(hypothesis.cell, Mend(computed, slack))] + [
        (cell, Mend(value, slack / abs(slope)))
        for cell, value, slope, is_count in zip(operands, needed, slopes, counts, strict=True)
        if slope
        and math.isfinite(value)
        and not (is_count and abs((value - round(value)) * slope) > slack)
    ]


def gap_of(hypothesis: Hypothesis) -> Mend:
    """The printed result less the computed one, and how much of that rounding could explain."""
    computed = mends(hypothesis)[0][1]
    return Mend(value_of(hypothesis.cell) - computed.value, computed.tolerance)


def _linearised(hypothesis: Hypothesis, values: list[float]) -> tuple[float, list[float]]:
    """The result, and its derivative by each operand."""
    if hypothesis.type in ("ratio", "growth"):
        top, base = values
        computed = (top / base - (hypothesis.type == "growth")) * hypothesis.scale
        return computed, [hypothesis.scale / base, -hypothesis.scale * top / base**2]
    if hypothesis.type == "product":
        factor = float(hypothesis.factor or 1)
        others = (values[:at] + values[at + 1 :] for at in range(len(values)))
        return factor * math.prod(values), [factor * math.prod(it) for it in others]
    if hypothesis.type == "weighted_average":
        of, weights = values[: len(values) // 2], values[len(values) // 2 :]
        total = math.fsum(weights)
        mean = math.fsum(a * b for a, b in zip(of, weights, strict=True)) / total
        return mean, [it / total for it in weights] + [(it - mean) / total for it in of]
    share = 1 if hypothesis.type == "sum" else 1 / len(values)
    slopes = [-share if relation == "minus" else share for relation, _ in hypothesis.operands]
    return math.fsum(a * b for a, b in zip(slopes, values, strict=True)), slopes
