"""Keeping the graph's documents in step with the user's files: ingest, remove and refresh."""

import os
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial

from crossfoot.core.corrections import Seeds
from crossfoot.core.documents import Document
from crossfoot.core.files import sha256_of
from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Row, Rows
from crossfoot.graph.database import Database, TooLargeError
from crossfoot.graph.records import documents, evidence, knowledge, staging
from crossfoot.graph.schema import ids, versioning
from crossfoot.library import corpus, drafts, rounding, uploads
from crossfoot.library.corpus import drafts as draft_stages
from crossfoot.library.lookup import find_documents, stored_path
from crossfoot.library.outcomes import Intake
from crossfoot.output.terminal import progress
from crossfoot.pipeline.inputs import InputFile
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options, Outcome, analyse

INGEST_COLUMNS = ["source", "status", "note", "path"]


def ingest(
    database: Database,
    files: Sequence[InputFile],
    reading: Reading,
    learn: bool = True,
    seeds: Seeds | None = None,
) -> Rows:
    """A row for each document, and for each refused file."""
    intake = Intake.of_files(database, files, reading.options.rounding)
    return ingest_taken(database, intake, reading, learn, seeds)


def ingest_uploads(
    database: Database, given: Iterable[tuple[str, bytes]], reading: Reading
) -> Rows:
    """Files that are given by name and content. A refused file or a second copy isn't kept."""
    intake = Intake.of_uploads(database, given, reading.options.rounding)
    return ingest_taken(database, intake, reading)


def ingest_taken(
    database: Database,
    intake: Intake,
    reading: Reading,
    learn: bool = True,
    seeds: Seeds | None = None,
) -> Rows:
    for file, refusal in intake.not_kept.items():
        reading.refuse(file, refusal.cause)
    try:
        return _ingest(database, intake, reading, learn, seeds)
    finally:
        intake.end()


def _ingest(
    database: Database, intake: Intake, reading: Reading, learn: bool, seeds: Seeds | None
) -> Rows:
    files = intake.files
    _prepare(database, seeds)
    # Before a document of an earlier release is replaced, its decisions must be able to follow.
    corpus.update(database, reading.reporter, draft_stages.STAGES)
    reading.options = replace(reading.options, knowledge=corpus.stored_knowledge(database))
    rows = _ingest_pass(database, files, reading, intake)
    # A copy's original may have been replaced later in the same pass, as when two files swap.
    if copies := [it for it in files if _has_lost_its_original(database, rows.get(it, []))]:
        rows |= _ingest_pass(database, copies, reading, intake)
    unchanged = [
        row for file in files for row in rows.get(file, []) if row["status"] == "unchanged"
    ]
    rounding.restate(database, unchanged, reading.options)
    corpus.update(
        database, reading.reporter, corpus.CORPUS_STAGES if learn else draft_stages.STAGES
    )
    drafts.tell(database, [row for its in rows.values() for row in its])
    records = []
    for file in (*files, *intake.not_kept):
        records += [{name: row.get(name) for name in INGEST_COLUMNS} for row in rows.get(file, [])]
        if refusal := reading.refusals.get(file):
            records.append(_row(file, file.path.name, "refused", refusal.cause))
    return Rows(INGEST_COLUMNS, records)


def _prepare(database: Database, seeds: Seeds | None) -> None:
    versioning.set_up(database)
    staging.sweep(database)
    if seeds is not None:
        knowledge.write_seeds(database, seeds or None)


def _ingest_pass(
    database: Database, files: Sequence[InputFile], reading: Reading, intake: Intake
) -> dict[InputFile, list[Row]]:
    stored = _stored_from(database, files)
    rows = {
        file: [_row(file, file.path.name, "unchanged")]
        for file in files
        if _is_unchanged(file, stored[file])
    }
    intake.settle(rows, {})
    with closing(reading.outcomes([file for file in files if file not in rows])) as outcomes:
        for file, outcome in outcomes:
            rows[file] = list(_store_file(database, file, outcome, stored[file], reading))
            intake.settle({file: rows[file]}, reading.refusals)
            if file in reading.refusals and not rows[file] and _stored_from(database, [file])[file]:
                kept = "the graph keeps the version that was ingested before"
                reading.reporter.say(f"{file.path}: {kept}")
    return rows


def _is_unchanged(file: InputFile, stored: list[Row]) -> bool:
    """Known without reading the file's tables."""
    if not (hashes := {row["sha256"] for row in stored}):
        return False
    try:
        return hashes == {sha256_of(file.path)}
    except OSError:
        return False  # The reader names the cause.


def _store_file(
    database: Database, file: InputFile, outcome: Outcome, earlier: list[Row], reading: Reading
) -> Iterator[Row]:
    path = stored_path(file.path)
    wanted = dict(_identified(path, outcome.documents))
    if outcome.refusal is None:  # After a bad line, a document that seems gone may be on it.
        for gone in (row for row in earlier if row["id"] not in wanted):
            documents.remove(database, gone["id"])
    for number, (document_id, document) in enumerate(wanted.items(), start=1):
        rounding.keep_stated(database, document_id, document, reading.options)
        dates = draft_stages.known_dates(database, document_id, document)
        try:
            stored = documents.store(database, document_id, path, document, os.path.exists)
        except TooLargeError:
            which = f"its document {number} of {len(wanted)}" if len(wanted) > 1 else "it"
            reading.refuse(file, f"{which}, or a name in it, is too large for the database")
            continue
        row = _row(file, document.source, stored.status, _note(stored))
        if stored.status not in ("unchanged", "duplicate"):
            password = reading.options.password
            draft_stages.record(database, document_id, document, file.path, dates, password)
            row["id"] = document_id
        yield row | {"sha256": document.sha256}


def _note(stored: documents.Stored) -> str | None:
    if stored.original is None:
        return None
    relation = "from" if stored.status == "moved" else "the same bytes as"
    deleted = "; its own earlier version was removed" if stored.deleted_old else ""
    return f"{relation} {uploads.shown(stored.original)}{deleted}"


def _identified(path: str, found: list[Document]) -> Iterator[tuple[str, Document]]:
    """Within an interchange file, documents go by name, so that inserting a line moves none."""
    seen: Counter[str] = Counter()
    for document in found:
        seen[document.source] += 1
        yield ids.document_id(path, document.source, seen[document.source]), document


def _has_lost_its_original(database: Database, rows: list[Row]) -> bool:
    hashes = (row["sha256"] for row in rows if row["status"] == "duplicate")
    return any(not database.rows("documents/documents_with_hash", sha256=it) for it in hashes)


def _stored_from(database: Database, files: Sequence[InputFile]) -> dict[InputFile, list[Row]]:
    paths = {file: stored_path(file.path) for file in files}
    rows = database.rows("documents/documents_at_paths", paths=sorted(set(paths.values())))
    at_path = group_by(rows, lambda row: row["path"])
    return {file: at_path[path] for file, path in paths.items()}


def _row(file: InputFile, source: str, status: str, note: str | None = None) -> Row:
    return {"source": source, "status": status, "note": note, "path": stored_path(file.path)}


def remove(database: Database, source: str) -> Rows:
    found = find_documents(database, source)
    for document in found:
        documents.remove(database, document["id"])
    uploads.release_unused(database)
    corpus.update(database)
    return Rows(["source", "path", "id"], found)


def refresh(database: Database, seeds: Seeds | None = None) -> int:
    """Returns how many documents there were."""
    _prepare(database, seeds)
    stored = database.rows("documents/document_ids")
    derive = partial(analyse, options=Options(knowledge=corpus.stored_knowledge(database)))
    with progress("Refreshing", len(stored)) as advance:
        for row in stored:
            documents.refresh(database, row["id"], derive)
            advance(1)
    evidence.recount_concepts(database)
    draft_stages.forget_sketches(database)
    corpus.update(database)
    return len(stored)
