"""Runs the searches over a table, down and across."""

import numpy as np

from crossfoot.model.formulas.averages import average_claims
from crossfoot.model.formulas.claims import Claim
from crossfoot.model.formulas.frames import Flags, Frame
from crossfoot.model.formulas.quotient_priors import Expectations
from crossfoot.model.formulas.quotients import quotient_claims
from crossfoot.model.formulas.structure import StructureSource
from crossfoot.model.formulas.sums import find_sums, sum_claims


def decode(frames: tuple[Frame, Frame], source: StructureSource) -> list[Claim]:
    """Every formula that the table seems to mean, whether or not it holds."""
    readings = [find_sums(frame, source) for frame in frames]
    totals = [{line for reading in passes for line in reading.sums} for passes in readings]
    claims: list[Claim] = []
    for frame, passes, own, crossing in zip(frames, readings, totals, totals[::-1], strict=True):
        found = [claim for reading in passes for claim in sum_claims(reading)]
        expected = Expectations(frame, own, crossing)
        found += quotient_claims(expected, _explained(frame, found))
        found += average_claims(frame, own, _explained(frame, found))
        explained = _explained(frame, found)
        claims += [
            c for c in found if c.verdict != "fails" or not explained[c.support.line, c.lane]
        ]
    return claims


def _explained(frame: Frame, claims: list[Claim]) -> Flags:
    explained = np.zeros(frame.figures.present.shape, dtype=bool)
    for claim in claims:
        if claim.verdict != "fails":
            explained[claim.support.line, claim.lane] = True
    return explained
