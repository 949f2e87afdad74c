"""Figures for an invented table that bear out its formulas, so that errors can be planted in it."""

import math
import random
from functools import cache
from statistics import fmean

from crossfoot.core.documents import Table
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.training.generated.reports import PERCENTAGE, PRICE

_ROUNDED = 0.3  # the share of tables whose results come from unrounded figures


def fill_in(table: Table, labels: Labels, rng: random.Random) -> None:
    """Replace each placeholder with a figure of its format."""
    body = (it for it in table.cells if it.row >= table.header_rows and it.column)
    cells = {it.ref: it for it in body if it.text}
    formulas = {it.cell: it for it in labels.formulas}
    size, spread = 10 ** rng.uniform(1.5, 5.5), rng.choice([0.1, 0.6, 1.2])
    levels = [size * rng.lognormvariate(0, spread) for _ in range(table.row_count)]
    extra_places = 3 * (rng.random() < _ROUNDED)

    def places(ref: str) -> int:
        return len(cells[ref].text.rstrip("%").partition(".")[2])

    @cache
    def value(ref: str) -> float:
        cell = cells[ref]
        is_percentage = cell.text.startswith(PERCENTAGE)
        if not (formula := formulas.get(ref)):
            level = 15 if is_percentage or cell.text == PRICE else levels[cell.row]
            return round(level * rng.lognormvariate(0, 0.25), places(ref) + extra_places)
        values = [value(it.cell) * (-1 if it.relation == "minus" else 1) for it in formula.operands]
        if formula.type in ("sum", "average"):
            return math.fsum(values) if formula.type == "sum" else fmean(values)
        quotient = values[0] / (values[1] or 1) - (formula.type == "growth")
        return quotient * (100 if is_percentage else 1)

    texts = {ref: f"{value(ref):,.{places(ref)}f}" for ref in cells}
    for ref, cell in cells.items():
        cell.text = texts[ref] + "%" * cell.text.endswith("%")
