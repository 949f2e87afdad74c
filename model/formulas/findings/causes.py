"""Groups failing formulas by the one cell whose change would mend them."""

from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from crossfoot.core.display.figures import duration_like
from crossfoot.core.documents import Cell
from crossfoot.core.numbers import DURATION
from crossfoot.model.formulas.findings.mends import Mend, mends
from crossfoot.model.formulas.findings.slips import ONE_DIGIT, slip_between
from crossfoot.model.formulas.search.hypotheses import Hypothesis, value_of

_MOST_LEEWAY = 3  # last digits by which rounding may hide a slip


@dataclass(frozen=True, slots=True)
class Suspect:
    cell: Cell
    expected: Decimal
    explains: tuple[Hypothesis, ...]
    contradicts: int  # formulas that hold now, and wouldn't with the expected value
    slip: str | None
    plausibility: float  # in nats, against the other suspects


@dataclass(frozen=True, slots=True, eq=False)
class Cause:
    hypotheses: tuple[Hypothesis, ...]
    suspects: tuple[Suspect, ...]  # likeliest first


def find_causes(failing: list[Hypothesis], holding: list[Hypothesis]) -> list[Cause]:
    if not failing:
        return []
    wanted: dict[int, list[tuple[Hypothesis, Mend]]] = defaultdict(list)
    cells: dict[int, Cell] = {}
    for hypothesis in failing:
        for cell, mend in mends(hypothesis):
            wanted[id(cell)].append((hypothesis, mend))
            cells[id(cell)] = cell
    held: dict[int, list[Mend]] = defaultdict(list)
    for hypothesis in holding:
        if any(id(cell) in cells for cell in hypothesis.cells):
            for cell, mend in mends(hypothesis):
                held[id(cell)].append(mend)
    suspects = [_suspect(cell, wanted[key], held[key]) for key, cell in cells.items()]
    suspects.sort(key=lambda s: (2 * s.contradicts - 3 * len(s.explains), -s.plausibility))
    by_hypothesis: dict[Hypothesis, list[Suspect]] = defaultdict(list)
    for suspect in suspects:
        for hypothesis in suspect.explains:
            by_hypothesis[hypothesis].append(suspect)

    causes = []
    done: set[Hypothesis] = set()
    for first in suspects:
        if hypotheses := tuple(
            hypothesis for hypothesis in first.explains if hypothesis not in done
        ):
            done.update(hypotheses)
            others = [
                other
                for other in by_hypothesis[hypotheses[0]]
                if other is not first
                and other.contradicts <= first.contradicts
                and set(hypotheses) <= set(other.explains)
            ]
            causes.append(Cause(hypotheses, (first, *others)))
    for hypothesis in failing:
        if hypothesis not in done:  # its cells are all wanted at other values by other formulas
            causes.append(
                Cause(
                    (hypothesis,),
                    (_suspect(hypothesis.cell, [(hypothesis, mends(hypothesis)[0][1])], []),),
                )
            )
    return causes


def _suspect(cell: Cell, wanted: list[tuple[Hypothesis, Mend]], held: list[Mend]) -> Suspect:
    # The mend that most formulas agree on, and of those the most exact.
    choices = sorted(wanted, key=lambda pair: pair[1].tolerance)[:4]
    hypothesis, mend = max(
        choices, key=lambda pair: sum(pair[1].agrees(other) for _, other in wanted)
    )
    explains = tuple(other for other, needed in wanted if mend.agrees(needed))
    decimals = _decimals(cell, hypothesis)
    scale = 10.0**decimals / (cell.number.factor if cell.number else 1)
    printed, right = round(value_of(cell) * scale), round(mend.value * scale)
    slip = slip_between(printed, right, min(int(mend.tolerance * abs(scale)), _MOST_LEEWAY))
    if cell.number and cell.number.suffix == DURATION:  # whose digits aren't those of its value
        typed = (duration_like(Decimal(it), cell.text).replace(":", "") for it in (printed, right))
        slip = slip_between(*map(int, typed))
    plausibility = 0.0 if slip is None else 1.5 if slip == ONE_DIGIT else 3.0
    plausibility += 1.0 * (cell is hypothesis.cell) - 0.5 * abs(
        len(str(abs(printed))) - len(str(abs(right)))
    )
    plausibility -= 2.0 * (printed * right <= 0 and slip is None)
    contradicts = sum(
        abs(mend.value - other.value) > other.tolerance + mend.tolerance / 2 for other in held
    )
    return Suspect(
        cell, Decimal(right).scaleb(-decimals), explains, contradicts, slip, plausibility
    )


def _decimals(cell: Cell, hypothesis: Hypothesis) -> int:
    """A dash takes the digits of the result, or else of the first figure."""
    numbers = (c.number for c in (cell, hypothesis.cell, hypothesis.operands[0][1]))
    return next((number.decimals for number in numbers if number and not number.nil), 0)
