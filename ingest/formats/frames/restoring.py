"""Giving a frame's table what `to_frame` left out: dashes, precision, signs, styles and doubts."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal
from itertools import product

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Cell, Table
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.formats.frames.alignment import Alignment, Matches
from crossfoot.ingest.formats.frames.values import Content, places
from crossfoot.ingest.structure.amounts import read_amounts
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.numbers import parse_number, possible_marks

_MOST_NEIGHBOURS = 20

Position = tuple[int, int]


def restore(table: Table, original: Table, alignment: Alignment) -> None:
    """`table` holds the frame's bare values. Each keeps its value, and gets its earlier form."""
    now = alignment.now
    bare = {(cell.row, cell.column): cell for cell in table.cells}
    restored = list(_restored(original, alignment, bare))
    cells = {at: cell for _, cell in restored for at in _positions(cell)}
    table.decimal_mark = _decimal_mark(original)
    for cell in bare.values():
        is_corner = cell.row < now.top and cell.column < now.left
        if is_corner and any((row, cell.column) in cells for row in range(now.top)):
            continue  # the index's name, which is back in its own row
        if table.decimal_mark == "," and now.number_at(cell.row, cell.column) is not None:
            cell.text = cell.text.replace(".", ",")
        free = [at for at in _positions(cell) if at not in cells]
        whole = len(free) == cell.rowspan * cell.colspan
        cells |= {at: cell if whole else Cell(*at, cell.text) for at in free}
    table.cells = [cell for at, cell in sorted(cells.items()) if at == (cell.row, cell.column)]
    if (now.top, now.left) == (alignment.before.top, alignment.before.left):
        table.header_rows, table.header_cols = original.header_rows, original.header_cols
    table.headings = original.headings
    _keep_values(table, now, bare)
    new_ref = {ref: cell.ref for ref, cell in restored}
    table.warnings = [
        ReadWarning(it, it.kind, cells=refs)
        for it in original.warnings
        if (refs := [new_ref[ref] for ref in it.cells if ref in new_ref]) or not it.cells
    ]


def _restored(
    original: Table, alignment: Alignment, bare: dict[Position, Cell]
) -> Iterator[tuple[str | None, Cell]]:
    """Each earlier cell that still has a place, with its earlier ref unless it was edited."""
    now, before = alignment.now, alignment.before
    rows = _moves(alignment.rows, now.top, before.top)
    columns = _moves(alignment.columns, now.left, before.left)
    figures = [cell for cell in original.cells if cell.number and not cell.number.nil]
    neighbours = sorted(figures, key=lambda it: -len(it.text))[:_MOST_NEIGHBOURS]
    edited: list[tuple[Cell, Cell]] = []
    balance: Counter[int] = Counter()  # by column: the figures that stayed, less those that didn't
    for old in original.cells:
        moved = {
            (rows[row], columns[column]): (row, column)
            for row, column in _positions(old)
            if row in rows and column in columns
        }
        if not moved or not (original.is_header(old) or (old.row, old.column) in moved.values()):
            continue
        (top, left), (bottom, right) = min(moved), max(moved)
        same = [now.text_at(*at) == before.text_at(*was) for at, was in moved.items()]
        cell = replace(old, row=top, column=left, rowspan=1, colspan=1, number=None, parent=None)
        cell.bbox = cell.page = cell.sheet_ref = cell.role = None
        balance[left] += (1 if same[0] else -1) if old.number and not old.number.nil else 0
        if all(same) and len(moved) == (bottom - top + 1) * (right - left + 1):
            cell.rowspan, cell.colspan = bottom - top + 1, right - left + 1
            yield old.ref, cell
        elif len(moved) == 1 and (top, left) in bare:
            edited.append((old, cell))
    for old, cell in edited:
        cell.text, cell.missing, cell.confidence = bare[cell.row, cell.column].text, False, 1.0
        if (value := now.number_at(cell.row, cell.column)) is None:
            yield None, cell
        # A column that was scaled or rounded as a whole has a precision of its own.
        elif old.number and not old.number.nil and balance[cell.column] >= 0:
            digits = max(old.number.decimals, places(value))
            cell.text = printed_like(Decimal(f"{value:.{digits}f}"), old, neighbours)
            yield None, cell
        else:
            bare[cell.row, cell.column].bold = cell.bold
            bare[cell.row, cell.column].rule_above = cell.rule_above


def _moves(matches: Matches, levels: int, old_levels: int) -> dict[int, int]:
    """Where each earlier row or column of the table is now. Headers count from the innermost."""
    headers = {old_levels - it: levels - it for it in range(1, min(levels, old_levels) + 1)}
    return headers | {old + old_levels: at + levels for at, old in matches.items()}


def _positions(cell: Cell) -> Iterator[Position]:
    rows = range(cell.row, cell.row + cell.rowspan)
    return product(rows, range(cell.column, cell.column + cell.colspan))


def _decimal_mark(table: Table) -> str:
    """The one under which it was read. A slice of it may have too few figures to show that."""
    lead = 0
    for cell in table.cells:
        if cell.number and (marks := possible_marks(cell.text)) != ".,":
            lead += (marks == ".") - (marks == ",")
        elif cell.number:
            point, comma = parse_number(cell.text), parse_number(cell.text, ",")
            value = abs(cell.number.value)
            if point and comma:
                lead += (abs(point.value) == value) - (abs(comma.value) == value)
    return "," if lead < 0 else "."


def _keep_values(table: Table, now: Content, bare: dict[Position, Cell]) -> None:
    """A text such as `5 Cr` may read otherwise among other neighbours. The frame's value counts."""
    read_amounts(table, Layout(table))
    for cell in table.cells:
        value = now.number_at(cell.row, cell.column)
        if cell.number and value is not None and abs(cell.number.value - value) >= cell.number.step:
            cell.text = bare[cell.row, cell.column].text
