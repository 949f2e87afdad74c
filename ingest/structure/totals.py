"""Totals that stand above their parts in an unstyled table, where only the amounts show it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from crossfoot.core.grouping import group_by
from crossfoot.ingest.structure.lines import Line
from crossfoot.ingest.structure.vocabulary import RESULT

_CONVINCING_BITS = 11.0  # a match that chance gives about once in 2,000 tries
_MOST_PARTS = 60
_MOST_COLUMNS = 12
_MOST_LINES = 1000  # anything longer is a list of records


@dataclass(slots=True, eq=False)
class _Row:
    line: Line
    amounts: dict[int, tuple[float, float]]  # by column: the value, and a unit of its last digit
    can_be_part: bool


def link_totals_above(lines: list[Line]) -> None:
    """Moves under a row the siblings after it, where they add up to it beyond chance."""
    if len(lines) > _MOST_LINES or any(line.ruled or line.cell.indent for line in lines):
        return
    for siblings in group_by(map(_row, lines), lambda row: row.line.cell.parent).values():
        if not (above := _find_totals(reversed(siblings))):
            continue
        # Assets equal the liabilities after them too, but they total the rows before them.
        below = _find_totals(siblings)
        if len(below) > len(above):
            continue
        for total, parts in above.items():
            if total not in below and not any(part in below for part in parts):
                for part in parts:
                    part.line.cell.parent = total.line.cell.ref


def _row(line: Line) -> _Row:
    amounts = {
        cell.column: (float(cell.number.value), float(cell.number.step))
        for cell in line.values[:_MOST_COLUMNS]
        if cell.number and not cell.number.nil
    }
    # Revenue is cost plus profit, but the profit is what was worked out.
    return _Row(line, amounts, line.has_values and not RESULT.search(line.text))


def _find_totals(rows: Iterable[_Row]) -> dict[_Row, list[_Row]]:
    """Each row that totals those just before it. A subtotal then stands in for its parts."""
    totals = {}
    passed: list[_Row] = []
    for row in rows:
        if count := _count_parts(row, passed[: -_MOST_PARTS - 1 : -1]):
            totals[row] = [passed.pop() for _ in range(count)]
        passed.append(row)
    return totals


def _count_parts(total: _Row, nearest_first: list[_Row]) -> int:
    """How many of these rows add up to the total most convincingly; 0 if none do."""
    sums = {
        column: 0.0
        for column, (value, step) in total.amounts.items()
        if 0 < step <= value < math.inf
    }
    best_count, best_bits = 0, _CONVINCING_BITS
    for count, row in enumerate(nearest_first, 1):
        if not sums or not row.can_be_part:
            break
        bits = {}  # by value, so that a repeated column counts once
        for column, earlier in list(sums.items()):
            value, step = total.amounts[column]
            part = row.amounts.get(column, (0.0, 0.0))[0]
            sums[column] += part
            gap, slack = sums[column] - value, step * math.sqrt(count)
            if part < 0 or gap > slack:
                del sums[column]
            elif gap >= -slack and earlier:
                bits[value] = max(0.0, math.log2(value / count / max(2 * abs(gap), step)))
        if sum(bits.values()) > best_bits and not row.line.is_total:
            best_count, best_bits = count, sum(bits.values())
    return best_count
