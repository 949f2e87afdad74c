"""Putting items into groups: by a key, or into runs of neighbours."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

T = TypeVar("T")
K = TypeVar("K")


def group_by(items: Iterable[T], key: Callable[[T], K]) -> defaultdict[K, list[T]]:
    """The items under their keys, both in their first order. An unknown key has no items."""
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def runs_of(items: Iterable[T], continues: Callable[[list[T], T], object]) -> list[list[T]]:
    """The items in their order, cut before each one that doesn't continue the run before it."""
    runs: list[list[T]] = []
    for item in items:
        if runs and continues(runs[-1], item):
            runs[-1].append(item)
        else:
            runs.append([item])
    return runs


def consecutive(numbers: Iterable[int]) -> list[range]:
    """The numbers as ranges: 1, 2, 3 and 7 make two."""
    runs = runs_of(sorted(numbers), lambda run, number: number == run[-1] + 1)
    return [range(run[0], run[-1] + 1) for run in runs]
