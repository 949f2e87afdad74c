"""One table on a sheet: as it was printed, with its checks beside it."""

from collections import Counter, defaultdict
from decimal import Decimal
from itertools import product

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.core.display.wording import in_words, working
from crossfoot.core.documents import Cell, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import Number
from crossfoot.core.refs import to_ref
from crossfoot.exports.explanations import Flag, FlagKind, comments_on_cells
from crossfoot.exports.workbook import sheets
from crossfoot.exports.workbook.checks import arrange
from crossfoot.exports.workbook.live_formulas import LiveFormula, LiveFormulas
from crossfoot.exports.workbook.number_formats import Notation
from crossfoot.exports.workbook.sheets import (
    MOST_COLUMNS,
    MOST_ROWS,
    Sheet,
    Style,
    line_count,
    width_of,
)

_TOP = 4  # the rows above the table
_MOST_DIGITS = 15  # that Excel keeps
_NARROWEST, _WIDEST, _WIDEST_HEADING, _CHECK_WIDTH = 9, 62, 16, 14
_TALLEST_ROW = 409
_ROWS_ON_A_PAGE = 50
_COLOURS: dict[FlagKind, Style] = {
    "broken": sheets.BROKEN,
    "suspect": sheets.SUSPECT,
    "queried": sheets.QUERIED,
    "dismissed": sheets.UNCHECKED,
}


def address_of(cell: Cell) -> str:
    return to_ref(cell.row + _TOP, cell.column)


class TableSheet:
    def __init__(self, sheet: Sheet, table: Table, flags: list[Flag]) -> None:
        self._sheet = sheet
        self._table = table
        self._grid = Grid(table)
        self._live = LiveFormulas(self._grid, address_of)
        self._notation = Notation(table)
        self._notes: defaultdict[str, list[str]] = defaultdict(list)
        self._marks: dict[str, Style] = {}
        self._mark(flags)

    def write(self, title: str, origin: str, index: Sheet) -> None:
        sheet, table = self._sheet, self._table
        beside, below = arrange(self._live.beside, self._grid)
        right, bottom = table.column_count + 1, table.row_count + _TOP + 1
        if bottom + 2 * len(below) > MOST_ROWS or right + 2 * len(beside) > MOST_COLUMNS:
            raise UsageError(f"{origin}: the table has more rows or columns than Excel allows.")
        sheet.link(0, 0, "Index", index.place("A1"), {})
        sheet.text(1, 0, title, sheets.TITLE)
        about = [table.unit, origin, *(f"Warning: {warning}" for warning in table.warnings)]
        sheet.text(2, 0, "  ·  ".join(filter(None, about)), sheets.QUIET)
        for row, column in product(range(table.header_rows), range(right - 1)):
            sheet.text(row + _TOP, column, "", self._heading_style(row))
        for cell in table.cells:
            self._write_cell(cell)
        for position, formulas in enumerate(beside):
            self._write_beside(right + 2 * position, formulas)
        for position, formulas in enumerate(below):
            self._write_below(bottom + 2 * position, formulas)
        for ref, notes in self._notes.items():
            cell = self._grid[ref]
            sheet.note(cell.row + _TOP, cell.column, "\n\n".join(notes))
        self._lay_out(len(beside))

    def _mark(self, flags: list[Flag]) -> None:
        """Each cell's colour and note. A graver mark replaces a milder one."""
        grid = self._grid
        self._marks = dict.fromkeys(unchecked_numbers(self._table), sheets.UNCHECKED)
        for formula in self._table.formulas:
            if formula.status == "holds":
                self._marks.setdefault(formula.cell, sheets.HOLDS)
            elif formula.status == "unchecked":
                self._marks[formula.cell] = sheets.UNCHECKED
                self._notes[formula.cell].append("\n".join(working(formula, grid)))
        for ref, live in self._live.in_cells.items():
            if self._rounding(live):
                self._marks[ref] = sheets.ROUNDED
                remark = "The formula ends with the rounding difference, to show what was printed."
                self._notes[ref].append("\n".join([*working(live.formula, grid), remark]))
        for formula in self._live.left_out:
            remark = "Excel can't work this formula out, or it is too long:"
            self._notes[formula.cell].append(f"{remark}\n{in_words(formula, grid)}")
        for ref, comments in comments_on_cells(flags).items():
            self._marks[ref] = _COLOURS[comments[0].kind]
            self._notes[ref][:0] = (it.text for it in comments)

    def _rounding(self, live: LiveFormula) -> Decimal:
        printed = self._grid[live.formula.cell].number
        return printed.value - live.value if printed else Decimal(0)

    def _write_cell(self, cell: Cell) -> None:
        sheet, row, style = self._sheet, cell.row + _TOP, self._style(cell)
        if cell.rowspan > 1 or cell.colspan > 1:
            end = row + cell.rowspan - 1, cell.column + cell.colspan - 1
            sheet.worksheet.merge_range(row, cell.column, *end, "", sheet.book.format(style))
        live = self._live.in_cells.get(cell.ref)
        if cell.number:
            style["num_format"] = self._number_format(cell, cell.number)
        elif live:
            style["num_format"] = self._notation.plain(live.decimals, fraction=False)
        if live:
            rounding = self._rounding(live)
            text = live.plus(self._live.stored(cell.ref, rounding))
            sheet.formula(row, cell.column, text, self._float(cell, live.value + rounding), style)
        elif cell.number:
            sheet.number(row, cell.column, self._float(cell, cell.number.value), style)
        else:
            sheet.text(row, cell.column, cell.text, style)

    def _float(self, cell: Cell, value: Decimal) -> float:
        return float(self._live.stored(cell.ref, value))

    def _number_format(self, cell: Cell, number: Number) -> str:
        fraction = cell.ref in self._live.fractions
        printed = self._notation.printed(cell, number, fraction)
        shown = printed if printed and self._sheet.book.has_room_for(printed) else None
        if not shown or len(number.value.normalize().as_tuple().digits) > _MOST_DIGITS:
            self._notes[cell.ref].append(f"Printed {cell.text}")
        return shown or self._notation.plain(number.decimals, fraction)

    def _heading_style(self, last_row: int) -> Style:
        return sheets.HEADING | ({"bottom": 1} if last_row == self._table.header_rows - 1 else {})

    def _style(self, cell: Cell) -> Style:
        style: Style = {"bold": cell.bold, "italic": cell.italic, "top": int(cell.rule_above)}
        is_label = cell.column < self._table.header_cols
        if cell.row < self._table.header_rows:
            style |= self._heading_style(cell.row + cell.rowspan - 1)
            style["align"] = "left" if is_label else "center" if cell.colspan > 1 else "right"
        elif not cell.number:
            style |= {"text_wrap": True, "indent": min(cell.indent, 15)}
            style["align"] = "left" if is_label or width_of(cell.text) > 12 else "right"
            style["valign"] = "top" if cell.rowspan > 1 else "bottom"
        return style | self._marks.get(cell.ref, {})

    def _write_beside(self, column: int, formulas: list[LiveFormula]) -> None:
        cells = [self._grid[live.formula.cell] for live in formulas]
        last_heading = self._table.header_rows - 1
        style = self._heading_style(last_heading) | {"align": "right"}
        letters = to_ref(0, cells[0].column).removesuffix("1")
        self._sheet.text(last_heading + _TOP, column, f"{letters} computed", style)
        self._sheet.text(last_heading + _TOP, column + 1, "Difference", style)
        for live, cell in zip(formulas, cells, strict=True):
            self._write_check(live, (cell.row + _TOP, column), (cell.row + _TOP, column + 1))

    def _write_below(self, row: int, formulas: list[LiveFormula]) -> None:
        cells = [self._grid[live.formula.cell] for live in formulas]
        label = 0 if all(cell.column for cell in cells) else self._table.column_count + 1
        self._sheet.text(row, label, f"Row {cells[0].row + _TOP + 1} computed", sheets.QUIET)
        self._sheet.text(row + 1, label, "Difference", sheets.QUIET)
        for live, cell in zip(formulas, cells, strict=True):
            self._write_check(live, (row, cell.column), (row + 1, cell.column))

    def _write_check(
        self, live: LiveFormula, computed: tuple[int, int], difference: tuple[int, int]
    ) -> None:
        sheet, cell = self._sheet, self._grid[live.formula.cell]
        fraction = cell.ref in self._live.fractions
        style = {"num_format": self._notation.plain(live.decimals, fraction)}
        fails = live.formula.status in ("broken", "queried")
        style |= self._marks.get(cell.ref, {}) if fails else sheets.QUIET
        sheet.formula(*computed, live.text, self._float(cell, live.value), style)
        sheet.note(*computed, in_words(live.formula, self._grid))
        if cell.number:
            text = f"ROUND({address_of(cell)}-{to_ref(*computed)},{live.decimals + 2 * fraction})"
            sheet.formula(*difference, text, self._float(cell, self._rounding(live)), style)

    def _lay_out(self, checks: int) -> None:
        table, worksheet = self._table, self._sheet.worksheet
        widths = _column_widths(table)
        check_width = max([_CHECK_WIDTH, *(it for it in widths[table.header_cols :] if it < 26)])
        for column, width in enumerate([*widths, 3, *[check_width] * (2 * checks)]):
            worksheet.set_column(column, column, width)
        lines = _lines_by_row(table, widths)
        for row, count in lines.items():
            if count > 1:
                worksheet.set_row(row + _TOP, min(count * sheets.LINE_HEIGHT, _TALLEST_ROW))
        if table.header_rows and sum(lines[row] for row in range(table.header_rows)) <= 6:
            wide = sum(widths) > 150 and sum(widths[: table.header_cols]) <= _WIDEST
            worksheet.freeze_panes(_TOP + table.header_rows, table.header_cols if wide else 0)
            if table.row_count > _ROWS_ON_A_PAGE:  # On every sheet, it is slow in LibreOffice.
                worksheet.repeat_rows(_TOP, _TOP + table.header_rows - 1)
        if sum(widths) + 2 * checks * check_width > 115:
            worksheet.set_landscape()
        if table.findings or table.queries:
            colour = sheets.BROKEN if table.findings else sheets.QUERIED
            worksheet.set_tab_color(colour["font_color"])


def _column_widths(table: Table) -> list[int]:
    widths = [_NARROWEST] * table.column_count
    for cell in (cell for cell in table.cells if cell.colspan == 1):
        width = width_of(cell.text) + (4 if cell.number else 2 + 2 * cell.indent)
        if cell.row < table.header_rows:
            longest_word = max(map(width_of, cell.text.split()), default=0)
            width = min(width, max(_WIDEST_HEADING, min(longest_word + 3, 2 * _WIDEST_HEADING)))
        widths[cell.column] = max(widths[cell.column], min(width, _WIDEST))
    return widths


def _lines_by_row(table: Table, widths: list[int]) -> Counter[int]:
    """Neither a merged cell nor a viewer that only shows the file makes its row taller."""
    lines: Counter[int] = Counter()
    for cell in (cell for cell in table.cells if not cell.number):
        room = sum(widths[cell.column : cell.column + cell.colspan]) - 2 * cell.indent
        needed = -(-line_count(cell.text, room) // cell.rowspan)
        for row in range(cell.row, cell.row + cell.rowspan):
            lines[row] = max(lines[row], needed)
    return lines
