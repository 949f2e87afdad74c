"""Ingesting files that come as a name and bytes. They are kept, to show their pages later."""

from collections.abc import Iterable

from crossfoot import library, upload_files
from crossfoot.core.rows import Row, Rows
from crossfoot.files import InputFile
from crossfoot.graph.database import Database
from crossfoot.reading import Reading
from crossfoot.upload_files import is_upload

__all__ = ["ingest", "is_upload"]


def ingest(
    database: Database, uploads: Iterable[tuple[str, bytes]], reading: Reading, learn: bool = True
) -> Rows:
    """Rows as `library.ingest` gives them. A refused file or a second copy isn't kept."""
    files: list[InputFile] = []
    not_kept: list[Row] = []
    tried: list[str] = []
    try:
        for name, content in uploads:
            file = InputFile(upload_files.path_for(name, content), named=True)
            tried.append(str(file.path))
            try:
                upload_files.keep(file.path, content)
                files.append(file)
            except OSError as error:
                cause = f"it can't be kept in {upload_files.folder()}: {error.strerror or error}"
                reading.refuse(file, cause)
                row = {"source": file.path.name, "status": "refused", "note": cause}
                not_kept.append(dict.fromkeys(library.INGEST_COLUMNS) | row)
        rows = library.ingest(database, list(dict.fromkeys(files)), reading, learn)
    finally:
        upload_files.release(database, tried)
    rows.records += not_kept
    return rows
