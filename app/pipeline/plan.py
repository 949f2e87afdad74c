"""The steps that one file takes. A large one has many, which several workers can share."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias

from crossfoot.core.documents import Table
from crossfoot.core.errors import RefusedFileError
from crossfoot.pipeline import stages
from crossfoot.pipeline.stages import Knowledge, Options, Outcome
from crossfoot.pipeline.workers.steps import Packed, Step, pack

if TYPE_CHECKING:
    from crossfoot.ingest.pdf.parsing import ParsedPage

_SECONDS = 300  # An honest run of pages takes about one.
_SECONDS_PER_MEGABYTE = 60
_TABLES_IN_A_STEP = 6
_MOST_TABLES_UNSHARED = 18


@dataclass(frozen=True, slots=True)
class Round:
    steps: list[Step]  # which don't depend on each other
    share: float  # roughly how much of the file's work is done after them


Plan: TypeAlias = Generator[Round, list[Packed[Any]], Packed[Outcome]]
"""Yields rounds, and is sent the results of each one's steps, in their order."""


@dataclass(frozen=True, slots=True)
class _Read:
    """A file that is read. If there are `batches`, its tables are in them and await the models."""

    outcome: Packed[Outcome]
    table_counts: list[int]  # of each document
    batches: list[Packed[list[Table]]]


def plan(path: Path, options: Options, time_limit: float | None = None) -> Plan:
    """The same steps whatever runs them, so the outcome can't depend on the number of workers."""
    stamp = _stamp(path)
    short = time_limit or _SECONDS
    long = time_limit or _SECONDS + _SECONDS_PER_MEGABYTE * (stamp[0] // 2**20)
    plain = replace(options, knowledge=Knowledge())

    # On this machine, so that a file of another type is never sent anywhere.
    (survey,) = yield Round([Step(_survey, (plain,), short, path, is_local=True)], 0)
    parsed_pages = yield Round(
        [Step(_parse, (plain, run), short, path) for run in survey.open()], 0.55
    )
    steps = [Step(_read, (options, parsed_pages), long, path)]
    # One worker joins the pages, and another gets ready.
    if parsed_pages and not options.tables_only:
        steps.append(Step(stages.load_models, (), short))
    packed, *_ = yield Round(steps, 0.65)
    del parsed_pages, steps
    if _stamp(path) != stamp:
        raise RefusedFileError(path.name, "it changed while it was being read; try again")
    read: _Read = packed.open()
    if not read.batches:
        return read.outcome
    batches = yield Round([Step(_analyse_tables, (it, plain), long) for it in read.batches], 1)
    arguments = read.outcome, read.table_counts, batches, options
    (outcome,) = yield Round([Step(_finish, arguments, long)], 1)
    return outcome


def _stamp(path: Path) -> tuple[int, int]:
    try:
        status = path.stat()
    except OSError:
        return 0, 0  # The reader names the cause.
    return status.st_size, status.st_mtime_ns


def _survey(path: Path, options: Options) -> list[range]:
    from crossfoot.ingest.reading import page_runs

    return page_runs(path, options)


def _parse(path: Path, options: Options, run: range) -> "list[ParsedPage]":
    from crossfoot.ingest.reading import parse_run

    return parse_run(path, options, run)


def _read(path: Path, options: Options, parsed_pages: "list[Packed[list[ParsedPage]]]") -> _Read:
    outcome = stages.read(path, options, map(Packed.open, parsed_pages) if parsed_pages else None)
    tables = [table for document in outcome.documents for table in document.tables]
    if options.tables_only or len(tables) <= _MOST_TABLES_UNSHARED:
        return _Read(pack(stages.analysed(outcome, options)), [], [])
    counts = [len(document.tables) for document in outcome.documents]
    for document in outcome.documents:
        document.tables = []
    starts = range(0, len(tables), _TABLES_IN_A_STEP)
    return _Read(
        pack(outcome), counts, [pack(tables[at : at + _TABLES_IN_A_STEP]) for at in starts]
    )


def _analyse_tables(batch: Packed[list[Table]], options: Options) -> list[Table]:
    tables = batch.open()
    stages.run_table_stages(tables, options)
    return tables


def _finish(
    without_tables: Packed[Outcome],
    table_counts: list[int],
    batches: list[Packed[list[Table]]],
    options: Options,
) -> Outcome:
    outcome = without_tables.open()
    tables = (table for batch in batches for table in batch.open())
    for document, count in zip(outcome.documents, table_counts, strict=True):
        document.tables = list(islice(tables, count))
        stages.run_document_stages(document, options)
    return outcome
