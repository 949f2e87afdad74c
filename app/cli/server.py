"""The `db` commands: the managed Neo4j server, and backups."""

from contextlib import suppress
from pathlib import Path

import click

from crossfoot.api import server
from crossfoot.api.graph import BackupFile
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import force_option
from crossfoot.cli.printing import Form, form_options, show
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.output.terminal import printable, say


@click.group()
def db() -> None:
    """Start, stop or describe the Neo4j server; back the graph up.

    crossfoot runs its own server, on this machine's loopback address, and starts it when a command
    needs it. With NEO4J_URI set it uses that server instead, and never starts or stops it.
    """


@db.command()
def start() -> None:
    """Start the server, downloading Neo4j the first time."""
    if message := server.start():
        say(message)


@db.command()
def stop() -> None:
    """Stop the server. What it stores stays."""
    say(server.stop())


@db.command()
@click.option("--show-password", is_flag=True, help="Print the password, not only its file.")
@form_options
def status(show_password: bool, form: Form) -> None:
    """Say whether it runs, and how another client connects."""
    show(server.status(show_password), form, _print_status)


def _print_status(rows: Rows) -> None:
    for name, value in rows.records[0].items():
        if value is not None:
            shown = ("yes" if value else "no") if isinstance(value, bool) else value
            print(printable(f"{name.replace('_', ' ') + ':':<15}{shown}"))


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@force_option
def backup(file: Path, force: bool) -> None:
    """Write the whole graph to one file.

    It holds your corrections, seeds and decisions, and the files that were uploaded. Commands that
    write wait until it is done. An earlier backup at FILE is replaced.
    """
    graph = open_graph()
    saved = graph.backup(file, force)
    say(f"Backed up {graph.describe(saved)} to {file}.")


@db.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option("--yes", is_flag=True, help="Replace what the graph holds without asking.")
def restore(file: Path, yes: bool) -> None:
    """Put a backup in the graph's place.

    It asks first, unless the graph is empty. Nothing is deleted until all of the backup has been
    read and stored, and nodes that aren't crossfoot's stay.
    """
    saved = BackupFile(file)
    graph = open_graph()
    if (held := graph.contents()) and not yes:
        _ask_to_replace(graph.describe(held), graph.describe(saved.contents))
    graph.restore(saved, replace=yes or bool(held))
    say(f"Restored {graph.describe(saved.contents)} from {file}.")


def _ask_to_replace(held: str, saved: str) -> None:
    question = f"The graph holds {held}, and the backup {saved}. Replace the graph?"
    with suppress(click.Abort):  # There is nobody to ask, as in a script.
        if click.confirm(question, err=True):
            return
    raise UsageError("Nothing was restored; --yes replaces the graph without asking.")
