"""The `export` command."""

import os
from pathlib import Path

import click

from crossfoot.checking import check_documents
from crossfoot.cli.files import finish, with_reading
from crossfoot.exports.files import check_output, export_document
from crossfoot.files import list_files
from crossfoot.reading import Reading
from crossfoot.terminal import say


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .xlsx or .pdf file to write.",
)
@with_reading
def export(path: Path, output: Path, reading: Reading) -> None:
    """Write a workbook with live formulas, or the PDF marked up.

    PATH is a file or, for a workbook, a folder. No database is needed.

    \b
    Examples:
      crossfoot export report.pdf --output report.xlsx
      crossfoot export report.pdf --output report-footed.pdf
    """
    files, output = list_files([path]), Path(os.path.expanduser(output))  # noqa: PTH111
    check_output(output, [file.path for file in files])
    if documents := list(reading.documents(files)):
        original = files[0].path if len(files) == 1 else None
        for remark in export_document(documents, output, original, reading.options.password):
            say(remark)
        say(f"{check_documents(documents).summary()}\nWrote {output}.")
    finish(reading, files)
