"""Reads a frame line by line, closing each total over the lines that no other has claimed."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np

from crossfoot.model.formulas.priors.structure import Structure, StructureSource
from crossfoot.model.formulas.search.attempts import nearest_attempt
from crossfoot.model.formulas.search.bypasses import through_subtotal
from crossfoot.model.formulas.search.orientation import (
    anticipates,
    is_across_groups,
    leads,
    turned_round,
)
from crossfoot.model.formulas.search.precedents import precedents
from crossfoot.model.formulas.search.sum_search import Ledger, LineSum, best_sum
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Flags, Floats, Frame
from crossfoot.model.formulas.table.outline import Outline, Proposal, Terms, View

_REACH = 48  # lines that every search looks back over; a likely total looks back over all
_LONG = 120  # in a longer frame, only lines with some sign of being totals are searched
_WORTH_PROPOSING = 0.02
_LIKELY = 0.3
_LEAST_LIKELIHOOD = {False: 0.01, True: 0.002}  # of any line's being a total; True for backwards
_CONVINCING_PRIOR = 0.4  # a sum that structure expects so much stands even if no lane bears it out
_RESULT = Cue.TOTAL | Cue.SUBTOTAL | Cue.NET | Cue.PROFIT | Cue.CLOSING | Cue.BALANCE
_VARIANTS = 3  # sums for one line, each in its own lanes
_VARIANT_LIKELIHOOD = 0.05


@dataclass(frozen=True)
class Reading:
    """The sums of one pass over a frame. The first for a line is its main one."""

    ledger: Ledger
    backwards: bool
    sums: dict[int, list[LineSum]] = field(default_factory=dict)
    closed: dict[int, Terms] = field(default_factory=dict)  # those that claimed their parts
    attempts: dict[int, LineSum] = field(default_factory=dict)  # see `nearest_attempt`
    likelihoods: dict[int, float] = field(default_factory=dict)  # of those lines' being totals


def find_sums(frame: Frame, source: StructureSource) -> list[Reading]:
    """Totals that stand before their parts, then those that stand after them."""
    leading, trailing = (Reading(Ledger(frame, side), side) for side in (True, False))
    if len(frame.lines) > 2:
        outline = Outline(frame, backwards=False)
        structure = source(outline)
        _read_leading(leading, source, structure.totals)
        _read_trailing(trailing, leading, outline, structure)
    return [leading, trailing]


def _read_leading(reading: Reading, source: StructureSource, trailing: Sequence[float]) -> None:
    ledger = reading.ledger
    outline = Outline(ledger.frame, backwards=True)
    structure = source(outline)
    worth_searching = _worth_searching(outline, structure)
    for index in outline.order():
        grouped = len(ledger.frame.lines) <= _LONG and (
            len(outline.namesakes(index)) > 1 or bool(precedents(outline, index))
        )
        searched = worth_searching[index] or (grouped and not ledger.frame.blind)
        found = _sums_of_line(ledger, outline, structure, index) if searched else []
        if found and not leads(
            ledger.frame, found[0], structure.totals[index], trailing[found[0].terms[-1][0]]
        ):
            found = []
        elif searched:
            found = _with_attempt(reading, outline, structure, index, found)
        _record(reading, outline, index, found)


def _read_trailing(
    reading: Reading, leading: Reading, outline: Outline, structure: Structure
) -> None:
    ledger = reading.ledger
    worth_searching = _worth_searching(outline, structure)
    owners = {line: total for total, terms in leading.closed.items() for line, _ in terms}
    for index in outline.order():
        found = _sums_of_line(ledger, outline, structure, index) if worth_searching[index] else []
        if found and found[0].terms[-1][0] <= (owner := owners.get(index, -1)):
            if _outdoes(found[0], leading.sums[owner][0]):
                del leading.sums[owner], leading.closed[owner]
                owners = {line: total for line, total in owners.items() if total != owner}
            else:
                found = []  # it restates that leading total
        if found and anticipates(ledger, found[0]):
            found = []
        if found and (turned := turned_round(ledger.frame, found[0], outline.totals)):
            leading.sums.setdefault(turned.line, [turned])
            found = []
        if found:
            found[0] = _without_bypass(reading, leading, outline, structure, found[0])
        if not found and worth_searching[index]:
            found = _single_part(ledger, index, structure.totals[index])
        if worth_searching[index] and index not in leading.sums:
            found = _with_attempt(reading, outline, structure, index, found)
        # A sum across groups leaves each line to its own group's total as well.
        claimed = index in owners and not is_across_groups(
            ledger.frame, leading.sums[owners[index]][0]
        )
        _record(reading, outline, index, found, claimed)


def _outdoes(found: LineSum, rival: LineSum) -> bool:
    return found.everywhere and not rival.everywhere and found.log_odds > rival.log_odds


def _without_bypass(
    reading: Reading, leading: Reading, outline: Outline, structure: Structure, found: LineSum
) -> LineSum:
    """Gives a misprinted subtotal that `found` goes round its sum, and its place in `found`."""
    ledger = reading.ledger
    unexplained = (
        line
        for line in range(found.line - 1, max(found.terms[-1][0], found.line - _REACH), -1)
        if structure.totals[line] > _LIKELY
        and line not in leading.sums
        and not (line in reading.sums and ledger.holds_anywhere(reading.sums[line][0]))
    )
    if not (sums := through_subtotal(ledger, found, unexplained, reading.closed)):
        return found
    subtotal, whole = sums
    prior = structure.totals[subtotal.line]
    reading.sums[subtotal.line] = [replace(subtotal, prior=prior, everywhere=False)]
    reading.closed[subtotal.line] = subtotal.terms
    reading.attempts.pop(subtotal.line, None)
    outline.revise(subtotal.line, subtotal.terms)
    return whole


def _with_attempt(
    reading: Reading, outline: Outline, structure: Structure, index: int, found: list[LineSum]
) -> list[LineSum]:
    """Notes what a reader would try, where that isn't found. It replaces a sum that never holds."""
    ledger = reading.ledger
    reading.likelihoods[index] = structure.totals[index]
    if ledger.frame.blind or not ledger.frame.figures.known[index].any():
        return found
    line = ledger.frame.lines[index]
    if line.label and not line.has(_RESULT) and not ledger.value[index].any():
        # A line of dashes is rather a heading, as "Commitments and contingencies" is.
        return found if found and ledger.holds_anywhere(found[0]) else []
    views = partial(_views, ledger, outline, index)
    attempt = nearest_attempt(ledger, outline, structure, index, views, found)
    if attempt and found and not ledger.holds_anywhere(found[0]):
        return [attempt] if attempt.log_odds > found[0].log_odds else found
    if attempt:
        reading.attempts[index] = attempt
    return found


def _record(
    reading: Reading, outline: Outline, index: int, found: list[LineSum], claimed: bool = False
) -> None:
    if found:
        reading.sums[index] = found
        # A mere guess must not take the lines that the next total needs.
        named = outline.frame.lines[index].has(Cue.TOTAL | Cue.SUBTOTAL | Cue.CLOSING)
        untested = not outline.frame.figures.known[index].any()
        if found[0].log_odds > 0 or found[0].everywhere or named or untested:
            reading.closed[index] = found[0].terms
            reading.ledger.fill(index, found[0].terms)
    outline.advance(index, reading.closed.get(index, ()), claimed)


def _single_part(ledger: Ledger, index: int, likelihood: float) -> list[LineSum]:
    """A total of one line repeats it, and takes its place in later sums."""
    own = ledger.value[index]
    if (
        not index
        or likelihood < _WORTH_PROPOSING
        or np.abs(own).sum() <= 20 * ledger.step[index].max()
    ):
        return []
    sign = next((sign for sign in (1, -1) if (own == sign * ledger.value[index - 1]).all()), 0)
    log_odds = math.log(likelihood / (1.001 - likelihood)) + 1
    return [LineSum(index, ((index - 1, sign),), likelihood, log_odds, True)] if sign else []


def _sums_of_line(
    ledger: Ledger, outline: Outline, structure: Structure, index: int
) -> list[LineSum]:
    """Look among the near lines, and only if that fails among all that are unclaimed."""
    likelihood = max(
        structure.totals[index],
        _LEAST_LIKELIHOOD[outline.backwards],
        *(it.prior for it in precedents(outline, index) if outline.backwards),
    )
    views = _views(ledger, outline, index)
    found = _sums_in_views(ledger, outline, structure, index, views, likelihood)
    near = views.get(View.OPEN, [])
    if outline.open_count <= _REACH or not near or any(s.everywhere for s in found):
        return found
    exceeds = np.abs(ledger.value[index]) > np.abs(ledger.value[near].sum(axis=0)) * 1.01
    if likelihood > _LIKELY or index == outline.order()[-1] or exceeds.mean() > 0.5:
        views = {View.OPEN: outline.amounts(index, outline.open_count)}
        far = _sums_in_views(ledger, outline, structure, index, views, likelihood)
        found = max(far, found, key=lambda sums: sums[0].log_odds if sums else -math.inf)
    return found


def _sums_in_views(
    ledger: Ledger,
    outline: Outline,
    structure: Structure,
    index: int,
    views: dict[View, list[int]],
    likelihood: float,
) -> list[LineSum]:
    frame = outline.frame
    propose: Callable[[], list[Proposal]]
    propose = partial(_proposals, outline, structure, index, views, likelihood)
    wanted = np.ones(len(frame.lanes), dtype=bool)
    named = frame.lines[index].has(Cue.TOTAL | Cue.SUBTOTAL) and not frame.blind
    convincing = _CONVINCING_PRIOR / 2 if named else _CONVINCING_PRIOR
    found: list[LineSum] = []
    while views and len(found) < _VARIANTS:
        best = best_sum(ledger, outline, index, views, propose, likelihood, wanted)
        if best is None or (best.log_odds < 0 and best.prior < convincing):
            break
        best = replace(best, terms=outline.with_subtotals(best.terms))
        if len(best.terms) < 2 or (found and _is_slip(ledger, found[0], best, wanted)):
            break
        found.append(best)
        if best.everywhere or frame.blind:
            break
        holds = ledger.fit(index, [best.terms], np.arange(len(wanted))).holds[0]
        if not (wanted & holds).any():
            break
        wanted &= ~holds
        propose, likelihood = list, _VARIANT_LIKELIHOOD
    return found


def _proposals(
    outline: Outline,
    structure: Structure,
    index: int,
    views: dict[View, list[int]],
    likelihood: float,
) -> list[Proposal]:
    proposals = structure.propose(index, views) if likelihood > _WORTH_PROPOSING else []
    priors = {it.terms: it.prior for it in proposals}
    for it in precedents(outline, index):
        priors[it.terms] = max(priors.get(it.terms, 0), it.prior)
    return [Proposal(terms, prior) for terms, prior in priors.items()]


def _is_slip(ledger: Ledger, main: LineSum, variant: LineSum, wanted: Flags) -> bool:
    """One lane alone that leaves out a line, or gives it the other sign, is no second formula."""
    if not dict(variant.terms).keys() <= dict(main.terms).keys():
        return False
    fit = ledger.fit(variant.line, [variant.terms], wanted.nonzero()[0])
    return int((fit.holds & fit.tested).sum()) < 2


def _views(ledger: Ledger, outline: Outline, index: int) -> dict[View, list[int]]:
    views = outline.views(index, _REACH)
    if not outline.frame.blind and (original := _original(ledger, index, views)) is not None:
        # A line that repeats another is no second result of that one's parts.
        nearer = abs(index - original)
        views = {
            view: [i for i in lines if abs(index - i) <= nearer] for view, lines in views.items()
        }
    return {view: lines for view, lines in views.items() if len(lines) > 1}


def _original(ledger: Ledger, index: int, views: dict[View, list[int]]) -> int | None:
    """The nearest passed line that has the same figures."""
    own = ledger.value[index]
    passed = max(views.values(), key=len, default=[])[:_REACH]
    if not passed or not own.any():
        return None
    same = ((ledger.value[passed] == own) | (own == 0)).all(axis=1)
    if np.abs(own).sum() < 20 * ledger.step[index].max():
        return None
    return passed[int(same.argmax())] if same.any() else None


def _worth_searching(outline: Outline, structure: Structure) -> Flags:
    frame = outline.frame
    long = len(frame.lines) > _LONG
    likely = np.array(structure.totals) > (_LIKELY if long else _WORTH_PROPOSING)
    if frame.blind:
        return likely
    if not long and not outline.backwards:
        return np.ones(len(frame.lines), dtype=bool)
    order = slice(None, None, -1 if outline.backwards else 1)
    lanes = np.argsort(-frame.figures.known.sum(axis=0), kind="stable")[:6]
    value, step = frame.figures.value[order, lanes], frame.figures.step[order, lanes]
    return likely | _resembles_total(value, step)[order]


def _resembles_total(value: Floats, step: Floats) -> Flags:
    """A quick test of all lines at once: whether each is the sum of a run just before it."""
    count, lanes = value.shape
    before = np.vstack([np.zeros(lanes), value.cumsum(axis=0)[:-1]])
    lengths = np.arange(2, min(count + 1, _REACH))
    starts = np.maximum(np.arange(count)[:, None] - lengths, 0)
    telling = np.abs(value) > 10 * step
    misses = np.abs((before - value)[:, None] - before[starts])
    agree = telling[:, None] & (misses <= step[:, None] * np.sqrt(lengths)[:, None] * 0.8)
    matches: Flags = agree.sum(axis=2).max(axis=1) >= np.clip(telling.sum(axis=1) / 2, 1, 2)
    # A total of subtotals matches no run, but follows one that does or outweighs its neighbours.
    matches[1:] |= matches[:-1].copy()
    size = np.vstack([np.zeros(lanes), np.abs(value).cumsum(axis=0)[:-1]])
    matches |= (np.abs(value) > (size - size[starts[:, -1]]) / 3).sum(axis=1) > lanes / 2
    matches[-1] = True
    return matches
