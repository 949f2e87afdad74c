"""A pandas DataFrame as a table: its columns and index are the headers, its values are printed."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime, time
from decimal import Decimal
from itertools import groupby
from typing import Any

import numpy as np
import pandas as pd

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.lexicon.terms import is_year
from crossfoot.ingest.formats.grids.raw import clean
from crossfoot.ingest.limits import CellBudget, LimitError
from crossfoot.ingest.structure.interpret import count_headers
from crossfoot.ingest.structure.layout import Layout

# A float has 15 sure digits. Long sums disturb the last ones, which would read as misprints.
_SIGNIFICANT_DIGITS = 12
_SIGNIFICANT_DIGITS_OF_FLOAT32 = 7

Labels = list[tuple[str, ...]]
"""For each row or column, its label on each level."""


def read_frame(given: "pd.DataFrame | pd.Series[Any]", name: str) -> Document:
    frame = given.to_frame() if isinstance(given, pd.Series) else given
    if frame.empty:
        raise RefusedFileError(name, "it is empty")
    try:
        CellBudget().check(frame.size)
    except LimitError as error:
        raise RefusedFileError(name, str(error)) from None
    column_labels, row_labels = _labels(frame.columns), _labels(frame.index)
    top = len(column_labels[0]) if column_labels else 0
    left = len(row_labels[0]) if row_labels else 0
    values = [_values(column) for _, column in frame.items()]
    cells = [
        *(Cell(top - 1, at, _label(it)) for at, it in enumerate(frame.index.names) if top and left),
        *(Cell(up, left + at, it, colspan=n) for up, at, n, it in _spans(column_labels)),
        *(Cell(top + at, up, it, rowspan=n) for up, at, n, it in _spans(row_labels)),
        *(Cell(top + row, left + column, it) for row, column, it in _printed(values)),
    ]
    table = Table(sorted((it for it in cells if it.text), key=lambda it: (it.row, it.column)))
    table.caption, table.unit = (_label(frame.attrs.get(it)) or None for it in ("caption", "unit"))
    if any(isinstance(it, Decimal) and _places(it) for column in values for it in column):
        table.decimal_mark = "."
    table.header_rows, table.header_cols = count_headers(Layout(table), top or None, left or None)
    table.headers_stated = True
    return Document(name, [table] if table.cells else [])


def _labels(index: "pd.Index[Any]") -> Labels:
    """Nothing where the index only numbers its rows or columns, as pandas does by itself."""
    numbers_only = pd.api.types.is_integer_dtype(index.dtype) and index.name is None
    if numbers_only and not all(is_year(str(it)) for it in index):
        return []
    return [tuple(map(_label, it if index.nlevels > 1 else [it])) for it in index]


def _label(label: Any) -> str:
    text = _text(_value(label))
    return "" if text.startswith("Unnamed: ") else text  # pandas' name for an empty header


def _spans(labels: Labels) -> Iterator[tuple[int, int, int, str]]:
    """Level, position, length and text. An outer label spans the neighbours that share it."""
    depth = len(labels[0]) if labels else 0
    for level in range(depth - 1):
        position = 0
        for path, run in groupby(it[: level + 1] for it in labels):
            length = len(list(run))
            yield level, position, length, path[-1]
            position += length
    for position, label in enumerate(labels):
        yield depth - 1, position, 1, label[-1]


def _values(column: "pd.Series[Any]") -> list[Decimal | str]:
    return [_value(it) for it in column.array]  # which, unlike the column, keeps a float32 one


def _value(value: Any) -> Decimal | str:
    """A float becomes a Decimal with the digits that it needs, and anything else its text."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, float | np.floating) and math.isfinite(value):
        exact = Decimal(str(value))
        digits = _SIGNIFICANT_DIGITS if isinstance(value, float) else _SIGNIFICANT_DIGITS_OF_FLOAT32
        places = max(digits - 1 - exact.adjusted(), 2)  # Even a huge amount keeps its cents.
        return Decimal(f"{exact or 0:.{places}f}".rstrip("0"))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return format(value, "f") if isinstance(value, Decimal) else clean(str(value))


def _printed(columns: Sequence[Sequence[Decimal | str]]) -> Iterator[tuple[int, int, str]]:
    """A float has lost its trailing zeros, and with them its precision.

    It gets them back as far as its row and its column agree: 12.0 among figures with one decimal
    is exact to 0.05, but an amount doesn't gain decimals from a line of percentages.
    """
    usual = [_usual_places(column) for column in columns]
    for row, values in enumerate(zip(*columns, strict=True)):
        in_row = max((_places(it) for it in values if isinstance(it, Decimal)), default=0)
        for column, value in enumerate(values):
            yield row, column, _text(value, min(usual[column], in_row))


def _usual_places(column: Sequence[Decimal | str]) -> int:
    counts = Counter(_places(it) for it in column if isinstance(it, Decimal))
    return max(sorted(counts), key=counts.__getitem__, default=0)


def _places(value: Decimal) -> int:
    return len(format(value, "f").partition(".")[2])


def _text(value: Decimal | str, least_places: int = 0) -> str:
    return value if isinstance(value, str) else f"{value:.{max(_places(value), least_places)}f}"
