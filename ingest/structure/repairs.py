"""Making a table that another program wrote keep the grid's rules. Each repair is reported."""

from itertools import pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.core.read_warnings import ReadWarning


def repeated_ref(table: Table) -> str | None:
    """A position that two cells start at, which no repair can settle."""
    pairs = pairwise(table.cells)
    return next((a.ref for a, b in pairs if (a.row, a.column) == (b.row, b.column)), None)


def cut_overlaps(table: Table) -> list[ReadWarning]:
    """Drops the blank cells that a span covers, and cuts a span short of a filled one."""
    kept, cut = [], []
    refs: list[str] = []
    last_in_column: dict[int, Cell] = {}
    for cell in table.cells:
        columns = range(cell.column, cell.column + cell.colspan)
        for column in columns:
            other = last_in_column.get(column)
            if other is None or not _covers(other, cell.row, column):
                continue
            if not cell.text and not cell.missing:
                break
            if other.row < cell.row:
                other.rowspan = cell.row - other.row
            else:
                other.colspan = cell.column - other.column
            cut.append(f"the span of {other.ref} was cut short, since it covered {cell.ref}")
            refs += (other.ref, cell.ref)
        else:
            kept.append(cell)
            for column in columns:
                last_in_column[column] = cell
    table.cells = kept
    return [ReadWarning(it, "repaired", cells=dict.fromkeys(refs)) for it in _summary(cut)]


def _covers(cell: Cell, row: int, column: int) -> bool:
    return row < cell.row + cell.rowspan and column < cell.column + cell.colspan


def drop_false_parents(table: Table) -> list[str]:
    """Clears each `parent` that names no cell or closes a circle."""
    if not any(cell.parent for cell in table.cells):
        return []
    cells = {cell.ref: cell for cell in table.cells}
    dropped = []
    first_reached_from: dict[str, str] = {}
    for start in cells:
        ref = start
        while ref not in first_reached_from and (parent := cells[ref].parent):
            first_reached_from[ref] = start
            if parent in cells and first_reached_from.get(parent) != start:
                ref = parent
                continue
            cells[ref].parent = None
            cause = "leads back to it" if parent in cells else "is not among the cells"
            dropped.append(f"the parent of {ref} was ignored, since {parent} {cause}")
    return _summary(dropped)


def _summary(notes: list[str]) -> list[str]:
    if len(notes) > 1:
        return [f"{notes[0]} (and {len(notes) - 1:,} more like it)"]
    return notes
