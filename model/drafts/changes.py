"""The figures that changed, came or went between two drafts."""

from collections.abc import Iterator, Mapping
from functools import cache

from crossfoot.core.comparison import Change, Figure
from crossfoot.core.display.wording import page_label_of
from crossfoot.core.documents import Cell, Document
from crossfoot.model.drafts.alignment import aligned_cells
from crossfoot.model.drafts.figures import Figures, differ

Located = tuple[int, Cell]
"""A cell after its table's position."""


class _Draft:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.figures = cache(lambda position: Figures(document.tables[position]))
        self.partners: dict[int, Located] = {}  # by the identity of a cell of its own

    def figure(self, position: int, cell: Cell) -> Figure:
        figures = self.figures(position)
        table, grid, unit = figures.table, figures.grid, figures.unit_of(cell)
        return Figure(
            position=position,
            table=table.id,
            cell=cell.ref,
            printed=cell.text,
            row=grid.row_label(cell.row),
            column=grid.column_label(cell.column),
            caption=table.caption,
            unit=table.unit,
            scale=unit.scale,
            currency=unit.currency,
            page=table.page_of(cell),
            page_label=page_label_of(table.page_of(cell), self.document.page_labels),
            sheet=table.sheet,
            sheet_ref=cell.sheet_ref,
        )

    def unpaired(self) -> Iterator[tuple[Located, Located | None, Located | None]]:
        """Each figure with no partner, the nearest partner in its table, and the last before it."""
        last = None
        for position, table in enumerate(self.document.tables):
            nearest = next(filter(None, (self.partners.get(id(it)) for it in table.cells)), None)
            for cell in table.cells:
                if partner := self.partners.get(id(cell)):
                    nearest = last = partner
                elif self.figures(position).is_figure(cell):
                    yield (position, cell), nearest, last


class Difference:
    """Two drafts, aligned once."""

    def __init__(self, old: Document, new: Document) -> None:
        self._old, self._new = _Draft(old), _Draft(new)
        self.unchanged = 0
        self._placed: list[tuple[tuple[int, int, int], Change]] = []
        self._tables: dict[tuple[int, int], None] = {}
        for i, before, j, after in aligned_cells(old.tables, new.tables):
            self._compare((i, before), (j, after))
        for found, nearest, _ in self._new.unpaired():
            change = Change(
                self._new.figure(*found), "added", nearest and self._old.figure(*nearest)
            )
            self._place(change, found)
        for found, nearest, last in self._old.unpaired():
            change = Change(
                self._old.figure(*found), "removed", nearest and self._new.figure(*nearest)
            )
            self._place(change, nearest or last)
        self.changes = [it for _, it in sorted(self._placed, key=lambda it: it[0])]

    @property
    def partners(self) -> Mapping[int, Located]:
        """Where the new draft has each of the old one's cells, by the `id` of that."""
        return self._old.partners

    def scaled_in_one(self) -> Iterator[int]:
        """The positions of the new draft's tables whose scale only one of the drafts states."""
        seen: set[tuple[int, int]] = set()
        for i, j in sorted(self._tables):
            # Only a table's first piece repeats its unit.
            if seen.isdisjoint({(0, i), (1, j)}) and (
                self._old.figures(i).states_scale != self._new.figures(j).states_scale
            ):
                yield j
            seen |= {(0, i), (1, j)}

    def _compare(self, old: Located, new: Located) -> None:
        (i, before), (j, after) = old, new
        self._old.partners[id(before)], self._new.partners[id(after)] = new, old
        self._tables[i, j] = None
        if before.missing or after.missing:
            return
        if differ(before, self._old.figures(i), after, self._new.figures(j)):
            self._place(Change(self._new.figure(*new), "changed", self._old.figure(*old)), new)
        elif after.number and not after.number.nil:
            self.unchanged += 1

    def _place(self, change: Change, at: Located | None) -> None:
        self._placed.append(((at[0], at[1].row, at[1].column) if at else (-1, 0, 0), change))
