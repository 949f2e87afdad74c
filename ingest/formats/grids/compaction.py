"""Taking the layout out of a grid: spacer rows and columns, and cells that hold half a figure."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import CURRENCY_SYMBOL
from crossfoot.ingest.formats.grids.raw import LEVEL_POINTS, RawCell, RawType, Row, kind_of

_CURRENCY = pattern(CURRENCY_SYMBOL)
_OPENER = pattern(rf"{CURRENCY_SYMBOL} ?\(?|\( ?{CURRENCY_SYMBOL}?")
_CLOSER = pattern(r"(?:\)|%|\) ?%|% ?\)|\)? ?(?![A-Z])<figure.points>\.?)[ *†‡⁰¹²³⁴-⁹⁽⁾ᵃᵇᶜᵈᵉᶠ]*")
_LONGEST_AFFIX = 8
_TYPED_RULE = re.compile(r"[:+]?[-=_─═—][-=_─═—+┼ ]+[-=_─═—][:+]?")
_DASHES = re.compile(r":?[-=_─═—–]+:?")


def compact(rows: list[Row]) -> list[Row]:
    """Renumbers the cells from 0, so that no row or column is there for looks alone."""
    rows = _without_typed_rules(rows)
    if not rows:
        return rows
    rows = _join_affixes(rows)
    cells = [cell for row in rows for cell in row]
    _close_up_rows(cells)
    _close_up_columns(cells)
    _merge_columns(cells, _staggered_columns(rows))
    _fold_label_columns(rows, cells)
    return rows


def _without_typed_rules(rows: list[Row]) -> list[Row]:
    """A row of `-----` or `=====` is a rule above the next."""
    kept = []
    ruled = False
    for position, row in enumerate(rows):
        if all(_TYPED_RULE.fullmatch(cell.text) for cell in row) or (
            position == 1 and _underlines(row, rows[0], rows[2:3])
        ):
            ruled = True
            continue
        if ruled:
            for cell in row:
                cell.rule_above = True
        ruled = False
        kept.append(row)
    return kept


def _underlines(row: Row, header: Row, next_rows: list[Row]) -> bool:
    """Whether dashes, however short, stand under every heading and in the place of a label too."""
    return (
        len(row) >= len(header)
        and all(_DASHES.fullmatch(cell.text) for cell in row)
        and any(r[0].kind is RawType.WORDS and r[0].column == row[0].column for r in next_rows)
    )


def _is_affix(cell: RawCell) -> bool:
    text = cell.text
    if cell.kind is RawType.FIGURE or len(text) > _LONGEST_AFFIX:
        return False
    return bool(_OPENER.fullmatch(text) or _CLOSER.fullmatch(text))


def _join_affixes(rows: list[Row]) -> list[Row]:
    """`$`, `(1,204` and `)` in three cells become one cell across the three."""
    if not any(_is_affix(cell) for row in rows for cell in row):
        return rows
    # Where two columns each have a heading or a figure of their own, neither serves the other.
    independent = {
        (left.column, right.column)
        for row in rows
        for left, right in pairwise(row)
        if not _is_affix(left) and not _is_affix(right) and left.colspan == right.colspan == 1
    }
    tall = {column for cell in _tall(rows) for column in range(cell.column, cell.last_column + 1)}
    return [_joined(row, independent, tall) for row in rows]


def _tall(rows: list[Row]) -> list[RawCell]:
    return [cell for row in rows for cell in row if cell.rowspan > 1]


def _joined(row: Row, independent: set[tuple[int, int]], tall_columns: set[int]) -> Row:
    currency_follows = _CURRENCY.fullmatch(row[-1].text) is not None
    joined = [row[0]]
    for cell in row[1:]:
        left = joined[-1]
        between = range(left.last_column + 1, cell.column)
        obstructed = between and (cell.rowspan > 1 or any(c in tall_columns for c in between))
        if obstructed or left.rowspan != cell.rowspan:
            joined.append(cell)
            continue
        closes = _CLOSER.fullmatch(cell.text) or (
            currency_follows and _CURRENCY.fullmatch(cell.text)
        )
        # A bracket can be nothing else, while `%` or `$` may head a column or name a row's unit.
        sure = left.text.endswith("(") or (cell.text.startswith(")") and "(" in left.text)
        free = (left.last_column, cell.column) not in independent
        if closes and (sure or (free and _is_amount(left))):
            left.text += f" {cell.text}" if cell.text[0].isalpha() else cell.text
            left.colspan = cell.last_column - left.column + 1
            left.kind = kind_of(left.text)
        elif _OPENER.fullmatch(left.text) and (sure or (free and _is_amount(cell, row))):
            cell.text = left.text + cell.text
            cell.colspan += cell.column - left.column
            cell.column = left.column
            cell.kind = kind_of(cell.text)
            joined[-1] = cell
        else:
            joined.append(cell)
    return joined


def _is_amount(cell: RawCell, row: Iterable[RawCell] = ()) -> bool:
    if cell.kind is RawType.YEAR:
        return any(other.kind is RawType.FIGURE for other in row)
    return cell.kind is not RawType.WORDS and not cell.missing and not _is_affix(cell)


def _needed_lines(extents: set[tuple[int, int]]) -> list[int]:
    """The fewest rows or columns such that every cell lies on one."""
    lines: list[int] = []
    for first, last in sorted(extents, key=lambda extent: extent[1]):
        if not lines or first > lines[-1]:
            lines.append(last)
    return lines


def _renumbering(extents: set[tuple[int, int]]) -> dict[tuple[int, int], tuple[int, int]]:
    """For each first and last line, the new first line and the new span."""
    lines = _needed_lines(extents)
    return {
        (first, last): (start := bisect_left(lines, first), bisect_right(lines, last) - start)
        for first, last in extents
    }


def _close_up_rows(cells: list[RawCell]) -> None:
    # Each row in which a cell starts is kept, so that reading order stays as it is.
    starts = sorted({cell.row for cell in cells})
    numbers = {row: number for number, row in enumerate(starts)}
    for cell in cells:
        if cell.rowspan > 1:
            cell.rowspan = bisect_right(starts, cell.last_row) - numbers[cell.row]
        cell.row = numbers[cell.row]


def _close_up_columns(cells: list[RawCell]) -> None:
    moved = _renumbering({(cell.column, cell.last_column) for cell in cells})
    for cell in cells:
        cell.column, cell.colspan = moved[cell.column, cell.last_column]


def _staggered_columns(rows: list[Row]) -> set[int]:
    """The columns that are one with the next: figures lie across both, and no row fills both."""
    bridged = {
        column
        for row in rows
        for cell in row
        if cell.colspan > 1 and cell.kind is RawType.FIGURE
        for column in range(cell.column, cell.last_column)
    }
    if not bridged:
        return bridged
    bridged -= {edge for cell in _tall(rows) for edge in (cell.column - 1, cell.last_column)}
    for row in rows:
        for left, right in pairwise(row):
            if bridged.issuperset(range(left.last_column, right.column)):
                bridged.discard(left.last_column)
    return bridged


def _merge_columns(cells: list[RawCell], with_next: set[int]) -> None:
    if not with_next:
        return
    merged = sorted(with_next)
    for cell in cells:
        last = cell.last_column - bisect_left(merged, cell.last_column)
        cell.column -= bisect_left(merged, cell.column)
        cell.colspan = last - cell.column + 1


def _fold_label_columns(rows: list[Row], cells: list[RawCell]) -> None:
    """Labels indented by starting a column further right become one column with indents."""
    count = min((cell.column for cell in cells if cell.kind is RawType.FIGURE), default=0)
    for row in rows:
        if len(row) > 1:
            count = min(count, row[1].column)
    if count < 2 or any(cell.column < count for cell in _tall(rows)):
        return
    step = max(cell.style.inset for cell in cells if cell.column < count) + LEVEL_POINTS
    for cell in cells:
        if 0 < cell.column < count:
            cell.style = replace(cell.style, inset=cell.style.inset + cell.column * step)
    _merge_columns(cells, set(range(count - 1)))
