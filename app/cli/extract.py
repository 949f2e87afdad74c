"""The `extract` command."""

from pathlib import Path

import click

from crossfoot.api.inputs import Inputs
from crossfoot.cli.files import finish, output_option, paths_argument, rounding_option, with_inputs
from crossfoot.output.terminal import counted, say


@click.command()
@paths_argument()
@output_option(
    "The .jsonl or .jsonl.gz file to write. By default, standard output.", required=False
)
@click.option("--tables-only", is_flag=True, help="Read the tables, and run no model.")
@click.option("--blind", is_flag=True, help="Find formulas from headers and layout, not values.")
@rounding_option
@with_inputs
def extract(inputs: Inputs, output: Path | None, force: bool) -> None:
    """Write tables, formulas, findings, queries and results as JSON Lines.

    Each PATH is a file or a folder. No database is needed.

    \b
    Example:
      crossfoot extract report.pdf --output report.jsonl
    """
    total = inputs.extract(None if str(output) == "-" else output, force)
    if total.documents:
        say(f"Wrote {counted(total.tables, 'table')} of {counted(total.documents, 'document')}.")
    finish(inputs)
