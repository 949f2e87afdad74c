"""Storing, replacing, reading and removing whole documents, each in one transaction."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Literal

from crossfoot.core.coverage import coverage_of
from crossfoot.core.documents import Document, Table, UnreadPage
from crossfoot.core.prose import paragraphs_of
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import decisions, evidence, formulas, prose, tables
from crossfoot.graph.records.read_warnings import warning_properties, warnings_from
from crossfoot.graph.schema import ids, versioning


@dataclass(frozen=True, slots=True)
class Stored:
    status: Literal["added", "replaced", "moved", "unchanged", "duplicate"]
    original: str | None = None  # the path of the same bytes, for a duplicate or a move
    deleted_old: bool = False  # an earlier version at this path is gone


@versioning.locked_write
def store(
    transaction: Transaction,
    document_id: str,
    path: str,
    document: Document,
    still_exists: Callable[[str], bool] = lambda path: True,
) -> Stored:
    """The same bytes from another path are a duplicate, or a move if no file is there any more."""
    found = transaction.run(
        "documents/documents_in_the_way", id=document_id, sha256=document.sha256
    )
    twin = next((row for row in found if row["sha256"] == document.sha256), None)
    has_old = any(row["id"] == document_id for row in found)
    if twin and twin["id"] == document_id:
        return Stored("unchanged")
    if twin and still_exists(twin["path"]):
        _remove(transaction, document_id)
        return Stored("duplicate", twin["path"], has_old)
    with ExitStack() as withdrawals:
        for row in found:
            withdrawals.enter_context(evidence.withdrawing_results(transaction, row["id"]))
            transaction.run("documents/delete_document", id=row["id"])
        create(transaction, document_id, path, document)
    if twin:
        return Stored("moved", twin["path"], has_old)
    return Stored("replaced" if has_old else "added", None, has_old)


@versioning.locked_write
def remove(transaction: Transaction, document_id: str) -> None:
    _remove(transaction, document_id)


@versioning.locked_write
def refresh(
    transaction: Transaction, document_id: str, analyse: Callable[[Document], None]
) -> None:
    """Derive anew from the stored tables. The cells stay, with any edge that a user gave them."""
    if (document := read_document(transaction, document_id)) is None:
        return  # Another command has just removed it.
    analyse(document)
    with evidence.withdrawing_results(transaction, document_id):
        transaction.run("formulas/delete_formulas", id=document_id)
        transaction.run("evidence/delete_results", id=document_id)
        _write_derived(transaction, document_id, document)


def read_table(database: Database, table_id: str) -> Table:
    """A table with its formulas, findings and queries."""
    return database.read(lambda transaction: formulas.read_table(transaction, table_id))


def read_page_labels(database: Database, document_id: str) -> list[str]:
    return [row["label"] for row in database.rows("documents/page_labels", id=document_id)]


def _remove(transaction: Transaction, document_id: str) -> None:
    with evidence.withdrawing_results(transaction, document_id):
        transaction.run("documents/delete_document", id=document_id)


def create(transaction: Transaction, document_id: str, path: str, document: Document) -> None:
    properties = _properties(document) | {"id": document_id, "path": path}
    transaction.run("documents/create_document", properties=properties, text=document.text)
    prose.write_prose(transaction, document_id, document)
    tables.write_tables(transaction, document_id, document.tables)
    _write_derived(transaction, document_id, document)


def _write_derived(transaction: Transaction, document_id: str, document: Document) -> None:
    formulas.write_formulas(transaction, document_id, document.tables)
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
    }
    transaction.run("documents/update_document", id=document_id, properties=derived | results)
    decisions.reapply(transaction, document_id)


def _properties(document: Document) -> Row:
    return {
        "source": document.source,
        "sha256": document.sha256,
        "title": document.title,
        "page_count": document.page_count,
        "unread_pages": [unread.page for unread in document.unread_pages],
        "unread_reasons": [unread.reason for unread in document.unread_pages],
        "page_labels": document.page_labels,
        "read_for_format": versioning.SCHEMA_VERSION,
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
