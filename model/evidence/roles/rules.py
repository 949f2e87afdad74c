"""Tablepedia's three rules, which give each level of headers one role (Yu et al., 2020, 3.2).

1. Indication: a heading such as "Method" tells the role of the names under it.
2. Consistency: the names of a level share a role, so their evidence is pooled.
3. Completeness: a score has one method, one dataset and one metric, in its headers or its caption.

They are weighed together: the roles of all levels are chosen at once, for the highest total.
Weights are roughly log odds.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import product

from crossfoot.core.results import Role
from crossfoot.model.evidence.identity import words
from crossfoot.model.evidence.identity.settings import is_size_heading
from crossfoot.model.evidence.roles.cues import RoleSource, Weights
from crossfoot.model.evidence.roles.traits import names_of, traits_of
from crossfoot.model.evidence.tables.levels import Layout, Level

ROLES: tuple[Role, ...] = ("method", "dataset", "metric", "other")
Scores = dict[Role, float]
_Evidence = Callable[[str], list[Weights]]

_HEADING = 2.5
_PLAIN_HEADING = 4.0  # "Method" or "Model", rather than "Network" or "Query model"
_SIDE_HEADING = 1.0
_TRAINED_ON = 16.0  # more than the names of well-known datasets weigh together
_TRAITS: dict[str, Scores] = {
    "row": {"method": 0.5, "dataset": 0.45, "metric": -1.5, "other": -1.5},
    "column": {"method": -0.4, "dataset": 0.2, "metric": -0.4, "other": -1.5},
    "section": {"method": -3.0, "dataset": -2.5, "metric": -2.5, "other": 1.0},
    "outer tier": {"metric": -1.2},
    "under method families": {"method": 1.8},
    "title over methods": {"method": -3.0},
    "remarks": {"other": 2.5},
    "plain words": {"dataset": 1.0, "metric": 0.6},
    "coined words": {"method": 1.0, "metric": 0.4},
    "acronyms": {"method": 0.4, "dataset": -0.6},
    "long list": {"method": -0.4, "dataset": 0.3},
    "numbered": {"dataset": 1.4, "metric": -0.3},
    "shared stems": {"metric": -0.6},
    "other heading": {"method": -1.2},
    "unlike magnitudes": {"metric": 0.6},
    "beside costs": {"method": -0.5, "metric": 0.8},
    "one bold winner": {"method": 2.5},
}
_COVERED: Scores = {"method": 1.6, "dataset": 0.7, "metric": 1.2}
_COVERED_TWICE: Scores = {"method": -1.5, "dataset": 0.4, "metric": -0.8}  # by the caption too
_SECOND_TIER: Scores = {"method": -0.2, "dataset": 0.5, "metric": -0.7}
_BOTH_SIDES: Scores = {"method": -1.1, "dataset": -1.3, "metric": -2.3}
_MOST_LEVELS = 5  # that are weighed together: 4 ** 5 choices


@dataclass(frozen=True, slots=True)
class Choice:
    role: Role
    evidence: float  # its lead over the other roles before the third rule; negative if it trailed


def choose_roles(
    layout: Layout,
    sources: Sequence[RoleSource],
    aliases: Mapping[str, str],
    in_caption: Collection[Role],
) -> dict[Level, Choice]:
    """`aliases` spell out short headers; `in_caption` are the roles that the caption fills."""
    scores = weigh_levels(layout, sources, aliases)
    best = max(
        (dict(zip(scores, roles, strict=True)) for roles in product(ROLES, repeat=len(scores))),
        key=lambda chosen: (
            sum(scores[level][role] for level, role in chosen.items())
            + completeness(chosen, in_caption)
            - _corner_counted_twice(chosen)
        ),
    )
    choices = dict.fromkeys(layout.levels, Choice("other", 0.0))
    for level, role in best.items():
        rival = max(score for other, score in scores[level].items() if other != role)
        choices[level] = Choice(role, scores[level][role] - rival)
    return choices


def weigh_levels(
    layout: Layout, sources: Sequence[RoleSource], aliases: Mapping[str, str]
) -> dict[Level, Scores]:
    """The evidence for each role of the levels that hold names, before the third rule."""

    def evidence(name: str) -> list[Weights]:
        return [source(aliases.get(name, name)) for source in sources]

    named = sorted(filter(names_of, layout.levels), key=lambda level: -len(names_of(level)))
    return {level: _weigh(level, layout, evidence) for level in named[:_MOST_LEVELS]}


def _weigh(level: Level, layout: Layout, evidence: _Evidence) -> Scores:
    scores: Scores = dict.fromkeys(ROLES, 0.0)
    for rule in (indication(level), _consistency(level, evidence)):
        for role, weight in rule.items():
            scores[role] += weight
    for trait, degree in traits_of(level, layout).items():
        for role, weight in _TRAITS[trait].items():
            scores[role] += degree * weight
    return scores


def indication(level: Level) -> Scores:
    scores: Scores = dict.fromkeys(ROLES, 0.0)
    if role := words.indicated_role(level.side_heading):
        scores[role] += _SIDE_HEADING
    if words.heads_methods(level.heading):
        scores["method"] += _PLAIN_HEADING
    elif words.heads_datasets(level.heading):
        scores["dataset"] += _PLAIN_HEADING
    elif words.heads_training_data(level.heading):
        scores["other"] += _TRAINED_ON
    elif role := words.indicated_role(level.heading):
        scores[role] += _HEADING
    elif words.heads_parts(level.heading):
        scores["dataset"] += _HEADING
    elif is_size_heading(level.heading):
        scores["other"] += _HEADING
    return scores


def _consistency(level: Level, evidence: _Evidence) -> Scores:
    names = names_of(level)
    scores: Scores = dict.fromkeys(ROLES, 0.0)
    for name in names:
        for weights in evidence(name):
            for role, weight in weights.items():
                # A few known names speak for many unknown ones, so this is more than their mean.
                scores[role] += weight / len(names) ** 0.75
    return scores


def completeness(chosen: dict[Level, Role], in_caption: Collection[Role]) -> float:
    total = 0.0
    for role in _COVERED:
        axes = [level.axis for level in chosen if chosen[level] == role]
        if axes:
            total += _COVERED_TWICE[role] if role in in_caption else _COVERED[role]
            total += _SECOND_TIER[role] * (len(axes) - 1)
            total += _BOTH_SIDES[role] * ({"row", "column"} <= set(axes))
    return total


def _corner_counted_twice(chosen: dict[Level, Role]) -> float:
    """A corner announces the names under it or those beside it, but not both."""
    headed = {(level.heading, role) for level, role in chosen.items() if level.heading}
    return _SIDE_HEADING * any(
        (level.side_heading, role) in headed and words.indicated_role(level.side_heading) == role
        for level, role in chosen.items()
    )
