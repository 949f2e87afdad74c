"""Storing, replacing, reading and removing whole documents.

Each write is one transaction if it can be, and else is staged and then switched to.
"""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Literal, TypeVar

from crossfoot.core.coverage import coverage_of
from crossfoot.core.documents import Document, Table, UnreadPage
from crossfoot.core.errors import DatabaseError
from crossfoot.core.prose import paragraphs_of
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, TooLargeError, Transaction
from crossfoot.graph.records import (
    decisions,
    evidence,
    formulas,
    large_documents,
    prose,
    staging,
    switching,
    tables,
)
from crossfoot.graph.records.read_warnings import warning_properties, warnings_from
from crossfoot.graph.schema import ids, versioning

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Stored:
    status: Literal["added", "replaced", "moved", "unchanged", "duplicate"]
    original: str | None = None  # the path of the same bytes, for a duplicate or a move
    deleted_old: bool = False  # an earlier version at this path is gone


@dataclass(frozen=True, slots=True)
class Incoming:
    id: str
    path: str
    document: Document


def store(
    database: Database,
    document_id: str,
    path: str,
    document: Document,
    still_exists: Callable[[str], bool] = lambda path: True,
) -> Stored:
    """The same bytes from another path are a duplicate, or a move if no file is there any more."""
    incoming = Incoming(document_id, path, document)
    with suppress(TooLargeError):
        return _store_at_once(database, incoming, still_exists)
    with staging.room(database) as room:
        plan = room.write(lambda it: _plan(it, incoming, still_exists))
        stored, old, new = plan
        if old or new:
            replace_in_batches(
                room, old, new, lambda it: _require(_plan(it, incoming, still_exists) == plan)
            )
    switching.finish(database)
    return stored


@versioning.locked_write
def _store_at_once(
    transaction: Transaction, incoming: Incoming, still_exists: Callable[[str], bool]
) -> Stored:
    stored, old, new = _plan(transaction, incoming, still_exists)
    replace_at_once(transaction, old, new)
    return stored


def _plan(
    transaction: Transaction, new: Incoming, still_exists: Callable[[str], bool]
) -> tuple[Stored, list[str], Incoming | None]:
    """What comes of it, the documents that go, and the one that is written."""
    sha256 = new.document.sha256
    found = transaction.run("documents/documents_in_the_way", id=new.id, sha256=sha256)
    twin = next((row for row in found if row["sha256"] == sha256), None)
    old = [row["id"] for row in found]
    has_old = new.id in old
    if not twin:
        return Stored("replaced" if has_old else "added", None, has_old), old, new
    if twin["id"] == new.id:
        return Stored("unchanged"), [], None
    if still_exists(twin["path"]):
        return Stored("duplicate", twin["path"], has_old), [new.id] if has_old else [], None
    return Stored("moved", twin["path"], has_old), old, new


def remove(database: Database, document_id: str) -> None:
    with suppress(TooLargeError):
        return versioning.locked_write(replace_at_once)(database, [document_id], None)
    with staging.room(database) as room:
        replace_in_batches(room, [document_id], None, lambda _: None)
    return switching.finish(database)


def replace_at_once(transaction: Transaction, old: list[str], new: Incoming | None) -> None:
    large_documents.check_size(transaction, old, new.document if new else None)
    with ExitStack() as withdrawals:
        for document_id in old:
            withdrawals.enter_context(evidence.withdrawing_results(transaction, document_id))
            transaction.run("documents/delete_document", id=document_id)
        if new:
            create(transaction, new.id, new.path, new.document)


def replace_in_batches(
    room: staging.Room, old: list[str], new: Incoming | None, at_switch: Callable[[Transaction], T]
) -> T:
    """Begins the switch, in one transaction with `at_switch`. The caller finishes it."""
    steps = staging.Steps(room)
    if new:
        properties = _properties(new.document) | {"id": new.id, "path": new.path}
        large_documents.stage(room, properties, new.document)
        large_documents.plan_adoption(steps, new.id, old)
        _write_results_and_counts(steps, new.id, new.document)
    had_results = room.write(lambda it: any(evidence.is_paper(it, one) for one in old))
    large_documents.plan_swap(steps, new.id if new else None, old, had_results)
    return room.begin_switch("steps", at_switch)


def refresh(database: Database, document_id: str, analyse: Callable[[Document], None]) -> None:
    """Derive anew from the stored tables. The cells stay, with any edge that a user gave them."""
    with suppress(TooLargeError):
        return _refresh_at_once(database, document_id, analyse)
    with staging.room(database) as room:
        if document := database.read(lambda it: read_document(it, document_id)):
            results = large_documents.formula_cells(document_id, document)
            analyse(document)
            steps = staging.Steps(room)
            large_documents.plan_new_formulas(steps, document_id, document, results)
            _write_results_and_counts(steps, document_id, document)
            had_results = room.write(lambda it: evidence.is_paper(it, document_id))
            large_documents.plan_return(steps, document_id, had_results)
            room.begin_switch("steps", lambda it: require_stored(it, document_id, document))
    return switching.finish(database)


@versioning.locked_write
def _refresh_at_once(
    transaction: Transaction, document_id: str, analyse: Callable[[Document], None]
) -> None:
    large_documents.check_size(transaction, [document_id])
    if (document := read_document(transaction, document_id)) is None:
        return  # Another command has just removed it.
    analyse(document)
    large_documents.check_size(transaction, [], document)
    with evidence.withdrawing_results(transaction, document_id):
        transaction.run("formulas/delete_formulas", id=document_id)
        transaction.run("evidence/delete_results", id=document_id)
        _write_derived(transaction, document_id, document)


def require_stored(transaction: Transaction, document_id: str, document: Document) -> None:
    rows = transaction.run("documents/file_of", id=document_id)
    _require(any(row["sha256"] == document.sha256 for row in rows))


def _require(is_as_it_was: bool) -> None:
    if not is_as_it_was:
        raise DatabaseError("Another command has changed that document meanwhile: try again.")


def read_table(database: Database, table_id: str) -> Table:
    """A table with its formulas, findings and queries."""
    return database.read(lambda transaction: formulas.read_table(transaction, table_id))


def read_page_labels(database: Database, document_id: str) -> list[str]:
    return [row["label"] for row in database.rows("documents/page_labels", id=document_id)]


def create(transaction: Transaction, document_id: str, path: str, document: Document) -> None:
    properties = _properties(document) | {"id": document_id, "path": path}
    transaction.run("documents/create_document", properties=properties, text=document.text)
    prose.write_prose(transaction, document_id, document)
    tables.write_tables(transaction, document_id, document.tables)
    _write_derived(transaction, document_id, document)


def _write_derived(transaction: Transaction, document_id: str, document: Document) -> None:
    formulas.write_formulas(transaction, document_id, document.tables)
    _write_results_and_counts(transaction, document_id, document)
    decisions.reapply(transaction, document_id)


def _write_results_and_counts(
    transaction: Transaction, document_id: str, document: Document
) -> None:
    """It only writes, so that it can be kept as steps of a switch."""
    results = evidence.write_results(transaction, document_id, document)
    coverage = coverage_of(document)
    derived = {
        "table_count": coverage.tables,
        "formula_count": coverage.formulas,
        "finding_count": coverage.findings,
        "query_count": coverage.queries,
        "number_count": coverage.numbers,
        "checked_count": coverage.numbers_checked,
        "rounding": document.rounding,
        "rounding_stated": document.rounding_stated,
        "outdated": None,
    }
    transaction.run("documents/update_document", id=document_id, properties=derived | results)


def _properties(document: Document) -> Row:
    return {
        "source": document.source,
        "sha256": document.sha256,
        "title": document.title,
        "page_count": document.page_count,
        "unread_pages": [unread.page for unread in document.unread_pages],
        "unread_reasons": [unread.reason for unread in document.unread_pages],
        "page_labels": document.page_labels,
        "read_for_format": versioning.READING_VERSION,
    } | warning_properties(document.warnings)


def read_document(transaction: Transaction, document_id: str) -> Document | None:
    for row in transaction.run("documents/read_document", id=document_id):
        stored = row["document"]
        table_ids = [ids.table_id(document_id, it) for it in range(stored["table_count"])]
        return Document(
            source=stored["source"],
            tables=[formulas.read_table(transaction, table_id) for table_id in table_ids],
            title=stored.get("title"),
            paragraphs=[*map(prose.paragraph_from, row["paragraphs"]), *paragraphs_of(row["text"])],
            references=list(map(prose.reference_from, row["references"])),
            page_labels=stored.get("page_labels", []),
            page_count=stored.get("page_count"),
            unread_pages=list(map(UnreadPage, stored["unread_pages"], stored["unread_reasons"])),
            warnings=warnings_from(stored),
            rounding=stored.get("rounding"),
            rounding_stated=stored.get("rounding_stated", False),
            sha256=stored["sha256"],
        )
    return None
