"""From a table's formulas to what the two classifiers should answer (TAFOR, section 3.1)."""

import random
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Formula
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.network.candidates import WINDOW, Pairs, Query, ResultType, pairs_of
from crossfoot.model.formulas.network.chain import Move, moves_of
from crossfoot.model.formulas.network.features import Features
from crossfoot.model.formulas.network.table_graph import TableGraph, table_graph
from crossfoot.model.formulas.table.frames import Figures, Flags, Frame, Indices, make_frames

UNKNOWN = -1
Place = tuple[int, int]  # a line and a lane
Asked = tuple[Query, dict[Place, int]]  # with its operands' labels

_LANES = 2  # taken of each line's formula, since the others teach the same
_SECOND_LABEL = ("minus", "denominator", "old")


@dataclass(frozen=True)
class Sample:
    graph: TableGraph
    cells: Features  # by direction and kind: 1, 0 or UNKNOWN
    pairs: Pairs | None
    pair_labels: Indices  # three rows: where its group begins and ends, and its label or UNKNOWN
    relations: Indices  # of the graph's nearby lines, or UNKNOWN


def sample_of(table: Table, labels: Labels, rng: random.Random, blind: bool) -> Sample | None:
    if not (frames := make_frames(table, blind)):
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
    chosen = []
    for (down, _, kind), own in by_line.items():
        some = rng.sample(own, min(len(own), _LANES))
        if kind.is_sum:
            some = [_in_all_lanes(it, own, frames[not down].figures) for it in some]
        chosen += some
    pairs = pairs_of(graph, [query for query, _ in chosen])
    pair_labels = _pair_labels(pairs, chosen, nil) if pairs else np.zeros((3, 0), dtype=np.intp)
    relations = _relations(graph, chosen, (cells == UNKNOWN).all(axis=(1, 2)) & ~nil)
    return Sample(graph, cells.reshape(len(nil), -1), pairs, pair_labels, relations)


def places_of(down: Frame) -> dict[str, Place]:
    figures = down.figures
    at = zip(*(axis.tolist() for axis in figures.present.nonzero()), strict=True)
    return {figures.cell[place].ref: place for place in at}


def query_for(formula: Formula, places: dict[str, Place]) -> Asked | None:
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


def _in_all_lanes(asked: Asked, fellows: list[Asked], figures: Figures) -> Asked:
    """A sum, with the parts that are blank in its lane but show in lanes that agree with it."""
    filled = figures.present & ~figures.nil
    labels = np.full(len(filled), UNKNOWN)
    for query, operands in [asked, *fellows]:
        own = np.where(filled[:, query.lane], 0, UNKNOWN)
        own[[line for line, _ in operands]] = list(operands.values())
        if ((own == labels) | (own == UNKNOWN) | (labels == UNKNOWN)).all():
            labels = np.maximum(labels, own)
    query = asked[0]
    return query, {(line, query.lane): it for line, it in enumerate(labels.tolist()) if it > 0}


def _relations(graph: TableGraph, chosen: list[Asked], ignored: Flags) -> Indices:
    """A line with an ignored figure and no formula may be computed from anything."""
    row_count, (lines, others) = len(graph.cell_at), graph.nearby
    doubted = ignored[graph.cell_at] & (graph.cell_at >= 0)
    defaults = np.where(np.concatenate([doubted.any(axis=1), doubted.any(axis=0)]), UNKNOWN, 0)
    known = {}
    for query, operands in chosen:
        first = 0 if query.down else row_count
        defaults[first + query.line] = 0
        for (line, lane), label in operands.items():
            if lane == query.lane:
                known[first + query.line, first + line] = label + 2 * query.kind.is_rate
    links = zip(lines.tolist(), others.tolist(), strict=True)
    labels = np.array([known.get(link, 0) for link in links], dtype=np.intp)
    return np.where(labels, labels, defaults[lines])


def _pair_labels(pairs: Pairs, chosen: list[Asked], nil: Flags) -> Indices:
    rows = []
    for (query, operands), end, count in zip(
        chosen, pairs.counts.cumsum(), pairs.counts, strict=True
    ):
        own, group = slice(end - count, end), query.kind.labels
        lines = pairs.lines[own].tolist()
        if query.kind.is_sum:
            signs = {line: 1 if label == 1 else -1 for (line, _), label in operands.items()}
            moves = [
                (state * len(Move), (state + 1) * len(Move), int(move))
                for state, move in moves_of(signs, lines)
            ]
            rows += moves + [(0, len(Move), UNKNOWN)] * (count - len(moves))
        else:
            elements = zip(lines, pairs.lanes[own].tolist(), nil[pairs.cells[1, own]], strict=True)
            rows += [
                (group.start, group.stop, operands.get((line, lane), UNKNOWN if is_nil else 0))
                for line, lane, is_nil in elements
            ]
    return np.array(rows).T
