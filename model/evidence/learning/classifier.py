"""A multinomial logistic regression from a name's embeddings to its role."""

import numpy as np

from crossfoot.model.evidence.learning.arrays import Floats, Indices, softmax

CLASSES = 3  # method, dataset and metric: what is "other" depends on the table, not on the name
_PENALTY = 1.0
_STEPS = 40


def classify(known: Floats, labels: Indices, asked: Floats) -> Floats:
    """The log odds of each role for the rows of `asked`, learnt from those of `known`.

    The roles weigh the same however many names each has, and there is no intercept, so a name
    about which nothing is known gets even odds.
    """
    wanted = np.eye(CLASSES)[labels]
    shares = (len(labels) / CLASSES / np.bincount(labels)[labels])[:, None]
    # Böhning's bound on the curvature gives steps that never overshoot, with no rate to tune.
    curvature = 0.5 * known.T @ (shares * known) + _PENALTY * np.eye(known.shape[1])
    step = np.linalg.inv(curvature)
    weights = np.zeros((known.shape[1], CLASSES))
    for _ in range(_STEPS):
        errors = shares * (wanted - softmax(known @ weights))
        weights += step @ (known.T @ errors - _PENALTY * weights)
    return asked @ weights
