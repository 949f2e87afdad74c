"""The shapes that a sum may take, each with its cost: how unusual it is, in nats.

A pattern gives +1, -1 or 0 to each of the lines next to a total, nearest first.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from crossfoot.model.formulas.table.frames import Floats

Pattern = tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Family:
    reach: int  # how many lines it looks at
    shapes: Callable[[int], Iterator[Pattern]]


def _runs(reach: int) -> Iterator[Pattern]:
    """Neighbouring lines, all added, next to the total or some way off."""
    for gap in range(min(reach, 14)):
        for length in range(2, reach - gap + 1):
            yield (0,) * gap + (1,) * length


def _adjoining_runs(reach: int) -> Iterator[Pattern]:
    for length in range(2, reach + 1):
        yield (1,) * length


def _broken_runs(reach: int) -> Iterator[Pattern]:
    """A run in which one stretch is subtracted or left out."""
    for length in range(2, reach + 1):
        for start, end in combinations(range(length + 1), 2):
            if end - start < length and (start == 0 or end - start <= 3 or end == length - 1):
                for inner in (-1, 0):
                    yield (1,) * start + (inner,) * (end - start) + (1,) * (length - end)


def _any_choice(reach: int) -> Iterator[Pattern]:
    return product((1, -1, 0), repeat=reach)


def _any_signs(reach: int) -> Iterator[Pattern]:
    for length in range(6, reach):
        for signs in product((1, -1), repeat=length):
            yield (*signs, 1)


def _scattered(count: int, reach: int, signs: list[Pattern]) -> Iterator[Pattern]:
    for places in combinations(range(reach), count):
        for chosen in signs:
            pattern = [0] * reach
            for place, sign in zip(places, chosen, strict=True):
                pattern[place] = sign
            yield tuple(pattern)


def _pairs(reach: int) -> Iterator[Pattern]:
    return _scattered(2, reach, [(1, 1), (-1, 1), (1, -1)])


def _triples(reach: int) -> Iterator[Pattern]:
    return _scattered(3, reach, [(1, 1, 1), (-1, -1, 1), (-1, 1, 1), (1, -1, 1)])


RUNS = Family(48, _runs)
ADJOINING_RUNS = Family(RUNS.reach, _adjoining_runs)
BROKEN_RUNS = Family(20, _broken_runs)
ANY_CHOICE = Family(6, _any_choice)
ANY_SIGNS = Family(10, _any_signs)
PAIRS = Family(28, _pairs)
TRIPLES = Family(12, _triples)


def patterns(
    families: tuple[Family, ...], size: int, budget: float
) -> tuple[Floats, Floats, Floats]:
    """The patterns that fit in `size` lines and in the budget: signs, their sizes, and costs."""
    signs, used, costs = _fitting(families, min(size, max(family.reach for family in families)))
    count = costs.searchsorted(budget)
    return signs[:count], used[:count], costs[:count]


@cache
def _fitting(families: tuple[Family, ...], size: int) -> tuple[Floats, Floats, Floats]:
    signs, costs, lengths = _all_patterns(families)
    fitting = lengths <= size
    signs = np.ascontiguousarray(signs[fitting, :size])
    return signs, np.abs(signs), costs[fitting]


@cache
def _all_patterns(families: tuple[Family, ...]) -> tuple[Floats, Floats, Floats]:
    width = max(family.reach for family in families)
    shapes = {
        shape + (0,) * (width - len(shape))
        for family in families
        for shape in family.shapes(family.reach)
        if 1 in shape and len(shape) - shape.count(0) > 1
    }
    signs = np.array(sorted(shapes), dtype=float)
    costs = cost_of(signs)
    order = np.argsort(costs, kind="stable")
    lengths = width - np.argmax(signs[:, ::-1] != 0, axis=1)
    return signs[order], costs[order], lengths[order].astype(float)


def cost_of(signs: Floats) -> Floats:
    """Length, gaps and changes of sign each make a pattern one of more that might fit."""
    used = signs != 0
    count = used.sum(axis=1)
    first = used.argmax(axis=1)
    last = signs.shape[1] - 1 - used[:, ::-1].argmax(axis=1)
    holes = (used[:, 1:] & ~used[:, :-1]).sum(axis=1) - (first > 0)
    skipped = last - first + 1 - count
    cost = 1.2 * np.log(count) + np.where(first > 0, 2.5, 0) + 1.2 * np.log(np.maximum(first, 1))
    cost += holes * (2.5 + 1.2 * np.log(np.maximum(skipped / np.maximum(holes, 1), 1)))
    minus = (signs < 0).sum(axis=1)
    leads = signs[np.arange(len(signs)), last] > 0
    rest_subtracted = leads & (minus == count - 1)
    mixed = 1.5 + 0.6 * np.minimum(count, 2 + 3 * np.minimum(minus, count - minus)) + ~leads * 0.5
    total: Floats = cost + np.where(minus == 0, 0, np.where(rest_subtracted, 1.2, mixed))
    return total
