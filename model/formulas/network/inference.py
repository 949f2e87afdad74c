"""What the network expects of whole lines: its answers for single cells, pooled over the lanes."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from crossfoot.model.formulas.network.candidates import Query, ResultType, pairs_of
from crossfoot.model.formulas.network.chain import STATES
from crossfoot.model.formulas.network.table_graph import Arrays, TableGraph, table_graph
from crossfoot.model.formulas.network.weights import Network
from crossfoot.model.formulas.table.frames import Floats, Frame, Indices
from crossfoot.model.formulas.trees import fitted_file, probability

# The network's share in a prior. The forests have the rest.
MIXTURE_WEIGHT: float = json.loads(fitted_file("priors/mixture"))["network"]

_WORTH_ASKING = 0.02
_LANES = 3  # asked for each sum or average
_RATE_LANES = 80  # a rate's base differs from lane to lane
_QUERIES_AT_ONCE = 256


@dataclass(frozen=True)
class PairScores:
    """A query's candidates, each with its labels' log-probabilities: by state, for a sum."""

    query: Query
    lines: Indices
    lanes: Indices
    labels: Floats


@dataclass
class Prediction:
    """Of one frame."""

    cells: Floats  # the probability of each kind, by line and lane
    lines: Floats  # by line
    answers: dict[tuple[int, ResultType], list[PairScores]] = field(default_factory=dict)

    def parts(self, line: int, kind: ResultType) -> tuple[Indices, Floats] | None:
        """The candidate lines of a sum or an average, with the probabilities of their labels."""
        if not (answers := self.answers.get((line, kind))):
            return None
        members, at = np.unique(np.concatenate([it.lines for it in answers]), return_inverse=True)
        pooled = np.zeros((len(members), *answers[0].labels.shape[1:]))
        np.add.at(pooled, at, np.exp(np.vstack([it.labels for it in answers])))
        return members, pooled / pooled.sum(axis=-1, keepdims=True)


class Inference:
    """The network, having read one table."""

    def __init__(self, network: Network, frames: tuple[Frame, Frame]) -> None:
        self._network = network
        self._graph: TableGraph = table_graph(frames)
        log_odds, states = network.encode(self._graph)
        self._states: Arrays = states
        cell_at = self._graph.cell_at
        chances = probability(log_odds.astype(float))[cell_at] * (cell_at >= 0)[:, :, None, None]
        self.cells = chances[:, :, 0], chances[:, :, 1].transpose(1, 0, 2)  # down, across

    def answers(self, queries: Sequence[Query]) -> list[PairScores]:
        """A rate is asked twice: for its first operand, and then along that one's line too."""
        first = list(self._ask(queries))
        wider = [it.query._replace(source=_source(it)) for it in first if it.query.kind.is_rate]
        return [*(it for it in first if not it.query.kind.is_rate), *self._ask(wider)]

    def _ask(self, queries: Sequence[Query]) -> Iterator[PairScores]:
        for start in range(0, len(queries), _QUERIES_AT_ONCE):
            some = queries[start : start + _QUERIES_AT_ONCE]
            if not (pairs := pairs_of(self._graph, some)):
                continue
            scores = self._network.classify(self._graph, self._states, pairs).astype(float)
            ends = pairs.counts.cumsum().tolist()
            for query, begin, end in zip(some, [0, *ends], ends, strict=False):
                if end > begin:
                    own = scores[begin:end, query.kind.labels]
                    own = own.reshape(len(own), STATES, -1) if query.kind.is_sum else own
                    own = own - np.logaddexp.reduce(own, axis=-1, keepdims=True)
                    yield PairScores(query, pairs.lines[begin:end], pairs.lanes[begin:end], own)


def _source(answer: PairScores) -> int:
    return int(answer.lines[answer.labels[:, 1].argmax()])


def predict(network: Network, frames: tuple[Frame, Frame]) -> tuple[Prediction, Prediction]:
    inference = Inference(network, frames)
    down, across = (
        Prediction(cells, _pooled(cells, frame))
        for cells, frame in zip(inference.cells, frames, strict=True)
    )
    queries = [*_queries(down, frames[0]), *_queries(across, frames[1])]
    by_line = defaultdict(list)
    for answer in inference.answers(queries):
        by_line[answer.query.down, answer.query.line, answer.query.kind].append(answer)
    for (is_down, line, kind), answers in by_line.items():
        (down if is_down else across).answers[line, kind] = answers
    return down, across


def _pooled(cells: Floats, frame: Frame) -> Floats:
    """Each lane counts by its own probability, so that lanes which don't add up say little."""
    counted = cells * ~frame.figures.nil[:, :, None] + 1e-9
    pooled: Floats = (cells * counted).sum(axis=1) / counted.sum(axis=1)
    return pooled


def _queries(prediction: Prediction, frame: Frame) -> Iterator[Query]:
    figures = frame.figures
    fullness = (figures.present & ~figures.nil).mean(axis=0)
    for line, number in np.argwhere(prediction.lines > _WORTH_ASKING).tolist():
        kind = ResultType(number)
        chances = prediction.cells[line, :, kind]
        likely = np.flatnonzero(chances >= prediction.lines[line, kind] / 4)
        lanes = likely[np.argsort(-(chances * fullness)[likely], kind="stable")]
        for lane in lanes[: _RATE_LANES if kind.is_rate else _LANES].tolist():
            yield Query(frame.down, line, lane, kind)
