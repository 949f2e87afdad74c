"""What the commands that read files share: their options, and how they end."""

from collections.abc import Callable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any

import click

from crossfoot.output.terminal import counted, say
from crossfoot.pipeline.inputs import InputFile
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import PDF_READERS, Options

REFUSED = 2


def paths_argument(required: bool = True) -> Callable[[Any], Any]:
    return click.argument(
        "paths",
        nargs=-1,
        required=required,
        type=click.Path(path_type=Path, readable=False),
        metavar="PATH..." if required else "[PATH...]",
    )


def with_reading(command: Callable[..., None]) -> Callable[..., None]:
    """The options on how files are read, which reach the command as one argument, `reading`."""

    @click.option(
        "--workers",
        type=click.IntRange(min=1),
        metavar="N",
        help="How many processes share the work. By default one for each core, up to 8.",
    )
    @click.option(
        "--time-limit",
        type=click.FloatRange(min=0, min_open=True),
        metavar="SECONDS",
        help="Give up on a file when one step on it takes longer. By default 300, and more for a "
        "large file.",
    )
    @click.option("--password", help="Opens locked PDFs.")
    @click.option(
        "--pdf-reader",
        type=click.Choice(PDF_READERS),
        default="auto",
        help="auto, the default, tries pdfplumber where pdfium fails.",
    )
    @wraps(command)
    def run(
        workers: int | None,
        time_limit: float | None,
        password: str | None,
        pdf_reader: str,
        **others: Any,
    ) -> None:
        reading = Reading(Options(password, pdf_reader), workers, time_limit=time_limit)
        command(reading=reading, **others)

    return run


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
