"""Balances that follow from the one before and the entries between, as on a bank statement."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Check,
    Identity,
    Term,
    first_holding,
    sum_check,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats, Frame

_CUMULATIVE = pattern("<ledger.cumulative>")
_BALANCE = pattern("<ledger.balance>|<ledger.cumulative>")
_BROUGHT_FORWARD = pattern("<ledger.brought_forward>")
_REACH = 4  # lines between a balance and its entries
_MOST_ENTRY_LINES = 3
_SAMPLE = 200  # lanes
_BROKEN = 2  # steps, by one wrong balance
_SUMMARY = Cue.TOTAL | Cue.SUBTOTAL | Cue.BALANCE | Cue.OPENING | Cue.CLOSING
_REASON = "It isn't the balance before it with the entries between"


@dataclass(frozen=True, slots=True)
class _Ledger:
    balance: int  # a line
    entries: tuple[tuple[int, int], ...]  # lines, with their signs
    newest_first: bool


def running_balances(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        for index, line in enumerate(frame.lines if len(frame.lanes) > _BROKEN else ()):
            # A row of balances belongs to a roll-forward, which the general search has.
            is_labelled = bool((_CUMULATIVE if frame.down else _BALANCE).search(line.label))
            is_last = not frame.down and index == len(frame.lines) - 1
            if line.has(Cue.OPENING | Cue.AVERAGE | Cue.STATISTIC) or not (is_labelled or is_last):
                continue
            if ledger := _best_ledger(context, frame, index, fewest=1 if is_labelled else 2):
                checks = list(_checks(context, frame, ledger))
                # What only ever falls, as a budget that is used up, may be topped up unseen.
                changes = np.diff(frame.figures.value[index, frame.figures.known[index]])
                is_account = is_labelled or changes.min() < 0 < changes.max()
                for check in checks:
                    check.prior, check.may_be_finding = LIKELY * is_labelled, bool(is_account)
                yield Identity(frame, checks, _REASON)


def _best_ledger(context: Context, frame: Frame, balance: int, fewest: int) -> _Ledger | None:
    """The lines, signs and order by which most balances follow, and `fewest` would if one erred."""
    figures = frame.figures
    lanes = np.flatnonzero(figures.known[balance])[:_SAMPLE]
    explained = sum(context.is_explained(frame, (balance, lane)) for lane in lanes.tolist())
    near = range(max(balance - _REACH, 0), min(balance + 3, len(frame.lines)))
    others = [at for at in near if at != balance]
    if len(lanes) <= fewest + _BROKEN or 2 * explained > len(lanes) or not others:
        return None
    signs = _choices(len(others))
    moved = signs @ figures.value[others, : lanes[-1] + 1]
    through = moved.cumsum(axis=1)
    values = figures.value[balance, lanes]
    change = np.diff(values)
    gaps = np.stack(
        [np.diff(through[:, lanes]) - change, np.diff((through - moved)[:, lanes]) + change]
    )
    step = figures.step[balance, lanes[1:]]
    # A step from or to nothing only shows that two figures are equal.
    is_telling = (np.abs(change) > 5 * step) & (values[:-1] * values[1:] != 0)
    counts = ((np.abs(gaps) < step / 2) & is_telling).sum(axis=2)
    order, best = np.unravel_index(counts.argmax(), counts.shape)
    if counts[order, best] < max(fewest, len(change) / 3):
        return None
    entries = tuple((at, int(sign)) for at, sign in zip(others, signs[best], strict=True) if sign)
    return _Ledger(balance, entries, bool(order))


@cache
def _choices(count: int) -> Floats:
    """Each way to add, subtract or leave out so many lines, the simplest first."""
    signs = sorted(product((1, -1, 0), repeat=count), key=np.count_nonzero)
    return np.array([it for it in signs if 0 < np.count_nonzero(it) <= _MOST_ENTRY_LINES], float)


def _checks(context: Context, frame: Frame, ledger: _Ledger) -> Iterator[Check]:
    figures, balance = frame.figures, ledger.balance
    direction = -1 if ledger.newest_first else 1
    lanes = np.flatnonzero(figures.present[balance]).tolist()[::direction]
    crossing = context.across if frame.down else context.down
    for earlier, lane in pairwise(lanes):
        span = range(earlier + direction, lane + direction, direction)
        entries = [
            ((line, at), sign)
            for at in span
            for line, sign in ledger.entries
            if figures.present[line, at] and not figures.nil[line, at]
        ]
        summaries = {
            at
            for (line, at), _ in entries
            if frame.lanes[at].has(_SUMMARY) or context.sum_at(crossing, (at, line))
        }
        plain = [it for it in entries if it[0][1] not in summaries]
        before: Term = ((balance, earlier), 1)
        variants = [[before, *entries], [before, *plain]]
        is_total = lane in summaries and frame.lanes[lane].has(Cue.TOTAL | Cue.SUBTOTAL)
        if is_total:
            variants.reverse()
        if entries:
            variants.append(entries)  # another account, which begins at nothing
        check = first_holding(sum_check(frame, (balance, lane), terms) for terms in variants)
        if check.holds or not _may_begin_anew(frame, span, bool(plain), is_total):
            yield check


def _may_begin_anew(frame: Frame, span: range, has_entries: bool, is_total: bool) -> bool:
    """Whether this may be another account's opening balance, or a total of several accounts."""
    own = frame.lanes[span[-1]]
    if has_entries or (own.has(Cue.CLOSING) and not own.has(Cue.OPENING)):
        return False
    has_heading = any(frame.lanes[at].headings for at in span)
    return is_total or has_heading or not _BROUGHT_FORWARD.search(own.label)
