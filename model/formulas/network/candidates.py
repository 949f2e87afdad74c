"""The cell pairs that the network classifies for a result cell.

TAFOR pairs a result with its own row and column and those next to them. Here a rate is paired with
the whole row or column of its first operand, however far off that is: a share of a total, or growth
on the same quarter a year before, has its second operand there.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from crossfoot.model.formulas.network.chain import STATES, Move
from crossfoot.model.formulas.network.features import Features
from crossfoot.model.formulas.network.table_graph import Arrays, TableGraph, padded, starts
from crossfoot.model.formulas.table.frames import Indices

WINDOW = 64  # lines on either side of a result


class ResultType(IntEnum):
    """What result-cell detection tells apart, in each of the two directions."""

    SUM = 0  # after its parts
    LEADING_SUM = 1
    RATIO = 2
    GROWTH = 3
    AVERAGE = 4

    @property
    def labels(self) -> slice:
        """Its place among a pair's scores."""
        return _LABELS[self]

    @property
    def is_sum(self) -> bool:
        return self in _SIDES

    @property
    def is_rate(self) -> bool:
        return self in (ResultType.RATIO, ResultType.GROWTH)


# A sum has the chain's moves for each state. The others have none, then their relations.
_CHAIN = STATES * len(Move)
_LABELS = (
    *(slice(0, _CHAIN), slice(0, _CHAIN)),
    *(slice(_CHAIN, _CHAIN + 3), slice(_CHAIN + 3, _CHAIN + 6), slice(_CHAIN + 6, _CHAIN + 8)),
)
LABELS = _LABELS[-1].stop
_SIDES = {ResultType.SUM: (-1,), ResultType.LEADING_SUM: (1,)}


class Query(NamedTuple):
    """A result cell, whose operands are sought in its lane and along the line `source`."""

    down: bool
    line: int
    lane: int
    kind: ResultType
    source: int | None = None


@dataclass(frozen=True)
class Pairs:
    """The candidates of some queries on one table, query by query.

    A path is the run of lines that leads away from a result's line. A pair names the step at which
    its element's line is reached, and likewise its lane; -1 stands for the result's own.
    """

    counts: Indices  # for each query
    lines: Indices  # of each element, in its query's direction
    lanes: Indices
    cells: Indices  # two rows: the result's node and the element's, or -1 for a blank
    steps: Indices  # two rows: along the lines and along the lanes
    path_lengths: Indices
    step_lines: Indices  # two rows: the result's line node and the one reached
    step_features: Features


class _Paths:
    def __init__(self, graph: TableGraph) -> None:
        self._shape = graph.cell_at.shape
        self._known: dict[tuple[bool, int, int], Indices] = {}
        self._count = 0
        self.step_lines: list[Indices] = []

    def around(self, down: bool, origin: int, sides: tuple[int, ...]) -> Indices:
        """Two rows: the lines within the window, and the number of the step to each."""
        return np.hstack([self._path(down, origin, side) for side in sides])

    def _path(self, down: bool, origin: int, side: int) -> Indices:
        if (down, origin, side) not in self._known:
            room = origin if side < 0 else self._shape[not down] - 1 - origin
            steps = np.arange(min(room, WINDOW))
            lines = origin + side * (steps + 1)
            self._known[down, origin, side] = np.array([lines, steps + self._count])
            self._count += len(steps)
            if room:
                first = 0 if down else self._shape[0]
                self.step_lines.append(np.array([np.full(len(lines), origin), lines]) + first)
        return self._known[down, origin, side]


def pairs_of(graph: TableGraph, queries: Sequence[Query]) -> Pairs | None:
    """None if no query has a candidate."""
    paths = _Paths(graph)
    blocks = [_candidates(graph, query, paths) for query in queries]
    counts = np.array([block.shape[1] for block in blocks])
    if not counts.any():
        return None
    found, step_lines = np.hstack(blocks), np.hstack(paths.step_lines)
    return Pairs(
        counts,
        found[0],
        found[1],
        found[2:4],
        found[4:],
        np.array([path.shape[1] for path in paths.step_lines]),
        step_lines,
        graph.likeness.step_features(*step_lines),
    )


def _candidates(graph: TableGraph, query: Query, paths: _Paths) -> Indices:
    """Six rows: line, lane, result, element, step along the lines, step along the lanes."""
    cell_at = graph.cell_at if query.down else graph.cell_at.T
    lines, line_steps = paths.around(query.down, query.line, _SIDES.get(query.kind, (-1, 1)))
    block = np.full((6, len(lines)), -1)
    block[0], block[1], block[4] = lines, query.lane, line_steps
    if query.source is not None and query.source in lines:
        lanes, lane_steps = paths.around(not query.down, query.lane, (-1, 1))
        wider = np.full((6, len(lanes)), query.source)
        wider[1], wider[4], wider[5] = lanes, line_steps[lines == query.source], lane_steps
        block = np.hstack([block, wider])
    block[2], block[3] = cell_at[query.line, query.lane], cell_at[block[0], block[1]]
    # A sum's parts are lines, so its chain passes blanks too.
    return block if query.kind.is_sum else block[:, block[3] >= 0]


def pair_inputs(graphs: Sequence[TableGraph], pairs: Sequence[Pairs | None]) -> Arrays:
    """The pairs of several tables, numbered as `table_inputs` numbers their nodes."""
    cells, lines = (starts([graph.count(node) for graph in graphs]) for node in ("cell", "line"))
    placed = [it for it in zip(pairs, cells, lines, strict=True) if it[0] is not None]
    kept = [it for it in pairs if it is not None]
    steps = starts([len(it.step_features) for it in kept])
    lengths = np.concatenate([it.path_lengths for it in kept])
    paths, real = padded(starts(lengths), lengths)
    return {
        "pair_cells": np.hstack([_shifted(it.cells, first) for it, first, _ in placed if it]),
        "pair_steps": np.hstack([_shifted(it.steps, n) for it, n in zip(kept, steps, strict=True)]),
        "step_lines": np.hstack([it.step_lines + first for it, _, first in placed if it]),
        "step_features": np.vstack([it.step_features for it in kept]),
        "paths": paths,
        "step_places": np.flatnonzero(real),
    }


def _shifted(numbers: Indices, first: int) -> Indices:
    return np.where(numbers < 0, -1, numbers + first)
