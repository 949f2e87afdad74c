"""Reading the table interchange format: JSON Lines, one document a line, perhaps gzipped."""

import codecs
import gzip
import hashlib
import io
import json
import math
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from crossfoot.core.documents import Box, Cell, Document, Table, UnreadPage
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.refs import from_ref

MAX_UNPACKED_CHARACTERS = 2**32
MAX_LINE_CHARACTERS = 2**27
MAX_TABLE_POSITIONS = 5_000_000  # rows times columns, filled or not

_NAMED_FAULTS = 3
_KINDS = {str: "text", int: "a whole number", bool: "true or false", list: "a list"}

Json = dict[str, Any]
T = TypeVar("T", str, int, bool, list[Any])


class _LineError(Exception):
    """Why one line can't be read. The other lines still can."""


def read_interchange(path: Path) -> Iterator[Document]:
    """Yields each good line's document, then raises RefusedFileError if any line was bad."""
    faults: list[str] = []
    good = bad = 0
    try:
        for number, line in _lines(path):
            try:
                document = _document(line, path.name)
            except _LineError as error:
                bad += 1
                if bad <= _NAMED_FAULTS:
                    faults.append(f"line {number} is damaged: {error}")
            else:
                good += 1
                yield document
    except _LineError as error:
        faults.append(str(error))
    if bad > _NAMED_FAULTS:
        faults.append(f"{bad} lines are damaged in all")
    if faults:
        raise RefusedFileError(path.name, "; ".join(faults))
    if not good:
        raise RefusedFileError(path.name, "the file is empty")


def _lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, with their numbers and without their ends."""
    number = unpacked = 0
    try:
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            encoding = _encoding(stream.peek(4)[:4])
            errors = "surrogateescape" if encoding == "utf-8" else "replace"
            text = io.TextIOWrapper(stream, encoding, errors)
            while line := text.readline(MAX_LINE_CHARACTERS + 1):
                number += 1
                unpacked += len(line)
                if len(line) > MAX_LINE_CHARACTERS or unpacked > MAX_UNPACKED_CHARACTERS:
                    raise _LineError(f"line {number} is past the limit on size")
                if line := line.lstrip("\ufeff").strip():
                    yield number, line
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise _LineError(f"the archive is damaged after line {number}") from error
    except OSError as error:
        raise _LineError(f"it can't be read: {error.strerror}") from error


def _encoding(start: bytes) -> str:
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:2] == b"\0":
        return "utf-16-le"
    if start.startswith((codecs.BOM_UTF16_BE, b"\0")):
        return "utf-16-be"
    return "utf-8"


def _document(line: str, file_name: str) -> Document:
    try:
        sha256 = hashlib.sha256(line.encode()).hexdigest()
        raw = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise _LineError(f"it is not JSON ({error})") from error
    if not isinstance(raw, dict) or "tables" not in raw:
        raise _LineError('it is not a document with "tables"')
    return Document(
        source=_field(raw, "source", str) or file_name,
        tables=[_table(table) for table in _objects(raw, "tables")],
        title=_field(raw, "title", str),
        text=_field(raw, "text", str),
        page_count=_field(raw, "page_count", int),
        unread_pages=[
            UnreadPage(_field(page, "page", int) or 0, _field(page, "reason", str) or "")
            for page in _objects(raw, "unread_pages")
        ],
        warnings=_field(raw, "warnings", list) or [],
        sha256=sha256,
    )


def _table(raw: Json) -> Table:
    header_rows, header_cols = _field(raw, "header_rows", int), _field(raw, "header_cols", int)
    cells = [_cell(cell) for cell in _objects(raw, "cells")]
    table = Table(
        cells=sorted(cells, key=lambda cell: (cell.row, cell.column)),
        id=_field(raw, "id", str) or "",
        header_rows=header_rows or 0,
        header_cols=header_cols or 0,
        headers_stated=header_rows is not None and header_cols is not None,
        header_repeats=_field(raw, "header_repeats", bool) or False,
        page=_field(raw, "page", int),
        bbox=_box(raw),
        sheet=_field(raw, "sheet", str),
        caption=_field(raw, "caption", str),
        unit=_field(raw, "unit", str),
        warnings=_field(raw, "warnings", list) or [],
    )
    if table.row_count * table.column_count > MAX_TABLE_POSITIONS:
        raise _LineError("a table is past the limit on size")
    return table


def _cell(raw: Json) -> Cell:
    try:
        row, column = from_ref(_field(raw, "ref", str) or "")
    except ValueError as error:
        raise _LineError(str(error)) from error
    return Cell(
        row,
        column,
        text=_field(raw, "text", str) or "",
        rowspan=_field(raw, "rowspan", int) or 1,
        colspan=_field(raw, "colspan", int) or 1,
        bold=_field(raw, "bold", bool) or False,
        italic=_field(raw, "italic", bool) or False,
        indent=_field(raw, "indent", int) or 0,
        rule_above=_field(raw, "rule_above", bool) or False,
        bbox=_box(raw),
        page=_field(raw, "page", int),
        hidden=_field(raw, "hidden", bool) or False,
        missing=_field(raw, "missing", bool) or False,
        parent=_field(raw, "parent", str),
    )


def _field(raw: Json, name: str, kind: type[T]) -> T | None:
    value = raw.get(name)
    if value is None or isinstance(value, kind):
        return value
    raise _LineError(f'"{name}" must be {_KINDS[kind]}')


def _objects(raw: Json, name: str) -> list[Json]:
    items = _field(raw, name, list) or []
    if not all(isinstance(item, dict) for item in items):
        raise _LineError(f'"{name}" must be a list of objects')
    return items


def _box(raw: Json) -> Box | None:
    box = _field(raw, "bbox", list)
    if box is None:
        return None
    if len(box) != 4 or not all(isinstance(x, int | float) and math.isfinite(x) for x in box):
        raise _LineError('"bbox" must be four numbers')
    return (box[0], box[1], box[2], box[3])
