"""How probable it is that a formula's failure is an error in the table."""

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.causes import Cause, find_causes
from crossfoot.model.formulas.findings.features import features_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis, value_of
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.trees import forest, probability

# The probabilities of an error from which a failure is a finding, and a query.
FINDING, QUERY = 0.97, 0.4
_MOST_LANES = 24  # that are looked at, of a line that fails in most
_FEW_LANES = 2
_ROUTINE, _ROUTINE_ODDS = 50, 10  # lanes that hold, and how many for each that fails
_ABOUT = 1.1


def causes_of(hypotheses: list[Hypothesis]) -> list[Cause]:
    holding = [it for it in hypotheses if it.verdict == "holds"]
    failing = [it for it in hypotheses if it.verdict == "fails" and _is_looked_at(it)]
    return [it for it in find_causes(failing, holding) if not _is_dash(it) or _is_expected(it)]


def error_probabilities(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause]
) -> dict[Cause, float]:
    """The forest's, unless the formula's kind or a dash settles it."""
    chances = {cause: QUERY for cause in causes if _is_dash(cause)}
    for cause in causes:
        if stated := [p for it in cause.hypotheses if (p := it.support.error_probability)]:
            chances[cause] = max(stated)
    if others := [cause for cause in causes if cause not in chances]:
        rows = [list(it.values()) for it in features_of(table, hypotheses, others)]
        fitted = probability(forest("findings/alarms").log_odds(rows)).tolist()
        for cause, chance in zip(others, fitted, strict=True):
            chances[cause] = max(chance, QUERY * _is_expected(cause), FINDING * _is_routine(cause))
    return chances


def is_sure(cause: Cause, chance: float) -> bool:
    """A formula that fails in every lane needs better odds, as it would raise an alarm in each."""
    supports = [it.support for it in cause.hypotheses]
    lanes = min(1 if it.holding else max(len(it.failing) / _FEW_LANES, 1) for it in supports)
    return chance >= FINDING and 1 - chance <= (1 - FINDING) / lanes


def _is_looked_at(hypothesis: Hypothesis) -> bool:
    failing = hypothesis.support.failing
    is_usual = len(failing) <= len(hypothesis.support.holding)
    return is_usual or hypothesis.lane in failing[:_MOST_LANES]


def _is_dash(cause: Cause) -> bool:
    """A dash for a result may mean "not applicable", unless another formula needs its value."""
    return all(it.cell.number and it.cell.number.nil for it in cause.hypotheses)


def _is_expected(cause: Cause) -> bool:
    """Whatever the odds, a reader wants to hear of a plain "Total", or a gap in a line of sums."""
    hypothesis = cause.hypotheses[0]
    support = hypothesis.support
    if hypothesis.type != "sum" or support.frame.loose[support.line, hypothesis.lane]:
        return False
    if len(support.failing) > _FEW_LANES:
        return False
    if _is_dash(cause):
        return len(support.holding) > len(support.failing) and not support.tentative
    line = support.frame.lines[support.line]
    sizes = [abs(value_of(cell)) for _, cell in hypothesis.operands]
    # Such a line may give a mean or a balance in this lane.
    is_like_a_part = min(sizes) <= abs(value_of(hypothesis.cell)) <= _ABOUT * max(sizes)
    return line.has(Cue.TOTAL | Cue.SUBTOTAL) and len(line.words) == 1 and not is_like_a_part


def _is_routine(cause: Cause) -> bool:
    """A long sheet's formula that holds in nearly every row. Reports have few to learn from."""
    return any(
        len(it.support.holding) >= max(_ROUTINE, _ROUTINE_ODDS * len(it.support.failing))
        and not it.support.frame.loose[it.support.line, it.lane]
        for it in cause.hypotheses
    )
