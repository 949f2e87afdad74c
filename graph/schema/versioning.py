"""The constraints and indexes of the graph, and the version of its format."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from crossfoot.core.errors import DatabaseError
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction

P = ParamSpec("P")
T = TypeVar("T")

SCHEMA_VERSION = 4
READING_VERSION = 3  # the last format that keeps more of a file than the one before it
_DEFINITIONS = (
    *("unique_ids", "unique_staged_ids", "index_cell_values", "index_document_hashes"),
    *("index_document_paths", "index_sources", "index_names", "index_keys"),
)


class SwitchingError(DatabaseError):
    """A large document is being put in its place. The write may be tried again after that."""


def read_state(database: Database) -> Row:
    """The Schema node's properties, or none if nothing was ever stored. Refuses a newer format."""
    return refusing_newer(database, database.read(state_in))


def state_in(transaction: Transaction) -> Row:
    return next((row["state"] for row in transaction.run("schema/read_state")), {})


def set_state(transaction: Transaction, /, **properties: object) -> None:
    transaction.run("schema/set_state", properties=properties)


def refusing_newer(database: Database, state: Row) -> Row:
    if state.get("version", 0) > SCHEMA_VERSION:
        raise DatabaseError(
            f"The graph at {database.address.shown} has format {state['version']}, from a newer "
            f"crossfoot than this one (format {SCHEMA_VERSION}): upgrade crossfoot to open it."
        )
    return state


def set_up(database: Database) -> None:
    if not read_state(database):
        create_indexes(database)
        database.write(lambda it: it.run("schema/write_version", version=SCHEMA_VERSION))


def create_indexes(database: Database) -> None:
    database.write(lambda it: [it.run(f"schema/{definition}") for definition in _DEFINITIONS])


def lock(transaction: Transaction) -> Row:
    """Every write starts with this: the graph may have changed hands since it was opened."""
    state = lock_any_format(transaction)
    if state.get("switching") == "steps":
        raise SwitchingError("A large document is being stored or removed: connect again.")
    if "switching" in state:
        raise DatabaseError(
            "A backup is taking this graph's place, so nothing was written: connect again."
        )
    if state.get("version", SCHEMA_VERSION) != SCHEMA_VERSION:
        raise DatabaseError(
            "Another command has changed the graph's format, so nothing was written: connect again."
        )
    return state


def lock_any_format(transaction: Transaction) -> Row:
    return next((row["state"] for row in transaction.run("schema/lock")), {})


def locked_write(
    work: Callable[Concatenate[Transaction, P], T],
) -> Callable[Concatenate[Database, P], T]:
    """Has a function take the database, and run in one transaction that starts with `lock`."""

    @wraps(work)
    def write(database: Database, /, *args: P.args, **kwargs: P.kwargs) -> T:
        def locked(transaction: Transaction) -> T:
            lock(transaction)
            return work(transaction, *args, **kwargs)

        return database.write(locked)

    return write
