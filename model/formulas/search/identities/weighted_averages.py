"""A total's price or rate, as the mean of its parts' prices, weighted by their amounts."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Relation
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    LIKELY,
    Check,
    Identity,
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
_REACH = 3  # lanes between the values and their weights
_REASON = "It isn't the weighted average of its parts, which may have been revalued"


def weighted_averages(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        labelled: list[Check] = []
        for lane in (at for at, it in enumerate(frame.lanes) if _has_averages(it)):
            by_weights = _checks(context, frame, lane)
            if not by_weights:
                continue
            checks = max(by_weights.values(), key=lambda found: sum(it.weight for it in found))
            if _is_weighted(frame.lanes[lane]):
                labelled += checks
            else:
                yield Identity(frame, checks, _REASON)
        for check in labelled:
            # Each stands alone, since awards are revalued in one year and not in the next.
            check.prior, check.may_be_finding = LIKELY, False
            yield Identity(frame, [check], _REASON)


def _is_weighted(lane: Line) -> bool:
    label = f"{lane.group} {lane.label}"
    return bool(_WEIGHTED.search(label) and (lane.is_percent or _PRICE.search(label)))


def _has_averages(lane: Line) -> bool:
    if lane.is_under(Cue.CHANGE | Cue.SHARE | Cue.STATISTIC):
        return lane.has(Cue.PER_UNIT) and _is_weighted(lane)
    is_named_so = lane.is_intensive or lane.is_under(Cue.AVERAGE)
    return is_named_so and bool(_PRICE.search(lane.label) or _is_weighted(lane))


def _checks(context: Context, frame: Frame, lane: int) -> dict[int, list[Check]]:
    """By the lane of the weights, the likeliest first."""
    figures = frame.figures
    near = [*range(lane - 1, lane - _REACH - 1, -1), lane + 1]
    weights = [
        at for at in near if 0 <= at < len(frame.lanes) and not _has_averages(frame.lanes[at])
    ]
    found: dict[int, list[Check]] = defaultdict(list)
    for other in weights:
        for line in range(len(frame.lines)):
            place = line, lane
            total = context.sum_at(frame, (line, other))
            if not total or total.verdict != "holds" or not figures.value[place]:
                continue
            if any(
                it.verdict == "holds" and it.type != "sum"
                for it in context.formulas_at(frame, place)
            ):
                continue
            terms = [it for it in context.terms_of(total) if figures.value[it[0]]]
            if check := _check(frame, place, terms):
                found[other].append(check)
    return found


def _check(frame: Frame, place: Place, terms: list[Term]) -> Check | None:
    figures, lane = frame.figures, place[1]
    parts = [(line, lane) for (line, _), _ in terms]
    weights = [sign * float(figures.value[it]) for it, sign in terms]
    if len(parts) < 2 or not all(figures.value[it] for it in parts) or not (total := sum(weights)):
        return None
    # The price of what was exercised is often printed in brackets, like its number.
    signs = [
        -1 if figures.value[it] < 0 and weight < 0 else 1
        for it, weight in zip(parts, weights, strict=True)
    ]
    values = [sign * float(figures.value[it]) for it, sign in zip(parts, signs, strict=True)]
    mean = float(np.dot(values, weights)) / total
    slack = float(figures.step[place]) / 2
    for part, (weighing, _), value, weight in zip(parts, terms, values, weights, strict=True):
        slack += abs(weight / total) * float(figures.step[part]) / 2
        slack += abs((value - mean) / total) * float(figures.step[weighing]) / 2
    operands: list[tuple[Relation, Cell]] = [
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
