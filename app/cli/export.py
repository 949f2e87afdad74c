"""The `export` command."""

from pathlib import Path

import click

from crossfoot.api.inputs import Inputs
from crossfoot.cli.connection import open_graph
from crossfoot.cli.files import finish, output_option, refuse_rounding, rounding_option, with_inputs
from crossfoot.output.terminal import say


@click.command()
@click.argument("paths", metavar="PATH", type=click.Path(path_type=Path, readable=False))
@output_option("The .xlsx or .pdf file to write.")
@click.option(
    "--stored",
    is_flag=True,
    help="Export the graph's document of this name, path or id, with your decisions.",
)
@rounding_option
@with_inputs
def export(inputs: Inputs, output: Path, stored: bool, force: bool) -> None:
    """Write a workbook with live formulas, or the PDF marked up.

    PATH is a file or, for a workbook, a folder. Only --stored needs the database.

    \b
    Examples:
      crossfoot export report.pdf --output report.xlsx
      crossfoot export report.pdf --output report-footed.pdf
    """
    if stored:
        refuse_rounding(inputs)
    password = inputs.reading.options.password
    written = (
        open_graph().export(str(inputs.given[0]), output, password, force)
        if stored
        else inputs.export(output, force=force)
    )
    if written:
        say("\n".join([*written.remarks, written.summary, f"Wrote {written.path}."]))
    if not stored:
        finish(inputs)
