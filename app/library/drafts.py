"""The drafts of one report in the graph: what was decided, and the user's word on it."""

from collections.abc import Collection, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import pairwise

from crossfoot.core.errors import UsageError
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import documents
from crossfoot.graph.schema import versioning
from crossfoot.library import corpus
from crossfoot.library.corpus.drafts import put_in_order
from crossfoot.library.lookup import find_document
from crossfoot.output.terminal import counted
from crossfoot.pipeline.stages import Options, analyse


def previous_draft(database: Database, document_id: str) -> Row | None:
    """The `id`, `source` and `path` of the draft that a stored document comes after."""
    return next(iter(database.rows("drafts/previous", id=document_id)), None)


def tell(database: Database, rows: Sequence[Row]) -> None:
    """Say in the notes of an ingest's rows which of its documents are drafts, by their `id`."""
    linked = {it for row in database.rows("drafts/edges") for it in row.values()}
    told = [row for row in rows if row.get("id") in linked]
    summary = database.rows("decisions/summary").records if told else []
    applying = {row["id"]: row["applying"] for row in summary}
    for row in told:
        chain = database.rows("drafts/chain", id=row["id"]).records
        at = next((at for at, it in enumerate(chain) if it["id"] == row["id"]), 0)
        if chain[at + 1 :]:
            note = f"an earlier draft of {chain[-1]['source']}"
        elif at:
            count = applying.get(row["id"])
            kept = f", with {counted(count, 'decision')}" if count else ""
            note = f"a new draft of {chain[at - 1]['source']}{kept}"
        else:
            continue  # Another command has just removed the others.
        row["note"] = "; ".join(filter(None, (row["note"], note)))


def link(database: Database, old: str, new: str) -> None:
    """Say that the document `new` is a later draft of `old`, whatever their content and dates."""
    pair = [find_document(database, it)["id"] for it in (old, new)]
    if pair[0] == pair[1]:
        raise UsageError(f"{old} and {new} are the same document.")
    _link(database, *pair)
    corpus.update(database)


def unlink(database: Database, source: str) -> None:
    """Say that a document is no draft of those that it is linked with."""
    rejected_in = _unlink(database, find_document(database, source))
    derive = partial(analyse, options=Options(knowledge=corpus.stored_knowledge(database)))
    for document_id in rejected_in:  # A rejected formula isn't stored, so it is found anew.
        documents.refresh(database, document_id, derive)
    corpus.update(database)


@versioning.locked_write
def _link(transaction: Transaction, old: str, new: str) -> None:
    ids = {row["id"] for it in (old, new) for row in transaction.run("drafts/chain", id=it)}
    overruled = [
        row["id"]
        for row in _said_among(transaction, ids)
        if not row["linked"] or {row["old"], row["new"]} == {old, new}
    ]
    _say(transaction, overruled, [{"old": old, "new": new, "linked": True}])


@versioning.locked_write
def _unlink(transaction: Transaction, document: Row) -> list[str]:
    """Gives the documents that have lost a rejection."""
    chain = transaction.run("drafts/chain", id=document["id"]).records
    others = [it for it in chain if it["id"] != document["id"]]
    if not others:
        raise UsageError(f"{document['source']} isn't linked with another draft.")
    said = _said_among(transaction, {it["id"] for it in chain})
    overruled = [it["id"] for it in said if document["id"] in (it["old"], it["new"])]
    rows = [{"old": it["id"], "new": document["id"], "linked": False} for it in others]
    if overruled:  # The others may have been joined only through this one.
        rows += ({"old": a["id"], "new": b["id"], "linked": True} for a, b in pairwise(others))
    one, rest = (
        [it[key] for it in its for key in ("id", "sha256")] for its in ([document], others)
    )
    lost = transaction.run("decisions/disinherit", one=one, others=rest)
    _say(transaction, overruled, rows)
    return [row["id"] for row in lost]


def _said_among(transaction: Transaction, ids: Collection[str]) -> list[Row]:
    return [it for it in transaction.run("drafts/links") if it["old"] in ids and it["new"] in ids]


def _say(transaction: Transaction, overruled: list[str], rows: list[Row]) -> None:
    transaction.run("drafts/delete_links", ids=overruled)
    transaction.run_in_batches("drafts/create_links", rows, made=datetime.now(UTC).isoformat())
    put_in_order(transaction)
