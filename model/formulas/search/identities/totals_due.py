"""An invoice's total: the subtotal with its taxes and charges, less discounts and payments."""

from collections.abc import Iterator
from itertools import pairwise, product

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    SURE,
    Check,
    Identity,
    Place,
    first_holding,
    sum_check,
    terms_in,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue, cues_of

_DUE = pattern("<invoice.due>")
_SALES_TAX = pattern("<invoice.sales_tax>")
_TAX = pattern("<invoice.tax>")
_TAX_OR_DUE = pattern("<invoice.sales_tax>|<invoice.tax>|<invoice.due>")
_ADDED = pattern("<invoice.sales_tax>|<invoice.tax>|<invoice.freight>|<invoice.service>")
_DEDUCTED = pattern("<invoice.discount>|<invoice.paid>|<invoice.withheld>")
_INCLUDED = pattern("<invoice.included>|<label.of_which>")
_TOTAL_TAX = pattern(
    r"\W*(?:<label.total>\W*<invoice.sales_tax>|<invoice.sales_tax>\W*<label.total>)\W*"
)
_MOST_CHARGES = 5
_EXPECTED = 0.1  # a prior
_REASON = "It isn't the subtotal with the charges under it"


def totals_due(context: Context) -> Iterator[Identity]:
    frame, labels = context.down, context.labels(context.down)
    if not any(map(_TAX_OR_DUE.search, labels)):
        return
    totals = [at for at, label in enumerate(labels) if _is_total(label)]
    for start, line in pairwise(totals):
        charges = range(start + 1, line)
        if 0 < len(charges) <= _MOST_CHARGES and _is_invoice(labels, start, line):
            lanes = np.flatnonzero(frame.figures.present[[start, line]].all(axis=0)).tolist()
            places = [(line, lane) for lane in lanes if not _is_settled(context, (line, lane))]
            checks = (_check(context, place, start) for place in places)
            yield Identity(frame, [it for it in checks if it], _REASON)


def _is_settled(context: Context, place: Place) -> bool:
    """An unexpected sum that holds may be one that forgets a charge."""
    found = context.sum_at(context.down, place)
    is_odd = found is not None and found.support.prior < _EXPECTED
    return context.is_explained(context.down, place) and not is_odd


def _is_total(label: str) -> bool:
    is_named_so = cues_of(label) & (Cue.TOTAL | Cue.SUBTOTAL | Cue.NET | Cue.GROSS)
    return bool(is_named_so or _DUE.search(label)) and not _TOTAL_TAX.fullmatch(label)


def _is_invoice(labels: list[str], start: int, line: int) -> bool:
    charges = labels[start + 1 : line]
    if not all(_ADDED.search(it) or _DEDUCTED.search(it) for it in charges):
        return False
    is_subtotal = cues_of(labels[start]) & Cue.SUBTOTAL
    return bool(
        _DUE.search(labels[line])
        or any(_SALES_TAX.search(it) or (is_subtotal and _TAX.search(it)) for it in charges)
    )


def _check(context: Context, place: Place, start: int) -> Check | None:
    frame, labels = context.down, context.labels(context.down)
    (line, lane), figures = place, frame.figures
    charges = [
        it for it, _ in terms_in(frame, range(start + 1, line), lane) if not figures.percent[it]
    ]
    if not charges or figures.percent[place]:
        return None
    # The expected sign first. A tax may also be withheld, or be part of the prices already.
    signs = [
        (0, 1)
        if _INCLUDED.search(labels[it[0]])
        else (-1, 1, 0)
        if _DEDUCTED.search(labels[it[0]]) and figures.value[it] > 0
        else (1, -1, 0)
        for it in charges
    ]
    variants = (
        [
            ((start, lane), 1),
            *((it, sign) for it, sign in zip(charges, choice, strict=True) if sign),
        ]
        for choice in product(*signs)
    )
    checks = [sum_check(frame, place, terms, SURE) for terms in variants]
    check = first_holding(checks)
    if len(check.operands) < len(checks[0].operands):  # it leaves out a charge
        check = checks[0]
        check.may_be_finding = False
    return check
