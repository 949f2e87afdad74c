"""From the sheets of a workbook, whatever its format, to its document."""

from bisect import bisect_left
from collections.abc import Iterator
from operator import attrgetter

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.refs import to_ref
from crossfoot.ingest.formats.grids.assembly import Assembly
from crossfoot.ingest.formats.grids.raw import RawCell, RawType, raw_cell, rows_of
from crossfoot.ingest.formats.workbooks.calculation import calculate
from crossfoot.ingest.formats.workbooks.number_formats import show_general, show_number, show_text
from crossfoot.ingest.formats.workbooks.sheet import (
    CellStyle,
    Merge,
    Sheet,
    Uncomputed,
    Value,
    membership,
)
from crossfoot.ingest.limits import CellBudget

_COLUMN = attrgetter("column")


def workbook_document(
    source: str, sheets: list[Sheet], title: str | None = None, *, from_1904: bool = False
) -> Document:
    if not any(sheet.cells for sheet in sheets):
        raise RefusedFileError(source, "the workbook is empty: no cell is filled")
    computed = calculate(sheets)
    assembly = Assembly()
    for sheet in sheets:
        merges = [*sheet.merges, *_centred_spans(sheet)]
        cells = list(_shown_cells(sheet, from_1904))
        sheet.cells.clear()
        assembly.add_sheet(_merged(cells, merges), sheet.name)
    document = assembly.document(source, title)
    if computed:
        message = f"formulas that had no stored value were computed: {computed:,}"
        document.warnings.append(ReadWarning(message, "computed_value"))
    return document


def _shown_cells(sheet: Sheet, from_1904: bool) -> Iterator[RawCell]:
    row_is_hidden = membership(sheet.hidden_rows)
    column_is_hidden = membership(sheet.hidden_columns)
    for position in sorted(sheet.cells):
        row, column = position
        value, style = sheet.cells[position]
        if cell := _shown(row, column, value, style, from_1904):
            cell.rule_above = position in sheet.ruled
            cell.hidden |= sheet.hidden or row_is_hidden(row) or column_is_hidden(column)
            cell.sheet_ref = to_ref(row, column)
            yield cell


def _shown(
    row: int, column: int, value: Value, style: CellStyle, from_1904: bool
) -> RawCell | None:
    if isinstance(value, Uncomputed):
        return RawCell(row, column, "", RawType.PLACEHOLDER, style.text, missing=True)
    if isinstance(value, str):
        return raw_cell(row, column, show_text(value, style.number_format), style.text)
    text = show_number(value, style.number_format, from_1904=from_1904)
    # A format such as ";;;" hides a figure that still counts in the totals.
    concealed = not text and abs(value) >= 0.5
    cell = raw_cell(row, column, show_general(value) if concealed else text, style.text)
    if cell is not None:
        cell.stored = cell.kind is RawType.FIGURE
        cell.hidden = concealed
    return cell


def _centred_spans(sheet: Sheet) -> Iterator[Merge]:
    for row, first_blank in sheet.centred_blanks:
        anchor = sheet.cells.get((row, first_blank - 1))
        if anchor is not None and anchor[1].centred_across:
            end = first_blank
            while (row, end) in sheet.centred_blanks:
                end += 1
            yield Merge(row, first_blank - 1, 1, end - first_blank + 1)


def _merged(cells: list[RawCell], merges: list[Merge]) -> list[RawCell]:
    """Gives cells their spans, and drops those that a span covers. Only filled rows are visited,
    since a merge may run to the end of the sheet."""
    if not merges:
        return cells
    rows = rows_of(cells)
    numbers = [row[0].row for row in rows]
    taken_to = [0] * len(rows)  # in each row, the column after the last merge
    covered: set[RawCell] = set()
    budget = CellBudget()
    for merge in sorted(merges, key=_COLUMN):
        touched = range(
            bisect_left(numbers, merge.row), bisect_left(numbers, merge.row + merge.rowspan)
        )
        budget.spend(len(touched))
        end = merge.column + merge.colspan
        inside = [cell for n in touched for cell in _between(rows[n], merge.column, end)]
        anchored = inside and (inside[0].row, inside[0].column) == (merge.row, merge.column)
        if anchored and all(taken_to[n] <= merge.column for n in touched):
            inside[0].rowspan, inside[0].colspan = merge.rowspan, merge.colspan
            covered.update(inside[1:])
            for n in touched:
                taken_to[n] = end
    return [cell for cell in cells if cell not in covered]


def _between(row: list[RawCell], start: int, end: int) -> list[RawCell]:
    return row[bisect_left(row, start, key=_COLUMN) : bisect_left(row, end, key=_COLUMN)]
