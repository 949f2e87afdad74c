"""Reading the table interchange format: JSON Lines, one document a line, perhaps gzipped."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import Any

from crossfoot.core.documents import Cell, Document, Table, UnreadPage
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.locations import Box
from crossfoot.core.prose import paragraphs_of
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.refs import from_ref, to_ref
from crossfoot.core.text import without_surrogates
from crossfoot.ingest.interchange.json_lines import StreamError, read_records
from crossfoot.ingest.structure.interpret import count_headers
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.repairs import cut_overlaps, drop_false_parents, repeated_ref

# The grids of one document may have this many positions, so that a wild ref or span costs nothing.
FREE_POSITIONS = 500_000
POSITIONS_PER_CELL = 20

_NAMED_FAULTS = 3
_MOST_FAULTS_IN_A_ROW = 10_000
_LARGEST = 10**9

Json = dict[str, Any]


class _RecordError(Exception):
    """Why one line can't be read. The other lines still can."""


def read_interchange(path: Path) -> Iterator[Document]:
    """Yields each good line's document, then raises RefusedFileError if any line was bad."""
    faults: list[str] = []
    good = bad = in_a_row = 0
    try:
        for number, record in read_records(path):
            try:
                document = _document(record, path.name)
            except _RecordError as error:
                bad, in_a_row = bad + 1, in_a_row + 1
                if bad <= _NAMED_FAULTS:
                    faults.append(f"line {number} is damaged: {error}")
                if in_a_row == _MOST_FAULTS_IN_A_ROW:
                    raise StreamError(f"reading stopped at line {number}") from error
            else:
                good, in_a_row = good + 1, 0
                yield document
    except StreamError as error:
        faults.append(str(error))
    if bad > _NAMED_FAULTS:
        faults.insert(_NAMED_FAULTS, f"{bad:,} lines are damaged in all")
    if faults:
        raise RefusedFileError(path.name, "; ".join(faults))
    if not good:
        raise RefusedFileError(path.name, "the file is empty")


def _document(record: str, file_name: str) -> Document:
    content = record.encode("utf-8", "surrogateescape")
    raw, warnings = _parse(content)
    if isinstance(raw, list):
        raise _RecordError("it is a list, but each document needs a line of its own")
    if not isinstance(raw, dict) or raw.get("tables") is None:
        raise _RecordError('it is not a document with "tables"')
    raw_tables = _list(raw, "tables", dict)
    tables = []
    for position, raw_table in enumerate(raw_tables, 1):
        with _inside(f"table {position}"):
            tables.append(_table(raw_table))
    _check_positions(tables)
    for position, (table, raw_table) in enumerate(zip(tables, raw_tables, strict=True), 1):
        with _inside(f"table {position}"):
            if repeated := repeated_ref(table):
                raise _RecordError(f"two cells have the ref {repeated}")
            table.warnings += cut_overlaps(table)
            warnings += [f"table {position}: {note}" for note in drop_false_parents(table)]
            _set_header_counts(table, raw_table)
    return Document(
        source=_text(raw, "source") or file_name,
        tables=tables,
        title=_text(raw, "title"),
        paragraphs=paragraphs_of(_text(raw, "text")),
        page_count=_count(raw, "page_count"),
        unread_pages=[
            UnreadPage(_count(page, "page") or 0, _text(page, "reason") or "")
            for page in _list(raw, "unread_pages", dict)
        ],
        warnings=_warnings(raw) + [ReadWarning(it, "repaired") for it in warnings],
        sha256=hashlib.sha256(content).hexdigest(),
    )


def _parse(content: bytes) -> tuple[object, list[str]]:
    warnings = []
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        if not content.decode(errors="ignore").isascii():
            raise _RecordError(f"byte {error.start + 1} is not UTF-8") from error
        text = content.decode("cp1252", errors="replace")
        warnings.append("its text is not UTF-8, and was read as Windows-1252")
    try:
        # Decimals keep the printed digits of a `text` that was written as a number.
        return json.loads(text, parse_float=Decimal, parse_constant=_absent, strict=False), warnings
    except json.JSONDecodeError as error:
        raise _RecordError(f"it is not JSON ({error.msg}: character {error.pos + 1})") from error
    except (ValueError, ArithmeticError, RecursionError) as error:
        raise _RecordError("it has a number or a nesting that is too large") from error


def _absent(_constant: str) -> None:
    """pandas and Python write NaN for a value that is missing."""


@contextmanager
def _inside(place: str) -> Iterator[None]:
    try:
        yield
    except _RecordError as error:
        raise _RecordError(f"{place}: {error}") from error


def _table(raw: Json) -> Table:
    cells = [_cell(cell) for cell in _list(raw, "cells", dict)]
    decimal_mark = _text(raw, "decimal_mark")
    if decimal_mark not in (None, ".", ","):
        raise _RecordError('"decimal_mark" must be "." or ","')
    return Table(
        cells=sorted(cells, key=lambda cell: (cell.row, cell.column)),
        id=_text(raw, "id") or "",
        header_repeats=_flag(raw, "header_repeats"),
        page=_count(raw, "page"),
        bbox=_box(raw),
        sheet=_text(raw, "sheet"),
        caption=_text(raw, "caption"),
        unit=_text(raw, "unit"),
        decimal_mark=decimal_mark,
        warnings=_warnings(raw),
    )


def _cell(raw: Json) -> Cell:
    position = _position(raw, "ref")
    if position is None:
        raise _RecordError('a cell has no "ref"')
    try:
        parent = _position(raw, "parent")
        return Cell(
            *position,
            text=_text(raw, "text") or "",
            rowspan=_count(raw, "rowspan") or 1,
            colspan=_count(raw, "colspan") or 1,
            bold=_flag(raw, "bold"),
            italic=_flag(raw, "italic"),
            indent=_count(raw, "indent") or 0,
            rule_above=_flag(raw, "rule_above"),
            bbox=_box(raw),
            page=_count(raw, "page"),
            hidden=_flag(raw, "hidden"),
            missing=_flag(raw, "missing"),
            parent=to_ref(*parent) if parent else None,
            sheet_ref=_text(raw, "sheet_ref"),
        )
    except _RecordError as error:
        raise _RecordError(f"cell {to_ref(*position)}: {error}") from error


def _check_positions(tables: list[Table]) -> None:
    positions = sum(table.row_count * table.column_count for table in tables)
    cells = sum(len(table.cells) for table in tables)
    if positions > (limit := FREE_POSITIONS + POSITIONS_PER_CELL * cells):
        raise _RecordError(
            f"a ref or a span is too large: the tables have {positions:,} positions, "
            f"and the limit for {cells:,} cells is {limit:,}"
        )


def _set_header_counts(table: Table, raw: Json) -> None:
    rows, columns = _count(raw, "header_rows"), _count(raw, "header_cols")
    if rows is None and columns is None:
        return
    if rows is None or columns is None:
        rows, columns = count_headers(Layout(table), rows, columns)
    table.header_rows = min(rows, table.row_count)
    table.header_cols = min(columns, table.column_count)
    table.headers_stated = True


def _text(raw: Json, name: str) -> str | None:
    value = raw.get(name)
    if value is None:
        return None
    if isinstance(value, str):
        return without_surrogates(value)
    if type(value) in (int, Decimal):
        return str(value)
    raise _RecordError(f'"{name}" must be text')


def _count(raw: Json, name: str) -> int | None:
    value = raw.get(name)
    if value is None:
        return None
    if isinstance(value, str) and re.fullmatch(r"[0-9]{1,9}", value):
        return int(value)
    if type(value) in (int, Decimal) and 0 <= value <= _LARGEST and value == int(value):
        return int(value)
    raise _RecordError(f'"{name}" must be a whole number from 0 to {_LARGEST:,}')


def _flag(raw: Json, name: str) -> bool:
    value = raw.get(name)
    if value not in (None, True, False):
        raise _RecordError(f'"{name}" must be true or false')
    return bool(value)


def typed_position(ref: str) -> tuple[int, int]:
    """As `from_ref`, for a reference as people type it: b2, $B$2."""
    return from_ref(ref.strip().upper().replace("$", ""))


def _position(raw: Json, name: str) -> tuple[int, int] | None:
    if not (ref := _text(raw, name)):
        return None
    try:
        return typed_position(ref)
    except ValueError as error:
        raise _RecordError(f'"{name}" must be a reference such as B2, not {ref[:20]!r}') from error


def _list(raw: Json, name: str, kind: type) -> list[Any]:
    items = raw.get(name)
    if items is None:
        return []
    if not isinstance(items, list) or not all(isinstance(item, kind) for item in items):
        raise _RecordError(f'"{name}" must be a list of {"objects" if kind is dict else "texts"}')
    return items


def _warnings(raw: Json) -> list[ReadWarning]:
    return [ReadWarning(without_surrogates(it)) for it in _list(raw, "warnings", str)]


def _box(raw: Json) -> Box | None:
    match raw.get("bbox"):
        case None:
            return None
        case [x0, top, x1, bottom] as edges if all(
            type(edge) in (int, Decimal) and -_LARGEST < edge < _LARGEST for edge in edges
        ):
            return float(x0), float(top), float(x1), float(bottom)
    raise _RecordError('"bbox" must be four numbers')
