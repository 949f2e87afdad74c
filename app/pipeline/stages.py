"""From one file to its analysed documents: reading, then the stages, in their order.

Every way of running follows the two lists here. The stages that need the whole store come after
them, and are listed in `library.corpus`.
"""

import traceback
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from crossfoot.core.corrections import Correction
from crossfoot.core.documents import Document, Table
from crossfoot.core.errors import CrossfootError, RefusedFileError, UnsupportedFileError, UsageError
from crossfoot.core.formulas import Rounding
from crossfoot.core.results import Role
from crossfoot.ingest.options import ReadOptions

if TYPE_CHECKING:
    from crossfoot.ingest.reading import ParsedRuns
    from crossfoot.model.evidence.identity.corrections import Corrector
    from crossfoot.model.evidence.roles.cues import RoleSource

ROUNDINGS = get_args(Rounding)


@dataclass(frozen=True, slots=True)
class Knowledge:
    """What a store knows beyond any one paper."""

    learner: str | None = None  # as JSON
    corrections: tuple[Correction, ...] = ()


@dataclass(frozen=True, slots=True)
class Options(ReadOptions):
    tables_only: bool = False
    rounding: Rounding | None = None  # None for each document's own habit
    knowledge: Knowledge = field(default_factory=Knowledge)

    def __post_init__(self) -> None:
        ReadOptions.__post_init__(self)
        if self.rounding not in (None, *ROUNDINGS):
            raise UsageError(f"The rounding must be one of {', '.join(ROUNDINGS)}.")


@dataclass(slots=True)
class Outcome:
    """What came of a file. An interchange file can give documents and a refusal too."""

    path: Path
    documents: list[Document] = field(default_factory=list)
    refusal: RefusedFileError | None = None


def process(path: Path, options: Options) -> Outcome:
    """All of it in this process. `plan` cuts the same work into steps for workers."""
    return analysed(read(path, options), options)


def read(path: Path, options: Options, parsed_runs: "ParsedRuns" = None) -> Outcome:
    from crossfoot.ingest import reading

    outcome = Outcome(path)
    try:
        for document in reading.read(path, options, parsed_runs):
            outcome.documents.append(document)
    except Exception as error:
        outcome.refusal = as_refusal(path.name, error)
    return outcome


def analysed(outcome: Outcome, options: Options) -> Outcome:
    try:
        for document in [] if options.tables_only else outcome.documents:
            analyse(document, options)
    except Exception as error:
        return Outcome(outcome.path, refusal=as_refusal(outcome.path.name, error))
    return outcome


def analyse(document: Document, options: Options | None = None) -> None:
    """Run the stages on tables that are already read, in place of what they found before."""
    options = options or Options()
    if document.rounding_stated and not options.rounding:
        options = replace(options, rounding=document.rounding)
    run_table_stages(document.tables, options)
    run_document_stages(document, options)


def run_table_stages(tables: Iterable[Table], options: Options) -> None:
    for table in tables:
        for stage in TABLE_STAGES:
            stage(table, options)


def run_document_stages(document: Document, options: Options) -> None:
    for stage in DOCUMENT_STAGES:
        stage(document, options)


def load_models() -> None:
    """What the first table would otherwise wait for."""
    from crossfoot.model.formulas.network.weights import load_network, weights_in_use

    import_module("crossfoot.model.formulas.recognise")
    load_network(weights_in_use())


def find_formulas(table: Table, options: Options) -> None:
    from crossfoot.model.formulas.findings.rounding import Habit
    from crossfoot.model.formulas.recognise import recognise

    recognise(table, options.blind, Habit(options.rounding))


def judge_by_habits(document: Document, options: Options) -> None:
    from crossfoot.model.formulas.habits import apply_habits

    if not options.blind:
        apply_habits(document, options.rounding)


def find_evidence(document: Document, options: Options) -> Iterable[str]:
    """Gives what a correction could match in the document, worked out only if it is asked for."""
    from crossfoot.model.evidence.identity.corrections import terms_of
    from crossfoot.model.evidence.results import find_results

    sources, corrector = _unpack(options.knowledge)
    asked: set[str] = set()

    def fixed_role(text: str) -> Role | None:
        asked.add(text)
        return corrector.fixed_role(text)

    find_results(document, sources, fixed_role)
    uncorrected = [result for table in document.tables for result in table.results]
    corrector.apply(document)
    return terms_of(uncorrected, asked, document.source)


# A table's stages see no other table, and no `knowledge`, so workers can share a document's.
TABLE_STAGES: list[Callable[[Table, Options], object]] = [find_formulas]
DOCUMENT_STAGES: list[Callable[[Document, Options], object]] = [judge_by_habits, find_evidence]


@lru_cache(maxsize=1)
def _unpack(knowledge: Knowledge) -> "tuple[list[RoleSource], Corrector]":
    from crossfoot.model.evidence.identity.corrections import Corrector

    corrector = Corrector(knowledge.corrections)
    if knowledge.learner is None:
        return [], corrector
    from crossfoot.model.evidence.learning.learner import Learner

    return [Learner.from_json(knowledge.learner).source], corrector


def as_refusal(name: str, error: Exception) -> RefusedFileError:
    """A fault of ours on one file must not cost the user the others."""
    if isinstance(error, UnsupportedFileError):
        return UnsupportedFileError(name, error.cause)
    if isinstance(error, RefusedFileError):  # A reader's own kinds can't all be unpickled.
        return RefusedFileError(name, error.cause)
    if isinstance(error, CrossfootError):
        return RefusedFileError(name, str(error))
    place = traceback.extract_tb(error.__traceback__)[-1]
    return RefusedFileError(
        name,
        f"crossfoot failed on it, which is a bug worth reporting ({type(error).__name__} "
        f"at {Path(place.filename).name}:{place.lineno}: {error})",
    )
