"""The Python API for files: the words of the command line, with no database."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import asdict
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from crossfoot.api.inputs import Inputs
from crossfoot.core.comparison import Comparison
from crossfoot.core.display.changes import summarise
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.formulas import Rounding
from crossfoot.core.materiality import Materiality
from crossfoot.findings.check import Check
from crossfoot.output.flat_rows import to_frame
from crossfoot.output.terminal import counted, say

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
    rounding: Rounding | None = None,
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
        rounding=rounding,
    )
    documents = list(inputs.documents())
    report_refusals(inputs)
    return documents


def check(
    source: Source,
    *,
    materiality: Size = None,
    queries: bool = False,
    rounding: Rounding | None = None,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> "pd.DataFrame":
    """The findings, largest first. `attrs["summary"]` says how much was and wasn't checked.

    `materiality` is an amount as printed (500), one with its scale ("5m") or a share ("0.5%").
    `queries` adds those after the findings, and the column `kind` to tell them apart.
    `source` may also be the documents that `extract` gave.
    """
    inputs = Inputs(
        source, workers, time_limit, password=password, pdf_reader=pdf_reader, rounding=rounding
    )
    outcome = inputs.check(Materiality.parse(materiality))
    report_refusals(inputs)
    return findings_frame(outcome, queries)


def unchecked(
    source: Source,
    *,
    rounding: Rounding | None = None,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> "pd.DataFrame":
    """The numbers that nothing guards, in reading order, each with the `cause`."""
    inputs = Inputs(
        source, workers, time_limit, password=password, pdf_reader=pdf_reader, rounding=rounding
    )
    rows = inputs.unchecked()
    report_refusals(inputs)
    if not rows.notes:
        raise UsageError("There is no document to check.")
    return to_frame(rows)


def compare(
    old: Source,
    new: Source,
    *,
    findings: bool = False,
    rounding: Rounding | None = None,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> "pd.DataFrame":
    """The figures that changed, came or went. `attrs["summary"]` says what became of the findings.

    With `findings`, the rows are those and the queries, each with its `status`.
    """
    drafts = [it for given in (old, new) for it in (given if isinstance(given, list) else [given])]
    inputs = Inputs(
        drafts, workers, time_limit, password=password, pdf_reader=pdf_reader, rounding=rounding
    )
    comparison = inputs.compare()
    if comparison is None:
        raise next(iter(inputs.reading.refusals.values()))
    return comparison_frame(comparison, findings)


def export(
    source: Source,
    output: FilePath,
    *,
    force: bool = False,
    rounding: Rounding | None = None,
    password: str | None = None,
    pdf_reader: str = "auto",
    workers: int | None = 1,
    time_limit: float | None = None,
) -> Path:
    """Write a workbook with live formulas to F.xlsx, or one PDF file marked up to F.pdf.

    `force` replaces a file that crossfoot didn't write, or that has been changed since.
    """
    inputs = Inputs(
        source, workers, time_limit, password=password, pdf_reader=pdf_reader, rounding=rounding
    )
    written = inputs.export(Path(output), strict=True, force=force)
    report_refusals(inputs)
    if written is None:
        raise UsageError("There is no document to export.")
    warn_of(written.remarks)
    return written.path


def findings_frame(outcome: Check[ReportedFinding], queries: bool) -> "pd.DataFrame":
    """A frame without rows must not pass for a clean report when it isn't one."""
    if not outcome.coverage.documents:
        raise UsageError(f"There is no document to check. {outcome.never_read()}".strip())
    if outcome.unread_files:
        say(outcome.never_read())
    if outcome.immaterial or outcome.dismissed:
        say(outcome.left_out())
    if outcome.queries and not queries:
        say(f"Left out: {counted(len(outcome.queries), 'query')}, which queries=True adds.")
    frame = to_frame(outcome.rows(queries))
    left_out = {
        "immaterial": outcome.immaterial.findings,
        "immaterial_queries": outcome.immaterial.queries,
        "dismissed": outcome.dismissed.findings,
        "dismissed_queries": outcome.dismissed.queries,
        "rejected": outcome.rejected,
    }
    frame.attrs |= {"summary": outcome.summary(), "coverage": asdict(outcome.coverage) | left_out}
    frame.attrs["unread_files"] = outcome.unread_files
    return frame


def comparison_frame(comparison: Comparison, findings: bool) -> "pd.DataFrame":
    """A frame without rows must not pass for equal drafts when a part of one wasn't read."""
    warn_of((f"There may be other changes: {gap}." for gap in comparison.gaps), depth=4)
    frame = to_frame(comparison.finding_rows() if findings else comparison.rows())
    frame.attrs |= {"summary": summarise(comparison), "complete": not comparison.gaps}
    return frame


def report_refusals(inputs: Inputs) -> None:
    refusals = inputs.reading.refusals
    warn_of((str(refusals[file]) for file in refusals if not file.named), depth=4)
    inputs.raise_refusal()


def warn_of(remarks: Iterable[str], depth: int = 3) -> None:
    """`depth` counts the calls from here to the user's own line."""
    for remark in remarks:
        warnings.warn(remark, stacklevel=depth)
