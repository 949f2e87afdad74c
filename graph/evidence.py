"""Results as scores, joined to the methods, datasets and metrics that papers share."""

import hashlib
from collections.abc import Iterator

from crossfoot.core.documents import Document, Table
from crossfoot.core.results import Mention, Result, Setting
from crossfoot.core.rows import Row
from crossfoot.core.wording import as_number
from crossfoot.graph import ids
from crossfoot.graph.database import Transaction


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
    for position, table in enumerate(document.tables):
        table_id = ids.table_id(document_id, position)
        scores += _score_rows(table, table_id, document_id, document.source)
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


def _score_rows(table: Table, table_id: str, document_id: str, source: str) -> Iterator[Row]:
    for position, result in enumerate(table.results):
        yield {
            "cell": ids.cell_id(table_id, result.cell),
            "properties": _score_properties(result) | {"id": f"{table_id}/score:{position}"},
            "method": _concept("method", result.method, document_id, source),
            "dataset": _concept("dataset", result.dataset, document_id, source),
            "metric": _concept("metric", result.metric, document_id, source),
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
    }


def _concept(role: str, mention: Mention | None, document_id: str, source: str) -> Row | None:
    if mention is None:
        return None
    # Each paper's "Dataset 1" has a leaderboard of its own, which needs a name of its own.
    name = f"{mention.name} ({source})" if mention.local and role != "method" else mention.name
    return {
        "id": ids.concept_id(role, mention, document_id),
        "key": mention.key,
        "local": mention.local,
        "mention": {
            "printed": mention.printed,
            "name": name,
            "origin": mention.origin,
            "own": mention.own if role == "method" else None,
        },
    }
