"""The corpus stages that bring the scores of the stored papers up to date.

The learner doesn't depend on corrections, so those cost only the papers that they touch.
"""

from collections.abc import Iterator
from functools import partial

from crossfoot.core.documents import Document
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import evidence, knowledge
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
from crossfoot.pipeline.stages import Knowledge, Options, find_evidence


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
        if len(batch) == DOCUMENTS_IN_MEMORY:
            database.write(partial(write, is_last=False))
            batch.clear()
        batch.append(Revision(document_id, paper, set(find_evidence(paper, options))))
    database.write(partial(write, is_last=True))


_NOTE = "Scores may not reflect the latest papers or corrections"
LEARNING = CorpusStage(lambda it: knowledge.read_backlog(it).unlearned, _learn, _NOTE)
CORRECTING = CorpusStage(lambda it: knowledge.read_backlog(it).uncorrected, _correct, _NOTE)
