"""Documents and tables as a reviewer counts them: what was dismissed stands apart."""

from crossfoot.core.display.titles import title_from
from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Rows
from crossfoot.graph.database import Database

_KINDS = ("findings", "queries")


def documents(database: Database) -> Rows:
    return _with_dismissed_apart(database, database.rows("documents"), "id")


def tables(database: Database, document_id: str) -> Rows:
    """Each with its `title`, if it has one."""
    rows = database.rows("tables", source=document_id)
    cells = database.rows("documents/first_labels", id=document_id)
    labels = group_by(cells, lambda it: it["table_id"])
    for row in rows:
        first = ((it["row"], it["text"]) for it in labels.get(row["table_id"], ()))
        row["title"] = title_from(row["caption"], row["sheet"], first)
    return _with_dismissed_apart(database, Rows([*rows.columns, "title"], rows.records), "table_id")


def _with_dismissed_apart(database: Database, rows: Rows, key: str) -> Rows:
    dismissed = group_by(database.rows("decisions/dismissed"), lambda it: it[key])
    for row in rows:
        counts = {kind: sum(it[kind] for it in dismissed.get(row[key], ())) for kind in _KINDS}
        row |= {kind: row[kind] - counts[kind] for kind in _KINDS}
        row["dismissed"] = sum(counts.values())
    return Rows([*rows.columns, "dismissed"], rows.records)
