"""Backing the graph up to a file and restoring it, with the files that were uploaded."""

from pathlib import Path

from crossfoot.core.errors import UsageError
from crossfoot.core.files import reporting_write_errors
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import backup as graph_backup
from crossfoot.graph.records import switching
from crossfoot.graph.records.backup import Contents, Dump
from crossfoot.graph.server.folders import home_folder
from crossfoot.library import archive, upgrading
from crossfoot.library import uploads as upload_files
from crossfoot.library.archive import BackupFile
from crossfoot.output import terminal
from crossfoot.output.terminal import counted, progress, say


def backup(database: Database, path: Path, force: bool = False) -> Contents:
    archive.check_target(path, force)

    def save(dump: Dump, transaction: Transaction) -> Contents:
        waiting = filter(upload_files.is_needed, transaction.run("outcomes/list"))
        uploads = _uploads([*transaction.run("documents/document_ids"), *waiting])
        (size,) = transaction.run("backup/size")
        with progress("Backing up", size["count"]) as advance:
            archive.write(path, dump, uploads, advance)
        return dump.contents

    return graph_backup.export(database, save)


def _uploads(documents: list[Row]) -> list[Path]:
    stored = sorted({row["path"] for row in documents if upload_files.is_upload(row["path"])})
    files = list(dict.fromkeys(map(upload_files.locate, stored)))
    for file in (file for file in files if not file.is_file()):
        say(f"{file.name}: the uploaded file is gone, so the backup lacks it.")
    return [file for file in files if file.is_file()]


def restore(database: Database, file: Path | BackupFile, replace: bool = False) -> Contents:
    """Puts the backup in the graph's place. Without `replace`, the graph must be empty."""
    file = file if isinstance(file, BackupFile) else BackupFile(file)
    if not replace and (held := contents(database)):
        raise UsageError(f"The graph holds {describe(held)}, so nothing was restored.")
    with reporting_write_errors(home_folder()), upload_files.restoring(database):
        _keep_uploads(database, file)
        with progress("Restoring", file.item_count) as advance, file.refusing_damage():
            graph_backup.stage(database, file.dump(advance), replace)
        switching.finish(database)
        upgrading.upgrade(database, terminal)
    return file.contents


def _keep_uploads(database: Database, file: BackupFile) -> None:
    for name, content in file.uploads():
        path = upload_files.path_for(name, content)
        try:
            upload_files.add(database, path, content)
        except OSError as error:
            cause = f"{path} can't be written: {error.strerror}"
            raise UsageError(f"{cause}. The graph is unchanged.") from error


def contents(database: Database) -> Contents:
    return database.read(graph_backup.read_contents)


def describe(held: Contents) -> str:
    """What a graph holds, in words: "12 documents, 1 correction and your seeds"."""
    counts = {
        "correction": held.corrections,
        "decision": held.decisions,
        "draft link": held.draft_links,
        "unread file": held.unread,
    }
    *parts, last = [
        counted(held.documents, "document"),
        *(counted(count, noun) for noun, count in counts.items() if count),
        *(["your seeds"] if held.has_seeds else []),
    ]
    return f"{', '.join(parts)} and {last}" if parts else last
