"""One line of an invoice may have terms of its own: overtime, a discount, another currency."""

import re
from collections.abc import Iterator
from decimal import Decimal

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import currencies_in
from crossfoot.model.formulas.search.identities.checks import Check, Place, product_check
from crossfoot.model.formulas.table.frames import Frame

_OVERTIME = pattern("<payroll.overtime>")
_PREMIUMS = [Decimal(it) for it in ("1.25", "1.5", "1.75", "2", "2.5", "3")]
_FIGURE = r"(\d{1,3}(?:[.,]\d{1,6})?)"
_PERCENTAGE = re.compile(rf"(?<![\d.,]){_FIGURE}\s?[%％]")
_MULTIPLIER = re.compile(rf"(?<!\w)[x×@]\s?{_FIGURE}(?!\w)|(?<![\w.,]){_FIGURE}\s?[x×](?!\w)")


def on_own_terms(
    frame: Frame, check: Check, operands: list[Place], factor: Decimal, label: str
) -> Check:
    """A failing product by the terms that its line states, or excused if it may have some."""
    line, lane = check.place

    def times(multiplier: Decimal, *more: Place) -> Check:
        return product_check(
            frame, check.place, [*operands, *more], factor * multiplier, check.slack
        )

    # As a rate of exchange is, in a column that the other lines leave blank or at 1.
    beside = np.flatnonzero(frame.figures.value[:line, lane]).tolist()
    is_overtime = bool(_OVERTIME.search(label))
    is_foreign = _is_foreign(frame, check.place, operands, label)
    variants = [times(it) for it in (*_stated(label), *_PREMIUMS * is_overtime)]
    if is_overtime or is_foreign:
        variants += [times(Decimal(1), (at, lane)) for at in beside if (at, lane) not in operands]
    # A bond's price is for 100 of its face value, and an option's for one of 100 shares.
    bond, option = times(Decimal("0.01")), times(Decimal(100))
    if _PERCENTAGE.search(label):  # a coupon
        variants.append(bond)
    check.has_excuse |= is_overtime or is_foreign or bond.holds or option.holds
    return next((it for it in variants if it.holds), check)


def _stated(label: str) -> Iterator[Decimal]:
    """What "x1.5", "150%" or "10% off" may multiply by."""
    for before, after in _MULTIPLIER.findall(label):
        yield Decimal((before or after).replace(",", "."))
    for percentage in _PERCENTAGE.findall(label):
        share = Decimal(percentage.replace(",", ".")) / 100
        yield from (share, 1 - share, 1 + share)


def _is_foreign(frame: Frame, amount: Place, operands: list[Place], label: str) -> bool:
    """Whether the line or its price names a currency that the amounts aren't known to be in."""
    numbers = (frame.figures.cell[it].number for it in operands)
    named = currencies_in(label) | {it.currency.casefold() for it in numbers if it and it.currency}
    amounts = frame.lines[amount[0]]
    usual = amounts.symbols | currencies_in(amounts.label)
    return bool(named - usual) and bool(usual or currencies_in(label))
