"""Innocent explanations of a formula that fails. With one, it is at most a query."""

import re

import numpy as np

from crossfoot.core.lexicon.terms import YEAR
from crossfoot.model.formulas.findings.mends import gap_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis, step_of, value_of
from crossfoot.model.formulas.table.cues import Cue

_YEAR = re.compile(YEAR)
_REACH = 60  # lanes
_TELLING = 50  # times the rounding, from which a difference is not met by chance


def holds_added_up(hypothesis: Hypothesis) -> bool:
    """As printed, with neither the formula's signs nor those of a column of debits and credits."""
    total, *parts = (
        float(it.number.value * abs(it.number.factor)) if it.number else 0.0
        for it in hypothesis.cells
    )
    return hypothesis.type == "sum" and abs(total - sum(parts)) <= gap_of(hypothesis).tolerance


def is_forced_rounding(hypothesis: Hypothesis) -> bool:
    is_rate = hypothesis.type in ("ratio", "growth")
    return is_rate and abs(gap_of(hypothesis).value) < step_of(hypothesis.cell)


def has_stray_part(hypothesis: Hypothesis) -> bool:
    """Whether a line that is blank wherever the sum holds has just the difference."""
    support, gap = hypothesis.support, gap_of(hypothesis)
    if not support.parts or not support.holding or abs(gap.value) < _TELLING * gap.tolerance:
        return False
    figures = support.frame.figures
    equal = abs(abs(figures.value[:, hypothesis.lane]) - abs(gap.value)) <= gap.tolerance
    equal[[support.line, *support.parts]] = False
    return any(not figures.present[line, support.holding].any() for line in equal.nonzero()[0])


def has_unallocated_part(hypothesis: Hypothesis) -> bool:
    """Whether the difference is items that stand in the total's line alone, with no breakdown."""
    support, gap = hypothesis.support, gap_of(hypothesis)
    if not support.parts or abs(gap.value) < _TELLING * gap.tolerance:
        return False
    value, before = (
        support.frame.figures.value,
        slice(max(hypothesis.lane - _REACH, 0), hypothesis.lane),
    )
    alone = ~value[list(support.parts), before].any(axis=0)
    items = value[support.line, before][alone][::-1]
    return bool((abs(np.concatenate([items, items.cumsum()]) - gap.value) <= gap.tolerance).any())


def is_signed_as_variance(hypothesis: Hypothesis) -> bool:
    """A change may be signed by whether it is welcome, so that one of its signs is reversed."""
    frame, gap = hypothesis.support.frame, gap_of(hypothesis)
    changes = hypothesis.cells if frame.lanes[hypothesis.lane].is_under(Cue.CHANGE) else []
    changes += [hypothesis.cell] * frame.lines[hypothesis.support.line].is_under(Cue.CHANGE)
    misses = (abs(2 * abs(value_of(it)) - abs(gap.value)) for it in changes)
    return hypothesis.type == "sum" and any(miss <= gap.tolerance for miss in misses)


def excuse_for(hypothesis: Hypothesis) -> str | None:
    return next((words for applies, words in _EXCUSES.items() if applies(hypothesis)), None)


_EXCUSES = {
    holds_added_up: "It holds if nothing is subtracted",
    is_forced_rounding: "Only its last digit is out, as where shares are made to add up",
    has_stray_part: "The difference is printed on a line of its own",
    has_unallocated_part: "The difference is printed among the totals, with no breakdown",
    is_signed_as_variance: "It holds with one sign reversed, as changes are often printed",
}


def is_absurd(hypothesis: Hypothesis) -> bool:
    """A sum that no reader would try: of years, of money and percentages, or for an opening."""
    line = hypothesis.support.frame.lines[hypothesis.support.line]
    opens = line.has(Cue.OPENING) and not line.has(Cue.CLOSING | Cue.TOTAL)
    numbers = [it.number for it in hypothesis.cells if it.number and not it.number.nil]
    is_mixed = any(it.percent for it in numbers) and any(it.currency for it in numbers)
    are_years = all(_YEAR.fullmatch(it.text) for it in hypothesis.cells)
    gap = abs(gap_of(hypothesis).value)
    is_out_by_a_year = any(
        _YEAR.fullmatch(it.text) and value_of(it) == gap for it in hypothesis.cells
    )
    return hypothesis.type == "sum" and (is_mixed or are_years or is_out_by_a_year or opens)
