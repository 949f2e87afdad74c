"""Results as scores, joined to the methods, datasets and metrics that papers share."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from crossfoot.core.documents import Document, Table
from crossfoot.core.results import Mention, Result, Setting
from crossfoot.core.rows import Row
from crossfoot.core.wording import as_number
from crossfoot.graph import ids
from crossfoot.graph.database import Transaction


@dataclass(frozen=True, slots=True)
class _Paper:
    id: str
    source: str
    shared_methods: set[str]  # the keys of those that mean something outside it


def write_results(transaction: Transaction, document_id: str, document: Document) -> None:
    roles, scores = _rows(document_id, document)
    transaction.run_in_batches("store/set_roles", roles)
    transaction.run_in_batches("store/create_scores", scores)
    summary = {
        "score_count": len(scores),
        "is_paper": bool(roles),
        "results_digest": results_digest(document_id, document),
    }
    transaction.run("store/update_document", id=document_id, properties=summary)


def results_digest(document_id: str, document: Document) -> str:
    """Tells whether learning changed anything in a paper, without reading its scores back."""
    return hashlib.sha256(ascii(_rows(document_id, document)).encode()).hexdigest()[:20]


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


def _concept(role: str, mention: Mention | None, paper: _Paper) -> Row | None:
    if mention is None:
        return None
    # Each paper's "Dataset 1" has a leaderboard of its own, which needs a name of its own.
    of_paper = mention.local and role != "method"
    name = f"{mention.name} ({paper.source})" if of_paper else mention.name
    return {
        "id": ids.concept_id(role, mention, paper.id),
        "key": mention.key,
        "local": mention.local,
        "mention": {
            "printed": mention.printed,
            "name": name,
            "origin": mention.origin,
            "own": mention.own if role == "method" else None,
        },
    }
