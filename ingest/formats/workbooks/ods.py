"""The reader of OpenDocument spreadsheets, zipped or flat.

They pad a sheet by repeating an empty row a million times, so repeats are expanded only where
they hold something.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import IO
from zipfile import is_zipfile

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.lexicon.terms import is_error
from crossfoot.ingest.formats.archive import Archive, Element, attributes, local_name, stream
from crossfoot.ingest.formats.file_types import LOCKED
from crossfoot.ingest.formats.grids.raw import raised
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
from crossfoot.ingest.formats.workbooks.ods_styles import Styles
from crossfoot.ingest.formats.workbooks.sheet import (
    CellStyle,
    Merge,
    Position,
    Sheet,
    Uncomputed,
    Value,
)
from crossfoot.ingest.formats.workbooks.workbook import workbook_document
from crossfoot.ingest.limits import MAX_UNPACKED_BYTES, CellBudget, check_size

_MANIFEST = "META-INF/manifest.xml"
_WIDEST_SHEET = 16_384
_WIDEST_BORDER = 64  # empty cells further right only pad a row to the sheet's edge
_MOST_SPACES = 100
_LINKED_SHEET = re.compile(r"'.+'#")  # a copy of the cells that are used of another workbook
_REFERENCE = re.compile(r"\[\$?([^\].:]*)\.([$\w]+)(?::\.([$\w]+))?\]")


def read_ods(path: Path) -> Document:
    reader = _Reader()
    title = None
    if not is_zipfile(path):
        check_size(path.stat().st_size, MAX_UNPACKED_BYTES, "the file")
        with path.open("rb") as file:
            reader.read(file)
        return workbook_document(path.name, reader.sheets)
    with Archive(path) as archive:
        if _MANIFEST in archive and archive.parse(_MANIFEST).findall("*/{*}encryption-data"):
            raise RefusedFileError(path.name, LOCKED)
        archive.check_limits(["content.xml", "styles.xml"], (b"office:value-type=",))
        for part in ["styles.xml"] * ("styles.xml" in archive) + ["content.xml"]:
            with archive.open(part) as file:
                reader.read(file)
        if "meta.xml" in archive:
            title = archive.parse("meta.xml").findtext("*/{*}title")
    return workbook_document(path.name, reader.sheets, title)


class _Reader:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._styles = Styles()
        self._budget = CellBudget()
        self._start_sheet()

    def _start_sheet(self) -> None:
        self._sheet = Sheet(self._budget)
        self._row = 0
        self._column_ends: list[int] = []
        self._column_styles: list[str] = []

    def read(self, file: IO[bytes]) -> None:
        names = ("styles", "automatic-styles", "table", "table-column", "table-row")
        for element in stream(file, *names):
            if next(element.iterancestors("{*}frame", "{*}dde-links"), None) is not None:
                continue  # a chart's copy of its data
            name = local_name(element)
            if name == "table-row":
                self._read_row(element)
            elif name == "table-column":
                self._read_column(attributes(element))
            elif name == "table":
                self._finish_sheet(element)
            else:
                self._styles.add(element)

    def _finish_sheet(self, element: Element) -> None:
        table = attributes(element)
        self._sheet.name = table.get("name", "")
        self._sheet.hidden = self._styles.hides_sheet(table.get("style-name", ""))
        if not _LINKED_SHEET.match(self._sheet.name):
            self.sheets.append(self._sheet)
        self._start_sheet()

    def _read_column(self, column: dict[str, str]) -> None:
        start = self._column_ends[-1] if self._column_ends else 0
        self._column_ends.append(start + int(column.get("number-columns-repeated", 1)))
        self._column_styles.append(column.get("default-cell-style-name", "Default"))
        if column.get("visibility", "visible") != "visible":
            self._sheet.hidden_columns.append(range(start, self._column_ends[-1]))

    def _read_row(self, element: Element) -> None:
        row = attributes(element)
        rows = range(self._row, self._row + int(row.get("number-rows-repeated", 1)))
        self._row = rows.stop
        if row.get("visibility", "visible") != "visible":
            self._sheet.hidden_rows.append(rows)
        if row.get("visibility") == "filter":
            self._sheet.filtered_rows.append(rows)
        cells = list(self._cells(element, rows.start, row.get("default-cell-style-name")))
        filled = sum(value is not None for _, value, _ in cells)
        self._budget.check(len(rows) * filled)
        for number in rows if filled else rows[-1:]:
            for column, value, style in cells:
                self._sheet.put(number, column, value, style)

    def _cells(
        self, element: Element, row: int, row_style: str | None
    ) -> Iterator[tuple[int, Value | None, CellStyle]]:
        columns = range(0)
        for child in element:
            cell = attributes(child)
            repeats = min(int(cell.get("number-columns-repeated", 1)), _WIDEST_SHEET)
            columns = range(columns.stop, columns.stop + repeats)
            value = self._value(child, cell, (row, columns.start))
            blanks = range(columns.start, min(columns.stop, _WIDEST_BORDER))
            for column in blanks if value is None else columns:
                yield column, value, self._style(cell.get("style-name", row_style), column, cell)
            spans = [int(cell.get(f"number-{axis}-spanned", 1)) for axis in ("rows", "columns")]
            if max(spans) > 1:
                self._sheet.merges.append(Merge(row, columns.start, *spans))
            if columns.stop >= _WIDEST_SHEET:
                break

    def _style(self, name: str | None, column: int, cell: dict[str, str]) -> CellStyle:
        if name is None:
            position = bisect_right(self._column_ends, column)
            name = "".join(self._column_styles[position : position + 1])
        style = self._styles.cell(name)
        if style.number_format == GENERAL and cell.get("value-type") == "percentage":
            return replace(style, number_format="0.00%")
        return style

    def _value(self, element: Element, cell: dict[str, str], position: Position) -> Value | None:
        self._sheet.note_formula(position, cell.get("formula", ""))
        # Some programs store an error as the number 0.
        is_failed = "formula" in cell and is_error(element.findtext("{*}p", "").rstrip("#"))
        is_number = cell.get("value-type") in ("float", "percentage", "currency")
        if cell.get("value") and is_number and not is_failed:
            return float(cell["value"])
        paragraphs = [self._text(paragraph) for paragraph in element.iterchildren("{*}p")]
        if paragraphs:
            return "\n".join(paragraphs) or None
        if "formula" in cell and "value-type" not in cell:
            return Uncomputed(_excel_formula(cell["formula"]), position)
        return cell.get("string-value") or cell.get("date-value") or cell.get("boolean-value")

    def _text(self, element: Element) -> str:
        pieces = [element.text or ""]
        for child in element:
            name, properties = local_name(child), attributes(child)
            if name == "s":
                pieces.append(" " * min(int(properties.get("c", 1)), _MOST_SPACES))
            elif name in ("tab", "line-break"):
                pieces.append("\t")
            elif self._styles.raises_text(properties.get("style-name", "")):
                pieces.append(raised(self._text(child)))
            else:
                pieces.append(self._text(child))
            pieces.append(child.tail or "")
        return "".join(pieces)


def _excel_formula(formula: str) -> str:
    """`of:=SUM([.B2:.B4];[Costs.B9])` becomes `SUM(B2:B4,Costs!B9)`."""

    def reference(match: re.Match[str]) -> str:
        return (match[1] and f"{match[1]}!") + match[2] + (f":{match[3]}" if match[3] else "")

    return _REFERENCE.sub(reference, formula.partition("=")[2]).replace(";", ",")
