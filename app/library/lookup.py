"""From a name, a path or an id that a user typed to the stored document or table."""

import os
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database
from crossfoot.graph.records import documents
from crossfoot.library.uploads import locate


def stored_path(path: Path) -> str:
    """Resolved, and valid Unicode even where the file's name isn't."""
    return os.fsencode(os.path.realpath(path)).decode("utf-8", "backslashreplace")


def find_documents(database: Database, source: str) -> list[Row]:
    """The document with this name or id, or those from the file at this path."""
    # Path's own method raises for a name such as "~draft.csv".
    path = stored_path(Path(os.path.expanduser(source)))  # noqa: PTH111
    stored = database.rows("documents/documents_named", name=source, path=path).records
    named = [row for row in stored if source in (row["source"], row["id"])]
    if len(named) > 1:
        candidates = "".join(f"\n  {row['path']}  {row['id']}" for row in named)
        raise UsageError(
            f"{len(named)} documents are named {source}; give a path or an id:{candidates}"
        )
    if found := named or stored:
        return found
    raise UsageError(
        f"No document in the graph is named {source}; `crossfoot documents` lists them."
    )


def find_table(database: Database, table: str) -> str:
    """The id of the table with this name, such as `report.pdf#2`, or with this id."""
    found = database.rows("documents/tables_named", name=table).records
    if not found:
        raise UsageError(
            f"No table in the graph is named {table}; the named query `tables` lists them."
        )
    if len(found) > 1:
        candidates = "".join(f"\n  {row['path']}  {row['id']}" for row in found)
        raise UsageError(f"{len(found)} tables are named {table}; give an id:{candidates}")
    return str(found[0]["id"])


def find_document(database: Database, source: str) -> Row:
    found = find_documents(database, source)
    if len(found) > 1:
        raise UsageError(f"{source} holds {len(found)} documents; give the name of one.")
    return found[0]


def read_document(database: Database, source: str) -> tuple[Document, Path]:
    """A stored document by its name, path or id, as decisions have left it, and its file."""
    found = find_document(database, source)
    if document := database.read(lambda it: documents.read_document(it, found["id"])):
        return document, locate(found["path"])
    raise UsageError(f"{source} is no longer in the graph.")
