"""Whether figures bear a formula out, and how unlikely that would be by chance.

Evidence is a likelihood ratio: how much more probable the printed figures are if the table means
the formula than if it doesn't. Six digits that agree are worth about a million; `2 + 1 = 3`, two.
"""

from dataclasses import dataclass

import numpy as np

from crossfoot.model.formulas.frames import Flags, Floats

# A true formula runs through nearly all lanes, most of them, or a few: (share, its probability).
_COVERAGE = np.array([0.98, 0.75, 0.35, 0.08])
_COVERAGE_WEIGHT = np.array([0.8, 0.15, 0.045, 0.005])
_COPY_RATIO = 12.0  # a total that repeats its one part: figures are repeated for many reasons
_TINY = 1e-40
FLOAT_ERROR = 1e-14


@dataclass(frozen=True)
class Fit:
    """How candidates fare, as matrices of candidates by lanes."""

    tested: Flags
    holds: Flags
    ratio: Floats  # the likelihood ratio; 0 where it doesn't hold


def fit_sums(
    signs: Floats, parts: tuple[Floats, Floats, Floats], total: tuple[Floats, Floats, Floats]
) -> Fit:
    """Fit signed sums (candidates by parts) to a total. Figures are (value, step, grain)."""
    value, step, grain = parts
    target, target_step, target_grain = total
    used = np.abs(signs)
    count = used @ (value != 0)
    residual = target - signs @ value
    width = used @ step + target_step
    sizes = np.empty((len(signs), len(value) + 2, len(target)))
    sizes[:, 2:] = used[:, :, None] * np.abs(value)
    sizes[:, 0], sizes[:, 1] = np.abs(target), 0.0
    sizes.sort(axis=1)
    largest, third = sizes[:, -1], sizes[:, -3]

    # Truncation moves every figure towards zero by half a step on average.
    drift = (signs @ (np.sign(value) * step) - np.sign(target) * target_step) / 2
    slack = width / 2 + largest * FLOAT_ERROR
    rounded = np.abs(residual) <= slack
    holds = rounded | (np.abs(residual - drift) < slack - target_step / 100)

    unit = np.maximum(width / (used @ (step > 0) + 1), _TINY)
    variance = (count + 1) / 12 + 0.05
    off = residual / unit
    density = 0.55 * (np.abs(off) < 0.01) + 0.4 * _normal(off, variance)
    density += 0.05 * _normal(off - drift / unit, variance) + 0.002 / (count + 1)
    # Two lines are often nearly equal anyway. Then only the third largest figure is a surprise.
    spread = 1 / (0.85 / (largest + _TINY) + 0.15 / (third + _TINY))
    grains = np.where((used[:, :, None] > 0) & (grain > 0), grain, np.inf).min(axis=1)
    finest = np.minimum(grains, np.where(target_grain > 0, target_grain, np.inf))
    ratio = np.maximum(density * 1.5 * spread / np.maximum(finest, unit), 0.3)
    copy = np.where(np.abs(off) < 0.01, np.minimum(1 + largest / unit, _COPY_RATIO), 0.5)
    ratio = np.where(third > 0, ratio, copy)
    return Fit(tested=count > 0, holds=holds, ratio=np.where(holds, ratio, 0.0))


def fit_estimates(computed: Floats, slack: Floats, printed: Floats, spread: Floats) -> Fit:
    """Fit values known to within `slack` to printed ones that might lie anywhere in `spread`.

    A value that can't be computed is NaN.
    """
    distance = np.abs(computed - printed)
    holds = distance <= slack * (1 + 1e-9)
    closeness = 1.5 - distance / (slack + _TINY)
    ratio = np.maximum(closeness * spread / (2 * slack + _TINY), 0.5)
    return Fit(tested=np.isfinite(computed), holds=holds, ratio=np.where(holds, ratio, 0.0))


def weigh(fit: Fit, printed: Floats, loose: Flags | None = None) -> Floats:
    """Each candidate's evidence over all lanes, in nats.

    A failure counts for little in a `loose` lane, and a figure that repeats proves little more.
    """
    coverage = _COVERAGE[:, None, None]
    each = coverage * fit.ratio + (1 - coverage)
    if loose is not None:
        each = np.where(loose, np.maximum(each, 0.7), each)
    repeats = np.tril(printed[:, None] == printed, -1).any(axis=1)
    totals = (np.log(each) * fit.tested) @ np.where(repeats, 0.3, 1.0)
    best = totals.max(axis=0)
    evidence: Floats = best + np.log(_COVERAGE_WEIGHT @ np.exp(totals - best))
    return evidence


def _normal(x: Floats, variance: Floats) -> Floats:
    density: Floats = np.exp(-x * x / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    return density
