"""Where uploaded files are kept: in the store's home, each in a folder named for its hash."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from crossfoot.core.files import replacing
from crossfoot.graph.database import Database
from crossfoot.graph.server.folders import home_folder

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


def is_upload(stored_path: str) -> bool:
    return _kept_at(stored_path) is not None


def locate(stored_path: str) -> Path:
    """A document's file. An upload is looked for in this home, in case the store has moved."""
    kept = _kept_at(stored_path)
    return kept if kept and kept.exists() else Path(stored_path)


def release(database: Database, paths: Iterable[str]) -> None:
    """Delete the uploads among these paths that no stored document comes from."""
    if uploads := set(filter(None, map(_kept_at, paths))):
        in_use = {_kept_at(row["path"]) for row in database.rows("documents/document_ids")}
        for path in uploads - in_use:
            with suppress(OSError):  # The folder may hold the same bytes under another name.
                path.unlink(missing_ok=True)
                path.parent.rmdir()


def _kept_at(stored_path: str) -> Path | None:
    match = _UPLOAD_PATH.search(stored_path)
    return folder() / match[1] / match[2] if match else None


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
