"""Making small files of each format, and looking at what is read from them."""

import re
import zipfile

import openpyxl
import pytest

from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read

SALES = [
    ["Region", "2024", "2023"],
    ["North", "1,204", "1,100"],
    ["South", "310", "(95)"],
    ["Total", "1,514", "1,005"],
]

_ODF = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        **{name: name for name in ("office", "table", "text", "style")},
        **{"number": "datastyle", "fo": "xsl-fo-compatible"},
    }.items()
)


def document_of(path):
    (document,) = read(path, ReadOptions())
    return document


def table_of(path):
    (table,) = document_of(path).tables
    return table


def refusal_of(path):
    with pytest.raises(RefusedFileError) as caught:
        document_of(path)
    assert caught.value.file == path.name
    return caught.value


def texts(table):
    rows = [[""] * table.column_count for _ in range(table.row_count)]
    for cell in table.cells:
        rows[cell.row][cell.column] = cell.text
    return rows


def cell_at(table, ref):
    return next(cell for cell in table.cells if cell.ref == ref)


def written(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def delimited(rows, separator=",", line_end="\n"):
    def field(text):
        return f'"{text}"' if separator in text else text

    return "".join(separator.join(map(field, row)) + line_end for row in rows)


def html_table(rows):
    lines = ("".join(f"<td>{text}</td>" for text in row) for row in rows)
    return "<table>" + "".join(f"<tr>{line}</tr>" for line in lines) + "</table>"


def sales_workbook():
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    sheet.append(["Region", 2024, 2023])
    for row in (["North", 1204, 1100], ["South", 310, -95], ["Total", 1514, 1005]):
        sheet.append(row)
        for cell in sheet[sheet.max_row][1:]:
            cell.number_format = "#,##0;(#,##0)"
    return workbook


def saved(workbook, path):
    workbook.save(path)
    return path


def zipped(path, parts):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


def rewritten(path, *substitutions):
    """Applies each (pattern, replacement) to the XML inside an archive."""
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for pattern, replacement in substitutions:
        changed = {n: re.sub(pattern.encode(), replacement.encode(), p) for n, p in parts.items()}
        assert changed != parts, f"{pattern} matches nothing"
        parts = changed
    return zipped(path, parts)


def ods(path, table, styles="", **parts):
    content = (
        f"<office:document-content {_ODF}>"
        f"<office:automatic-styles>{styles}</office:automatic-styles>"
        '<office:body><office:spreadsheet><table:table table:name="Sales">'
        f"{table}</table:table></office:spreadsheet></office:body></office:document-content>"
    )
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped(path, {"mimetype": mimetype, "content.xml": content, **parts})
