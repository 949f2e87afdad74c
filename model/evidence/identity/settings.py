"""The conditions of a score: finding them in headers and captions, in a comparable form."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from textwrap import shorten
from typing import Literal

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import Setting
from crossfoot.model.evidence.identity.metrics import metrics_in, whole_metric

ConditionKind = Literal["usual", "departure", "size"]


@dataclass(frozen=True, slots=True)
class Condition:
    """One facet of a setting. A score has at most one value for each facet."""

    facet: str
    value: str
    kind: ConditionKind

    def __str__(self) -> str:
        return f"{self.facet} {self.value}" if self.kind == "size" else self.value


_NUMBER = r"\d+(?:\.\d+)?"
_SET = r"(?:[\s-]<~setting.split_noun>)?"
_DIMENSION = "<~setting.dimension>"
_TRAINING = "<~setting.training>(?: <~setting.training_noun>)*"

# Each is a pattern, a facet, a kind and a value. Earlier ones take their words first.
_RULES: list[tuple[str, str, ConditionKind, str]] = [
    (rf"{_TRAINING}\s*[=:]?\s*({_NUMBER})\s?%", "training", "size", "{}%"),
    (rf"({_NUMBER})\s?%\s*(?:(?:as|for|of|the) )*{_TRAINING}", "training", "size", "{}%"),
    (rf"{_DIMENSION}(?: [a-z])?\s*(?:=|:|of|is)?\s*(\d+)", "dimension", "size", "{}"),
    (r"d\s*=\s*(\d+)", "dimension", "size", "{}"),
    (r"(\d\d+|[5-9])[\s-]?(?:d|dim|dimensions?|dimensional)", "dimension", "size", "{}"),
    (rf"({_NUMBER}\s?[kmb]) <~setting.parameters>\.?", "parameters", "size", "{}"),
    (r"(\d+|zero|one|few)[\s-]?shots?", "shots", "departure", "{}-shot"),
    (r"(\d+)[\s-]?way", "ways", "departure", "{}-way"),
    (
        r"rand(?:om|\.)? (?:\w+[ /])?(?:split|partition)s?",
        "partition",
        "departure",
        "random splits",
    ),
    (r"<~setting.standard> (?:data )?splits?", "partition", "usual", "standard split"),
    (r"(\d+)[\s-]fold(?: (?:split|cross[\s-]validation|cv))?", "partition", "departure", "{}-fold"),
    (r"cross[\s-]validation", "partition", "departure", "cross-validation"),
    (rf"<~setting.dev>\.?{_SET}", "split", "departure", "dev"),
    (r"test-(?:dev|std)", "split", "usual", "test"),
    (rf"<~setting.test>{_SET}", "split", "usual", "test"),
    (r"cold[\s-]start(?: (?:users?|items?))?", "subset", "departure", "cold start"),
]
# These words have other senses ("raw features", "Kalman filter") unless they qualify a metric.
_QUALIFIERS: list[tuple[str, Condition]] = [
    ("<~setting.raw>", Condition("ranking", "raw", "departure")),
    ("<~setting.filtered>", Condition("ranking", "filtered", "usual")),
    ("<~setting.unsupervised>", Condition("supervision", "unsupervised", "departure")),
    ("<~setting.supervised>", Condition("supervision", "supervised", "usual")),
    (r"train(?:ing)?(?: set)?", Condition("split", "train", "departure")),
]
# These are settings only where they are a whole header, or in its brackets.
_WHOLE_RULES: list[tuple[str, str, ConditionKind, str]] = [
    (rf"(?!\d\d\.\d\d)({_NUMBER})\s?%", "training", "size", "{}%"),  # 80.13% is measured
    (rf"({_NUMBER}\s?[MB])", "parameters", "size", "{}"),
    ("<~setting.whole>", "subset", "usual", "all"),
]
_LONGEST_DEPARTURE = 40
_WORD_NUMBERS = {"zero": "0", "one": "1"}
_ASSIGNMENT = re.compile(rf"([^\W\d]\w*(?: [a-z]+){{0,2}})\s*([=<>≤≥])\s*(-?{_NUMBER}\S{{0,4}})")
_ALTERED = pattern(
    r"\b(?:by|after|when) (<~setting.altering>(?: (?!on\b|in\b|from\b)[\w%-]+){1,3})"
)
_TUNING = pattern(r"(?i)\b<~setting.tuning> .*\b(?:dev|val)")
_SIZE_HEADINGS = [
    ("dimension", pattern(rf"(?:#\s*)?(?:{_DIMENSION}|d)(?: \(?\w\)?)?", re.I)),
    ("training", pattern(rf"(?:.*\s)?{_TRAINING}\b.*", re.I)),
    ("parameters", pattern(r"(?:.*[\s#])?(?:<~setting.parameters>\b.*|model size)", re.I)),
]


def split_conditions(text: str) -> tuple[list[Condition], str]:
    """The conditions that a text states, and what is left of it without them."""
    found = []
    for words, facet, kind, value in _RULES:
        rule = pattern(rf"(?i)(?<![\w.@-])(?:{words})(?![\w-])")
        found += [Condition(facet, _fill(value, match), kind) for match in rule.finditer(text)]
        text = rule.sub(" ", text)
    if not found:
        return [], text
    text = re.sub(r"[(\[][\s,;]*[)\]]", " ", text)
    return found, " ".join(text.split()).strip(" ,;:/.")


def header_conditions(text: str) -> tuple[list[Condition], str]:
    """A header's conditions, even short ones ("80%", "Ciao (60%)", "k=5"), and what is left."""
    found, rest = split_conditions(text)
    for word, condition in _QUALIFIERS:
        for form, any_name in ((rf"\({word}\)", True), (rf"\b{word}(?!\w)", False)):
            shorter = pattern(form, re.I).sub("", rest).strip(" ,-")
            if shorter != rest.strip(" ,-") and (any_name or not shorter or whole_metric(shorter)):
                found, rest = [*found, condition], shorter
    if found and whole_metric(shorter := re.sub(r"\s+(?:on|of|for)(?: the)?$", "", rest)):
        rest = shorter  # "Accuracy on the test set"
    if whole := _whole_condition(rest):
        return [*found, whole], ""
    bracket = re.fullmatch(r"(.+?)\s*\(([^()]+)\)", rest)
    # "(k=2)" makes a variant of a method, but a setting of a metric.
    is_apart = bracket and ("=" not in bracket[2] or whole_metric(bracket[1]))
    inner = _whole_condition(bracket[2].strip()) if bracket and is_apart else None
    if bracket and inner and inner.facet != "parameters":  # "(7B)" belongs to a model's name
        return [*found, inner], bracket[1]
    return found, rest


def caption_conditions(sentences: list[str]) -> list[Condition]:
    """The conditions that a caption states for the whole table. A facet with two is left out."""
    found = []
    for sentence in sentences:
        stated = split_conditions(sentence)[0]
        tuning = _TUNING.search(sentence)
        found += [condition for condition in stated if not (tuning and condition.facet == "split")]
        found += [
            condition
            for word, condition in _QUALIFIERS[:2]
            for match in pattern(rf"\b{word} (?=(.{{1,40}}))").finditer(sentence)
            if re.match("setting|evaluation|rank|and (?i:raw|filt)", match[1])
            or any(metric.start == 0 for metric in metrics_in(match[1]))
        ]
        found += map(departure, _ALTERED.findall(sentence))
        assigned = re.findall(r"\(([A-Za-z] ?= ?\d+)\)", sentence)
        found += [departure(text) for text in assigned if text[0] not in "dDnNpP"]
    distinct = list(dict.fromkeys(found))
    facets = Counter(condition.facet for condition in distinct)
    return [condition for condition in distinct if facets[condition.facet] == 1]


def headed_condition(heading: str, value: str) -> Condition:
    """The condition that a bare value states under a heading, as 300 under "Dimension"."""
    for facet, words in _SIZE_HEADINGS:
        if words.fullmatch(heading) and (facet != "training" or "%" in heading + value):
            percent = "%" if facet == "training" and "%" not in value else ""
            return Condition(facet, _plain(value) + percent, "size")
    return departure(f"{heading} {value}".strip())


def is_size_heading(heading: str) -> bool:
    return any(words.fullmatch(heading) for _, words in _SIZE_HEADINGS)


def departure(text: str) -> Condition:
    """A condition that no rule knows. It keeps its scores apart from those without it."""
    value = re.sub(r"\s*([=<>≤≥])\s*", r"\1", " ".join(text.casefold().split()))
    if len(value) > _LONGEST_DEPARTURE:  # users read and type these
        value = shorten(value.partition(" (")[0], _LONGEST_DEPARTURE, placeholder="…")
    return Condition(value.partition("=")[0], value, "departure")


def to_setting(conditions: Iterable[Condition]) -> Setting:
    """One setting from conditions, of which the last wins within a facet."""
    chosen = {condition.facet: condition for condition in conditions}.values()
    return Setting(
        text="; ".join(map(str, chosen)) or None,
        departures=tuple(sorted({c.value for c in chosen if c.kind == "departure"})),
        sizes=tuple(sorted((c.facet, c.value) for c in chosen if c.kind == "size")),
    )


def parse_setting(typed_text: str) -> Setting:
    """The setting that a user means by "80%", "dev" or "raw; dimension 10"."""
    conditions = []
    for part in re.split(r"[;,]", typed_text):
        found, rest = header_conditions(part.strip())
        conditions += [*found, departure(rest)] if rest else found
    return to_setting(conditions)


def _whole_condition(text: str) -> Condition | None:
    for words, facet, kind, value in _WHOLE_RULES:
        if match := pattern(words).fullmatch(text):
            return Condition(facet, _fill(value, match), kind)
    return departure(text) if _ASSIGNMENT.fullmatch(text) else None


def _fill(value: str, match: re.Match[str]) -> str:
    return value.format(*(_plain(group) for group in match.groups()))


def _plain(value: str) -> str:
    """One spelling of a size: "80.0 %" is "80%"."""
    value = value.replace(" ", "")
    if not value[:1].isdigit():
        return _WORD_NUMBERS.get(value.lower(), value.lower())
    return re.sub(_NUMBER, lambda number: f"{Decimal(number[0]).normalize():f}", value).upper()
