"""The reader of the user's own lists, such as seed names: CSV files with named columns."""

import csv
import io
import re
from collections.abc import Sequence
from pathlib import Path

from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.formats.decoding import decode, read_text_bytes
from crossfoot.ingest.formats.dialects import find_dialect
from crossfoot.ingest.limits import LimitError

_TEXT_MARK = re.compile(r"^'(?=[=+@-])")  # what our own CSV puts before such a name


def read_list(
    path: Path, columns: Sequence[str], optional: Sequence[str] = ()
) -> list[tuple[int, dict[str, str]]]:
    """Each filled row under the header that has these columns, with its line's number."""
    try:
        text = decode(read_text_bytes(path)).text.replace("\x00", "").strip("\ufeff\x1a")
        if (rows := _rows_under_header(text, columns, optional)) is not None:
            return rows
    except OSError as error:
        raise RefusedFileError(path.name, f"it can't be opened: {error.strerror}") from error
    except (csv.Error, LimitError, ValueError) as error:
        raise RefusedFileError(path.name, f"it can't be read as CSV: {error}") from error
    cause = f"it must be a CSV file with a header that names the columns {', '.join(columns)}"
    raise RefusedFileError(path.name, cause)


def _rows_under_header(
    text: str, columns: Sequence[str], optional: Sequence[str]
) -> list[tuple[int, dict[str, str]]] | None:
    separator = find_dialect(text).separator
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    headers = ([field.strip().lower() for field in record] for record in reader)
    header = next((fields for fields in headers if set(columns) <= set(fields)), None)
    if header is None:
        return None
    rows = []
    for record in reader:
        fields = [_TEXT_MARK.sub("", " ".join(field.split())) for field in record]
        if any(fields[len(header) :]):
            raise ValueError(f"line {reader.line_num} has more fields than the header")
        if any(fields) and [field.lower() for field in fields] != header:
            named = dict(zip(header, fields, strict=False))
            rows.append(
                (reader.line_num, {name: named.get(name, "") for name in (*columns, *optional)})
            )
    return rows
