"""Amounts that are a quantity times a price, perhaps less a discount or with a tax."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.numbers import DURATION
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Check,
    Identity,
    gap_is_printed,
    product_check,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.search.identities.line_terms import on_own_terms
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Floats, Frame

_QUANTITY = pattern("<invoice.quantity>")
_PRICE = pattern("<invoice.price>")
_AMOUNT = pattern("<invoice.amount>|<label.total>")
_DISCOUNT = pattern("<invoice.discount>")
_REACH = 5  # lines before an amount
_MOST_ROWS = 20  # of a table that has its quantities and prices in rows
_FEWEST_UNLABELLED = 3
_UNLABELLED = -1.0  # so that only a near miss is a finding
_REASON = "It isn't its quantity times its price"


@dataclass(frozen=True, slots=True)
class _Product:
    amount: int
    factors: tuple[int, ...]
    prior: float = _UNLABELLED
    percentage: int | None = None  # a line of discounts or of tax rates
    sign: int = -1  # of the percentage


def products(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        candidates = [*_labelled(frame), *(() if frame.down else _unlabelled(frame))]
        taken: set[tuple[int, ...]] = set()
        for product in sorted(candidates, key=lambda it: -_count_holding(frame, it)):
            # The same factors give a second amount only by another percentage: net and gross.
            has_own_terms = product.percentage is not None and _count_holding(frame, product) > 1
            factors = tuple(sorted(product.factors[:2]))
            if (product.amount,) not in taken and (factors not in taken or has_own_terms):
                taken |= {(product.amount,), factors}
                yield Identity(frame, _checks(context, frame, product), _REASON)


def _labelled(frame: Frame) -> Iterator[_Product]:
    """The expected reading of each amount first."""
    lines = frame.lines
    if frame.down and len(lines) > _MOST_ROWS:
        return
    for price in (at for at in range(len(lines)) if _is_price(frame, at)):
        near = range(max(price - _REACH, 0), min(price + _REACH, len(lines)))
        quantities = [at for at in near if at != price and _QUANTITY.search(lines[at].label)]
        for quantity in sorted(quantities, key=lambda at: abs(at - price + 0.1))[:1]:
            for amount in range(max(price, quantity) + 1, near.stop):
                others = [at for at in range(near.start, amount) if at not in (price, quantity)]
                yield from _variants(frame, amount, (quantity, price), others)


def _is_price(frame: Frame, index: int) -> bool:
    """An average price is worked out from the amount, and not the other way round."""
    line = frame.lines[index]
    return bool(_PRICE.search(line.label)) and not line.is_percent and not line.has(Cue.AVERAGE)


def _variants(
    frame: Frame, amount: int, factors: tuple[int, int], others: list[int]
) -> Iterator[_Product]:
    line = frame.lines[amount]
    if line.is_percent or _DISCOUNT.search(line.label):
        return
    prior = LIKELY if _AMOUNT.search(line.label) else LIKELY / 2
    for other in others:
        if _DISCOUNT.search(frame.lines[other].label) and frame.lines[other].is_intensive:
            yield _Product(amount, factors, prior, other)
    yield _Product(amount, factors, prior)
    for other in others:
        yield from (_Product(amount, factors, prior, other, sign) for sign in (-1, 1))
        yield _Product(amount, (*factors, other), prior)  # as people times days


def _unlabelled(frame: Frame) -> Iterator[_Product]:
    """Lines that are a product to the last digit, as a rate that was rounded wouldn't give."""
    figures = frame.figures
    if min(figures.value.shape) < _FEWEST_UNLABELLED:
        return
    value = np.where(figures.percent | (np.abs(figures.value) == 1), 0, figures.value)
    slack = np.where(np.abs(value) >= 100 * figures.step, figures.step / 2, -1)
    for near, far in combinations(range(1, min(_REACH, len(value))), 2):
        first, second = value[:-far], value[far - near : -near]
        exact = np.abs(first * second - value[far:]) <= slack[far:] * (1 + 1e-6)
        for start in np.flatnonzero(exact.sum(axis=1) >= _FEWEST_UNLABELLED).tolist():
            product = _Product(start + far, (start, start + far - near))
            if (_rounding(frame, product) > 2 * figures.step[product.amount]).mean() > 0.5:
                yield product


def _computed(frame: Frame, product: _Product) -> Floats:
    value = frame.figures.value
    computed: Floats = value[list(product.factors)].prod(axis=0)
    quantities = frame.figures.cell[product.factors[0], frame.figures.known[product.factors[0]]]
    computed *= float(_in_hours(quantities[0])) if len(quantities) else 1
    if product.percentage is not None:
        computed *= 1 + product.sign * np.abs(value[product.percentage]) / 100
    return computed


def _in_hours(quantity: Cell) -> Decimal:
    """What makes hours of a duration, whose value counts minutes or seconds. Otherwise 1."""
    is_duration = quantity.number and quantity.number.suffix == DURATION
    return 1 / Decimal(60) ** quantity.text.count(":") if is_duration else Decimal(1)


def _count_holding(frame: Frame, product: _Product) -> int:
    printed, step = frame.figures.value[product.amount], frame.figures.step[product.amount]
    gap = np.abs(np.abs(printed) - np.abs(_computed(frame, product)))
    return int(((printed != 0) & (gap <= step + _rounding(frame, product))).sum())


def _rounding(frame: Frame, product: _Product) -> Floats:
    """How far the amount may be out if its factors were rounded. A count or a zero is exact."""
    lines = list(product.factors)
    size, step = np.abs(frame.figures.value[lines]), frame.figures.step[lines]
    largest = size + np.where((step < 1) & (size > 0), step / 2, 0)
    most: Floats = largest.prod(axis=0) - size.prod(axis=0)
    return most


def _checks(context: Context, frame: Frame, product: _Product) -> list[Check]:
    figures, amount = frame.figures, product.amount
    lines = [amount, *product.factors]
    wanted = figures.present[lines].all(axis=0) & ~(figures.percent | figures.nil)[lines].any(
        axis=0
    )
    crossing = context.across if frame.down else context.down
    rounding = _rounding(frame, product)
    checks = []
    for lane in np.flatnonzero(wanted).tolist():
        factor = Decimal(1)
        if product.percentage is not None and figures.value[product.percentage, lane]:
            factor += product.sign * abs(figures.cell[product.percentage, lane].number.value) / 100
        operands = [(line, lane) for line in product.factors]
        factor *= _in_hours(figures.cell[operands[0]])
        if figures.value[amount, lane] < 0 and all(figures.value[it] > 0 for it in operands):
            factor = -factor  # a credit
        slack = float(figures.step[amount, lane])
        check = product_check(frame, (amount, lane), operands, factor, slack * 0.51)
        if check.fails:
            check = on_own_terms(frame, check, operands, factor, context.labels(crossing)[lane])
        is_total = frame.lanes[lane].has(Cue.TOTAL | Cue.SUBTOTAL)
        is_total = is_total or context.is_explained(crossing, (lane, amount))
        if check.holds or not (is_total or gap_is_printed(frame, check)):
            check.prior = product.prior
            if product.percentage is not None and figures.known[product.percentage, lane]:
                check.percentage = figures.cell[product.percentage, lane]
            checks.append(check)
    close = [
        it for it in checks if it.fails and abs(it.gap) <= 2 * it.slack + rounding[it.place[1]]
    ]
    for check in close:
        check.may_be_finding = False
    if len(close) > 1 or product.prior == _UNLABELLED:  # the prices may have more digits
        return [replace(it, slack=2 * it.slack + float(rounding[it.place[1]])) for it in checks]
    return checks
