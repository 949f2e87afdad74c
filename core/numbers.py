"""A number as it is printed."""

from dataclasses import dataclass
from decimal import Decimal

DURATION = "h:mm"
"""The suffix of a duration, whose value counts its last field: `7:45` is 465."""


@dataclass(frozen=True, slots=True)
class Number:
    """The exact value of a printed figure, with no unit applied: `(12.5%)` is -12.5."""

    value: Decimal
    decimals: int = 0  # digits after the decimal mark; negative for `1.2e5`
    percent: bool = False
    currency: str | None = None
    nil: bool = False  # a dash or the like, which stands for zero
    spread: Decimal | None = None  # the 0.2 of `81.3 ± 0.2`
    others: tuple["Number", ...] = ()  # the later figures of `25.02 / 23.61`
    suffix: str | None = None  # a printed unit, in lower case: "x", "bps", "pts", "bn"
    # What makes it comparable with the table's other figures: 1000 for `$760K` among `$4.21M`,
    # or -1 beside an "S" in a column of signs.
    factor: int = 1

    @property
    def amount(self) -> Decimal:
        """The value as it counts in formulas."""
        return self.value * self.factor if self.factor != 1 else self.value

    @property
    def step(self) -> Decimal:
        """One unit of the last printed digit."""
        return Decimal(1).scaleb(-self.decimals)


def as_number(value: Decimal) -> int | float:
    """A figure for JSON or Neo4j: 83.0 stays a float, and 83 an integer if 64 bits hold it."""
    whole = "." not in format(value, "f")
    return int(value) if whole and abs(value) < 2**63 else float(value)
