"""Typed tables as the formula network sees them."""

from typed_tables import typed

from crossfoot.model.formulas.network.table_graph import table_graph
from crossfoot.model.formulas.table.frames import make_frames

SHARES = """
              | 2024   | %    | 2023
    Regions:  |        |      |
    >North    | 1,204  | 30%  | 977
    >South    | 2,810  | 70%  | 2,452
    !Total    | _4,014 | _100% | _3,429
"""


def table_of(text):
    return typed(text, True, header_rows=1, header_cols=1, headers_stated=True)


def graph_of(text):
    return table_graph(make_frames(table_of(text), blind=True))


def ledger(rows, columns):
    """Typed text for a table of this many lines of figures each way, ending in totals."""
    names = [f"Item {'abcdefg'[row % 7] * (1 + row % 5)}" for row in range(rows - 1)] + ["Total"]
    header = ["", *map(str, range(2001, 2001 + columns))]
    return "\n".join("|".join(row) for row in [header, *([it] + ["12"] * columns for it in names)])
