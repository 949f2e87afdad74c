"""How probable it is that a table means a formula that holds."""

import math
from collections.abc import Iterable

from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support
from crossfoot.model.formulas.trees import forest, probability


def evidence_of(support: Support) -> dict[str, float]:
    """Each can only speak for the formula."""
    lanes = len(support.holding)
    return {
        "log_odds": support.log_odds,
        # A sure but unexpected identity is often a roundabout way to state what the author meant.
        "prior": math.log(support.prior),
        "share_holding": lanes / max(lanes + len(support.failing), 1),
    }


def confidences(hypotheses: Iterable[Hypothesis]) -> dict[Hypothesis, float]:
    """A formula that no value bears out has its prior."""
    support_of = {it: it.support for it in hypotheses}
    chances = {it: it.prior for it in support_of.values()}
    if borne_out := [it for it in chances if it.holding]:
        rows = [list(evidence_of(it).values()) for it in borne_out]
        fitted = probability(forest("findings/confidence").log_odds(rows)).tolist()
        chances.update(zip(borne_out, fitted, strict=True))
    return {it: chances[support] for it, support in support_of.items()}
