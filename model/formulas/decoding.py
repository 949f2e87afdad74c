"""Runs the searches over a table, down and across."""

import numpy as np

from crossfoot.model.formulas.averages import average_claims
from crossfoot.model.formulas.claims import Claim, Support
from crossfoot.model.formulas.cues import Cue
from crossfoot.model.formulas.frames import Flags, Frame
from crossfoot.model.formulas.lines import Line
from crossfoot.model.formulas.quotient_priors import Expectations
from crossfoot.model.formulas.quotients import quotient_claims
from crossfoot.model.formulas.structure import StructureSource
from crossfoot.model.formulas.sum_claims import sum_claims
from crossfoot.model.formulas.sums import find_sums

_SURE, _WEAK = 8.0, 3.0  # log-odds
_EXPECTED = 0.1  # a prior


def decode(frames: tuple[Frame, Frame], source: StructureSource) -> list[Claim]:
    """Every formula that the table seems to mean, whether or not it holds."""
    readings = [find_sums(frame, source) for frame in frames]
    totals = [{line for reading in passes for line in reading.sums} for passes in readings]
    claims: list[Claim] = []
    for frame, passes, own, crossing in zip(frames, readings, totals, totals[::-1], strict=True):
        sums = [claim for reading in passes for claim in sum_claims(reading)]
        # Percentages are short and add up by chance, so division may still have the better case.
        settled = [claim for claim in sums if not _may_be_rate(frame.lines[claim.support.line])]
        expected = Expectations(frame, own, crossing)
        quotients = _without_lookalikes(list(quotient_claims(expected, _explained(frame, settled))))
        averages = average_claims(frame, own, _explained(frame, [*settled, *quotients]))
        claims += _best_for_each_cell([*sums, *quotients, *averages])
    # Where nothing is surely computed, as among a paper's scores, a weak match is a coincidence.
    if not any(claim.support.log_odds > _SURE for claim in claims):
        return [c for c in claims if c.support.log_odds > _WEAK or c.support.prior > _EXPECTED]
    return claims


def _without_lookalikes(claims: list[Claim]) -> list[Claim]:
    """Drop a line that only now and then agrees with a rate that another line gives.

    Growth at constant currency equals actual growth wherever currencies didn't move.
    """
    givers: dict[tuple[int, ...], Support] = {}
    lookalikes: set[Support] = set()
    for claim in sorted(claims, key=lambda claim: -claim.support.log_odds):
        own = claim.support
        giver = givers.setdefault(tuple(id(cell) for _, cell in claim.operands), own)
        if len(own.failing) > len(giver.failing) + 1:
            lookalikes.add(own)
    return [claim for claim in claims if claim.support not in lookalikes]


def _may_be_rate(line: Line) -> bool:
    return line.is_percent or line.has(Cue.IMPROVEMENT)


def _best_for_each_cell(claims: list[Claim]) -> list[Claim]:
    """In one direction a cell has one type of formula, and none that fails if another holds."""
    best: dict[int, Claim] = {}
    for claim in sorted(claims, key=lambda c: (c.verdict != "fails", c.support.log_odds)):
        best[id(claim.cell)] = claim
    return [
        claim
        for claim in claims
        if claim is (rival := best[id(claim.cell)])
        or (
            claim.type == rival.type and claim.verdict != "fails" and not _share_cells(claim, rival)
        )
    ]


def _share_cells(one: Claim, other: Claim) -> bool:
    return not {id(cell) for _, cell in one.operands}.isdisjoint(
        id(cell) for _, cell in other.operands
    )


def _explained(frame: Frame, claims: list[Claim]) -> Flags:
    explained = np.zeros(frame.figures.present.shape, dtype=bool)
    for claim in claims:
        if claim.verdict != "fails":
            explained[claim.support.line, claim.lane] = True
    return explained
