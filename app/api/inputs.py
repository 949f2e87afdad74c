"""The uses of files, which need no database: extract, check, export and train."""

import os
import sys
from collections.abc import Iterable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import Path
from typing import Any

from crossfoot.core.comparison import Comparison
from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.materiality import Materiality
from crossfoot.core.outputs import check_replaceable, is_replaceable
from crossfoot.core.rows import Rows
from crossfoot.exports.files import check_output, export_document
from crossfoot.findings.check import Check, check_documents
from crossfoot.findings.comparing import compare_documents
from crossfoot.findings.unchecked import unchecked_in_documents
from crossfoot.ingest.limits import MAX_FILE_BYTES, MEGABYTE
from crossfoot.ingest.options import PDF_READERS
from crossfoot.output.terminal import counted, say
from crossfoot.pipeline import training
from crossfoot.pipeline.inputs import InputFile, list_files
from crossfoot.pipeline.reading import Reading, warnings_of
from crossfoot.pipeline.stages import ROUNDINGS, Options, analyse
from crossfoot.pipeline.training import GENERATED

# With what a form for the options shows, and the type that `check` gives.
__all__ = [
    "EPOCHS",
    "GENERATED",
    "LARGEST_FILE_MB",
    "PDF_READERS",
    "ROUNDINGS",
    "Check",
    "Export",
    "Inputs",
]

LARGEST_FILE_MB = MAX_FILE_BYTES // MEGABYTE
EPOCHS = {True: 16, False: 12}  # from scratch or not


@dataclass(frozen=True, slots=True)
class Export:
    path: Path
    remarks: list[str]  # for the user
    summary: str  # of what was checked


class Inputs:
    """Paths, DataFrames, pdfplumber pages or documents, and how to read them.

    `options` are those of `Options`. Afterwards, `reading` knows what was refused or skipped.
    """

    def __init__(
        self,
        source: object,
        workers: int | None = 1,
        time_limit: float | None = None,
        scheduler: str | None = None,
        **options: Any,
    ) -> None:
        self.given = _as_list(source)
        self.reading = Reading(
            Options(**options), workers, time_limit=time_limit, scheduler=scheduler
        )
        self._items: list[Any] = []  # what was given, with a folder's files in its place
        for are_paths, run in groupby(self.given, _is_path):
            given = list(run)
            self._items += list_files(given) if are_paths else given

    @property
    def files(self) -> list[InputFile]:
        return [it for it in self._items if isinstance(it, InputFile)]

    def documents(self) -> Iterator[Document]:
        count = 0
        for are_files, run in groupby(self._items, lambda it: isinstance(it, InputFile)):
            items = list(run)
            for it in self.reading.documents(items) if are_files else items:
                count += 1
                name = "DataFrame" if len(self.given) == 1 else f"DataFrame {count}"
                yield it if are_files else _document_of(it, name, self.reading.options)

    def require_paths(self) -> None:
        if others := [it for it in self.given if not _is_path(it)]:
            raise UsageError(f"Give files or folders, not a {type(others[0]).__name__}.")

    def raise_refusal(self) -> None:
        """Raises the refusal of the first file that was given by name, if one was refused."""
        for file, refusal in self.reading.refusals.items():
            if file.named:
                raise refusal

    def extract(self, output: Path | None, force: bool = False) -> Coverage:
        """Write the interchange format to a file, or else to standard output."""
        from crossfoot.ingest.interchange.checksums import is_our_file
        from crossfoot.ingest.interchange.writer import to_lines, write_file

        total = Coverage()

        def protect() -> None:
            if output:
                check_replaceable(output, "an interchange file", is_our_file, force)

        def tallied() -> Iterator[Document]:
            nonlocal total
            for document in self.documents():
                total += coverage_of(document)
                yield document
            protect()  # A file may have come while we read.

        if output is None:
            sys.stdout.buffer.writelines(to_lines(tallied()))
        else:
            self._items = _without_output(self.files, output)
            protect()
            write_file(tallied(), output)
        return total

    def check(self, materiality: Materiality | None = None) -> Check[ReportedFinding]:
        return check_documents(self.documents(), materiality)

    def unchecked(self) -> Rows:
        return unchecked_in_documents(self.documents())

    def compare(self) -> Comparison | None:
        """Of the two things given, the old draft first. None if a file was refused."""
        if folders := [it for it in self.given if _is_path(it) and _expanded(it).is_dir()]:
            raise UsageError(f"{folders[0]} is a folder; give the files of two drafts.")
        documents = list(self.documents())
        if self.reading.refusals:
            return None
        if len(self.given) != 2 or len(documents) != len(self._items):  # A file counts once.
            found = counted(len(documents), "document")
            raise UsageError(f"Give two drafts of one document each; these hold {found}.")
        return compare_documents(documents[0], documents[-1])

    def export(self, output: Path, strict: bool = False, force: bool = False) -> Export | None:
        """Writes the export, if any document was read. `strict` raises a named file's refusal."""
        paths = [file.path for file in self.files]
        original, password = paths[0] if paths else None, self.reading.options.password
        check_output(_expanded(output), paths, password, force)
        documents = list(self.documents())
        if strict:
            self.raise_refusal()
        return export_documents(documents, output, original, password, force) if documents else None

    def train(
        self,
        output: Path,
        from_scratch: bool,
        epochs: int | None,
        seed: int,
        generated: int,
        force: bool = False,
    ) -> None:
        self._items = [it for it in self.files if it.named or ".weights" not in it.path.suffixes]
        # The network must not learn from a hierarchy that the values gave away.
        self.reading.options = replace(self.reading.options, tables_only=True, blind=True)
        hyperparameters = training.Hyperparameters(
            epochs or EPOCHS[from_scratch], seed, generated, from_scratch
        )
        training.train(self.files, self.reading, hyperparameters, output, force)


def export_documents(
    documents: list[Document],
    output: Path,
    original: Path | None,
    password: str | None,
    force: bool,
) -> Export:
    output = _expanded(output)
    remarks = export_document(documents, output, original, password, force)
    return Export(output, remarks, check_documents(documents).summary())


def _expanded(path: Path) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path's own raises for "~draft.xlsx")


def _without_output(files: list[InputFile], output: Path) -> list[InputFile]:
    """An earlier run's output in an input folder isn't read, and no input is written over."""
    from crossfoot.ingest.interchange.checksums import is_our_file

    if not os.path.isfile(output):  # noqa: PTH113  (Path's own raises for want of permission)
        return files
    same = [file for file in files if file.path.exists() and file.path.samefile(output)]
    if same and (any(it.named for it in same) or not is_replaceable(output, is_our_file)):
        raise UsageError(f"{output} is one of the inputs; choose another file for --output.")
    return [file for file in files if file not in same]


def _as_list(source: object) -> list[Any]:
    if isinstance(source, str | bytes | dict) or _is_frame(source) or hasattr(source, "read"):
        return [source]  # They can be iterated over, but are no lists of inputs.
    return list(source) if isinstance(source, Iterable) else [source]


def _is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _is_frame(given: object) -> bool:
    pandas = sys.modules.get("pandas")  # Whoever has a frame has imported it.
    return pandas is not None and isinstance(given, pandas.DataFrame | pandas.Series)


def _document_of(given: Any, name: str, options: Options) -> Document:
    from crossfoot.ingest.reading import completed, read_plumber_page

    if isinstance(given, Document):
        coverage = coverage_of(given)
        if (coverage.numbers_checked or coverage.queries) and not options.rounding:
            return given
        document = deepcopy(given)  # It isn't checked yet, or not with this rounding.
    elif _is_frame(given):
        from crossfoot.ingest.formats.frames.reader import read_frame

        document = completed(read_frame(given, name), blind=options.blind)
    else:
        from pdfplumber.page import Page

        if not isinstance(given, Page):
            raise UsageError(
                f"Give paths, DataFrames or pdfplumber pages, not a {type(given).__name__}."
            )
        document = read_plumber_page(given, options.blind)
    if not options.tables_only:
        analyse(document, options)
    for warning in warnings_of(document):
        say(f"{document.source}: {warning}")
    return document
