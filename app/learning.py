"""The last phase of a change to the graph: learning from all of its papers together."""

from functools import partial

from crossfoot.core.documents import Document
from crossfoot.graph import documents, knowledge
from crossfoot.graph.database import Database
from crossfoot.graph.knowledge import Corpus
from crossfoot.pipeline import Knowledge, find_evidence
from crossfoot.terminal import counted, progress


def stored_knowledge(database: Database) -> Knowledge:
    corpus = database.read(knowledge.read_corpus)
    return Knowledge(corpus.learner, corpus.corrections)


def staleness(database: Database) -> list[str]:
    """A note, if the last phase was skipped or interrupted since something changed."""
    if database.read(knowledge.read_corpus).is_learned:
        return []
    return ["Scores may not reflect the latest papers or corrections; run `crossfoot refresh`."]


def learn(database: Database, always: bool = False) -> None:
    """Afterwards the scores depend on which papers are stored, but not on how they came."""
    while True:
        corpus = database.read(knowledge.read_corpus)
        if (corpus.is_learned and not always) or _learn_from(database, corpus):
            return


def _learn_from(database: Database, corpus: Corpus) -> bool:
    """False if another command changed the corpus meanwhile, and so nothing was written."""
    from crossfoot.model.evidence.learning import bootstrap

    papers: dict[str, Document] = {}
    description = f"Learning from {counted(len(corpus.papers), 'paper')}"
    with progress(description, 2 * len(corpus.papers)) as advance:
        for document_id in corpus.papers:
            if paper := database.read(partial(documents.read_document, document_id=document_id)):
                papers[document_id] = paper
            advance(1)
        learner = bootstrap.learn(list(papers.values()), corpus.seeds).to_json() if papers else None
        learned = Knowledge(learner, corpus.corrections)
        for paper in papers.values():
            find_evidence(paper, learned)
            advance(1)
        return documents.store_learning(database, corpus.digest, learner, papers)
