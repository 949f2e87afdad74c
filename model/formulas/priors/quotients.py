"""What headers and formats suggest about ratios and growth rates."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import mode
from typing import Literal

import numpy as np

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.network.inference import MIXTURE_WEIGHT, Prediction
from crossfoot.model.formulas.network.proposals import rate_operands
from crossfoot.model.formulas.priors.features import overlap
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import Frame, Indices
from crossfoot.model.formulas.table.periods import compared

QuotientType = Literal["ratio", "growth", "sum"]

REACH = 60  # lines on either side of a rate in which its operands are sought
_QUARTER = re.compile(r"Q[1-4]|[1-4]Q", re.IGNORECASE)
_PERCENT = pattern("<unit.percent>")
_MOST_LINES = 200
_FAINT = 0.02
_RATES: dict[QuotientType, ResultType] = {"ratio": ResultType.RATIO, "growth": ResultType.GROWTH}


@dataclass(frozen=True, eq=False)
class Quotient:
    """In each lane, the line `top` against a base: over it, its growth on it, or less it."""

    type: QuotientType
    top: int
    base: int | Indices  # a line, or one for each lane
    scale: int
    prior: float
    base_lanes: Indices | None = None  # for each lane, where its base is if elsewhere; -1 for none
    swapped: bool = False  # `top` is the old value, and the base the new one

    def places(self, lanes: Indices) -> Indices:
        """Four rows: the first operand's line and lane, then the second's."""
        own = [np.full(len(lanes), self.top), lanes]
        base = [
            np.full(len(lanes), self.base) if isinstance(self.base, int) else self.base[lanes],
            lanes if self.base_lanes is None else self.base_lanes[lanes],
        ]
        return np.array(base + own if self.swapped else own + base)

    def lines(self, result: int) -> frozenset[int]:
        return frozenset((result, self.top, self.base if isinstance(self.base, int) else -1))


class Expectations:
    """`totals` and `total_lanes` are the lines and the lanes that are known to be sums."""

    def __init__(
        self, frame: Frame, totals: set[int], total_lanes: set[int], prediction: Prediction | None
    ) -> None:
        self.frame = frame
        self.prediction = prediction
        self.totals = totals
        named = {i for i, lane in enumerate(frame.lanes) if lane.has(Cue.TOTAL | Cue.SUBTOTAL)}
        self.total_lanes = sorted(total_lanes | named)
        self._decimals = mode(line.decimals for line in frame.lines)
        self._all_percent = sum(line.is_percent for line in frame.lines) > 0.85 * len(frame.lines)

    def likelihood(self, index: int) -> float:
        """How probable it is that a line is computed by division."""
        rates = (
            self.prediction.lines[index, list(_RATES.values())].sum() if self.prediction else 0.0
        )
        return max(self._by_rule(index), MIXTURE_WEIGHT * min(rates, 1) if rates > _FAINT else 0)

    def _by_rule(self, index: int) -> float:
        line = self.frame.lines[index]
        named = line.is_under(Cue.RATE | Cue.SHARE | Cue.CHANGE | Cue.IMPROVEMENT)
        percent = line.percent > 0.5 and not self._all_percent
        if percent:
            return 0.7 if named else 0.4
        finer = line.decimals > self._decimals
        if line.has(Cue.RATE | Cue.SHARE | Cue.IMPROVEMENT) or (named and not self.frame.down):
            return 0.3
        if line.has(Cue.PER_UNIT | Cue.AVERAGE):
            return 0.2 if finer else 0.03
        return 0.02 if finer else 0.001 if line.decimals and len(self.frame.lines) < REACH else 0.0

    def likely_lines(self) -> list[int]:
        likelihoods = {i: p for i in range(len(self.frame.lines)) if (p := self.likelihood(i))}
        return sorted(likelihoods, key=lambda i: (-likelihoods[i], -i))[:_MOST_LINES]

    def scales(self, index: int) -> tuple[int, ...]:
        return (100,) if self.frame.lines[index].percent > 0.5 else (100, 1)

    def amounts_near(self, index: int) -> list[int]:
        """The lines that a rate may be computed from, nearest first and those before it first."""
        lines = self.frame.lines
        near = [
            *range(index - 1, max(index - REACH, -1), -1),
            *range(index + 1, min(index + REACH, len(lines))),
        ]
        return [i for i in near if self._all_percent or not lines[i].is_percent]

    @cached_property
    def total_maps(self) -> list[Indices]:
        """For each lane, the total at or after it; and the total at or before it."""
        lanes = np.arange(len(self.frame.lanes))
        totals = np.array([*self.total_lanes, -1])
        after = totals[totals[:-1].searchsorted(lanes)]
        return [after, totals[totals[:-1].searchsorted(lanes, side="right") - 1]]

    def lagged(self, lag: int) -> Indices:
        lanes = np.arange(len(self.frame.lanes)) - lag
        return np.where((lanes >= 0) & (lanes < len(lanes)), lanes, -1)

    def guesses(self, index: int) -> list[Quotient]:
        """What a reader would take a line of percentages for, without the values."""
        if self.prediction is None:
            return self._guesses_by_rule(index)
        shares = [
            (1 - MIXTURE_WEIGHT, self._guesses_by_rule(index)),
            (MIXTURE_WEIGHT, self._proposed(index, self.prediction)),
        ]
        lanes = np.flatnonzero(self.frame.figures.present[index])
        pooled: dict[tuple[str, int, bytes], Quotient] = {}
        for share, guesses in shares:
            for key, guess in {
                (it.type, it.scale, it.places(lanes).tobytes()): it for it in guesses
            }.items():
                earlier = pooled[key].prior if key in pooled else 0.0
                pooled[key] = replace(guess, prior=earlier + share * guess.prior)
        return [guess for guess in pooled.values() if guess.prior > _FAINT / 10]

    def _proposed(self, index: int, prediction: Prediction) -> list[Quotient]:
        maps = self.total_maps if self.total_lanes else []
        return [
            Quotient(name, top, base, scale, prior, base_lanes)
            for name, kind in _RATES.items()
            for top, base, base_lanes, prior in rate_operands(prediction, index, kind, maps)
            for scale in self.scales(index)
        ]

    def _guesses_by_rule(self, index: int) -> list[Quotient]:
        line = self.frame.lines[index]
        amounts = self.amounts_near(index)
        if (
            not amounts
            or line.currency
            or not (line.percent > 0.5 or line.is_under(Cue.RATE | Cue.SHARE))
        ):
            return []
        if line.is_under(Cue.CHANGE) and not line.has(Cue.SHARE):
            return list(self._growth_guesses(index, amounts))
        return list(self._ratio_guesses(index, amounts))

    def _growth_guesses(self, index: int, amounts: list[int]) -> Iterator[Quotient]:
        lines, lanes = self.frame.lines, self.frame.lanes
        pair = compared(lines, index)
        if pair and (not self.frame.down or all(lines[i].year for i in pair)):
            yield Quotient("growth", *pair, 100, 0.75)
        elif self.frame.down and len(lanes) > 1:
            source = self._named(index, amounts)
            quarterly = _QUARTER.search(lanes[0].label) and "q" not in lines[index].words
            lag = 4 if quarterly and len(lanes) > 4 else 1
            newest_first = (lanes[0].year or 0) > (lanes[-1].year or 9999)
            yield Quotient(
                "growth", source, source, 100, 0.45, self.lagged(-lag if newest_first else lag)
            )

    def _ratio_guesses(self, index: int, amounts: list[int]) -> Iterator[Quotient]:
        lines = self.frame.lines
        line = lines[index]
        if not self.frame.down:
            if self.total_lanes and amounts[0] == index - 1:
                is_bare = _PERCENT.fullmatch(" ".join(line.words))
                prior = 0.6 if line.has(Cue.SHARE) or is_bare else 0.2
                yield Quotient("ratio", index - 1, index - 1, 100, prior, self.total_maps[0])
            return
        sales = [
            i for i in sorted(amounts) if lines[i].has(Cue.REVENUE) and not lines[i].has(Cue.COST)
        ]
        if sales and (line.has(Cue.SHARE) or line.has(Cue.PROFIT)):
            base = next((i for i in sales if i in self.totals or lines[i].has(Cue.TOTAL)), sales[0])
            others = [i for i in amounts if i not in sales] if line.has(Cue.PROFIT) else []
            top = self._named(index, others) if others else amounts[0]
            if top != base:
                yield Quotient("ratio", top, base, 100, 0.5)

    def _named(self, index: int, among: list[int]) -> int:
        """The line whose label is most like this one's, or else the first."""
        lines = self.frame.lines
        return max(among, key=lambda i: overlap(lines[index].label, lines[i].label))
