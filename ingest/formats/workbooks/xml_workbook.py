"""The reader of Excel 2003's XML workbooks, which many programs export under the name `.xls`."""

from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.ingest.formats.archive import Element, attributes, local_name, stream
from crossfoot.ingest.formats.grids.raw import LEVEL_POINTS, Style, raised
from crossfoot.ingest.formats.workbooks.date_formats import serial_day
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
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
from crossfoot.ingest.limits import MAX_UNPACKED_BYTES, CellBudget, check_size

_NAMED_FORMATS = {
    **dict.fromkeys(("General Number", "Yes/No", "True/False", "On/Off"), GENERAL),
    **dict.fromkeys(("General Date", "Short Date", "Medium Date", "Long Date"), "yyyy-mm-dd"),
    **dict.fromkeys(("Short Time", "Medium Time", "Long Time"), "h:mm"),
    **dict.fromkeys(("Standard", "Currency", "Euro Currency"), "#,##0.00"),
    **{"Fixed": "0.00", "Percent": "0.00%", "Scientific": "0.00E+00"},
}


def read_xml_workbook(path: Path) -> Document:
    check_size(path.stat().st_size, MAX_UNPACKED_BYTES, "the file")
    styles: dict[str, CellStyle] = {}
    sheets = [Sheet(CellBudget())]
    rows = columns = range(0)
    with path.open("rb") as file:
        for element in stream(file, "Style", "Column", "Row", "Worksheet"):
            name, own, sheet = local_name(element), attributes(element), sheets[-1]
            if name == "Style":
                parent = styles.get(own.get("Parent", ""), DEFAULT_STYLE)
                styles[own.get("ID", "")] = _cell_style(element, parent)
            elif name == "Column":
                columns = _extent(own, columns, "Span")
                sheet.hidden_columns += [columns] * (own.get("Hidden") == "1")
            elif name == "Row":
                rows = _extent(own, rows, "Span")
                sheet.hidden_rows += [rows] * (own.get("Hidden") == "1")
                _read_row(element, rows.start, sheet, styles)
            else:
                sheet.name = own.get("Name", "")
                sheet.hidden = "Hidden" in element.findtext("{*}WorksheetOptions/{*}Visible", "")
                sheets.append(Sheet(sheet.budget))
                rows = columns = range(0)
    return workbook_document(path.name, sheets)


def _extent(own: dict[str, str], previous: range, further: str) -> range:
    """An element follows the previous one unless it has an index, which counts from 1."""
    start = int(own.get("Index", previous.stop + 1)) - 1
    return range(start, start + 1 + int(own.get(further, 0)))


def _cell_style(element: Element, parent: CellStyle) -> CellStyle:
    font, alignment, number_format = (
        attributes(element.find(f"{{*}}{name}")) for name in ("Font", "Alignment", "NumberFormat")
    )
    borders = {attributes(line).get("Position") for line in element.iterfind("{*}Borders/*")}
    code = number_format.get("Format", parent.number_format)
    indent = 0 if alignment.get("Horizontal") == "Right" else float(alignment.get("Indent", 0))
    return CellStyle(
        Style(font.get("Bold") == "1", font.get("Italic") == "1", indent * LEVEL_POINTS),
        _NAMED_FORMATS.get(code, code),
        top_border="Top" in borders,
        bottom_border="Bottom" in borders,
        centred_across=alignment.get("Horizontal") == "CenterAcrossSelection",
    )


def _read_row(element: Element, row: int, sheet: Sheet, styles: dict[str, CellStyle]) -> None:
    row_style = attributes(element).get("StyleID", "Default")
    columns = range(0)
    for child in element.iterchildren("{*}Cell"):
        cell = attributes(child)
        columns = _extent(cell, columns, "MergeAcross")
        style = styles.get(cell.get("StyleID", row_style), DEFAULT_STYLE)
        sheet.put(row, columns.start, _value(child, (row, columns.start)), style)
        rowspan = 1 + int(cell.get("MergeDown", 0))
        if max(rowspan, len(columns)) > 1:
            sheet.merges.append(Merge(row, columns.start, rowspan, len(columns)))


def _value(cell: Element, position: Position) -> Value | None:
    data = cell.find("{*}Data")
    kind = attributes(data).get("Type")
    if data is not None:
        for mark in data.iter("{*}Sup"):
            for piece in mark.iter():
                piece.text = raised(piece.text or "")
    text = "" if data is None else "".join(data.itertext())
    if not text and kind != "String" and "Formula" in attributes(cell):
        return Uncomputed("", position)
    try:
        if kind == "DateTime":
            return serial_day(text)
        return float(text) if kind == "Number" else text
    except ValueError:
        return text
