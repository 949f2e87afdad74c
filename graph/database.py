"""A connection to Neo4j, with the driver's errors turned into sentences."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Self, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from crossfoot.core.errors import DatabaseError, UsageError
from crossfoot.core.rows import Row, Rows
from crossfoot.cypher.catalogue import statement

T = TypeVar("T")

_SECONDS_TO_CONNECT = 10
_ROWS_PER_STATEMENT = 5000
_TOO_LARGE = re.compile("OutOfMemory|MemoryLimit|too large to index")
_SURROGATE = re.compile(r"[\ud800-\udfff]")


class WrongPasswordError(DatabaseError):
    """Unlike other failures to connect, waiting doesn't mend it."""


class TooLargeError(DatabaseError):
    """A transaction didn't fit in memory, or a value in an index. The server itself is well."""


@dataclass(frozen=True, slots=True)
class Address:
    uri: str
    username: str = "neo4j"
    password: str | None = field(default=None, repr=False)
    database: str | None = None  # None is the user's home database

    @property
    def shown(self) -> str:
        """The URI without the credentials that someone may have put in it."""
        return re.sub(r"[^/]*@", "", self.uri)


def address_from_environment() -> Address | None:
    if not (uri := os.environ.get("NEO4J_URI", "").strip()):
        return None
    return Address(
        uri,
        os.environ.get("NEO4J_USERNAME") or "neo4j",
        os.environ.get("NEO4J_PASSWORD") or None,
        os.environ.get("NEO4J_DATABASE") or None,
    )


class Transaction:
    """Runs the statements of `cypher/` by their names."""

    def __init__(self, transaction: neo4j.ManagedTransaction, mend_text: bool = False) -> None:
        self._transaction = transaction
        self._mend_text = mend_text

    def run(self, name: str, /, **parameters: Any) -> Rows:
        result = self._start(name, parameters)
        columns = list(result.keys())
        return Rows(columns, [dict(zip(columns, record, strict=True)) for record in result])

    def stream(self, name: str, /, **parameters: Any) -> Iterator[tuple[Any, ...]]:
        """For an answer that is too large to hold. It runs when its first row is asked for."""
        yield from self._start(name, parameters)

    def _start(self, name: str, parameters: Row) -> neo4j.Result:
        sent = _encodable(parameters) if self._mend_text else parameters
        return self._transaction.run(statement(name), sent)

    def run_in_batches(self, name: str, rows: list[Row]) -> None:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            self.run(name, rows=rows[start : start + _ROWS_PER_STATEMENT])


class Database:
    def __init__(self, address: Address, driver: neo4j.Driver | None = None) -> None:
        """Connects, and raises DatabaseError unless a query succeeds.

        A caller's `driver` is never closed. `address` then only names the server and the database.
        """
        self.address = address
        self._owns_driver = driver is None
        self._driver = driver or _open_driver(address)
        self._closed = False
        try:
            with self.session(neo4j.READ_ACCESS) as session:
                session.run("RETURN 1").consume()
        except DatabaseError:
            self.close()
            raise
        except ValueError as error:  # how the driver reports a name that doesn't resolve
            self.close()
            raise self._unreachable() from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._closed = True
        if self._owns_driver:
            self._driver.close()

    def rows(self, name: str, /, **parameters: Any) -> Rows:
        return self.read(lambda transaction: transaction.run(name, **parameters))

    def read(self, work: Callable[[Transaction], T]) -> T:
        with self.session(neo4j.READ_ACCESS) as session:
            return _execute(session.execute_read, work)

    def write(self, work: Callable[[Transaction], T]) -> T:
        """Run `work` in one transaction. It may be called again after a passing failure."""
        with self.session(neo4j.WRITE_ACCESS) as session:
            return _execute(session.execute_write, work)

    @contextmanager
    def session(self, access: str) -> Iterator[neo4j.Session]:
        if self._closed:
            raise UsageError("The connection was closed; connect again.")
        try:
            with self._driver.session(
                database=self.address.database,
                default_access_mode=access,
                bookmark_manager=self._driver.execute_query_bookmark_manager,
                notifications_min_severity="OFF",  # An empty store warns of every label.
            ) as session:
                yield session
        except AuthError as error:
            raise WrongPasswordError(
                f"Neo4j at {self.address.shown} refused the user name or password: "
                "check NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from error
        except Neo4jError as error:
            too_large = _TOO_LARGE.search(f"{error.code} {error.message}")
            raise (TooLargeError if too_large else DatabaseError)(self._explain(error)) from error
        except (DriverError, OSError, neo4j.exceptions.GqlError) as error:
            raise self._unreachable() from error

    def _unreachable(self) -> DatabaseError:
        return DatabaseError(
            f"Neo4j can't be reached at {self.address.shown}: check the address, and that the "
            "server is running."
        )

    def _explain(self, error: Neo4jError) -> str:
        server = f"Neo4j at {self.address.shown}"
        if error.code == "Neo.ClientError.Database.DatabaseNotFound":
            return f"{server} has no database {self.address.database!r}: check NEO4J_DATABASE."
        return f"{server} answered: {(error.message or str(error)).strip().splitlines()[0]}"


def _execute(
    execute: Callable[[Callable[[neo4j.ManagedTransaction], T]], T],
    work: Callable[[Transaction], T],
) -> T:
    try:
        return execute(lambda transaction: work(Transaction(transaction)))
    except UnicodeEncodeError:  # too rare to be worth looking through every parameter first
        return execute(lambda transaction: work(Transaction(transaction, mend_text=True)))


def _encodable(value: Any) -> Any:
    """A damaged font or a file's name can give half a surrogate pair, which has no UTF-8."""
    if isinstance(value, str):
        return value if value.isascii() else _SURROGATE.sub("\N{REPLACEMENT CHARACTER}", value)
    if isinstance(value, dict):
        return {key: _encodable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_encodable(item) for item in value]
    return value


def _open_driver(address: Address) -> neo4j.Driver:
    try:
        return neo4j.GraphDatabase.driver(
            address.uri,
            auth=(address.username, address.password) if address.password else None,
            connection_timeout=_SECONDS_TO_CONNECT,
            connection_acquisition_timeout=2 * _SECONDS_TO_CONNECT,
            max_transaction_retry_time=_SECONDS_TO_CONNECT,
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise DatabaseError(
            f"{address.shown} is not a Neo4j address: NEO4J_URI looks like bolt://localhost:7687, "
            "with the user in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
