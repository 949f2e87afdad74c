"""Workbooks as LibreOffice works them out and shows them."""

import re
import subprocess
import zipfile
from typing import NamedTuple

from lxml import etree

from crossfoot.core.refs import to_ref

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_TEXT = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}"


class Shown(NamedTuple):
    text: str
    value: float | None
    is_formula: bool


def recalculate(workbooks, folder):
    """For each workbook its sheets by name, each with its filled cells by address."""
    copies = [folder / f"uncached-{number}.xlsx" for number in range(len(workbooks))]
    for workbook, copy in zip(workbooks, copies, strict=True):
        _drop_cached_values(workbook, copy)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "fods", "--outdir", folder]
    subprocess.run([*command, *copies], check=True, capture_output=True)
    return [_sheets(copy.with_suffix(".fods")) for copy in copies]


def _drop_cached_values(workbook, copy):
    with zipfile.ZipFile(workbook) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, re.sub(rb"</f><v>[^<]*</v>", b"</f>", source.read(name)))


def _sheets(path):
    tables = etree.parse(path).iter(f"{_TABLE}table")
    return {table.get(f"{_TABLE}name"): dict(_cells(table)) for table in tables}


def _cells(table):
    rows = _filled(table.iter(f"{_TABLE}table-row"), "rows", f"*/{_TEXT}p")
    for row, line in rows:
        for column, cell in _filled(line, "columns", f"{_TEXT}p"):
            text = "\n".join("".join(it.itertext()) for it in cell.findall(f"{_TEXT}p"))
            value = cell.get(f"{_OFFICE}value")
            is_formula = f"{_TABLE}formula" in cell.attrib
            yield to_ref(row, column), Shown(text.strip(), value and float(value), is_formula)


def _filled(elements, kind, content):
    position = 0
    for element in elements:
        count = int(element.get(f"{_TABLE}number-{kind}-repeated", 1))
        if element.find(content) is not None:
            yield from ((position + offset, element) for offset in range(count))
        position += count
