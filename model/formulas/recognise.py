"""Finds a table's formulas, and ends each expected check as a tick, a finding or a query."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Table
from crossfoot.core.formulas import Finding, Query, Status
from crossfoot.model.formulas.findings.alarms import (
    FINDING,
    QUERY,
    causes_of,
    error_probabilities,
    is_sure,
    like_those_flagged,
)
from crossfoot.model.formulas.findings.causes import Cause
from crossfoot.model.formulas.findings.confidence import confidences
from crossfoot.model.formulas.findings.doubts import Doubts
from crossfoot.model.formulas.findings.elsewhere import NOWHERE, Elsewhere
from crossfoot.model.formulas.findings.expectations import unmet
from crossfoot.model.formulas.findings.reasons import and_others, reason_for
from crossfoot.model.formulas.findings.rounding import Habit
from crossfoot.model.formulas.findings.slips import LETTER
from crossfoot.model.formulas.network.weights import load_network, weights_in_use
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.hidden_rows import with_or_without_hidden_rows
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.search.identities.merging import with_identities
from crossfoot.model.formulas.table.frames import make_frames

_LEAST_LOG_ODDS = 1.0
_LEAST_PRIOR, _LEAST_LIKELIHOOD = 0.15, 0.5
_MOST_SUSPECTS = 20


def recognise(
    table: Table, blind: bool = False, habit: Habit | None = None, elsewhere: Elsewhere = NOWHERE
) -> None:
    """Fill the table's formulas, findings and queries. With `blind`, no value is looked at."""
    habit = habit or Habit()
    hypotheses = with_or_without_hidden_rows(table, partial(search, blind=blind, habit=habit))
    report(table, [_judged(it, habit) for it in hypotheses], elsewhere)


def search(table: Table, blind: bool = False, habit: Habit | None = None) -> list[Hypothesis]:
    """Every formula that the table seems to mean, whether or not it holds, and the attempts."""
    if not (frames := make_frames(table, blind, habit.translations if habit else None)):
        return []
    hypotheses = decode(frames, FittedStructure, load_network(weights_in_use()))
    return with_identities(table, frames, hypotheses, (QUERY, FINDING))


def _judged(hypothesis: Hypothesis, habit: Habit) -> Hypothesis:
    """A sum that needs more rounding than the user allows is a finding; than is usual, a query."""
    if (
        hypothesis.type != "sum"
        or not (habit.stated or habit.inferred)
        or not _is_borne_out(hypothesis)
    ):
        return hypothesis
    if not habit.forbids(hypothesis.cell, hypothesis.cells[1:], hypothesis.computed()):
        return hypothesis
    support = replace(
        hypothesis.support,
        failing=[hypothesis.lane],
        error_probability=1.0 if habit.stated else QUERY,
        reason="Rounding could explain it, but the document's other sums are closer",
    )
    return replace(hypothesis, verdict="fails", support=support)


def report(table: Table, hypotheses: list[Hypothesis], elsewhere: Elsewhere = NOWHERE) -> None:
    """Keep the hypotheses that are sure enough, and give the failures among them their causes."""
    causes = causes_of(hypotheses)
    probabilities = error_probabilities(table, hypotheses, causes, elsewhere)
    doubts = Doubts(table if causes else Table([]))
    kept = [*_ticked(hypotheses), *(it for it in hypotheses if it.verdict == "unknown")]
    outcomes: dict[Hypothesis, tuple[Status, float]] = {
        it: ("holds" if it.verdict == "holds" else "unchecked", confidence)
        for it, confidence in confidences(kept).items()
    }
    faults = []
    reasons: dict[Hypothesis, str] = {}
    for cause in causes:
        doubted = {it: doubts.reason(it) for it in cause.hypotheses}
        chance = probabilities[cause]
        if doubts.mistyped(cause.hypotheses[0]):
            chance = 1.0
        elif any(doubt and _is_usual_sum(it) for it, doubt in doubted.items()):
            chance = max(chance, QUERY)  # The forest has learnt nothing of doubtful readings.
        if is_sure(cause, chance) and not all(doubted.values()):
            faults.append(cause)
            outcomes |= dict.fromkeys(cause.hypotheses, ("broken", chance))
        elif chance >= QUERY:
            reasons |= {it: doubt or reason_for(it) for it, doubt in doubted.items()}
            outcomes |= dict.fromkeys(cause.hypotheses, ("queried", chance))
    for it in like_those_flagged(hypotheses, outcomes):
        reasons[it], outcomes[it] = doubts.reason(it) or reason_for(it), ("queried", QUERY)
    by_hypothesis = {it: probabilities[cause] for cause in causes for it in cause.hypotheses}
    for it, others in list(unmet(hypotheses, outcomes)):
        reasons[it] = (doubts.reason(it) or reason_for(it)) + and_others(it, others)
        outcomes[it] = "queried", by_hypothesis.get(it, 0.0)
    # A total that leaves out a line earns no tick as the shorter sum.
    replaced = {(id(it.cell), it.support.instead_of) for it in outcomes}
    reported = [it for it in outcomes if (id(it.cell), it.support) not in replaced]
    reported.sort(key=lambda it: (it.cell.row, it.cell.column))
    positions = {hypothesis: position for position, hypothesis in enumerate(reported)}
    table.formulas = [it.formula(outcomes[it][1], outcomes[it][0]) for it in reported]
    findings = (_finding(cause, positions, doubts) for cause in faults)
    table.findings = sorted(findings, key=lambda finding: finding.formulas)
    table.queries = [
        Query(it.cell.ref, reasons[it], positions[it], round(outcomes[it][1], 3))
        for it in reported
        if it in reasons
    ]


def _is_usual_sum(hypothesis: Hypothesis) -> bool:
    support = hypothesis.support
    holds_mostly = len(support.holding) > len(support.failing)
    is_expected = not hypothesis.expected or hypothesis.expected.is_like_its_line
    is_usual = holds_mostly and is_expected and support.log_odds > _LEAST_LOG_ODDS
    return hypothesis.type == "sum" and is_usual


def _is_borne_out(hypothesis: Hypothesis) -> bool:
    return hypothesis.verdict == "holds" and hypothesis.support.log_odds > _LEAST_LOG_ODDS


def _ticked(hypotheses: list[Hypothesis]) -> Iterator[Hypothesis]:
    """Not a formula that only its own figures suggest, as a misprint would hide it unflagged."""
    holding = list(filter(_is_borne_out, hypotheses))
    lanes = Counter((it.support.frame, it.support.line) for it in holding)
    for it in holding:
        support = it.support
        is_expected = support.prior > _LEAST_PRIOR or support.likelihood > _LEAST_LIKELIHOOD
        if is_expected or support.error_probability or lanes[support.frame, support.line] > 1:
            yield it


def _finding(cause: Cause, positions: dict[Hypothesis, int], doubts: Doubts) -> Finding:
    first, neighbours = cause.suspects[0], cause.hypotheses[0].cells
    finding = Finding(
        tuple(sorted(positions[hypothesis] for hypothesis in cause.hypotheses)),
        tuple(suspect.cell.ref for suspect in cause.suspects[:_MOST_SUSPECTS]),
        printed_like(first.expected, first.cell, neighbours),
        first.slip,
    )
    if mistyped := doubts.mistyped(cause.hypotheses[0]):
        cell, value = mistyped
        expected = printed_like(value, cell, neighbours)
        return replace(finding, suspects=(cell.ref,), expected=expected, slip=LETTER)
    return finding
