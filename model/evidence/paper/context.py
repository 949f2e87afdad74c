"""The parts of a result that no header states: from the caption, or else from the text."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property

from crossfoot.core.documents import Table
from crossfoot.core.lexicon.entries import entries
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.results import Origin, Role
from crossfoot.model.evidence.identity import datasets, words
from crossfoot.model.evidence.identity.metrics import metrics_in, printed_metrics
from crossfoot.model.evidence.identity.names import FOOTNOTE_MARKS, LANGUAGE, concept_key, dominant
from crossfoot.model.evidence.identity.settings import Condition, caption_conditions
from crossfoot.model.evidence.paper.definitions import caption_aliases, marked_conditions
from crossfoot.model.evidence.paper.glossary import Paper
from crossfoot.model.evidence.paper.prose import caption_of, sentences
from crossfoot.model.evidence.paper.screening import describes_data
from crossfoot.model.evidence.tables.levels import Level

_ABLATION = pattern("<topic.ablation>")


@dataclass(frozen=True, slots=True)
class Found:
    printed: str
    origin: Origin


class Context:
    """One table's caption and passages. It knows the names that the paper knew when it was made."""

    def __init__(self, table: Table, paper: Paper) -> None:
        self.paper = paper
        self.table = table
        self.caption = caption_of(table)
        self.aliases = caption_aliases(self.caption)
        self.marks = marked_conditions(self.caption)
        self._sentences = [s for s in sentences(self.caption) if s[0] not in FOOTNOTE_MARKS]
        self._opening = "".join(self._sentences[:1])
        self._dataset_keys = paper.dataset_keys()
        self.divides_dataset = cache(self._divides_dataset)
        self.is_ablation = bool(_ABLATION.search(self._opening))

    def roles_in_caption(self) -> set[Role]:
        """The roles that the headers need not fill. Statistics have no method at all."""
        found: dict[Role, list[str]] = {
            "metric": self.caption_metrics,
            "dataset": self.caption_datasets,
        }
        filled = {role for role, names in found.items() if len(names) == 1}
        is_description = describes_data(self.caption) and not self.has_users_metric
        return filled | {"method"} if is_description else filled

    @cached_property
    def conditions(self) -> list[Condition]:
        return caption_conditions(self._sentences)

    def is_dataset(self, name: str) -> bool:
        return concept_key("dataset", self.aliases.get(name, name)) in self._dataset_keys

    def _divides_dataset(self, level: Level) -> bool:
        """Whether a level's names are parts of the table's one dataset, rather than datasets."""
        names = [self.aliases.get(header.name, header.name) for header in level.headers]
        if level.is_remark and words.indicated_role(level.heading) != "dataset":
            return True
        keys = self.paper.dataset_keys(from_tables=False)
        if datasets.known_datasets_in(" , ".join(names), keys) or any(map(datasets.is_task, names)):
            return False
        if self.dataset is None:
            return words.heads_parts(level.heading)
        key = concept_key("dataset", self.dataset.printed)
        if any(concept_key("dataset", name) == key for name in names):
            return False
        in_caption = self.dataset.origin == "caption" and len(self.caption_datasets) == 1
        return in_caption or words.heads_parts(level.heading)

    @cached_property
    def dataset(self) -> Found | None:
        on = {concept_key("dataset", name) for name in datasets.tested_on(self.caption)}
        named = sorted(self.caption_datasets, key=datasets.is_language)
        chosen = [name for name in named if concept_key("dataset", name) in on] or named
        found = Found(chosen[0], "caption") if chosen else self._dataset_in_text()
        languages = set(LANGUAGE.findall(self._opening))
        if found and len(languages) == 1 and not LANGUAGE.search(found.printed):
            return Found(f"{found.printed} {languages.pop()}", found.origin)
        return found

    @cached_property
    def method(self) -> Found | None:
        """The one method of a table whose headers name none."""
        for word in re.findall(r"[\w+-]*[A-Z][\w+-]*", self.caption):
            if concept_key("method", word) in self.paper.names["method"] and not word.istitle():
                return Found(word, "caption")
        return Found(self.paper.own_method, "text") if self.paper.own_method else None

    def metric_for(self, headers: list[str], dataset: str | None) -> Found | None:
        """The metric of a figure under these headers, of which one may name its dataset."""
        if len(self.caption_metrics) > 1:
            return Found(self._metric_among_several(headers), "caption")
        if self.caption_metrics:
            return Found(self.caption_metrics[0], "caption")
        own = self.paper.metric_of_dataset(dataset) if dataset else None
        return Found(own, "text") if own else self._metric

    def _metric_among_several(self, headers: list[str]) -> str:
        """The metric for these headers in "F1 for parsing and accuracy for the other tasks"."""
        starts = [match.start for match in metrics_in(self.caption)]
        clauses = [self.caption[a:b] for a, b in zip(starts, [*starts[1:], None], strict=False)]
        first_words = [word for header in headers for word in re.findall(r"\w[\w-]+", header)[:1]]
        for word in map(re.escape, [*first_words, *entries("topic.remainder")]):
            for clause in clauses:
                if re.search(rf"\b(?:for|on) [^.]*\b{word}\b", clause, re.I):
                    return next(iter(printed_metrics(clause)), self.caption_metrics[0])
        return self.caption_metrics[0]

    @cached_property
    def _metric(self) -> Found | None:
        return self._in_text("metric", printed_metrics, [])

    @cached_property
    def caption_metrics(self) -> list[str]:
        found = next(filter(None, map(printed_metrics, self._sentences)), [])
        # An everyday word is the metric where the caption opens with it: "Test loss of ...".
        found = found or [
            self._opening[match.start : match.end]
            for match in metrics_in(self._opening, header=True)
            if match.end - match.start > 3 and self._opening[: match.start].count(" ") < 3
        ]
        return self._with_given("metric", found)

    @cached_property
    def caption_datasets(self) -> list[str]:
        found = next(filter(None, map(self._datasets, self._sentences)), [])
        return self._with_given("dataset", found)

    def _with_given(self, role: Role, found: list[str]) -> list[str]:
        """A given name replaces one that is a part of it, and the user's role overrules ours."""
        given = self.paper.given_in(self._opening if found else " ".join(self._sentences), role)
        kept = [
            name
            for name in found
            if self.paper.given.users_role(name) in (None, role)
            and not any(name in longer and name != longer for longer in given)
        ]
        return _distinct(role, kept + [n for n in given if not any(n in other for other in kept)])

    @cached_property
    def speaks_of_recall(self) -> bool:
        """Whether a bare "R" is recall here, as it is also ROUGE and a correlation."""
        texts = [self.caption, *(cell.text for cell in self.table.cells if not cell.number)]
        found = (match for text in texts for match in metrics_in(text, header=True))
        return any(
            match.metric.name in ("Precision", "F1")
            or (match.metric.name == "Recall" and match.end - match.start > 1)
            for match in found
        )

    @cached_property
    def has_users_metric(self) -> bool:
        return any(self.paper.given.users_role(name) == "metric" for name in self.caption_metrics)

    def _datasets(self, text: str) -> list[str]:
        return datasets.known_datasets_in(text, self._dataset_keys)

    def _dataset_in_text(self) -> Found | None:
        for task in filter(datasets.is_task, re.findall(r"\w+", self._opening)):
            if name := self.paper.dataset_of_task(task):
                return Found(name, "text")
            if self.is_dataset(task):  # as the paper's other tables call it
                return Found(task, "caption")
        tabled = _distinct("dataset", self.paper.tabled_datasets)
        return self._in_text("dataset", self._datasets_in_prose, tabled if len(tabled) == 1 else [])

    def _datasets_in_prose(self, text: str) -> list[str]:
        return [name for name in self._datasets(text) if self.paper.treats_as_name(name)]

    def _in_text(
        self, role: Role, names_in: Callable[[str], list[str]], in_other_tables: list[str]
    ) -> Found | None:
        """The main name in the sentences that cite the table, else near them, else anywhere."""
        for passage in self.paper.prose.passages(self.table):
            if name := dominant(role, names_in(passage)):
                return Found(name, "text")
        name = dominant(role, in_other_tables) or dominant(role, names_in(self.paper.prose.text))
        return Found(name, "text") if name else None


def _distinct(role: Role, names: list[str]) -> list[str]:
    first: dict[str, str] = {}
    for name in names:
        first.setdefault(concept_key(role, name), name)
    return list(first.values())
