"""Putting a new reading of a file in the place of the stored one, with what the user added."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from crossfoot.core.decisions import Fingerprints
from crossfoot.core.documents import Document
from crossfoot.core.errors import UsageError
from crossfoot.core.matching import Place, match_cells
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, TooLargeError, Transaction
from crossfoot.graph.records import documents, large_documents, staging, switching
from crossfoot.graph.schema import ids, versioning


def replace_reading(database: Database, document_id: str, path: str, new: Document) -> int:
    """Returns how many of the user's edges were lost, since their node is no longer there."""
    incoming = documents.Incoming(document_id, path, new)
    with suppress(TooLargeError):
        return _replace_at_once(database, incoming)
    with staging.room(database) as room:
        old = database.read(lambda it: _read_old(it, incoming))
        matches = match_cells(old.tables, new.tables)
        new_ids = dict(_new_ids(document_id, old, new, matches))

        def hand_over(transaction: Transaction) -> int:
            documents.require_stored(transaction, document_id, new)
            edges = transaction.run("documents/users_edges", id=document_id).records
            _translate_decisions(transaction, document_id, old, new, matches)
            return _join_again(transaction, edges, new_ids, "staging/elements")

        lost = documents.replace_in_batches(room, [document_id], incoming, hand_over)
    switching.finish(database)
    return lost


@versioning.locked_write
def _replace_at_once(transaction: Transaction, incoming: documents.Incoming) -> int:
    document_id, new = incoming.id, incoming.document
    large_documents.check_size(transaction, [document_id], new)
    old = _read_old(transaction, incoming)
    matches = match_cells(old.tables, new.tables)
    edges = transaction.run("documents/users_edges", id=document_id).records
    _translate_decisions(transaction, document_id, old, new, matches)
    documents.replace_at_once(transaction, [document_id], incoming)
    new_ids = dict(_new_ids(document_id, old, new, matches))
    return _join_again(transaction, edges, new_ids, "schema/elements")


def _read_old(transaction: Transaction, new: documents.Incoming) -> Document:
    old = documents.read_document(transaction, new.id)
    if old is None or old.sha256 != new.document.sha256:
        raise UsageError(f"Another command has removed or replaced {new.document.source}.")
    return old


def _translate_decisions(
    transaction: Transaction,
    document_id: str,
    old: Document,
    new: Document,
    matches: dict[Place, Place],
) -> None:
    """A fingerprint holds captions and labels as they were read, which a new reader may change."""
    decisions = transaction.run("decisions/of_document", id=document_id).records
    if not decisions:
        return
    texts = {text for row in decisions for text in row["texts"]}
    before, after = (
        Fingerprints({str(at): it for at, it in enumerate(reading.tables)}, texts)
        for reading in (old, new)
    )
    old_place = {now: was for was, now in matches.items()}
    translation = {}
    for position, table in enumerate(new.tables):
        for ref in {it.cell for it in table.formulas} | {it.cell for it in table.queries}:
            if (was := old_place.get((position, ref))) and (
                now := after.of_figure(str(position), ref)
            ):
                translation[before.of_figure(str(was[0]), was[1])] = now
        for formula in table.formulas:
            places = [old_place.get((position, ref), (-1, "")) for ref in formula.refs]
            (old_table, result), *operands = places
            if old_table >= 0 and all(at == old_table for at, _ in operands):
                pairs = zip(formula.operands, operands, strict=True)
                as_it_was = replace(
                    formula,
                    cell=result,
                    operands=tuple(replace(operand, cell=ref) for operand, (_, ref) in pairs),
                )
                if now := after.of(str(position), formula):
                    translation[before.of(str(old_table), as_it_was)] = now
    rows = [
        {"number": row["number"], "prints": [translation.get(it, it) for it in row["fingerprints"]]}
        for row in decisions
    ]
    transaction.run_in_batches("decisions/set_fingerprints", rows)


def _new_ids(
    document_id: str, old: Document, new: Document, matches: dict[Place, Place]
) -> Iterator[tuple[str, str]]:
    """A table goes where most of its cells went."""
    for (was, old_ref), (now, ref) in matches.items():
        before, after = ids.table_id(document_id, was), ids.table_id(document_id, now)
        yield ids.cell_id(before, old_ref), ids.cell_id(after, ref)
    moves = Counter((was, now) for (was, _), (now, _) in matches.items())
    for (was, now), _ in reversed(moves.most_common()):
        yield ids.table_id(document_id, was), ids.table_id(document_id, now)
    for kind, olds, news in (
        ("paragraph", [it.text for it in old.paragraphs], [it.text for it in new.paragraphs]),
        ("reference", [it.text for it in old.references], [it.text for it in new.references]),
    ):
        places: dict[str, list[int]] = {}
        for at in reversed(range(len(news))):
            places.setdefault(news[at], []).append(at)
        for at, text in enumerate(olds):
            if places.get(text):
                yield f"{document_id}/{kind}:{at}", f"{document_id}/{kind}:{places[text].pop()}"


def _join_again(
    transaction: Transaction, edges: list[Row], new_ids: dict[str, str], lookup: str
) -> int:
    def new_id(end: Row) -> str | None:
        return str(end["id"]) if end["keeps_id"] else new_ids.get(end["id"])

    wanted = [new_id(end) for edge in edges for end in edge["ends"] if end["id"]]
    found = {it["id"]: it["element"] for it in transaction.run(lookup, ids=wanted)}
    for edge in edges:
        edge["elements"] = [
            found.get(new_id(end)) if end["id"] else end["element"] for end in edge["ends"]
        ]
    kept = [edge for edge in edges if all(edge["elements"])]
    transaction.run_in_batches("documents/create_users_edges", kept)
    return len(edges) - len(kept)
