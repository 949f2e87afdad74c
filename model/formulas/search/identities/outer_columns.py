"""Totals that stand in an outer column, beside or below their parts in an inner one."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from crossfoot.model.formulas.search.hypotheses import value_of
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Check,
    Identity,
    Place,
    Term,
    first_holding,
    sum_check,
    terms_in,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame

_REASON = "It isn't the total of the figures in the inner column"


def outer_totals(context: Context) -> Iterator[Identity]:
    frame = context.down
    pairs = [lane for lane in range(1, len(frame.lanes)) if _is_outer(frame, lane)]
    if not pairs:
        return
    readings = [
        [check for lane in pairs for check in _checks(context, lane, leading)]
        for leading in (False, True)
    ]
    checks = max(readings, key=lambda reading: sum(it.weight for it in reading))
    # A row that is a total in one year and a part in another has a figure out of its column.
    outer, inner = (frame.figures.present[:, np.array(pairs) - it] for it in (0, 1))
    is_tidy = not (outer.any(axis=1) & (inner & ~outer).any(axis=1)).any()
    for check in checks:
        check.may_be_finding = is_tidy
    if any(it.prior or (it.weight and _has_parts(it)) for it in checks):
        yield Identity(frame, checks, _REASON)


def _has_parts(check: Check) -> bool:
    """Or else it only shows that a figure is repeated."""
    return sum(abs(value_of(cell)) > check.slack for _, cell in check.operands) > 1


def _is_outer(frame: Frame, lane: int) -> bool:
    """Whether it shares its heading with the column before, and takes turns with it."""
    inner, outer = frame.lanes[lane - 1 : lane + 1]
    present = frame.figures.present
    alone = int((present[:, lane - 1] & ~present[:, lane]).sum())
    if 2 * alone < inner.count or inner.is_intensive or outer.is_intensive or inner.has(Cue.TOTAL):
        return False
    if inner.year and outer.year and inner.year != outer.year:
        return False
    ours, theirs = (set(filter(str.isalpha, it.words)) for it in (inner, outer))
    return ours <= theirs or theirs <= ours or outer.has(Cue.TOTAL | Cue.SUBTOTAL)


def _checks(context: Context, lane: int, leading: bool) -> Iterator[Check]:
    frame = context.down
    outer = np.flatnonzero(frame.figures.present[:, lane]).tolist()
    for before, after in pairwise([-1, *outer, len(frame.lines)]):
        line = before if leading else after
        span = range(before + 1, after + (not leading))
        if not 0 <= line < len(frame.lines) or span.stop > len(frame.lines):
            continue
        place, parts = (line, lane), _unclaimed(context, terms_in(frame, span, lane - 1))
        if all(it[0] == line for it, _ in parts) or context.is_explained(frame, place):
            continue
        variants = [*_variants(frame, place, parts)]
        check = first_holding(sum_check(frame, place, terms) for terms in variants)
        own = frame.lines[line]
        is_closed = len(parts) == 1 and context.sum_at(frame, parts[0][0])
        is_marked = own.has(Cue.TOTAL | Cue.SUBTOTAL) or not own.label
        is_marked &= not frame.figures.present[line, lane - 1]
        if check.holds or not (is_closed or (own.headings and not leading)):
            check.prior = LIKELY if is_marked and len(parts) > 1 else 0
            yield check


def _unclaimed(context: Context, terms: list[Term]) -> list[Term]:
    """A subtotal in the inner column stands for its parts."""
    totals = (context.sum_at(context.down, place) for place, _ in terms)
    claimed = {place for total in totals if total for place, _ in context.terms_of(total)}
    return [term for term in terms if term[0] not in claimed]


def _variants(frame: Frame, place: Place, parts: list[Term]) -> Iterator[list[Term]]:
    """The expected sum first: it deducts what is labelled so, and has the total's sign."""
    value, lines = frame.figures.value, frame.lines
    starts = [at for at, (it, _) in enumerate(parts) if at and lines[it[0]].headings]
    for run in (parts[start:] for start in (0, *starts)):
        labelled = [
            (it, -1 if lines[it[0]].has(Cue.LESS) and value[it] > 0 else 1) for it, _ in run
        ]
        last_deducted = [*run[:-1], (run[-1][0], -1)]
        all_deducted = [run[0], *((it, -1) for it, _ in run[1:])]
        for terms in (labelled, run, last_deducted, all_deducted):
            is_turned = value[place] * sum(value[it] * sign for it, sign in terms) < 0
            yield [(it, -sign if is_turned else sign) for it, sign in terms]
