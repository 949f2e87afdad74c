"""Formulas between the cells of one table, and the findings and queries that they lead to."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

FormulaType = Literal["sum", "ratio", "growth", "average", "product", "weighted_average"]
Relation = Literal["plus", "minus", "numerator", "denominator", "new", "old", "of", "weights"]
Status = Literal["holds", "broken", "queried", "unchecked"]

RELATIONS: dict[FormulaType, tuple[Relation, ...]] = {
    "sum": ("plus", "minus"),
    "ratio": ("numerator", "denominator"),
    "growth": ("new", "old"),
    "average": ("of",),
    "product": ("of", "weights"),  # the latter: a percentage that `factor` takes off or adds
    "weighted_average": ("of", "weights"),
}
Verdict = Literal["accepted", "dismissed"]

Rounding = Literal["none", "rounded", "truncated"]
"""How far a total may lie from the sum of its printed parts. Each allows what those before do."""


@dataclass(frozen=True, slots=True)
class Operand:
    relation: Relation
    cell: str


@dataclass(frozen=True, slots=True)
class Formula:
    """How the cell `cell` follows from its operands, which are in reading order."""

    cell: str
    type: FormulaType
    operands: tuple[Operand, ...]
    confidence: float  # 0 to 1: that the table means this formula, whether or not it holds
    status: Status
    computed: Decimal | None = None  # what the operands give, to the result's scale and digits
    factor: Decimal | None = None  # a product's constant: the 0.19 of "VAT 19%", or 0.01 for a rate

    @property
    def refs(self) -> list[str]:
        """Its result and its operands."""
        return [self.cell, *(operand.cell for operand in self.operands)]

    def cells(self, relation: Relation) -> list[str]:
        return [operand.cell for operand in self.operands if operand.relation == relation]


@dataclass(frozen=True, slots=True)
class Finding:
    """One cause of broken formulas."""

    formulas: tuple[int, ...]  # positions in the table's list
    suspects: tuple[str, ...]  # cells that could each explain all of them, likeliest first
    expected: str  # the value of the first suspect that would mend them, printed like it
    slip: str | None = None  # the likely kind of mistake, such as "transposed digits"
    decision: Verdict | None = None  # the user's, on a finding that is read from the graph
    note: str | None = None
    decided_by: str | None = None
    decided_at: str | None = None  # in ISO 8601


@dataclass(frozen=True, slots=True)
class Query:
    """A figure that a reader expects to be checked, and that neither holds nor is a finding."""

    cell: str
    reason: str
    formula: int | None = None  # the nearest attempt's position in the table's list
    probability: float = 0.0  # that the figure or one of the attempt's operands is wrong
    decision: Verdict | None = None
    note: str | None = None
    decided_by: str | None = None
    decided_at: str | None = None  # in ISO 8601
