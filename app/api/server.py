"""The server: the user's own, or else the managed one."""

from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Address, Database, Driver, address_from_environment
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.graph.waiting import WaitingDatabase
from crossfoot.library import upgrading, uploads
from crossfoot.output import terminal

_STATUS_COLUMNS = [
    *("status", "managed", "uri", "username", "password", "password_file", "database"),
    *("pid", "home", "log"),
]


def open_database(address: Address | None = None, driver: Driver | None = None) -> Database:
    address = address or address_from_environment() or ManagedServer().start(terminal)
    database = WaitingDatabase(address, driver, terminal)
    try:
        upgrading.upgrade(database, terminal)  # and refuse a newer format, untouched
        uploads.tidy_after_restore(database)
    except BaseException:
        database.close()
        raise
    return database


def start() -> str | None:
    """Why nothing was started, if nothing was."""
    was_running = ManagedServer().running() is not None
    with open_database() as database:
        if address_from_environment():
            return f"NEO4J_URI is set and {database.address.shown} answers, so nothing was started."
        return f"Neo4j is already running at {database.address.uri}." if was_running else None


def stop() -> str:
    """What came of it."""
    if address_from_environment():
        return "NEO4J_URI is set, and crossfoot stops no server but its own: unset it to stop that."
    return "Neo4j has stopped." if ManagedServer().stop() else "Neo4j isn't running."


def status(show_password: bool) -> Rows:
    row = _status_of_users_server() or _status_of_managed_server(show_password)
    return Rows(_STATUS_COLUMNS, [dict.fromkeys(_STATUS_COLUMNS) | row])


def _status_of_users_server() -> Row | None:
    if (address := address_from_environment()) is None:
        return None
    open_database(address).close()
    access = {"uri": address.shown, "username": address.username, "database": address.database}
    return {"status": "running", "managed": False, **access}


def _status_of_managed_server(show_password: bool) -> Row:
    managed = ManagedServer()
    row: Row = {"status": "stopped", "managed": True, "home": str(managed.home)}
    if server := managed.running():
        address = managed.address(server)
        row |= {
            "status": "running" if server.is_listening() else "starting",
            "uri": address.uri,
            "username": address.username,
            "password": address.password if show_password else None,
            "password_file": str(managed.password_file),
            "database": address.database,
            "pid": server.process.pid,
            "log": str(managed.log),
        }
    return row
