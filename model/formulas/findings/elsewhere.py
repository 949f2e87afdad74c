"""What a document's other tables print. A figure that they repeat is seldom a misprint."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from crossfoot.core.documents import Table
from crossfoot.model.formulas.findings.rounding import holding_sums
from crossfoot.model.formulas.search.hypotheses import value_of

_FEWEST_DIGITS = 3  # Shorter figures are found anywhere.


class _Figure(NamedTuple):
    size: str
    is_total: bool  # of a sum that holds


@dataclass(frozen=True, slots=True)
class Elsewhere:
    tables: Mapping[_Figure, int] = field(default_factory=dict)  # how many have each figure
    own: frozenset[_Figure] = frozenset()

    @classmethod
    def among(cls, tables: Iterable[Table]) -> "Elsewhere":
        """The tables must have been recognised."""
        return cls(Counter(figure for table in tables for figure in _figures(table)))

    def seen_from(self, table: Table) -> "Elsewhere":
        return replace(self, own=_figures(table))

    def digits(self, value: float, as_total: bool = False) -> int:
        """The significant digits of a figure that another table has, and 0 for any other."""
        figure = _Figure(size_of(value), as_total)
        is_repeated = self.tables.get(figure, 0) > (figure in self.own)
        return significant_digits(value) if is_repeated else 0


NOWHERE = Elsewhere()


def size_of(value: float) -> str:
    """Equal for equal figures of either sign, whatever a float's error."""
    return f"{abs(value):.10e}"


def significant_digits(value: float) -> int:
    return len(size_of(value).partition("e")[0].replace(".", "").rstrip("0"))


def _figures(table: Table) -> frozenset[_Figure]:
    totals = [total for total, parts, _ in holding_sums(table) if len(parts) > 1]
    return frozenset(
        _Figure(size_of(value), is_total)
        for is_total, cells in ((False, table.cells), (True, totals))
        for value in map(value_of, cells)
        if significant_digits(value) >= _FEWEST_DIGITS
    )
