"""The corpus phase, with which every change to the graph ends: the stages that need all of it.

Afterwards the graph depends on which documents are stored, but not on the order of their coming.
"""

from collections.abc import Sequence
from contextlib import suppress

from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import knowledge
from crossfoot.graph.schema.versioning import READING_VERSION
from crossfoot.library.corpus import drafts, scores
from crossfoot.library.corpus.stage import CorpusChangedError, CorpusStage, StoredCorpus
from crossfoot.output import terminal
from crossfoot.pipeline.stages import Knowledge

CORPUS_STAGES: list[CorpusStage] = [*drafts.STAGES, scores.LEARNING, scores.CORRECTING]
_READ_EARLIER = (
    "stored by an earlier release, without references or headings, so scores may be missing or "
    "named otherwise. `crossfoot reread` reads the files again."
)


def update(
    database: Database, reporter: Reporter = terminal, stages: Sequence[CorpusStage] = CORPUS_STAGES
) -> None:
    """Runs the first stage that is due until none is, since another command may write meanwhile."""
    while stage := next((it for it in stages if database.read(it.is_due)), None):
        with suppress(CorpusChangedError):
            stage.run(StoredCorpus(database, reporter))


def staleness(database: Database) -> list[str]:
    """Notes on stages that were skipped or interrupted, and on papers whose files say more."""

    def notes(transaction: Transaction) -> list[str]:
        due = dict.fromkeys(it.note for it in CORPUS_STAGES if it.is_due(transaction))
        said = [f"{note}; run `crossfoot refresh`." for note in due]
        earlier = transaction.run("documents/read_earlier", version=READING_VERSION)
        if papers := sum(bool(row["is_paper"]) for row in earlier):
            said.append(f"{terminal.counted(papers, 'paper')}: {_READ_EARLIER}")
        return said

    return database.read(notes)


def stored_knowledge(database: Database) -> Knowledge:
    return database.read(
        lambda it: Knowledge(knowledge.read_learner(it), knowledge.read_corrections(it))
    )
