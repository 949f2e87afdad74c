"""Runs the searches over a table, down and across."""

from functools import partial

import numpy as np

from crossfoot.model.formulas.averages import average_claims
from crossfoot.model.formulas.claims import Claim, Support
from crossfoot.model.formulas.cues import Cue
from crossfoot.model.formulas.frames import Flags, Frame
from crossfoot.model.formulas.lines import Line
from crossfoot.model.formulas.network.candidates import Kind
from crossfoot.model.formulas.network.opinions import Opinion, opinions_of
from crossfoot.model.formulas.network.weights import Network
from crossfoot.model.formulas.quotient_priors import Expectations
from crossfoot.model.formulas.quotients import quotient_claims
from crossfoot.model.formulas.structure import JointStructure, StructureSource
from crossfoot.model.formulas.sum_claims import sum_claims
from crossfoot.model.formulas.sums import find_sums

_SURE, _WEAK = 8.0, 3.0  # log-odds
_EXPECTED = 0.1  # a prior
_OF_THE_LINE = 0.4  # how much of a line's probability a lane needs for an unchecked formula
# It takes 10 kB for each, and has learnt from nothing so long.
_MOST_FIGURES_FOR_NETWORK = 20_000


def decode(
    frames: tuple[Frame, Frame], source: StructureSource, network: Network | None = None
) -> list[Claim]:
    """Every formula that the table seems to mean, whether or not it holds."""
    is_modest = frames[0].figures.present.sum() <= _MOST_FIGURES_FOR_NETWORK
    opinions = opinions_of(network, frames) if network and is_modest else (None, None)
    readings = [
        find_sums(frame, partial(JointStructure, source, opinion) if opinion else source)
        for frame, opinion in zip(frames, opinions, strict=True)
    ]
    totals = [{line for reading in passes for line in reading.sums} for passes in readings]
    claims: list[Claim] = []
    sides = zip(frames, opinions, readings, totals, totals[::-1], strict=True)
    for frame, opinion, passes, own, crossing in sides:
        sums = [c for reading in passes for c in sum_claims(reading) if _applies(c, opinion)]
        # Percentages are short and add up by chance, so division may still have the better case.
        settled = [claim for claim in sums if not _may_be_rate(frame.lines[claim.support.line])]
        expected = Expectations(frame, own, crossing, opinion)
        quotients = _without_lookalikes(list(quotient_claims(expected, _explained(frame, settled))))
        averages = average_claims(expected, _explained(frame, [*settled, *quotients]))
        others = [claim for claim in (*quotients, *averages) if _applies(claim, opinion)]
        claims += _best_for_each_cell([*sums, *others])
    # Where nothing is surely computed, as among a paper's scores, a weak match is a coincidence.
    if not any(claim.support.log_odds > _SURE for claim in claims):
        return [c for c in claims if c.support.log_odds > _WEAK or c.support.prior > _EXPECTED]
    return claims


def _applies(claim: Claim, opinion: Opinion | None) -> bool:
    """Where no value can show whether a line's formula runs through a lane, structure must."""
    if claim.verdict != "unknown":
        return True
    frame, line = claim.support.frame, claim.support.line
    if opinion is not None:
        kinds = [Kind.SUM, Kind.LEADING_SUM] if claim.type == "sum" else [Kind[claim.type.upper()]]
        expected = opinion.lines[line, kinds].sum()
        if expected > _EXPECTED:
            return bool(opinion.cells[line, claim.lane, kinds].sum() > _OF_THE_LINE * expected)
    intensive = frame.lanes[claim.lane].is_intensive and not frame.lines[line].is_percent
    return claim.type != "sum" or not intensive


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
