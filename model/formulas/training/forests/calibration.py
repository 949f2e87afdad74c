"""The network's share in a prior, and the forest that gives a formula its confidence."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.model.formulas.findings.confidence import evidence_of
from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import Prediction, predict
from crossfoot.model.formulas.network.proposals import operand_sets
from crossfoot.model.formulas.network.weights import SHIPPED, load_network
from crossfoot.model.formulas.priors.structure import FittedStructure, JointStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.sums import find_sums
from crossfoot.model.formulas.table.frames import Frame, make_frames
from crossfoot.model.formulas.table.outline import Outline
from crossfoot.model.formulas.training.forests.boosting import FoldedTable, Rows, fit
from crossfoot.model.formulas.training.forests.structure import sure_sums

_UNFORESEEN = 1e-4  # the probability of a sum that neither proposes


def fit_mixture(examples: list[FoldedTable], folder: Path) -> None:
    """By maximum likelihood, on tables that neither the network nor the trees have learnt from."""
    pairs: list[tuple[float, float]] = []
    for frames in filter(None, (make_frames(it.table, blind=False) for it in examples)):
        for frame, prediction in zip(frames, predict(load_network(SHIPPED), frames), strict=True):
            pairs += _chances(frame, prediction) if len(frame.lines) > 2 else ()
    weights = np.linspace(0, 1, 21)
    losses = -np.log(np.array(pairs) @ [1 - weights, weights] + _UNFORESEEN).mean(axis=0)
    print(
        f"Loss of the trees {losses[0]:.4f}, the network {losses[-1]:.4f}, both {min(losses):.4f}"
    )
    best = round(float(weights[losses.argmin()]), 2)
    (folder / "mixture.json").write_text(json.dumps({"network": best}) + "\n")


def _chances(frame: Frame, prediction: Prediction) -> Iterator[tuple[float, float]]:
    """For each line, the trees' and the network's probability of what its values show."""
    for reading in find_sums(frame, partial(JointStructure, FittedStructure, prediction)):
        sure, outline = sure_sums(reading), Outline(frame, reading.backwards)
        trees = FittedStructure(outline)
        kind = ResultType.LEADING_SUM if reading.backwards else ResultType.SUM
        for index in outline.order():
            if index not in sure:
                yield 1 - trees.totals[index], 1 - prediction.lines[index, kind]
            elif terms := sure[index]:
                proposed = trees.propose(index, outline.views(index, len(frame.lines)))
                yield (
                    sum(it.prior for it in proposed if it.terms == terms),
                    operand_sets(prediction, index, kind, [terms]).get(terms, 0),
                )
            outline.advance(index, reading.closed.get(index, ()))


def fit_confidence(examples: list[FoldedTable], folder: Path) -> None:
    """On tables that their files label: whether a formula that holds equals a label.

    The network is left out, since it is surer of these tables than it will be of others.
    """
    rows = Rows()
    for example in examples:
        grid, frames = Grid(example.table), make_frames(example.table, blind=False)
        labels = {_name(it, grid) for it in example.labels}
        for it in decode(frames, FittedStructure) if frames else ():
            if it.verdict == "holds" and it.cell.ref not in example.ignored:
                is_meant = _name(it.formula(1, "holds"), grid) in labels
                rows.add(list(evidence_of(it.support).values()), is_meant, example.fold)
    rising = [1] * len(rows.features[0])
    fit(folder / "confidence.json", rows, 40, 4, monotone_constraints=rising, feature_fraction=1)


def _name(formula: Formula, grid: Grid) -> tuple[str, frozenset[object]]:
    """Labels may leave out the dashes among the operands."""
    numbers = ((it, grid[it.cell].number) for it in formula.operands)
    return formula.cell, frozenset(it for it, number in numbers if number and not number.nil)
