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
        if not _closes_one_line(frame, line):
            continue
        both = figures.present[line - 1 : line + 1] & ~figures.nil[line - 1 : line + 1]
        lanes = np.flatnonzero(both.all(axis=0) & ~frame.loose[line]).tolist()
        totals = (context.sum_at(frame, (line, lane)) for lane in range(len(frame.lanes)))
        if any(it and it.verdict == "holds" and len(it.support.parts) > 1 for it in totals):
            continue
        checks = []
        for lane in lanes:
            sign = -1 if figures.value[line - 1, lane] * figures.value[line, lane] < 0 else 1
            check = sum_check(frame, (line, lane), [((line - 1, lane), sign)], LIKELY)
            if not gap_is_printed(frame, check):
                checks.append(check)
        yield Identity(frame, checks, _REASON)


def _closes_one_line(frame: Frame, index: int) -> bool:
    part, total = frame.lines[index - 1 : index + 1]
    if total.gap or not (part.headings or index == 1) or not part.label or part.has(Cue.TOTAL):
        return False
    if not total.label:
        return total.ruled > 0.5
    if not total.has(Cue.TOTAL | Cue.SUBTOTAL):
        return False
    if len(total.words) == 1:
        return index > 1 or len(frame.lines) == 2
    return bool(part.headings) and is_total_of(total.label, part.headings[-1].text)
