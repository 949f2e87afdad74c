"""Runs the boosted decision trees that `training.forests` fits."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np

from crossfoot.model.formulas.table.frames import Floats, Indices

_BATCH = 512


@dataclass(frozen=True)
class Forest:
    """All trees' nodes in one array. Siblings are adjacent, and a leaf is its own child."""

    width: int  # features in a row
    depth: int
    roots: Indices
    feature: Indices
    threshold: Floats
    left: Indices
    value: Floats

    def log_odds(self, rows: Floats | Sequence[Sequence[float]]) -> Floats:
        matrix = np.asarray(rows, dtype=float)
        batches = range(0, len(matrix), _BATCH)
        return np.concatenate([self._run(matrix[start : start + _BATCH]) for start in batches])

    def _run(self, matrix: Floats) -> Floats:
        flat = matrix.ravel()
        offsets = np.arange(len(matrix))[:, None] * matrix.shape[1]
        nodes = self.roots[None, :]
        for _ in range(self.depth):
            seen = flat.take(self.feature.take(nodes) + offsets)
            nodes = self.left.take(nodes) + (seen > self.threshold.take(nodes))
        total: Floats = self.value.take(nodes).sum(axis=1)
        return total


def fitted_file(name: str) -> str:
    return files("crossfoot.model.formulas").joinpath(f"{name}.json").read_text(encoding="utf-8")


@cache
def forest(name: str) -> Forest:
    return parse_forest(fitted_file(name))


def parse_forest(text: str) -> Forest:
    """In the file `number` is a split's threshold or a leaf's value. A leaf's feature is -1."""
    stored = json.loads(text)
    feature, number = np.array(stored["feature"]), np.array(stored["number"], dtype=float)
    leaf = feature < 0
    left = np.where(leaf, np.arange(len(leaf)), stored["left"])
    threshold = np.where(leaf, np.inf, number)
    roots = np.array(stored["roots"])
    return Forest(
        stored["width"],
        stored["depth"],
        roots,
        np.maximum(feature, 0),
        threshold,
        left,
        number,
    )


def probability(log_odds: Floats) -> Floats:
    odds: Floats = np.exp(np.clip(log_odds, -30, 30))
    return odds / (1 + odds)
