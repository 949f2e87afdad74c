"""The Python API for files: the words of the command line, with no database."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from crossfoot.api.inputs import Inputs
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.materiality import Materiality
from crossfoot.findings.check import Check
from crossfoot.output.flat_rows import to_frame
from crossfoot.output.terminal import say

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
    inputs = Inputs(
        source,
        workers,
        time_limit,
        password=password,
        pdf_reader=pdf_reader,
        tables_only=tables_only,
        blind=blind,
    )
    documents = list(inputs.documents())
    report_refusals(inputs)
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
    inputs = Inputs(source, workers, time_limit, password=password, pdf_reader=pdf_reader)
    outcome = inputs.check(Materiality.parse(materiality))
    report_refusals(inputs)
    return findings_frame(outcome)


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
    inputs = Inputs(source, workers, time_limit, password=password, pdf_reader=pdf_reader)
    written = inputs.export(Path(output), strict=True)
    report_refusals(inputs)
    if written is None:
        raise UsageError("There is no document to export.")
    warn_of(written.remarks)
    return written.path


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


def report_refusals(inputs: Inputs) -> None:
    refusals = inputs.reading.refusals
    warn_of((str(refusals[file]) for file in refusals if not file.named), depth=4)
    inputs.raise_refusal()


def warn_of(remarks: Iterable[str], depth: int = 3) -> None:
    """`depth` counts the calls from here to the user's own line."""
    for remark in remarks:
        warnings.warn(remark, stacklevel=depth)
