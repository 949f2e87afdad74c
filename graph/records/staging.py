"""The room beside the graph, where what is too large for one transaction is written in batches.

Staged nodes have none of the graph's labels. With them lie the steps of the switch that will put
them in place (see `switching`). Until one transaction begins that switch, the graph is as it was.
"""

import json
import secrets
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from itertools import count, islice
from typing import Any, TypeVar

import neo4j

from crossfoot.core.errors import DatabaseError
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.schema import versioning

T = TypeVar("T")
Item = Sequence[Any]
"""A node's labels and properties, or an edge's start id, type, end id and properties."""

NODES_PER_TRANSACTION = 5000
_EDGES_PER_NODE = 4  # that cost about as much memory
_SECONDS_BETWEEN_LOOKS = 0.5


class Room:
    def __init__(self, database: Database, token: str) -> None:
        self._database = database
        self._token = token
        self.has_switched = False

    def write(self, work: Callable[[Transaction], T]) -> T:
        def checked(transaction: Transaction) -> T:
            if versioning.lock(transaction).get("staging") != self._token:
                raise DatabaseError(
                    "Another command has begun a restore or a large write, so this one was given "
                    "up. Run it again."
                )
            return work(transaction)

        return self._database.write(checked)

    def load(self, nodes: Iterable[Item], edges: Iterable[Item]) -> None:
        for rows in batches(nodes):
            if self.write(partial(counted, name="staging/create_nodes", rows=rows)) != len(rows):
                raise ValueError("a node has no id")
        for batch in edge_batches(edges):
            if not self.write(partial(counted, name="staging/create_edges", **batch)):
                raise ValueError("an edge leads to no node")

    def begin_switch(self, first_step: str, work: Callable[[Transaction], T]) -> T:
        """The point of no return, unless `work`, which is part of its transaction, raises."""

        def begin(transaction: Transaction) -> T:
            outcome = work(transaction)
            versioning.set_state(
                transaction, staging=None, switching=first_step, last_switch=self._token
            )
            return outcome

        outcome = self.write(begin)
        self.has_switched = True
        return outcome

    def empty(self) -> None:
        while self.write(partial(counted, name="staging/discard_step")):
            pass
        while not self.write(partial(delete_some, statements="staging/discard")):
            pass


class Steps(Transaction):
    """Takes a transaction's place, and keeps each statement as a step of the switch."""

    def __init__(self, room: Room) -> None:
        self._room = room
        self._positions = count()

    def run(self, name: str, /, **parameters: Any) -> Rows:
        self._add(name, parameters, repeats=False)
        return Rows([], [])

    def repeat(self, name: str, /, **parameters: Any) -> None:
        """A statement that changes up to $most things, and runs until its count is lower."""
        self._add(name, parameters, repeats=True)

    def _add(self, name: str, parameters: Row, repeats: bool) -> None:
        step = {"name": name, "parameters": json.dumps(parameters), "repeats": repeats}
        step["position"] = next(self._positions)
        self._room.write(lambda it: it.run("staging/create_step", properties=step))


@contextmanager
def room(database: Database, overtake: bool = False) -> Iterator[Room]:
    """The room, emptied. It waits for a command that has it, unless it is to `overtake` that."""
    token, held = secrets.token_hex(8), ExitStack()
    ours = Room(database, token)
    try:
        held.enter_context(_sign_of_life(database, token))
        _claim(database, token, overtake)
        ours.empty()
        try:
            yield ours
        except Exception:  # After Ctrl-C, the user shouldn't have to wait for this.
            with suppress(DatabaseError):
                _leave(ours)
            raise
        _leave(ours)
    finally:
        with suppress(DatabaseError):
            held.close()


def is_abandoned(database: Database, state: Row) -> bool:
    return "staging" in state and not _is_alive(database, state["staging"])


def sweep(database: Database) -> None:
    """Removes what an interrupted command left beside the graph."""
    if is_abandoned(database, versioning.read_state(database)):
        with room(database):
            pass


@contextmanager
def _sign_of_life(database: Database, token: str) -> Iterator[None]:
    """An idle transaction, which the server ends as soon as the command has died."""
    with database.session(neo4j.READ_ACCESS) as session:
        session.begin_transaction({"crossfoot_staging": token}, timeout=0).run("RETURN 1").consume()
        yield


def _is_alive(database: Database, token: str) -> bool:
    return bool(database.read(partial(counted, name="staging/signs_of_life", token=token)))


def _claim(database: Database, token: str, overtake: bool) -> None:
    def take(transaction: Transaction, dead: str | None) -> str:
        owner = versioning.lock(transaction).get("staging")
        if owner not in (None, dead) and not overtake:
            return str(owner)
        versioning.set_state(transaction, staging=token)
        return token

    dead = None
    while (owner := database.write(partial(take, dead=dead))) != token:
        if _is_alive(database, owner):
            time.sleep(_SECONDS_BETWEEN_LOOKS)
        else:
            dead = owner


def _leave(ours: Room) -> None:
    if not ours.has_switched:
        ours.empty()
        ours.write(lambda it: versioning.set_state(it, staging=None))


def delete_some(transaction: Transaction, statements: str, **parameters: Any) -> bool:
    """Says whether all is gone. Edges go first, since one table may have a million."""
    most, edges = NODES_PER_TRANSACTION, _EDGES_PER_NODE * NODES_PER_TRANSACTION
    return (
        counted(transaction, f"{statements}_edges", most=most, edges=edges, **parameters) < edges
        and counted(transaction, f"{statements}_nodes", most=most, **parameters) < most
    )


def counted(transaction: Transaction, name: str, **parameters: Any) -> int:
    return int(transaction.run(name, **parameters).records[0]["count"])


def batches(items: Iterable[T], times: int = 1) -> Iterator[list[T]]:
    remaining = iter(items)
    while batch := list(islice(remaining, times * NODES_PER_TRANSACTION)):
        yield batch


def edge_batches(edges: Iterable[Item]) -> Iterator[Row]:
    """Each end is named once to a batch, and so looked up once."""
    for batch in batches(edges, _EDGES_PER_NODE):
        places: dict[str, int] = {}
        rows = [
            (places.setdefault(start, len(places)), kind, places.setdefault(end, len(places)), rest)
            for start, kind, end, rest in batch
        ]
        yield {"ids": list(places), "rows": rows}
