"""Whether figures bear a formula out, and how unlikely that would be by chance.

Evidence is a likelihood ratio: how much more probable the printed figures are if the table means
the formula than if it doesn't. Six digits that agree are worth about a million; `2 + 1 = 3`, two.
"""

from dataclasses import dataclass

import numpy as np

from crossfoot.model.formulas.table.frames import Flags, Floats

# A true formula runs through nearly all lanes, most of them, or a few: (share, its probability).
_COVERAGE = np.array([0.98, 0.75, 0.35, 0.08])
_COVERAGE_WEIGHT = np.array([0.8, 0.15, 0.045, 0.005])
_DISTRUST = 0.3
_NEIGHBOURS = 10
_CHANCE_OF_REPEAT = 0.08
_CHANCE_OF_NIL = 0.25
_CHANCE_OF_SLIP = 3e-5  # of a misprint, and of that one among the hundreds that a figure can have
_TINY = 1e-40
FLOAT_ERROR = 1e-14


@dataclass(frozen=True)
class Fit:
    """How candidates fare, as matrices of candidates by lanes."""

    tested: Flags
    holds: Flags
    ratio: Floats  # the likelihood ratio; where it doesn't hold, 0 unless a slip explains that


def chance_density(value: Floats, step: Floats, grain: Floats) -> Floats:
    """For each figure, the probability density of its value if no formula gave it.

    It may be of any size, but is often close to one of the lines before it, or the same.
    """
    size = np.abs(value)
    unit = np.maximum(step, _TINY)
    earlier = np.arange(len(value))[:, None] - np.arange(1, min(len(value), _NEIGHBOURS) + 1)
    exists = (earlier >= 0)[:, :, None] & (size[earlier] > 0)
    distance = np.abs(size[earlier] - size[:, None])
    nearness = np.where(exists, 1 / (distance + 2 * unit[:, None]), 0.0)
    closest = np.log1p(nearness * size[:, None]).sum(axis=2).argmax(axis=1)
    density = 0.12 / (size + unit) + 0.12 * nearness[np.arange(len(value)), closest]
    # Round figures are few, so they meet more often.
    finest = np.where(grain > 0, grain, np.inf).min(axis=0)
    density *= np.maximum(np.sqrt(grain * np.minimum(finest, grain)) / unit, 1)
    repeats = (exists & (distance == 0)).any(axis=1)
    least = np.where(size == 0, _CHANCE_OF_NIL, np.where(repeats, _CHANCE_OF_REPEAT, 0))
    chance: Floats = np.maximum(density, least / unit)
    return chance


def fit_sums(
    signs: Floats, value: Floats, step: Floats, total: tuple[Floats, Floats, Floats]
) -> Fit:
    """Fit signed sums (candidates by parts) to a total, given as value, step and chance density."""
    target, target_step, chance = total
    used = np.abs(signs)
    count = used @ (value != 0)
    residual = target - signs @ value
    width = used @ step + target_step
    # Truncation moves every figure towards zero, by half a step on average.
    drift = (signs @ (np.sign(value) * step) - np.sign(target) * target_step) / 2
    slack = width / 2 + np.abs(value).max(axis=0) * FLOAT_ERROR
    holds = (np.abs(residual) <= slack) | (np.abs(residual - drift) < slack - target_step / 100)

    unit = np.maximum(width / (used @ (step > 0) + 1), _TINY)
    variance = (count + 1) / 12 + 0.05
    rounded = 0.4 * _normal(residual / unit, variance) + 0.002 / (count + 1)
    rounded += 0.05 * _normal((residual - drift) / unit, variance)
    # A total is rarely printed with more digits than its parts.
    rounded *= np.minimum(target_step / unit, 1) / unit
    exact = np.abs(residual) <= target_step / 100
    ratio = np.maximum((0.55 * exact / np.maximum(target_step, _TINY) + rounded) / chance, 0.1)
    # Among figures of one size, as scores or a smooth series, a + b - c is near d by nature.
    alike = used @ (np.abs(value - target) < 0.3 * np.abs(target))
    ratio = np.where((alike == count) & (count > 1), ratio**0.3, ratio)
    if not holds.all():
        last_digit = np.maximum(target_step, _TINY)
        slipped = _is_slip(np.abs(residual) / last_digit) * _CHANCE_OF_SLIP / (chance * last_digit)
        ratio = np.where(holds, ratio, slipped)
    return Fit(count > 0, holds, ratio)


def _is_slip(gap: Floats) -> Flags:
    """Whether one wrong digit or two transposed would make such a gap, counted in last digits.

    Among long figures that is evidence for the sum, although it doesn't hold.
    """
    whole = np.rint(np.maximum(gap, 1))
    second_digit = 10 ** (np.floor(np.log10(whole)) - 1)
    leading, rest = np.divmod(whole, second_digit)
    slip: Flags = (whole >= 20) & (rest == 0) & ((leading % 10 == 0) | (leading % 9 == 0))
    return slip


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
    if loose is not None and loose.mean() < 0.7:
        each = np.where(loose, np.maximum(each, 0.7), each)
    repeats = np.tril(printed[:, None] == printed, -1).any(axis=1)
    totals = (np.log(each) * fit.tested) @ np.where(repeats, 0.3, 1.0)
    best = totals.max(axis=0)
    evidence: Floats = best + np.log(_COVERAGE_WEIGHT @ np.exp(totals - best))
    return evidence


def posterior(priors: Floats, no_formula: Floats | float, evidence: Floats) -> Floats:
    """Log-odds that each candidate is meant.

    Real figures repeat and follow each other in more ways than `chance_density` knows, and a wide
    search finds them all. So an unexpected formula pays for its small prior with interest.
    """
    log_odds: Floats = (1 + _DISTRUST) * np.log(priors) - np.log(no_formula) + evidence
    return log_odds


def _normal(x: Floats, variance: Floats) -> Floats:
    density: Floats = np.exp(-x * x / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    return density
