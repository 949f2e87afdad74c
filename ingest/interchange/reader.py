"""Reading the table interchange format: JSON Lines, one document a line, perhaps gzipped."""

import hashlib
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from crossfoot.core.documents import Cell, Document, Table, UnreadPage
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.locations import PageBox
from crossfoot.core.prose import Paragraph, paragraphs_of
from crossfoot.core.read_warnings import ReadWarning, known_kind
from crossfoot.core.refs import from_ref, to_ref
from crossfoot.core.text import without_surrogates
from crossfoot.ingest.interchange import schema
from crossfoot.ingest.interchange.json_lines import NOT_UTF8, StreamError, read_records
from crossfoot.ingest.structure.interpret import count_headers
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.repairs import cut_overlaps, drop_false_parents, repeated_ref

# The grids of one document may have this many positions, so that a wild ref or span costs nothing.
FREE_POSITIONS = 500_000
POSITIONS_PER_CELL = 20

_NAMED_FAULTS = 3
_MOST_FAULTS_IN_A_ROW = 10_000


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


def parse(record: str) -> schema.Document:
    """Python's own parser comes first, since msgspec's refuses the NaN that pandas writes."""
    try:
        # A number stays text until the schema wants a number, so `"text": 83.10` keeps its zero.
        fields = json.loads(
            record,
            parse_int=str,
            parse_float=str,
            parse_constant=lambda _: None,
            object_hook=_stated,
            strict=False,
        )
    except json.JSONDecodeError as error:
        raise _RecordError(f"it is not JSON ({error.msg}: character {error.pos + 1})") from error
    except RecursionError as error:
        raise _RecordError("its nesting is too deep") from error
    if isinstance(fields, list):
        raise _RecordError("it is a list, but each document needs a line of its own")
    if not isinstance(fields, dict) or "tables" not in fields:
        raise _RecordError('it is not a document with "tables"')
    try:
        return msgspec.convert(fields, schema.Document, strict=False)
    except msgspec.ValidationError as error:
        # It would call every number a `str`.
        raise _RecordError(re.sub(r", got `str`| \| null", "", str(error))) from error


def _stated(fields: dict[str, Any]) -> dict[str, Any]:
    """A field that is null or NaN takes its default."""
    return {_storable(name): _storable(it) for name, it in fields.items() if it is not None}


def _storable(value: Any) -> Any:
    if isinstance(value, list):
        return [_storable(item) for item in value]
    return without_surrogates(value) if isinstance(value, str) else value


def _document(record: str, file_name: str) -> Document:
    try:
        content = record.encode()
    except UnicodeEncodeError as error:
        raise _RecordError(f"character {error.start + 1} is {NOT_UTF8}") from error
    stated = parse(record)
    tables = [_table(table, position) for position, table in enumerate(stated.tables, 1)]
    _check_positions(tables)
    warnings = _warnings(stated)
    for position, (table, stated_table) in enumerate(zip(tables, stated.tables, strict=True), 1):
        if repeated := repeated_ref(table):
            raise _RecordError(f"table {position}: two cells have the ref {repeated}")
        table.warnings += cut_overlaps(table)
        for note in drop_false_parents(table):
            warnings.append(ReadWarning(f"table {position}: {note}", "repaired"))
        _set_header_counts(table, stated_table.header_rows, stated_table.header_cols)
    return Document(
        source=stated.source or file_name,
        tables=tables,
        title=stated.title,
        paragraphs=_paragraphs(stated),
        page_count=stated.page_count,
        page_labels=stated.page_labels,
        unread_pages=[UnreadPage(it.page, it.reason) for it in stated.unread_pages],
        warnings=warnings,
        sha256=hashlib.sha256(content).hexdigest(),
    )


def _paragraphs(stated: schema.Document) -> list[Paragraph]:
    """`text` counts where the two differ, since a program that edits it may know no paragraphs."""
    if stated.text not in (None, "\n".join(it.text for it in stated.paragraphs)):
        return paragraphs_of(stated.text)
    return [
        Paragraph(
            it.text.replace("\n", " "),
            tuple(it.headings),
            bool(it.is_heading),
            tuple(PageBox(line.page, line.bbox) for line in it.lines),
            tuple(line.start for line in it.lines),
            it.sheet,
        )
        for it in stated.paragraphs
    ]


def _warnings(stated: schema.Document | schema.Table) -> list[ReadWarning]:
    if len(stated.warning_details) != len(stated.warnings):
        return [ReadWarning(message) for message in stated.warnings]
    return [
        ReadWarning(message, known_kind(it.kind), cells=it.cells, pages=it.pages)
        for message, it in zip(stated.warnings, stated.warning_details, strict=True)
    ]


def _table(stated: schema.Table, position: int) -> Table:
    try:
        cells = [_cell(cell) for cell in stated.cells or []]
    except ValueError as error:
        raise _RecordError(f"table {position}: {error}") from error
    return Table(
        cells=sorted(cells, key=lambda cell: (cell.row, cell.column)),
        id=stated.id or "",
        header_repeats=bool(stated.header_repeats),
        page=stated.page,
        bbox=stated.bbox,
        sheet=stated.sheet,
        headings=tuple(stated.headings),
        caption=stated.caption,
        unit=stated.unit,
        decimal_mark=stated.decimal_mark,
        warnings=_warnings(stated),
    )


def _cell(stated: schema.Cell) -> Cell:
    return Cell(
        *typed_position(stated.ref),
        text=stated.text or "",
        rowspan=stated.rowspan or 1,
        colspan=stated.colspan or 1,
        bold=bool(stated.bold),
        italic=bool(stated.italic),
        indent=stated.indent,
        rule_above=bool(stated.rule_above),
        bbox=stated.bbox,
        page=stated.page,
        hidden=bool(stated.hidden),
        missing=bool(stated.missing),
        parent=to_ref(*typed_position(stated.parent)) if stated.parent else None,
        sheet_ref=stated.sheet_ref,
        confidence=1.0 if stated.confidence is None else stated.confidence,
    )


def _check_positions(tables: list[Table]) -> None:
    positions = sum(table.row_count * table.column_count for table in tables)
    cells = sum(len(table.cells) for table in tables)
    if positions > (limit := FREE_POSITIONS + POSITIONS_PER_CELL * cells):
        raise _RecordError(
            f"a ref or a span is too large: the tables have {positions:,} positions, "
            f"and the limit for {cells:,} cells is {limit:,}"
        )


def _set_header_counts(table: Table, rows: int | None, columns: int | None) -> None:
    if rows is None and columns is None:
        return
    if rows is None or columns is None:
        rows, columns = count_headers(Layout(table), rows, columns)
    table.header_rows = min(rows, table.row_count)
    table.header_cols = min(columns, table.column_count)
    table.headers_stated = True


def typed_position(ref: str) -> tuple[int, int]:
    """As `from_ref`, for a reference as people type it: b2, $B$2."""
    return from_ref(ref.strip()[:20].upper().replace("$", ""))
