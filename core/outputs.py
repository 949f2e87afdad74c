"""Writing where the user says, without losing what is there."""

import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from crossfoot.core.errors import UsageError
from crossfoot.core.files import replacing, reporting_write_errors

WORKBOOK_SUBTITLE = "Tables and formulas as crossfoot read and checked them"
DATE_OF_ORIGINAL = "/CrossfootOriginalDate"  # in a marked-up PDF's catalog
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/*", "/proc/*/fd/*")


def check_replaceable(path: Path, kind: str, is_ours: Callable[[Path], bool], force: bool) -> None:
    """Refuses to lose a file. Ask before long work, and again after it.

    `is_ours` tells by a file's content whether it is a `kind`, such as "a backup", and just as
    crossfoot wrote it.
    """
    with reporting_write_errors(path):
        if _is_stream(path):
            return
        target = Path(os.path.realpath(path))
        if not target.parent.is_dir():
            raise UsageError(f"{path} can't be written: there is no folder {target.parent}.")
        if target.exists() and not target.is_file():
            raise UsageError(f"{path} can't be written: it is a folder or a device.")
        if target.exists() and not (force or is_replaceable(target, is_ours)):
            raise UsageError(
                f"{path} is there already, and isn't {kind} as crossfoot wrote it, so it wasn't "
                "replaced. Choose another name, or replace it with --force (force=True in Python)."
            )
        tempfile.TemporaryFile(dir=target.parent).close()


def is_replaceable(path: Path, is_ours: Callable[[Path], bool]) -> bool:
    """An empty file, as `mktemp` makes, holds nothing that could be lost."""
    try:
        return not path.stat().st_size or is_ours(path)
    except Exception:  # The file may hold anything, and each library has its own errors for that.
        return False


@contextmanager
def writing(path: Path, *, private: bool = False) -> Iterator[BinaryIO]:
    """As `replacing`, but a link goes on leading to the file, and a pipe is written into.

    A file that is replaced keeps its permissions, so `private` concerns only a new one.
    """
    if _is_stream(path):
        with os.fdopen(os.open(path, os.O_WRONLY), "wb") as stream:
            if stream.seekable():  # The shell has opened a file, perhaps with >>.
                stream.seek(0, os.SEEK_END)
            yield stream
        return
    target = Path(os.path.realpath(path))
    is_there = target.exists()
    with replacing(target, private=private or is_there) as file:
        if is_there and os.name == "posix":
            _copy_access(target, Path(file.name))
        yield file


def _is_stream(path: Path) -> bool:
    return path.is_fifo() or path.is_char_device() or any(map(path.match, _DESCRIPTORS))


def _copy_access(old: Path, new: Path) -> None:
    status = old.stat()
    for owner, group in ((-1, status.st_gid), (status.st_uid, -1)):
        with suppress(OSError):
            os.chown(new, owner, group)
    with suppress(OSError):  # Some file systems have no permissions to set.
        if new.stat().st_gid == status.st_gid:
            shutil.copystat(old, new)  # with any access control list
        else:  # Our own group gets no more than everybody had.
            new.chmod(status.st_mode & (~stat.S_IRWXG | (status.st_mode & stat.S_IRWXO) << 3))
