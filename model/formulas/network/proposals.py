"""Whole formulas for a line, put together from the network's answers for pairs of cells."""

from collections.abc import Iterable, Iterator
from itertools import product

import numpy as np

from crossfoot.model.formulas.network.candidates import WINDOW, ResultType
from crossfoot.model.formulas.network.chain import chance_of, likeliest
from crossfoot.model.formulas.network.inference import PairScores, Prediction
from crossfoot.model.formulas.table.frames import Floats, Indices
from crossfoot.model.formulas.table.outline import Terms

_DOUBTS = 3  # the least certain lines of an average, which are tried both ways
_KEPT = 2


def operand_sets(
    prediction: Prediction, line: int, kind: ResultType, others: Iterable[Terms] = ()
) -> dict[Terms, float]:
    """The likeliest operands of a sum or an average and the `others`, each with its probability."""
    if (parts := prediction.parts(line, kind)) is None:
        return {}
    found = _sums(line, *parts, others) if kind.is_sum else _averages(line, *parts)
    likelihood = float(prediction.lines[line, kind])
    return {terms: likelihood * chance for terms, chance in found.items()}


def _sums(
    line: int, members: Indices, chances: Floats, others: Iterable[Terms]
) -> dict[Terms, float]:
    outward = np.argsort(np.abs(members - line))
    lines, steps = members[outward].tolist(), chances[outward].tolist()
    found = likeliest(lines, steps, is_cut=len(lines) == WINDOW)
    within = (it for it in others if it not in found and abs(it[-1][0] - line) < WINDOW)
    return found | {terms: chance_of(terms, lines, steps) for terms in within}


def _averages(line: int, members: Indices, chances: Floats) -> dict[Terms, float]:
    if (chances[np.abs(members - line) == WINDOW, 0] < 0.5).any():
        return {}  # it goes on beyond what the network sees
    doubtful = np.argsort(chances.max(axis=1))[:_DOUBTS]
    labels, found = chances.argmax(axis=1), {}
    for choices in product((0, 1), repeat=len(doubtful)):
        labels[doubtful] = choices
        terms = tuple((member, 1) for member in members[labels > 0].tolist())
        found[terms] = float(chances[np.arange(len(members)), labels].prod())
    # Mistakes come together, so a product of chances is too modest about a long formula.
    scale = max(sum(found.values()), 1e-9) ** 0.5
    return {terms: chance / scale for terms, chance in found.items() if len(terms) > 1}


def rate_operands(
    prediction: Prediction, line: int, kind: ResultType, usual_maps: list[Indices]
) -> Iterator[tuple[int, int, Indices | None, float]]:
    """The first operand's line, the second's, its lane for each lane if elsewhere, and the chance.

    Lanes must agree: on one line, one lane, one distance, or one of the `usual_maps`.
    """
    if not (answers := prediction.answers.get((line, kind))):
        return
    count = prediction.cells.shape[1]
    asked = np.array([answer.query.lane for answer in answers])
    weights = prediction.cells[line, asked, kind] / prediction.cells[line, asked, kind].sum()
    tops: dict[int, float] = {}
    bases: dict[int, float] = {}
    elsewhere = np.zeros((len(answers), count + 1))  # the last column stands for no lane
    for number, (answer, weight) in enumerate(zip(answers, weights.tolist(), strict=True)):
        own = answer.lanes == answer.query.lane
        first, second = _shares(answer, 1), _shares(answer, 2)
        for pooled, chances in ((tops, first), (bases, second)):
            for member, chance in zip(
                answer.lines[own].tolist(), chances[own].tolist(), strict=True
            ):
                pooled[member] = pooled.get(member, 0.0) + weight * chance
        elsewhere[number, answer.lanes[~own]] = weight * second[~own]
    likelihood = float(prediction.lines[line, kind])
    for (top, top_chance), (base, base_chance) in product(_best(tops), _best(bases)):
        if top != base:
            yield top, base, None, likelihood * top_chance * base_chance
    maps = [*usual_maps, *_regular_maps(asked, elsewhere[:, :-1], count)]
    fits = {
        at: float(elsewhere[np.arange(len(asked)), it[asked]].sum()) for at, it in enumerate(maps)
    }
    top, top_chance = _best(tops)[0]
    for at, fit in _best(fits):
        yield top, top, maps[at], likelihood * top_chance * fit


def _shares(answer: PairScores, label: int) -> Floats:
    """Exactly one candidate has the label."""
    log_odds = answer.labels[:, label] - answer.labels[:, 0]
    shares: Floats = np.exp(log_odds - np.logaddexp.reduce(log_odds))
    return shares


def _best(chances: dict[int, float]) -> list[tuple[int, float]]:
    return sorted(chances.items(), key=lambda item: -item[1])[:_KEPT]


def _regular_maps(asked: Indices, chances: Floats, count: int) -> Iterator[Indices]:
    """The lane, and the distance, on which the lanes agree most."""
    yield np.full(count, chances.sum(axis=0).argmax())
    distances = np.arange(count) - asked[:, None] + count
    lanes = np.arange(count) + np.bincount(distances.ravel(), chances.ravel()).argmax() - count
    yield np.where((lanes >= 0) & (lanes < count), lanes, -1)
