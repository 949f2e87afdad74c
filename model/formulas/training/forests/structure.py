"""The forests `totals` and `parts`, which learn from the sums that arithmetic is sure of."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from crossfoot.core.formulas import Formula
from crossfoot.core.refs import from_ref
from crossfoot.model.formulas.priors.features import candidate_sums, line_features
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.sums import Reading, find_sums
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame, make_frames
from crossfoot.model.formulas.table.lines import Heading, Line
from crossfoot.model.formulas.table.outline import Outline, Proposal, Terms, View
from crossfoot.model.formulas.training.forests.boosting import SURE, FoldedTable, Rows, fit


class Teacher:
    """Structure for labelling: a table's own labels, and otherwise the last round's forests."""

    def __init__(self, outline: Outline, labels: list[Formula], fitted: bool) -> None:
        self._fitted = FittedStructure(outline) if fitted else None
        self._labelled = labelled_sums(outline, labels)
        named = [line.has(Cue.TOTAL | Cue.SUBTOTAL) for line in outline.frame.lines]
        plain = [(0.5 if name else 0.1) * (0.3 if outline.backwards else 1) for name in named]
        totals = self._fitted.totals if self._fitted else plain
        self.totals = [0.95 if i in self._labelled else max(p, 0.03) for i, p in enumerate(totals)]

    def propose(self, index: int, views: dict[View, list[int]]) -> list[Proposal]:
        if index in self._labelled:
            return [Proposal(self._labelled[index], 0.9)]
        return self._fitted.propose(index, views) if self._fitted else []


def labelled_sums(outline: Outline, labels: list[Formula]) -> dict[int, Terms]:
    frame = outline.frame
    axis = 0 if frame.down else 1
    index_of = {line.position: index for index, line in enumerate(frame.lines)}
    sums: dict[int, dict[int, int]] = defaultdict(dict)
    for label in (label for label in labels if label.type == "sum"):
        total = from_ref(label.cell)
        parts = [(from_ref(ref), 1) for ref in label.cells("plus")]
        parts += [(from_ref(ref), -1) for ref in label.cells("minus")]
        in_lane = all(at[1 - axis] == total[1 - axis] for at, _ in parts)
        on_side = all((at[axis] > total[axis]) == outline.backwards for at, _ in parts)
        if in_lane and on_side and all(at[axis] in index_of for at, _ in [(total, 0), *parts]):
            sums[index_of[total[axis]]] |= {index_of[at[axis]]: sign for at, sign in parts}
    return {i: tuple(sorted(t.items(), reverse=not outline.backwards)) for i, t in sums.items()}


def augmentations(frame: Frame, totals: set[int], rng: random.Random) -> Iterator[Frame]:
    """The frame, and a copy as another house style or an unknown language would give it."""
    yield frame
    if not frame.down or not any(line.ruled or line.bold or line.indent for line in frame.lines):
        return
    changes: dict[str, Callable[[Line], Line]] = {
        "no rules": lambda line: replace(line, ruled=0.0, currency=0.0),
        "all rules": lambda line: replace(line, ruled=float(rng.random() < 0.9), currency=0.0),
        "no bold": lambda line: replace(line, bold=0.0, label_bold=False),
        "no indent": lambda line: replace(
            line,
            indent=0,
            parent=None,
            headings=tuple(Heading(heading.text, 0, False) for heading in line.headings),
        ),
        "foreign": lambda line: replace(
            line, cues=0, group_cues=0, label="?", words=tuple(word[::-1] for word in line.words)
        ),
    }
    chosen = rng.choice(
        [
            ["no rules"],
            ["no rules", "no bold", "no indent"],
            ["all rules"],
            ["all rules", "no indent"],
            ["all rules", "no bold", "no indent"],
            ["no indent"],
            ["foreign"],
        ]
    )
    lines = frame.lines
    for name in chosen:
        lines = [changes[name](line) for line in lines]
    if rng.random() < 0.15:
        lines = [
            replace(line, cues=0, label="", words=())
            if i in totals and line.has(Cue.TOTAL)
            else line
            for i, line in enumerate(lines)
        ]
    yield replace(frame, lines=lines)


def sure_sums(reading: Reading) -> dict[int, Terms | None]:
    """The main sums that hold in some lane, with None for those that may be chance."""
    lanes = np.arange(len(reading.ledger.frame.lanes))
    return {
        index: best.terms if best.log_odds > SURE else None
        for index, (best, *_) in reading.sums.items()
        if reading.ledger.fit(index, [best.terms], lanes).holds.any()
    }


def fit_structure(examples: list[FoldedTable], folder: Path) -> None:
    """The forests in place help to label, so each fit builds on the last."""
    rng = random.Random(0)
    passes = []
    for example in examples:
        for frame in make_frames(example.table, blind=False) or ():
            if len(frame.lines) > 2:
                readings = find_sums(frame, partial(Teacher, labels=example.labels, fitted=True))
                if example.generated:
                    readings = [replace(reading, sums={}, closed={}) for reading in readings]
                by_side = [sure_sums(reading) for reading in readings]
                passes += [
                    (seen, readings, side, by_side[side], example.fold)
                    for seen in augmentations(frame, set(by_side[1]), rng)
                    for side in (0, 1)
                ]
    totals = Rows()
    for frame, readings, side, sure, fold in passes:
        for index, features in enumerate(line_features(frame, readings[side].backwards)):
            totals.add(features, index in sure, fold)
    heads = iter(fit(folder / "totals.json", totals, trees=160, leaves=28).tolist())
    parts = Rows()
    for frame, readings, side, sure, fold in passes:
        log_odds = [next(heads) for _ in frame.lines]
        for features, label in part_examples(frame, readings, side, sure, log_odds):
            parts.add(features, label, fold)
    fit(folder / "parts.json", parts, trees=200, leaves=28, cross_validate=False)


def part_examples(
    frame: Frame,
    readings: list[Reading],
    side: int,
    sure: dict[int, Terms | None],
    heads: list[float],
) -> Iterator[tuple[list[float], bool]]:
    """Replay a reading, and label what structure would have offered at each line."""
    reading = readings[side]
    outline = Outline(frame, reading.backwards)
    claimed = {line for terms in readings[0].closed.values() for line, _ in terms} if side else ()
    lanes = np.arange(len(frame.lanes))
    for index in outline.order():
        right = sure.get(index, ())
        offered = []
        if heads[index] > -4 and right is not None:
            offered = list(candidate_sums(outline, index, outline.views(index, 48), heads))
        if offered:
            trial = reading.ledger.fit(index, [terms for terms, _ in offered], lanes)
            undecided = (trial.holds | ~trial.tested).all(axis=1) & trial.tested.any(axis=1)
            undecided &= (bool(right) and right not in dict(offered)) or (not right and side == 1)
            for (terms, features), doubt in zip(offered, np.ravel(undecided), strict=True):
                if not doubt:
                    yield features, terms == right
        outline.advance(index, reading.closed.get(index, ()), claimed=index in claimed)
