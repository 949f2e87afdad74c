"""The sum that a reader would try for a line, whether or not its figures bear it out.

The search keeps only what is convincing, so without this a wrong total would just go unnoticed.
"""

from collections.abc import Callable

import numpy as np

from crossfoot.model.formulas.priors.structure import Structure
from crossfoot.model.formulas.search.sum_search import Ledger, LineSum
from crossfoot.model.formulas.search.support import posterior, weigh
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats, Indices, spread_out
from crossfoot.model.formulas.table.outline import Outline, Terms, View

# A line's probability of being a total: below its parts, where totals usually are, and elsewhere.
_WORTH_TRYING, _WORTH_TRYING_ELSEWHERE = 0.03, 0.15
_EXPECTED = 0.25  # the prior from which a sum is tried although another holds
_UNPROPOSED = 0.02  # the share of a line's probability for the runs that structure doesn't offer
_COINCIDENCE = 2.0  # log-odds
_SAMPLE = 24
_CHANCE_OF_ERROR = 0.003  # which `fit_sums` has in the likelihood ratio of a slip
_MOST_FOR_NEARNESS = 60.0
_LONGEST_RUN, _LONGEST_REMAINDER = 24, 4


def nearest_attempt(
    ledger: Ledger,
    outline: Outline,
    structure: Structure,
    index: int,
    views_of: Callable[[], dict[View, list[int]]],
    found: list[LineSum],
) -> LineSum | None:
    """Where a sum was `found` to hold, only one that structure expects far more."""
    likelihood = structure.totals[index]
    holds = bool(found) and ledger.holds_anywhere(found[0])
    if holds and (found[0].prior > _EXPECTED or likelihood < _EXPECTED):
        return None
    if not _looks_like_total(outline, index, likelihood) or not (views := views_of()):
        return None
    priors = {it.terms: it.prior for it in structure.propose(index, views)}
    if holds:
        priors = {
            terms: prior
            for terms, prior in priors.items()
            if prior > max(_EXPECTED, found[0].prior) and _may_replace(outline, terms, found[0])
        }
    else:
        run = views.get(View.OPEN, [])[:_LONGEST_RUN]
        for length in range(2, len(run) + 1):
            for terms in _signed(outline, run[:length]):
                prior = _UNPROPOSED * max(likelihood, 0.01) / len(run)
                priors[terms] = priors.get(terms, 0) + prior
    if not priors:
        return None
    candidates, chances = list(priors), np.minimum(list(priors.values()), 0.99)
    lanes = spread_out(np.flatnonzero(ledger.frame.figures.known[index]), _SAMPLE)
    fit = ledger.fit(index, candidates, lanes)
    if_wrong = np.maximum(fit.ratio / _CHANCE_OF_ERROR, _nearness(ledger, index, candidates, lanes))
    ratio = np.where(fit.holds, np.maximum(fit.ratio, 1) / _CHANCE_OF_ERROR**0.5, if_wrong)
    best = int((np.log(chances) + (np.log(ratio) * fit.tested).sum(axis=1)).argmax())
    evidence = weigh(fit, ledger.value[index, lanes], ledger.frame.loose[index, lanes])
    log_odds = posterior(chances, max(1 - likelihood, 0.03), evidence)[best]
    terms = outline.with_subtotals(candidates[best])
    if len(terms) < 2 or any(terms == it.terms for it in found):
        return None
    return LineSum(index, terms, float(chances[best]), float(log_odds), False)


def _may_replace(outline: Outline, terms: Terms, found: LineSum) -> bool:
    """A sum that holds may be a coincidence, or may leave out one line of its own kind."""
    if found.log_odds < _COINCIDENCE:
        return True
    if not set(found.terms) < set(terms) or len(terms) > len(found.terms) + 1:
        return False
    [(left_out, _)] = set(terms) - set(found.terms)
    lines = outline.frame.lines
    line, total = lines[left_out], lines[found.line]
    if total.currency and not line.currency and all(lines[at].currency for at, _ in found.terms):
        return False  # a count among amounts of money
    return line.kind == total.kind and line.is_intensive == total.is_intensive


def _signed(outline: Outline, run: list[int]) -> set[Terms]:
    """A run added up, with what is labelled as a deduction taken off, and as a remainder."""
    lines = outline.frame.lines
    added = tuple((at, 1) for at in run)
    if outline.backwards:
        return {added}
    *later, first = run
    deducted = (*((at, -1 if lines[at].has(Cue.LESS) else 1) for at in later), (first, 1))
    remainder = (*((at, -1) for at in later), (first, 1))
    return {added, deducted, *([remainder] if len(run) <= _LONGEST_REMAINDER else [])}


def _looks_like_total(outline: Outline, index: int, likelihood: float) -> bool:
    lines = outline.frame.lines
    if outline.backwards:
        return likelihood > _WORTH_TRYING_ELSEWHERE
    if (
        lines[index].has(Cue.TOTAL | Cue.SUBTOTAL)
        or lines[index].ruled - lines[index - 1].ruled > 0.5
    ):
        return True
    return likelihood > (_WORTH_TRYING if outline.frame.down else _WORTH_TRYING_ELSEWHERE)


def _nearness(ledger: Ledger, index: int, candidates: list[Terms], lanes: Indices) -> Floats:
    """One wrong figure among many leaves a total near its sum, where a wrong formula seldom is."""
    printed = ledger.value[index, lanes]
    values = ledger.value[:, lanes]
    sums = np.array([sum(sign * values[line] for line, sign in terms) for terms in candidates])
    share = np.abs(sums - printed) / (np.abs(sums) + np.abs(printed) + 1e-30)
    nearness: Floats = np.minimum(0.25 / (share + 1e-9), _MOST_FOR_NEARNESS)
    return nearness
