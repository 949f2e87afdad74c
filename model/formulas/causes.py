"""Groups failing formulas by the one cell whose change would mend them."""

import math
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from crossfoot.core.documents import Cell
from crossfoot.model.formulas.claims import Claim, step_of, value_of
from crossfoot.model.formulas.slips import ONE_DIGIT, slip_between

_MOST_LEEWAY = 3  # last digits by which rounding may hide a slip


@dataclass(frozen=True, slots=True)
class Mend:
    """The value that a cell would need for a formula to hold."""

    value: float
    tolerance: float

    def agrees(self, other: "Mend") -> bool:
        return abs(self.value - other.value) <= self.tolerance + other.tolerance


@dataclass(frozen=True, slots=True)
class Suspect:
    cell: Cell
    expected: Decimal
    explains: tuple[Claim, ...]
    contradicts: int  # formulas that hold now, and wouldn't with the expected value
    slip: str | None
    plausibility: float  # in nats, against the other suspects


@dataclass(frozen=True, slots=True, eq=False)
class Cause:
    claims: tuple[Claim, ...]
    suspects: tuple[Suspect, ...]  # likeliest first


def find_causes(failing: list[Claim], holding: list[Claim]) -> list[Cause]:
    if not failing:
        return []
    wanted: dict[int, list[tuple[Claim, Mend]]] = defaultdict(list)
    cells: dict[int, Cell] = {}
    for claim in failing:
        for cell, mend in mends(claim):
            wanted[id(cell)].append((claim, mend))
            cells[id(cell)] = cell
    held: dict[int, list[Mend]] = defaultdict(list)
    for claim in holding:
        if any(id(cell) in cells for cell in claim.cells):
            for cell, mend in mends(claim):
                held[id(cell)].append(mend)
    suspects = [_suspect(cell, wanted[key], held[key]) for key, cell in cells.items()]
    suspects.sort(key=lambda s: (2 * s.contradicts - 3 * len(s.explains), -s.plausibility))
    by_claim: dict[Claim, list[Suspect]] = defaultdict(list)
    for suspect in suspects:
        for claim in suspect.explains:
            by_claim[claim].append(suspect)

    causes = []
    done: set[Claim] = set()
    for first in suspects:
        if claims := tuple(claim for claim in first.explains if claim not in done):
            done.update(claims)
            others = [
                other
                for other in by_claim[claims[0]]
                if other is not first
                and other.contradicts <= first.contradicts
                and set(claims) <= set(other.explains)
            ]
            causes.append(Cause(claims, (first, *others)))
    for claim in failing:
        if claim not in done:  # its cells are all wanted at other values by other formulas
            causes.append(
                Cause((claim,), (_suspect(claim.cell, [(claim, mends(claim)[0][1])], []),))
            )
    return causes


def mends(claim: Claim) -> list[tuple[Cell, Mend]]:
    """The value that would make the claim hold: for its result, then for each operand."""
    printed, step = value_of(claim.cell), step_of(claim.cell)
    operands = [cell for _, cell in claim.operands]
    if claim.type in ("sum", "average"):
        share = 1 if claim.type == "sum" else 1 / len(operands)
        slopes = [-share if relation == "minus" else share for relation, _ in claim.operands]
        computed = math.fsum(s * value_of(cell) for s, cell in zip(slopes, operands, strict=True))
        needed = [
            value_of(cell) + (printed - computed) / s
            for s, cell in zip(slopes, operands, strict=True)
        ]
    else:
        top, base = map(value_of, operands)
        offset = claim.type == "growth"
        computed, quotient = (top / base - offset) * claim.scale, printed / claim.scale + offset
        slopes = [claim.scale / base, claim.scale * top / base**2]
        needed = [quotient * base, top / quotient if quotient else math.nan]
    slack = (
        step + sum(abs(s) * step_of(cell) for s, cell in zip(slopes, operands, strict=True))
    ) / 2
    return [(claim.cell, Mend(computed, slack))] + [
        (cell, Mend(value, slack / abs(slope)))
        for cell, value, slope in zip(operands, needed, slopes, strict=True)
        if slope and math.isfinite(value)
    ]


def _suspect(cell: Cell, wanted: list[tuple[Claim, Mend]], held: list[Mend]) -> Suspect:
    # The mend that most formulas agree on, and of those the most exact.
    choices = sorted(wanted, key=lambda pair: pair[1].tolerance)[:4]
    claim, mend = max(choices, key=lambda pair: sum(pair[1].agrees(other) for _, other in wanted))
    explains = tuple(other for other, needed in wanted if mend.agrees(needed))
    decimals = _decimals(cell, claim)
    scale = 10.0**decimals
    printed, right = round(value_of(cell) * scale), round(mend.value * scale)
    slip = slip_between(printed, right, min(int(mend.tolerance * scale), _MOST_LEEWAY))
    plausibility = 0.0 if slip is None else 1.5 if slip == ONE_DIGIT else 3.0
    plausibility += 1.0 * (cell is claim.cell) - 0.5 * abs(
        len(str(abs(printed))) - len(str(abs(right)))
    )
    plausibility -= 2.0 * (printed * right <= 0 and slip is None)
    contradicts = sum(
        abs(mend.value - other.value) > other.tolerance + mend.tolerance / 2 for other in held
    )
    return Suspect(
        cell, Decimal(right).scaleb(-decimals), explains, contradicts, slip, plausibility
    )


def _decimals(cell: Cell, claim: Claim) -> int:
    """A dash takes the digits of the result, or else of the first figure."""
    numbers = (c.number for c in (cell, claim.cell, claim.operands[0][1]))
    return next((number.decimals for number in numbers if number and not number.nil), 0)
