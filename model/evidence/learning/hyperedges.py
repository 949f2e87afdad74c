"""Structural embeddings by HEBE (Gui et al., 2016), as in Tablepedia's equations 11 and 12.

Each figure is an event: a hyperedge that joins it to the names over it and in its caption. A name
is trained to be predicted, by cosine, from the mean of the event's other members. A node has one
vector as a target and one as context. With a single one, a method would come to resemble the
datasets that it is scored on, rather than the methods that could stand in its place.
"""

import numpy as np

from crossfoot.model.evidence.learning.arrays import Floats, Indices, softmax, unit_rows
from crossfoot.model.evidence.learning.corpus import Corpus

_DIMENSIONS = 16
_EPOCHS = 6
_BATCH = 256
_NEGATIVES = 64  # drawn for each batch, to stand for all the names in the softmax
_INVERSE_TEMPERATURE = 5.0  # cosines lie too close together for a softmax
_LEARNING_RATE = 0.6
_MOST_EVENTS = 120  # of one table, so that a huge one neither rules nor slows the training
_MOST_MEMBERS = 7


def structural_embeddings(corpus: Corpus) -> Floats:
    """A unit vector for each of the corpus's names."""
    random = np.random.default_rng(0)
    targets, contexts, node_count = _examples(corpus, random)
    as_target = _Embeddings(len(corpus.names), random)
    as_context = _Embeddings(node_count, random)
    for _ in range(_EPOCHS):
        order = random.permutation(len(targets))
        for start in range(0, len(order), _BATCH):
            batch = order[start : start + _BATCH]
            negatives = targets[random.integers(len(targets), size=_NEGATIVES)]
            _train(as_target, as_context, targets[batch], contexts[batch], negatives)
    return unit_rows(as_target.values)


def _examples(corpus: Corpus, random: np.random.Generator) -> tuple[Indices, Indices, int]:
    """Each name of each event with the other members, padded with -1; and the count of nodes."""
    nodes = dict(corpus.index)
    targets, contexts = [], []
    for table, captioned in zip(corpus.tables, corpus.captioned, strict=True):
        for chosen in random.permutation(len(table.events))[:_MOST_EVENTS]:
            event = [nodes.setdefault(member, len(nodes)) for member in table.events[chosen]]
            members = list(dict.fromkeys(event + captioned))[:_MOST_MEMBERS]
            padding = [-1] * (_MOST_MEMBERS - len(members))
            for place in range(1, min(len(event), len(members))):
                targets.append(members[place])
                contexts.append(members[:place] + members[place + 1 :] + padding)
    return np.array(targets, np.intp), np.array(contexts, np.intp), len(nodes)


class _Embeddings:
    """Rows that are trained by Adagrad, so that a rare name learns from its few events."""

    def __init__(self, count: int, random: np.random.Generator) -> None:
        self.values: Floats = unit_rows(random.normal(size=(count, _DIMENSIONS))) * 0.1
        self._squares = np.full(count, 1e-9)

    def ascend(self, rows: Indices, gradients: Floats) -> None:
        order = np.argsort(rows, kind="stable")
        touched, starts = np.unique(rows[order], return_index=True)
        summed = np.add.reduceat(gradients[order], starts)
        self._squares[touched] += (summed**2).sum(axis=1)
        self.values[touched] += _LEARNING_RATE * summed / np.sqrt(self._squares[touched, None])


def _train(
    as_target: _Embeddings,
    as_context: _Embeddings,
    targets: Indices,
    contexts: Indices,
    negatives: Indices,
) -> None:
    """One step up the log probability of each target among the negatives."""
    present = contexts >= 0
    sums = (as_context.values[contexts] * present[..., None]).sum(axis=1)
    context = unit_rows(sums)
    true, false = unit_rows(as_target.values[targets]), unit_rows(as_target.values[negatives])
    cosines = np.column_stack([(context * true).sum(axis=1), context @ false.T])
    probabilities = softmax(_INVERSE_TEMPERATURE * cosines)
    pull, push = 1 - probabilities[:, :1], probabilities[:, 1:]
    as_target.ascend(
        np.concatenate([targets, negatives]),
        _tangent(np.vstack([pull * context, -push.T @ context]), np.vstack([true, false])),
    )
    gradients = _tangent(pull * true - push @ false, context)
    as_context.ascend(contexts[present], gradients[np.nonzero(present)[0]])


def _tangent(gradients: Floats, directions: Floats) -> Floats:
    """The part of each gradient that turns its vector: a cosine doesn't depend on length."""
    along: Floats = (gradients * directions).sum(axis=1, keepdims=True)
    return gradients - along * directions
