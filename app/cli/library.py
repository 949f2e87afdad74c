"""The commands that change or list what the graph holds."""

from collections import Counter
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import click

from crossfoot.api.connection import open_database
from crossfoot.cli.files import finish, paths_argument, with_reading
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.core.corrections import Seeds
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.leaderboards.corrections import read_seeds
from crossfoot.library import documents as library
from crossfoot.output.terminal import counted, say
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading

_seeds_option = click.option(
    "--seeds",
    type=click.Path(path_type=Path),
    metavar="FILE",
    callback=lambda _context, _option, path: path and read_seeds(path),
    help="A CSV file of names to learn from, with the columns role and name. The graph keeps them.",
)


@click.command()
@paths_argument()
@with_reading
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Do the work on the Dask cluster at this address, such as tls://head:8786. Your files "
    "and password are sent to its workers.",
)
@click.option("--no-learn", is_flag=True, help="Skip the last phase; refresh makes up for it.")
@_seeds_option
@form_options
def ingest(
    paths: tuple[Path, ...],
    reading: Reading,
    scheduler: str | None,
    no_learn: bool,
    seeds: Seeds | None,
    form: Form,
) -> None:
    """Read files and folders into the graph.

    A file that is already there is left as it is, and a changed one replaces its old version. A
    second copy of the same bytes is noted and not stored again. Last, it learns from all the
    stored papers together which names are methods, datasets and metrics.

    \b
    Example:
      crossfoot ingest annual-report.pdf papers/
    """
    reading.scheduler = scheduler
    ingest_paths(paths, reading, form, not no_learn, seeds)


def ingest_paths(
    paths: Iterable[Path],
    reading: Reading,
    form: Form,
    learn: bool = True,
    seeds: Seeds | None = None,
) -> None:
    files = list_files(paths)
    if files and not any(file.path.exists() for file in files):  # No need to start a server.
        raise UsageError(f"{files[0].path}: there is no such file.")
    with open_database() as database:
        rows = library.ingest(database, files, reading, learn, seeds)
    noted = ["note"] if any(row["note"] for row in rows) else []
    show(rows, form, partial(print_table, columns=["source", "status", *noted]))
    if statuses := Counter(row["status"] for row in rows):
        say(", ".join(f"{count:,} {status}" for status, count in statuses.items()) + ".")
    finish(reading, files)


@click.command()
@form_options
def documents(form: Form) -> None:
    """List the documents in the graph.

    --json and --csv give more columns, such as the title and the unread pages.
    """
    with open_database() as database:
        rows = database.rows("documents")
    show(rows, form, _print_documents, empty="The graph holds no document yet.")


def _print_documents(rows: Rows) -> None:
    columns = ["source", "pages", "unread", "tables", "formulas", "findings", "scores"]
    if len({row["source"] for row in rows}) < len(rows):
        columns.append("path")
    print_table(Rows(columns, [row | {"unread": len(row["unread_pages"])} for row in rows]))


@click.command()
@click.argument("source")
def remove(source: str) -> None:
    """Delete a document from the graph.

    The methods, datasets and metrics that only it used go with it; its file stays. SOURCE is its
    name, its path or its id. An interchange file's path stands for all of its documents.
    """
    with open_database() as database:
        for row in library.remove(database, source):
            say(f"Removed {row['source']} ({row['path']}).")


@click.command()
@_seeds_option
def refresh(seeds: Seeds | None) -> None:
    """Run the models again on the stored tables.

    It needs none of the files. Run it after upgrading crossfoot.
    """
    with open_database() as database:
        say(f"Refreshed {counted(library.refresh(database, seeds), 'document')}.")
