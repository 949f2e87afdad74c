"""Fitting one forest with LightGBM, and writing it as the JSON that `trees` reads."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Formula
from crossfoot.model.formulas import trees
from crossfoot.model.formulas.findings.elsewhere import NOWHERE, Elsewhere
from crossfoot.model.formulas.table.frames import Flags, Floats

FOLDS = 3
SURE = 1.5  # log-odds from which a sum is taken as a label


@dataclass
class FoldedTable:
    table: Table
    fold: int  # a document's tables share one
    labels: list[Formula] = field(default_factory=list)
    ignored: set[str] = field(default_factory=set)  # cells of which the labels know nothing
    generated: bool = False  # and so known to hold no sum
    elsewhere: Elsewhere = NOWHERE


@dataclass
class Rows:
    features: list[Any] = field(default_factory=list)
    labels: list[bool] = field(default_factory=list)
    folds: list[int] = field(default_factory=list)
    weights: list[float] = field(default_factory=list)

    def add(
        self, features: Sequence[float] | Floats, label: bool, fold: int, weight: float = 1.0
    ) -> None:
        self.features.append(np.asarray(features, dtype=np.float32))
        self.labels.append(label)
        self.folds.append(fold)
        self.weights.append(weight)


def fit(
    path: Path, rows: Rows, trees: int, leaves: int, cross_validate: bool = True, **overrides: Any
) -> Floats:
    """Fit and write a forest. Returns each row's log-odds from one that didn't see its fold."""
    x, y, folds = np.array(rows.features), np.array(rows.labels), np.array(rows.folds)
    settings: dict[str, Any] = {
        "objective": "binary", "num_leaves": leaves, "max_depth": 7, "learning_rate": 0.09,
        "min_data_in_leaf": 25, "lambda_l2": 5, "feature_fraction": 0.4, "max_bin": 31,
        "num_threads": 1, "seed": 0, "deterministic": True, "force_row_wise": True, "verbose": -1,
    }  # fmt: skip
    settings |= overrides
    held_out = np.zeros(len(y))

    def trained(on: Flags) -> lightgbm.Booster:
        data = lightgbm.Dataset(x[on], y[on], weight=np.array(rows.weights)[on])
        return lightgbm.train(settings, data, trees)

    for fold in range(FOLDS if cross_validate else 0):
        held_out[folds == fold] = trained(folds != fold).predict(x[folds == fold], raw_score=True)
    for cut in (0, 1, 2) if cross_validate else ():
        right, wrong = (held_out[y] > cut).sum(), (held_out[~y] > cut).sum()
        print(f"{path.stem}, held out, log-odds > {cut}: {right} of {y.sum()} found, {wrong} false")
    write(path, trained(folds >= 0), settings["max_depth"])
    return held_out


def write(path: Path, model: lightgbm.Booster, depth: int) -> None:
    nodes = [tree["tree_structure"] for tree in model.dump_model()["tree_info"]]
    stored: dict[str, Any] = {
        "width": model.num_feature(),
        "depth": depth,
        "roots": list(range(len(nodes))),
        "feature": [],
        "number": [],
        "left": [],
    }
    for node in nodes:  # grows as it goes, breadth first
        splits = "split_feature" in node
        stored["feature"].append(node["split_feature"] if splits else -1)
        stored["number"].append(
            round(node["threshold"] + 1e-4 if splits else node["leaf_value"], 4)
        )
        stored["left"].append(len(nodes) if splits else 0)
        nodes += [node["left_child"], node["right_child"]] if splits else []
    path.write_text(json.dumps(stored, separators=(",", ":")) + "\n")
    trees.forest.cache_clear()
