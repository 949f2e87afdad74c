"""Bringing a graph of an older format up to date, one version at a time.

A migration changes what is stored, and one that is cut short leaves the older format whole. What
is derived is only marked as outdated here: `library.upgrading` rebuilds it.
"""

import hashlib
from collections.abc import Callable

from crossfoot.core.errors import DatabaseError
from crossfoot.core.progress import Reporter
from crossfoot.core.read_warnings import CONFIDENCE
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import formulas, knowledge, staging, switching
from crossfoot.graph.schema import versioning


def migrate(database: Database, reporter: Reporter) -> Row:
    """Gives the graph's state. One that is up to date is only read, which any user may do."""
    if "switching" in (state := versioning.read_state(database)):
        reporter.say("Finishing a large write or the restore of a backup.")
        switching.finish(database)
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
        state = versioning.read_state(database)
    return state


def _migrate_from(database: Database, version: int) -> None:
    versioning.create_indexes(database)
    database.write(lambda it: it.run("schema/drop_index_from_3"))

    def work(transaction: Transaction) -> bool:
        """Says whether there is more to do."""
        if versioning.lock_any_format(transaction)["version"] != version:
            return False  # Another command has done it meanwhile.
        if version in _MIGRATION_FROM and _MIGRATION_FROM[version](transaction):
            return True
        transaction.run("schema/mark_outdated")
        transaction.run("schema/write_version", version=version + 1)
        return False

    while database.write(work):
        pass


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


def _from_2(transaction: Transaction) -> bool:
    """What format 3 adds is in the files alone, so their documents are marked for rereading."""
    most = 10 * staging.NODES_PER_TRANSACTION
    name, confidence = "schema/mark_documents_from_2", CONFIDENCE["other"]
    return staging.counted(transaction, name, confidence=confidence, most=most) == most


# Each is a transaction, and says whether it needs another. Format 4 changed only an index.
_MIGRATION_FROM: dict[int, Callable[[Transaction], bool | None]] = {1: _from_1, 2: _from_2}
