"""The reader of XLSX and XLSM workbooks.

Sheets are streamed with lxml. openpyxl's streaming mode drops merges and hidden rows, its other
mode fills in every cell of a merge, and neither gives a formula together with its stored value.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.refs import from_ref
from crossfoot.ingest.formats.archive import Archive, Element, attributes, local_name, stream
from crossfoot.ingest.formats.grids.raw import raised
from crossfoot.ingest.formats.workbooks.date_formats import serial_day
from crossfoot.ingest.formats.workbooks.excel_tables import ExcelTable, excel_table, resolve_tables
from crossfoot.ingest.formats.workbooks.sheet import (
    DEFAULT_STYLE,
    CellStyle,
    Merge,
    Position,
    Sheet,
    Uncomputed,
    Value,
)
from crossfoot.ingest.formats.workbooks.workbook import workbook_document
from crossfoot.ingest.formats.workbooks.xlsx_styles import cell_styles
from crossfoot.ingest.limits import CellBudget

_TRUE = ("1", "true")
_ESCAPE = re.compile(r"_x(00[0-9A-Fa-f]{2})_")
_CELL_MARKS = (b"</v>", b"</is>", b":v></")


@dataclass(frozen=True, slots=True)
class _Workbook:
    """What the sheets share."""

    strings: list[str]
    styles: dict[str, CellStyle]
    from_1904: bool
    # Programs that can't calculate store 0 for each formula, and ask Excel to work them out.
    zeros_are_stand_ins: bool
    shows_formulas: bool
    budget: CellBudget = field(default_factory=CellBudget)


def read_xlsx(path: Path) -> Document:
    with Archive(path) as archive:
        sheets, from_1904 = _read_sheets(archive, shows_formulas=False)
        title = archive.title()
    return workbook_document(path.name, sheets, title, from_1904=from_1904)


def sheets_with_formulas(path: Path) -> list[Sheet]:
    """Each formula stands in its cell, in place of its stored value."""
    with Archive(path) as archive:
        return _read_sheets(archive, shows_formulas=True)[0]


def _read_sheets(archive: Archive, shows_formulas: bool) -> tuple[list[Sheet], bool]:
    """The sheets, and whether their dates count from 1904."""
    main_part = archive.main_part() or ""
    relations = archive.relations(main_part)
    archive.check_limits([part for _, part in relations.values()], _CELL_MARKS)
    root = archive.parse(main_part)
    styles_part = archive.related(main_part, "styles")
    workbook = _Workbook(
        strings=list(_shared_strings(archive, archive.related(main_part, "sharedStrings"))),
        styles=cell_styles(archive.parse(styles_part)) if styles_part else {},
        from_1904=attributes(root.find("{*}workbookPr")).get("date1904") in _TRUE,
        zeros_are_stand_ins=attributes(root.find("{*}calcPr")).get("fullCalcOnLoad") in _TRUE,
        shows_formulas=shows_formulas,
    )
    sheets = []
    tables: list[ExcelTable] = []
    for entry in map(attributes, root.iterfind("{*}sheets/{*}sheet")):
        kind, part = relations.get(entry.get("id", ""), ("", ""))
        if kind == "worksheet":
            hidden = entry.get("state", "visible") != "visible"
            sheets.append(Sheet(workbook.budget, entry["name"], hidden))
            _SheetReader(workbook, sheets[-1]).read(archive, part)
            tables += _tables(archive, part, sheets[-1])
    for sheet in sheets:
        resolve_tables(sheet, tables)
    return sheets, workbook.from_1904


def _tables(archive: Archive, part: str, sheet: Sheet) -> Iterator[ExcelTable]:
    """Their filters are noted on the sheet. A damaged table is no reason to refuse the cells."""
    for kind, name in archive.relations(part).values():
        if kind == "table" and name in archive:
            with suppress(ValueError, SyntaxError):
                root = archive.parse(name)
                _note_filter(root.find("{*}autoFilter"), sheet)
                yield excel_table(root, sheet.name)


def _note_filter(element: Element | None, sheet: Sheet) -> None:
    if element is not None and element.find("{*}filterColumn/*") is not None:
        with suppress(ValueError):
            (top, _), (bottom, _) = map(from_ref, element.get("ref", "").split(":"))
            sheet.filtered_rows.append(range(top, bottom + 1))


def _shared_strings(archive: Archive, part: str | None) -> Iterator[str]:
    if part is not None:
        with archive.open(part) as file:
            yield from map(_string, stream(file, "si"))


def _string(item: Element) -> str:
    """Without the phonetic guides that Japanese text carries."""
    pieces = []
    for child in item:
        if local_name(child) == "t":
            pieces.append(child.text or "")
        elif local_name(child) == "r":
            text = child.findtext("{*}t") or ""
            position = attributes(child.find("{*}rPr/{*}vertAlign")).get("val")
            pieces.append(raised(text) if position == "superscript" else text)
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), "".join(pieces))


@lru_cache(maxsize=1 << 14)
def _column(letters: str) -> int:
    return from_ref(f"{letters.upper()}1")[1]


class _SheetReader:
    """Goes by the cells that are there, never by the dimensions that the sheet states."""

    def __init__(self, workbook: _Workbook, sheet: Sheet) -> None:
        self._workbook = workbook
        self._sheet = sheet
        self._row = -1
        self._shared_formulas: dict[str | None, Uncomputed] = {}

    def read(self, archive: Archive, part: str) -> None:
        with archive.open(part) as file:
            for element in stream(file, "row", "col", "mergeCell", "autoFilter"):
                if "spreadsheetml" not in str(element.tag):
                    continue  # a button's anchor has a row and a column too
                name = local_name(element)
                if name == "row":
                    self._read_row(element)
                elif name == "mergeCell":
                    self._read_merge(element.get("ref", ""))
                elif name == "autoFilter":
                    _note_filter(element, self._sheet)
                elif element.get("hidden") in _TRUE or element.get("width") == "0":
                    first, last = int(element.attrib["min"]), int(element.attrib["max"])
                    self._sheet.hidden_columns.append(range(first - 1, last))

    def _read_merge(self, ref: str) -> None:
        try:
            (top, left), (bottom, right) = map(from_ref, ref.replace("$", "").split(":"))
        except ValueError:
            return  # one cell, or whole rows or columns
        self._sheet.merges.append(Merge(top, left, bottom - top + 1, right - left + 1))

    def _read_row(self, element: Element) -> None:
        row = self._row = int(float(element.get("r") or self._row + 2)) - 1
        if element.get("hidden") in _TRUE or element.get("ht") == "0":
            self._sheet.hidden_rows.append(range(row, row + 1))
        column = -1
        for cell in element:
            ref = cell.get("r")
            column = _column(ref.rstrip("0123456789")) if ref else column + 1
            style = self._workbook.styles.get(cell.get("s", "0"), DEFAULT_STYLE)
            value = self._value(cell, (row, column)) if len(cell) else None
            self._sheet.put(row, column, value, style)

    def _value(self, cell: Element, position: Position) -> Value | None:
        stored = formula = None
        for child in cell:
            name = local_name(child)
            if name == "v":
                stored = child.text or ""
            elif name == "f":
                formula = self._formula(child, position)
                self._sheet.note_formula(position, formula.formula)
            elif name == "is":
                return _string(child)
        kind = cell.get("t", "n")
        if formula is not None and (
            self._workbook.shows_formulas
            or stored is None
            or (stored == "" and kind != "str")
            or (stored == "0" and self._workbook.zeros_are_stand_ins)
        ):
            return formula
        if not stored:
            return None
        if kind == "s":
            return self._workbook.strings[int(stored)]
        if kind == "b":
            return "TRUE" if stored in _TRUE else "FALSE"
        try:
            if kind == "d":
                return serial_day(stored, from_1904=self._workbook.from_1904)
            return float(stored) if kind == "n" else stored
        except ValueError:
            return stored

    def _formula(self, element: Element, position: Position) -> Uncomputed:
        kind = element.get("t", "normal")
        formula = Uncomputed(element.text or "" if kind in ("normal", "shared") else "", position)
        if kind == "shared":
            return self._shared_formulas.setdefault(element.get("si"), formula)
        return formula
