"""Checked documents as a workbook: an index, findings, queries, and a sheet for each table."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import BinaryIO

from crossfoot.core.coverage import coverage_of
from crossfoot.core.display.figures import duration_like
from crossfoot.core.display.findings import explain_decision, explain_suspects
from crossfoot.core.display.titles import title_of
from crossfoot.core.display.wording import (
    difference_of,
    explain_roundings,
    in_figures,
    in_words,
    labels_of,
    page_label_of,
)
from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.formulas import Formula
from crossfoot.core.grouping import group_by
from crossfoot.core.numbers import DURATION
from crossfoot.core.outputs import WORKBOOK_SUBTITLE
from crossfoot.exports.explanations import Flag, flags_of, totals
from crossfoot.exports.workbook import sheets
from crossfoot.exports.workbook.sheets import Book, Sheet, Style, line_count
from crossfoot.exports.workbook.table_sheet import TableSheet, address_of
from crossfoot.exports.workbook.titles import shortened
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
    (sheets.QUERIED, "Queried: the formula or the reading is in doubt, so look at it"),
    (sheets.UNCHECKED, "A number that was not checked, or a dismissed finding or query"),
]
# Each column's heading and width.
_INDEX_TEXTS = {"Sheet": 38, "Table": 64, "Place": 24}
_INDEX_COUNTS = {"Numbers": 10, "Checked": 10, "Formulas": 10, "Findings": 10, "Queries": 10}
_FINDING_COLUMNS = {
    **{"No.": 5, "Page": 6, "Sheet": 20, "Cell": 6, "Figure": 26},
    **{"Printed": 17, "Computed": 17, "Difference": 17, "Formula": 48},
    **{"Suspect": 9, "Explanation": 48, "Decision": 30, "Printed page": 8},
}
_QUERY_COLUMNS = {name: width for name, width in _FINDING_COLUMNS.items() if name != "Suspect"}


@dataclass(frozen=True, slots=True)
class _Entry:
    table: Table
    title: str
    source: str
    place: str
    page_labels: Sequence[str]
    sheet: Sheet


def write_workbook(documents: Sequence[Document], stream: BinaryIO) -> None:
    title = documents[0].source if len(documents) == 1 else counted(len(documents), "document")
    book = Book(title)
    index, findings = book.add_sheet("Index"), book.add_sheet("Findings")
    flags = flags_of(documents)
    queries = book.add_sheet("Queries") if any(flag.is_query for flag in flags) else None
    flags_by_table = group_by(flags, lambda flag: id(flag.grid.table))
    entries: dict[int, _Entry] = {}
    for document in documents:
        names = [title_of(it) or f"Table {at}" for at, it in enumerate(document.tables, 1)]
        for table, name, short in zip(document.tables, names, shortened(names), strict=True):
            sheet = book.add_sheet(f"p{table.page} {short}" if table.page else table.sheet or short)
            place = _place(table, document.page_labels)
            origin = ", ".join(filter(None, (document.source, place)))
            TableSheet(sheet, table, flags_by_table[id(table)]).write(name, origin, index)
            entries[id(table)] = _Entry(
                table, name, document.source, place, document.page_labels, sheet
            )
    _write_index(index, title, documents, list(entries.values()))
    placed = [(flag, entries[id(flag.grid.table)]) for flag in flags]
    _write_findings(findings, [it for it in placed if not it[0].is_query])
    if queries:
        index.link(4, 0, "Queries", queries.place("A1"), {})
        _write_queries(queries, [it for it in placed if it[0].is_query])
    stream.write(book.finish())


def _place(table: Table, page_labels: Sequence[str]) -> str:
    pages = {page for cell in table.cells if (page := table.page_of(cell))}
    if pages:
        labels = [page_label_of(page, page_labels) for page in sorted({min(pages), max(pages)})]
        printed = f" (printed {'-'.join(filter(None, labels))})" if all(labels) else ""
        return f"page{'s' * (len(pages) > 1)} {page_ranges(pages)}{printed}"
    return f"sheet {table.sheet}" if table.sheet else ""


def _write_index(
    sheet: Sheet, title: str, documents: Sequence[Document], entries: list[_Entry]
) -> None:
    sheet.text(0, 0, title, sheets.TITLE)
    sheet.text(1, 0, WORKBOOK_SUBTITLE, sheets.QUIET)
    row = 3
    for label, count in totals(documents):
        sheet.text(row, 0, label)
        sheet.number(row, 1, count, _COUNT | {"align": "left", "indent": 0, "bold": True})
        row += 1
    sheet.link(3, 0, "Findings", "Findings!A1", {})
    if rounding := explain_roundings([(it.rounding, it.rounding_stated) for it in documents]):
        sheet.text(row, 0, rounding)
        row += 1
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
    rejections = [rejection for it in documents for rejection in it.rejections]
    for offset, rejection in enumerate(rejections):
        sheet.text(row + offset, 0, rejection)
    row += len(rejections) + bool(rejections)
    _write_headings(sheet, row, _INDEX_TEXTS | _INDEX_COUNTS, flush_right=list(_INDEX_COUNTS))
    for offset, entry in enumerate(entries, 1):
        _write_entry(sheet, row + offset, entry, with_source=len(documents) > 1)


def _write_entry(sheet: Sheet, row: int, entry: _Entry, with_source: bool) -> None:
    place = ", ".join(filter(None, (entry.source if with_source else "", entry.place)))
    sheet.link(row, 0, entry.sheet.name, entry.sheet.place("A1"), _PROSE)
    sheet.text(row, 1, entry.title, _PROSE)
    sheet.text(row, 2, place, _PROSE)
    _fit_row(sheet, row, [(entry.title, _INDEX_TEXTS["Table"]), (place, _INDEX_TEXTS["Place"])])
    it = coverage_of(Document(entry.source, [entry.table]))
    for column, count in enumerate((it.numbers, it.numbers_checked, it.formulas), 3):
        sheet.number(row, column, count, _COUNT)
    sheet.number(row, 6, it.findings, _COUNT | (sheets.BROKEN if it.findings else {}))
    sheet.number(row, 7, it.queries, _COUNT | (sheets.QUERIED if it.queries else {}))


def _write_findings(sheet: Sheet, flags: list[tuple[Flag, _Entry]]) -> None:
    sheet.text(0, 0, "Findings", sheets.TITLE)
    if not flags:
        sheet.text(1, 0, "None. The index says how much was and wasn't checked.")
        return
    sheet.text(1, 0, "A row for each broken formula. Those with one number have one cause.")
    _write_flags(sheet, flags, _FINDING_COLUMNS)


def _write_queries(sheet: Sheet, flags: list[tuple[Flag, _Entry]]) -> None:
    sheet.text(0, 0, "Queries", sheets.TITLE)
    sheet.text(
        1, 0, "Figures to look at, likeliest errors first. A formula is the nearest attempt."
    )
    _write_flags(sheet, flags, _QUERY_COLUMNS)


def _write_flags(sheet: Sheet, flags: list[tuple[Flag, _Entry]], widths: dict[str, int]) -> None:
    _write_headings(sheet, 3, widths, ["Printed", "Computed", "Difference"])
    sheet.worksheet.freeze_panes(4, 0)
    results = ((flag, entry, *it) for flag, entry in flags for it in flag.results())
    for row, (flag, entry, cell, formula) in enumerate(results, 4):
        values = _values(flag, entry, cell, formula)
        style = _PROSE | {"bottom": 4} | (sheets.QUIET if flag.dismissed else {})
        for column, name in enumerate(widths):
            match values.get(name):
                case Cell() as linked:
                    address = address_of(linked)
                    sheet.link(row, column, address, entry.sheet.place(address), style)
                case int() as count:
                    sheet.number(row, column, count, style | {"align": "left"})
                case Decimal() as amount if cell.number and cell.number.suffix == DURATION:
                    sheet.text(row, column, duration_like(amount, cell.text), style | _FLUSH_RIGHT)
                case Decimal() as amount:
                    sheet.number(row, column, float(amount), style | _amount_style(cell))
                case text:
                    sheet.text(row, column, text or "", style)
        _fit_row(sheet, row, [(it, widths[at]) for at, it in values.items() if isinstance(it, str)])


def _values(
    flag: Flag, entry: _Entry, cell: Cell, formula: Formula | None
) -> dict[str, Cell | int | Decimal | str | None]:
    grid, page = flag.grid, entry.table.page_of(cell)
    return {
        "No.": flag.number if flag.is_query else int(flag.number),
        "Page": page,
        "Sheet": entry.sheet.name,
        "Cell": cell,
        "Figure": labels_of(cell, grid),
        "Printed": cell.number.value if cell.number else cell.text,
        "Computed": formula.computed if formula else None,
        "Difference": difference_of(formula, grid) if formula else None,
        "Formula": f"{in_words(formula, grid)}\n{in_figures(formula, grid)}" if formula else None,
        "Suspect": flag.suspect,
        "Explanation": flag.finding.reason or "\n".join(explain_suspects(flag.finding)),
        "Decision": explain_decision(flag.finding),
        "Printed page": page_label_of(page, entry.page_labels),
    }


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
