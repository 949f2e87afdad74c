"""Tablepedia's three rules, which give each level of headers one role (Yu et al., 2020, 3.2).

1. Indication: a heading such as "Method" tells the role of the names under it.
2. Consistency: the names of a level share a role, so their evidence is pooled.
3. Completeness: a score has one method, one dataset and one metric, in its headers or its caption.

They are weighed together: the roles of all levels are chosen at once, for the highest total.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import product

from crossfoot.core.results import Role
from crossfoot.model.evidence import words
from crossfoot.model.evidence.cues import RoleSource
from crossfoot.model.evidence.labels import read_label
from crossfoot.model.evidence.layout import Axis, Layout, Level
from crossfoot.model.evidence.settings import is_size_heading

ROLES: tuple[Role, ...] = ("method", "dataset", "metric", "other")
Scores = dict[Role, float]

_HEADING = 3.0
_SIDE_HEADING = 1.2
_COVERED: Scores = {"method": 2.0, "dataset": 1.0, "metric": 1.2}
_REPEATED: Scores = {"method": 0.8, "dataset": 0.5, "metric": 1.5}
_USUAL_SIDE: dict[Axis, Scores] = {
    "row": {"method": 0.8, "dataset": 0.3, "metric": -0.6, "other": -0.3},
    "column": {"method": 0.0, "dataset": 0.3, "metric": 0.0, "other": -0.3},
    "section": {"method": -1.5, "dataset": -1.5, "metric": -1.5, "other": 0.5},
}
_MOST_LEVELS = 6  # that are weighed together; 4 ** 6 choices


@dataclass(frozen=True, slots=True)
class Choice:
    role: Role
    evidence: float  # its lead over the other roles before the third rule; negative if it trailed


def choose_roles(
    layout: Layout, sources: Sequence[RoleSource], in_caption: Collection[Role]
) -> dict[Level, Choice]:
    scores = {level: _weigh(level, sources) for level in layout.levels if _names(level)}
    if level := _level_with_winner(layout, scores):
        scores[level]["method"] += 1.0
    weighed = sorted(scores, key=lambda level: -len(_names(level)))[:_MOST_LEVELS]
    best = max(
        product(ROLES, repeat=len(weighed)),
        key=lambda roles: (
            sum(scores[level][role] for level, role in zip(weighed, roles, strict=True))
            + _completeness(weighed, roles, in_caption)
        ),
    )
    choices = dict.fromkeys(layout.levels, Choice("other", 0.0))
    for level, role in zip(weighed, best, strict=True):
        rival = max(score for other, score in scores[level].items() if other != role)
        choices[level] = Choice(role, scores[level][role] - rival)
    return choices


def _names(level: Level) -> list[str]:
    """The headers of a level that may be names. Settings and sizes have no say in its role."""
    texts = dict.fromkeys(header.cell.text for header in level.headers)
    return [text for text in texts if read_label(text).kind in ("name", "metric")]


def _weigh(level: Level, sources: Sequence[RoleSource]) -> Scores:
    scores = dict(_USUAL_SIDE[level.axis])
    for heading, weight in ((level.heading, _HEADING), (level.side_heading, _SIDE_HEADING)):
        if role := words.indicated_role(heading):
            scores[role] += weight
        elif words.heads_parts(heading) and heading == level.heading:
            scores["dataset"] += weight / 2
    if is_size_heading(level.heading):
        scores["other"] += _HEADING
    names = _names(level)
    pooled: Scores = dict.fromkeys(ROLES, 0.0)
    for name in names:
        for source in sources:
            for role, weight in source(name).items():
                pooled[role] += weight
    # A few known names speak for many unknown ones, so a long level isn't averaged flat.
    return {role: scores[role] + pooled[role] / len(names) ** 0.75 for role in ROLES}


def _completeness(
    levels: list[Level], roles: Sequence[Role], in_caption: Collection[Role]
) -> float:
    total = 0.0
    for role, bonus in _COVERED.items():
        axes = [level.axis for level, chosen in zip(levels, roles, strict=True) if chosen == role]
        if axes:
            total += 0.3 * bonus if role in in_caption else bonus
            # Tiers of one side may share a name between them; rows and columns hardly do.
            total -= _REPEATED[role] * (len(axes) - 1 + ({"row", "column"} <= set(axes)))
    return total


def _level_with_winner(layout: Layout, levels: Collection[Level]) -> Level | None:
    """Bold marks the best method, so most bold figures lie under one name of that level."""
    bold = [slot for slot in layout.slots if slot.cell.bold]
    if not 2 <= len(bold) <= len(layout.slots) / 2:
        return None
    counts = Counter((header.level, header.cell.text) for slot in bold for header in slot.headers)
    shares = {
        level: count / len(bold) - 1 / len(_names(level))
        for (level, _), count in reversed(counts.most_common())
        if level in levels
    }
    return max(shares, key=shares.__getitem__) if max(shares.values(), default=0) > 0.25 else None
