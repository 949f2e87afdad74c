"""The last phase of a change to the graph: bringing the scores of its papers up to date.

Where papers or seeds have changed, it learns from all papers together. The learner doesn't depend
on corrections, so those cost only the papers that they touch.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache, partial

from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import documents, evidence, knowledge
from crossfoot.graph.records.evidence import Revision
from crossfoot.graph.records.knowledge import Backlog, Corpus
from crossfoot.graph.schema import versioning
from crossfoot.output import terminal
from crossfoot.output.terminal import counted
from crossfoot.pipeline.stages import Knowledge, find_evidence

_PAPERS_IN_MEMORY = 100

ReadPaper = Callable[[str], Document]


class _CorpusChangedError(Exception):
    """Another command has changed what this phase started from."""


def stored_knowledge(database: Database) -> Knowledge:
    return database.read(
        lambda it: Knowledge(knowledge.read_learner(it), knowledge.read_corrections(it))
    )


def staleness(database: Database) -> list[str]:
    """A note, if the last phase was skipped or interrupted since something changed."""
    if not database.read(knowledge.read_backlog):
        return []
    return ["Scores may not reflect the latest papers or corrections; run `crossfoot refresh`."]


def learn(database: Database, reporter: Reporter = terminal) -> None:
    """Afterwards the scores depend on which papers are stored, but not on how they came."""
    while database.read(knowledge.read_backlog):
        # In this order, a paper that comes between the two reads is missed by neither.
        corpus = database.read(knowledge.read_corpus)
        backlog = database.read(knowledge.read_backlog)
        read = lru_cache(_PAPERS_IN_MEMORY)(partial(_read_paper, database))
        with suppress(_CorpusChangedError):
            if backlog.unlearned:
                _learn_anew(database, corpus, read, reporter)
            elif backlog:
                _correct(database, corpus, backlog, read, reporter)


def _learn_anew(database: Database, corpus: Corpus, read: ReadPaper, reporter: Reporter) -> None:
    from crossfoot.model.evidence.learning import bootstrap

    ids = list(corpus.papers)
    with reporter.progress(f"Learning from {counted(len(ids), 'paper')}", 2 * len(ids)) as advance:
        papers = map(read, _counting(ids, advance))
        learner = bootstrap.learn(papers, corpus.seeds).to_json() if ids else None
        # Backwards, since the papers that were read last are still in memory.
        _revise(database, corpus, learner, _counting(ids[::-1], advance), read)


def _correct(
    database: Database, corpus: Corpus, backlog: Backlog, read: ReadPaper, reporter: Reporter
) -> None:
    from crossfoot.model.evidence.identity.corrections import Corrector

    changes = Corrector(backlog.applied).effects() ^ Corrector(corpus.corrections).effects()
    ids = evidence.papers_with_terms(database, (term for term, _ in changes))
    learner = database.read(knowledge.read_learner)
    with reporter.progress(f"Correcting {counted(len(ids), 'paper')}", len(ids)) as advance:
        _revise(database, corpus, learner, _counting(ids, advance), read)


def _revise(
    database: Database, corpus: Corpus, learner: str | None, ids: Iterator[str], read: ReadPaper
) -> None:
    """Until the last batch is written, the graph is marked as waiting for a whole phase."""
    learned = Knowledge(learner, corpus.corrections)
    batch: list[Revision] = []

    def write(transaction: Transaction, is_last: bool) -> None:
        versioning.lock(transaction)
        if knowledge.read_corpus(transaction) != corpus:
            raise _CorpusChangedError
        evidence.revise(transaction, batch)
        if is_last:
            knowledge.write_learner(transaction, learner, corpus.corrections)
        else:
            knowledge.mark_unlearned(transaction)

    for document_id in ids:
        if len(batch) == _PAPERS_IN_MEMORY:
            database.write(partial(write, is_last=False))
            batch.clear()
        paper = read(document_id)
        batch.append(Revision(document_id, paper, set(find_evidence(paper, learned))))
    database.write(partial(write, is_last=True))


def _read_paper(database: Database, document_id: str) -> Document:
    try:
        paper = database.read(partial(documents.read_document, document_id=document_id))
    except UsageError:  # A table is missing: the paper has just gone, unless it is damaged.
        if database.rows("evidence/results_summary", id=document_id):
            raise
        paper = None
    if paper is None:
        raise _CorpusChangedError
    return paper


def _counting(ids: list[str], advance: Callable[[int], None]) -> Iterator[str]:
    for document_id in ids:
        yield document_id
        advance(1)
