"""Finds a table's formulas, checks them, and names the figures that break them."""

import math

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Table
from crossfoot.core.formulas import Finding, Formula, Status
from crossfoot.model.formulas.findings.alarms import causes_of, misprint_probabilities, trustworthy
from crossfoot.model.formulas.findings.causes import Cause
from crossfoot.model.formulas.network.weights import load_network, weights_in_use
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.frames import make_frames

_ALARM = 0.7  # the probability of a misprint from which a failing formula is reported
_LEAST_LOG_ODDS = 1.0
_MOST_SUSPECTS = 20


def recognise(table: Table, blind: bool = False) -> None:
    """Fill `table.formulas` and `table.findings`. With `blind`, no value is looked at."""
    frames = make_frames(table, blind)
    report(table, decode(frames, FittedStructure, load_network(weights_in_use())) if frames else [])


def report(table: Table, hypotheses: list[Hypothesis]) -> None:
    """Keep the hypotheses that are sure enough, and give the failures among them their causes."""
    causes = causes_of(hypotheses)
    probabilities = misprint_probabilities(table, hypotheses, causes)
    alarms = {cause: p for cause, p in zip(causes, probabilities, strict=True) if p >= _ALARM}

    confidences = {
        hypothesis: _confidence(hypothesis)
        for hypothesis in hypotheses
        if _is_worth_reporting(hypothesis)
    }
    confidences |= {hypothesis: p for cause, p in alarms.items() for hypothesis in cause.hypotheses}
    reported = sorted(
        confidences, key=lambda hypothesis: (hypothesis.cell.row, hypothesis.cell.column)
    )
    faults = trustworthy(table, list(alarms))
    broken = {hypothesis for cause in faults for hypothesis in cause.hypotheses}
    table.formulas = [
        _formula(hypothesis, confidences[hypothesis], hypothesis in broken)
        for hypothesis in reported
    ]
    positions = {hypothesis: position for position, hypothesis in enumerate(reported)}
    findings = [_finding(cause, positions) for cause in faults]
    table.findings = sorted(findings, key=lambda finding: finding.formulas)


def _is_worth_reporting(hypothesis: Hypothesis) -> bool:
    if hypothesis.verdict == "holds":
        return hypothesis.support.log_odds > _LEAST_LOG_ODDS
    return hypothesis.verdict == "unknown"


def _confidence(hypothesis: Hypothesis) -> float:
    """The constants bring it in line with the share of formulas that match their labels."""
    support = hypothesis.support
    if hypothesis.verdict == "unknown" and not support.holding:
        return support.prior
    is_real = 1 / (1 + math.exp(0.5 - 0.55 * max(support.log_odds, 0)))
    # A sure but unexpected identity is often a roundabout way to state what the author meant.
    is_meant_so = 0.985 - 0.3 / (1 + math.sqrt(support.prior / 1e-4))
    return is_real * is_meant_so


def _formula(hypothesis: Hypothesis, confidence: float, broken: bool) -> Formula:
    status: Status = "unchecked"
    if hypothesis.verdict == "holds":
        status = "holds"
    elif broken:
        status = "broken"
    return hypothesis.formula(confidence, status)


def _finding(cause: Cause, positions: dict[Hypothesis, int]) -> Finding:
    first = cause.suspects[0]
    return Finding(
        tuple(sorted(positions[hypothesis] for hypothesis in cause.hypotheses)),
        tuple(suspect.cell.ref for suspect in cause.suspects[:_MOST_SUSPECTS]),
        printed_like(first.expected, first.cell, cause.hypotheses[0].cells),
        first.slip,
    )
