"""Finding each cell of one draft in another, whatever became of its figure.

Tables are paired first, then their rows, then the columns of the rows that were paired.
"""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.model.drafts.lines import (
    Row,
    are_telling,
    likeness_of_labels,
    overlap,
    stems,
    value_of,
)
from crossfoot.model.drafts.pairing import Pairing
from crossfoot.model.drafts.tables import Group, Profile, bands_of, group_tables


def aligned_cells(
    old: Sequence[Table], new: Sequence[Table]
) -> Iterator[tuple[int, Cell, int, Cell]]:
    """Each old cell that is still there with its new one, both after their tables' positions."""
    for group in group_tables(old, new):
        if not _is_transposed(group):
            yield from _pair_bands(group)
            continue
        turned = [Profile(_transposed(it.table), it.position) for it in group.old]
        cells = {
            (one.position, it.column, it.row): it for one in group.old for it in one.table.cells
        }
        for i, before, j, after in _pair_bands(Group(turned, group.new)):
            yield i, cells[i, before.row, before.column], j, after


def _is_transposed(group: Group) -> bool:
    """Whether each draft's row labels are more like the other's column labels than its rows'."""
    old_rows, new_rows = (
        {it for one in own for it in one.labels} for own in (group.old, group.new)
    )
    old_columns, new_columns = (
        {label for one in own for at, label in one.columns.items() if at and label}
        for own in (group.old, group.new)
    )
    crossed = overlap(old_rows, new_columns) + overlap(old_columns, new_rows)
    return crossed > max(1 / 2, overlap(old_rows, new_rows) + overlap(old_columns, new_columns))


def _transposed(table: Table) -> Table:
    cells = [
        replace(
            it, row=it.column, column=it.row, rowspan=it.colspan, colspan=it.rowspan, parent=None
        )
        for it in sorted(table.cells, key=lambda it: (it.column, it.row))
    ]
    rows, columns = max(table.header_cols, 1), table.header_rows
    return replace(table, cells=cells, header_rows=rows, header_cols=columns)


def _pair_bands(group: Group) -> Iterator[tuple[int, Cell, int, Cell]]:
    taken: set[int] = set()  # A row's label is in each band, and is paired once.
    for band in bands_of(group):
        for i, before, j, after in _pair_cells(band):
            if band is group:
                yield i, before, j, after
            elif taken.isdisjoint((id(before), id(after))):
                taken |= {id(before), id(after)}
                yield i, before, j, after


def _pair_cells(group: Group) -> Iterator[tuple[int, Cell, int, Cell]]:
    olds, news = ({it.position: it for it in own} for own in (group.old, group.new))
    shared = defaultdict(list)
    for before, after in _pair_rows(group):
        shared[before.table, after.table].append((before, after))
    for (i, j), rows in shared.items():
        columns = _pair_columns(rows, olds[i], news[j])
        for before, after in rows:
            cells = {cell.column: cell for cell in after.cells}
            for cell in before.cells:
                if partner := cells.get(columns.get(cell.column, -1)):
                    yield i, cell, j, partner


def _pair_rows(group: Group) -> list[tuple[Row, Row]]:
    sides = [sorted(own, key=lambda it: it.position) for own in (group.old, group.new)]
    old, new = ([row for table in own for row in table.rows] for own in sides)
    if [row.content for row in old] == [row.content for row in new]:
        return list(zip(old, new, strict=True))
    pairing = Pairing(old, new)
    # Labels come before figures, or two rows whose figures were swapped would seem to have moved.
    pairing.by_unique(lambda it: it.label or None)
    pairing.by_unique(lambda it: (it.section, it.label) if it.label else None, of_all=True)
    counts = Counter(it.label for it in old), Counter(it.label for it in new)
    steady = {label for label, _ in counts[0].items() & counts[1].items()}  # as often in each
    slots = _slots(pairing)
    pairing.by_unique(lambda it: slots[it] if it.label in steady else None)
    pairing.by_unique(lambda it: (it.section, it.content), of_all=True)
    pairing.by_unique(lambda it: it.content, of_all=True)
    kept = _kept_content(sides)
    pairing.by_unique(kept.get, of_all=True)
    pairing.by_context(kept.get)
    pairing.by_order(lambda it: (it.section, kept[it]))
    pairing.by_order(lambda it: it.content)
    pairing.by_likeness(lambda it: {*it.values, *stems(it.label), it.label}, _likeness_of_rows)
    pairing.by_gap(lambda it: it.label)
    pairing.by_place(lambda before, after: not before.amounts and not after.amounts)
    return pairing.pairs()


def _slots(pairing: Pairing[Row]) -> dict[Row, Hashable]:
    """Each free row's label, with the pairs that it stands between."""
    slots: dict[Row, Hashable] = {}
    for rows, names in (
        (pairing.old, pairing.forward),
        (pairing.new, {j: j for j in pairing.backward}),
    ):
        gap: list[Row] = []
        above = None
        for at in range(len(rows) + 1):
            if at in names or at == len(rows):
                slots |= {row: (above, row.label, names.get(at)) for row in gap}
                gap, above = [], names.get(at)
            else:
                gap.append(rows[at])
    return slots


def _kept_content(sides: list[list[Profile]]) -> dict[Row, Hashable]:
    """Each row's content, whatever the order of the columns, and without those of one draft."""
    old, new = (Counter(it for table in own for it in table.header) for own in sides)
    # With no header in common, all may have been reworded.
    dropped = old.keys() ^ new.keys() if old.keys() & new.keys() else set()
    return {
        row: (
            row.label,
            frozenset(
                value_of(it) for it in row.cells if table.columns.get(it.column) not in dropped
            ),
        )
        for own in sides
        for table in own
        for row in table.rows
    }


def _likeness_of_rows(old: Row, new: Row, near: bool) -> float:
    label = 1 if old.label == new.label else likeness_of_labels(old.label, new.label)
    values = overlap(set(old.values) - {0, ""}, set(new.values) - {0, ""})
    common = old.amounts & new.amounts
    contained = len(common) / (min(len(old.amounts), len(new.amounts)) or 1)
    if near:
        alike = label > 1 / 2 or contained >= 1 / 2 or (old.values == new.values)
    else:
        alike = (contained >= 1 / 2 and (are_telling(common) or label > 1 / 2)) or (
            label == 1 and values > 1 / 2
        )
    return label + 2 * values + (old.section == new.section) / 2 + near / 2 if alike else 0


@dataclass(slots=True)
class _Column:
    position: int
    label: str
    values: set[tuple[int, Hashable]] = field(default_factory=set)  # each with its pair of rows
    has_figures: bool = False


def _pair_columns(rows: list[tuple[Row, Row]], old: Profile, new: Profile) -> dict[int, int]:
    pairing = Pairing(_columns([it for it, _ in rows], old), _columns([it for _, it in rows], new))
    pairing.by_unique(lambda it: (it.label, it.has_figures) if it.label else None)
    pairing.by_unique(lambda it: (it.label, frozenset(it.values)))
    pairing.by_context(lambda it: (it.label, frozenset(it.values)))
    pairing.by_likeness(lambda it: it.values | stems(it.label), _likeness_of_columns)
    pairing.by_gap(lambda it: (it.label, it.has_figures))
    pairing.by_unique(lambda it: it.label or None)
    pairing.by_place(
        lambda before, after: (
            not (before.label and after.label and (before.has_figures or after.has_figures))
            or likeness_of_labels(before.label, after.label) > 0
        )
    )
    return {before.position: after.position for before, after in pairing.pairs()}


def _columns(rows: list[Row], table: Profile) -> list[_Column]:
    columns: dict[int, _Column] = {}
    for number, row in enumerate(rows):
        for cell in row.cells:
            if cell.column not in columns:
                columns[cell.column] = _Column(cell.column, table.columns.get(cell.column, ""))
            column, value = columns[cell.column], value_of(cell)
            column.has_figures |= isinstance(value, Decimal)
            if not row.is_header:
                column.values.add((number, value))
    return [columns[position] for position in sorted(columns)]


def _likeness_of_columns(old: _Column, new: _Column, near: bool) -> float:
    label = likeness_of_labels(old.label, new.label)
    values = overlap(*({it for it in own.values if it[1]} for own in (old, new)))
    alike = values >= 1 / 2 or (near and old.values == new.values)
    return 2 * values + label + near / 2 if alike else 0
