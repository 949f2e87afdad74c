"""Finds the likeliest sum for one line, from structure's proposals and a search of the values."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from crossfoot.model.formulas.priors import patterns as shapes
from crossfoot.model.formulas.search.support import (
    FLOAT_ERROR,
    Fit,
    chance_density,
    fit_sums,
    posterior,
    weigh,
)
from crossfoot.model.formulas.table.frames import Flags, Floats, Frame, Indices, spread_out
from crossfoot.model.formulas.table.outline import Outline, Proposal, Terms, View

_RUNS = (shapes.RUNS,)
_NEAR = (shapes.ANY_CHOICE, shapes.ANY_SIGNS, shapes.TRIPLES)
_FAR = (shapes.BROKEN_RUNS, shapes.PAIRS)
_FEW = (shapes.PAIRS, shapes.TRIPLES)
# For each view: its cost in nats, and the patterns that are tried in it.
_SEARCHES = {
    View.OPEN: (0.0, (_RUNS, _NEAR, _FAR)),
    View.OUTER: (1.0, (_RUNS, _NEAR)),
    View.NAMESAKES: (1.0, (_RUNS, _FEW)),
    View.ALIKE: (1.5, (_RUNS,)),
    View.TOTALS: (2.0, (_RUNS,)),
    View.ALTERNATE: (2.5, (_RUNS,)),
    View.ALL: (2.5, (_RUNS, _FEW)),
}
_PROBES = 4  # lanes in which every pattern is tried
_SAMPLE = 24  # lanes in which the patterns that fit a probe are weighed
_KEPT = 10  # patterns weighed from each search
_EXPECTED = 0.15  # the likelihood from which structure is asked before the values
_MOST_FOR_REPEATS = 4.0
_MISPRINTED_SUBTOTAL = 0.02
_UNFORESEEN = 0.3  # the share of sums that structure doesn't propose


@dataclass(frozen=True, slots=True)
class LineSum:
    line: int
    terms: Terms
    prior: float
    log_odds: float
    everywhere: bool  # it holds in every lane that was sampled


class Ledger:
    """A frame's values for one pass over it. A blank subtotal is filled in from its parts."""

    def __init__(self, frame: Frame, backwards: bool) -> None:
        self.frame = frame
        figures = frame.figures
        self.value, self.step = figures.value.copy(), figures.step.copy()
        self.missing = figures.present & ~figures.known
        order = slice(None, None, -1 if backwards else 1)
        self.chance = chance_density(
            figures.value[order], figures.step[order], figures.grain[order]
        )[order]

    def fill(self, index: int, terms: Terms) -> None:
        blank = ~self.frame.figures.present[index]
        if blank.any():
            lines, signs = (np.array(column) for column in zip(*terms, strict=True))
            self.value[index, blank] = (signs @ self.value[lines])[blank]
            self.step[index, blank] = self.step[lines].sum(axis=0)[blank]

    def holds_anywhere(self, found: LineSum) -> bool:
        fit = self.fit(found.line, [found.terms], np.arange(len(self.frame.lanes)))
        return bool((fit.holds & fit.tested).any())

    def fit(self, index: int, candidates: list[Terms], lanes: Indices) -> Fit:
        lines = sorted({line for terms in candidates for line, _ in terms})
        column = {line: at for at, line in enumerate(lines)}
        signs = np.zeros((len(candidates), len(lines)))
        for row, terms in zip(signs, candidates, strict=True):
            for line, sign in terms:
                row[column[line]] = sign
        at = np.array(lines)[:, None], lanes
        total = self.value[index, lanes], self.step[index, lanes], self.chance[index, lanes]
        fit = fit_sums(signs, self.value[at], self.step[at], total)
        complete = (np.abs(signs) @ self.missing[at] == 0) & self.frame.figures.known[index, lanes]
        return Fit(fit.tested & complete, fit.holds & complete, fit.ratio)


def best_sum(
    ledger: Ledger,
    outline: Outline,
    index: int,
    views: dict[View, list[int]],
    propose: Callable[[], list[Proposal]],
    likelihood: float,
    wanted: Flags,
) -> LineSum | None:
    """The best sum for the `wanted` lanes of a line that is a total with the given `likelihood`."""
    usable = wanted & ledger.frame.figures.known[index]
    nonzero = (usable & (ledger.value[index] != 0)).nonzero()[0]
    lanes = spread_out(nonzero if len(nonzero) >= _SAMPLE else usable.nonzero()[0], _SAMPLE)
    # Each source costs time, so the likelier one goes first and may make the other needless.
    expected = likelihood > _EXPECTED
    proposed = {proposal.terms: proposal.prior for proposal in propose()} if expected else {}
    best = _choose(ledger, index, lanes, likelihood, proposed, {})
    if not len(nonzero) or (best and best.everywhere and best.prior > 0.5):
        return best
    base = _UNFORESEEN * likelihood
    costs = _search(ledger, index, views, nonzero, math.log(base), not outline.backwards)
    if not costs:
        return best
    if not expected:
        proposed = {proposal.terms: proposal.prior for proposal in propose()}
    searched = {terms: base * math.exp(-cost) for terms, cost in costs.items()}
    for terms in searched if proposed else ():
        # If a subtotal is misprinted, the expected sum holds only with its parts in its place.
        if (shorter := outline.with_subtotals(terms)) != terms:
            searched[terms] += _MISPRINTED_SUBTOTAL * proposed.get(shorter, 0.0)
    better = _choose(ledger, index, lanes, likelihood, proposed, searched)
    return better if best is None or (better and better.log_odds > 0) else best


def _choose(
    ledger: Ledger,
    index: int,
    lanes: Indices,
    likelihood: float,
    proposed: dict[Terms, float],
    searched: dict[Terms, float],
) -> LineSum | None:
    candidates = list(proposed | searched)
    if not candidates:
        return None
    priors = [min(proposed.get(t, 0.0) + searched.get(t, 0.0), 0.99) for t in candidates]
    no_sum = max(1 - max(sum(proposed.values()), likelihood / 2), 0.03)
    evidence = np.zeros(len(candidates))
    everywhere = np.zeros(len(candidates), dtype=bool)
    if len(lanes):
        fit = ledger.fit(index, candidates, lanes)
        evidence = weigh(fit, ledger.value[index, lanes], ledger.frame.loose[index, lanes])
        everywhere[:] = fit.holds.all(axis=1)
        for at in (evidence > _MOST_FOR_REPEATS).nonzero()[0].tolist():
            if _only_repeats(ledger, index, candidates[at], lanes[fit.ratio[at] > 0]):
                evidence[at] = _MOST_FOR_REPEATS
    scores = posterior(np.array(priors), no_sum, evidence)
    best = int(scores.argmax())
    return LineSum(
        index, candidates[best], priors[best], float(scores[best]), bool(everywhere[best])
    )


def _only_repeats(ledger: Ledger, index: int, terms: Terms, lanes: Indices) -> bool:
    """Whether just one of the lines ever shows in the result, which is then a copy of it."""
    lanes = lanes[ledger.value[index, lanes] != 0]
    lines = np.array([line for line, _ in terms])[:, None]
    shows = np.abs(ledger.value[lines, lanes]) > ledger.step[index, lanes] / 2
    return int(shows.any(axis=1).sum()) < 2


def _search(
    ledger: Ledger,
    index: int,
    views: dict[View, list[int]],
    lanes: Indices,
    log_prior: float,
    signed: bool,
) -> dict[Terms, float]:
    """The patterns that fit in some lane, with their costs."""
    digits = -np.log(ledger.chance[index, lanes] * ledger.step[index, lanes])
    budget = float(digits.sum()) + log_prior  # no costlier pattern could be proved
    firm = lanes[~ledger.frame.loose[index, lanes] & (digits >= digits.sum() / len(digits) - 2)]
    probes = spread_out(firm if len(firm) > 1 else lanes, _PROBES)
    target, target_step = ledger.value[index, probes], ledger.step[index, probes]
    found: dict[Terms, float] = {}
    for view, members in views.items():
        extra, searches = _SEARCHES[view]
        at = np.array(members)[:, None], probes
        value, step = ledger.value[at], ledger.step[at]
        allowance = target_step + np.abs(value).max(axis=0) * FLOAT_ERROR
        for families in searches if signed else [(shapes.ADJOINING_RUNS,)]:
            signs, used, costs = shapes.patterns(families, len(members), budget - extra)
            if not len(costs):
                continue
            size = signs.shape[1]
            fits = np.abs(signs @ value[:size] - target) <= used @ step[:size] * 0.75 + allowance
            for row in _most_promising(fits, costs):
                pattern = zip(members, signs[row].tolist(), strict=False)
                terms = tuple((member, int(sign)) for member, sign in pattern if sign)
                found[terms] = min(found.get(terms, math.inf), float(costs[row]) + extra)
        if len(members) > shapes.RUNS.reach:
            misses = np.abs(np.cumsum(value, axis=0) - target)
            fits = misses <= np.cumsum(step, axis=0) / 2 + allowance
            fits[0] = False
            lengths = np.arange(1.0, len(members) + 1)
            costs = np.where(lengths == len(members), 3.0, 1.2 * np.log(lengths))
            for row in _most_promising(fits, costs)[:3]:
                terms = tuple((member, 1) for member in members[: row + 1])
                found.setdefault(terms, float(costs[row]) + extra)
    return found


def _most_promising(fits: Flags, costs: Floats) -> list[int]:
    if not fits.any():
        return []
    hits = fits.sum(axis=1)
    rows = np.flatnonzero(hits)
    ranked: list[int] = rows[np.argsort(costs[rows] - 4.0 * hits[rows], kind="stable")].tolist()
    return ranked[:_KEPT]
