"""Writing a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO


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
