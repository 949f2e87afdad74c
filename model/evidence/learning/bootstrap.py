"""Tablepedia's bootstrapping (Yu et al., 2020, 3.1): the rules and a classifier teach each other.

From a few seed names, each in turn labels the alpha names that it is surest of.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np

from crossfoot.core.documents import Document
from crossfoot.core.results import Role
from crossfoot.model.evidence.learning.arrays import UNLABELLED, Floats, Indices, softmax
from crossfoot.model.evidence.learning.classifier import Classifier
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.hyperedges import structural_embeddings
from crossfoot.model.evidence.learning.learner import Learner, name_key
from crossfoot.model.evidence.learning.meanings import spelling_embeddings, text_embeddings
from crossfoot.model.evidence.learning.rule_votes import RULES, RuleVotes
from crossfoot.model.evidence.learning.weighing import weigh_names
from crossfoot.model.evidence.roles.rules import ROLES

Seeds = Mapping[Role, Sequence[str]]
Scorer = Callable[[Indices], Floats]
"""From the labels so far to each name's log odds, in the order of `ROLES`."""

PAPER_SEEDS: Seeds = {
    "method": ("SVM", "LR", "RF", "KNN", "DT"),
    "dataset": ("Amazon", "Wiki", "DBLP", "Iris", "Google"),
    "metric": ("Precision", "Recall", "F1", "MAP", "MAE"),
}
EMBEDDINGS = (structural_embeddings, text_embeddings, spelling_embeddings)
_ROUNDS = 30  # alpha grows with the corpus, so that the time is proportional to it
_USERS_SEED = 12.0  # well above the shipped lists and a name's shape together


def learn(documents: Iterable[Document], seeds: Seeds | None = None) -> Learner:
    """Learns from the documents, which aren't changed. `seeds` take the place of the paper's."""
    given = Learner({name: {role: _USERS_SEED} for name, role in _by_key(seeds or {}).items()})
    corpus = Corpus(documents, [given.source])
    if not corpus.names:
        return given
    votes = RuleVotes(corpus, RULES, cues=True)
    classifier = Classifier(np.hstack([embed(corpus) for embed in EMBEDDINGS]))
    seeded = seed_labels(corpus, seeds or PAPER_SEEDS)
    labels = bootstrap(seeded, [votes.of_names, classifier.of_names])
    learnt = weigh_names(corpus, votes.consensus(seeded), classifier.of_names(labels))
    return Learner({**learnt, **given.names})


def seed_labels(corpus: Corpus, seeds: Seeds) -> Indices:
    roles = _by_key(seeds)
    return np.array([ROLES.index(roles[n]) if n in roles else UNLABELLED for n in corpus.names])


def bootstrap(seeded: Indices, scorers: Sequence[Scorer]) -> Indices:
    """For each name its place in `ROLES`, or `UNLABELLED` if no scorer came to a view on it.

    In a round, each scorer's odds are added to those of the scorers before it, as in boosting. On
    its own word, a classifier that has seen few names overrules tables that leave no doubt.
    """
    labels = seeded.copy()
    alpha = -(-len(labels) // _ROUNDS)
    for _ in range(_ROUNDS):
        odds: Floats = np.zeros((len(labels), len(ROLES)))
        for scorer in scorers:
            if UNLABELLED not in labels:
                return labels
            odds += scorer(labels)
            _label_surest(labels, softmax(odds), alpha)
    return labels


def _by_key(seeds: Seeds) -> dict[str, Role]:
    """A name that is given in two roles tells nothing."""
    pairs = {(name_key(name), role) for role, names in seeds.items() for name in names}
    return {
        key: role
        for key, role in sorted(pairs)
        if key and sum((key, other) in pairs for other in ROLES) == 1
    }


def _label_surest(labels: Indices, probabilities: Floats, alpha: int) -> None:
    # Rounded, so that the last digits of the arithmetic decide no ties.
    probabilities = probabilities.round(6)
    runner_up, best = np.sort(probabilities, axis=1)[:, -2:].T
    candidates = np.flatnonzero((labels == UNLABELLED) & (best > runner_up))
    surest = candidates[np.argsort(-best[candidates], kind="stable")[:alpha]]
    labels[surest] = probabilities[surest].argmax(axis=1)
