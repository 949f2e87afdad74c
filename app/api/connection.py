"""Choosing the server: the user's own, or else the managed one."""

from crossfoot.core.errors import DatabaseError
from crossfoot.graph import migrations
from crossfoot.graph.database import Address, Database, address_from_environment
from crossfoot.graph.drivers import Driver
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.output import terminal


def open_database(address: Address | None = None, driver: Driver | None = None) -> Database:
    address = address or address_from_environment() or ManagedServer().start(terminal)
    database = Database(address, driver)
    try:
        migrations.migrate(database, terminal)  # and refuse a newer format, untouched
    except DatabaseError:
        database.close()
        raise
    return database
