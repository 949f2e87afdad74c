"""Bringing a graph of an older format up to date, one version at a time.

Each migration is one transaction, so one that is cut short leaves the older format whole.
"""

import hashlib
from collections.abc import Callable

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Reporter
from crossfoot.core.read_warnings import CONFIDENCE
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import backup, formulas, knowledge
from crossfoot.graph.schema import versioning


def migrate(database: Database, reporter: Reporter) -> None:
    """A graph that is up to date is only read, so a user who may not write can ask questions."""
    if "switching" in (state := versioning.read_state(database)):
        reporter.say("Finishing the restore of a backup.")
        backup.finish_switch(database)
    for version in range(
        state.get("version", versioning.SCHEMA_VERSION), versioning.SCHEMA_VERSION
    ):
        reporter.say(f"Bringing the graph from format {version} to format {version + 1}.")
        try:
            _migrate_from(database, version)
        except DatabaseError as error:
            raise DatabaseError(
                f"The graph keeps format {version}, which this crossfoot must change in order to "
                f"open it. {error}"
            ) from error


def _migrate_from(database: Database, version: int) -> None:
    versioning.create_indexes(database)

    def work(transaction: Transaction) -> None:
        # Another command may have done it meanwhile.
        if versioning.lock_any_format(transaction)["version"] == version:
            _MIGRATION_FROM[version](transaction)
            transaction.run("schema/write_version", version=version + 1)

    database.write(work)


def _from_1(transaction: Transaction) -> None:
    """Concepts get tallies, findings their size, and the learner a mark in place of a digest."""
    transaction.run("evidence/recount_concepts")
    for row in transaction.run("schema/tables_with_findings"):
        table = formulas.read_table(transaction, row["id"])
        described = list(formulas.finding_rows(table, row["id"]))
        transaction.run_in_batches("schema/describe_findings", described)
    corpus = knowledge.read_corpus(transaction)
    basis = (list(corpus.papers.values()), corpus.seeds, corpus.corrections)
    transaction.run(
        "schema/take_learning_from_1",
        digest=hashlib.sha256(ascii(basis).encode()).hexdigest() if corpus.papers else "",
        corrections=knowledge.as_json(corpus.corrections),
    )


def _from_2(transaction: Transaction) -> None:
    """What format 3 adds is in the files alone, so their documents are marked for rereading."""
    transaction.run("schema/mark_documents_from_2", confidence=CONFIDENCE["other"])


_MIGRATION_FROM: dict[int, Callable[[Transaction], None]] = {1: _from_1, 2: _from_2}
