"""The answer to a question, before it becomes a printed table, JSON, CSV or a DataFrame."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

Row = dict[str, Any]


@dataclass(slots=True)
class Rows:
    columns: list[str]
    records: list[Row]
    notes: list[str] = field(default_factory=list)  # what the reader must know, such as a cut
    # The keys of columns that hold maps, so that no rows make the same flat table as some.
    parts: dict[str, list[str]] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Row]:
        return iter(self.records)

    def __len__(self) -> int:
        return len(self.records)
