"""What a page or a period brings forward is what the one before it carried forward."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import LIKELY, Identity, sum_check
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue

_FORWARD = pattern("<ledger.brought_forward>")
_FEWEST_PERIODS = 3
_REASON = "It isn't what the page before carried forward"


def brought_forward(context: Context) -> Iterator[Identity]:
    frame, figures = context.down, context.down.figures
    if not any(cell.page for cell in context.table.cells):
        return
    lines = [at for at, label in enumerate(context.labels(frame)) if _FORWARD.search(label)]
    checks = [
        sum_check(frame, (lower, lane), [((upper, lane), 1)], LIKELY)
        for upper, lower in pairwise(lines)
        if lower == upper + 1
        for lane in np.flatnonzero(figures.present[upper] & figures.present[lower]).tolist()
        if figures.cell[upper, lane].page != figures.cell[lower, lane].page
    ]
    yield Identity(frame, checks, _REASON)


def opening_balances(context: Context) -> Iterator[Identity]:
    """In a schedule with a row for each period, and columns of opening and closing balances."""
    frame, figures = context.across, context.across.figures
    openings, closings = (
        [at for at, it in enumerate(frame.lines) if it.cues & (Cue.OPENING | Cue.CLOSING) == cue]
        for cue in (Cue.OPENING, Cue.CLOSING)
    )
    for opening, closing in zip(openings, closings, strict=False):
        lanes = np.flatnonzero(figures.present[opening] & figures.present[closing]).tolist()
        checks = [
            sum_check(frame, (opening, lane), [((closing, before), 1)])
            for before, lane in pairwise(lanes)
            if not (frame.lanes[lane].headings or frame.lanes[lane].has(Cue.TOTAL | Cue.SUBTOTAL))
        ]
        if opening < closing and len(lanes) >= _FEWEST_PERIODS:
            yield Identity(frame, checks, "It isn't the closing balance of the row before")
