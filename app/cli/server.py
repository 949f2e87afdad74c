"""The `db` commands: the managed Neo4j server, and backups."""

from contextlib import suppress
from pathlib import Path

import click

from crossfoot.api.connection import open_database
from crossfoot.cli.printing import Form, form_options, show
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import address_from_environment
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.library import backups
from crossfoot.library.archive import BackupFile
from crossfoot.output.terminal import printable, say

_STATUS_COLUMNS = [
    *("status", "managed", "uri", "username", "password", "password_file", "database"),
    *("pid", "home", "log"),
]


@click.group()
def db() -> None:
    """Start, stop or describe the Neo4j server; back the graph up.

    crossfoot runs its own server, on this machine's loopback address, and starts it when a command
    needs it. With NEO4J_URI set it uses that server instead, and never starts or stops it.
    """


@db.command()
def start() -> None:
    """Start the server, downloading Neo4j the first time."""
    was_running = ManagedServer().running() is not None
    with open_database() as database:
        if address_from_environment():
            say(f"NEO4J_URI is set and {database.address.shown} answers, so nothing was started.")
        elif was_running:
            say(f"Neo4j is already running at {database.address.uri}.")


@db.command()
def stop() -> None:
    """Stop the server. What it stores stays."""
    if address_from_environment():
        say("NEO4J_URI is set, and crossfoot stops no server but its own: unset it to stop that.")
    else:
        say("Neo4j has stopped." if ManagedServer().stop() else "Neo4j isn't running.")


@db.command()
@click.option("--show-password", is_flag=True, help="Print the password, not only its file.")
@form_options
def status(show_password: bool, form: Form) -> None:
    """Say whether it runs, and how another client connects."""
    row = _status_of_users_server() or _status_of_managed_server(show_password)
    show(Rows(_STATUS_COLUMNS, [dict.fromkeys(_STATUS_COLUMNS) | row]), form, _print_status)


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


def _print_status(rows: Rows) -> None:
    for name, value in rows.records[0].items():
        if value is not None:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            print(printable(f"{name.replace('_', ' ') + ':':<15}{shown}"))


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write the whole graph to one file.

    It holds your corrections, seeds and decisions, and the files that were uploaded. Commands that
    write wait until it is done. An earlier backup at FILE is replaced, and no other file.
    """
    with open_database() as database:
        saved = backups.backup(database, file)
    say(f"Backed up {backups.describe(saved)} to {file}.")


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Replace what the graph holds without asking.")
def restore(file: Path, yes: bool) -> None:
    """Put a backup in the graph's place.

    It asks first, unless the graph is empty. Nothing is deleted until all of the backup has been
    read and stored, and nodes that aren't crossfoot's stay.
    """
    saved = BackupFile(file)
    with open_database() as database:
        if (held := backups.contents(database)) and not yes:
            _ask_to_replace(backups.describe(held), backups.describe(saved.contents))
        backups.restore(database, saved, replace=yes or bool(held))
    say(f"Restored {backups.describe(saved.contents)} from {file}.")


def _ask_to_replace(held: str, saved: str) -> None:
    question = f"The graph holds {held}, and the backup {saved}. Replace the graph?"
    with suppress(click.Abort):  # There is nobody to ask, as in a script.
        if click.confirm(question, err=True):
            return
    raise UsageError("Nothing was restored; --yes replaces the graph without asking.")
