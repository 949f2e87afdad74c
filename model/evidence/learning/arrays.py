"""Small array operations that the learner's parts share."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating]
Indices = NDArray[np.intp]
UNLABELLED = -1  # in an array of labels, which are places in `rules.ROLES`


def softmax(scores: Floats) -> Floats:
    """Probabilities from scores, along the last axis."""
    probabilities: Floats = np.exp(scores - scores.max(axis=-1, keepdims=True))
    probabilities /= probabilities.sum(axis=-1, keepdims=True)
    return probabilities


def unit_rows(vectors: Floats) -> Floats:
    """A row of zeros stays as it is."""
    lengths: Floats = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.maximum(lengths, 1e-9)


def sum_by(groups: Indices, rows: Floats, count: int) -> Floats:
    """The sum of the rows in each of `count` groups."""
    return np.stack([np.bincount(groups, column, count) for column in rows.T], axis=1)
