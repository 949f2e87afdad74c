"""The commands that change or list what the graph holds."""

from collections import Counter
from functools import partial
from pathlib import Path

import click

from crossfoot.api.inputs import Inputs
from crossfoot.api.lists import read_seeds
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import REFUSED, finish, paths_argument, rounding_option, with_inputs
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.core.corrections import Seeds
from crossfoot.core.display.drafts import name_draft, reports_of
from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Rows
from crossfoot.output.terminal import counted, say

_seeds_option = click.option(
    "--seeds",
    type=click.Path(path_type=Path),
    metavar="FILE",
    callback=lambda _context, _option, path: path and read_seeds(path),
    help="A CSV file of names to learn from, with the columns role and name. The graph keeps them.",
)


@click.command()
@paths_argument()
@rounding_option
@with_inputs
@click.option(
    "--scheduler",
    metavar="ADDRESS",
    help="Do the work on the Dask cluster at this address, such as tls://head:8786. Your files "
    "and password are sent to its workers.",
)
@click.option("--no-learn", is_flag=True, help="Skip the last phase; refresh makes up for it.")
@_seeds_option
@form_options
def ingest(inputs: Inputs, no_learn: bool, seeds: Seeds | None, form: Form) -> None:
    """Read files and folders into the graph.

    A file that is already there is left as it is, and a changed one replaces its old version. A
    second copy of the same bytes is noted and not stored again, and a draft of a stored document is
    linked with it. Last, it learns from all the stored papers together which names are methods,
    datasets and metrics.

    \b
    Example:
      crossfoot ingest annual-report.pdf papers/
    """
    ingest_inputs(inputs, form, not no_learn, seeds)


def ingest_inputs(
    inputs: Inputs, form: Form, learn: bool = True, seeds: Seeds | None = None
) -> None:
    files = inputs.files
    if files and not any(file.path.exists() for file in files):  # No need to start a server.
        raise UsageError(f"{files[0].path}: there is no such file.")
    rows = open_graph().ingest(files, inputs.reading, learn, seeds)
    _show_statuses(rows, form)
    finish(inputs)


def _show_statuses(rows: Rows, form: Form) -> None:
    noted = ["note"] if any(row["note"] for row in rows) else []
    show(rows, form, partial(print_table, columns=["source", "status", *noted]))
    if statuses := Counter(row["status"] for row in rows):
        say(", ".join(f"{count:,} {status}" for status, count in statuses.items()) + ".")


@click.command()
@form_options
def documents(form: Form) -> None:
    """List the documents in the graph.

    --json and --csv give more columns, such as the title and the unread pages.
    """
    rows = open_graph().list_documents()
    show(rows, form, _print_documents, empty="The graph holds no document yet.")


def _print_documents(rows: Rows) -> None:
    columns = ["source", "pages", "unread", "tables", "formulas", "findings", "queries", "scores"]
    if len({row["source"] for row in rows}) < len(rows):
        columns.append("path")
    if not all(row["latest"] for row in rows):
        columns.insert(1, "draft")
    shown = [
        row | {"unread": len(row["unread_pages"]), "draft": name_draft(row, len(drafts))}
        for drafts in reports_of(rows)
        for row in drafts
    ]
    print_table(Rows(columns, shown))


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE...]")
@click.option("--clear", is_flag=True, help="Take those named off the list, or else all.")
@form_options
def unread(sources: tuple[str, ...], clear: bool, form: Form) -> None:
    """List the files that were given and never read.

    Each was refused, is locked, or was left by a batch that was stopped. It stays on the list
    until it is read or you clear it. SOURCE is a name or a path. Your own files are never deleted.
    """
    if clear:
        say(f"Cleared {counted(open_graph().clear_outcomes(sources), 'unread file')}.")
    elif sources:
        raise UsageError("A SOURCE goes with --clear.")
    else:
        graph = open_graph()
        rows = graph.unread()
        shown = Rows(rows.columns, [it | {"path": graph.shown_path(it["path"])} for it in rows])
        show(rows, form, lambda _: print_table(shown), empty="No file is unread.")


@click.command()
@click.argument("source")
def remove(source: str) -> None:
    """Delete a document from the graph.

    The methods, datasets and metrics that only it used go with it; its file and your decisions
    stay. SOURCE is its name, its path or its id. An interchange file's path stands for all of its
    documents.
    """
    graph = open_graph()
    for row in graph.remove(source):
        say(f"Removed {row['source']} ({graph.shown_path(row['path'])}). Your decisions are kept.")


@click.command()
@_seeds_option
def refresh(seeds: Seeds | None) -> None:
    """Run the models again on the stored tables.

    It needs none of the files. Run it after upgrading crossfoot.
    """
    say(f"Refreshed {counted(open_graph().refresh(seeds), 'document')}.")


@click.command()
@click.argument("sources", nargs=-1, metavar="[SOURCE...]")
@rounding_option
@with_inputs
@form_options
def reread(sources: tuple[str, ...], inputs: Inputs, form: Form) -> None:
    """Read the files of stored documents again.

    Without SOURCE, it takes those that an earlier release stored, which lack some parts. Your
    decisions stay, and so do your own edges to cells that are still there. A document whose file
    is gone or has changed stays as it is.
    """
    if not (rows := open_graph().reread(sources, inputs.reading)):
        say("No document was stored by an earlier release.")
    _show_statuses(rows, form)
    if inputs.reading.refusals:
        raise click.exceptions.Exit(REFUSED)
