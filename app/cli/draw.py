"""The `draw` command."""

from pathlib import Path

import click

from crossfoot.api import drawing
from crossfoot.cli.files import output_option, pdf_reader_option
from crossfoot.output.terminal import say


@click.command()
@click.argument("file", type=click.Path(path_type=Path, dir_okay=False, readable=False))
@click.option(
    "--page",
    type=click.IntRange(min=1),
    default=1,
    metavar="N",
    help="The page's place in the file, whatever number it prints. By default the first.",
)
@output_option("The .png file to write.")
@click.option("--password", help="Opens a locked PDF.")
@pdf_reader_option
def draw(
    file: Path, page: int, output: Path, password: str | None, pdf_reader: str, force: bool
) -> None:
    """Draw what was read on a page of a PDF, and what was left out and why.

    \b
    Example:
      crossfoot draw report.pdf --page 12 --output page.png
    """
    click.echo("\n".join(drawing.draw(file, page, output, password, pdf_reader, force)))
    say(f"Wrote {output}.")
