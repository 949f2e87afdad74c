"""The reader of Excel's binary workbooks up to 2003, on xlrd."""

import io
from itertools import pairwise
from pathlib import Path

import xlrd

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.formats.file_types import LOCKED
from crossfoot.ingest.formats.grids.raw import LEVEL_POINTS, Style, raised
from crossfoot.ingest.formats.workbooks.builtin_formats import BUILTIN_FORMATS
from crossfoot.ingest.formats.workbooks.number_formats import GENERAL
from crossfoot.ingest.formats.workbooks.sheet import DEFAULT_STYLE, CellStyle, Merge, Sheet, Value
from crossfoot.ingest.formats.workbooks.workbook import workbook_document
from crossfoot.ingest.limits import MAX_PART_BYTES, CellBudget, check_size

# A workbook protected only against editing is encrypted with this, and Excel opens it unasked.
_DEFAULT_PASSWORD = "VelvetSweatshop"
_RIGHT_ALIGNED = 3
_CENTRED_ACROSS = 6
_SUPERSCRIPT = 1


def read_xls(path: Path) -> Document:
    check_size(path.stat().st_size, MAX_PART_BYTES, "the file")
    try:
        book = _open(path.read_bytes())
    except xlrd.XLRDError as error:
        if "encrypted" not in str(error):
            raise
        book = _open(_unlocked(path))
    styles = {number: _cell_style(book, entry) for number, entry in enumerate(book.xf_list)}
    budget = CellBudget()
    sheets = []
    for number in range(book.nsheets):
        sheets.append(_sheet(book.sheet_by_index(number), styles, budget))
        book.unload_sheet(number)
    return workbook_document(path.name, sheets, from_1904=bool(book.datemode))


def _open(content: bytes) -> xlrd.Book:
    return xlrd.open_workbook(
        file_contents=content,
        logfile=io.StringIO(),
        formatting_info=True,
        on_demand=True,
        ragged_rows=True,
        ignore_workbook_corruption=True,  # an oddity of PHP's writers, which Excel accepts
    )


def _unlocked(path: Path) -> bytes:
    import msoffcrypto

    content = io.BytesIO()
    try:
        with path.open("rb") as file:
            locked = msoffcrypto.OfficeFile(file)
            locked.load_key(password=_DEFAULT_PASSWORD)
            locked.decrypt(content)
    except Exception:  # another password, or a cipher that the library doesn't know
        raise RefusedFileError(path.name, LOCKED) from None
    return content.getvalue()


def _cell_style(book: xlrd.Book, entry: xlrd.formatting.XF) -> CellStyle:
    known = entry.font_index < len(book.font_list)
    font = book.font_list[entry.font_index] if known else xlrd.formatting.Font()
    stated = getattr(book.format_map.get(entry.format_key), "format_str", None)
    # xlrd fills in the formats that a file leaves unstated, its dates in the American order.
    if stated == xlrd.formatting.std_format_strings.get(entry.format_key):
        stated = BUILTIN_FORMATS.get(entry.format_key)
    alignment = entry.alignment
    indent = 0 if alignment.hor_align == _RIGHT_ALIGNED else alignment.indent_level
    return CellStyle(
        Style(bool(font.bold) or font.weight >= 600, bool(font.italic), indent * LEVEL_POINTS),
        stated or GENERAL,
        top_border=bool(entry.border.top_line_style),
        bottom_border=bool(entry.border.bottom_line_style),
        centred_across=alignment.hor_align == _CENTRED_ACROSS,
    )


def _sheet(source: xlrd.sheet.Sheet, styles: dict[int, CellStyle], budget: CellBudget) -> Sheet:
    sheet = Sheet(budget, source.name, hidden=bool(source.visibility))
    for row in range(source.nrows):
        for column, cell in enumerate(source.row(row)):
            value = _value(cell)
            if isinstance(value, str) and (runs := source.rich_text_runlist_map.get((row, column))):
                value = _with_superscripts(value, runs, source.book)
            sheet.put(row, column, value, styles.get(cell.xf_index, DEFAULT_STYLE))
    sheet.merges = [
        Merge(top, left, bottom - top, right - left)
        for top, bottom, left, right in source.merged_cells
    ]
    sheet.hidden_rows = [range(n, n + 1) for n, row in source.rowinfo_map.items() if row.hidden]
    sheet.hidden_columns = [
        range(n, n + 1) for n, column in source.colinfo_map.items() if column.hidden
    ]
    return sheet


def _value(cell: xlrd.sheet.Cell) -> Value | None:
    if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
        return float(cell.value)
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return "TRUE" if cell.value else "FALSE"
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
    return str(cell.value)


def _with_superscripts(text: str, runs: list[tuple[int, int]], book: xlrd.Book) -> str:
    """Each run gives where it starts and its font."""
    pieces = [text[: runs[0][0]]]
    for (start, font), (end, _) in pairwise([*runs, (len(text), 0)]):
        is_raised = font < len(book.font_list) and book.font_list[font].escapement == _SUPERSCRIPT
        pieces.append(raised(text[start:end]) if is_raised else text[start:end])
    return "".join(pieces)
