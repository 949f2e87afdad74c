"""A dot plot that is drawn inside a table, a strip for each row, so that each dot is a link."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from html import escape

from crossfoot.dashboard.components.markup import Html

_MOST_TICKS = 6


@dataclass(frozen=True, slots=True)
class Dot:
    value: float
    tip: str
    address: str
    kind: str = ""  # CSS classes


class DotPlot:
    def __init__(self, values: Iterable[float]) -> None:
        finite = [it for it in values if math.isfinite(it)] or [0.0]
        self.ticks = ticks(min(finite), max(finite))

    def axis(self) -> Html:
        labels = (f'<span style="left:{self._at(it):.2%}">{it:,.10g}</span>' for it in self.ticks)
        return Html(f'<div class="strip axis">{"".join(labels)}</div>')

    def strip(self, dots: Iterable[Dot]) -> Html:
        """The first dot lies on top of the others."""
        placed = [(self._at(it.value), it) for it in dots if math.isfinite(it.value)]
        parts = [f'<s style="left:{self._at(it):.2%}"></s>' for it in self.ticks]
        if placed:
            left, right = min(at for at, _ in placed), max(at for at, _ in placed)
            parts.append(f'<u style="left:{left:.2%};width:{right - left:.2%}"></u>')
        parts += (
            f'<a class="dot {it.kind}" style="left:{at:.2%}" href="{escape(it.address)}" '
            f'title="{escape(it.tip)}"></a>'
            for at, it in reversed(placed)
        )
        return Html(f'<div class="strip">{"".join(parts)}</div>')

    def _at(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])


def ticks(low: float, high: float) -> list[float]:
    """Round numbers that enclose both."""
    if math.isclose(low, high):
        margin = abs(low) / 10 or 1
        low, high = low - margin, high + margin
    least = (high - low) / (_MOST_TICKS - 1)
    magnitude = 10.0 ** math.floor(math.log10(least))
    step = next(it * magnitude for it in (1, 2, 5, 10, 20) if it * magnitude >= least)
    return [at * step for at in range(math.floor(low / step), math.ceil(high / step) + 1)]
