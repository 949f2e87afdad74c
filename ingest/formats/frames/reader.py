"""A pandas DataFrame as a table: its columns and index are the headers, its values are printed."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import Any

import pandas as pd

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.frame_origin import ORIGIN, FrameOrigin
from crossfoot.ingest.formats.frames.alignment import align
from crossfoot.ingest.formats.frames.restoring import restore
from crossfoot.ingest.formats.frames.values import Content, Labels, label, places, printed
from crossfoot.ingest.limits import CellBudget, LimitError
from crossfoot.ingest.structure.interpret import count_headers
from crossfoot.ingest.structure.layout import Layout


def read_frame(given: "pd.DataFrame | pd.Series[Any]", name: str) -> Document:
    frame = given.to_frame() if isinstance(given, pd.Series) else given
    if frame.empty:
        raise RefusedFileError(name, "it is empty")
    try:
        CellBudget().check(frame.size)
    except LimitError as error:
        raise RefusedFileError(name, str(error)) from None
    origin = given.attrs.get(ORIGIN)
    if isinstance(origin, FrameOrigin):
        alignment = align(frame, origin.table.to_frame(printed=origin.printed))
        table = _table(alignment.now, given.attrs)
        restore(table, origin.table, alignment)
    else:
        table = _table(Content.of(frame), given.attrs)
    return Document(name, [table] if table.cells else [])


def _table(content: Content, attrs: dict[Any, Any]) -> Table:
    top, left = content.top, content.left
    cells = [
        *(Cell(top - 1, at, it) for at, it in enumerate(content.names) if top and left),
        *(Cell(up, left + at, it, colspan=n) for up, at, n, it in _spans(content.columns)),
        *(Cell(top + at, up, it, rowspan=n) for up, at, n, it in _spans(content.rows)),
        *(Cell(top + row, left + column, it) for row, column, it in printed(content.values)),
    ]
    table = Table(sorted((it for it in cells if it.text), key=lambda it: (it.row, it.column)))
    table.caption, table.unit = (label(attrs.get(it)) or None for it in ("caption", "unit"))
    if any(isinstance(it, Decimal) and places(it) for column in content.values for it in column):
        table.decimal_mark = "."
    table.header_rows, table.header_cols = count_headers(Layout(table), top or None, left or None)
    table.headers_stated = True
    return table


def _spans(labels: Labels) -> Iterator[tuple[int, int, int, str]]:
    """Level, position, length and text. An outer label spans the neighbours that share it."""
    depth = len(labels[0])
    for level in range(depth - 1):
        position = 0
        for path, run in groupby(it[: level + 1] for it in labels):
            length = len(list(run))
            yield level, position, length, path[-1]
            position += length
    for position, own in enumerate(labels if depth else ()):
        yield depth - 1, position, 1, own[-1]
