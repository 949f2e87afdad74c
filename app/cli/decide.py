"""The `decide` commands, for what the user makes of a finding, a query or a formula."""

from functools import partial

import click

from crossfoot.cli.connection import open_graph
from crossfoot.cli.printing import Form, form_options, print_table, show
from crossfoot.core.formulas import Verdict
from crossfoot.output.terminal import say

_note = click.option("--note", default="", help="Why. It is kept with the decision.")
_by = click.option(
    "--by", metavar="NAME", help="Who decides. By default CROSSFOOT_USER, or else your user name."
)
_SHOWN = [
    *("number", "decision", "applies", "source", "page", "row", "column", "printed"),
    *("note", "by", "made"),
]


@click.group()
def decide() -> None:
    """Accept or dismiss a finding or a query, or reject a formula.

    `check` with no PATH gives the id of each finding and query, and FINDING is either. Decisions
    outlive refresh, remove and later ingests, and follow their figures to later drafts.

    \b
    Example:
      crossfoot decide dismiss k4wq7mxa --note "Explained in note 4"
    """


def _decide(finding: str, verdict: Verdict, note: str, by: str | None) -> None:
    graph = open_graph()
    number = graph.decide(finding, verdict, note, by)
    for row in (it for it in graph.list_decisions() if it["number"] == number and it["also_said"]):
        say(f"It takes the place of an earlier decision. {row['also_said'][-1]}.")
    _confirm(verdict.title(), number)


def _confirm(done: str, number: int) -> None:
    say(f"{done}; `crossfoot decide undo {number}` takes it back.")


@decide.command()
@click.argument("finding")
@_note
@_by
def accept(finding: str, note: str, by: str | None) -> None:
    """Say that FINDING is a real error. `check` goes on listing it."""
    _decide(finding, "accepted", note, by)


@decide.command()
@click.argument("finding")
@_note
@_by
def dismiss(finding: str, note: str, by: str | None) -> None:
    """Say that FINDING needs no action. `check` leaves it out, and counts it."""
    _decide(finding, "dismissed", note, by)


@decide.command()
@click.argument("target", metavar="FINDING|TABLE")
@click.argument("cell", required=False)
@click.argument("operand", required=False)
@_note
@_by
def reject(target: str, cell: str | None, operand: str | None, note: str, by: str | None) -> None:
    """Say that a table doesn't mean a formula: that of FINDING, or of CELL in TABLE.

    The formula leaves the graph, with any finding or query that only it caused. Where CELL has
    several formulas, the cell OPERAND tells which.

    \b
    Example:
      crossfoot decide reject 'annual-report.pdf#1' C13
    """
    _confirm("Rejected", open_graph().reject(target, cell, operand, note, by))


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
