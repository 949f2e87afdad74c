"""What the commands that read files share: their options, and the account of each file."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import click

from crossfoot.batch import default_workers, process_all
from crossfoot.terminal import counted, progress, say
from crossfoot.core.documents import Document
from crossfoot.core.errors import UnsupportedFileError
from crossfoot.files import InputFile
from crossfoot.pipeline import Options, Outcome

REFUSED = 2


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
            type=click.Choice(["auto", "pdfium", "pdfplumber"]),
            default="auto",
            help="auto, the default, tries pdfplumber where pdfium fails.",
        ),
    ]
    for option in reversed(options):
        command = option(command)
    return command


class Reading:
    """One command's pass over its files. It tells the user of all that wasn't read."""

    def __init__(self, files: Sequence[InputFile], options: Options, workers: int) -> None:
        self.files = files
        self.options = options
        self.workers = workers
        self.read = 0
        self.refused = 0
        self.skipped = 0

    def outcomes(self) -> Iterator[Outcome]:
        paths = [file.path for file in self.files]
        with progress("Reading", len(paths)) as advance:
            outcomes = process_all(paths, self.options, self.workers)
            for outcome, file in zip(outcomes, self.files, strict=True):
                self._account_for(file, outcome)
                yield outcome
                advance(1)

    def documents(self) -> Iterator[Document]:
        for outcome in self.outcomes():
            yield from outcome.documents

    def finish(self) -> None:
        """Sum up what wasn't read, and exit with code 2 if the user should have had more."""
        if self.skipped:
            say(f"Skipped {counted(self.skipped, 'file')} of other types.")
        if self.refused:
            say(f"Refused {counted(self.refused, 'file')}.")
        elif not self.read:
            say("There is no file of a type that crossfoot reads in the paths given.")
        if self.refused or not self.read:
            raise click.exceptions.Exit(REFUSED)

    def _account_for(self, file: InputFile, outcome: Outcome) -> None:
        for document in outcome.documents:
            for warning in warnings_of(document):
                say(f"{document.source}: {warning}")
        if outcome.refusal is None:
            self.read += 1
        elif isinstance(outcome.refusal, UnsupportedFileError) and not file.named:
            self.skipped += 1
        else:
            self.refused += 1
            say(f"{file.path}: {outcome.refusal.cause}")


def warnings_of(document: Document) -> Iterator[str]:
    for reason in dict.fromkeys(unread.reason for unread in document.unread_pages):
        pages = [unread.page for unread in document.unread_pages if unread.reason == reason]
        yield f"{counted(len(pages), 'page')} unread ({reason}): {page_ranges(pages)}"
    yield from document.warnings
    if not document.tables:
        yield "no table was found"
    for number, table in enumerate(document.tables, start=1):
        place = f"table {number}" + (f" (page {table.page})" if table.page else "")
        for warning in table.warnings:
            yield f"{place}: {warning}"


def page_ranges(pages: Sequence[int]) -> str:
    """[1, 2, 3, 7] gives "1-3, 7"."""
    runs: list[list[int]] = []
    for page in sorted(pages):
        if runs and page == runs[-1][1] + 1:
            runs[-1][1] = page
        else:
            runs.append([page, page])
    return ", ".join(f"{first}-{last}" if last > first else str(first) for first, last in runs)


def paths_argument(required: bool = True) -> Callable[[Any], Any]:
    return click.argument(
        "paths",
        nargs=-1,
        required=required,
        type=click.Path(path_type=Path, readable=False),
        metavar="PATH..." if required else "[PATH...]",
    )
