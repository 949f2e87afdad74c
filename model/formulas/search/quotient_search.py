"""Lists the ratios and growth rates that fit a line in some lane, each with its prior."""

from collections.abc import Iterator

import numpy as np

from crossfoot.model.formulas.priors.features import overlap
from crossfoot.model.formulas.priors.quotients import Expectations, Quotient, QuotientType
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats, Indices, spread_out

__all__ = ["Quotient", "search"]

_PROBES = 4
_KEPT = 6
_LAGS = {1: 0.4, -1: 0.25, 4: 0.2, -4: 0.04, 2: 0.03, -2: 0.03, 3: 0.02, 12: 0.02, 5: 0.01}
_MOST_TOTALS = 12
_LARGEST_RATE = 1e6


def search(expected: Expectations, index: int, lanes: Indices) -> Iterator[Quotient]:
    frame = expected.frame
    line = frame.lines[index]
    members = np.array(expected.amounts_near(index), dtype=np.intp)
    sizes = np.abs(frame.figures.value[index, lanes])
    lanes = lanes[(sizes > 0) & (sizes < _LARGEST_RATE)]
    if not len(members) or not len(lanes):
        return
    changes = line.is_under(Cue.CHANGE | Cue.IMPROVEMENT)
    scales = expected.scales(index)
    likelihood = expected.likelihood(index) / len(scales)
    shares: dict[QuotientType, float] = {
        "growth": 0.85 if changes else 0.15,
        "ratio": 0.15 if changes else 0.85,
    }
    if not changes and not line.is_percent:
        shares["growth"] = 0.01
    tops = _top_weights(expected, index, members)
    for kind, share in shares.items():
        # A row of growth rates is mostly on an earlier column; a column of shares, of a total row.
        elsewhere = 0.8 if frame.down == (kind == "growth") else 0.1
        pairs = _pair_weights(expected, index, members, tops, kind) * (1 - min(elsewhere, 0.5))
        maps = _lane_maps(expected, index, kind)
        for scale in scales:
            prior = likelihood * share
            yield from _in_lane(
                expected, index, members, spread_out(lanes, _PROBES), kind, scale, pairs * prior
            )
            if maps:
                yield from _off_lane(
                    expected, index, members, lanes, kind, scale, tops * prior * elsewhere, maps
                )
    if changes and index:
        yield from _improvements(expected, index, members[members < index], likelihood)


def _top_weights(expected: Expectations, index: int, members: Indices) -> Floats:
    """How likely each line is as the numerator: near ones, and those that the label names."""
    lines = expected.frame.lines
    named = np.array([overlap(lines[index].label, lines[i].label) for i in members.tolist()])
    before = members < index
    rank = np.where(before, np.arange(len(members)), np.arange(len(members)) - before.sum())
    weights: Floats = (1 / (1 + rank) + 0.05) * np.where(before, 1, 0.2) + 3 * named
    return weights / float(weights.sum())


def _pair_weights(
    expected: Expectations, index: int, members: Indices, tops: Floats, kind: QuotientType
) -> Floats:
    lines = expected.frame.lines
    apart = np.abs(members[:, None] - members)
    near = 1 / np.maximum(apart, 1)
    if kind == "growth":
        bases = near**2 + 0.02
    else:
        wholes = [
            3.0 * lines[i].has(Cue.REVENUE)
            + lines[i].has(Cue.TOTAL)
            + (i in expected.totals)
            + (i == 0)
            for i in members.tolist()
        ]
        bases = near + 0.05 + 0.5 * np.array(wholes) + 2 * tops
    bases[apart == 0] = 0
    weights: Floats = tops[:, None] * bases / np.maximum(bases.sum(axis=1, keepdims=True), 1e-9)
    return weights


def _fits(
    a: Floats,
    a_step: Floats,
    b: Floats,
    b_step: Floats,
    rate: Floats,
    step: Floats,
    kind: QuotientType,
) -> Floats:
    """In how many lanes (the last axis) a over b comes near the rate, whatever its sign."""
    gap = np.abs(np.abs(a - b if kind == "growth" else a) - np.abs(rate * b))
    slack = a_step + ((np.abs(rate) + (kind == "growth")) * b_step + np.abs(b) * step)
    count: Floats = ((gap <= 0.6 * slack) & (b != 0) & (a != 0)).sum(axis=-1)
    return count


def _best(hits: Floats, priors: Floats) -> Iterator[tuple[int, int]]:
    rows, columns = np.nonzero(hits * priors)
    order = np.argsort(-3.0 * hits[rows, columns] - np.log(priors[rows, columns]))[:_KEPT]
    return zip(rows[order].tolist(), columns[order].tolist(), strict=True)


def _in_lane(
    expected: Expectations,
    index: int,
    members: Indices,
    lanes: Indices,
    kind: QuotientType,
    scale: int,
    priors: Floats,
) -> Iterator[Quotient]:
    figures = expected.frame.figures
    value, step = figures.value[members[:, None], lanes], figures.step[members[:, None], lanes]
    rate, rate_step = figures.value[index, lanes] / scale, figures.step[index, lanes] / scale
    hits = _fits(value[:, None], step[:, None], value, step, rate, rate_step, kind)
    for top, base in _best(hits, priors):
        yield Quotient(kind, int(members[top]), int(members[base]), scale, float(priors[top, base]))


def _lane_maps(
    expected: Expectations, index: int, kind: QuotientType
) -> list[tuple[Indices, float]]:
    """Where each lane's base may lie, with the probability of each choice."""
    count = len(expected.frame.lanes)
    if kind == "growth":
        return [(expected.lagged(lag), weight) for lag, weight in _LAGS.items() if abs(lag) < count]
    if count < 3:
        return []
    whole = np.flatnonzero(expected.frame.figures.value[index] == 100).tolist()
    fixed = list(dict.fromkeys([*whole[:_MOST_TOTALS], count - 1, 0, *expected.total_lanes[::-1]]))[
        :_MOST_TOTALS
    ]
    weights = [0.6 if lane in whole else 0.4 / len(fixed) for lane in fixed]
    # Of two lanes with the same figure, the base is the one that is called a total.
    named = [expected.frame.lanes[lane].has(Cue.TOTAL) for lane in fixed]
    maps = [
        (np.full(count, lane), weight * (1 if name else 0.6))
        for lane, weight, name in zip(fixed, weights, named, strict=True)
    ]
    return maps + [(lanes, 0.15) for lanes in expected.total_maps if len(expected.total_lanes) > 1]


def _off_lane(
    expected: Expectations,
    index: int,
    members: Indices,
    lanes: Indices,
    kind: QuotientType,
    scale: int,
    tops: Floats,
    maps: list[tuple[Indices, float]],
) -> Iterator[Quotient]:
    figures = expected.frame.figures
    own = members[:, None, None], lanes
    others = np.array([base_lanes[lanes] for base_lanes, _ in maps])
    base = members[:, None, None], others
    base_value = figures.value[base] * ((others >= 0) & (others != lanes))
    rate, rate_step = figures.value[index, lanes] / scale, figures.step[index, lanes] / scale
    hits = _fits(
        figures.value[own], figures.step[own], base_value, figures.step[base], rate, rate_step, kind
    )
    priors = tops[:, None] * np.array([weight for _, weight in maps])
    for top, choice in _best(hits, priors):
        line = int(members[top])
        yield Quotient(kind, line, line, scale, float(priors[top, choice]), maps[choice][0])


def _improvements(
    expected: Expectations, index: int, before: Indices, likelihood: float
) -> Iterator[Quotient]:
    """A paper's own method against the best other in each lane, or against each other method."""
    frame = expected.frame
    figures, line = frame.figures, frame.lines[index]
    if not len(before) or not (line.has(Cue.IMPROVEMENT) or len(line.words) < 2):
        return
    own, rivals = int(before[0]), before[1:]
    count = len(frame.lanes)
    uncompared = np.flatnonzero(figures.present[own] & ~figures.known[index] | figures.nil[index])
    for lane in uncompared[-_MOST_TOTALS:].tolist():
        prior = likelihood / 4 / len(uncompared)
        yield Quotient("growth", own, own, 100, prior, np.full(count, lane), swapped=True)
    if len(rivals) > 1:
        value = np.where(
            figures.known[rivals] & ~figures.nil[rivals], figures.value[rivals], np.nan
        )
        highest = rivals[np.nan_to_num(value, nan=-np.inf).argmax(axis=0)]
        lowest = rivals[np.nan_to_num(value, nan=np.inf).argmin(axis=0)]
        lanes = np.arange(count)
        middle = (figures.value[highest, lanes] + figures.value[lowest, lanes]) / 2
        best = np.where(figures.value[own] >= middle, highest, lowest)
        yield Quotient("growth", own, best, 100, likelihood / 3)
        yield Quotient("sum", own, best, 1, likelihood / 3)
