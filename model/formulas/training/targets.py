"""From a table's formulas to what the two classifiers should answer (TAFOR, section 3.1)."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Formula
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.network.candidates import WINDOW, Pairs, Query, ResultType, pairs_of
from crossfoot.model.formulas.network.features import Features
from crossfoot.model.formulas.network.table_graph import TableGraph, table_graph
from crossfoot.model.formulas.table.frames import Frame, Indices, make_frames

UNKNOWN = -1
Place = tuple[int, int]  # a line and a lane

_LANES = 3  # taken of each line's formula, since the others teach the same
_SECOND_LABEL = ("minus", "denominator", "old")


@dataclass(frozen=True)
class Sample:
    graph: TableGraph
    cells: Features  # by direction and kind: 1, 0 or UNKNOWN
    pairs: Pairs | None
    pair_labels: Indices  # two rows: the kind, and the label in its group or UNKNOWN


def sample_of(table: Table, labels: Labels, rng: random.Random) -> Sample | None:
    if not (frames := make_frames(table, blind=True)):
        return None
    graph, places = table_graph(frames), places_of(frames[0])
    figures = frames[0].figures
    # A dash is often left unlabelled, whether as a result or as a part.
    nil = figures.nil[figures.present]
    cells = np.zeros((len(nil), 2, len(ResultType)), dtype=np.float32)
    cells[nil] = UNKNOWN
    cells[[graph.cell_at[places[ref]] for ref in labels.ignored if ref in places]] = UNKNOWN
    by_line = defaultdict(list)
    for formula in (it for it in labels.formulas if it.cell in places):
        node = graph.cell_at[places[formula.cell]]
        if asked := query_for(formula, places):
            query, _ = asked
            cells[node, int(not query.down), query.kind] = 1
            by_line[query.down, query.line, query.kind].append(asked)
        else:
            cells[node][cells[node] == 0] = UNKNOWN
    chosen = [it for line in by_line.values() for it in rng.sample(line, min(len(line), _LANES))]
    pairs = pairs_of(graph, [query for query, _ in chosen])
    pair_labels = np.zeros((2, 0), dtype=np.intp)
    if pairs:
        pair_labels = _pair_labels(pairs, chosen)
        pair_labels[1, nil[pairs.cells[1]] & (pair_labels[1] == 0)] = UNKNOWN
    return Sample(graph, cells.reshape(len(nil), -1), pairs, pair_labels)


def places_of(down: Frame) -> dict[str, Place]:
    figures = down.figures
    at = zip(*(axis.tolist() for axis in figures.present.nonzero()), strict=True)
    return {figures.cell[place].ref: place for place in at}


def query_for(formula: Formula, places: dict[str, Place]) -> tuple[Query, dict[Place, int]] | None:
    """The query whose candidates hold all operands, and their labels. None if there is none."""
    for down in (True, False):
        line, lane = _turned(places[formula.cell], down)
        operands = {
            _turned(at, down): 1 + (operand.relation in _SECOND_LABEL)
            for operand in formula.operands
            if (at := places.get(operand.cell))
        }
        in_lane = [at[0] for at in operands if at[1] == lane]
        if not in_lane or any(max(abs(a - line), abs(b - lane)) > WINDOW for a, b in operands):
            continue
        if formula.type in ("ratio", "growth"):
            if len(operands) == 2 and (len(in_lane) == 2 or len({a for a, _ in operands}) == 1):
                kind = ResultType[formula.type.upper()]
                return Query(down, line, lane, kind, in_lane[0]), operands
        elif len(in_lane) == len(operands):
            if formula.type == "average":
                return Query(down, line, lane, ResultType.AVERAGE), operands
            if max(in_lane) < line or min(in_lane) > line:
                kind = ResultType.SUM if in_lane[0] < line else ResultType.LEADING_SUM
                return Query(down, line, lane, kind), operands
    return None


def _turned(place: Place, down: bool) -> Place:
    return place if down else (place[1], place[0])


def _pair_labels(pairs: Pairs, asked: list[tuple[Query, dict[Place, int]]]) -> Indices:
    owners = np.repeat(np.arange(len(asked)), pairs.counts).tolist()
    elements = zip(owners, pairs.lines.tolist(), pairs.lanes.tolist(), strict=True)
    labels = [(asked[it][0].kind, asked[it][1].get((line, lane), 0)) for it, line, lane in elements]
    return np.array(labels).T
