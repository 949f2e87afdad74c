"""A total that holds only by going round a subtotal shows what that subtotal should have been."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from crossfoot.model.formulas.search.sum_search import Ledger, LineSum
from crossfoot.model.formulas.table.outline import Terms

_CONVINCING = 3.0  # log-odds
_MOST_PARTS = 24


def through_subtotal(
    ledger: Ledger, found: LineSum, unexplained: Iterable[int], closed: dict[int, Terms]
) -> tuple[LineSum, LineSum] | None:
    """The sum of a skipped subtotal that is a slip away from it, and `found` by way of that.

    `unexplained` are the likely totals, nearest first, for which no sum holds, and `closed`
    has the parts that totals have claimed.
    """
    if found.log_odds < _CONVINCING:
        return None
    lanes = np.arange(len(ledger.frame.lanes))
    for subtotal in unexplained:
        signs = dict(found.terms)
        if own := signs.pop(subtotal, 0):  # It stands for the parts that it was taken to have.
            if subtotal not in closed:
                continue
            signs |= {line: own * sign for line, sign in closed[subtotal]}
        terms = sorted(signs.items(), reverse=True)
        whole = ledger.fit(found.line, [tuple(terms)], lanes)
        if not (whole.holds & whole.tested).any():
            continue
        later = [it for it in terms if it[0] > subtotal]
        earlier = terms[len(later) :]
        for count in range(1, min(len(earlier), len(terms) - 1, _MOST_PARTS) + 1):
            sign = earlier[count - 1][1]
            parts = tuple((line, own * sign) for line, own in earlier[:count])
            fit = ledger.fit(subtotal, [parts], lanes)
            # The ratio is 0 unless the sum holds or a slip would explain why it doesn't.
            if (fit.tested & ~fit.holds).any() and fit.ratio[fit.tested].all():
                through = replace(found, terms=(*later, (subtotal, sign), *earlier[count:]))
                return replace(found, line=subtotal, terms=parts), through
    return None
