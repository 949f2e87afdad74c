"""Reading the whole graph out, and putting another in its place.

A graph may be too large for one transaction, so a restore has two parts. First the backup is
staged beside the graph, which stays whole. Then one transaction marks the graph as `switching`,
and from there on whichever command opens it next can finish the switch.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from crossfoot.core.errors import DatabaseError, UsageError
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.schema import versioning

T = TypeVar("T")
Item = Sequence[Any]
"""A node's labels and properties, or an edge's start id, type, end id and properties."""

_ITEMS_PER_TRANSACTION = 5000
_STEP_AFTER = {"remove_old": "adopt_staged", "adopt_staged": None}


@dataclass(frozen=True, slots=True)
class Contents:
    documents: int
    corrections: int
    decisions: int
    has_seeds: bool
    unread: int = 0  # files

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
    database.write(lambda it: it.run("backup/unique_staged_ids"))
    try:
        staging = _Staging(database)
        staging.load("backup/stage_nodes", dump.nodes)
        staging.load("backup/stage_edges", dump.edges)
        staging.write(lambda it: _begin_switch(it, dump, replace))
    except _OvertakenError:
        raise
    except Exception:
        with suppress(DatabaseError):
            discard_staged(database)
        raise


def discard_staged(database: Database) -> None:
    """Removes what an interrupted restore left beside the graph."""
    if "staging" in versioning.read_state(database):
        _Staging(database).write(lambda it: _set_state(it, staging=None))


def finish_switch(database: Database) -> None:
    def step(transaction: Transaction) -> bool:
        if (name := versioning.lock_any_format(transaction).get("switching")) is None:
            return False
        if not _count(transaction, f"backup/{name}", most=_ITEMS_PER_TRANSACTION):
            _set_state(transaction, switching=_STEP_AFTER[name])
        return True

    while database.write(step):
        pass


class _OvertakenError(DatabaseError):
    """What is staged now belongs to another command."""


class _Staging:
    """The room beside the graph, emptied. The last command to ask for it has it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._token = secrets.token_hex(8)
        database.write(self._claim)
        while self.write(
            lambda it: _count(it, "backup/discard_staged", most=_ITEMS_PER_TRANSACTION)
        ):
            pass

    def _claim(self, transaction: Transaction) -> None:
        versioning.lock(transaction)
        _set_state(transaction, staging=self._token)

    def write(self, work: Callable[[Transaction], T]) -> T:
        def checked(transaction: Transaction) -> T:
            if versioning.lock(transaction).get("staging") != self._token:
                raise _OvertakenError(
                    "Another restore or a refresh has begun, so this restore was given up."
                )
            return work(transaction)

        return self._database.write(checked)

    def load(self, name: str, items: Iterable[Item]) -> None:
        for batch in _batches(items):
            if self.write(partial(_count, name=name, rows=batch)) != len(batch):
                raise ValueError("a node has no id, or an edge leads to no node")


def _begin_switch(transaction: Transaction, dump: Dump, replace: bool) -> None:
    if not replace and read_contents(transaction):
        raise UsageError("The graph is no longer empty, so nothing was restored.")
    transaction.run("backup/keep_foreign_edges")
    restored = {"version": dump.version, "unlearned": dump.unlearned or None}
    _set_state(transaction, staging=None, switching="remove_old", **restored)


def _set_state(transaction: Transaction, **properties: Any) -> None:
    transaction.run("backup/set_state", properties=properties)


def _count(transaction: Transaction, name: str, **parameters: Any) -> int:
    return int(transaction.run(name, **parameters).records[0]["count"])


def _batches(items: Iterable[Item]) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, _ITEMS_PER_TRANSACTION)):
        yield batch
