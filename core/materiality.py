"""How large a finding is, and whether it is large enough to list.

Every doubt counts for listing: a finding is left out only when it is known to be smaller.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from crossfoot.core.documents import Cell
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import scale_in, scale_of_suffix, without_exception

_RATE_IN_WORDS = pattern("<unit.percent>|<unit.rate>")
_RATE_SUFFIX = pattern("x|<figure.points>")
_AMOUNT_IN_BRACKETS = re.compile(r"\(\W?\d[^()]*\)")
_THRESHOLD = re.compile(
    r"(?P<figure>(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+) ?(?P<unit>%|[a-z]*)", re.ASCII
)


@dataclass(frozen=True, slots=True)
class Materiality:
    """A threshold: an amount as printed, an amount with its `scale`, or a share in percent."""

    text: str
    figure: Decimal
    scale: int | None = None
    percent: bool = False

    @classmethod
    def parse(cls, given: str | float | Decimal | None) -> "Materiality | None":
        if isinstance(given, float | Decimal) and math.isfinite(given):
            given = format(Decimal(str(given)), "f")
        if given is None or not (text := str(given).strip()):
            return None
        match = _THRESHOLD.fullmatch(text.lower())
        scale = scale_of_suffix(match["unit"]) if match else None
        if not match or not (scale or match["unit"] in ("", "%")):
            raise UsageError(
                "The materiality is an amount as printed (1,500), an amount with its scale "
                f"(1.5m) or a share (0.5%), not {text!r}."
            )
        figure = Decimal(match["figure"].replace(",", ""))
        return cls(text, figure, scale, match["unit"] == "%")

    def is_above(self, finding: ReportedFinding) -> bool:
        """Whether the finding falls below it. One of exactly this size doesn't."""
        if self.percent:
            return finding.share is not None and _exact(finding.share) * 100 < self.figure
        if finding.difference is None or finding.rate:
            return False
        difference = abs(_exact(finding.difference))
        if self.scale is None:
            return difference < self.figure
        return finding.scale is not None and difference * finding.scale < self.figure * self.scale

    def caveats(
        self, listed: Sequence[ReportedFinding], below: Sequence[ReportedFinding]
    ) -> Iterator[str]:
        """Where the threshold didn't do what its user may think."""
        if self.percent:
            return
        if any(finding.rate for finding in listed):
            yield "An amount can't measure a percentage or a ratio, so those are all listed."
        if self.scale and any(not (it.rate or it.scale) for it in listed):
            yield "Findings in tables that state no scale, such as millions, are all listed."
        scales = {finding.scale for finding in (*listed, *below) if not finding.rate}
        if below and not self.scale and len(scales - {None}) > 1:
            yield (
                f"The tables are in different units, and {self.text} was taken as printed in each. "
                "An amount with its scale, such as 5m, is converted to each table's."
            )


def size_of(finding: ReportedFinding, by_share: bool = False) -> tuple[bool, float]:
    """A sort key: an amount's difference, in units where they are stated, above a rate's share."""
    if by_share or finding.rate:
        return False, math.inf if finding.share is None else finding.share
    difference = math.inf if finding.difference is None else abs(finding.difference)
    return True, difference * (finding.scale or 1)


def share_of(formulas: Sequence[Formula], grid: Grid) -> float | None:
    """The difference over the computed figure, where it is largest. None if that figure is 0."""
    shares = []
    for formula in formulas:
        if not formula.computed or not (number := grid[formula.cell].number):
            return None
        shares.append(abs(number.value / formula.computed - 1))
    return float(f"{max(shares):.6g}")


def is_rate(formula: Formula, grid: Grid) -> bool:
    """A percentage, a ratio or a figure per share, which no amount of money can measure."""
    cell = grid[formula.cell]
    if formula.type in ("ratio", "growth"):
        return True
    # A rate among a product's factors, or among weights, makes no rate of the result.
    alike = (it.cell for it in formula.operands if it.relation != "weights")
    numbers = [
        grid[ref].number for ref in (cell.ref, *(() if formula.type == "product" else alike))
    ]
    if any(it and (it.percent or _RATE_SUFFIX.fullmatch(it.suffix or "")) for it in numbers):
        return True
    texts = (grid.table.unit or "", *grid.headings(cell))
    # "In millions, except per share data" and "Dividends ($0.10 per share)" head amounts.
    return any(
        _RATE_IN_WORDS.search(without_exception(_AMOUNT_IN_BRACKETS.sub("", text)))
        for text in texts
    )


def scale_of(cell: Cell, grid: Grid) -> int | None:
    """What one printed unit stands for: 1,000,000 in a table "in millions". None if unstated."""
    if cell.number and cell.number.suffix and (own := scale_of_suffix(cell.number.suffix)):
        return own
    table = grid.table
    # A row's label may raise the stated scale, but is too weak a sign to set one.
    stated = _scale_in(
        table.unit, table.caption, grid.column_label(0), grid.column_label(cell.column)
    )
    return stated and max(stated, _scale_in(*grid.headings(cell)) or 0)


def _scale_in(*texts: str | None) -> int | None:
    return scale_in("\n".join(filter(None, texts)))


def _exact(figure: float) -> Decimal:
    return Decimal(str(figure))
