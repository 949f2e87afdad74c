"""A table in the styles that leave the least to go by, and that published reports have few of."""

import random
from collections.abc import Callable
from dataclasses import replace

from crossfoot.core.documents import Table


def _plain(table: Table, rng: random.Random) -> Table:
    """As a CSV file has it."""
    cells = [
        replace(it, bold=False, italic=False, indent=0, rule_above=False) for it in table.cells
    ]
    return replace(table, cells=cells)


def _one_column(table: Table, rng: random.Random) -> Table:
    stub = table.header_cols
    kept = rng.choice([it.column for it in table.cells if it.number] or [stub])
    labels = [replace(it, colspan=1) for it in table.cells if it.column < stub]
    own = [
        replace(it, column=stub, colspan=1, parent=None)
        for it in table.cells
        if stub <= it.column <= kept < it.column + it.colspan
    ]
    return replace(table, cells=sorted([*labels, *own], key=lambda it: (it.row, it.column)))


def _plain_column(table: Table, rng: random.Random) -> Table:
    return _plain(_one_column(table, rng), rng)


STYLES: list[Callable[[Table, random.Random], Table]] = [_plain, _one_column, _plain_column]
