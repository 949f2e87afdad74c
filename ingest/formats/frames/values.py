"""A DataFrame's labels and values, and the text that each would be printed as."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, time
from decimal import Decimal
from typing import Any, Self

import numpy as np
import pandas as pd

from crossfoot.core.lexicon.terms import is_year
from crossfoot.ingest.formats.grids.raw import clean

# A float has 15 sure digits. Long sums disturb the last ones, which would read as misprints.
_SIGNIFICANT_DIGITS = 12
_SIGNIFICANT_DIGITS_OF_FLOAT32 = 7
_WHOLE = re.compile(r"-?[0-9]+")

Labels = list[tuple[str, ...]]
"""For each row or column, its label on each level."""


@dataclass(frozen=True, slots=True)
class Content:
    """Positions are those of its table, in which the labels come first."""

    rows: Labels
    columns: Labels
    names: list[str]  # of the index's levels
    values: list[list[Decimal | str]]  # by column

    @classmethod
    def of(cls, frame: pd.DataFrame) -> Self:
        names = [label(name) for name in frame.index.names]
        values = [_values(column) for _, column in frame.items()]
        return cls(_labels(frame.index), _labels(frame.columns), names, values)

    @property
    def top(self) -> int:
        return len(self.columns[0]) if self.columns else 0

    @property
    def left(self) -> int:
        return len(self.rows[0]) if self.rows else 0

    def reordered(self, rows: list[int], columns: list[int]) -> Self:
        values = [[self.values[column][row] for row in rows] for column in columns]
        row_labels = [self.rows[row] for row in rows]
        return type(self)(row_labels, [self.columns[it] for it in columns], self.names, values)

    def text_at(self, row: int, column: int) -> str:
        top, left = self.top, self.left
        if row < top:
            return self.names[column] if column < left else self.columns[column - left][row]
        if column < left:
            return self.rows[row - top][column]
        return text(self.values[column - left][row - top])

    def number_at(self, row: int, column: int) -> Decimal | None:
        row, column = row - self.top, column - self.left
        value = self.values[column][row] if min(row, column) >= 0 else ""
        return Decimal(value) if isinstance(value, Decimal) or _WHOLE.fullmatch(value) else None


def _labels(index: "pd.Index[Any]") -> Labels:
    """No levels where the index only numbers its rows or columns, as pandas does by itself."""
    numbers_only = pd.api.types.is_integer_dtype(index.dtype) and index.name is None
    if numbers_only and not all(is_year(str(it)) for it in index):
        return [()] * len(index)
    return [tuple(map(label, it if index.nlevels > 1 else [it])) for it in index]


def label(given: Any) -> str:
    own = text(_value(given))
    return "" if own.startswith("Unnamed: ") else own  # pandas' name for an empty header


def _values(column: "pd.Series[Any]") -> list[Decimal | str]:
    return [_value(it) for it in column.array]  # which, unlike the column, keeps a float32 one


def _value(value: Any) -> Decimal | str:
    """A float becomes a Decimal with the digits that it needs, and anything else its text."""
    if pd.api.types.is_scalar(value) and pd.isna(value):
        return ""
    if isinstance(value, float | np.floating) and math.isfinite(value):
        exact = Decimal(str(value))
        digits = _SIGNIFICANT_DIGITS if isinstance(value, float) else _SIGNIFICANT_DIGITS_OF_FLOAT32
        kept = max(digits - 1 - exact.adjusted(), 2)  # Even a huge amount keeps its cents.
        return Decimal(f"{exact or 0:.{kept}f}".rstrip("0"))
    if isinstance(value, datetime) and value.time() == time():
        return value.date().isoformat()
    return format(value, "f") if isinstance(value, Decimal) else clean(str(value))


def printed(columns: Sequence[Sequence[Decimal | str]]) -> Iterator[tuple[int, int, str]]:
    """A float has lost its trailing zeros, and with them its precision.

    It gets them back as far as its row and its column agree: 12.0 among figures with one decimal
    is exact to 0.05, but an amount doesn't gain decimals from a line of percentages.
    """
    usual = [_usual_places(column) for column in columns]
    for row, values in enumerate(zip(*columns, strict=True)):
        in_row = max((places(it) for it in values if isinstance(it, Decimal)), default=0)
        for column, value in enumerate(values):
            yield row, column, text(value, min(usual[column], in_row))


def _usual_places(column: Sequence[Decimal | str]) -> int:
    counts = Counter(places(it) for it in column if isinstance(it, Decimal))
    return max(sorted(counts), key=counts.__getitem__, default=0)


def places(value: Decimal) -> int:
    return len(format(value, "f").partition(".")[2])


def text(value: Decimal | str, least_places: int = 0) -> str:
    return value if isinstance(value, str) else f"{value:.{max(places(value), least_places)}f}"
