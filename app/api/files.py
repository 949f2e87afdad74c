"""The Python API for files: the words of the command line, with no database."""

import os
import sys
import warnings
from collections.abc import Iterable
from copy import deepcopy
from dataclasses import asdict
from decimal import Decimal
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from crossfoot.core.coverage import coverage_of
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.materiality import Materiality
from crossfoot.exports.files import check_output, export_document
from crossfoot.findings.check import Check, check_documents
from crossfoot.output.flat_rows import to_frame
from crossfoot.output.terminal import say
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading, warnings_of
from crossfoot.pipeline.stages import Options, analyse

if TYPE_CHECKING:
    import pandas as pd
    from pdfplumber.page import Page

FilePath: TypeAlias = str | os.PathLike[str]
Paths: TypeAlias = FilePath | Iterable[FilePath]
Input: TypeAlias = "FilePath | pd.DataFrame | pd.Series[Any] | Page | Document"
Source: TypeAlias = "Input | Iterable[Input]"
Size: TypeAlias = str | float | Decimal | None


def extract(
    source: Source,
    *,
    tables_only: bool = False,
    blind: bool = False,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> list[Document]:
    """The documents of a file, a folder, a DataFrame, a pdfplumber page, or a list of those.

    A file that was named and can't be read raises RefusedFileError. One that was found in a
    folder gives a warning, and the others are returned.
    """
    options = Options(password, pdf_reader, tables_only, blind)
    reading = Reading(options, workers, time_limit=time_limit)
    documents = _documents(_inputs(source), reading)
    raise_refusals(reading)
    return documents


def check(
    source: Source,
    *,
    materiality: Size = None,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> "pd.DataFrame":
    """The findings, largest first. `attrs["summary"]` says how much was and wasn't checked.

    `materiality` is an amount as printed (500), one with its scale ("5m") or a share ("0.5%").
    `source` may also be the documents that `extract` gave.
    """
    threshold = Materiality.parse(materiality)
    reading = Reading(Options(password, pdf_reader), workers, time_limit=time_limit)
    documents = _documents(_inputs(source), reading)
    raise_refusals(reading)
    return findings_frame(check_documents(documents, threshold))


def export(
    source: Source,
    output: FilePath,
    *,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> Path:
    """Write a workbook with live formulas to F.xlsx, or one PDF file marked up to F.pdf."""
    inputs, path = _inputs(source), Path(output).expanduser()
    files = [file.path for file in list_files(filter(_is_path, inputs))]
    check_output(path, files)
    reading = Reading(Options(password, pdf_reader), workers, time_limit=time_limit)
    documents = _documents(inputs, reading)
    raise_refusals(reading)
    if not documents:
        raise UsageError("There is no document to export.")
    for remark in export_document(documents, path, files[0] if files else None, password):
        warnings.warn(remark, stacklevel=2)
    return path


def findings_frame(outcome: Check[ReportedFinding]) -> "pd.DataFrame":
    """A frame without rows must not pass for a clean report when it isn't one."""
    if not outcome.coverage.documents:
        raise UsageError("There is no document to check.")
    if outcome.immaterial or outcome.dismissed:
        say(outcome.left_out())
    frame = to_frame(outcome.rows())
    left_out = {name: getattr(outcome, name) for name in ("immaterial", "dismissed", "rejected")}
    frame.attrs |= {"summary": outcome.summary(), "coverage": asdict(outcome.coverage) | left_out}
    return frame


def as_paths(paths: Paths) -> list[FilePath]:
    inputs = _inputs(paths)
    if others := [it for it in inputs if not _is_path(it)]:
        raise UsageError(f"Give files or folders, not a {type(others[0]).__name__}.")
    return inputs


def raise_refusals(reading: Reading) -> None:
    for file, refusal in reading.refusals.items():
        if file.named:
            raise refusal
        warnings.warn(str(refusal), stacklevel=3)


def _inputs(source: object) -> list[Any]:
    if isinstance(source, str | bytes | dict) or _is_frame(source) or hasattr(source, "read"):
        return [source]  # They can be iterated over, but are no lists of inputs.
    return list(source) if isinstance(source, Iterable) else [source]


def _is_path(given: object) -> bool:
    return isinstance(given, str | os.PathLike)


def _is_frame(given: object) -> bool:
    pandas = sys.modules.get("pandas")  # Whoever has a frame has imported it.
    return pandas is not None and isinstance(given, pandas.DataFrame | pandas.Series)


def _documents(inputs: list[Any], reading: Reading) -> list[Document]:
    documents: list[Document] = []
    for are_paths, run in groupby(inputs, _is_path):
        if are_paths:
            documents += reading.documents(list_files(run))
            continue
        for given in run:
            name = "DataFrame" if len(inputs) == 1 else f"DataFrame {len(documents) + 1}"
            documents.append(_document_of(given, name, reading.options))
    return documents


def _document_of(given: Any, name: str, options: Options) -> Document:
    from crossfoot.ingest.reading import completed, read_plumber_page

    if isinstance(given, Document):
        if coverage_of(given).numbers_checked:
            return given
        document = deepcopy(given)  # It was read blind or as tables only, and isn't checked yet.
    elif _is_frame(given):
        from crossfoot.ingest.formats.data_frame import read_frame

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
