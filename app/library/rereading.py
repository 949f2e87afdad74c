"""Reading the files of stored documents again, for what an earlier release didn't keep of them."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import replace

from crossfoot.core.documents import Document
from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database, TooLargeError
from crossfoot.graph.records.rereading import replace_reading
from crossfoot.graph.schema.versioning import READING_VERSION
from crossfoot.library import corpus, rounding, uploads
from crossfoot.library.corpus import drafts
from crossfoot.library.documents import INGEST_COLUMNS
from crossfoot.library.lookup import find_documents
from crossfoot.output.terminal import counted
from crossfoot.pipeline.inputs import InputFile
from crossfoot.pipeline.reading import Reading


def read_earlier(database: Database) -> list[Row]:
    """The documents that lack what this release keeps."""
    return database.rows("documents/read_earlier", version=READING_VERSION).records


def reread(database: Database, sources: Sequence[str], reading: Reading) -> Rows:
    """These documents, or with none all of `read_earlier`. One that fails stays as it is."""
    named = [row for source in sources for row in find_documents(database, source)]
    wanted = {it["id"]: it for it in named or read_earlier(database)}.values()
    from_file = group_by(wanted, lambda row: InputFile(uploads.locate(row["path"]), named=True))
    reading.options = replace(reading.options, knowledge=corpus.stored_knowledge(database))
    records = []
    with closing(reading.outcomes(list(from_file))) as outcomes:
        for file, outcome in outcomes:
            by_hash = {document.sha256: document for document in outcome.documents}
            for row in from_file[file]:
                if new := by_hash.get(row["sha256"]):
                    rounding.keep_stated(database, row["id"], new, reading.options)
                status, note = _replace(database, row, new)
                if status == "refused" and file not in reading.refusals:
                    reading.refuse(file, note or "")
                elif status == "refused":
                    note = reading.refusals[file].cause
                values = (row["source"], status, note, row["path"])
                records.append(dict(zip(INGEST_COLUMNS, values, strict=True)))
    corpus.update(database, reading.reporter)
    return Rows(INGEST_COLUMNS, records)


def _replace(database: Database, stored: Row, new: Document | None) -> tuple[str, str | None]:
    if new is None:
        return "refused", "it has changed since it was stored; ingest it to replace the document"
    if new.source != stored["source"]:  # It was ingested through a link of another name.
        for table in new.tables:
            table.id = table.id.replace(new.source, stored["source"], 1)
        new.source = stored["source"]
    dates = drafts.known_dates(database, stored["id"], new)
    try:
        lost = replace_reading(database, stored["id"], stored["path"], new)
    except TooLargeError:
        return "refused", "it, or a name in it, is too large for the database"
    drafts.record(database, stored["id"], new, uploads.locate(stored["path"]), dates)
    return (
        "reread",
        f"{counted(lost, 'edge')} of yours led to what is no longer there" if lost else None,
    )
