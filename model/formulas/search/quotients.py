"""Ratios and growth rates: within a lane, against a total's lane, or against an earlier lane."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from crossfoot.core.formulas import RELATIONS
from crossfoot.model.formulas.priors.quotients import FAINT, Expectations
from crossfoot.model.formulas.priors.rate_options import REACH, Quotient
from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support, Verdict
from crossfoot.model.formulas.search.quotient_search import search
from crossfoot.model.formulas.search.support import Fit, fit_estimates, posterior, weigh
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Flags, Floats, Frame, Indices, spread_out

Variants = list[tuple[Quotient, float]]  # a line's formulas with their log-odds, the main one first

SURE, _SETTLED = 2.0, 8.0  # log-odds
_SAMPLE = 24
_VARIANTS = 6  # formulas for one line, each in its own lanes
_VARIANT_COST = 1.5
_BLIND_PRIOR = 0.3
_NEARLY = -7.0  # log-odds
_EXPECTED = 0.03  # a prior
_OTHER_SIZE = 0.05  # how often a misprinted rate is out by over ten times
_TINY = 1e-30
_OTHER_SIGN = 0.1  # how often a rate is printed against its sign with no negative figure in it


@dataclass(frozen=True)
class _Trial:
    fit: Fit
    flipped: Flags  # it holds only with the sign reversed
    computed: Floats
    slack: Floats
    negative: Flags  # an operand is below zero, which makes the sign a matter of convention


def quotient_hypotheses(expected: Expectations, summed: Flags) -> Iterator[Hypothesis]:
    """`summed` marks the figures that a sum in this direction explains already."""
    expected, found = find_quotients(expected, summed)
    for index, variants in found.items():
        wanted = expected.frame.figures.present[index] & ~summed[index]
        yield from _hypotheses(expected, index, variants, wanted)


def find_quotients(
    expected: Expectations, summed: Flags
) -> tuple[Expectations, dict[int, Variants]]:
    """Each line's formulas, and what was expected in the end.

    A line that isn't settled is tried again, once it is known how the other rates are computed.
    """
    frame = expected.frame
    taken: dict[frozenset[int], int] = {}

    def read(expected: Expectations, index: int) -> Variants:
        wanted = frame.figures.present[index] & ~summed[index]
        if wanted.sum() <= summed[index].sum() / 2:
            return []
        return list(_quotients_of_line(expected, index, wanted, taken))

    found = {index: read(expected, index) for index in expected.likely_lines()}
    if found and not frame.blind:
        best = {index: variants[0] for index, variants in found.items() if variants}
        shares = {index: share_holding(frame, index, it) for index, (it, _) in best.items()}
        sure = {i: it for i, (it, log_odds) in best.items() if log_odds > SURE and shares[i] >= 0.5}
        expected = expected.given(sure)
        for index in found:
            is_settled = index in sure and shares[index] == 1 and best[index][1] > _SETTLED
            if not is_settled and (index in best or expected.likelihood(index) > FAINT):
                found[index] = read(expected, index)
    return expected, {index: variants for index, variants in found.items() if variants}


def share_holding(frame: Frame, index: int, quotient: Quotient) -> float:
    """The share of the lanes that can be tested in which the formula holds."""
    fit = _try(frame, index, [quotient], np.arange(len(frame.lanes))).fit
    return float(fit.holds.sum() / max(fit.tested.sum(), 1))


def _quotients_of_line(
    expected: Expectations, index: int, wanted: Flags, taken: dict[frozenset[int], int]
) -> Iterator[tuple[Quotient, float]]:
    frame = expected.frame
    guesses = expected.guesses(index)
    if frame.blind or not frame.figures.known[index].any():
        best = max(guesses, key=lambda guess: guess.prior, default=None)
        if best and best.prior > _BLIND_PRIOR:
            yield best, math.log(best.prior / (1 - best.prior))
        return
    left = wanted & frame.figures.known[index]
    for variant in range(_VARIANTS):
        lanes = spread_out(np.flatnonzero(left), _SAMPLE)
        candidates = [*guesses, *search(expected, index, lanes)] if len(lanes) else []
        # r = a / b is also b = a / r.
        candidates = [c for c in candidates if taken.get(c.lines(index), index) == index]
        candidates = [c for c in candidates if not expected.options.restates_growth(index, c)]
        if not candidates:
            return
        trial = _try(frame, index, candidates, lanes)
        priors = np.array([candidate.prior for candidate in candidates])
        evidence = weigh(trial.fit, frame.figures.value[index, lanes])
        scores = posterior(priors, 1 - priors, evidence) - _VARIANT_COST * (variant > 0)
        scores[~trial.fit.holds.any(axis=1)] -= 1.0
        best = candidates[int(scores.argmax())]
        if scores.max() < 0:
            nearest = int((scores + _nearness(trial, frame.figures.value[index, lanes])).argmax())
            if not variant and (scores[nearest] > _NEARLY or priors[nearest] > _EXPECTED):
                yield candidates[nearest], float(scores[nearest])
            return
        yield best, float(scores.max())
        holds = _try(frame, index, [best], np.arange(len(left))).fit.holds[0]
        if not (left & holds).any():
            return
        left &= ~holds
        if not isinstance(best.base, int) and left.any():
            yield from (
                (rival, float(scores.max())) for rival in _other_rivals(frame, index, best, left)
            )
            return
        if best.type == "ratio" and best.base_lanes is None:
            taken[best.lines(index)] = index
        guesses = []


def _nearness(trial: _Trial, printed: Floats) -> Floats:
    """Evidence from the lanes that fail: a misprint keeps a rate's size, and often most digits."""
    computed, slack = np.nan_to_num(np.abs(trial.computed)), np.nan_to_num(trial.slack) + _TINY
    gap = np.abs(computed - np.abs(printed))
    digit = 10 ** np.floor(np.log10(gap + np.abs(slack)))
    is_one_digit = np.abs(gap - np.rint(gap / digit) * digit) <= slack
    is_of_its_size = (computed < 10 * np.abs(printed)) & (np.abs(printed) < 10 * computed)
    ratio = np.where(is_one_digit, np.clip(digit / (4 * slack), 1, 1000), 1)
    ratio = np.where(is_of_its_size, ratio, _OTHER_SIZE)
    evidence: Floats = (np.log(ratio) * (trial.fit.tested & ~trial.fit.holds)).sum(axis=1)
    return evidence


def _other_rivals(frame: Frame, index: int, best: Quotient, left: Flags) -> list[Quotient]:
    """Authors don't always compare with the method that is best, so any other will do."""
    rivals = [replace(best, base=line) for line in range(max(best.top - REACH, 0), best.top)]
    holds = _try(frame, index, rivals, np.flatnonzero(left)).fit.holds
    return [rival for rival, lanes in zip(rivals, holds, strict=True) if lanes.any()]


def _try(frame: Frame, index: int, candidates: list[Quotient], lanes: Indices) -> _Trial:
    figures = frame.figures
    places = np.array([candidate.places(lanes) for candidate in candidates])
    top, base = (places[:, 0], places[:, 1]), (places[:, 2], places[:, 3])
    scale = np.array([candidate.scale for candidate in candidates])[:, None]
    kind = np.array([candidate.type for candidate in candidates])[:, None]
    a, b = figures.value[top], figures.value[base]
    usable = figures.known[top] & (b != 0) & (places >= 0).all(axis=1) & figures.known[index, lanes]
    b = np.where(usable, b, np.nan)
    printed, step = figures.value[index, lanes], figures.step[index, lanes]
    a_step, b_step = figures.step[top], figures.step[base]
    error = (a_step + np.abs(a / b) * b_step) / (2 * np.abs(b) - b_step) * scale
    computed = np.where(kind == "sum", a - b, (a / b - (kind == "growth")) * scale)
    slack = np.where(kind == "sum", (a_step + b_step) / 2, error) + step / 2
    spread = _spread(printed, step, np.where(kind == "growth", 0.1, 0.02) * scale)
    # A figure over itself or over 100%, or nothing over something, proves little.
    trivial = (a == b) | (a == 0) | (np.abs(np.abs(b) / scale - 1) < 0.005)
    spread = np.where(trivial, np.minimum(spread, 4 * slack), spread)
    direct = fit_estimates(computed, slack, printed, spread)
    reverse = fit_estimates(-computed, slack, printed, spread)
    negative = (a < 0) | (b < 0)
    other_sign = np.where(negative | frame.lines[index].has(Cue.IMPROVEMENT), 0.5, _OTHER_SIGN)
    ratio = np.where(direct.holds, direct.ratio, reverse.ratio * other_sign)
    fit = Fit(direct.tested, direct.holds | reverse.holds, ratio)
    return _Trial(fit, reverse.holds & ~direct.holds, computed, slack, negative)


def _spread(printed: Floats, step: Floats, least: Floats) -> Floats:
    """The range in which an unrelated rate might fall.

    Rates are often steady along a line, so after one lane has matched the others surprise less.
    """
    wide = 2 * np.maximum(np.abs(printed), least)
    narrow: Floats = np.minimum(wide, 4 * printed.std() + 2 * step)
    narrow[:, 0] = wide[:, 0]
    return narrow


def _hypotheses(
    expected: Expectations, index: int, found: Variants, wanted: Flags
) -> Iterator[Hypothesis]:
    frame, figures = expected.frame, expected.frame.figures
    lanes = np.arange(len(wanted))
    trial = _try(frame, index, [quotient for quotient, _ in found], lanes)
    chosen = trial.fit.holds.argmax(axis=0)
    for variant, (quotient, log_odds) in enumerate(found):
        own = wanted & (chosen == variant)
        holds, flipped = trial.fit.holds[variant].copy(), trial.flipped[variant]
        # One rate against its sign is a slip. Several are a convention, such as "better/(worse)".
        unexplained = own & flipped & ~trial.negative[variant]
        lone = unexplained.sum() == 1 and (own & holds).sum() > 2
        if lone and not frame.lines[index].has(Cue.IMPROVEMENT):
            holds &= ~unexplained
        failing = own & ~holds & trial.fit.tested[variant]
        support = Support(
            frame,
            index,
            quotient.prior,
            log_odds,
            lanes[own & holds].tolist(),
            lanes[failing].tolist(),
            likelihood=expected.likelihood(index),
            tentative=log_odds < 0 and bool(figures.known[index].any()),
        )
        # A lane that fails is taken to follow the sign that most of the others have.
        flipped = np.where(holds, flipped, 2 * (own & holds & flipped).sum() > (own & holds).sum())
        places = quotient.places(lanes)
        for lane in lanes[own & (places >= 0).all(axis=0)].tolist():
            top_line, top_lane, base_line, base_lane = places[:, lane].tolist()
            cell = figures.cell[index, lane]
            top, base = figures.cell[top_line, top_lane], figures.cell[base_line, base_lane]
            if top is None or base is None or top is base:
                continue
            unknown = frame.blind or cell.missing or top.missing or base.missing
            if unknown or holds[lane] or failing[lane]:
                verdict: Verdict = "unknown" if unknown else "holds" if holds[lane] else "fails"
                pair, scale = (top, base), quotient.scale
                if flipped[lane]:
                    pair, scale = ((base, top), 1) if quotient.type == "sum" else (pair, -scale)
                operands = list(zip(RELATIONS[quotient.type], pair, strict=True))
                yield Hypothesis(quotient.type, cell, operands, verdict, support, lane, scale)
