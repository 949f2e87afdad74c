"""What holds for the whole store: the user's corrections and seeds, and the learner."""

import json
from collections.abc import Sequence
from dataclasses import asdict, astuple, dataclass

from crossfoot.core.corrections import CONCEPT_ROLES, Correction, Seeds
from crossfoot.graph.database import Transaction
from crossfoot.graph.schema import versioning

Corrections = tuple[Correction, ...]


@dataclass(frozen=True, slots=True)
class Corpus:
    """All that the learning phase depends on."""

    papers: dict[str, str]  # each id with its hash, in the order of the hashes
    seeds: Seeds | None
    corrections: Corrections


@dataclass(frozen=True, slots=True)
class Backlog:
    """What the scores don't reflect yet."""

    unlearned: bool  # papers or seeds have changed
    applied: Corrections
    corrections: Corrections

    @property
    def uncorrected(self) -> bool:
        return self.applied != self.corrections


def read_corpus(transaction: Transaction) -> Corpus:
    papers = {row["id"]: row["sha256"] for row in transaction.run("evidence/papers")}
    return Corpus(papers, _read_seeds(transaction), read_corrections(transaction))


def read_backlog(transaction: Transaction) -> Backlog:
    """It reads no paper, since every answer about scores asks for it."""
    (state,) = transaction.run("evidence/read_learned")
    applied = corrections = read_corrections(transaction)
    if state["corrections"] is not None:  # Without papers there is nothing to apply them to.
        applied = tuple(Correction(*fields) for fields in json.loads(state["corrections"]))
    return Backlog(state["unlearned"], applied, corrections)


def read_corrections(transaction: Transaction) -> Corrections:
    return tuple(_numbered_corrections(transaction).values())


def read_learner(transaction: Transaction) -> str | None:
    return next((row["learner"] for row in transaction.run("evidence/read_learner")), None)


def mark_unlearned(transaction: Transaction) -> None:
    transaction.run("evidence/mark_unlearned", unlearned=True)


def write_learner(transaction: Transaction, learner: str | None, applied: Corrections) -> None:
    """The last step of the learning phase."""
    transaction.run("evidence/write_learner", learner=learner, corrections=as_json(applied))
    transaction.run("evidence/mark_unlearned", unlearned=None)


def as_json(corrections: Corrections) -> str:
    return json.dumps([astuple(correction) for correction in corrections])


@versioning.locked_write
def write_seeds(transaction: Transaction, seeds: Seeds | None) -> None:
    """Stores the user's seeds. None goes back to the shipped seeds."""
    names = seeds and {role: seeds.get(role, []) for role in CONCEPT_ROLES}
    if names != _read_seeds(transaction):
        transaction.run("evidence/write_seeds", seeds=names)
        mark_unlearned(transaction)


def _read_seeds(transaction: Transaction) -> Seeds | None:
    for row in transaction.run("evidence/read_seeds"):
        return {role: row["seeds"][role] for role in CONCEPT_ROLES}
    return None


@versioning.locked_write
def add_corrections(transaction: Transaction, corrections: Sequence[Correction]) -> list[int]:
    """Stores corrections and returns their numbers. A repeated one moves to the end, and wins."""
    stored = _numbered_corrections(transaction)
    wanted = list(reversed(dict.fromkeys(reversed(corrections))))
    if list(stored.values())[-len(wanted) :] == wanted:
        return list(stored)[-len(wanted) :]
    repeated = [number for number, correction in stored.items() if correction in wanted]
    transaction.run("evidence/delete_corrections", numbers=repeated)
    numbered = dict(enumerate(wanted, start=max(stored, default=0) + 1))
    rows = [asdict(correction) | {"number": number} for number, correction in numbered.items()]
    transaction.run_in_batches("evidence/create_corrections", rows)
    return list(numbered)


@versioning.locked_write
def delete_correction(transaction: Transaction, number: int) -> bool:
    known = number in _numbered_corrections(transaction)
    transaction.run("evidence/delete_corrections", numbers=[number] if known else [])
    return known


def _numbered_corrections(transaction: Transaction) -> dict[int, Correction]:
    return {row.pop("number"): Correction(**row) for row in transaction.run("corrections")}
