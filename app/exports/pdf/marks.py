"""The marks of a checked document, and where they go on its pages as they are displayed."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from crossfoot.core.display.excerpts import turns_of
from crossfoot.core.display.wording import working
from crossfoot.core.documents import Cell, Document
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.grouping import group_by
from crossfoot.core.locations import Box
from crossfoot.exports.explanations import Flag

MarkKind = Literal["holds", "rounded", "unchecked", "broken", "dismissed", "suspect"]


@dataclass(frozen=True, slots=True)
class Mark:
    kind: MarkKind
    page: int
    box: Box  # of the figure
    room: float  # between it and the next cell of its row
    turns: int  # clockwise quarter turns of its text, in a table that is set sideways
    text: str
    number: int | None = None  # of its finding


def marks_of(document: Document, flags: list[Flag]) -> Iterator[Mark]:
    flags_by_table = group_by(flags, lambda flag: id(flag.grid.table))
    for table in document.tables:
        grid, turns = Grid(table), turns_of(table.cells)
        for ref, (kind, text, number) in _verdicts(grid, flags_by_table[id(table)]).items():
            cell = grid[ref]
            if cell.bbox and (page := table.page_of(cell)):
                yield Mark(
                    kind, page, cell.bbox, _room_after(cell, grid, turns), turns, text, number
                )


def _room_after(cell: Cell, grid: Grid, turns: int) -> float:
    after = grid.at(cell.row, cell.column + cell.colspan)
    if not (cell.bbox and after and after.bbox and after.page == cell.page):
        return math.inf
    own, other = cell.bbox, after.bbox
    return (other[0] - own[2], other[1] - own[3], own[0] - other[2], own[1] - other[3])[turns]


def _verdicts(grid: Grid, flags: list[Flag]) -> dict[str, tuple[MarkKind, str, int | None]]:
    """One for each cell: a figure that is flagged or suspected gets no tick."""
    formulas = group_by(grid.table.formulas, lambda formula: formula.cell)
    verdicts: dict[str, tuple[MarkKind, str, int | None]] = {
        ref: (_kind(own, grid[ref]), "\n\n".join("\n".join(working(it, grid)) for it in own), None)
        for ref, own in formulas.items()
    }
    for flag in (flag for flag in flags if not flag.dismissed):
        verdicts[flag.suspect.ref] = "suspect", flag.explain(), flag.number
    broken = defaultdict(list)
    for flag in sorted(flags, key=lambda flag: flag.dismissed):
        for formula in flag.formulas:
            broken[formula.cell].append((flag, flag.explain(formula)))
    for ref, explained in broken.items():
        first = explained[0][0]
        text = "\n\n".join(explanation for _, explanation in explained)
        verdicts[ref] = "dismissed" if first.dismissed else "broken", text, first.number
    return verdicts


def _kind(formulas: list[Formula], cell: Cell) -> MarkKind:
    if any(formula.status != "holds" for formula in formulas):
        return "unchecked"
    printed = cell.number and cell.number.value
    return "holds" if all(it.computed in (None, printed) for it in formulas) else "rounded"
