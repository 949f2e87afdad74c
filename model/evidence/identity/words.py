"""Everyday words in headers that say what a line of a table holds."""

import re
from functools import cache
from typing import get_args

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import Role


def _ending_in(noun: str) -> re.Pattern[str]:
    return pattern(rf"(?i)(?:[\w-]+ ){{0,2}}{noun}(?:e?s|\(s\))?(?: <~heading.suffix>)?\.?")


_INDICATORS: dict[Role, re.Pattern[str]] = {
    role: _ending_in(f"<~heading.{role}>") for role in get_args(Role)
}
_BARE_INDICATOR = pattern("(?i)(?:<~heading.bare_prefix> )?<~heading.bare>s?")
_DATASETS = pattern("<~heading.bare_dataset>")
_LEARNT_FROM = pattern("<heading.learnt_from>|<heading.extra>")
_TRAINING_DATA = _ending_in("<~heading.training> <~heading.training_data>")
_HYPERPARAMETERS = pattern("<~heading.hyperparameter>")
_PARTS = _ending_in("<~heading.part>")
_COST = pattern(
    r"(?i)(?<!\w)#|\b(?:<~non_score.cost>(?:\b|(?<=\W))|\d\d ?% ?ci\b)|^<~non_score.whole_cost>$"
    r"|[(\[]\s*(?:in )?(?:m?s|sec|min|h|[kmg]b|[MGK])\.?\s*[)\]]|/s(?:ec)?\b"
)
_PLURAL = re.compile(r"( \S+ \S*[a-z])\(s\)")  # in a phrase, "word(s)" isn't in seconds
_ABOUT_A_COST = pattern(
    r"(?i)-<non_score.name_suffix>|<non_score.name_end>$|^<~non_score.layers> (?:\w+ )?layers$"
)
_CHANGE = pattern(r"\b(?:<~non_score.difference>|(?!.[A-Z])<~non_score.drop>)\b|[Δδ∆△▲]")
_SUMMARY = pattern(r"(?:<~non_score.summary_prefix>[ -])?<~non_score.summary>\.?")
_STATISTIC = pattern("(?:<~non_score.statistic_prefix> )?<~non_score.statistic>")
_REGRESSION = pattern("<~non_score.regression>|<non_score.coefficient>.*")
_PLAIN_SCORE = pattern("<~metric.unnamed>")


@cache
def indicated_role(heading: str) -> Role | None:
    """The role that a heading such as "Algorithms" gives to the names under it."""
    heading = re.sub(r"\s*\(.*\)$", "", heading) or heading
    if _LEARNT_FROM.search(heading):
        return "other"  # the data that a method learnt from, not the data that it is scored on
    return next((role for role, words in _INDICATORS.items() if words.fullmatch(heading)), None)


def is_bare_indicator(text: str) -> bool:
    """Whether a header only announces names, as "Methods" does, and is no name itself."""
    return bool(_BARE_INDICATOR.fullmatch(text))


def heads_methods(heading: str) -> bool:
    return is_bare_indicator(heading) and indicated_role(heading) == "method"


def heads_datasets(heading: str) -> bool:
    return bool(_DATASETS.fullmatch(heading))


def heads_training_data(heading: str) -> bool:
    """Whether a heading announces the data that a method learnt from, not what it is scored on."""
    return bool(_TRAINING_DATA.fullmatch(heading))


def heads_parameters(heading: str) -> bool:
    return bool(_HYPERPARAMETERS.fullmatch(heading))


def names_family(text: str) -> bool:
    """Whether a header, such as "Baselines" or "Deep models", names a group of methods."""
    return text.endswith("s") and indicated_role(text) == "method" and "feature" not in text.lower()


def heads_parts(heading: str) -> bool:
    """Whether a heading announces parts of a dataset, as "Class" does."""
    return bool(_PARTS.fullmatch(heading))


def is_cost(text: str) -> bool:
    """A size, a count, a time or a spread: a figure beside the scores that isn't one."""
    text = _PLURAL.sub(r"\1", text)
    return bool(_COST.search(text)) and not _ABOUT_A_COST.search(text)


def is_difference(text: str) -> bool:
    return bool(_CHANGE.search(text))


def is_summary(text: str) -> bool:
    return bool(_SUMMARY.fullmatch(text))


def is_statistic(text: str) -> bool:
    """What describes a dataset or a training run: "Nodes", "Learning rate"."""
    return bool(_STATISTIC.fullmatch(text))


def marks_regression(text: str) -> bool:
    """A header of a table of fitted coefficients, whose columns are also called models."""
    return bool(_REGRESSION.fullmatch(text))


def is_plain_score(text: str) -> bool:
    """A header such as "Result", which says that figures are scores but not in which metric."""
    return bool(_PLAIN_SCORE.fullmatch(text))
