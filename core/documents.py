"""Documents, their tables and their cells. Each stage of the pipeline fills in its own fields."""

from dataclasses import dataclass, field
from functools import singledispatch
from typing import TYPE_CHECKING

from crossfoot.core.errors import UsageError
from crossfoot.core.formulas import Finding, Formula, Query, Rounding
from crossfoot.core.locations import Box, CellLocation, Location, PageBox
from crossfoot.core.numbers import Number
from crossfoot.core.prose import Paragraph, Reference
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.refs import to_ref
from crossfoot.core.results import Result, Role

if TYPE_CHECKING:
    import pandas as pd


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
    confidence: float = 1.0  # that it was read right; under 1 where a warning concerns it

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
    headings: tuple[str, ...] = ()  # the document's that it stands under, outermost first
    caption: str | None = None
    unit: str | None = None  # a line such as "(In millions)"
    decimal_mark: str | None = None  # "." or ",", where the file settles it, as a workbook does
    warnings: list[ReadWarning] = field(default_factory=list)  # doubts about how it was read
    formulas: list[Formula] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    queries: list[Query] = field(default_factory=list)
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
    paragraphs: list[Paragraph] = field(default_factory=list)  # the running text
    references: list[Reference] = field(default_factory=list)
    page_count: int | None = None
    page_labels: list[str] = field(default_factory=list)  # of each page, where a PDF states them
    unread_pages: list[UnreadPage] = field(default_factory=list)
    warnings: list[ReadWarning] = field(default_factory=list)
    rounding: Rounding | None = None  # its habit, where its sums show one or the user stated it
    rounding_stated: bool = False
    sha256: str = ""  # of the file, or of its own line in an interchange file
    rejections: list[str] = field(default_factory=list)  # the user's, in words, for an export

    @property
    def text(self) -> str | None:
        """The running text, a paragraph to a line."""
        return "\n".join(paragraph.text for paragraph in self.paragraphs) or None

    def text_at(self, location: Location) -> str:
        if isinstance(location, CellLocation):
            return self._cell_at(location)[1].text
        return self.paragraphs[location.paragraph].text[location.start : location.end]

    def boxes_at(self, location: Location) -> list[PageBox]:
        """Where a PDF prints it: a cell's box, or those of the lines that hold a span."""
        if isinstance(location, CellLocation):
            table, cell = self._cell_at(location)
            page = table.page_of(cell)
            return [PageBox(page, cell.bbox)] if page and cell.bbox else []
        return self.paragraphs[location.paragraph].boxes_of(location.start, location.end)

    def _cell_at(self, location: CellLocation) -> tuple[Table, Cell]:
        for table in (table for table in self.tables if table.id == location.table):
            for cell in table.cells:
                if cell.ref == location.cell:
                    return table, cell
        raise UsageError(f"{self.source} has no cell {location.cell} in {location.table}.")

    def _repr_html_(self) -> str:
        return as_html(self)
