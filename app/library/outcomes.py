"""The files that were given and never read, which the graph lists until the user clears them.

A batch notes all its files as `stopped` before it reads any, so not even a crash hides one.
"""

import hashlib
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path

import psutil

from crossfoot.core.errors import DatabaseError, RefusedFileError, UsageError
from crossfoot.core.files import sha256_of
from crossfoot.core.formulas import Rounding
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.schema import versioning
from crossfoot.ingest.limits import MAX_FILE_BYTES
from crossfoot.library import uploads
from crossfoot.library.lookup import stored_path
from crossfoot.library.page_images import wants_password
from crossfoot.pipeline.inputs import InputFile

UNREAD = ("refused", "locked", "stopped", "reading")
_COLUMNS = ["source", "status", "note", "path"]
_NOTES = {"stopped": "reading ended before its turn", "reading": "it is being read, or waits to be"}
_under_way: set[str] = set()  # this process's batches


class Intake:
    """A batch of files, from when they are given until reading ends."""

    def __init__(self, database: Database, rounding: Rounding | None) -> None:
        self.files: list[InputFile] = []
        self.not_kept: dict[InputFile, RefusedFileError] = {}
        self._database, self._rounding = database, rounding
        self._name = f"{os.getpid()} {_start_of(os.getpid())} {secrets.token_hex(4)}"

    @classmethod
    def of_files(
        cls, database: Database, files: Sequence[InputFile], rounding: Rounding | None
    ) -> "Intake":
        intake = cls(database, rounding)
        intake.files = list(files)
        intake._begin()
        uploads.claim_stored(database, (stored_path(file.path) for file in files))
        return intake

    @classmethod
    def of_uploads(
        cls, database: Database, given: Iterable[tuple[str, bytes]], rounding: Rounding | None
    ) -> "Intake":
        intake = cls(database, rounding)
        contents = {
            InputFile(uploads.path_for(name, content), named=True): content
            for name, content in given
        }
        intake.files = list(contents)
        intake._begin()  # first, so that nobody takes them for unused
        try:
            intake._keep(contents)
        except BaseException:
            intake.end()
            raise
        return intake

    def _keep(self, contents: Mapping[InputFile, bytes]) -> None:
        for file, content in contents.items():
            try:
                uploads.add(self._database, file.path, content)
            except OSError as error:
                cause = f"it can't be kept in the store's folder: {error.strerror or error}"
                self.not_kept[file] = RefusedFileError(file.path.name, cause)
        self.files = [file for file in contents if file not in self.not_kept]
        self.settle({file: [] for file in self.not_kept}, self.not_kept)

    def _begin(self) -> None:
        versioning.set_up(self._database)
        rows = [_identity(file) for file in self.files]
        _under_way.add(self._name)
        _write(self._database, "outcomes/begin", rows, batch=self._name, rounding=self._rounding)

    def settle(
        self, stored: Mapping[InputFile, list[Row]], refusals: Mapping[InputFile, RefusedFileError]
    ) -> None:
        """Notes what became of these files. One with no row and no refusal was skipped."""
        settled, skipped, hashes = [], [], []
        for file, rows in stored.items():
            identity = _identity(file)
            if refusal := refusals.get(file):
                status = "locked" if wants_password(refusal.cause) else "refused"
                outcome = {"status": status, "note": refusal.cause, "sha256": _hash(file.path)}
                settled.append(identity | outcome)
            elif rows:
                settled.append(identity | {"status": rows[0]["status"], "note": rows[0]["note"]})
                hashes += [row["sha256"] for row in rows if row.get("sha256")]
            else:
                skipped.append(identity["id"])
        if stored:
            _settle(self._database, self._name, settled, skipped, hashes)

    def end(self) -> None:
        _under_way.discard(self._name)
        with suppress(DatabaseError):  # The files then count as stopped, as after a crash.
            _run(self._database, "outcomes/end", batch=self._name)
            uploads.release_unused(self._database)


@versioning.locked_write
def _run(transaction: Transaction, name: str, /, **parameters: object) -> None:
    transaction.run(name, **parameters)


@versioning.locked_write
def _write(transaction: Transaction, name: str, rows: list[Row], /, **parameters: object) -> None:
    transaction.run_in_batches(name, rows, **parameters)


@versioning.locked_write
def _settle(
    transaction: Transaction, batch: str, settled: list[Row], skipped: list[str], hashes: list[str]
) -> None:
    transaction.run_in_batches("outcomes/settle", settled, batch=batch)
    if skipped:
        transaction.run("outcomes/delete", ids=skipped)
    if hashes:
        transaction.run("outcomes/delete_copies", hashes=hashes)


def _identity(file: InputFile) -> Row:
    """An upload is the same file in whichever home it is kept."""
    path = stored_path(file.path)
    upload = uploads.name_of(path)
    digest = hashlib.sha256((upload or path).encode()).hexdigest()[:20]
    row = {"id": f"outcome:{digest}", "source": file.path.name, "path": path}
    return row | {"sha256": file.path.parent.name} if upload else row


def _hash(path: Path) -> str | None:
    with suppress(OSError):
        if path.is_file() and 0 < path.stat().st_size <= MAX_FILE_BYTES:
            return sha256_of(path)
    return None


def _start_of(pid: int) -> str | None:
    """With it, a process is told from a later one of its number."""
    with suppress(psutil.Error):
        if (process := psutil.Process(pid)).status() != psutil.STATUS_ZOMBIE:
            return str(process.create_time())
    return None


def _is_under_way(batch: str) -> bool:
    pid, start, _ = batch.split()
    return batch in _under_way if int(pid) == os.getpid() else _start_of(int(pid)) == start


def listed(database: Database) -> list[Row]:
    """The unread files, and what became of the others in a batch that was stopped."""
    rows = database.rows("outcomes/list").records
    live = set(filter(_is_under_way, {row["batch"] for row in rows if row["batch"]}))
    rows = [it for it in rows if it["status"] in UNREAD or it["batch"] not in live]
    rows = [it | {"status": "reading"} if it["batch"] in live else it for it in rows]
    return [it | {"note": _NOTES.get(it["status"], it["note"])} for it in rows]


def unread(database: Database) -> Rows:
    rows = (row for row in listed(database) if row["status"] in UNREAD)
    return Rows(_COLUMNS, [{name: row[name] for name in _COLUMNS} for row in rows])


def clear(database: Database, sources: Sequence[str] = ()) -> int:
    """Those of these names or paths, or else all. Returns how many unread files went."""
    rows = listed(database)
    chosen = [row for source in sources for row in _named(rows, source)] if sources else rows
    return clear_shown(database, [row["id"] for row in chosen])


def clear_shown(database: Database, ids: Sequence[str]) -> int:
    """Those that are being read stay."""
    wanted = set(ids)
    rows = [it for it in listed(database) if it["id"] in wanted and it["status"] != "reading"]
    if rows:
        _run(database, "outcomes/delete", ids=[row["id"] for row in rows])
        uploads.release_unused(database)
    return sum(row["status"] in UNREAD for row in rows)


def _named(rows: list[Row], source: str) -> list[Row]:
    path = stored_path(Path(os.path.expanduser(source)))  # noqa: PTH111  (as in `lookup`)
    if found := [it for it in rows if it["source"] == source or it["path"] == path]:
        return found
    raise UsageError(f"No unread file is named {source}; `crossfoot unread` lists them.")


def file_of(outcome: Row) -> InputFile:
    return InputFile(uploads.locate(outcome["path"]), named=True)
