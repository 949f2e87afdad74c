"""The constraints and indexes of the graph, and the version of its format."""

from crossfoot.core.errors import DatabaseError
from crossfoot.graph.database import Database, Transaction

SCHEMA_VERSION = 2
_DEFINITIONS = (
    *("unique_ids", "index_cell_values", "index_document_hashes", "index_document_paths"),
    *("index_sources", "index_names", "index_keys"),
)


def stored_version(database: Database) -> int | None:
    """None if nothing was ever stored. A newer format is refused."""
    for row in database.rows("schema/read_version"):
        version: int = row["version"]
        if version > SCHEMA_VERSION:
            raise DatabaseError(
                f"The graph at {database.address.shown} has format {version}, from a newer "
                f"crossfoot than this one (format {SCHEMA_VERSION}): upgrade crossfoot to open it."
            )
        return version
    return None


def set_up(database: Database) -> None:
    if stored_version(database) is None:
        create_indexes(database)
        database.write(lambda it: it.run("schema/write_version", version=SCHEMA_VERSION))


def create_indexes(database: Database) -> None:
    database.write(lambda it: [it.run(f"schema/{definition}") for definition in _DEFINITIONS])


def lock(transaction: Transaction) -> None:
    """Every write starts with this. A connection may be older than the graph's last migration."""
    for row in transaction.run("store/lock"):
        if row["state"]["version"] != SCHEMA_VERSION:
            raise DatabaseError(
                "Another version of crossfoot has changed the graph's format since this one "
                "connected, so nothing was written: connect again."
            )
