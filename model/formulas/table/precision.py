"""Figures that are coarser than their digits: thousands printed in full, and translations."""

from collections.abc import Iterator, Mapping
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from crossfoot.core.lexicon.units import currencies_in
from crossfoot.model.formulas.table.lines import Line

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

_MOST = 0.8  # of the figures, since one may be misprinted or of another kind
_FEWEST = 4
_MOST_COLUMNS = 24


def in_full_steps(value: Floats, step: Floats) -> Floats:
    """4,481,000 among its like was rounded to thousands. A budget's 12,000 may well be exact."""
    whole = np.abs(value[(step == 1) & (np.abs(value) >= 1000)])
    for unit in (1e6, 1e3):
        if len(whole) >= _FEWEST and np.median(whole) >= 100 * unit and _most(whole % unit == 0):
            is_round = (step == 1) & (value % unit == 0)
            return np.where(is_round & ~_has_odd_figure(is_round, step, value), unit, step)
    return step


def _has_odd_figure(is_round: Flags, step: Floats, value: Floats) -> Flags:
    """The columns in which a figure has more digits than its row: rounding must not excuse it."""
    is_odd = (step == 1) & ~is_round & (np.abs(value) >= 1000)
    is_other_kind = (is_odd.sum(axis=1) > 1) & ~(is_round & (value != 0)).any(axis=1)
    odd: Flags = (is_odd & ~is_other_kind[:, None]).any(axis=0)
    return odd


def translations(
    value: Floats, step: Floats, columns: list[Line]
) -> Iterator[tuple[int, set[str], float]]:
    """Each column that is another in a second currency: that currency's names, and its step."""
    named = {at: names for at, it in enumerate(columns[:_MOST_COLUMNS]) if (names := _names(it))}
    for source, target in permutations(named, 2):
        rows = (value[:, source] != 0) & (value[:, target] != 0)
        if named[source] & named[target] or rows.sum() < _FEWEST - 1:
            continue
        original, translated = value[rows, source], value[rows, target]
        largest = np.argsort(-np.abs(original))[: len(original) // 2 + 1]
        rate = float(np.median(translated[largest] / original[largest]))
        coarse, own = rate * float(np.median(step[rows, source])), step[rows, target]
        fits = np.abs(translated - rate * original) <= 2 * coarse + own
        if coarse >= np.median(own) > 0 and rate > 1.001 and _most(fits):
            yield target, named[target], coarse


def translated_steps(
    value: Floats, step: Floats, columns: list[Line], unit: str, known: Mapping[str, float]
) -> Floats:
    """`known` are the steps that the document's other tables show for a currency."""
    least = {at: coarse for at, _, coarse in translations(value, step, columns)}
    for at, column in enumerate(columns if known else ()):
        names = _names(column) or currencies_in(unit)
        least.setdefault(at, max((known.get(name, 0) for name in names), default=0))
    floor = np.array([least.get(at, 0) for at in range(len(columns))])
    return np.where(step >= 1, np.maximum(step, floor), step)


def _names(column: Line) -> set[str]:
    return currencies_in(f"{column.group} {column.label}") | column.symbols


def _most(marks: Flags) -> bool:
    return bool(marks.mean() >= _MOST)
