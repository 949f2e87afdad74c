"""Where the formulas go that can't stand in their own cells: each in its cell's row or column."""

from collections import Counter, defaultdict
from collections.abc import Callable

from crossfoot.core.grid import Grid
from crossfoot.exports.workbook.live_formulas import LiveFormula

Line = list[LiveFormula]


def arrange(formulas: list[LiveFormula], grid: Grid) -> tuple[list[Line], list[Line]]:
    """The formulas of each column beside the table, and of each row below it.

    One that doesn't hold is always beside its printed figure. The others take the fewer lines.
    """

    def row_of(ref: str) -> int:
        return grid[ref].row

    def column_of(ref: str) -> int:
        return grid[ref].column

    holding = [live for live in formulas if live.formula.status == "holds"]
    others = [live for live in formulas if live.formula.status != "holds"]
    columns, rows = _lines(holding, column_of), _lines(holding, row_of)
    if len(columns) < len(rows):
        return _lines(others, column_of) + columns, []
    return _lines(others, column_of), rows


def _lines(formulas: list[LiveFormula], line_of: Callable[[str], int]) -> list[Line]:
    """A cell's second formula starts another line."""
    lines: defaultdict[tuple[int, int], Line] = defaultdict(list)
    earlier: Counter[str] = Counter()
    for live in formulas:
        ref = live.formula.cell
        lines[line_of(ref), earlier[ref]].append(live)
        earlier[ref] += 1
    return [lines[key] for key in sorted(lines)]
