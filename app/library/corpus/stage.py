"""What a stage of the corpus phase is, and what it is given."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial

from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import documents

DOCUMENTS_IN_MEMORY = 100


class CorpusChangedError(Exception):
    """Another command has changed what a stage started from, so the phase starts again."""


class StoredCorpus:
    def __init__(self, database: Database, reporter: Reporter) -> None:
        self.database = database
        self._reporter = reporter
        self._read = lru_cache(DOCUMENTS_IN_MEMORY)(partial(_read_document, database))

    @contextmanager
    def reading(
        self, description: str, ids: Sequence[str]
    ) -> Iterator[Iterator[tuple[str, Document]]]:
        """Each of these documents after its id, with a progress bar."""
        with self._reporter.progress(description, len(ids)) as advance:

            def each() -> Iterator[tuple[str, Document]]:
                for document_id in ids:
                    yield document_id, self._read(document_id)
                    advance(1)

            yield each()


@dataclass(frozen=True, slots=True)
class CorpusStage:
    is_due: Callable[[Transaction], bool]  # by marks in the graph, so that it survives a crash
    run: Callable[[StoredCorpus], None]  # its last write clears those marks
    note: str  # what users are told while it is due


def _read_document(database: Database, document_id: str) -> Document:
    try:
        document = database.read(partial(documents.read_document, document_id=document_id))
    except UsageError:  # A table is missing: the document has just gone, unless it is damaged.
        if database.rows("evidence/results_summary", id=document_id):
            raise
        document = None
    if document is None:
        raise CorpusChangedError
    return document
