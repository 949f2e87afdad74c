"""Telling an interchange file as crossfoot wrote it from one that a user wrote or edited."""

import gzip
import hashlib
import json
from pathlib import Path

_START = b'{"source": '
_FIELD = b', "checksum": "'
_ALWAYS_WRITTEN = ["header_rows", "header_cols", "cells", "formulas", "findings", "results"]


def as_line(fields: object) -> bytes:
    return _with_checksum(_encoded(fields))


def _encoded(fields: object) -> bytes:
    # A lone surrogate has no UTF-8, and its backslash form is a valid JSON escape.
    return json.dumps(fields, ensure_ascii=False).encode("utf-8", "backslashreplace")


def _with_checksum(document: bytes) -> bytes:
    checksum = hashlib.sha256(document).hexdigest()[:16].encode()
    return b"".join((document[:-1], _FIELD, checksum, b'"}\n'))


def is_our_file(path: Path) -> bool:
    with path.open("rb") as file:
        is_packed = file.read(2) == b"\x1f\x8b"
    with gzip.open(path) if is_packed else path.open("rb") as lines:
        if lines.read(len(_START)) != _START:
            return False
        lines.seek(0)
        has_a_sign = False  # A line without a checksum or a table could be anybody's.
        for line in lines:
            if not _is_our_line(line):
                return False
            has_a_sign |= not line.endswith(b'"tables": []}\n')
        return has_a_sign


def _is_our_line(line: bytes) -> bool:
    body, found, _ = line.rpartition(_FIELD)
    return _with_checksum(body + b"}") == line if found else _is_earlier(line)


def _is_earlier(line: bytes) -> bool:
    """Release 6a3c79b wrote no checksum, so its lines are known by their exact form."""
    document = json.loads(line)
    return (
        _encoded(document) + b"\n" == line
        and list(document)[-1] == "tables"
        and all(
            next(iter(table)) == "id"
            and [it for it in table if it != "queries"][-6:] == _ALWAYS_WRITTEN
            and all({"confidence", "status"} <= it.keys() for it in table["formulas"])
            for table in document["tables"]
        )
    )
