"""Reading the whole graph out, and putting another in its place.

A restore stages the backup beside the graph, which stays whole, and then switches to it.
"""

from collections.abc import Callable, Iterable
from dataclasses import astuple, dataclass
from typing import TypeVar

from crossfoot.core.errors import UsageError
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import staging
from crossfoot.graph.records.staging import Item
from crossfoot.graph.schema import versioning

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Contents:
    documents: int
    corrections: int
    decisions: int
    has_seeds: bool
    unread: int = 0  # files
    draft_links: int = 0  # the pairs of documents that the user has linked or parted

    def __bool__(self) -> bool:
        return any(astuple(self))


@dataclass(frozen=True, slots=True)
class Dump:
    version: int  # of the graph's format
    unlearned: bool
    contents: Contents
    nodes: Iterable[Item]
    edges: Iterable[Item]


def read_contents(transaction: Transaction) -> Contents:
    return Contents(**transaction.run("backup/contents").records[0])


def export(database: Database, save: Callable[[Dump, Transaction], T]) -> T:
    """Writers wait meanwhile, so `save` sees one state of the graph. It may be called again."""
    versioning.set_up(database)

    def work(transaction: Transaction) -> T:
        state = versioning.lock(transaction)
        nodes, edges = (transaction.stream(f"backup/read_{it}") for it in ("nodes", "edges"))
        dump = Dump(
            state["version"], "unlearned" in state, read_contents(transaction), nodes, edges
        )
        return save(dump, transaction)

    return database.write(work)


def stage(database: Database, dump: Dump, replace: bool) -> None:
    """Leaves the graph `switching` to the dump. Without `replace`, only an empty one gives way."""
    versioning.set_up(database)
    with staging.room(database, overtake=True) as room:
        room.load(dump.nodes, dump.edges)
        room.begin_switch("remove_old", lambda it: _begin_switch(it, dump, replace))


def _begin_switch(transaction: Transaction, dump: Dump, replace: bool) -> None:
    if not replace and read_contents(transaction):
        raise UsageError("The graph is no longer empty, so nothing was restored.")
    transaction.run("backup/keep_foreign_edges")
    versioning.set_state(transaction, version=dump.version, unlearned=dump.unlearned or None)
    # The backup may have been made halfway through a rebuild, so that is looked into.
    versioning.set_state(transaction, outdated=True)
