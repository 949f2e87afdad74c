"""Tables typed as text, for the tests of numbers and headers."""

import re

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.recognise import recognise

_CELL = re.compile(r"(>*)(!?)(_?)(.*?)(?:<(\d)>)?(?:\^(\d))?")


def typed(text, blind=False, **fields):
    """An interpreted table, a row to a line, with `|` between cells.

    Before a cell's text, each `>` indents it, `!` makes it bold and `_` draws a rule above it.
    After it, `<2>` spans two columns and `^2` two rows.
    """
    cells = []
    for row, line in enumerate(text.strip().splitlines()):
        for column, typed_cell in enumerate(line.split("|")):
            indent, bold, rule, words, across, down = _CELL.fullmatch(typed_cell.strip()).groups()
            if words:
                style = {"indent": len(indent), "bold": bool(bold), "rule_above": bool(rule)}
                cells.append(Cell(row, column, words, int(down or 1), int(across or 1), **style))
    table = Table(cells, **fields)
    interpret(table, blind)
    return table


def values(table, column):
    """The amounts of a column from the top, with their printed digits."""
    return [str(cell.number.value) for cell in table.cells if cell.column == column and cell.number]


def parents(table):
    """The text of each cell that has a parent, with the parent's text."""
    texts = {cell.ref: cell.text for cell in table.cells}
    return {cell.text: texts[cell.parent] for cell in table.cells if cell.parent}


def checked(text, **fields):
    table = typed(text, **fields)
    recognise(table)
    return table


def results(table, status):
    """The texts of the cells that have a formula of this status."""
    texts = {cell.ref: cell.text for cell in table.cells}
    return [
        texts[ref] for ref in dict.fromkeys(f.cell for f in table.formulas if f.status == status)
    ]
