"""How probable it is that a formula's failure is an error in the table."""

from collections import Counter
from collections.abc import Container

from crossfoot.core.documents import Table
from crossfoot.core.grouping import group_by
from crossfoot.model.formulas.findings.causes import Cause, find_causes
from crossfoot.model.formulas.findings.elsewhere import Elsewhere, significant_digits
from crossfoot.model.formulas.findings.excuses import excuse_for, is_absurd
from crossfoot.model.formulas.findings.features import features_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis, value_of
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.trees import forest, probability

# The probabilities of an error from which a failure is a finding, and a query.
FINDING, QUERY = 0.97, 0.5
_MOST_LANES = 24  # that are looked at, of a line that fails in most
_FEW_LANES = 2
_ROUTINE, _ROUTINE_ODDS = 50, 10  # lanes that hold, and how many for each that fails
_ABOUT = 1.1
_GUESS, _SURE = -6.0, 8.0  # log-odds
_EXPECTED = 0.5  # a prior


def causes_of(hypotheses: list[Hypothesis]) -> list[Cause]:
    holding = [it for it in hypotheses if it.verdict == "holds"]
    failing = [it for it in hypotheses if it.verdict == "fails" and _is_looked_at(it)]
    # Among many guesses one fits a real error by chance, and would point to the wrong cell.
    groups = group_by(failing, lambda it: not it.support.holding and it.support.log_odds < _GUESS)
    causes = [cause for group in groups.values() for cause in find_causes(group, holding)]
    return [it for it in causes if not _is_dash(it) or _is_expected(it)]


def error_probabilities(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause], elsewhere: Elsewhere
) -> dict[Cause, float]:
    """The forest's, unless the formula's kind or a dash settles it."""
    chances = {cause: QUERY for cause in causes if _is_dash(cause)}
    for cause in causes:
        if stated := [p for it in cause.hypotheses if (p := it.support.error_probability)]:
            chances[cause] = max(stated)
    if others := [cause for cause in causes if cause not in chances]:
        rows = [list(it.values()) for it in features_of(table, hypotheses, others, elsewhere)]
        fitted = probability(forest("findings/alarms").log_odds(rows)).tolist()
        for cause, chance in zip(others, fitted, strict=True):
            is_plain = _is_routine(cause) or _is_wrong_subtotal(cause)
            chances[cause] = max(chance, QUERY * _is_expected(cause), FINDING * is_plain)
    return chances


def is_sure(cause: Cause, chance: float) -> bool:
    """A formula that fails in every lane needs better odds, as it would raise an alarm in each."""
    # One planted error in 400 has an excuse by chance. The forest sees too few to trust them.
    if all(not it.support.reason and excuse_for(it) for it in cause.hypotheses):
        return False
    supports = [it.support for it in cause.hypotheses]
    lanes = min(1 if it.holding else max(len(it.failing) / _FEW_LANES, 1) for it in supports)
    return chance >= FINDING and 1 - chance <= (1 - FINDING) / lanes


def like_those_flagged(
    hypotheses: list[Hypothesis], flagged: Container[Hypothesis]
) -> list[Hypothesis]:
    """The failures that weren't looked at, of a line whose first ones are mostly `flagged`."""
    failing = [it for it in hypotheses if it.verdict == "fails"]
    counts = Counter(it.support for it in failing if it in flagged)
    return [it for it in failing if 2 * counts[it.support] > _MOST_LANES and not _is_looked_at(it)]


def _is_looked_at(hypothesis: Hypothesis) -> bool:
    failing = hypothesis.support.failing
    if not hypothesis.support.holding and is_absurd(hypothesis):
        return False
    is_usual = len(failing) <= len(hypothesis.support.holding)
    return is_usual or hypothesis.lane in failing[:_MOST_LANES]


def _is_dash(cause: Cause) -> bool:
    """A dash for a result may mean "not applicable", unless another formula needs its value."""
    return all(it.cell.number and it.cell.number.nil for it in cause.hypotheses)


def _is_expected(cause: Cause) -> bool:
    """Whatever the odds, a reader wants to hear of a gap in a line of sums, or a plain "Total"."""
    hypothesis = cause.hypotheses[0]
    support = hypothesis.support
    is_loose = support.frame.loose[support.line, hypothesis.lane]
    if hypothesis.type != "sum" or is_loose or len(support.failing) > _FEW_LANES:
        return False
    line = support.frame.lines[support.line]
    is_borne_out = len(support.holding) >= 2 * len(support.failing) and support.log_odds > _SURE
    if _is_dash(cause):
        return is_borne_out or (support.prior > _EXPECTED and not support.tentative)
    sizes = [abs(value_of(cell)) for _, cell in hypothesis.operands]
    # Such a figure may be a mean or a balance.
    if len(sizes) > 1 and min(sizes) <= abs(value_of(hypothesis.cell)) <= _ABOUT * max(sizes):
        return False
    is_plain_total = line.has(Cue.TOTAL | Cue.SUBTOTAL) and len(line.words) == 1
    return is_plain_total or (is_borne_out and len(sizes) >= len(support.parts))


def _is_wrong_subtotal(cause: Cause) -> bool:
    """Its parts and its own total call for the same other figure, and nothing speaks against it."""
    firm = [it for it in cause.hypotheses if it.type == "sum" and not it.support.tentative]
    suspect = cause.suspects[0]
    return (
        len({it.support.frame for it in firm}) == 1 < len(firm)
        and all(len(it.support.failing) == 1 for it in firm)
        and significant_digits(float(suspect.expected)) > 2
        and not suspect.contradicts
    )


def _is_routine(cause: Cause) -> bool:
    """A long sheet's formula that holds in nearly every row. Reports have few to learn from."""
    return any(
        len(it.support.holding) >= max(_ROUTINE, _ROUTINE_ODDS * len(it.support.failing))
        and not it.support.frame.loose[it.support.line, it.lane]
        for it in cause.hypotheses
    )
