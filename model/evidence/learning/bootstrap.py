"""Tablepedia's bootstrapping (Yu et al., 2020, 3.1): the rules and a classifier teach each other.

From a few seed names, each in turn labels the alpha names that it is surest of.
"""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from crossfoot.core.documents import Document
from crossfoot.core.results import Role
from crossfoot.model.evidence.learning.arrays import Floats, Indices, softmax
from crossfoot.model.evidence.learning.classifier import CLASSES, classify
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.hyperedges import structural_embeddings
from crossfoot.model.evidence.learning.learner import Learner, name_key
from crossfoot.model.evidence.learning.meanings import spelling_embeddings, text_embeddings
from crossfoot.model.evidence.learning.rule_votes import UNLABELLED, Rule, RuleVotes
from crossfoot.model.evidence.rules import ROLES

Seeds = Mapping[Role, Sequence[str]]
Teacher = Callable[[Indices], Floats]
"""From the labels so far to each name's log odds, in the order of `ROLES`."""

PAPER_SEEDS: Seeds = {
    "method": ("SVM", "LR", "RF", "KNN", "DT"),
    "dataset": ("Amazon", "Wiki", "DBLP", "Iris", "Google"),
    "metric": ("Precision", "Recall", "F1", "MAP", "MAE"),
}
RULES: tuple[Rule, ...] = ("indication", "consistency", "completeness")
EMBEDDINGS = (structural_embeddings, text_embeddings, spelling_embeddings)
_ROUNDS = 15
_USERS_SEED = 8.0


def learn(documents: Sequence[Document], seeds: Seeds | None = None) -> Learner:
    """Learns from the documents, which aren't changed. `seeds` take the place of the paper's."""
    corpus = Corpus(documents)
    names: dict[str, dict[Role, float]] = {}
    if corpus.names:
        features = np.hstack([embed(corpus) for embed in EMBEDDINGS])
        votes = RuleVotes(corpus, RULES, cues=True)
        teachers = [votes.of_names, classifier_on(features)]
        labels = bootstrap(seed_labels(corpus, PAPER_SEEDS if seeds is None else seeds), teachers)
        for name, odds in zip(corpus.names, teachers[1](labels), strict=True):
            names[name] = {ROLES[odds.argmax()]: round(0.3 * float(odds.max()), 1)}
    for name, role in _seed_roles(seeds or {}).items():
        names[name] = {role: _USERS_SEED}
    return Learner(names)


def seed_labels(corpus: Corpus, seeds: Seeds) -> Indices:
    roles = _seed_roles(seeds)
    return np.array([ROLES.index(roles[n]) if n in roles else UNLABELLED for n in corpus.names])


def _seed_roles(seeds: Seeds) -> dict[str, Role]:
    """A name that is given in two roles tells nothing."""
    pairs = {(name_key(name), role) for role, names in seeds.items() for name in names}
    return {
        key: role
        for key, role in sorted(pairs)
        if key and sum((key, other) in pairs for other in ROLES) == 1
    }


def classifier_on(features: Floats) -> Teacher:
    def teacher(labels: Indices) -> Floats:
        known = (labels != UNLABELLED) & (labels < CLASSES)
        return classify(features[known], labels[known], features)

    return teacher


def bootstrap(seeds: Indices, teachers: Sequence[Teacher]) -> Indices:
    """A label for each name that a teacher has a view on."""
    labels = seeds.copy()
    alpha = -(-len(labels) // (_ROUNDS * len(teachers)))
    for _ in range(2 * _ROUNDS):
        for teacher in teachers:
            if UNLABELLED in labels:
                _label_surest(labels, softmax(teacher(labels)), alpha)
    return labels


def _label_surest(labels: Indices, chances: Floats, alpha: int) -> None:
    # Rounded, so that the last digits of the arithmetic decide no ties.
    chances = chances.round(6)
    runner_up, best = np.sort(chances, axis=1)[:, -2:].T
    candidates = np.flatnonzero((labels == UNLABELLED) & (best > runner_up))
    surest = candidates[np.argsort(-best[candidates], kind="stable")[:alpha]]
    labels[surest] = chances[surest].argmax(axis=1)
