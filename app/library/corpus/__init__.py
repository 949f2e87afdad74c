"""The corpus phase, with which every change to the graph ends: the stages that need all of it.

Afterwards the graph depends on which documents are stored, but not on the order of their coming.
"""

from collections.abc import Sequence
from contextlib import suppress

from crossfoot.core.progress import Reporter
from crossfoot.graph.database import Database
from crossfoot.graph.records import knowledge
from crossfoot.library.corpus import drafts, scores
from crossfoot.library.corpus.stage import CorpusChangedError, CorpusStage, StoredCorpus
from crossfoot.output import terminal
from crossfoot.pipeline.stages import Knowledge

CORPUS_STAGES: list[CorpusStage] = [*drafts.STAGES, scores.LEARNING, scores.CORRECTING]


def update(
    database: Database, reporter: Reporter = terminal, stages: Sequence[CorpusStage] = CORPUS_STAGES
) -> None:
    """Runs the first stage that is due until none is, since another command may write meanwhile."""
    while stage := next((it for it in stages if database.read(it.is_due)), None):
        with suppress(CorpusChangedError):
            stage.run(StoredCorpus(database, reporter))


def staleness(database: Database) -> list[str]:
    """Notes on the stages that were skipped or interrupted since something changed."""
    notes = database.read(lambda it: [one.note for one in CORPUS_STAGES if one.is_due(it)])
    return [f"{note}; run `crossfoot refresh`." for note in dict.fromkeys(notes)]


def stored_knowledge(database: Database) -> Knowledge:
    return database.read(
        lambda it: Knowledge(knowledge.read_learner(it), knowledge.read_corrections(it))
    )
