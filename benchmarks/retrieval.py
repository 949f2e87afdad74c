"""TAFOR's two baselines (section 4.2.3), which copy the formulas of a table with like headers."""

from collections import defaultdict

from rapidfuzz.distance import Indel

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Formula
from crossfoot.model.formulas.network.words import normalised
from crossfoot.model.formulas.training.examples import Example


class Retrieval:
    def __init__(self, examples: list[Example]) -> None:
        self._by_shape = defaultdict(dict)
        for example in sorted(examples, key=lambda example: example.stated):  # stated labels win
            table = example.table
            self._by_shape[shape(table)][headers(table)] = example.labels.formulas

    def hard(self, table: Table) -> list[Formula] | None:
        """HHM. None if no table has the same headers."""
        return self._by_shape[shape(table)].get(headers(table))

    def soft(self, table: Table) -> list[Formula]:
        """HSM: of the tables of the same size, the one whose headers are fewest edits away."""
        own, known = headers(table), self._by_shape[shape(table)]
        nearest = max(known, key=lambda other: Indel.normalized_similarity(own, other), default="")
        return known.get(nearest, [])


def shape(table: Table) -> tuple[int, int]:
    return table.row_count, table.column_count


def headers(table: Table) -> str:
    return "\n".join(normalised(cell.text) for cell in table.cells if table.is_header(cell))
