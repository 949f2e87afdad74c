"""The backup file: a ZIP archive of a manifest, JSON lines for nodes and edges, and uploads."""

import json
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path, PurePosixPath

from crossfoot.core.errors import RefusedFileError
from crossfoot.core.files import reporting_write_errors
from crossfoot.core.outputs import check_replaceable, writing
from crossfoot.core.progress import Advance
from crossfoot.graph.records.backup import Contents, Dump
from crossfoot.graph.records.staging import Item
from crossfoot.graph.schema.versioning import SCHEMA_VERSION

_LAYOUT = 1  # of the archive; the graph's format has a version of its own
_MANIFEST = "crossfoot-backup.json"
_NODES, _EDGES, _UPLOADS = "nodes.jsonl", "edges.jsonl", "uploads/"
_SHAPE_OF = {_NODES: [list, dict], _EDGES: [str, str, str, dict]}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, KeyError, TypeError)


def check_target(path: Path, force: bool) -> None:
    check_replaceable(path, "a backup", _is_backup, force)


def write(path: Path, dump: Dump, uploads: Iterable[Path], advance: Advance) -> None:
    """An earlier backup at the path stays until this one is whole and on the disk."""
    with (
        reporting_write_errors(f"The backup {path}"),
        writing(path, private=True) as file,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        manifest = {
            "layout": _LAYOUT,
            "format": dump.version,
            "unlearned": dump.unlearned,
            "contents": asdict(dump.contents),
            _NODES: _write_lines(archive, _NODES, dump.nodes, advance),
            _EDGES: _write_lines(archive, _EDGES, dump.edges, advance),
            "uploads": [_write_upload(archive, upload) for upload in uploads],
        }
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))


def _write_lines(
    archive: zipfile.ZipFile, name: str, items: Iterable[Item], advance: Advance
) -> int:
    # crossfoot stores no dates, but a user may have put one on its nodes.
    encode = json.JSONEncoder(separators=(",", ":"), default=str).encode
    count = 0
    with archive.open(name, "w", force_zip64=True) as member:
        for item in items:
            member.write(f"{encode(list(item))}\n".encode())
            count += 1
            advance(1)
    return count


def _write_upload(archive: zipfile.ZipFile, upload: Path) -> str:
    name = f"{_UPLOADS}{upload.parent.name}/{upload.name}"
    archive.write(upload, name)
    return name


def _is_backup(path: Path) -> bool:
    """With nothing that the user has added."""
    with zipfile.ZipFile(path) as archive:
        uploads = json.loads(archive.read(_MANIFEST))["uploads"]
        return set(archive.namelist()) <= {_MANIFEST, _NODES, _EDGES, *uploads}


class BackupFile:
    """Opening it reads it through, so that damage shows before the graph is touched."""

    def __init__(self, path: Path) -> None:
        self.path = path
        with self.refusing_damage(), zipfile.ZipFile(path) as archive:
            if _MANIFEST not in archive.namelist():
                raise RefusedFileError(str(path), "it is no crossfoot backup")
            self._manifest = json.loads(archive.read(_MANIFEST))
            if self._manifest["layout"] > _LAYOUT or self._manifest["format"] > SCHEMA_VERSION:
                cause = (
                    "it is from a newer crossfoot than this one: upgrade crossfoot to restore it"
                )
                raise RefusedFileError(str(path), cause)
            if not (isinstance(self._manifest["format"], int) and self._manifest["format"] >= 1):
                raise ValueError("its format has no version")
            missing = {_NODES, _EDGES, *self._manifest["uploads"]} - set(archive.namelist())
            if damaged := min(missing, default=None) or archive.testzip():
                raise ValueError(f"{damaged} isn't whole")
            self.contents = Contents(**self._manifest["contents"])
            self.item_count: int = self._manifest[_NODES] + self._manifest[_EDGES]

    def dump(self, advance: Advance) -> Dump:
        nodes, edges = (self._items(name, advance) for name in (_NODES, _EDGES))
        manifest = self._manifest
        return Dump(manifest["format"], manifest["unlearned"], self.contents, nodes, edges)

    def uploads(self) -> Iterator[tuple[str, bytes]]:
        """Each file's name, without any folder, and its content."""
        with self.refusing_damage(), zipfile.ZipFile(self.path) as archive:
            for name in self._manifest["uploads"]:
                yield PurePosixPath(name).name, archive.read(name)

    def _items(self, name: str, advance: Advance) -> Iterator[Item]:
        count = 0
        with zipfile.ZipFile(self.path) as archive, archive.open(name) as lines:
            for line in lines:
                item = json.loads(line)
                if list(map(type, item)) != _SHAPE_OF[name] or not _is_ours(item):
                    raise ValueError(f"line {count + 1} of {name} is no part of a graph")
                yield item
                count += 1
                advance(1)
        if count != self._manifest[name]:
            raise ValueError(f"{name} isn't whole")

    @contextmanager
    def refusing_damage(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise RefusedFileError(
                str(self.path), f"it can't be read ({error.strerror})"
            ) from error
        except _DAMAGE as error:
            cause = f"it is damaged, or no crossfoot backup ({error}); the graph is unchanged"
            raise RefusedFileError(str(self.path), cause) from error


def _is_ours(item: Item) -> bool:
    """A node that couldn't be given its labels would stop the switch halfway."""
    if len(item) != len(_SHAPE_OF[_NODES]):
        return True
    labels, properties = item
    plain = all(isinstance(label, str) and label and "\0" not in label for label in labels)
    return plain and "CrossfootStaged" not in labels and properties.get("id") != "schema"
