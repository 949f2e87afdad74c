"""The `extract` command."""

import sys
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import click

from crossfoot.cli.files import finish, paths_argument, with_reading
from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.ingest.interchange.writer import to_lines, write_file
from crossfoot.output.terminal import counted, say
from crossfoot.pipeline.inputs import InputFile, list_files
from crossfoot.pipeline.reading import Reading


@click.command()
@paths_argument()
@click.option(
    "--output",
    "-o",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The .jsonl or .jsonl.gz file to write. By default, standard output.",
)
@click.option("--tables-only", is_flag=True, help="Read the tables, and run no model.")
@click.option("--blind", is_flag=True, help="Find formulas from headers and layout, not values.")
@with_reading
def extract(
    paths: tuple[Path, ...],
    output: Path | None,
    tables_only: bool,
    blind: bool,
    reading: Reading,
) -> None:
    """Write tables, formulas, findings and results as JSON Lines.

    Each PATH is a file or a folder. No database is needed.

    \b
    Example:
      crossfoot extract report.pdf --output report.jsonl
    """
    files = _without_output(list_files(paths), output)
    reading.options = replace(reading.options, tables_only=tables_only, blind=blind)
    total = Coverage()

    def tallied() -> Iterator[Document]:
        nonlocal total
        for document in reading.documents(files):
            total += coverage_of(document)
            yield document

    if output is None or str(output) == "-":
        sys.stdout.buffer.writelines(to_lines(tallied()))
    else:
        write_file(tallied(), output)
    if total.documents:
        say(f"Wrote {counted(total.tables, 'table')} of {counted(total.documents, 'document')}.")
    finish(reading, files)


def _without_output(files: list[InputFile], output: Path | None) -> list[InputFile]:
    """An earlier run's output in an input folder isn't read, and no input is written over."""
    if output is None or not output.exists():
        return files
    same = [file for file in files if file.path.exists() and file.path.samefile(output)]
    if same and (same[0].named or ".jsonl" not in output.suffixes):
        raise UsageError(f"{output} is one of the inputs; choose another file for --output.")
    return [file for file in files if file not in same]
