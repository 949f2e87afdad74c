"""What the commands that read files share: their options, and how they end."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click

from crossfoot.api.inputs import PDF_READERS, ROUNDINGS, Inputs
from crossfoot.core.errors import UsageError
from crossfoot.output.terminal import counted, say

REFUSED = 2
# The last four are options that commands add themselves.
_OF_READING = (
    "workers",
    "time_limit",
    "password",
    "pdf_reader",
    "scheduler",
    "tables_only",
    "blind",
    "rounding",
)

pdf_reader_option = click.option(
    "--pdf-reader",
    type=click.Choice(PDF_READERS),
    default="auto",
    help="auto, the default, tries pdfplumber where pdfium fails.",
)
rounding_option = click.option(
    "--rounding",
    type=click.Choice(ROUNDINGS),
    help="How far a total may lie from the sum of its printed parts: not at all, as far as "
    "rounded figures may, or as far as truncated ones. By default, each document's own habit.",
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Replace a file that crossfoot didn't write, or that has been changed since.",
)


def paths_argument(required: bool = True) -> Callable[[Any], Any]:
    return click.argument(
        "paths",
        nargs=-1,
        required=required,
        type=click.Path(path_type=Path, readable=False),
        metavar="PATH..." if required else "[PATH...]",
    )


def output_option(meaning: str, required: bool = True) -> Callable[[Any], Any]:
    file = click.Path(dir_okay=False, path_type=Path)
    output = click.option("--output", "-o", required=required, type=file, help=meaning)
    return lambda command: output(force_option(command))


def with_inputs(command: Callable[..., None]) -> Callable[..., None]:
    """The options on how files are read. With `paths`, they reach the command as `inputs`."""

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
    @pdf_reader_option
    @wraps(command)
    def run(paths: object = (), **arguments: Any) -> None:
        options = {name: arguments.pop(name) for name in _OF_READING if name in arguments}
        command(inputs=Inputs(paths, **options), **arguments)

    return run


def refuse_rounding(inputs: Inputs) -> None:
    """For a command that was told to use the graph, where the sums are judged already."""
    if inputs.reading.options.rounding:
        raise UsageError(
            "--rounding is for files. `crossfoot ingest FILE --rounding` sets a stored document's."
        )


def finish(inputs: Inputs) -> None:
    """Sum up what wasn't read, and exit with code 2 if the user should have had more."""
    reading, files = inputs.reading, inputs.files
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
