"""Lists the ratios and growth rates that fit a line in some lane, each with its prior."""

from collections.abc import Iterator

import numpy as np

from crossfoot.model.formulas.priors.quotients import FAINT, Expectations
from crossfoot.model.formulas.priors.rate_options import Form, Quotient, QuotientType
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Figures, Floats, Indices, spread_out

_HOPELESS = 3e-4  # a form's probability
_PROBES = 4
_KEPT_TOPS, _KEPT = 4, 6
_WORTH_OF_LANE = 3.0  # nats, to rank candidates by
_MOST_RIVALS = 12
_LARGEST_RATE = 1e6


def search(expected: Expectations, index: int, lanes: Indices) -> Iterator[Quotient]:
    figures, members = expected.frame.figures, expected.options.members(index)
    sizes = np.abs(figures.value[index, lanes])
    lanes = lanes[(sizes > 0) & (sizes < _LARGEST_RATE)]
    if not len(lanes):
        return
    probes = spread_out(lanes, _PROBES)
    forms = {form: it for form, it in expected.forms(index).items() if it > _HOPELESS}
    tried = [(form, _in_lane(figures, index, members, probes, form), 0) for form in forms]
    tried += [
        (form, _off_lane(figures, index, members, lanes, form, maps), len(members))
        for form in forms
        if len(maps := expected.options.maps(index, form.type))
    ]
    most = min(max((hits.max() for _, hits, _ in tried), default=0), len(probes))
    for form, hits, first_base in tried:
        # Priors take time, so only what can win gets one. A lane can't carry an unlikely line.
        least = max(most - 1, max(len(probes) // 2, 1) + 1 if forms[form] < FAINT else 1)
        if hits.max() >= least:
            yield from _best(expected, index, form, hits * (hits >= least), first_base)
    if index and expected.frame.lines[index].is_under(Cue.CHANGE | Cue.IMPROVEMENT):
        before = members[members < index]
        yield from _improvements(expected, index, before, expected.likelihood(index))


def _best(
    expected: Expectations, index: int, form: Form, hits: Floats, first_base: int
) -> Iterator[Quotient]:
    """`hits` has a row for each numerator, and a column for each base from `first_base` on."""
    tops = expected.forms(index)[form] * expected.tops(index, form)
    most = hits.max(axis=1)
    ranked = np.argsort(-_WORTH_OF_LANE * most - np.log(tops))
    found = []
    for top in ranked[most[ranked] > 0][:_KEPT_TOPS].tolist():
        for base in np.flatnonzero(hits[top]).tolist():
            prior = float(tops[top] * expected.bases(index, form, top)[first_base + base])
            found.append((_WORTH_OF_LANE * hits[top, base] + np.log(prior), top, base, prior))
    for _, top, base, prior in sorted(found, reverse=True)[:_KEPT]:
        yield expected.options.quotient(index, form, top, first_base + base, prior)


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


def _in_lane(figures: Figures, index: int, members: Indices, lanes: Indices, form: Form) -> Floats:
    value, step = figures.value[members[:, None], lanes], figures.step[members[:, None], lanes]
    rate, rate_step = (it[index, lanes] / form.scale for it in (figures.value, figures.step))
    hits = _fits(value[:, None], step[:, None], value, step, rate, rate_step, form.type)
    np.fill_diagonal(hits, 0)
    return hits


def _off_lane(
    figures: Figures, index: int, members: Indices, lanes: Indices, form: Form, maps: Indices
) -> Floats:
    own = members[:, None, None], lanes
    others = maps[:, lanes]
    base = members[:, None, None], others
    value, step = figures.value, figures.step
    base_value = value[base] * ((others >= 0) & (others != lanes))
    rate, rate_step = (it[index, lanes] / form.scale for it in (value, step))
    return _fits(value[own], step[own], base_value, step[base], rate, rate_step, form.type)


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
    for lane in uncompared[-_MOST_RIVALS:].tolist():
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
