"""Finds a table's formulas, checks them, and names the figures that break them."""

import math

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Finding, Formula, Status
from crossfoot.model.formulas.alarms import causes_of, misprint_probabilities, trustworthy
from crossfoot.model.formulas.causes import Cause
from crossfoot.model.formulas.claims import Claim
from crossfoot.model.formulas.decoding import decode
from crossfoot.model.formulas.frames import make_frames
from crossfoot.model.formulas.network.weights import load_network, weights_in_use
from crossfoot.model.formulas.slips import printed_like
from crossfoot.model.formulas.structure import FittedStructure

_ALARM = 0.7  # the probability of a misprint from which a failing formula is reported
_LEAST_LOG_ODDS = 1.0
_MOST_SUSPECTS = 20


def recognise(table: Table, blind: bool = False) -> None:
    """Fill `table.formulas` and `table.findings`. With `blind`, no value is looked at."""
    frames = make_frames(table, blind)
    report(table, decode(frames, FittedStructure, load_network(weights_in_use())) if frames else [])


def report(table: Table, claims: list[Claim]) -> None:
    """Keep the claims that are sure enough, and give the failures among them their causes."""
    causes = causes_of(claims)
    probabilities = misprint_probabilities(table, claims, causes)
    alarms = {cause: p for cause, p in zip(causes, probabilities, strict=True) if p >= _ALARM}

    confidences = {claim: _confidence(claim) for claim in claims if _is_worth_reporting(claim)}
    confidences |= {claim: p for cause, p in alarms.items() for claim in cause.claims}
    reported = sorted(confidences, key=lambda claim: (claim.cell.row, claim.cell.column))
    faults = trustworthy(table, list(alarms))
    broken = {claim for cause in faults for claim in cause.claims}
    table.formulas = [_formula(claim, confidences[claim], claim in broken) for claim in reported]
    positions = {claim: position for position, claim in enumerate(reported)}
    findings = [_finding(cause, positions) for cause in faults]
    table.findings = sorted(findings, key=lambda finding: finding.formulas)


def _is_worth_reporting(claim: Claim) -> bool:
    if claim.verdict == "holds":
        return claim.support.log_odds > _LEAST_LOG_ODDS
    return claim.verdict == "unknown"


def _confidence(claim: Claim) -> float:
    """The constants bring it in line with the share of formulas that match their labels."""
    support = claim.support
    if claim.verdict == "unknown" and not support.holding:
        return support.prior
    is_real = 1 / (1 + math.exp(0.5 - 0.55 * max(support.log_odds, 0)))
    # A sure but unexpected identity is often a roundabout way to state what the author meant.
    is_meant_so = 0.985 - 0.3 / (1 + math.sqrt(support.prior / 1e-4))
    return is_real * is_meant_so


def _formula(claim: Claim, confidence: float, broken: bool) -> Formula:
    status: Status = "unchecked"
    if claim.verdict == "holds":
        status = "holds"
    elif broken:
        status = "broken"
    return claim.formula(confidence, status)


def _finding(cause: Cause, positions: dict[Claim, int]) -> Finding:
    first = cause.suspects[0]
    return Finding(
        tuple(sorted(positions[claim] for claim in cause.claims)),
        tuple(suspect.cell.ref for suspect in cause.suspects[:_MOST_SUSPECTS]),
        printed_like(first.expected, first.cell, cause.claims[0].cells),
        first.slip,
    )
