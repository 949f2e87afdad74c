"""The three rules over a whole corpus at once: from the names labelled so far to all the others.

The weights are those of `rules`, but this gives each level's odds rather than one choice, so that
the bootstrapping can take the surest names first.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import cache
from itertools import product
from typing import Literal

import numpy as np

from crossfoot.model.evidence.learning.arrays import Floats, Indices, softmax, sum_by
from crossfoot.model.evidence.learning.classifier import CLASSES
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.roles import rules
from crossfoot.model.evidence.roles.rules import ROLES
from crossfoot.model.evidence.tables.levels import Axis, Level

Rule = Literal["indication", "consistency", "completeness"]
RULES: tuple[Rule, ...] = ("indication", "consistency", "completeness")
_LABEL = 3.0  # the weight of a labelled name
_NEVER = -30.0


class RuleVotes:
    """Without `cues`, it knows no list of names, no traits of a level, and no role "other"."""

    def __init__(self, corpus: Corpus, used: Collection[Rule], *, cues: bool) -> None:
        self._used = used
        levels = [level for table in corpus.tables for level in table.levels]
        self._sizes = np.array([len(level.names) for level in levels])
        # A place is one name in one level.
        self._names = np.array([corpus.index[name] for level in levels for name in level.names])
        self._levels = np.repeat(np.arange(len(levels)), self._sizes)
        self._indicated = np.array([level.indicated for level in levels])
        self._cued = np.array([level.cued if cues else (0, 0, 0, _NEVER) for level in levels])
        self._in_caption = np.array(
            [[cues and role in t.in_caption for role in ROLES[:CLASSES]] for t in corpus.tables]
        )
        pairs = [(table, name) for table, names in enumerate(corpus.captioned) for name in names]
        self._captioned = np.array([] if cues else pairs, np.intp).reshape(-1, 2)
        self._first_level = np.cumsum([0] + [len(table.levels) for table in corpus.tables])
        self._templates: dict[tuple[Axis, ...], list[int]] = defaultdict(list)
        for index, table in enumerate(corpus.tables):
            self._templates[tuple(level.axis for level in table.levels)].append(index)

    def of_names(self, labels: Indices) -> Floats:
        """The log odds of each role for each name. They grow with the levels that agree."""
        return self._mean_votes(labels, smoothing=1e-4) * np.sqrt(np.bincount(self._names))[:, None]

    def consensus(self, labels: Indices) -> Floats:
        """The mean of those odds, where no level is so sure that it outweighs several others."""
        return self._mean_votes(labels, smoothing=0.1)

    def _mean_votes(self, labels: Indices, smoothing: float) -> Floats:
        votes = np.log(softmax(self._of_levels(labels)) + smoothing)[self._levels]
        return sum_by(self._names, votes, len(labels)) / np.bincount(self._names)[:, None]

    def _of_levels(self, labels: Indices) -> Floats:
        known = _LABEL * (labels[self._names, None] == np.arange(len(ROLES)))
        pooled = sum_by(self._levels, known, len(self._sizes)) / self._sizes[:, None] ** 0.75
        indicated = self._indicated * ("indication" in self._used)
        odds: Floats = self._cued + indicated + pooled * ("consistency" in self._used)
        if "completeness" in self._used:
            odds += self._from_other_levels(self._cued + indicated + pooled, labels)
        return odds

    def _from_other_levels(self, own: Floats, labels: Indices) -> Floats:
        """What the third rule adds to each level's odds, given those of its table's others."""
        added = np.zeros_like(own)
        in_caption = self._caption_roles(labels) @ (1 << np.arange(CLASSES))
        for axes, tables in self._templates.items():
            choices, completeness = _choices(axes)
            levels = self._first_level[tables, None] + np.arange(len(axes))
            scores = own[levels].reshape(len(tables), -1)
            totals = scores @ choices.T + completeness[in_caption[tables]]
            marginals = np.log(softmax(totals) @ choices + 1e-300)
            added[levels] = (marginals - scores).reshape(*levels.shape, len(ROLES))
        return added

    def _caption_roles(self, labels: Indices) -> Indices:
        filled = self._in_caption.astype(np.intp)
        tables, names = self._captioned.T
        # A caption names methods that are in the table too, so they fill no gap.
        for role in (ROLES.index("dataset"), ROLES.index("metric")):
            filled[tables[labels[names] == role], role] = 1
        return filled


@cache
def _choices(axes: tuple[Axis, ...]) -> tuple[Floats, Floats]:
    """Every way to give roles to a template's levels, one-hot, and the third rule's weight for it.

    The weights have a row for each set of roles in the caption, numbered by its bits.
    """
    levels = [Level(axis) for axis in axes]
    ways = list(product(range(len(ROLES)), repeat=len(axes)))
    chosen = [{level: ROLES[i] for level, i in zip(levels, way, strict=True)} for way in ways]
    captions = [[ROLES[i] for i in range(CLASSES) if bits >> i & 1] for bits in range(1 << CLASSES)]
    weights = [[rules.completeness(roles, caption) for roles in chosen] for caption in captions]
    return np.eye(len(ROLES))[np.array(ways)].reshape(len(ways), -1), np.array(weights)
