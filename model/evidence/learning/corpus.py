"""A corpus as the learner sees it: names, the levels that they stand in, and text.

Everything is sorted by its content, so neither the documents' order nor their names can matter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crossfoot.core.documents import Document
from crossfoot.core.results import Role
from crossfoot.model.evidence import cues, rules, screening
from crossfoot.model.evidence.context import Context
from crossfoot.model.evidence.labels import read_label
from crossfoot.model.evidence.layout import lay_out
from crossfoot.model.evidence.learning.learner import name_key
from crossfoot.model.evidence.learning.occurrences import NameFinder
from crossfoot.model.evidence.levels import Axis, Layout, Slot
from crossfoot.model.evidence.paper import Paper
from crossfoot.model.evidence.traits import names_of


@dataclass(frozen=True, order=True, slots=True)
class NamedLevel:
    axis: Axis
    names: tuple[str, ...]
    indicated: tuple[float, ...]  # the first rule's weight for each of `rules.ROLES`
    cued: tuple[float, ...]  # that of the shipped lists, the level's traits and its own paper


@dataclass(frozen=True, order=True, slots=True)
class NamedTable:
    levels: tuple[NamedLevel, ...]
    caption: str
    in_caption: tuple[Role, ...]  # the roles that the shipped lists and its paper find there
    events: tuple[tuple[str, ...], ...]  # for each figure, its form and then the names over it


class Corpus:
    def __init__(self, documents: Iterable[Document]) -> None:
        spellings: dict[str, Counter[str]] = defaultdict(Counter)
        papers = sorted(
            _read(document, spellings)
            for document in documents
            if screening.may_hold_results(document)
        )
        self.tables = [table for tables, _ in papers for table in tables]
        self.paper_of_table = [paper for paper, (tables, _) in enumerate(papers) for _ in tables]
        self.texts = [text for _, text in papers]
        self.names = sorted(spellings)
        self.index = {name: index for index, name in enumerate(self.names)}
        self.printed = [_usual(spellings[name]) for name in self.names]
        self.finder = NameFinder(self.index)
        self.captioned = [self.finder.names_in(table.caption) for table in self.tables]


def _usual(spellings: Counter[str]) -> str:
    return max(sorted(spellings), key=spellings.__getitem__)


def _read(document: Document, spellings: dict[str, Counter[str]]) -> tuple[list[NamedTable], str]:
    """A paper's tables and its text. Counts the spellings of its names too."""
    paper = Paper(document)
    tables = []
    for layout in map(lay_out, document.tables):
        if layout.slots:
            table = _read_table(layout, Context(layout.table, paper), spellings)
            tables += [table] if table.levels else []
    return sorted(tables), "\n".join([paper.prose.text, *sorted(t.caption for t in tables)])


def _read_table(layout: Layout, context: Context, spellings: dict[str, Counter[str]]) -> NamedTable:
    sources = [cues.listed, cues.shaped, context.paper.in_text]
    keys: dict[str, str] = {}
    levels = []
    for level, weights in _weigh_levels(layout, sources, context.aliases).items():
        meant = {text: context.aliases.get(text, text) for text in names_of(level)}
        named = {text: key for text in meant if (key := name_key(meant[text]))}
        for text, key in named.items():
            spellings[key][read_label(meant[text]).name] += 1
        keys |= named
        by_heading = rules._indication(level)
        indicated = tuple(by_heading[role] for role in rules.ROLES)
        cued = tuple(weights[role] - by_heading[role] for role in rules.ROLES)
        if named:
            names = tuple(sorted(set(named.values())))
            levels.append(NamedLevel(level.axis, names, indicated, cued))
    in_caption = tuple(sorted(context.roles_in_caption()))
    return NamedTable(
        tuple(sorted(levels)), context.caption, in_caption, _events(layout.slots, keys)
    )


def _weigh_levels(layout, sources, aliases):
    def evidence(name):
        return [source(aliases.get(name, name)) for source in sources]

    named = sorted(filter(names_of, layout.levels), key=lambda level: -len(names_of(level)))
    return {level: rules._weigh(level, layout, evidence) for level in named[:5]}


def _events(slots: Sequence[Slot], keys: dict[str, str]) -> tuple[tuple[str, ...], ...]:
    events = {
        (_form(slot), *(keys[header.text] for header in slot.headers if header.text in keys))
        for slot in slots
    }
    return tuple(sorted(event for event in events if len(event) > 1))


def _form(slot: Slot) -> str:
    """Equal figures are chance, so the node of a figure stands for all of its size and kind."""
    size = max(-2, min(3, slot.number.value.adjusted()))
    return f"{size} {'decimal' if slot.number.decimals else 'whole'}"
