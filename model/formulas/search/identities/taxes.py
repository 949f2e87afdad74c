"""A tax or a discount on a subtotal, at a rate that a label or a cell states."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    SURE,
    Check,
    Identity,
    Place,
    amounts_in,
    first_holding,
    product_check,
    terms_in,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue, cues_of
from crossfoot.model.formulas.table.frames import Frame

_CHARGE = pattern(
    "<invoice.sales_tax>|<invoice.tax>|<invoice.discount>|<invoice.withheld>"
    r"|^\W*<invoice.service>[\W\d]*$"
)
_TAX = pattern("<invoice.sales_tax>|<invoice.tax>")
_SALES_TAX = pattern("<invoice.sales_tax>")
_INCLUDED = pattern("<invoice.included>|<label.of_which>")
_PERCENTAGE = re.compile(r"(?<![\d.,])(\d\d?(?:[.,]\d{1,4})?)\s?[%％]")
_REACH = 4  # lines between a tax and its base
_MOST_ITEMS = 40  # whose rounding adds up: that of more cancels, and they may be other invoices'
_PER_CENT = Decimal("0.01")
_REASON = "It isn't the stated rate of the subtotal, which may have parts at another rate"


@dataclass(frozen=True, slots=True)
class _Rate:
    percent: Decimal
    place: Place | None = None  # unless it stands in the label


def taxes(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        labels = context.labels(frame)
        for line, label in enumerate(labels):
            if _CHARGE.search(label) and not _holds_rates(frame, line, label):
                checks = (_check(context, frame, place) for place in amounts_in(frame, line))
                yield Identity(frame, [it for it in checks if it], _REASON)


def taxes_on_profit(context: Context) -> Iterator[Identity]:
    """The line that opens a reconciliation of the tax charge. It may state a rate for each year."""
    frame = context.down
    for line, (profit, tax) in enumerate(pairwise(frame.lines), 1):
        if not (profit.has(Cue.BEFORE) and profit.has(Cue.PROFIT) and _TAX.search(tax.label)):
            continue
        rates, checks = _stated_rates(tax.label), []
        for place in amounts_in(frame, line) if rates else ():
            base = line - 1, place[1]
            if frame.figures.value[base] and frame.figures.value[place]:
                tried = (_on(frame, place, base, rate, is_included=False) for rate in rates)
                checks.append(replace(min(tried, key=lambda it: abs(it.gap)), prior=LIKELY))
        yield Identity(frame, checks, "It isn't the stated rate of the profit", has_exceptions=True)


def _holds_rates(frame: Frame, line: int, label: str) -> bool:
    is_named_so = cues_of(label) & Cue.RATE and not _PERCENTAGE.search(label)
    return frame.lines[line].is_percent or bool(is_named_so and not frame.lines[line].percent)


def _stated_rates(label: str) -> list[_Rate]:
    stated = dict.fromkeys(_PERCENTAGE.findall(label))
    return [_Rate(Decimal(it.replace(",", "."))) for it in stated]


def _rate(frame: Frame, labels: list[str], place: Place) -> _Rate | None:
    """In the label, beside the tax in its row, or on a line of rates shortly before."""
    (line, lane), figures = place, frame.figures
    if stated := _stated_rates(labels[line]):
        return stated[0] if len(stated) == 1 else None
    places = [(line, at) for at in range(lane if frame.down else 0) if figures.percent[line, at]]
    places += [
        (at, lane)
        for at in range(max(line - 2, 0), line)
        if _holds_rates(frame, at, labels[at]) and _is_rate_of(labels[at], labels[line])
    ]
    known = (it for it in places[::-1] if figures.known[it])
    return next((_Rate(figures.cell[it].number.value, it) for it in known), None)


def _is_rate_of(rate: str, charge: str) -> bool:
    """Whether both name a tax or both a discount, or the rate's label is a single word."""
    if not _CHARGE.search(rate):
        return len(rate.split()) == 1
    return bool(_TAX.search(rate)) == bool(_TAX.search(charge))


def _check(context: Context, frame: Frame, place: Place) -> Check | None:
    (line, lane), labels = place, context.labels(frame)
    rate = _rate(frame, labels, place)
    if not rate or not rate.percent or cues_of(labels[line]) & Cue.PROFIT:
        return None
    before = [
        it
        for it, _ in terms_in(frame, range(line - 1, max(line - _REACH - 2, -1), -1), lane)
        if not _holds_rates(frame, it[0], labels[it[0]])
    ]
    expected, prior = _expected_base(context, frame, place, before)
    if not expected or (frame.figures.known[expected] and not frame.figures.value[expected]):
        return None
    after = [it for it, _ in terms_in(frame, range(line + 1, len(labels))[:2], lane)]
    is_included = bool(_INCLUDED.search(labels[line]))
    check = first_holding(
        _on(frame, place, base, rate, included)
        for included in (is_included, not is_included)
        for base in [expected, *before, *after * included]
    )
    between = before[: before.index(expected)] if expected in before else []
    if check.fails and _holds_with(frame, check, rate, between):
        return None
    same_tax = [it for it in (*between, *after) if _SALES_TAX.search(labels[it[0]])]
    if check.fails and same_tax and frame.down:
        return None  # each rate has its own share of the subtotal
    check.prior, check.may_be_finding = prior, not between or not frame.down
    return check


def _expected_base(
    context: Context, frame: Frame, place: Place, before: list[Place]
) -> tuple[Place | None, float]:
    """With the evidence for it. A plain "tax" is more often one on income, with its own rules."""
    (line, lane), labels, figures = place, context.labels(frame), frame.figures
    if not frame.down:
        amounts = [it for it in before if not _CHARGE.search(labels[it[0]])]
        return next(iter(amounts), None), LIKELY * bool(_SALES_TAX.search(labels[line]))
    subtotals = [it for it in before if cues_of(labels[it[0]]) & Cue.SUBTOTAL]
    if _SALES_TAX.search(labels[line]):
        beside = [
            at for at in range(lane) if figures.value[line, at] and not figures.percent[line, at]
        ]
        if beside and not any(figures.present[at, beside[-1]] for at, _ in before[:1]):
            return (line, beside[-1]), SURE
        subtotals = [
            it
            for it in before
            if cues_of(labels[it[0]]) & (Cue.TOTAL | Cue.SUBTOTAL | Cue.NET)
            or context.sum_at(frame, it)
            or len(before) == 1
        ]
    return next(iter(subtotals), None), SURE


def _on(frame: Frame, place: Place, base: Place, rate: _Rate, is_included: bool) -> Check:
    figures = frame.figures
    operands, factor = [base], rate.percent * _PER_CENT
    if is_included:
        factor = round(abs(factor) / (1 + abs(factor)), 12)
    elif rate.place:
        operands, factor = [base, rate.place], _PER_CENT
    is_deducted = figures.value[place] * figures.value[base] * float(factor * rate.percent) < 0
    # A tax is often rounded item by item.
    items = int(figures.present[: base[0], base[1]][-_MOST_ITEMS:].sum()) if frame.down else 0
    slack = float(figures.step[place]) * max(items / 2, 1)
    slack += float(figures.step[base] * abs(float(rate.percent))) / 200
    return product_check(frame, place, operands, -factor if is_deducted else factor, slack)


def _holds_with(frame: Frame, check: Check, rate: _Rate, between: list[Place]) -> bool:
    """Whether the tax is on the subtotal after a discount or with the freight."""
    changes = {0.0}
    for place in between:
        changes = {it + sign * frame.figures.value[place] for it in changes for sign in (-1, 0, 1)}
    share = float(rate.percent) / 100
    return any(abs(check.gap - share * change) <= check.slack for change in changes)
