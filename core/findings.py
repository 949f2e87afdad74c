"""A finding as it is reported: in words and figures, so that it needs no document at hand.

`formulas.Finding` is what the model leaves in a table. `display.findings` makes this of it.
"""

import hashlib
from base64 import b32encode
from dataclasses import asdict, dataclass
from typing import ClassVar

from crossfoot.core.formulas import Verdict
from crossfoot.core.locations import CellLocation, Location
from crossfoot.core.rows import Row


@dataclass(frozen=True, slots=True)
class Suspect:
    location: Location
    name: str  # as "3,591 (Research and development, 2024; C11)"


@dataclass(frozen=True)
class ReportedFinding:
    COLUMNS: ClassVar[list[str]] = [
        *("source", "page", "sheet", "table", "caption", "unit", "cell", "sheet_ref", "row"),
        *("column", "formula", "printed", "computed", "difference", "share", "scale", "rate"),
        *("suspects", "expected", "slip", "confidence", "decision", "note"),
    ]

    location: Location  # of the figure that disagrees
    printed: str
    formula: str  # in words
    suspects: tuple[Suspect, ...]  # the likeliest first
    expected: str  # what that one would have to be
    confidence: float
    page: int | None = None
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

    @property
    def cell(self) -> str | None:
        return self.location.cell if isinstance(self.location, CellLocation) else None

    @property
    def labels(self) -> str:
        return ", ".join(filter(None, (self.row, self.column)))

    def as_row(self) -> Row:
        """The finding as a row for JSON, CSV, a DataFrame or the graph."""
        values = vars(self) | asdict(self.location)
        values["suspects"] = [suspect.name for suspect in self.suspects]
        return {name: values.get(name) for name in self.COLUMNS}


@dataclass(frozen=True, kw_only=True)
class StoredFinding(ReportedFinding):
    """A finding in the graph, in the words of the release that stored it."""

    COLUMNS: ClassVar[list[str]] = [
        *("finding", *ReportedFinding.COLUMNS),
        *("decision_number", "position", "table_id", "document_id"),
    ]

    document_id: str
    table_id: str
    position: int  # in its table's list
    decision_number: int | None = None

    @property
    def id(self) -> str:
        """An id short enough to type. One from before a change names nothing, not another."""
        names = [suspect.name for suspect in self.suspects]
        parts = [self.table_id, self.cell, self.formula, self.printed, self.computed, names]
        digest = hashlib.sha256(ascii(parts).encode()).digest()
        return b32encode(digest[:5]).decode().lower()  # A sheet takes hex 1874e503 for a number.

    def as_row(self) -> Row:
        return super().as_row() | {"finding": self.id}
