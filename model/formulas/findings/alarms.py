"""How probable it is that a formula's failure is an error in the table."""

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.causes import Cause, find_causes
from crossfoot.model.formulas.findings.features import features_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.trees import forest, probability

_MOST_LANES = 24  # that are looked at, of a line that fails in most


def causes_of(hypotheses: list[Hypothesis]) -> list[Cause]:
    holding = [it for it in hypotheses if it.verdict == "holds"]
    failing = [it for it in hypotheses if it.verdict == "fails" and _is_looked_at(it)]
    return [
        it for it in find_causes(failing, holding) if not all(map(_states_nothing, it.hypotheses))
    ]


def _is_looked_at(hypothesis: Hypothesis) -> bool:
    failing = hypothesis.support.failing
    is_usual = len(failing) <= len(hypothesis.support.holding)
    return is_usual or hypothesis.lane in failing[:_MOST_LANES]


def _states_nothing(hypothesis: Hypothesis) -> bool:
    """A dash for a result may mean "not applicable", unless another formula needs its value."""
    return hypothesis.cell.number is not None and hypothesis.cell.number.nil


def error_probabilities(
    table: Table, hypotheses: list[Hypothesis], causes: list[Cause]
) -> dict[Cause, float]:
    stated = {
        cause: max(known)
        for cause in causes
        if (known := [p for it in cause.hypotheses if (p := it.support.error_probability)])
    }
    if not (others := [cause for cause in causes if cause not in stated]):
        return stated
    rows = [list(it.values()) for it in features_of(table, hypotheses, others)]
    fitted = probability(forest("findings/alarms").log_odds(rows)).tolist()
    return stated | dict(zip(others, fitted, strict=True))
