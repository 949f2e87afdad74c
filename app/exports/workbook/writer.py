"""Checked documents as a workbook: an index, the findings, and a sheet for each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import BinaryIO

from crossfoot.core.coverage import coverage_of
from crossfoot.core.display.findings import explain_decision, explain_suspects
from crossfoot.core.display.wording import difference_of, in_figures, in_words, labels_of
from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.formulas import Formula
from crossfoot.core.grouping import group_by
from crossfoot.exports.explanations import Flag, flags_of, totals
from crossfoot.exports.workbook import sheets
from crossfoot.exports.workbook.sheets import Book, Sheet, Style, line_count
from crossfoot.exports.workbook.table_sheet import TableSheet, address_of
from crossfoot.exports.workbook.titles import shortened, title_of
from crossfoot.output.terminal import counted
from crossfoot.pipeline.reading import page_ranges, warnings_of

_FLUSH_RIGHT: Style = {"align": "right", "indent": 1}
_COUNT: Style = {"num_format": "#,##0", "valign": "top"} | _FLUSH_RIGHT
_PROSE: Style = {"text_wrap": True, "valign": "top"}
_KEY = [
    (sheets.HOLDS, "Holds: a live formula that gives the printed figure"),
    (sheets.ROUNDED, "Holds within rounding: the formula ends with the difference, such as +1"),
    (sheets.BROKEN, "Broken: the printed figure is kept, and computed beside the table"),
    (sheets.SUSPECT, "The likeliest suspect of a finding"),
    (sheets.UNCHECKED, "A formula that could not be checked, or a dismissed finding"),
]
# Each column's heading and width.
_INDEX_TEXTS = {"Sheet": 38, "Table": 64, "Place": 24}
_INDEX_COUNTS = {"Numbers": 10, "Checked": 10, "Formulas": 10, "Findings": 10}
_FINDING_COLUMNS = {
    **{"No.": 4, "Page": 6, "Sheet": 20, "Cell": 6, "Figure": 26},
    **{"Printed": 17, "Computed": 17, "Difference": 17, "Formula": 48},
    **{"Suspect": 9, "Explanation": 48, "Decision": 18},
}


@dataclass(frozen=True, slots=True)
class _Entry:
    table: Table
    title: str
    source: str
    sheet: Sheet


def write_workbook(documents: Sequence[Document], stream: BinaryIO) -> None:
    title = documents[0].source if len(documents) == 1 else counted(len(documents), "document")
    book = Book(title)
    index, findings = book.add_sheet("Index"), book.add_sheet("Findings")
    flags = flags_of(documents)
    flags_by_table = group_by(flags, lambda flag: id(flag.grid.table))
    entries: dict[int, _Entry] = {}
    for document in documents:
        names = [title_of(table, number) for number, table in enumerate(document.tables, 1)]
        for table, name, short in zip(document.tables, names, shortened(names), strict=True):
            sheet = book.add_sheet(f"p{table.page} {short}" if table.page else table.sheet or short)
            origin = ", ".join(filter(None, (document.source, _place(table))))
            TableSheet(sheet, table, flags_by_table[id(table)]).write(name, origin, index)
            entries[id(table)] = _Entry(table, name, document.source, sheet)
    _write_index(index, title, documents, list(entries.values()))
    _write_findings(findings, [(flag, entries[id(flag.grid.table)].sheet) for flag in flags])
    stream.write(book.finish())


def _place(table: Table) -> str:
    pages = {page for cell in table.cells if (page := table.page_of(cell))}
    if pages:
        return f"page{'s' * (len(pages) > 1)} {page_ranges(pages)}"
    return f"sheet {table.sheet}" if table.sheet else ""


def _write_index(
    sheet: Sheet, title: str, documents: Sequence[Document], entries: list[_Entry]
) -> None:
    sheet.text(0, 0, title, sheets.TITLE)
    sheet.text(1, 0, "Tables and formulas as crossfoot read and checked them", sheets.QUIET)
    row = 3
    for label, count in totals(documents):
        sheet.text(row, 0, label)
        sheet.number(row, 1, count, _COUNT | {"align": "left", "indent": 0, "bold": True})
        row += 1
    sheet.link(3, 0, "Findings", "Findings!A1", {})
    for style, meaning in _KEY:
        row += 1
        sheet.text(row, 0, meaning, style)
        sheet.text(row, 1, "", style)
    row += 2
    warnings = [f"{it.source}: {warning}" for it in documents for warning in warnings_of(it)]
    for warning in warnings:
        sheet.text(row, 0, warning, {"font_color": sheets.BROKEN["font_color"]})
        row += 1
    row += bool(warnings)
    _write_headings(sheet, row, _INDEX_TEXTS | _INDEX_COUNTS, flush_right=list(_INDEX_COUNTS))
    for offset, entry in enumerate(entries, 1):
        _write_entry(sheet, row + offset, entry, with_source=len(documents) > 1)


def _write_entry(sheet: Sheet, row: int, entry: _Entry, with_source: bool) -> None:
    place = ", ".join(filter(None, (entry.source if with_source else "", _place(entry.table))))
    sheet.link(row, 0, entry.sheet.name, entry.sheet.place("A1"), _PROSE)
    sheet.text(row, 1, entry.title, _PROSE)
    sheet.text(row, 2, place, _PROSE)
    _fit_row(sheet, row, [(entry.title, _INDEX_TEXTS["Table"]), (place, _INDEX_TEXTS["Place"])])
    it = coverage_of(Document(entry.source, [entry.table]))
    for column, count in enumerate((it.numbers, it.numbers_checked, it.formulas), 3):
        sheet.number(row, column, count, _COUNT)
    sheet.number(row, 6, it.findings, _COUNT | (sheets.BROKEN if it.findings else {}))


def _write_findings(sheet: Sheet, flags: list[tuple[Flag, Sheet]]) -> None:
    sheet.text(0, 0, "Findings", sheets.TITLE)
    if not flags:
        sheet.text(1, 0, "None. The index says how much was and wasn't checked.")
        return
    sheet.text(1, 0, "A row for each broken formula. Those with one number have one cause.")
    _write_headings(sheet, 3, _FINDING_COLUMNS, ["Printed", "Computed", "Difference"])
    sheet.worksheet.freeze_panes(4, 0)
    broken = [(flag, formula, target) for flag, target in flags for formula in flag.formulas]
    for row, (flag, formula, target) in enumerate(broken, 4):
        _write_finding(sheet, row, flag, formula, target)


def _write_finding(sheet: Sheet, row: int, flag: Flag, formula: Formula, target: Sheet) -> None:
    grid, cell = flag.grid, flag.grid[formula.cell]
    texts = {
        "Sheet": target.name,
        "Figure": labels_of(cell, grid),
        "Formula": f"{in_words(formula, grid)}\n{in_figures(formula, grid)}",
        "Explanation": "\n".join(explain_suspects(flag.finding)),
        "Decision": explain_decision(flag.finding),
    }
    links = {"Cell": address_of(cell), "Suspect": address_of(flag.suspect)}
    counts = {"No.": flag.number, "Page": grid.table.page_of(cell)}
    amounts = {
        "Printed": cell.number.value if cell.number else None,
        "Computed": formula.computed,
        "Difference": difference_of(formula, grid),
    }
    style = _PROSE | {"bottom": 4} | (sheets.QUIET if flag.dismissed else {})
    for column, name in enumerate(_FINDING_COLUMNS):
        if name in links:
            sheet.link(row, column, links[name], target.place(links[name]), style)
        elif count := counts.get(name):
            sheet.number(row, column, count, style | {"align": "left"})
        elif (amount := amounts.get(name)) is not None:
            sheet.number(row, column, float(amount), style | _amount_style(cell))
        else:
            sheet.text(row, column, texts.get(name, ""), style)
    _fit_row(sheet, row, [(text, _FINDING_COLUMNS[name]) for name, text in texts.items()])


def _amount_style(cell: Cell) -> Style:
    decimals = "0" * (cell.number.decimals if cell.number else 0)
    percent = '"%"' if cell.number and cell.number.percent else ""
    digits = f"#,##0.{decimals}".rstrip(".")
    return {"num_format": digits + percent, "text_wrap": False, "shrink": True} | _FLUSH_RIGHT


def _write_headings(sheet: Sheet, row: int, widths: dict[str, int], flush_right: list[str]) -> None:
    for column, (name, width) in enumerate(widths.items()):
        align = _FLUSH_RIGHT if name in flush_right else {}
        sheet.text(row, column, name, sheets.HEADING | {"bottom": 1} | align)
        sheet.worksheet.set_column(column, column, width)
    sheet.worksheet.set_landscape()


def _fit_row(sheet: Sheet, row: int, texts: list[tuple[str, int]]) -> None:
    lines = max(line_count(text, width) for text, width in texts)
    sheet.worksheet.set_row(row, min(lines, 30) * sheets.LINE_HEIGHT + 1.5)
