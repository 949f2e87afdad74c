"""The `decide` commands, for what the user makes of a finding, a query or a formula."""

from functools import partial

import click

from crossfoot.cli.connection import open_graph
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.output.terminal import say

_note = click.option("--note", default="", help="Why. It is kept with the decision.")
_SHOWN = ["number", "decision", "applies", "source", "page", "row", "column", "printed", "note"]


@click.group()
def decide() -> None:
    """Accept or dismiss a finding or a query, or reject a formula.

    `check` with no PATH gives the id of each finding and query, and FINDING is either. Decisions
    outlive refresh, remove and later ingests, for as long as their figures stay the same.

    \b
    Example:
      crossfoot decide dismiss k4wq7mxa --note "Explained in note 4"
    """


def _confirm(done: str, number: int) -> None:
    say(f"{done}; `crossfoot decide undo {number}` takes it back.")


@decide.command()
@click.argument("finding")
@_note
def accept(finding: str, note: str) -> None:
    """Say that FINDING is a real error. `check` goes on listing it."""
    _confirm("Accepted", open_graph().decide(finding, "accepted", note))


@decide.command()
@click.argument("finding")
@_note
def dismiss(finding: str, note: str) -> None:
    """Say that FINDING needs no action. `check` leaves it out, and counts it."""
    _confirm("Dismissed", open_graph().decide(finding, "dismissed", note))


@decide.command()
@click.argument("target", metavar="FINDING|TABLE")
@click.argument("cell", required=False)
@click.argument("operand", required=False)
@_note
def reject(target: str, cell: str | None, operand: str | None, note: str) -> None:
    """Say that a table doesn't mean a formula: that of FINDING, or of CELL in TABLE.

    The formula leaves the graph, with any finding or query that only it caused. Where CELL has
    several formulas, the cell OPERAND tells which.

    \b
    Example:
      crossfoot decide reject 'annual-report.pdf#1' C13
    """
    _confirm("Rejected", open_graph().reject(target, cell, operand, note))


@decide.command("list")
@form_options
def list_decisions(form: Form) -> None:
    """List the decisions, and whether each still applies."""
    rows = open_graph().list_decisions()
    show(rows, form, partial(print_table, columns=_SHOWN), empty="There are no decisions.")


@decide.command()
@click.argument("number", type=int)
def undo(number: int) -> None:
    """Take back the decision with this NUMBER in the list."""
    open_graph().undo_decision(number)
    say(f"Decision {number} is undone.")
