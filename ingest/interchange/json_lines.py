"""The records of a JSON Lines file in UTF-8, perhaps gzipped."""

import gzip
import io
import zlib
from collections.abc import Iterator
from pathlib import Path

from crossfoot.ingest.limits import MAX_TEXT_BYTES, MEGABYTE

MAX_RECORD = MAX_TEXT_BYTES
MAX_LINES = 5_000_000
# An archive may unpack to the larger of these. Real tables pack about ten to one.
MAX_PACKING_RATIO = 200
ALWAYS_UNPACKED = 64 * MEGABYTE

NOT_UTF8 = "not UTF-8: save the file as UTF-8"


class StreamError(Exception):
    """Why the rest of the file can't be read."""


def read_records(path: Path) -> Iterator[tuple[int, str]]:
    """Each record's text, after the number of its first line.

    A record is a line, or the lines over which a formatter has indented one object. Bytes that
    aren't UTF-8 come as surrogates, so that they spoil no other record.
    """
    start = size = 0
    parts: list[str] = []
    for number, line in _read_lines(path):
        if parts and line.startswith("{"):
            yield start, "".join(parts).strip()
            parts = []
        if not parts:
            start, size = number, 0
        parts.append(line)
        size += len(line)
        _check(size, MAX_RECORD, start)
        if len(parts) == 1 and not line.rstrip().endswith(("{", "[", ",")):
            yield start, parts.pop().strip()
    if parts:
        yield start, "".join(parts).strip()


def _read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """The lines that aren't blank, with their numbers."""
    number = unpacked = 0
    try:
        allowed = max(ALWAYS_UNPACKED, MAX_PACKING_RATIO * path.stat().st_size)
        with path.open("rb") as file:
            stream = gzip.GzipFile(fileobj=file) if file.peek(2)[:2] == b"\x1f\x8b" else file
            if b"\0" in stream.peek(4)[:4]:  # UTF-16 or UTF-32, of which every line would fail
                raise StreamError(f"it is {NOT_UTF8}")
            text = io.TextIOWrapper(stream, "utf-8", "surrogateescape")
            while line := text.readline(min(MAX_RECORD, allowed - unpacked) + 1):
                number += 1
                unpacked += len(line)
                _check(unpacked, allowed, number)
                if number > MAX_LINES:
                    raise StreamError(
                        f"too large: it has more than the limit of {MAX_LINES:,} lines"
                    )
                line = line.lstrip("\ufeff")  # on any line, once files have been joined
                if line.strip(" \t\n\x1a"):
                    yield number, line
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise StreamError(f"the archive is damaged or cut short after line {number}") from error
    except OSError as error:
        raise StreamError(f"it can't be read: {error.strerror}") from error


def _check(size: int, limit: int, line: int) -> None:
    if size > limit:
        raise StreamError(f"too large: line {line} passes the limit of {limit // MEGABYTE:,} MB")
