"""A connection to Neo4j, with the driver's errors turned into sentences."""

import logging
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, Self, TypeAlias, TypeVar

import neo4j
from neo4j.exceptions import AuthError, ConfigurationError, DriverError, Neo4jError

from crossfoot.core.errors import DatabaseError, UsageError
from crossfoot.core.rows import Row, Rows
from crossfoot.core.text import without_surrogates
from crossfoot.cypher.catalogue import statement
from crossfoot.graph.tls import tls_mismatch

T = TypeVar("T")
Driver: TypeAlias = neo4j.Driver

_OLDEST_NEO4J = (5, 26)
_SECONDS_TO_CONNECT = 10
_SECONDS_TO_RETRY = 10  # after a dropped connection or a deadlock
_SECONDS_IDLE_UNCHECKED = 10  # Later, a connection is tried before it is used.
# Gateways drop idle connections unannounced, from four minutes on, and trying one then only waits.
_SECONDS_TO_KEEP = 180
_ROWS_PER_STATEMENT = 5000
_TOO_LARGE = re.compile("OutOfMemory|MemoryLimit|too large to index")
_SERVERS_FAULT = re.compile(r"^Neo\.DatabaseError|DatabaseUnavailable")

# Otherwise Python prints the driver's account of each failure before ours.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class WrongPasswordError(DatabaseError):
    """Unlike other failures to connect, waiting doesn't mend it."""


class BrokenServerError(DatabaseError):
    """The server runs, but has closed its database after a fault, as when the disk is full."""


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
        """The rows of an answer too large to hold. It runs when the first is asked for."""
        yield from self._start(name, parameters)

    def _start(self, name: str, parameters: Row) -> neo4j.Result:
        sent = _encodable(parameters) if self._mend_text else parameters
        return self._transaction.run(statement(name), sent)

    def run_in_batches(self, name: str, rows: list[Row], **parameters: Any) -> None:
        for start in range(0, len(rows), _ROWS_PER_STATEMENT):
            self.run(name, rows=rows[start : start + _ROWS_PER_STATEMENT], **parameters)


class Database:
    def __init__(self, address: Address, driver: neo4j.Driver | None = None) -> None:
        """Connects, and raises DatabaseError unless a query succeeds.

        A caller's `driver` is never closed. `address` then only names the server and the database.
        """
        self.address = address
        self._owns_driver = driver is None
        self._driver = driver or _open_driver(address)
        self._closed = self._has_answered = False
        try:
            with self.session(neo4j.READ_ACCESS) as session:
                self._check_version(session.run("RETURN 1").consume().server.agent)
        except DatabaseError:
            self.close()
            raise
        except ValueError as error:  # how the driver reports a name that doesn't resolve
            self.close()
            raise self._unreachable() from error
        self._has_answered = True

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

    def settled(self, ask: Callable[[], T]) -> T:
        """For reading through a session. `WaitingDatabase` asks again if it met a large write."""
        return ask()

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
            raise self._explain(error) from error
        except (DriverError, OSError, neo4j.exceptions.GqlError) as error:
            raise self._unreachable() from error

    def _check_version(self, agent: str) -> None:
        """An older server would fail later, with a syntax error."""
        version = re.match(r"Neo4j/(\d+)\.(\d+)", agent or "")
        if version and (int(version[1]), int(version[2])) < _OLDEST_NEO4J:
            raise DatabaseError(
                f"The server at {self.address.shown} is {agent}, and crossfoot needs "
                f"{'.'.join(map(str, _OLDEST_NEO4J))} or later."
            )

    def _unreachable(self) -> DatabaseError:
        if self._has_answered:
            return DatabaseError(
                f"The connection to Neo4j at {self.address.shown} was lost. Each document is "
                "stored whole or not at all; run the command again to go on."
            )
        if self._owns_driver and (cause := tls_mismatch(self.address.uri, _SECONDS_TO_CONNECT / 3)):
            return DatabaseError(f"The server at {self.address.shown} {cause}.")
        return DatabaseError(
            f"Neo4j can't be reached at {self.address.shown}: check the address, and that the "
            "server is running."
        )

    def _explain(self, error: Neo4jError) -> DatabaseError:
        server, code = f"Neo4j at {self.address.shown}", error.code or ""
        if code == "Neo.ClientError.Database.DatabaseNotFound":
            name = self.address.database
            return DatabaseError(f"{server} has no database {name!r}: check NEO4J_DATABASE.")
        if _SERVERS_FAULT.search(code) and (cause := self._fault()):
            return BrokenServerError(
                f"{server} has closed its database: {cause}. What was stored before is safe. Mend "
                "that and run the command again (if the server is your own, restart it first)."
            )
        message = (error.message or str(error)).strip().splitlines()[0]
        kind = TooLargeError if _TOO_LARGE.search(f"{code} {message}") else DatabaseError
        return kind(f"{server} answered: {message}")

    def _fault(self) -> str | None:
        """The error itself says only that a write failed. The database's status says why."""
        with suppress(DriverError, OSError, neo4j.exceptions.GqlError):
            with self._driver.session(database="system") as session:
                rows = session.run("SHOW DATABASES YIELD name, home, statusMessage").values()
            for name, is_home, status in rows:
                if status and (name == self.address.database if self.address.database else is_home):
                    return str(status).strip().splitlines()[0].rstrip(".")
        return None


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
        return without_surrogates(value)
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
            max_transaction_retry_time=_SECONDS_TO_RETRY,
            liveness_check_timeout=_SECONDS_IDLE_UNCHECKED,
            max_connection_lifetime=_SECONDS_TO_KEEP,
            telemetry_disabled=True,
        )
    except (ConfigurationError, ValueError) as error:
        raise DatabaseError(
            f"{address.shown} is not a Neo4j address: NEO4J_URI looks like bolt://localhost:7687, "
            "with the user in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error


def as_driver(given: object) -> Driver:
    """The caller's own driver, checked for packages that may not import neo4j themselves."""
    if not isinstance(given, neo4j.Driver):
        raise UsageError(
            "Give a URI, or what neo4j.GraphDatabase.driver returns, "
            f"not a {type(given).__module__}.{type(given).__name__}."
        )
    return given
