"""A corpus as the learner sees it: names, the levels that they stand in, and text.

Everything is sorted by its content, so neither the documents' order nor their names can matter.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from crossfoot.core.documents import Document
from crossfoot.core.results import Role
from crossfoot.model.evidence.learning.learner import name_key
from crossfoot.model.evidence.learning.occurrences import NameFinder
from crossfoot.model.evidence.paper import screening
from crossfoot.model.evidence.paper.context import Context
from crossfoot.model.evidence.paper.glossary import Paper
from crossfoot.model.evidence.roles import cues, rules
from crossfoot.model.evidence.roles.cues import RoleSource
from crossfoot.model.evidence.roles.traits import names_of
from crossfoot.model.evidence.tables.labels import read_label
from crossfoot.model.evidence.tables.layout import lay_out
from crossfoot.model.evidence.tables.levels import Axis, Layout, Slot


@dataclass(frozen=True, order=True, slots=True)
class NamedLevel:
    axis: Axis
    names: tuple[str, ...]  # by `name_key`
    printed: tuple[str, ...]
    indicated: tuple[float, ...]  # the first rule's weight for each of `rules.ROLES`
    cued: tuple[float, ...]  # that of the shipped lists, the level's traits and its own paper


@dataclass(frozen=True, order=True, slots=True)
class NamedTable:
    levels: tuple[NamedLevel, ...]
    caption: str
    in_caption: tuple[Role, ...]  # the roles that the shipped lists and its paper find there
    events: tuple[tuple[str, ...], ...]  # for each figure, its form and then the names over it


class Corpus:
    def __init__(self, documents: Iterable[Document], sources: Sequence[RoleSource] = ()) -> None:
        """`sources` add their evidence to the levels' cues, as they do in `find_results`."""
        papers = sorted(
            _read(document, sources)
            for document in documents
            if screening.may_hold_results(document)
        )
        self.tables = [table for tables, _ in papers for table in tables]
        self.texts = [text for _, text in papers]
        in_papers = Counter(name for tables, _ in papers for name in _spellings(tables))
        self.names = sorted(in_papers)
        self.index = {name: index for index, name in enumerate(self.names)}
        self.paper_counts = [in_papers[name] for name in self.names]
        spellings = _spellings(self.tables)
        self.printed = [spellings[name].most_common(1)[0][0] for name in self.names]
        self.finder = NameFinder(self.index)
        self.captioned = [self.finder.names_in(table.caption) for table in self.tables]


def _spellings(tables: list[NamedTable]) -> dict[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for table in tables:
        for level in table.levels:
            for name, printed in zip(level.names, level.printed, strict=True):
                found[name][printed] += 1
    return found


def _read(document: Document, more_sources: Sequence[RoleSource]) -> tuple[list[NamedTable], str]:
    """A paper's tables that hold names, and its text with their captions."""
    paper = Paper(document)
    sources = [cues.listed, cues.shaped, paper.in_text, *more_sources]
    read = (
        _read_table(layout, Context(layout.table, paper), sources)
        for layout in map(lay_out, document.tables)
        if layout.slots
    )
    tables = sorted(table for table in read if table.levels)
    return tables, "\n".join([paper.prose.text, *(table.caption for table in tables)])


def _read_table(layout: Layout, context: Context, sources: Sequence[RoleSource]) -> NamedTable:
    keys: dict[str, str] = {}
    levels = []
    for level, weights in rules.weigh_levels(layout, sources, context.aliases).items():
        printed = {}
        for text in names_of(level):
            meant = context.aliases.get(text, text)
            if key := name_key(meant):
                keys[text], printed[key] = key, read_label(meant).name
        by_heading = rules.indication(level)
        indicated = tuple(by_heading[role] for role in rules.ROLES)
        cued = tuple(weights[role] - by_heading[role] for role in rules.ROLES)
        if printed:
            names, spelt = tuple(printed), tuple(printed.values())
            levels.append(NamedLevel(level.axis, names, spelt, indicated, cued))
    in_caption = tuple(sorted(context.roles_in_caption()))
    events = _events(layout.slots, keys)
    return NamedTable(tuple(sorted(levels)), context.caption, in_caption, events)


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
