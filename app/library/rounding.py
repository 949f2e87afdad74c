"""The rounding that the user stated for a stored document, which stays until they state another."""

from functools import partial

from crossfoot.core.documents import Document
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database
from crossfoot.graph.records import documents
from crossfoot.pipeline.stages import Options, analyse


def keep_stated(database: Database, document_id: str, new: Document, options: Options) -> None:
    """Judge a new reading by what was stated for the document whose place it will take."""
    if options.rounding:
        return
    earlier = database.rows("documents/documents_in_the_way", id=document_id, sha256=new.sha256)
    if stated := next(filter(None, (row["stated_rounding"] for row in earlier)), None):
        new.rounding, new.rounding_stated = stated, True
        analyse(new, options)


def restate(database: Database, unchanged: list[Row], options: Options) -> None:
    """Judge the files of these rows of an ingest by its rounding, and say so in their notes."""
    if not options.rounding:
        return
    paths = sorted({row["path"] for row in unchanged})
    stored = database.rows("documents/documents_at_paths", paths=paths)
    due = [row for row in stored if row["stated_rounding"] != options.rounding]
    for row in due:
        documents.refresh(database, row["id"], partial(analyse, options=options))
    restated = {row["path"] for row in due}
    for row in (row for row in unchanged if row["path"] in restated):
        row["note"] = f"checked again, with the rounding {options.rounding}"
