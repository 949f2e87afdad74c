"""The marks of a checked document, and where they go on its pages as they are displayed."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.core.display.excerpts import turns_of
from crossfoot.core.display.wording import working
from crossfoot.core.documents import Cell, Document
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.grouping import group_by
from crossfoot.core.locations import Box
from crossfoot.exports.explanations import Flag, FlagKind, comments_on_cells

MarkKind = Literal["holds", "rounded", "unchecked", FlagKind]


@dataclass(frozen=True, slots=True)
class Sign:
    """What a mark says."""

    kind: MarkKind
    text: str
    number: str | None = None  # of its finding or query; a tick has none
    across: bool = False  # a tick for formulas along the row, not down the column


@dataclass(frozen=True, slots=True)
class Mark:
    sign: Sign
    page: int
    box: Box  # of the figure
    room: float  # for each mark, between it and the next cell of its row
    turns: int  # clockwise quarter turns of its text, in a table that is set sideways
    slot: int  # how many marks stand between it and its figure


@dataclass(frozen=True, slots=True)
class Underlining:
    """The numbers of a table on one page that nothing guards, and that have no other mark."""

    page: int
    boxes: list[Box]
    turns: int


def marks_of(document: Document, flags: list[Flag]) -> Iterator[Mark | Underlining]:
    flags_by_table = group_by(flags, lambda flag: id(flag.grid.table))
    for table in document.tables:
        grid, turns = Grid(table), turns_of(table.cells)
        signs = _signs(grid, flags_by_table[id(table)])
        bare = (grid[ref] for ref in unchecked_numbers(table) if ref not in signs)
        # First, so that the other marks lie on top, where they can be clicked.
        for page, cells in group_by(bare, table.page_of).items():
            if page and (boxes := [it.bbox for it in cells if it.bbox]):
                yield Underlining(page, boxes, turns)
        for ref, own in signs.items():
            cell = grid[ref]
            if cell.bbox and (page := table.page_of(cell)):
                room = _room_after(cell, grid, turns) / len(own)
                yield from (Mark(it, page, cell.bbox, room, turns, at) for at, it in enumerate(own))


def _room_after(cell: Cell, grid: Grid, turns: int) -> float:
    after = grid.at(cell.row, cell.column + cell.colspan)
    if not (cell.bbox and after and after.bbox and after.page == cell.page):
        return math.inf
    own, other = cell.bbox, after.bbox
    return (other[0] - own[2], other[1] - own[3], own[0] - other[2], own[1] - other[3])[turns]


def _signs(grid: Grid, flags: list[Flag]) -> dict[str, list[Sign]]:
    """A tick for down and one for across, but none on a figure that is flagged or suspected."""
    signs = {
        ref: list(_ticks(own, grid))
        for ref, own in group_by(grid.table.formulas, lambda formula: formula.cell).items()
    }
    for ref, comments in comments_on_cells(flags).items():
        text = "\n\n".join(it.text for it in comments)
        signs[ref] = [Sign(comments[0].kind, text, comments[0].number)]
    return signs


def _ticks(formulas: list[Formula], grid: Grid) -> Iterator[Sign]:
    for across, own in sorted(group_by(formulas, lambda it: _is_across(it, grid)).items()):
        text = "\n\n".join("\n".join(working(it, grid)) for it in own)
        yield Sign(_kind(own, grid[own[0].cell]), text, across=across)


def _is_across(formula: Formula, grid: Grid) -> bool:
    """A total in an outer column may share its row with its last part, and is still down."""
    result, *operands = (grid[ref] for ref in formula.refs)
    in_a_column = len(operands) > 1 and len({it.column for it in operands}) == 1
    return not in_a_column and any(it.row == result.row for it in operands)


def _kind(formulas: list[Formula], cell: Cell) -> MarkKind:
    if any(formula.status != "holds" for formula in formulas):
        return "unchecked"
    printed = cell.number and cell.number.value
    return "holds" if all(it.computed in (None, printed) for it in formulas) else "rounded"
