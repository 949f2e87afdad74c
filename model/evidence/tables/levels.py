"""A table as levels of headers, and figures that each lie under one header of every level.

Tablepedia's templates (a) to (h) are the layouts with one or two levels on each side. Here a side
has any number, and section rows, repeated headers and side-by-side panels are levels too.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from crossfoot.core.documents import Cell, Table
from crossfoot.core.numbers import Number
from crossfoot.model.evidence.identity.words import names_family
from crossfoot.model.evidence.tables.labels import Label, read_label

Axis = Literal["row", "column", "section"]


@dataclass(eq=False)
class Level:
    axis: Axis
    heading: str = ""  # the paper's indicator word: "Method" over a column of methods
    side_heading: str = ""  # a corner cell beside a row of column headers, which may announce them
    heading_cells: list[Cell] = field(default_factory=list)
    headers: list["Header"] = field(default_factory=list)
    is_remark: bool = False  # a column to the right of one that tells all the rows apart

    @cached_property
    def names(self) -> frozenset[str]:
        """The level's distinct names. Ask only once the layout is complete."""
        return frozenset(header.name for header in self.headers)

    @cached_property
    def names_families(self) -> bool:
        """Whether it has headers such as "Baselines", which announce the names under them."""
        return any(map(names_family, self.names))


@dataclass(eq=False, slots=True)
class Header:
    cell: Cell
    level: Level
    text: str  # the cell's, or a part of it where one cell holds two levels

    @property
    def label(self) -> Label:
        return read_label(self.text)

    @property
    def name(self) -> str:
        return self.label.name or self.label.whole


@dataclass(frozen=True, slots=True)
class Slot:
    cell: Cell
    number: Number
    headers: tuple[Header, ...]  # its section, its row's from the left, its column's from the top


@dataclass(frozen=True, slots=True)
class Layout:
    table: Table
    levels: list[Level]
    slots: list[Slot]
