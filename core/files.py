"""Hashing a file, and writing one whole or not at all."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO

from crossfoot.core.errors import UsageError


@contextmanager
def replacing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is whole and on the disk.

    After an exception, what was there stays. A `private` file is readable by its owner alone.
    """
    temporary = path.with_name(f".crossfoot-{os.urandom(6).hex()}.partial")
    opener = partial(os.open, mode=0o600 if private else 0o666)
    with ExitStack() as cleanup:
        with open(temporary, "xb", opener=opener) as file:
            cleanup.callback(temporary.unlink, missing_ok=True)
            yield file
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)


@contextmanager
def reporting_write_errors(name: Path | str) -> Iterator[None]:
    """Turns a full disk or a missing permission into a sentence that opens with `name`."""
    try:
        yield
    except OSError as error:
        raise UsageError(f"{name} can't be written: {error.strerror or error}.") from error


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
