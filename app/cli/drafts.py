"""The `drafts` commands, for where the user knows better which documents are drafts."""

import click

from crossfoot.cli.connection import open_graph
from crossfoot.output.terminal import say


@click.group()
def drafts() -> None:
    """Link or unlink the drafts of a report.

    `ingest` recognises drafts by their content, and `documents` lists them. What you say here
    overrules that, and outlives refresh, remove and later ingests. A document is given by its
    name, its path or its id.

    \b
    Example:
      crossfoot drafts link accounts.xlsx accounts-final.pdf
    """


@drafts.command()
@click.argument("old")
@click.argument("new")
def link(old: str, new: str) -> None:
    """Say that NEW is a later draft of OLD, whatever their dates."""
    open_graph().link_drafts(old, new)
    say(f"{new} is now a later draft of {old}.")


@drafts.command()
@click.argument("source")
def unlink(source: str) -> None:
    """Say that SOURCE is no draft of those that it is linked with.

    It keeps the decisions that were made on it, and loses those that followed from the others.
    """
    open_graph().unlink_draft(source)
    say(f"{source} now stands alone.")
