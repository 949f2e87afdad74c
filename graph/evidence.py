"""Results as scores, joined to the methods, datasets and metrics that papers share."""

from collections.abc import Iterator

from crossfoot.core.documents import Table
from crossfoot.core.results import Mention, Result, Setting
from crossfoot.core.rows import Row
from crossfoot.core.wording import as_number
from crossfoot.graph import ids
from crossfoot.graph.database import Transaction


def write_results(transaction: Transaction, document_id: str, tables: list[Table]) -> None:
    scores: list[Row] = []
    roles: list[Row] = []
    for position, table in enumerate(tables):
        table_id = ids.table_id(document_id, position)
        scores += _score_rows(table, table_id, document_id)
        roles += (
            {"cell": ids.cell_id(table_id, cell.ref), "role": cell.role}
            for cell in table.cells
            if cell.role
        )
    transaction.run_in_batches("store/set_roles", roles)
    transaction.run_in_batches("store/create_scores", scores)


def size_labels(setting: Setting) -> list[str]:
    """A property can't hold pairs, so a size is stored as `training=80%`."""
    return [f"{facet}={value}" for facet, value in setting.sizes]


def size_from_label(label: str) -> tuple[str, str]:
    facet, _, value = label.partition("=")
    return facet, value


def _score_rows(table: Table, table_id: str, document_id: str) -> Iterator[Row]:
    for position, result in enumerate(table.results):
        yield {
            "cell": ids.cell_id(table_id, result.cell),
            "properties": _score_properties(result) | {"id": f"{table_id}/score:{position}"},
            "method": _concept("method", result.method, document_id),
            "dataset": _concept("dataset", result.dataset, document_id),
            "metric": _concept("metric", result.metric, document_id),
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


def _concept(role: str, mention: Mention | None, document_id: str) -> Row | None:
    if mention is None:
        return None
    return {
        "id": ids.concept_id(role, mention, document_id),
        "key": mention.key,
        "local": mention.local,
        "mention": {"printed": mention.printed, "name": mention.name, "origin": mention.origin},
    }
