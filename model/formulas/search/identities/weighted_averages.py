"""A total's price or rate, as the mean of its parts' prices, weighted by their amounts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Check,
    Identity,
    Operands,
    Place,
    Term,
    gap_at,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame
from crossfoot.model.formulas.table.lines import Line

_WEIGHTED = pattern("<average.weighted>")
_PRICE = pattern("<average.of>")
_MARKET = pattern("<average.market>")
_REACH = 3  # lanes between the values and their weights
_DRIFT = 0.001  # Awards are tracked one by one, and their average is carried from year to year.
_REASON = "It isn't the weighted average of its parts, which may have been revalued"


def weighted_averages(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        unlabelled: dict[str, list[Check]] = defaultdict(list)
        for lane, line in enumerate(frame.lanes):
            if not _has_averages(line):
                continue
            readings = (list(_checks(context, frame, lane, it)) for it in _beside(frame, lane))
            checks = max(filter(None, readings), key=_count_holding, default=[])
            if not _is_weighted(line):
                unlabelled[line.label] += checks
                continue
            for check in checks:
                # Each stands alone, since awards are revalued in one year and not in the next.
                check.prior, check.may_be_finding = LIKELY, False
                yield Identity(frame, [check], _REASON)
        for checks in unlabelled.values():
            yield Identity(frame, checks, _REASON, has_exceptions=True)


def _count_holding(checks: list[Check]) -> int:
    return sum(it.holds for it in checks)


def _is_weighted(lane: Line) -> bool:
    label = f"{lane.group} {lane.label}"
    is_price = _PRICE.search(label) and not _MARKET.search(label)
    return bool(_WEIGHTED.search(label) and (lane.is_percent or is_price))


def _has_averages(lane: Line) -> bool:
    if lane.is_under(Cue.CHANGE | Cue.SHARE | Cue.STATISTIC):
        return lane.has(Cue.PER_UNIT) and _is_weighted(lane)
    is_named_so = lane.is_intensive or lane.is_under(Cue.AVERAGE)
    return is_named_so and bool(_PRICE.search(lane.label) or _is_weighted(lane))


def _beside(frame: Frame, lane: int) -> list[int]:
    """The lanes that may hold the weights, the likeliest first."""
    near = [*range(lane - 1, lane - _REACH - 1, -1), lane + 1]
    return [at for at in near if 0 <= at < len(frame.lanes) and not _has_averages(frame.lanes[at])]


def _checks(context: Context, frame: Frame, lane: int, weights: int) -> Iterator[Check]:
    value = frame.figures.value
    for line in np.flatnonzero(value[:, lane]).tolist():
        total, own = (
            context.sum_at(frame, (line, weights)),
            context.formulas_at(frame, (line, lane)),
        )
        is_given = any(it.verdict == "holds" and it.type != "sum" for it in own)
        if total and total.verdict == "holds" and not is_given:
            # A number that rounds to nothing still has a price.
            terms = [it for it in context.terms_of(total) if value[it[0]] or value[it[0][0], lane]]
            if check := _check(frame, (line, lane), terms):
                yield check


def _check(frame: Frame, place: Place, terms: list[Term]) -> Check | None:
    figures, lane = frame.figures, place[1]
    parts = [(line, lane) for (line, _), _ in terms]
    weights = [sign * float(figures.value[it]) for it, sign in terms]
    has_prices = all(figures.value[it] for it in parts)
    if np.count_nonzero(weights) < 2 or not has_prices or not (total := sum(weights)):
        return None
    # The price of what was exercised is often printed in brackets, like its number.
    signs = [
        -1 if figures.value[it] < 0 and weight < 0 else 1
        for it, weight in zip(parts, weights, strict=True)
    ]
    values = [sign * float(figures.value[it]) for it, sign in zip(parts, signs, strict=True)]
    mean = float(np.dot(values, weights)) / total
    slack = float(figures.step[place]) / 2 + _DRIFT * abs(mean)
    for part, (weighing, _), value, weight in zip(parts, terms, values, weights, strict=True):
        slack += abs(weight / total) * float(figures.step[part]) / 2
        slack += abs((value - mean) / total) * float(figures.step[weighing]) / 2
    operands: Operands = [
        ("of", _signed(figures.cell[it], sign)) for it, sign in zip(parts, signs, strict=True)
    ]
    operands += [("weights", _signed(figures.cell[it], sign)) for it, sign in terms]
    gap = gap_at(frame, place, parts, mean)
    return Check("weighted_average", place, operands, gap, slack, max(values) - min(values))


def _signed(cell: Cell, sign: int) -> Cell:
    """The cell as it counts, since a weighted average's operands have no signs of their own."""
    if sign > 0 or not cell.number:
        return cell
    return replace(cell, number=replace(cell.number, value=-cell.number.value))
