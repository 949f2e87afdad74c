"""What opening a graph puts right: its format, what an earlier release derived, and leftovers."""

from contextlib import suppress
from functools import partial

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Reporter
from crossfoot.graph import migrations
from crossfoot.graph.database import Database, TooLargeError
from crossfoot.graph.records import documents, evidence, knowledge, staging
from crossfoot.graph.schema import versioning
from crossfoot.library import corpus
from crossfoot.library.corpus import drafts
from crossfoot.output.terminal import counted
from crossfoot.pipeline.stages import Knowledge, Options, analyse, as_refusal


def upgrade(database: Database, reporter: Reporter) -> None:
    """A graph with nothing outstanding is only read. Work that was cut short goes on."""
    state = migrations.migrate(database, reporter)
    with suppress(DatabaseError):  # Leftovers change no answer, so a mere reader may leave them.
        if staging.is_abandoned(database, state):
            reporter.say("Removing what an interrupted command left.")
            staging.sweep(database)
    if "outdated" in state:
        try:
            _rebuild(database, reporter)
        except DatabaseError as error:
            reporter.say(
                "Formulas, findings, queries and scores may still be an earlier release's, until "
                f"a user who may write opens the graph. {error}"
            )


def _rebuild(database: Database, reporter: Reporter) -> None:
    """A document's mark goes with its old formulas, and the graph's mark last of all."""
    if outdated := database.rows("documents/outdated").records:
        reporter.say(f"Checking {counted(len(outdated), 'document')} again, as this release would.")
        # The stored learner is an earlier release's too.
        known = Knowledge(corrections=database.read(knowledge.read_corrections))
        derive = partial(analyse, options=Options(knowledge=known))
        with reporter.progress("Checking again", len(outdated)) as advance:
            for row in outdated:
                try:
                    documents.refresh(database, row["id"], derive)
                except Exception as error:  # One document must not lock the user out of the rest.
                    if isinstance(error, DatabaseError) and not isinstance(error, TooLargeError):
                        raise
                    cause = as_refusal(row["source"], error).cause
                    reporter.say(f"{row['source']} keeps an earlier release's findings: {cause}")
                advance(1)
        evidence.recount_concepts(database)
        drafts.forget_sketches(database)
    corpus.update(database, reporter)
    versioning.locked_write(versioning.set_state)(database, outdated=None)
    earlier = database.rows("documents/read_earlier", version=versioning.READING_VERSION)
    if earlier:
        reporter.say(
            f"Still missing from {counted(len(earlier), 'document')} is what only the files can "
            "give: the pages and headings of prose, references, page labels, and the tables and "
            "figures that this release reads better. `crossfoot reread` adds that, and keeps your "
            "decisions."
        )
