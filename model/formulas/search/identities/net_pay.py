"""A payslip's net pay: the gross less the deductions, which may stand in a block beside it."""

import re
from collections.abc import Iterator

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    SURE,
    Identity,
    Place,
    gap_is_printed,
    sum_check,
    terms_in,
)
from crossfoot.model.formulas.search.identities.context import Context

_GROSS = pattern(r"\W*<payroll.gross>\W*")
_DEDUCTIONS = pattern(r"\W*<payroll.deductions>\W*")
_NET = pattern(r"\W*<payroll.net>\W*")
_REASON = "It isn't the gross pay less the deductions"


def net_pay(context: Context) -> Iterator[Identity]:
    frame, value = context.down, context.down.figures.value
    if not (nets := _figures(context, _NET)):
        return
    grosses, deductions = _figures(context, _GROSS), _figures(context, _DEDUCTIONS)
    checks = []
    for at, (net, gross) in enumerate(zip(nets, grosses, strict=False)):
        if len(deductions) == len(nets):
            taken, prior = [deductions[at]], SURE
        else:  # Some of the lines between may be added, or only be for information.
            between = terms_in(frame, range(gross[0] + 1, net[0]), net[1])
            taken, prior = [it for it, _ in between if gross[1] == net[1]], LIKELY
        if taken and len(nets) == len(grosses) and not context.is_explained(frame, net):
            terms = [(gross, 1), *((it, -1 if value[it] > 0 else 1) for it in taken)]
            check = sum_check(frame, net, terms, prior)
            check.may_be_finding = not gap_is_printed(frame, check)
            checks.append(check)
    yield Identity(frame, checks, _REASON)


def _figures(context: Context, name: re.Pattern[str]) -> list[Place]:
    """The amounts after each label that is such a name."""
    frame = context.down
    return [
        (line, lane)
        for line, row in enumerate(frame.lines)
        for label in context.words_in_rows.get(row.position, ())
        if name.fullmatch(label.text)
        for lane in context.lanes_after(line, label)
        if not frame.figures.percent[line, lane]
    ]
