"""What holds for the whole store: the user's corrections and seeds, and the learner."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass

from crossfoot.core.corrections import CONCEPT_ROLES, Correction, Seeds
from crossfoot.graph.database import Database, Transaction


@dataclass(frozen=True, slots=True)
class Corpus:
    """All that the learning phase depends on, and what it last gave."""

    papers: dict[str, str]  # each id with its hash, in the order of the hashes
    seeds: Seeds | None
    corrections: tuple[Correction, ...]
    learner: str | None
    learned_from: str | None

    @property
    def is_learned(self) -> bool:
        return self.learned_from == (self.digest if self.papers else None)

    @property
    def digest(self) -> str:
        basis = (list(self.papers.values()), self.seeds, self.corrections)
        return hashlib.sha256(ascii(basis).encode()).hexdigest()


def read_corpus(transaction: Transaction) -> Corpus:
    (state,) = transaction.run("store/read_learning")
    return Corpus(
        papers={row["id"]: row["sha256"] for row in transaction.run("store/papers")},
        seeds=state["seeds"] and {role: state["seeds"][role] for role in CONCEPT_ROLES},
        corrections=tuple(_numbered_corrections(transaction).values()),
        learner=state["learner"],
        learned_from=state["learned_from"],
    )


def write_seeds(database: Database, seeds: Seeds | None) -> None:
    """None goes back to the shipped seeds."""
    names = seeds and {role: seeds.get(role, []) for role in CONCEPT_ROLES}
    database.write(lambda it: (it.run("store/lock"), it.run("store/write_seeds", seeds=names)))


def add_corrections(database: Database, corrections: Sequence[Correction]) -> list[int]:
    """Their numbers. One that is already stored moves to the end, where it overrules the others."""

    def work(transaction: Transaction) -> list[int]:
        transaction.run("store/lock")
        stored = _numbered_corrections(transaction)
        wanted = list(reversed(dict.fromkeys(reversed(corrections))))
        if list(stored.values())[-len(wanted) :] == wanted:
            return list(stored)[-len(wanted) :]
        repeated = [number for number, correction in stored.items() if correction in wanted]
        transaction.run("store/delete_corrections", numbers=repeated)
        numbered = dict(enumerate(wanted, start=max(stored, default=0) + 1))
        rows = [asdict(correction) | {"number": number} for number, correction in numbered.items()]
        transaction.run_in_batches("store/create_corrections", rows)
        return list(numbered)

    return database.write(work)


def delete_correction(database: Database, number: int) -> bool:
    def work(transaction: Transaction) -> bool:
        transaction.run("store/lock")
        known = number in _numbered_corrections(transaction)
        transaction.run("store/delete_corrections", numbers=[number] if known else [])
        return known

    return database.write(work)


def _numbered_corrections(transaction: Transaction) -> dict[int, Correction]:
    return {row.pop("number"): Correction(**row) for row in transaction.run("corrections")}
