"""What the commands that read files share: their options, and how they end."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from crossfoot.batch import default_workers
from crossfoot.files import InputFile
from crossfoot.pipeline import PDF_READERS
from crossfoot.reading import Reading
from crossfoot.terminal import counted, say

REFUSED = 2


def paths_argument(required: bool = True) -> Callable[[Any], Any]:
    return click.argument(
        "paths",
        nargs=-1,
        required=required,
        type=click.Path(path_type=Path, readable=False),
        metavar="PATH..." if required else "[PATH...]",
    )


def reading_options(command: Callable[..., None]) -> Callable[..., None]:
    options: list[Callable[[Any], Any]] = [
        click.option(
            "--workers",
            type=click.IntRange(min=1),
            default=default_workers,
            metavar="N",
            help="How many files to read at once. By default one for each core, up to 8.",
        ),
        click.option("--password", help="Opens locked PDFs."),
        click.option(
            "--pdf-reader",
            type=click.Choice(PDF_READERS),
            default="auto",
            help="auto, the default, tries pdfplumber where pdfium fails.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


def finish(reading: Reading, files: Sequence[InputFile]) -> None:
    """Sum up what wasn't read, and exit with code 2 if the user should have had more."""
    nothing_to_read = reading.skipped == len(files)
    if reading.skipped:
        say(f"Skipped {counted(reading.skipped, 'file')} of other types.")
    if reading.refusals and len(files) > 1:
        names = ", ".join(file.path.name for file in reading.refusals)
        say(f"Refused {counted(len(reading.refusals), 'file')}: {names}")
    if nothing_to_read:
        say("The paths given hold no file of a type that crossfoot reads.")
    if reading.refusals or nothing_to_read:
        raise click.exceptions.Exit(REFUSED)
