"""The parts of a result that no header states: from the caption, or else from the text."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from crossfoot.core.documents import Table
from crossfoot.core.results import Origin, Role
from crossfoot.model.evidence import datasets
from crossfoot.model.evidence.definitions import caption_aliases, marked_conditions
from crossfoot.model.evidence.metrics import metrics_in
from crossfoot.model.evidence.names import FOOTNOTE_MARKS, concept_key
from crossfoot.model.evidence.paper import Paper
from crossfoot.model.evidence.prose import caption_of, sentences
from crossfoot.model.evidence.seeds import LANGUAGE, fold
from crossfoot.model.evidence.settings import Condition, split_conditions

_ABLATION = re.compile(
    r"\b(?:ablat\w+|variants?|variations?|configurations|components?|sensitivity|analysis"
    r"|(?:effects?|impacts?|influence|choices?) of)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Found:
    printed: str
    origin: Origin


class Context:
    def __init__(self, table: Table, paper: Paper) -> None:
        self.paper = paper
        self.table = table
        self.caption = caption_of(table)
        self.aliases = caption_aliases(self.caption)
        self.marks = marked_conditions(self.caption)
        self._sentences = [s for s in sentences(self.caption) if s[0] not in FOOTNOTE_MARKS]
        self.is_ablation = bool(_ABLATION.search(" ".join(self._sentences[:1])))

    def roles_in_caption(self) -> set[Role]:
        found: set[Role] = set()
        if len(_distinct("metric", self._caption_metrics)) == 1:
            found.add("metric")
        if len(_distinct("dataset", self._caption_datasets())) == 1:
            found.add("dataset")
        return found

    @cached_property
    def conditions(self) -> list[Condition]:
        """Those that the caption states for the whole table: a facet with two values is not."""
        found = dict.fromkeys(split_conditions(" ".join(self._sentences))[0])
        facets = Counter(condition.facet for condition in found)
        return [condition for condition in found if facets[condition.facet] == 1]

    @cached_property
    def dataset(self) -> Found | None:
        found = self._find("dataset", self._caption_datasets(), self._datasets_in)
        languages = set(re.findall(rf"\b{LANGUAGE}\b", " ".join(self._sentences[:1])))
        if found and len(languages) == 1 and not re.search(LANGUAGE, found.printed):
            return Found(f"{found.printed} {languages.pop()}", found.origin)
        return found

    @cached_property
    def method(self) -> Found | None:
        """The one method of a table whose headers name none."""
        for word in re.findall(r"[\w+-]*[A-Z][\w+-]*", self.caption):
            if concept_key("method", word) in self.paper.names["method"] and not word.istitle():
                return Found(word, "caption")
        return Found(self.paper.own_method, "text") if self.paper.own_method else None

    def metric_for(self, headers: list[str]) -> Found | None:
        """The metric of a figure under these headers."""
        if len(_distinct("metric", self._caption_metrics)) > 1:
            for header in headers:
                if paired := _metric_paired_with(header, self.caption):
                    return Found(paired, "caption")
        return self._metric

    @cached_property
    def caption_metrics(self) -> list[str]:
        return _distinct("metric", self._caption_metrics)

    @cached_property
    def _metric(self) -> Found | None:
        if self._caption_metrics:
            return Found(self._caption_metrics[0], "caption")
        return self._find("metric", [], _metrics_in)

    @cached_property
    def _caption_metrics(self) -> list[str]:
        found = next(filter(None, map(_metrics_in, self._sentences)), [])
        if found or not self._sentences:
            return found
        # An everyday word is the metric where the caption opens with it: "Test error of ...".
        opening = self._sentences[0]
        return [
            opening[match.start : match.end]
            for match in metrics_in(opening, header=True)
            if match.end - match.start > 3 and opening[: match.start].count(" ") < 3
        ]

    def _caption_datasets(self) -> list[str]:
        for sentence in self._sentences:
            if found := self._datasets_in(sentence):
                return found
        return []

    def _datasets_in(self, text: str) -> list[str]:
        return datasets.known_datasets_in(text, self.paper.dataset_keys())

    def _find(
        self, role: Role, in_caption: list[str], names_in: Callable[[str], list[str]]
    ) -> Found | None:
        if in_caption:
            on = {concept_key(role, name) for name in datasets.tested_on(self.caption)}
            chosen = [name for name in in_caption if concept_key(role, name) in on] or in_caption
            return Found(chosen[0], "caption")
        for passage in [*self.paper.prose.passages(self.table), self.paper.prose.text]:
            if name := _dominant(role, names_in(passage)):
                return Found(name, "text")
        return None


def _metrics_in(text: str) -> list[str]:
    """As printed. Of "mean absolute error (MAE)", the short form, which tables use."""
    found = metrics_in(text)
    return [
        text[match.start : match.end].removesuffix(
            "s" if "scores" in text[: match.end][-6:] else ""
        )
        for match, following in zip(found, [*found[1:], None], strict=False)
        if not (following and following.key == match.key and following.start - match.end <= 2)
    ]


def _distinct(role: Role, names: list[str]) -> list[str]:
    return list({concept_key(role, name): name for name in names}.values())


def _dominant(role: Role, names: list[str]) -> str | None:
    """The name that a text uses at least twice as often as any other, in its usual spelling."""
    ranked = Counter(concept_key(role, name) for name in names).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] < 2 * ranked[1][1]):
        return None
    return Counter(n for n in names if concept_key(role, n) == ranked[0][0]).most_common(1)[0][0]


def _metric_paired_with(header: str, caption: str) -> str | None:
    """From "accuracy for tagging and F1 for parsing", the metric that goes with a header."""
    found = metrics_in(caption)
    for match, following in zip(found, [*found[1:], None], strict=False):
        clause = caption[match.end : following.start if following else None]
        if fold(header) and re.search(rf"(?<!\w){re.escape(header)}(?!\w)", clause, re.I):
            return caption[match.start : match.end]
    return None
