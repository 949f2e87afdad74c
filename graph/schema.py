"""The constraints and indexes of the graph, and the version of its format."""

from crossfoot.core.errors import DatabaseError
from crossfoot.graph.database import Database

SCHEMA_VERSION = 1
_DEFINITIONS = ("unique_ids", "index_cell_values", "index_document_hashes", "index_document_paths")


def is_set_up(database: Database) -> bool:
    """Only reads, so a user without the right to write can ask questions."""
    versions = [row["version"] for row in database.rows("schema/read_version")]
    if versions and versions[0] > SCHEMA_VERSION:
        raise DatabaseError(
            f"The graph at {database.address.shown} has format {versions[0]}, from a newer "
            f"crossfoot than this one (format {SCHEMA_VERSION}): upgrade crossfoot to open it."
        )
    return bool(versions)


def set_up(database: Database) -> None:
    if is_set_up(database):
        return
    database.write(lambda it: [it.run(f"schema/{definition}") for definition in _DEFINITIONS])
    database.write(lambda it: it.run("schema/write_version", version=SCHEMA_VERSION))
