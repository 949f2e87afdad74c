"""What became of one draft's figures and findings in another."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal

from crossfoot.core.documents import Document
from crossfoot.core.findings import QUERY_COLUMNS, ReportedFinding
from crossfoot.core.rows import Row, Rows

Progress = Literal["new", "open", "dismissed", "unchecked", "cleared"]
"""`unchecked`: it is no longer reported, but nothing shows that it was mended."""

_OF_A_FIGURE = (
    *("row", "column", "caption", "unit", "scale", "currency"),
    *("page", "page_label", "sheet", "sheet_ref", "table", "cell"),
)
_COLUMNS = [
    *("change", "page", "old", "new"),
    *(it for it in _OF_A_FIGURE if it != "page"),
    *(f"old_{it}" for it in _OF_A_FIGURE),
]


@dataclass(frozen=True, slots=True)
class Figure:
    """A cell of one draft, with all that names it."""

    position: int  # its table's, in the document
    table: str
    cell: str
    printed: str
    row: str
    column: str
    caption: str | None
    unit: str | None
    scale: int | None
    currency: str | None
    page: int | None
    page_label: str | None
    sheet: str | None
    sheet_ref: str | None

    @property
    def labels(self) -> str:
        return ", ".join(filter(None, (self.row, self.column)))


@dataclass(frozen=True, slots=True)
class Change:
    figure: Figure  # in the new draft, unless it was removed
    kind: Literal["changed", "added", "removed"]
    # The same figure in the old draft. Of one that came or went, the other draft's nearest cell,
    # if that has the table.
    counterpart: Figure | None

    @property
    def sides(self) -> tuple[Figure | None, Figure | None]:
        """Where to look in the old draft, and in the new."""
        pair = self.counterpart, self.figure
        return pair[::-1] if self.kind == "removed" else pair

    @property
    def old(self) -> Figure | None:
        return None if self.kind == "added" else self.sides[0]

    @property
    def new(self) -> Figure | None:
        return None if self.kind == "removed" else self.figure

    def as_row(self) -> Row:
        old, new = self.old, self.new
        values = {"change": self.kind, "old": old and old.printed, "new": new and new.printed}
        values |= {name: getattr(self.figure, name) for name in _OF_A_FIGURE}
        values |= {f"old_{name}": old and getattr(old, name) for name in _OF_A_FIGURE}
        return {name: values[name] for name in _COLUMNS}


@dataclass(frozen=True, slots=True)
class FollowedFinding:
    status: Progress
    finding: ReportedFinding  # or a query; the new draft's, where that still has it


@dataclass(frozen=True, slots=True)
class Comparison:
    old: Document
    new: Document
    changes: list[Change]  # in the new draft's order
    unchanged: int  # figures
    findings: list[FollowedFinding]
    gaps: list[str]  # what couldn't be compared, so that there may be more changes
    remarks: list[str]

    @property
    def counts(self) -> Counter[str]:
        return Counter(it.kind for it in self.changes)

    def rows(self) -> Rows:
        return Rows(_COLUMNS, [it.as_row() for it in self.changes], self.remarks)

    def finding_rows(self) -> Rows:
        records = [
            {"status": it.status} | it.finding.as_row(*QUERY_COLUMNS) for it in self.findings
        ]
        return Rows(["status", *ReportedFinding.COLUMNS, *QUERY_COLUMNS], records, self.remarks)
