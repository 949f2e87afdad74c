"""A finding or a query as it is reported: in words and figures, so that it needs no document.

The model leaves a `formulas.Finding` or `Query` in a table. `display.findings` makes this of it.
"""

import hashlib
from base64 import b32encode
from dataclasses import asdict, dataclass
from typing import ClassVar, Literal

from crossfoot.core.formulas import Verdict
from crossfoot.core.locations import CellLocation, Location
from crossfoot.core.rows import Row

QUERY_COLUMNS = ("kind", "reason", "probability")  # which rows gain where queries are among them
_COLUMNS = (
    *("source", "page", "sheet", "table", "caption", "unit", "cell", "sheet_ref", "row"),
    *("column", "formula", "printed", "computed", "difference", "share", "scale", "rate"),
    *("suspects", "expected", "slip", "confidence", "decision", "note"),
)


@dataclass(frozen=True, slots=True)
class Suspect:
    location: Location
    name: str  # as "3,591 (Research and development, 2024; C11)"


@dataclass(frozen=True)
class ReportedFinding:
    COLUMNS: ClassVar[list[str]] = [*_COLUMNS, "page_label"]

    location: Location  # of the figure that disagrees
    printed: str
    formula: str | None = None  # in words; of a query, the nearest attempt if there is one
    suspects: tuple[Suspect, ...] = ()  # the likeliest first; a query has none
    expected: str | None = None  # what that one would have to be
    confidence: float | None = None
    page: int | None = None
    page_label: str | None = None  # the number that is printed on the page, if it is another
    sheet: str | None = None
    sheet_ref: str | None = None
    caption: str | None = None
    unit: str | None = None
    row: str = ""  # the figure's labels
    column: str = ""
    computed: float | None = None
    difference: float | None = None  # printed less computed
    share: float | None = None  # this and the next two are what `materiality` measures
    scale: int | None = None
    rate: bool = False
    slip: str | None = None
    decision: Verdict | None = None
    note: str | None = None
    decided_by: str | None = None
    decided_at: str | None = None  # in ISO 8601
    reason: str | None = None  # this and the next are a query's alone
    probability: float | None = None

    @property
    def kind(self) -> Literal["finding", "query"]:
        return "finding" if self.reason is None else "query"

    @property
    def cell(self) -> str | None:
        return self.location.cell if isinstance(self.location, CellLocation) else None

    @property
    def labels(self) -> str:
        return ", ".join(filter(None, (self.row, self.column)))

    @property
    def own_share(self) -> float | None:
        """Its `difference` over its `computed`. `share` is the largest of all its formulas'."""
        if self.difference is None or not self.computed:
            return None
        return float(f"{abs(self.difference / self.computed):.6g}")

    def as_row(self, *more_columns: str) -> Row:
        """The finding as a row for JSON, CSV, a DataFrame or the graph."""
        values = vars(self) | asdict(self.location) | {"kind": self.kind}
        values["suspects"] = [suspect.name for suspect in self.suspects]
        return {name: values.get(name) for name in (*self.COLUMNS, *more_columns)}


@dataclass(frozen=True, kw_only=True)
class StoredFinding(ReportedFinding):
    """A finding or a query in the graph, in the words of the release that stored it."""

    COLUMNS: ClassVar[list[str]] = [
        *("finding", *_COLUMNS),
        *("decision_number", "position", "table_id", "document_id", "page_label"),
        *("decided_by", "decided_at"),
    ]

    document_id: str
    table_id: str
    position: int  # among its table's findings, or its queries
    decision_number: int | None = None

    @property
    def id(self) -> str:
        """An id short enough to type. One from before a change names nothing, not another."""
        names = self.reason or [suspect.name for suspect in self.suspects]
        parts = [self.table_id, self.cell, self.formula, self.printed, self.computed, names]
        digest = hashlib.sha256(ascii(parts).encode()).digest()
        return b32encode(digest[:5]).decode().lower()  # A sheet takes hex 1874e503 for a number.

    def as_row(self, *more_columns: str) -> Row:
        return super().as_row(*more_columns) | {"finding": self.id}
