"""What is brought forward at the top of a page is what the page before carried forward."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import LIKELY, Identity, sum_check
from crossfoot.model.formulas.search.identities.context import Context

_FORWARD = pattern("<ledger.brought_forward>")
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
