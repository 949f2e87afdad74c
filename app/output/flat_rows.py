"""Rows as a flat table, for CSV and DataFrames."""

import csv
import io
import json
import math
import re
from typing import TYPE_CHECKING, Any

from crossfoot.core.rows import Rows

if TYPE_CHECKING:
    import pandas as pd

_RUNS_AS_A_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_FIGURE = re.compile(r"[+-]?[\d.,]*%?")


def flatten(rows: Rows) -> Rows:
    """A column of maps, such as the side `a` of a conflict, becomes `a_source`, `a_page`, ..."""
    parts: dict[str, tuple[str, str | None]] = {}
    for column in rows.columns:
        values = [row[column] for row in rows]
        maps = all(isinstance(value, dict) for value in values)
        found = sorted({key for value in values for key in value}) if maps else []
        keys = rows.parts.get(column, found)
        if keys and not any(f"{column}_{key}" in rows.columns for key in keys):
            parts |= {f"{column}_{key}": (column, key) for key in keys}
        else:
            parts[column] = (column, None)
    records = [
        {name: row[it] if key is None else row[it].get(key) for name, (it, key) in parts.items()}
        for row in rows
    ]
    return Rows(list(parts), records, rows.notes)


def to_frame(rows: Rows) -> "pd.DataFrame":
    import pandas as pd

    flat = flatten(rows)
    frame = pd.DataFrame(flat.records, columns=flat.columns)
    for column in flat.columns:
        values = [row[column] for row in flat]
        if {type(value) for value in values} == {int, type(None)}:  # or page 3 would be 3.0
            frame[column] = pd.array(values, dtype="Int64")
    frame.attrs["notes"] = rows.notes
    return frame


def to_csv(rows: Rows) -> str:
    flat = flatten(rows)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_csv_field, flat.columns))
    writer.writerows([_csv_field(row[column]) for column in flat.columns] for row in flat)
    return text.getvalue()


def to_json(value: Any, indent: int | None = None) -> str:
    return json.dumps(_finite(value), ensure_ascii=False, indent=indent, default=str)


def _finite(value: Any) -> Any:
    """JSON has no NaN and no infinity."""
    if isinstance(value, dict):
        return {key: _finite(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_finite(item) for item in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def _csv_field(value: Any) -> Any:
    if isinstance(value, list | dict | bool):
        return to_json(value)
    if isinstance(value, str) and _RUNS_AS_A_FORMULA.match(value) and not _FIGURE.fullmatch(value):
        return "'" + value  # A spreadsheet then shows a label such as =1+2, and doesn't run it.
    return value
