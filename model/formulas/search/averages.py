"""Lines that are the mean of their neighbours."""

import math
from collections.abc import Iterator

import numpy as np

from crossfoot.core.formulas import Relation
from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import MIXTURE_WEIGHT
from crossfoot.model.formulas.network.proposals import operand_sets
from crossfoot.model.formulas.priors.quotients import Expectations
from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support, Verdict
from crossfoot.model.formulas.search.support import Fit, fit_estimates, posterior, weigh
from crossfoot.model.formulas.table.cues import Cue, words_of
from crossfoot.model.formulas.table.frames import Flags, Frame, Indices, spread_out

_SAMPLE = 24
_EVERY_LENGTH = 24
_MOST_LINES = 100
_BLIND_PRIOR = 0.3
_NEARLY = -3.0  # log-odds
_EXPECTED = 0.2  # a prior
_NOT_DATA = Cue.AVERAGE | Cue.STATISTIC | Cue.TOTAL | Cue.SUBTOTAL


def average_hypotheses(expected: Expectations, explained: Flags) -> Iterator[Hypothesis]:
    """`explained` marks the figures that another formula in this direction gives already."""
    frame, prediction = expected.frame, expected.prediction
    parts = {line for terms in expected.options.sums.values() for line, _ in terms}
    likelihoods = {i: _likelihood(frame, i, i in parts) for i in range(len(frame.lines))}
    proposed = (
        {line for line, kind in prediction.answers if kind == ResultType.AVERAGE}
        if prediction
        else ()
    )
    likely = [index for index, likelihood in likelihoods.items() if likelihood or index in proposed]
    for index in sorted(likely, key=lambda i: -likelihoods[i])[:_MOST_LINES]:
        wanted = frame.figures.present[index] & ~explained[index]
        priors = _priors(expected, index, likelihoods[index]) if wanted.any() else {}
        if not priors:
            continue
        candidates = list(priors)
        chances = np.minimum(np.array(list(priors.values())), 0.7)
        lanes = spread_out(np.flatnonzero(wanted & frame.figures.known[index]), _SAMPLE)
        evidence = np.zeros(len(candidates))
        if len(lanes):
            fit = _fit(frame, index, candidates, lanes)
            evidence = weigh(fit, frame.figures.value[index, lanes])
        scores = posterior(chances, 1 - chances, evidence)
        best = int(scores.argmax())
        is_found = scores[best] > (0 if len(lanes) else math.log(_BLIND_PRIOR))
        if is_found or (len(lanes) and (scores[best] > _NEARLY or chances[best] > _EXPECTED)):
            support = Support(frame, index, float(chances[best]), float(scores[best]), [], [])
            support.likelihood, support.tentative = likelihoods[index], not is_found
            yield from _hypotheses(support, candidates[best], wanted)


def _priors(expected: Expectations, index: int, likelihood: float) -> dict[tuple[int, ...], float]:
    """The rules' priors, raised where the network expects more."""
    by_rule = _candidates(expected.frame, index, set(expected.options.sums)) if likelihood else {}
    priors = {members: prior * likelihood for members, prior in by_rule.items()}
    if expected.prediction:
        for terms, chance in operand_sets(expected.prediction, index, ResultType.AVERAGE).items():
            members = tuple(line for line, _ in terms)
            priors[members] = max(priors.get(members, 0.0), MIXTURE_WEIGHT * chance, 1e-9)
    return priors


def _likelihood(frame: Frame, index: int, is_part: bool) -> float:
    """`is_part` of a sum, as an average hardly ever is."""
    line = frame.lines[index]
    if line.has(Cue.AVERAGE):
        return 0.02 if is_part else 0.8 if len(line.words) <= 2 else 0.1
    if frame.blind:
        return 0.0
    if line.is_under(Cue.AVERAGE) or line.has(Cue.TOTAL):
        return 0.02
    finer = index > 0 and line.decimals > frame.lines[index - 1].decimals and not line.is_percent
    return 0.002 if finer or (index == len(frame.lines) - 1 and not line.label) else 0.0


def _candidates(frame: Frame, index: int, totals: set[int]) -> dict[tuple[int, ...], float]:
    """Runs of lines on either side, and the lines of the same name in other groups."""
    lines = frame.lines
    own = lines[index]
    priors: dict[tuple[int, ...], float] = {}

    def offer(members: list[int], prior: float) -> None:
        if len(members) > 1:
            key = tuple(sorted(members))
            priors[key] = priors.get(key, 0.0) + prior

    for side, weight in ((range(index - 1, -1, -1), 0.8), (range(index + 1, len(lines)), 0.15)):
        run: list[int] = []
        for other in side:
            if lines[other].is_percent and not own.is_percent:
                continue
            if other not in totals and not lines[other].has(_NOT_DATA):
                run.append(other)
            elif run:
                break
        weight = weight if index else 0.8
        offer(run, weight * 0.55)
        offer([i for i in run if lines[i].group == own.group], weight * 0.1)
        offer([i for i in run if lines[i].decimals == own.decimals], weight * 0.1)
        offer([i for i in run if not lines[i].has(Cue.RATE | Cue.CHANGE)], weight * 0.05)
        for length in range(2, min(len(run), _EVERY_LENGTH)):
            offer(run[:length], weight * 0.2 / min(len(run), 8))
            offer(run[-length:], weight * 0.02 / min(len(run), 8))
    if len(lines) <= _MOST_LINES:
        offer([i for i in range(index) if not lines[i].has(_NOT_DATA)], 0.02)
        offer([i for i in range(index) if lines[i].has(Cue.AVERAGE)], 0.02)
        if own.is_under(Cue.AVERAGE) and not own.has(Cue.AVERAGE):
            # Under "Average daily volume" each figure is a mean of its own, not of its namesakes.
            is_bare = len(words_of(own.group)) <= 2 and not own.group_cues & Cue.PER_UNIT
            namesakes = [i for i, it in enumerate(lines) if it.words == own.words and i != index]
            offer(namesakes, 20 if is_bare else 0.5)
    return priors


def _fit(frame: Frame, index: int, candidates: list[tuple[int, ...]], lanes: Indices) -> Fit:
    figures = frame.figures
    used = np.zeros((len(candidates), len(frame.lines)))
    for row, members in zip(used, candidates, strict=True):
        row[list(members)] = 1
    value = figures.value[:, lanes]
    # A dash among scores means "not measured", not 0.
    count = used @ (figures.known[:, lanes] & ~figures.nil[:, lanes])
    count[count < 2] = np.nan
    mean = used @ value / count
    slack = (used @ figures.step[:, lanes] / count + figures.step[index, lanes]) / 2
    deviation = np.sqrt(np.maximum(used @ value**2 / count - mean**2, 0))
    return fit_estimates(mean, slack, figures.value[index, lanes], 2 * deviation)


def _hypotheses(support: Support, members: tuple[int, ...], wanted: Flags) -> Iterator[Hypothesis]:
    frame = support.frame
    figures = frame.figures
    fit = _fit(frame, support.line, [members], np.arange(len(wanted)))
    for lane in np.flatnonzero(wanted & ~figures.nil[support.line]).tolist():
        cell = figures.cell[support.line, lane]
        parts = [
            figures.cell[i, lane]
            for i in members
            if figures.present[i, lane] and not figures.nil[i, lane]
        ]
        if len(parts) < 2:
            continue
        verdict: Verdict = "unknown"
        if not frame.blind and not cell.missing and not any(part.missing for part in parts):
            verdict = "holds" if fit.holds[0, lane] else "fails"
            (support.holding if verdict == "holds" else support.failing).append(lane)
        relation: Relation = "of"
        yield Hypothesis(
            "average", cell, [(relation, part) for part in parts], verdict, support, lane
        )
