"""Totals of one line: a section that has a single figure, and then its total."""

from collections.abc import Iterator

import numpy as np

from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Identity,
    gap_is_printed,
    sum_check,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.search.identities.parent_accounts import is_total_of
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame

_REASON = "A total that differs from the only line above it"


def single_line_totals(context: Context) -> Iterator[Identity]:
    frame = context.down
    figures = frame.figures
    for line in range(1, len(frame.lines)):
        if (prior := _prior(frame, line)) is None:
            continue
        totals = (context.sum_at(frame, (line, lane)) for lane in range(len(frame.lanes)))
        if any(it and it.verdict == "holds" and len(it.support.parts) > 1 for it in totals):
            continue
        both = figures.present[line - 1 : line + 1] & ~figures.nil[line - 1 : line + 1]
        checks = []
        for lane in np.flatnonzero(both.all(axis=0)).tolist():
            sign = -1 if figures.value[line - 1, lane] * figures.value[line, lane] < 0 else 1
            check = sum_check(frame, (line, lane), [((line - 1, lane), sign)], prior)
            is_given = frame.loose[line, lane] and context.formulas_at(frame, check.place)
            if not (gap_is_printed(frame, check) or is_given):
                checks.append(check)
        yield Identity(frame, checks, _REASON)


def _prior(frame: Frame, index: int) -> float | None:
    """None unless the line is a total, and the one before it is the first of its section."""
    part, total = frame.lines[index - 1 : index + 1]
    if total.gap or not (part.headings or index == 1) or not part.label or part.has(Cue.TOTAL):
        return None
    if not total.label:
        return LIKELY if total.ruled > 0.5 else 0
    if not total.has(Cue.TOTAL | Cue.SUBTOTAL):
        return None
    if len(total.words) == 1:
        return LIKELY if index > 1 or len(frame.lines) == 2 else 0
    return LIKELY if part.headings and is_total_of(total.label, part.headings[-1].text) else 0
