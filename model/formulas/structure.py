"""What structure expects before any value is read: which lines are totals, and of what.

The search for sums knows only the `Structure` protocol, so another model can take the place of the
fitted trees, or be averaged with them.
"""

from collections.abc import Callable, Sequence
from typing import Protocol

from crossfoot.model.formulas.layout import candidate_sums, line_features
from crossfoot.model.formulas.outline import Outline, Proposal, View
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
        log_odds = forest("totals").log_odds(line_features(outline.frame, outline.backwards))
        self._log_odds: list[float] = log_odds.tolist()
        self.totals: list[float] = probability(log_odds).tolist()

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        candidates = list(candidate_sums(self._outline, index, views, self._log_odds))
        if not candidates:
            return []
        priors = probability(forest("parts").log_odds([features for _, features in candidates]))
        priors /= max(1.0, priors.sum() / _MOST_CERTAIN)
        return [
            Proposal(terms, prior)
            for (terms, _), prior in zip(candidates, priors.tolist(), strict=True)
            if prior > _NEGLIGIBLE
        ]
