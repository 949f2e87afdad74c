"""The Python API for files: the words of the command line, with no database."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import asdict
from typing import TYPE_CHECKING, TypeAlias

from crossfoot.checking import Check, check_documents
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.files import list_files
from crossfoot.flat_rows import to_frame
from crossfoot.pipeline import Options, analyse
from crossfoot.reading import Reading

if TYPE_CHECKING:
    import pandas as pd
    from pdfplumber.page import Page

FilePath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = FilePath | Iterable[FilePath]


def extract(
    source: "Paths | Page",
    *,
    tables_only: bool = False,
    blind: bool = False,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int = 1,
) -> list[Document]:
    """The documents of a file, a folder, a list of those, or a pdfplumber page.

    A file that was named and can't be read raises RefusedFileError. One that was found in a
    folder gives a warning, and the others are returned.
    """
    options = Options(password, pdf_reader, tables_only, blind)
    if not isinstance(source, str | os.PathLike | Iterable):
        return [_extract_page(source, options)]
    reading = Reading(options, workers)
    documents = list(reading.documents(list_files(as_list(source))))
    raise_refusals(reading)
    return documents


def check(
    source: "Paths | Page",
    *,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int = 1,
) -> "pd.DataFrame":
    """The findings. `attrs["coverage"]` says how much was and wasn't checked."""
    documents = extract(source, password=password, pdf_reader=pdf_reader, workers=workers)
    return findings_frame(check_documents(documents))


def findings_frame(outcome: Check) -> "pd.DataFrame":
    frame = to_frame(outcome.findings)
    frame.attrs["coverage"] = asdict(outcome.coverage)
    return frame


def as_list(paths: Paths) -> list[FilePath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def raise_refusals(reading: Reading) -> None:
    for file, refusal in reading.refusals.items():
        if file.named:
            raise refusal
        warnings.warn(str(refusal), stacklevel=3)


def _extract_page(page: "Page", options: Options) -> Document:
    from pdfplumber.page import Page

    from crossfoot.ingest.reading import read_plumber_page

    if not isinstance(page, Page):
        raise UsageError(f"Give paths or a pdfplumber page, not a {type(page).__name__}.")
    document = read_plumber_page(page, options.blind)
    if not options.tables_only:
        analyse(document, options.blind)
    return document
