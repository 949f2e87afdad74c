"""From what the bootstrapping learnt to the evidence that the rules get for each name.

Its labels would make poor evidence: one table's mistake, once it is a label, returns to that table
as a fact. So a name gets what the papers that share it agree on, and a nudge from the classifier.
"""

import numpy as np

from crossfoot.model.evidence.learning.arrays import Floats
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.roles.cues import Weights
from crossfoot.model.evidence.roles.rules import ROLES

_MOST = 3.0  # less than a listed name, so that a paper can use a name in a way of its own
_CLASSIFIER = 0.3
_CLASSIFIER_DOUBT = 1.0  # a smaller lead is more often wrong than the rules are
_SHORTEST = 3  # "AR" and "P" mean something else in every paper


def weigh_names(corpus: Corpus, by_rules: Floats, by_classifier: Floats) -> dict[str, Weights]:
    """Both give each name's log odds: the rules as their mean over the name's levels."""
    other_papers = np.array(corpus.paper_counts)[:, None] - 1
    odds = np.minimum(_lead(by_rules) * other_papers, _MOST)
    nudges = _CLASSIFIER * np.maximum(_lead(by_classifier) - _CLASSIFIER_DOUBT, 0)
    # The classifier knows three roles, so it would take a hyper-parameter for one of them.
    nudges[by_rules.argmax(axis=1) == ROLES.index("other")] = 0
    odds += nudges
    return {
        name: {role: weight for role, weight in zip(ROLES, weights, strict=True) if weight}
        for name, weights in zip(corpus.names, odds.round(1).tolist(), strict=True)
        if len(name) >= _SHORTEST and any(weights)
    }


def _lead(odds: Floats) -> Floats:
    """The likeliest role's lead over the next, and zero for the others."""
    return np.maximum(odds - np.sort(odds, axis=1)[:, -2:-1], 0)
