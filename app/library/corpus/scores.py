"""The corpus stages that bring the scores of the stored papers up to date.

The learner doesn't depend on corrections, so those cost only the papers that they touch.
"""

from collections.abc import Iterator
from functools import partial

from crossfoot.core.documents import Document
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import documents, evidence, knowledge
from crossfoot.graph.records.evidence import Revision
from crossfoot.graph.records.knowledge import Corpus
from crossfoot.graph.schema import versioning
from crossfoot.library.corpus.stage import (
    DOCUMENTS_IN_MEMORY,
    CorpusChangedError,
    CorpusStage,
    StoredCorpus,
)
from crossfoot.output.terminal import counted
from crossfoot.pipeline.stages import Knowledge, Options, analyse, find_evidence

_RESULTS_AT_ONCE = 10_000  # A paper with more is rewritten as a large document is.


def _learn(stored: StoredCorpus) -> None:
    from crossfoot.model.evidence.learning import bootstrap

    corpus = stored.database.read(knowledge.read_corpus)
    ids, papers = list(corpus.papers), counted(len(corpus.papers), "paper")
    with stored.reading(f"Learning from {papers}", ids) as read:
        learner = bootstrap.learn((it for _, it in read), corpus.seeds).to_json() if ids else None
    # Backwards, since the papers that were read last are still in memory.
    with stored.reading(f"Revising {papers}", ids[::-1]) as read:
        _revise(stored.database, corpus, learner, read)


def _correct(stored: StoredCorpus) -> None:
    from crossfoot.model.evidence.identity.corrections import Corrector

    database = stored.database
    # In this order, a paper that comes between the two reads is missed by neither.
    corpus = database.read(knowledge.read_corpus)
    backlog = database.read(knowledge.read_backlog)
    if backlog.unlearned:
        raise CorpusChangedError
    changes = Corrector(backlog.applied).effects() ^ Corrector(corpus.corrections).effects()
    ids = evidence.papers_with_terms(database, (term for term, _ in changes))
    with stored.reading(f"Correcting {counted(len(ids), 'paper')}", ids) as read:
        _revise(database, corpus, database.read(knowledge.read_learner), read)


def _revise(
    database: Database, corpus: Corpus, learner: str | None, papers: Iterator[tuple[str, Document]]
) -> None:
    """Until the last batch is written, the graph is marked as waiting for the learner."""
    options = Options(knowledge=Knowledge(learner, corpus.corrections))
    batch: list[Revision] = []
    results = 0

    def write(transaction: Transaction, is_last: bool) -> None:
        versioning.lock(transaction)
        if knowledge.read_corpus(transaction) != corpus:
            raise CorpusChangedError
        evidence.revise(transaction, batch)
        if is_last:
            knowledge.write_learner(transaction, learner, corpus.corrections)
        else:
            knowledge.mark_unlearned(transaction)

    for document_id, paper in papers:
        revision = Revision(document_id, paper, set(find_evidence(paper, options)))
        own = sum(len(table.results) for table in paper.tables)
        if batch and (len(batch) == DOCUMENTS_IN_MEMORY or results + own > _RESULTS_AT_ONCE):
            database.write(partial(write, is_last=False))
            batch.clear()
            results = 0
        if own > _RESULTS_AT_ONCE and not database.read(
            partial(evidence.is_current, document_id=document_id, paper=paper)
        ):
            documents.refresh(database, document_id, partial(analyse, options=options))
        batch.append(revision)
        results += own
    database.write(partial(write, is_last=True))


_NOTE = "Scores may not reflect the latest papers or corrections"
LEARNING = CorpusStage(lambda it: knowledge.read_backlog(it).unlearned, _learn, _NOTE)
CORRECTING = CorpusStage(lambda it: knowledge.read_backlog(it).uncorrected, _correct, _NOTE)
