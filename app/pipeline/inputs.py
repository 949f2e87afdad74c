"""Turning the paths that a user gives into the files to read."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path
    named: bool  # given by name, so a type that has no reader is refused rather than skipped


def list_files(paths: Iterable[str | os.PathLike[str]]) -> list[InputFile]:
    """Each file once, in the order given, with a folder's files sorted by path."""
    files: dict[str, InputFile] = {}
    for given in paths:
        # Unlike Path's methods, these raise nothing for "~$book.xlsx" or for want of permission.
        path = Path(os.path.expanduser(given))  # noqa: PTH111
        if os.path.isdir(path):  # noqa: PTH112
            for file in _files_under(path, visited=set()):
                files.setdefault(os.path.realpath(file), InputFile(file, named=False))
        else:
            files[os.path.realpath(path)] = InputFile(path, named=True)
    return list(files.values())


def _files_under(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited:  # a link back to a folder above
        return
    visited.add(folder.resolve())
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError:
        yield folder  # The reader refuses it by name, so it isn't passed over in silence.
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        try:
            is_folder = entry.is_dir()
            is_wanted = entry.is_file() or not Path(entry).exists()  # dead links too, but no pipes
        except OSError:
            is_folder, is_wanted = False, True
        if is_folder:
            yield from _files_under(Path(entry), visited)
        elif is_wanted:
            yield Path(entry)
