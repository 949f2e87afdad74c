"""The debits of a trial balance or a journal add up to as much as its credits."""

from collections.abc import Iterator
from itertools import pairwise

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import LIKELY, Identity, sum_check
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue

_DEBIT, _CREDIT = pattern("<sign.debit>"), pattern("<sign.credit>")
_BALANCE = pattern("<ledger.balance>")
_NEAR = 0.02  # The two sides of a single account differ, but seldom by so little.
_REASON = "The debits and the credits differ"


def double_entry(context: Context) -> Iterator[Identity]:
    frame, line = context.down, len(context.down.lines) - 1
    labels = [it.label for it in frame.lanes]
    sides = [
        at
        for at, (debit, credit) in enumerate(pairwise(labels), 1)
        if len(debit) > 1 and _DEBIT.search(debit) and _CREDIT.search(credit)
    ]
    # One account's entries have its balance beside them, or before and after them.
    others = [it for at, it in enumerate(labels) if at not in sides and at + 1 not in sides]
    if not sides or any(map(_BALANCE.search, others)) or frame.lines[0].has(Cue.OPENING):
        return
    checks = []
    for lane in sides:
        debit, credit = (line, lane - 1), (line, lane)
        if context.sum_at(frame, debit) and context.sum_at(frame, credit):
            sign = -1 if frame.figures.value[debit] * frame.figures.value[credit] < 0 else 1
            check = sum_check(frame, credit, [(debit, sign)], LIKELY)
            if abs(check.gap) <= _NEAR * check.spread:
                checks.append(check)
    yield Identity(frame, checks, _REASON, is_additional=True)
