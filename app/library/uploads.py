"""Where uploaded files are kept: in the store's home, each in a folder named for its hash.

Several graphs may share a home, and none can ask another. So each claims the uploads that it uses,
with an empty file at `claims/GRAPH/HASH/NAME`, and an upload goes with its last claim.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from crossfoot.core.errors import DatabaseError
from crossfoot.core.files import replacing
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.server.folders import home_folder

# Earlier releases made no claims, so any graph may use what they stored. This one never ends.
_ANY_GRAPH = "earlier"
_UPLOAD_PATH = re.compile(r"[/\\]uploads[/\\]([0-9a-f]{64})[/\\]([^/\\]+)\Z")
_NOT_IN_A_NAME = re.compile(r'[<>:"|?*\x00-\x1f\x7f-\x9f\ud800-\udfff\u202a-\u202e\u2066-\u2069]')
_WINDOWS_DEVICE = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|\Z)")
_LONGEST_NAME = 200  # bytes; file systems allow 255
_LONGEST_SUFFIXES = 16  # characters, as in ".jsonl.gz"


def folder() -> Path:
    return home_folder() / "uploads"


def path_for(name: str, content: bytes) -> Path:
    return folder() / hashlib.sha256(content).hexdigest() / _safe_name(name)


def keep(path: Path, content: bytes) -> None:
    """Writes an upload whole or not at all, and for its owner's eyes alone."""
    folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    path.parent.mkdir(exist_ok=True)
    with replacing(path, private=True) as file:
        file.write(content)


def add(database: Database, path: Path, content: bytes) -> None:
    with _lock():
        _claim(_claims_of(database), f"{path.parent.name}/{path.name}")
        keep(path, content)


def name_of(stored_path: str) -> str | None:
    """HASH/NAME, if it is the path of an upload in any home."""
    match = _UPLOAD_PATH.search(stored_path)
    return match and f"{match[1]}/{match[2]}"


def is_upload(stored_path: str) -> bool:
    return name_of(stored_path) is not None


def shown(stored_path: str) -> str:
    """A file as its user knows it."""
    name = name_of(stored_path)
    return f"the uploaded {name.partition('/')[2]}" if name else stored_path


def locate(stored_path: str) -> Path:
    """A document's file. An upload is looked for in this home, in case the store has moved."""
    name = name_of(stored_path)
    return folder() / name if name and (folder() / name).exists() else Path(stored_path)


def claim_stored(database: Database, stored_paths: Iterable[str]) -> None:
    """For uploads that are here already, which a graph may come to use by their paths."""
    names = {name for name in map(name_of, stored_paths) if name and (folder() / name).exists()}
    if names:
        with _lock():
            own = _claims_of(database)
            for name in names:
                _claim(own, name)


def fate(database: Database, stored_path: str) -> str:
    """What removing its document does to the file, as a sentence."""
    if not (name := name_of(stored_path)):
        return "The file itself stays."
    if _claimants(name) == [_claims_of(database)]:
        return "The library's copy of the file is deleted; yours stays."
    return "The library's copy of the file stays, since another graph may use it."


def release_unused(database: Database) -> None:
    """Gives up this graph's claims on what it no longer uses."""
    if not any(_claims().glob("*/*")):
        return
    with _lock():
        own = _claims_of(database)
        if (in_use := database.read(_in_use)) is None:
            return
        for name in {f"{it.parent.name}/{it.name}" for it in own.glob("*/*")} - in_use:
            with suppress(OSError):  # The claim stays, so it is tried again.
                if _claimants(name) == [own]:
                    for partial in (folder() / name).parent.glob(".crossfoot-*.partial"):
                        partial.unlink()
                    _delete(folder() / name)
                _delete(own / name)


@contextmanager
def restoring(database: Database) -> Iterator[None]:
    """However it ends, the graph keeps the uploads that it then uses, and no others."""
    with _lock():
        mark = _claims_of(database).with_suffix(".restoring")
        mark.touch()
        try:
            yield
        finally:
            with suppress(DatabaseError):
                tidy_after_restore(database)


def tidy_after_restore(database: Database) -> None:
    """One that was killed, or lost its server, has left this to the next command."""
    if not any(_claims().glob("*.restoring")):
        return
    with suppress(Timeout), _lock().acquire(blocking=False):  # Or else it is still at work.
        mark = _claims_of(database).with_suffix(".restoring")
        if mark.exists() and database.read(_in_use) is not None:
            claim_stored(database, (it["path"] for it in database.rows("documents/document_ids")))
            release_unused(database)
            mark.unlink()


def is_needed(outcome: Row) -> bool:
    """Whether a file that isn't a document may yet be read."""
    return bool(outcome["batch"]) or outcome["status"] in ("locked", "stopped")


def _in_use(transaction: Transaction) -> set[str] | None:
    """None while another graph is taking this one's place."""
    # In this order, since a file becomes a document before its outcome goes.
    paths = [row["path"] for row in transaction.run("outcomes/list") if is_needed(row)]
    paths += [row["path"] for row in transaction.run("documents/document_ids")]
    if any("switching" in row["state"] for row in transaction.run("schema/read_state")):
        return None
    # By their ends alone: the folder may be a link to one of another name.
    return {"/".join(re.split(r"[/\\]", path)[-2:]) for path in paths}


def _claims() -> Path:
    return home_folder() / "claims"


def _claims_of(database: Database) -> Path:
    (row,) = database.rows("schema/database_id")
    return _claims() / str(row["id"])[:16]


def _claimants(name: str) -> list[Path]:
    return [graph for graph in _claims().glob("*/") if (graph / name).exists()]


def _claim(own: Path, name: str) -> None:
    is_earlier = (folder() / name).exists() and not _claimants(name)
    for graph in (_claims() / _ANY_GRAPH, own) if is_earlier else (own,):
        (graph / name).parent.mkdir(parents=True, exist_ok=True)
        (graph / name).touch()


def _lock() -> FileLock:
    home_folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    _claims().mkdir(mode=0o700, exist_ok=True)
    return FileLock(_claims() / "lock", is_singleton=True)  # so its holder may take it again


def _delete(path: Path) -> None:
    with suppress(FileNotFoundError, NotADirectoryError):
        path.unlink()
    with suppress(OSError):  # The folder may hold the same bytes under another name.
        path.parent.rmdir()


def _safe_name(name: str) -> str:
    """The name without its folders, and valid on every file system that a store may move to."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFC", name))[-1]
    name = _NOT_IN_A_NAME.sub("_", name).strip().rstrip(". ") or "upload"
    if _WINDOWS_DEVICE.match(name):
        name = f"_{name}"
    if len(name.encode()) <= _LONGEST_NAME:
        return name
    end = name[-_LONGEST_SUFFIXES:]
    start = name.encode()[: _LONGEST_NAME - len(end.encode()) - 1].decode(errors="ignore")
    return f"{start}~{end}"
