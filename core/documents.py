"""Documents, their tables and their cells. Each stage of the pipeline fills in its own fields."""

from dataclasses import dataclass, field
from functools import singledispatch
from typing import TYPE_CHECKING

from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.numbers import Number
from crossfoot.core.refs import to_ref
from crossfoot.core.results import Result, Role

if TYPE_CHECKING:
    import pandas as pd

Box = tuple[float, float, float, float]
"""x0, top, x1 and bottom, in points from the top left of the page as it is displayed."""


# `display.notebook` registers these two, so that the values needn't import their display.
@singledispatch
def as_html(value: object) -> str:
    raise NotImplementedError


@singledispatch
def as_frame(value: object, printed: bool) -> "pd.DataFrame":
    raise NotImplementedError


@dataclass(slots=True)
class Cell:
    """A cell at its top left position, counted from 0. Empty cells may be left out of a table."""

    row: int
    column: int
    text: str
    rowspan: int = 1
    colspan: int = 1
    bold: bool = False
    italic: bool = False
    indent: int = 0  # a level, not a distance
    rule_above: bool = False
    bbox: Box | None = None
    page: int | None = None  # only where it isn't the table's first page
    hidden: bool = False  # in a hidden row or column of a workbook
    missing: bool = False  # it has a value that the file doesn't hold, as an uncached formula
    number: Number | None = None  # amounts only: no years, dates or note numbers
    parent: str | None = None  # the ref of the header directly above it in the hierarchy
    role: Role | None = None
    derived: bool = False  # in a result table, on a line that is worked out from scores: "Avg."
    sheet_ref: str | None = None  # where it stands on its sheet, if it comes from a workbook

    @property
    def ref(self) -> str:
        return to_ref(self.row, self.column)


@dataclass(slots=True)
class Table:
    cells: list[Cell]  # in reading order; no two overlap
    id: str = ""
    header_rows: int = 0
    header_cols: int = 0
    headers_stated: bool = False  # the file gave the two counts, so they aren't inferred
    header_repeats: bool = False
    page: int | None = None  # from 1
    bbox: Box | None = None
    sheet: str | None = None
    caption: str | None = None
    unit: str | None = None  # a line such as "(In millions)"
    decimal_mark: str | None = None  # "." or ",", where the file settles it, as a workbook does
    warnings: list[str] = field(default_factory=list)  # doubts about how it was read
    formulas: list[Formula] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)

    @property
    def row_count(self) -> int:
        return max((cell.row + cell.rowspan for cell in self.cells), default=0)

    @property
    def column_count(self) -> int:
        return max((cell.column + cell.colspan for cell in self.cells), default=0)

    def is_header(self, cell: Cell) -> bool:
        return cell.row < self.header_rows or cell.column < self.header_cols

    def page_of(self, cell: Cell) -> int | None:
        return cell.page or self.page

    def to_frame(self, *, printed: bool = False) -> "pd.DataFrame":
        """The body under its headers: amounts as numbers, or with `printed` as their text."""
        return as_frame(self, printed)

    def _repr_html_(self) -> str:
        return as_html(self)


@dataclass(frozen=True, slots=True)
class UnreadPage:
    page: int
    reason: str  # "scanned", "undecodable text" or "damaged"


@dataclass(slots=True)
class Document:
    source: str  # the file's name, without its folder
    tables: list[Table] = field(default_factory=list)
    title: str | None = None
    text: str | None = None  # the running text, a paragraph to a line
    page_count: int | None = None
    unread_pages: list[UnreadPage] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    sha256: str = ""  # of the file, or of its own line in an interchange file

    def _repr_html_(self) -> str:
        return as_html(self)
