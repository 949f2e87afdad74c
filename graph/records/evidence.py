"""Results as scores, joined to the methods, datasets and metrics that papers share."""

import hashlib
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from crossfoot.core.documents import Document, Table
from crossfoot.core.numbers import as_number
from crossfoot.core.results import ConceptName, Result, Setting
from crossfoot.core.rows import Row
from crossfoot.graph.database import Database, Transaction
from crossfoot.graph.records import knowledge
from crossfoot.graph.schema import ids, versioning

_LONGEST_NAME = 1000  # Names and keys are indexed, and Neo4j refuses some thousand bytes.


@dataclass(frozen=True, slots=True)
class _Paper:
    id: str
    source: str
    shared_methods: set[str]  # the keys of those that mean something outside it


@dataclass(frozen=True, slots=True)
class Revision:
    """A stored paper with its results found anew."""

    id: str
    paper: Document
    terms: set[str]  # all that a correction could match in it


@contextmanager
def withdrawing_results(transaction: Transaction, document_id: str) -> Iterator[None]:
    """Wraps the deletion of a document's results, and then deletes concepts that none uses."""
    used = []
    for stored in transaction.run("evidence/results_summary", id=document_id):
        if stored["is_paper"]:
            knowledge.mark_unlearned(transaction)
        if stored["score_count"]:
            used = transaction.run("evidence/tally_concepts", id=document_id, sign=-1).records
    yield
    if used:
        transaction.run("evidence/delete_unused_concepts", ids=[row["id"] for row in used])


def is_paper(transaction: Transaction, document_id: str) -> bool:
    return any(it["is_paper"] for it in transaction.run("evidence/results_summary", id=document_id))


def is_current(transaction: Transaction, document_id: str, paper: Document) -> bool:
    """Whether the stored results are those of `paper`."""
    rows = transaction.run("evidence/results_summary", id=document_id)
    return all(it["results_digest"] == _digest(_rows(document_id, paper)) for it in rows)


def write_results(transaction: Transaction, document_id: str, document: Document) -> Row:
    """Returns the properties that sum them up, for the caller to put on the document."""
    roles, scores = rows = _rows(document_id, document)
    if roles:
        transaction.run_in_batches("evidence/set_roles", roles)
        knowledge.mark_unlearned(transaction)
    if scores:
        transaction.run_in_batches("evidence/create_scores", scores)
        transaction.run("evidence/tally_concepts", id=document_id, sign=1)
    return {"score_count": len(scores), "is_paper": bool(roles), "results_digest": _digest(rows)}


def revise(transaction: Transaction, revisions: list[Revision]) -> None:
    """Rewrites those results that have changed."""
    for it in revisions:
        if not is_current(transaction, it.id, it.paper):
            with withdrawing_results(transaction, it.id):
                transaction.run("evidence/delete_results", id=it.id)
                summary = write_results(transaction, it.id, it.paper)
            transaction.run("documents/update_document", id=it.id, properties=summary)
    terms = [{"id": it.id, "hashes": _hashes(it.terms)} for it in revisions]
    transaction.run_in_batches("evidence/write_terms", terms)


def papers_with_terms(database: Database, terms: Iterable[str]) -> list[str]:
    return [row["id"] for row in database.rows("evidence/papers_with_terms", terms=_hashes(terms))]


@versioning.locked_write
def recount_concepts(transaction: Transaction) -> None:
    """Mends the tallies, where someone has deleted scores with Cypher of their own."""
    transaction.run("evidence/recount_concepts")


def _hashes(terms: Iterable[str]) -> list[int]:
    """Two terms with one hash only cost a paper that is revised in vain."""
    return sorted({zlib.crc32(term.encode("utf-8", "surrogatepass")) >> 1 for term in terms})


def _digest(rows: tuple[list[Row], list[Row]]) -> str:
    """Tells whether learning changed anything in a paper, without reading its scores back."""
    return hashlib.sha256(ascii(rows).encode()).hexdigest()[:20]


def _rows(document_id: str, document: Document) -> tuple[list[Row], list[Row]]:
    roles: list[Row] = []
    scores: list[Row] = []
    methods = (result.method for table in document.tables for result in table.results)
    paper = _Paper(document_id, document.source, {it.key for it in methods if it and not it.local})
    for position, table in enumerate(document.tables):
        table_id = ids.table_id(document_id, position)
        scores += _score_rows(table, table_id, paper)
        roles += (
            {"cell": ids.cell_id(table_id, it.ref), "role": it.role, "derived": it.derived or None}
            for it in table.cells
            if it.role or it.derived
        )
    return roles, scores


def size_labels(setting: Setting) -> list[str]:
    """A property can't hold pairs, so a size is stored as `training=80%`."""
    return [f"{facet}={value}" for facet, value in setting.sizes]


def size_from_label(label: str) -> tuple[str, str]:
    facet, _, value = label.partition("=")
    return facet, value


def _score_rows(table: Table, table_id: str, paper: _Paper) -> Iterator[Row]:
    for position, result in enumerate(table.results):
        method = result.method
        # A method in its paper's ablation is still that method, but not what others would quote.
        is_variant = bool(method and method.local and method.key in paper.shared_methods)
        if method and is_variant:
            method = replace(method, local=False)
        identity = {"id": f"{table_id}/score:{position}", "variant": is_variant}
        yield {
            "cell": ids.cell_id(table_id, result.cell),
            "properties": _score_properties(result) | identity,
            "method": _concept("method", method, paper),
            "dataset": _concept("dataset", result.dataset, paper),
            "metric": _concept("metric", result.metric, paper),
        }


def _score_properties(result: Result) -> Row:
    printed = format(result.score, "f")
    decimals = len(printed.partition(".")[2])
    return {
        "value": as_number(result.score),
        "printed": printed,
        "spread": None if result.spread is None else as_number(result.spread),
        "common_value": float(result.score * result.scale),
        "common_step": result.scale / 10**decimals,
        "higher_is_better": result.higher_is_better,
        "setting": result.setting.text,
        "departures": result.setting.departures,
        "sizes": size_labels(result.setting),
        "training": dict(result.setting.sizes).get("training"),
    }


def _concept(role: str, mention: ConceptName | None, paper: _Paper) -> Row | None:
    if mention is None:
        return None
    # Each paper's "Dataset 1" has a leaderboard of its own, which needs a name of its own.
    of_paper = mention.local and role != "method"
    name = f"{mention.name} ({paper.source})" if of_paper else mention.name
    return {
        "id": ids.concept_id(role, mention, paper.id),
        "key": mention.key[:_LONGEST_NAME],
        "local": mention.local,
        "mention": {
            "printed": mention.printed,
            "name": name[:_LONGEST_NAME],
            "origin": mention.origin,
            "own": mention.own if role == "method" else None,
            "citation": mention.citation,
        },
    }
