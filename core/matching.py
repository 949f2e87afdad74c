"""Finding the cells of one reading of a file in another, whose tables may be cut differently."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid

Place = tuple[int, str]
"""A table's position in its document, and a cell's ref."""


def _position(cell: Cell, grid: Grid) -> Hashable:
    return cell.sheet_ref or (cell.bbox and tuple(map(round, cell.bbox)))


# The surest first. None says that a cell has no such key.
_KEYS: list[Callable[[Cell, Grid], Hashable]] = [
    _position,
    lambda cell, grid: (cell.text, grid.row_label(cell.row), grid.column_label(cell.column)),
    lambda cell, grid: (cell.text, label) if (label := grid.row_label(cell.row)) else None,
    lambda cell, grid: (cell.text, label) if (label := grid.column_label(cell.column)) else None,
]


def match_cells(old: Sequence[Table], new: Sequence[Table]) -> dict[Place, Place]:
    """Cells that share a key are paired in order, if both readings have as many of them."""
    left = [_cells(old), _cells(new)]
    matches: dict[Place, Place] = {}
    for key in _KEYS:
        groups: dict[Hashable, tuple[list[Place], list[Place]]] = defaultdict(lambda: ([], []))
        for side, cells in enumerate(left):
            for place, (cell, grid) in cells.items():
                if (found := key(cell, grid)) is not None:
                    groups[grid.table.page_of(cell), grid.table.sheet, found][side].append(place)
        for olds, news in groups.values():
            for before, after in zip(olds, news, strict=True) if len(olds) == len(news) else ():
                matches[before] = after
                del left[0][before], left[1][after]
    return matches


def _cells(tables: Sequence[Table]) -> dict[Place, tuple[Cell, Grid]]:
    return {
        (position, cell.ref): (cell, grid)
        for position, grid in enumerate(map(Grid, tables))
        for cell in grid.table.cells
    }
