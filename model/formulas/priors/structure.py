"""What structure expects before any value is read: which lines are totals, and of what.

The search for sums knows only the `Structure` protocol. The trees know which totals are closed
already; the network reads the words and sees the whole table. They err in different places.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Protocol

from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import MIXTURE_WEIGHT, Prediction
from crossfoot.model.formulas.network.proposals import operand_sets
from crossfoot.model.formulas.priors.features import candidate_sums, line_features
from crossfoot.model.formulas.table.outline import Outline, Proposal, Terms, View
from crossfoot.model.formulas.trees import forest, probability


class Structure(Protocol):
    @property
    def totals(self) -> Sequence[float]:
        """Each line's probability of being the total of lines that the outline has passed."""

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        """Sums for one line. Their priors add up to less than 1."""


StructureSource = Callable[[Outline], Structure]

_MOST_CERTAIN = 0.995
_NEGLIGIBLE = 0.001


class FittedStructure:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        log_odds = forest("priors/totals").log_odds(line_features(outline.frame, outline.backwards))
        self._log_odds: list[float] = log_odds.tolist()
        self.totals: list[float] = probability(log_odds).tolist()

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        candidates = list(candidate_sums(self._outline, index, views, self._log_odds))
        if not candidates:
            return []
        priors = probability(
            forest("priors/parts").log_odds([features for _, features in candidates])
        )
        priors /= max(1.0, priors.sum() / _MOST_CERTAIN)
        return [
            Proposal(terms, prior)
            for (terms, _), prior in zip(candidates, priors.tolist(), strict=True)
            if prior > _NEGLIGIBLE
        ]


class JointStructure:
    """Another structure and the network, each with its share."""

    def __init__(self, source: StructureSource, prediction: Prediction, outline: Outline) -> None:
        self._other = source(outline)
        self._outline, self._prediction = outline, prediction
        self._kind = ResultType.LEADING_SUM if outline.backwards else ResultType.SUM
        pairs = zip(self._other.totals, prediction.lines[:, self._kind].tolist(), strict=True)
        self.totals = [(1 - MIXTURE_WEIGHT) * other + MIXTURE_WEIGHT * own for other, own in pairs]

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        others = {it.terms: it.prior for it in self._other.propose(index, views)}
        own = operand_sets(self._prediction, index, self._kind, others)
        # Over a long run the network is sure of the total but not of its parts, and then yields.
        undecided = max(float(self._prediction.lines[index, self._kind]) - sum(own.values()), 0)
        shares = (1 - MIXTURE_WEIGHT * (1 - undecided), _MOST_CERTAIN * MIXTURE_WEIGHT)
        priors: dict[Terms, float] = defaultdict(float)
        for share, proposed in zip(shares, (others, own), strict=True):
            for terms, prior in proposed.items():
                # A sum of subtotals and the sum of their parts are one formula.
                priors[self._outline.with_subtotals(terms)] += share * prior
        return [
            Proposal(terms, prior)
            for terms, prior in priors.items()
            if prior > _NEGLIGIBLE and len(terms) > 1
        ]
