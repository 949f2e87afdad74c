"""Totals that leave out a sheet's hidden rows, as `SUBTOTAL` does under a filter."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from crossfoot.core.documents import Table
from crossfoot.model.formulas.search.hypotheses import Hypothesis


def with_or_without_hidden_rows(
    table: Table, search: Callable[[Table], list[Hypothesis]]
) -> list[Hypothesis]:
    """Each row's formulas down the table, of all rows or of those shown, whichever hold more."""
    hypotheses = search(table)
    if not any(cell.hidden for cell in table.cells):
        return hypotheses
    rows = {cell.row for cell in table.cells if not cell.hidden}
    shown = [cell for cell in table.cells if cell.row in rows]
    if not 0 < len(shown) < len(table.cells):
        return hypotheses
    others = [it for it in search(replace(table, cells=shown)) if it.support.frame.down]
    better = _holding(others) - _holding(hypotheses)
    kept = [it for it in hypotheses if not (it.support.frame.down and it.cell.row in better)]
    return kept + [it for it in others if it.cell.row in better]


def _holding(hypotheses: list[Hypothesis]) -> Counter[int]:
    """By row, the cells that hold and have no failing formula beside that."""
    down = [it for it in hypotheses if it.support.frame.down]
    failing = {id(it.cell) for it in down if it.verdict == "fails"}
    holding = (it for it in down if it.verdict == "holds" and it.support.log_odds > 0)
    return Counter(it.cell.row for it in holding if id(it.cell) not in failing)
