"""The drafts of one report in the graph."""

from crossfoot.core.rows import Row
from crossfoot.graph.database import Database


def previous_draft(database: Database, document_id: str) -> Row | None:
    """The `id`, `source` and `path` of the draft that a stored document comes after."""
    return next(iter(database.rows("drafts/previous", id=document_id)), None)
