"""Which line of an identity is its result.

"a = b + c" before its parts is also "c = a - b" after them, and the values can't tell which is
meant. Labels and style can.
"""

import math
from collections.abc import Container
from dataclasses import replace

import numpy as np

from crossfoot.model.formulas.search.sum_search import Ledger, LineSum
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame
from crossfoot.model.formulas.table.lines import Line

_DERIVED = Cue.NET | Cue.GROSS | Cue.PROFIT | Cue.CLOSING | Cue.ADJUSTED | Cue.BALANCE
_DOUBT = 0.1  # keeps two small probabilities from outweighing the labels
_UNEXPECTED = 0.01  # a prior below which structure saw nothing in a sum


def leads(frame: Frame, found: LineSum, as_total: float, as_remainder: float) -> bool:
    """Whether a sum of later lines is meant so, and not as a remainder in the last of them.

    `as_total` and `as_remainder` are structure's probabilities of the two readings.
    """
    value, end = frame.figures.value, found.terms[-1][0]
    own = value[found.line]
    if end + 1 < len(value) and own.any() and (value[end + 1] == own).all():
        return False  # the parts have their own total after them
    total, last = frame.lines[found.line], frame.lines[found.terms[-1][0]]
    if is_across_groups(frame, found):
        return not last.group_cues & (_DERIVED | Cue.CHANGE | Cue.TOTAL) & ~total.group_cues
    middle = [frame.lines[line] for line, _ in found.terms[:-1]]
    lead = _standing(total, last) - _standing(last, total) + 0.75 * min(len(middle) - 1, 2)
    lead += math.log((as_total + _DOUBT) / (as_remainder + _DOUBT))
    if all(line.ruled < 0.5 for line in middle):
        lead -= 2.0 * (last.ruled > 0.5)
    lead += 0.5 * (last.indent == middle[0].indent > total.indent)
    lead -= any(line.has(Cue.LESS | Cue.PLAN) for line in middle)
    if all(line.has(Cue.COST) for line in middle) and not total.has(Cue.COST):
        lead -= 3 if last.has(Cue.PROFIT) else 1
    if total.year and middle[0].year and total.year != middle[0].year:
        lead -= 2  # two periods and their difference
    if not frame.down and last.label and value[end].min() >= 0:
        # A whole often goes all to one of its parts, but a remainder is seldom nil.
        lead += 0.25 + 2.0 * ((value[end] == 0) & frame.figures.known[end] & (own != 0)).any()
    return lead > 0


def is_across_groups(frame: Frame, found: LineSum) -> bool:
    """Whether it adds lines of its own name, as "Women" of all ages adds those of each age."""
    own = frame.lines[found.line]
    parts = [frame.lines[line] for line, _ in found.terms]
    return bool(own.label) and all(it.words == own.words and it.group != own.group for it in parts)


def turned_round(frame: Frame, found: LineSum, totals: Container[int]) -> LineSum | None:
    """An unexpected sum solved for its first line, if that one looks more like a result."""
    first, sign = found.terms[-1]
    head, own = frame.lines[first], frame.lines[found.line]
    if found.prior > _UNEXPECTED or first in totals or own.has(_DERIVED | Cue.CHANGE | Cue.TOTAL):
        return None
    if not head.has(Cue.TOTAL | Cue.NET) or _standing(head, own) < _standing(own, head) + own.ruled:
        return None
    terms = [(found.line, sign), *((line, -sign * other) for line, other in found.terms[:-1])]
    return replace(found, line=first, terms=tuple(sorted(terms)))


def anticipates(ledger: Ledger, found: LineSum) -> bool:
    """Whether a line is only the last part of a coming total, worked back from an equal one.

    In a balance sheet the last item of equity is total assets less everything else.
    """
    # A deduction that is printed positive, such as treasury stock, has the signs the other way.
    own_sign = -found.terms[0][1]
    subtracted = [line for line, sign in found.terms if sign != own_sign]
    if found.prior > 0.6 or len(subtracted) == len(found.terms):
        return False
    fit = ledger.fit(found.line, [found.terms], np.arange(len(ledger.frame.lanes)))
    holds = (fit.holds & fit.tested)[0]
    lines = [found.line, *subtracted]
    runs = ledger.value[subtracted].cumsum(axis=0) + own_sign * ledger.value[found.line]
    slack = ledger.step[lines].cumsum(axis=0)[1:] / 2 + ledger.step[found.line]
    for coming in ledger.value[found.line + 1 : found.line + 4]:
        telling = (coming != 0) & (holds | ~holds.any())
        agree = (np.abs(runs - coming) <= slack) & telling
        if (agree.sum(axis=1) > telling.sum() / 2).any():
            return True
    return False


def _standing(line: Line, other: Line) -> float:
    """How much a line looks like a result, next to another."""
    later = line.position > other.position
    return (
        1.5 * line.has(Cue.TOTAL | Cue.SUBTOTAL)
        + 2.0 * (later and line.has(_DERIVED))
        + 3.0 * line.is_under(Cue.CHANGE)
        + 1.0 * (line.bold > 0.7 or line.label_bold)
        + 1.0 * (line.indent < other.indent)
        + 0.5 * line.upper_case
        - 2.0 * line.has(Cue.OTHER | Cue.OF_WHICH)
    )
