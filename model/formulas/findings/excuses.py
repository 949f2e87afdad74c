"""Innocent explanations of a formula that fails. The alarm forest weighs them."""

import re

from crossfoot.core.lexicon.terms import YEAR
from crossfoot.model.formulas.findings.mends import gap_of
from crossfoot.model.formulas.search.hypotheses import Hypothesis, step_of
from crossfoot.model.formulas.table.cues import Cue

_YEAR = re.compile(YEAR)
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


def is_absurd(hypothesis: Hypothesis) -> bool:
    """A sum that no reader would try: of years, of money and percentages, or for an opening."""
    line = hypothesis.support.frame.lines[hypothesis.support.line]
    opens = line.has(Cue.OPENING) and not line.has(Cue.CLOSING | Cue.TOTAL)
    numbers = [it.number for it in hypothesis.cells if it.number and not it.number.nil]
    is_mixed = any(it.percent for it in numbers) and any(it.currency for it in numbers)
    are_years = all(_YEAR.fullmatch(it.text) for it in hypothesis.cells)
    return hypothesis.type == "sum" and (is_mixed or are_years or opens)
