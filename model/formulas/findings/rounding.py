"""A document's habit of rounding, which its own sums reveal, and the sums that depart from it."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import get_args

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Rounding
from crossfoot.core.grid import Grid

_LEVELS: tuple[Rounding, ...] = get_args(Rounding)
_FEWEST_SUMS = 50  # from which a habit shows
_MOST_EXCEPTIONS = 0.01  # as a share of the sums
_MOST_EXCEPTIONAL_TABLES = 3
_DEVIATIONS = 4  # The errors of many rounded parts cancel, so their bound is all but never reached.


@dataclass(frozen=True, slots=True)
class Habit:
    stated: Rounding | None = None  # by the user, for every sum
    # By the decimals of the figures: exact statements often go with a rounded summary in millions.
    inferred: Mapping[int, Rounding] = field(default_factory=dict)
    # For a currency that figures are translated into, what a last digit of the original is worth.
    translations: Mapping[str, float] = field(default_factory=dict)

    def forbids(self, total: Cell, parts: Sequence[Cell], computed: Decimal | None) -> bool:
        """Whether a sum that holds within the widest rounding needs more than the habit allows."""
        if not total.number or (total.number.percent and not self.stated):
            return False
        allowed = self.stated or self.inferred.get(total.number.decimals, _LEVELS[-1])
        return _LEVELS.index(_needed(total, parts, computed)) > _LEVELS.index(allowed)


def infer_rounding(tables: Sequence[Table]) -> dict[int, Rounding]:
    """The strictest rounding that nearly all sums keep, with that of most sums first."""
    needs: dict[int, list[tuple[int, Rounding]]] = defaultdict(list)
    for position, table in enumerate(tables):
        for total, parts, computed in holding_sums(table):
            if total.number and not total.number.percent and sum(map(_has_value, parts)) > 1:
                needs[total.number.decimals].append((position, _needed(total, parts, computed)))
    return {
        decimals: next(it for it in _LEVELS if _is_kept(it, sums))
        for decimals, sums in sorted(needs.items(), key=lambda item: -len(item[1]))
        if len(sums) >= _FEWEST_SUMS
    }


def holding_sums(table: Table) -> Iterator[tuple[Cell, list[Cell], Decimal | None]]:
    sums = [it for it in table.formulas if it.type == "sum" and it.status == "holds"]
    grid = Grid(table if sums else Table([]))
    for formula in sums:
        yield grid[formula.cell], [grid[it.cell] for it in formula.operands], formula.computed


def _is_kept(level: Rounding, sums: list[tuple[int, Rounding]]) -> bool:
    exceptions = Counter(at for at, it in sums if _LEVELS.index(it) > _LEVELS.index(level))
    is_rare = exceptions.total() <= _MOST_EXCEPTIONS * len(sums)
    return is_rare and len(exceptions) <= _MOST_EXCEPTIONAL_TABLES


def _needed(total: Cell, parts: Sequence[Cell], computed: Decimal | None) -> Rounding:
    if not total.number or computed is None or total.number.value == computed:
        return "none"
    steps = [float(it.number.step * abs(it.number.factor)) for it in (total, *parts) if it.number]
    gap = float(abs((total.number.value - computed) * total.number.factor))
    deviation = (sum(step**2 for step in steps) / 12) ** 0.5
    # A still larger gap holds only where the figures are coarser than their digits, as 4,481,000.
    is_rounded = gap < min(sum(steps) / 2 - min(steps) / 100, _DEVIATIONS * deviation)
    is_rounded |= gap > sum(steps)
    return "rounded" if is_rounded else "truncated"


def _has_value(cell: Cell) -> bool:
    return bool(cell.number and cell.number.value)
