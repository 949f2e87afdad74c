"""Putting what was staged in its place, a transaction at a time.

All that a switch needs is in the graph, so any command can go on with it, and several at once.
Meanwhile nothing else is written, and `graph.waiting` keeps crossfoot's readers from answering.
"""

import json
from contextlib import suppress

from crossfoot.core.errors import DatabaseError
from crossfoot.graph.database import Database, TooLargeError, Transaction
from crossfoot.graph.records import decisions, staging
from crossfoot.graph.records.staging import counted, delete_some
from crossfoot.graph.schema import versioning

# The steps that are more than one statement.
SWAP, DELETE, REAPPLY = "swap", "delete", "reapply"

_BYTES_PER_LABEL = 3000  # of the heap, with room to spare
_SMALL_HEAP = 2**28


def finish(database: Database) -> None:
    switch = _Switch(database)
    while True:
        try:
            if not database.write(switch.advance):
                return
        except TooLargeError:
            if not switch.ask_for_less():
                raise


def labels_per_transaction(database: Database) -> int:
    heap = _SMALL_HEAP
    with suppress(DatabaseError):  # A server may keep its size from this user.
        heap = database.write(lambda it: counted(it, "switch/heap"))
    return heap // _BYTES_PER_LABEL


class _Switch:
    def __init__(self, database: Database) -> None:
        self._labels = labels_per_transaction(database)
        self._reapplies = True
        self._step: str | None = None

    def advance(self, transaction: Transaction) -> bool:
        """Says whether a switch was under way."""
        state, most = versioning.lock_any_format(transaction), staging.NODES_PER_TRANSACTION
        match state.get("switching"):
            case None:
                return False
            case "remove_old":  # A restore starts here.
                if delete_some(transaction, "switch/delete", id=""):
                    versioning.set_state(transaction, switching="adopt_staged")
            case "adopt_staged":
                if counted(transaction, "backup/adopt_staged", most=most) < most:
                    versioning.set_state(transaction, switching=None)
            case _:
                if not (steps := transaction.run("switch/next_step").records):
                    versioning.set_state(transaction, switching=None)
                elif self._take(transaction, **steps[0]):
                    transaction.run("staging/discard_step")
        return True

    def ask_for_less(self) -> bool:
        """A switch must end, even if a rejection in a huge table has to lapse for it."""
        if self._step == SWAP and self._labels > staging.NODES_PER_TRANSACTION:
            self._labels //= 2
            return True
        if self._step == REAPPLY and self._reapplies:
            self._reapplies = False
            return True
        return False

    def _take(self, transaction: Transaction, name: str, parameters: str, repeats: bool) -> bool:
        """Says whether the step is done."""
        self._step, given, most = name, json.loads(parameters), staging.NODES_PER_TRANSACTION
        if name == SWAP:
            return self._swap(transaction, **given)
        if name == DELETE:
            return delete_some(transaction, "switch/delete", **given)
        if repeats:
            return counted(transaction, name, most=most, **given) < most
        if name != REAPPLY:
            transaction.run(name, **given)
        elif self._reapplies:
            decisions.reapply(transaction, given["id"])
        return True

    def _swap(self, transaction: Transaction, new: str | None, old: list[str]) -> bool:
        """One transaction if the heap allows. If not, a Document is still whole at all times."""
        left = self._labels - counted(transaction, "switch/show", id=new, most=self._labels)
        if not left:
            return False
        transaction.run("switch/show_document", id=new)
        transaction.run("switch/hide_documents", ids=old)
        return counted(transaction, "switch/hide", ids=old, most=left) < left
