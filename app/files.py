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
        path = Path(given).expanduser()
        if path.is_dir():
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
        entries = sorted(folder.iterdir())
    except OSError:
        yield folder  # The reader refuses it by name, so it isn't passed over in silence.
        return
    for entry in entries:
        if entry.name.startswith("."):
            continue
        if entry.is_dir():
            yield from _files_under(entry, visited)
        elif entry.is_file() or not entry.exists():  # no pipes or devices, but dead links
            yield entry
