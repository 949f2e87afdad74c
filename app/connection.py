"""Choosing the server: the user's own, or else the managed one."""

from crossfoot import terminal
from crossfoot.core.errors import DatabaseError
from crossfoot.graph import schema
from crossfoot.graph.database import Address, Database, address_from_environment
from crossfoot.graph.server.managed import ManagedServer


def open_database(address: Address | None = None) -> Database:
    database = Database(address or address_from_environment() or ManagedServer().start(terminal))
    try:
        schema.is_set_up(database)  # refuses a newer format before anything reads or writes it
    except DatabaseError:
        database.close()
        raise
    return database
