"""Earnings and the like per share: an amount over a number of shares, each in its own scale."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.search.identities.checks import (
    Check,
    Identity,
    Operands,
    first_holding,
)
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame
from crossfoot.model.formulas.table.lines import Line

_PER_SHARE = pattern("<share.per>")
_COUNT = pattern("<share.count>")
_SHARED = pattern("<share.amount>")
_DILUTED = pattern("<share.diluted>")
# Amounts and shares are each in units, thousands or millions, and the result may be in cents.
_POWERS = [thousands + cents for thousands in (-6, -3, 0, 3, 6) for cents in (0, 2)]
_MOST_LINES = 200
_MOST_CANDIDATES = 12
_PRIOR = 1.0
_REASON = "It isn't the amount over the number of shares, which may both have been adjusted"


def per_share(context: Context) -> Iterator[Identity]:
    for frame in context.frames:
        lines = {at: it for at, it in enumerate(frame.lines[:_MOST_LINES]) if not it.is_percent}
        counts = [at for at, it in lines.items() if _counts_shares(it)]
        counts += [
            at + 1 for at in counts if at + 1 in lines and _DILUTED.fullmatch(lines[at + 1].label)
        ]
        others = {at: it for at, it in lines.items() if counts and at not in counts}
        amounts = [at for at, it in others.items() if _is_shared(it)]
        for line in (at for at, it in others.items() if _is_per_share(it)):
            checks = _checks(frame, line, _nearest(amounts, line), _nearest(counts, line))
            yield Identity(frame, checks, _REASON, is_additional=True, has_exceptions=True)


def _counts_shares(line: Line) -> bool:
    """Under a heading that names shares, "Basic earnings per share" may label either kind."""
    return bool(_COUNT.search(line.label) or (line.decimals < 2 and _COUNT.search(line.group)))


def _is_per_share(line: Line) -> bool:
    return bool(_PER_SHARE.search(line.label) or (line.decimals and _PER_SHARE.search(line.group)))


def _is_shared(line: Line) -> bool:
    is_named_so = line.is_under(Cue.PROFIT) or _SHARED.search(f"{line.group} {line.label}")
    return bool(is_named_so or not line.label) and not (line.decimals > 1 and _is_per_share(line))


def _nearest(lines: list[int], line: int) -> list[int]:
    return sorted(lines, key=lambda at: (at > line, abs(at - line)))[:_MOST_CANDIDATES]


def _checks(frame: Frame, line: int, amounts: list[int], counts: list[int]) -> list[Check]:
    """By the pair of lines and the scale that give the figure in the most lanes."""
    figures = frame.figures
    is_diluted = _is_diluted(frame.lines[line])
    own = [at for at in counts if _is_diluted(frame.lines[at]) == is_diluted] or counts
    lanes = np.flatnonzero((figures.value[line] != 0) & ~figures.percent[line]).tolist()
    lanes = [it for it in lanes if not frame.lanes[it].is_under(Cue.CHANGE)] or lanes
    readings = (
        list(_tried(frame, line, lanes, [pair], scale))
        for pair in product(amounts, own)
        for scale in _scales(frame, line, pair, lanes)
    )
    checks = max(readings, key=_merit, default=[])
    if 2 * sum(it.holds for it in checks) < len(checks):
        return []
    return [first_holding(_variants(frame, it, amounts, own, counts)) for it in checks]


def _variants(
    frame: Frame, check: Check, amounts: list[int], own: list[int], counts: list[int]
) -> Iterator[Check]:
    """Only some years have a discontinued operation, and a year's loss isn't diluted."""
    yield check
    pairs = list(product(amounts, counts if frame.figures.value[check.place] < 0 else own))
    yield from _tried(frame, check.place[0], [check.place[1]], pairs, check.scale)


def _is_diluted(line: Line) -> bool:
    return bool(_DILUTED.search(line.label) or _DILUTED.search(line.group))


def _merit(checks: list[Check]) -> tuple[int, int]:
    exact = (abs(it.gap) <= it.slack / 2 for it in checks)
    return sum(it.holds for it in checks), sum(exact)


def _scales(frame: Frame, line: int, pair: tuple[int, int], lanes: list[int]) -> set[float]:
    """Those by which the pair comes near the figure in some lane. A loss may have no sign."""
    printed, amount, count = frame.figures.value[[line, *pair]][:, lanes]
    usable = (amount != 0) & (count > 0)
    scales = printed[usable] * count[usable] / amount[usable]
    powers = np.log10(np.abs(scales))
    return {
        float(np.copysign(10.0 ** round(power), scale))
        for scale, power in zip(scales.tolist(), powers.tolist(), strict=True)
        if round(power) in _POWERS and abs(power - round(power)) < 0.1
    }


def _tried(
    frame: Frame, line: int, lanes: list[int], pairs: list[tuple[int, int]], scale: float
) -> Iterator[Check]:
    value, step, cell = frame.figures.value, frame.figures.step, frame.figures.cell
    for lane, pair in product(lanes, pairs):
        place, amount, count = ((at, lane) for at in (line, *pair))
        if not value[amount] or value[count] <= 0:
            continue
        computed = float(scale * value[amount] / value[count])
        rounding = abs(step[amount] / value[amount]) + step[count] / value[count]
        # The parts of earnings per share are often made to add up, at the cost of a last digit.
        slack = float(step[place] + abs(computed) * rounding / 2)
        operands: Operands = [("numerator", cell[amount]), ("denominator", cell[count])]
        gap = float(value[place] - computed)
        yield Check("ratio", place, operands, gap, slack, abs(computed), scale=scale, prior=_PRIOR)
