"""The fields of the interchange format, in the order in which they are written.

A field with its default value is left out, so one that is always written defaults to None.
`| Any` marks a field that is worked out anew: on input it may hold anything.
"""

from typing import Annotated, Any

from msgspec import Meta, Struct

from crossfoot.core.formulas import FormulaType, Status
from crossfoot.core.results import Role

_LARGEST = 10**9

Count = Annotated[int, Meta(ge=0, le=_LARGEST)]
Flag = bool | Annotated[int, Meta(ge=0, le=1)]  # pandas writes 1.0 in a column that has gaps
Edge = Annotated[float, Meta(gt=-_LARGEST, lt=_LARGEST)]
Box = tuple[Edge, Edge, Edge, Edge]
Refs = list[str] | str | None


class Cell(Struct, omit_defaults=True):
    ref: str
    text: str | None = None
    value: str | Any = None
    factor: int | Any = None
    rowspan: Count = 1
    colspan: Count = 1
    bold: Flag = False
    italic: Flag = False
    indent: Count = 0
    rule_above: Flag = False
    bbox: Box | None = None
    page: Count | None = None
    sheet_ref: str | None = None
    hidden: Flag = False
    missing: Flag = False
    parent: str | None = None
    role: Role | Any = None
    derived: bool | Any = False
    confidence: Annotated[float, Meta(ge=0, le=1)] | None = None
    ignore: Flag = False  # in a labelled set: training learns nothing from this cell


class Formula(Struct, omit_defaults=True):
    cell: str
    type: FormulaType
    plus: Refs = None
    minus: Refs = None
    numerator: Refs = None
    denominator: Refs = None
    new: Refs = None
    old: Refs = None
    of: Refs = None
    weights: Refs = None
    factor: str | Any = None
    confidence: float | Any = None
    status: Status | Any = None
    computed: str | Any = None


class Finding(Struct, omit_defaults=True):
    formulas: tuple[int, ...]
    suspects: tuple[str, ...]
    expected: str
    slip: str | None = None


class Query(Struct, omit_defaults=True):
    cell: str
    reason: str
    formula: int | None = None
    probability: float | None = None


class Result(Struct, omit_defaults=True):
    cell: str
    method: str | None
    dataset: str | None
    metric: str | None
    score: float
    setting: str | None = None
    spread: float | None = None
    citations: dict[str, str] = {}  # by "method" or "dataset"


class WarningDetails(Struct, omit_defaults=True):
    kind: str = "other"
    cells: list[str] = []
    pages: list[Count] = []


class Table(Struct, omit_defaults=True):
    id: str | None = None
    page: Count | None = None
    bbox: Box | None = None
    sheet: str | None = None
    headings: list[str] = []
    caption: str | None = None
    unit: str | None = None
    decimal_mark: Annotated[str, Meta(pattern=r"^[.,]\Z")] | None = None
    header_repeats: Flag = False
    warnings: list[str] = []
    warning_details: list[WarningDetails] = []  # one for each of them
    header_rows: Count | None = None
    header_cols: Count | None = None
    cells: list[Cell] | None = None
    formulas: list[Formula] | Any = None
    findings: list[Finding] | Any = None
    queries: list[Query] | Any = None
    results: list[Result] | Any = None


class Line(Struct):
    page: Count
    bbox: Box
    start: Count


class Paragraph(Struct, omit_defaults=True):
    text: str
    headings: list[str] = []
    is_heading: Flag = False
    sheet: str | None = None
    lines: list[Line] = []


class Reference(Struct, omit_defaults=True):
    text: str
    paragraph: int
    label: str | None = None
    year: int | None = None


class UnreadPage(Struct):
    page: Count = 0
    reason: str = ""


class Document(Struct, omit_defaults=True, kw_only=True):
    source: str | None = None
    title: str | None = None
    text: str | None = None
    paragraphs: list[Paragraph] = []
    references: list[Reference] | Any = None
    page_count: Count | None = None
    page_labels: list[str] = []
    unread_pages: list[UnreadPage] = []
    warnings: list[str] = []
    warning_details: list[WarningDetails] = []  # one for each of them
    rounding: str | Any = None
    tables: list[Table]
