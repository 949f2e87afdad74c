"""A multinomial logistic regression from a name's embeddings to its role."""

from dataclasses import dataclass

import numpy as np

from crossfoot.model.evidence.learning.arrays import UNLABELLED, Floats, Indices, softmax

CLASSES = 3  # all roles but the last: what is "other" depends on the table, not on the name
_L2_PENALTY = 5.0
_STEPS = 15


@dataclass(frozen=True, slots=True)
class Classifier:
    features: Floats  # a row for each name

    def of_names(self, labels: Indices) -> Floats:
        """Trains on the labelled names, and gives the log odds of each role for all of them.

        There is no intercept, so a name about which nothing is known gets even odds.
        """
        known = (labels != UNLABELLED) & (labels < CLASSES)
        odds = self.features @ _fit(self.features[known], labels[known])
        return np.pad(odds, ((0, 0), (0, 1)))


def _fit(features: Floats, labels: Indices) -> Floats:
    one_hot = np.eye(CLASSES)[labels]
    # The roles weigh the same, however many names each has.
    class_weights = (len(labels) / CLASSES / np.bincount(labels)[labels])[:, None]
    # Böhning's bound on the curvature gives steps that never overshoot, with no rate to tune.
    curvature = 0.5 * features.T @ (class_weights * features) + _L2_PENALTY * np.eye(
        features.shape[1]
    )
    step = np.linalg.inv(curvature)
    weights = np.zeros((features.shape[1], CLASSES))
    for _ in range(_STEPS):
        errors = class_weights * (one_hot - softmax(features @ weights))
        weights += step @ (features.T @ errors - _L2_PENALTY * weights)
    return weights
