"""The `export` command."""

import os
from pathlib import Path

import click

from crossfoot.cli.files import finish, with_reading
from crossfoot.core.documents import Document
from crossfoot.exports.files import check_output, export_document
from crossfoot.findings.check import check_documents
from crossfoot.output.terminal import say
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading


@click.command()
@click.argument("path", type=click.Path(path_type=Path, readable=False))
@click.option(
    "--output",
    "-o",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .xlsx or .pdf file to write.",
)
@click.option(
    "--stored",
    is_flag=True,
    help="Export the graph's document of this name, path or id, with your decisions.",
)
@with_reading
def export(path: Path, output: Path, stored: bool, reading: Reading) -> None:
    """Write a workbook with live formulas, or the PDF marked up.

    PATH is a file or, for a workbook, a folder. Only --stored needs the database.

    \b
    Examples:
      crossfoot export report.pdf --output report.xlsx
      crossfoot export report.pdf --output report-footed.pdf
    """
    output = Path(os.path.expanduser(output))  # noqa: PTH111
    if stored:
        _export_stored(str(path), output, reading.options.password)
        return
    files = list_files([path])
    check_output(output, [file.path for file in files])
    if documents := list(reading.documents(files)):
        original = files[0].path if len(files) == 1 else None
        _write(documents, output, original, reading.options.password)
    finish(reading, files)


def _export_stored(source: str, output: Path, password: str | None) -> None:
    from crossfoot.api.connection import open_database
    from crossfoot.findings.decisions import read_document_and_file

    with open_database() as database:
        document, original = read_document_and_file(database, source)
    _write([document], output, original, password)


def _write(
    documents: list[Document], output: Path, original: Path | None, password: str | None
) -> None:
    for remark in export_document(documents, output, original, password):
        say(remark)
    say(f"{check_documents(documents).summary()}\nWrote {output}.")
