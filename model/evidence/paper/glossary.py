"""What one paper tells about its names, outside the table in which they stand."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache, cached_property, partial

from crossfoot.core.documents import Document
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.core.results import Role
from crossfoot.model.evidence.identity import datasets
from crossfoot.model.evidence.identity.metrics import printed_metrics, whole_metric
from crossfoot.model.evidence.identity.names import (
    after_ours,
    clean,
    concept_key,
    dominant,
    is_change,
    is_own,
)
from crossfoot.model.evidence.identity.seeds import seed_names
from crossfoot.model.evidence.identity.settings import Condition
from crossfoot.model.evidence.paper.definitions import abbreviations, own_method
from crossfoot.model.evidence.paper.prose import Prose, caption_of
from crossfoot.model.evidence.paper.screening import describes_data
from crossfoot.model.evidence.roles.cues import Weights
from crossfoot.model.evidence.roles.given import Given
from crossfoot.model.evidence.tables.labels import read_label

_NAME = r"(?<![\w-])([\w+-]*[A-Z][\w+-]*)"
_AS_METHOD = pattern(rf"{_NAME} (?![A-Z])<~method.after>\b|\b(?![A-Z])<~method.before> {_NAME}")
_COMPARED = pattern(
    r"\b<~method.before_list> ((?:[\w+-]*[A-Z][\w+-]*[A-Z][\w+-]*(?:,? and |, )?){1,8})"
)
_AS_METRIC = pattern(rf"{_NAME} (?![A-Z])<~metric.after>\b|\b<~metric.before> {_NAME}")
_METRIC_NOUN = pattern("<~metric.noun>$")
_AUTHOR = re.compile(rf"\b([A-Z][a-z]+)(?= et al|(?: (?:and|&) [A-Z][a-z]+)?(?:, | \(){YEAR}\b)")
_COINED = re.compile(r"\w[A-Z\d]")
_DIMENSION_SYMBOL = re.compile(
    r"\b(?:dimensionality|dimensions?|number of (?:latent )?factors),? \(?([A-Za-z])\b(?! \w{4})"
    r"|\b([b-zB-Z])(?:-dimensional| latent (?:factors|features))"
)


class Paper:
    def __init__(self, document: Document, given: Given | None = None) -> None:
        self.given = given or Given()
        self.document = document
        self.prose = Prose(document)
        self._captions = [caption_of(table) for table in document.tables]
        self._all_text = "\n".join([self.prose.text, *self._captions])
        # The keys of the names whose role was sure in one of the paper's tables.
        self.names: dict[Role, set[str]] = {"method": set(), "dataset": set(), "metric": set()}
        self.compared: set[str] = set()  # of the methods outside ablation tables
        self.tabled_datasets: list[str] = []  # as its tables' headers and captions print them
        self.listed_together: list[frozenset[str]] = []  # the names of each level of headers
        self._given_names = cache(self.given.names_in)
        self._partners: dict[tuple[Role, str], str | None] = {}

    @cached_property
    def abbreviations(self) -> dict[str, str]:
        return abbreviations(self._all_text)

    @cached_property
    def own_method(self) -> str | None:
        marked = [
            clean(cell.text)
            for table in self.document.tables
            for cell in table.cells
            if is_own(cell.text)
            and after_ours(clean(cell.text)) is None
            and not is_change(clean(cell.text))
        ]
        return own_method(self.prose, marked)

    def as_meant(self, condition: Condition) -> Condition:
        """Reads "k=10" as a dimension, in a paper that speaks of "the dimensionality k"."""
        symbol, _, value = condition.value.partition("=")
        if value.isdigit() and symbol in self._dimension_symbols:
            return Condition("dimension", value, "size")
        return condition

    @cached_property
    def _dimension_symbols(self) -> set[str]:
        return {(a or b).lower() for a, b in _DIMENSION_SYMBOL.findall(self._all_text)}

    @cached_property
    def announced_datasets(self) -> Counter[str]:
        """By key, how often the paper calls a name a dataset, or reports results on it."""
        names = datasets.announced(self._all_text)
        for caption in self._captions:
            names += datasets.tested_on(caption)
            if describes_data(caption):
                names += datasets.subjects(caption)
        return self._count_datasets(names)

    @cached_property
    def _tested_on(self) -> Counter[str]:
        """How often a name stands as in "on WN18". That is weak, so only coined ones count."""
        names = datasets.tested_on(self.prose.text)
        names += [name for caption in self._captions for name in datasets.subjects(caption)]
        return self._count_datasets([name for name in names if _COINED.search(name)])

    def _count_datasets(self, names: list[str]) -> Counter[str]:
        authors = set(_AUTHOR.findall(self._all_text))
        return Counter(
            concept_key("dataset", name)
            for name in names
            if name.split()[-1] not in authors and not all(map(self._is_everyday, name.split()))
        )

    def treats_as_name(self, name: str) -> bool:
        """A word such as "Glass" may have its capital only because it opens a sentence."""
        if not (name.isalpha() and name.istitle()):
            return True
        return len(name) > 1 and name in self._capitalised

    @cached_property
    def _capitalised(self) -> set[str]:
        within_sentence = r"(?:(?<=[\w,:] )|(?<=\())[A-Z][a-z]+|[A-Z][a-z]+(?= data)"
        return set(re.findall(within_sentence, self._all_text))

    def _is_everyday(self, word: str) -> bool:
        """Whether the paper mostly writes a word in lower case, so that it is no name."""
        return self._words[word.lower()] > self._words[word]

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(re.findall(r"(?<![\w./])[A-Za-z]+(?![\w/]|\.\w)", self._all_text))

    @cached_property
    def _spoken_of(self) -> dict[Role, Counter[str]]:
        patterns: dict[Role, re.Pattern[str]] = {"method": _AS_METHOD, "metric": _AS_METRIC}
        found = {
            role: Counter(concept_key(role, a or b) for a, b in phrase.findall(self._all_text))
            for role, phrase in patterns.items()
        }
        for listed in _COMPARED.findall("\n".join(self._captions)):
            names = re.findall(_NAME, listed)
            found["method"].update(concept_key("method", name) for name in 2 * names)
        return found

    def dataset_keys(self, *, from_tables: bool = True) -> set[str]:
        """The datasets that can be looked for in a caption or a passage."""
        spoken_of = {
            key
            for key, count in (self.announced_datasets + self._tested_on).items()
            if key not in self.names["method"]
            and count > self._spoken_of["method"][key] + self._spoken_of["metric"][key] / 2
        }
        return spoken_of.union(seed_names("dataset"), self.names["dataset"] if from_tables else ())

    def given_in(self, caption: str, role: Role) -> list[str]:
        return [name for its_role, name in self._given_names(caption) if its_role == role]

    def metric_of_dataset(self, dataset: str) -> str | None:
        """The metric that the text mentions beside a dataset, where each may have its own."""
        return self._partner(dataset, "metric", printed_metrics, at_least=1)

    def dataset_of_task(self, task: str) -> str | None:
        """The dataset that a header such as "NER" stands for in this paper."""
        names_in = partial(datasets.known_datasets_in, keys=self.dataset_keys())
        name = self._partner(task, "dataset", names_in, at_least=2)
        # What a table lists beside the task is another task's dataset.
        return None if any({task, name} <= names for names in self.listed_together) else name

    def _partner(
        self, name: str, role: Role, names_in: Callable[[str], list[str]], at_least: int
    ) -> str | None:
        """The name in a role that is mostly the nearest one to another, in their sentences."""
        if (role, name) not in self._partners:
            mention = re.compile(rf"(?<![\w-]){re.escape(name)}(?![\w-])")
            nearest = []
            for sentence in self.prose.sentences if name in self.prose.text else []:
                if match := mention.search(sentence):
                    gaps = {
                        other: abs(sentence.find(other) + len(other) - match.start())
                        for other in names_in(sentence)
                    }
                    nearest += sorted(gaps, key=gaps.__getitem__)[:1]
            enough = len(nearest) >= at_least
            self._partners[role, name] = dominant(role, nearest) if enough else None
        return self._partners[role, name]

    def in_text(self, text: str) -> Weights:
        """A source of roles: how the running text and the captions speak of a name."""
        name = read_label(text).name
        key = concept_key("dataset", name)
        counts: dict[Role, float] = {
            "dataset": self.announced_datasets[key] + self._tested_on[key] / 3,
            "method": self._spoken_of["method"][concept_key("method", name)] / 2,
            "metric": self._spoken_of["metric"][concept_key("metric", name)] / 3,
        }
        long_form = self.abbreviations.get(name, "")
        if whole_metric(long_form) or _METRIC_NOUN.search(long_form):
            counts["metric"] += 3
        total = sum(counts.values())
        return {role: 4 * count / (total + 0.7) for role, count in counts.items()}

    def in_tables(self, text: str) -> Weights:
        """A source of roles: what the rules were sure of in the paper's tables."""
        name = read_label(text).name
        return {role: 3.0 for role, keys in self.names.items() if concept_key(role, name) in keys}
