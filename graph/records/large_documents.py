"""Writing and removing, in batches, the documents that are too large for one transaction."""

from collections.abc import Iterator, Sequence
from itertools import chain

from crossfoot.core.documents import Document
from crossfoot.core.rows import Row
from crossfoot.graph.database import TooLargeError, Transaction
from crossfoot.graph.records import formulas, knowledge, prose, staging, tables
from crossfoot.graph.records.staging import Item, Room, Steps
from crossfoot.graph.records.switching import DELETE, REAPPLY, SWAP
from crossfoot.graph.schema import ids

# A cell with its edges takes up to 15 kB of a transaction's memory. A server that refuses even
# this many gets batches too.
LARGEST_AT_ONCE = 20_000
_LONGEST_KEY = 8000  # bytes, in an index
_ASIDE = "old:"


def size_of(document: Document) -> int:
    """In cells, and what costs as much."""
    return len(document.paragraphs) + sum(
        len(it.cells) + 2 * len(it.results) + sum(len(one.operands) for one in it.formulas) // 4
        for it in document.tables
    )


def check_size(transaction: Transaction, old: Sequence[str], new: Document | None = None) -> None:
    """Raises TooLargeError unless one transaction can delete the `old` and write the `new`."""
    size = staging.counted(transaction, "documents/size", ids=old) if old else 0
    if size + (size_of(new) if new else 0) > LARGEST_AT_ONCE:
        raise TooLargeError("The document is too large for one transaction.")


def stage(room: Room, properties: Row, document: Document) -> None:
    """All but its results, which lead to the concepts in the graph."""
    # Staged nodes aren't indexed by these, and the switch must not fail.
    keys = (properties["path"], document.source, *(it.id for it in document.tables))
    if any(len(it.encode("utf-8", "replace")) > _LONGEST_KEY for it in keys):
        raise TooLargeError("A name is too large to index.")
    document_id = properties["id"]
    others = list(_prose(document_id, document))
    nodes: list[Item] = [(["Document"], properties), *(([label], it) for label, it in others)]
    edges: list[Item] = [
        (document_id, f"HAS_{label.upper()}", it["id"], {}) for label, it in others
    ]
    placed = [(ids.table_id(document_id, at), it) for at, it in enumerate(document.tables)]
    room.load(
        chain(
            nodes,
            tables.table_nodes(document_id, document.tables),
            (node for name, it in placed for node in formulas.finding_nodes(it, name)),
        ),
        chain(
            edges,
            tables.table_edges(document_id, document.tables),
            _derived_edges(document_id, document),
        ),
    )


def _prose(document_id: str, document: Document) -> Iterator[tuple[str, Row]]:
    if document.text is not None:
        yield "Text", {"id": f"{document_id}/text", "text": document.text}
    for kind, nodes in prose.prose_nodes(document_id, document):
        yield from ((kind.title(), it) for it in nodes)


def _derived_edges(document_id: str, document: Document) -> Iterator[Item]:
    for position, table in enumerate(document.tables):
        table_id = ids.table_id(document_id, position)
        yield from formulas.formula_edges(table, table_id)
        yield from formulas.finding_edges(table, table_id)


def plan_adoption(steps: Steps, new: str, old: Sequence[str]) -> None:
    """After these steps the staged nodes are found by their ids, but not yet by their labels."""
    if new in old:
        steps.repeat("switch/set_aside", id=new, prefix=_ASIDE)
    steps.repeat("switch/adopt")


def plan_swap(steps: Steps, new: str | None, old: Sequence[str], had_results: bool) -> None:
    going = [_ASIDE + it if it == new else it for it in old]
    steps.run(SWAP, new=new, old=going)
    for document_id in going:
        steps.run(DELETE, id=document_id)
    _plan_end(steps, new, had_results)


def plan_new_formulas(steps: Steps, document_id: str, new: Document, results: set[str]) -> None:
    """In place, so the cells stay. `results` are the ids of the cells that had formulas."""
    steps.run("switch/hide_documents", ids=[document_id])
    for cells in staging.batches(sorted(results | formula_cells(document_id, new))):
        steps.repeat("switch/delete_formula_edges", ids=cells)
    steps.repeat("switch/delete_derived_nodes", id=document_id)
    placed = [(ids.table_id(document_id, at), it) for at, it in enumerate(new.tables)]
    edges = (edge for name, it in placed for edge in formulas.formula_edges(it, name))
    for batch in staging.edge_batches(edges):
        steps.run("switch/create_edges", **batch)
    formulas.write_findings(steps, dict(placed))


def plan_return(steps: Steps, document_id: str, had_results: bool) -> None:
    steps.run("switch/show_document", id=document_id)
    _plan_end(steps, document_id, had_results)


def formula_cells(document_id: str, document: Document) -> set[str]:
    return {
        ids.cell_id(ids.table_id(document_id, position), formula.cell)
        for position, table in enumerate(document.tables)
        for formula in table.formulas
    }


def _plan_end(steps: Steps, new: str | None, had_results: bool) -> None:
    if had_results:
        steps.run("evidence/recount_concepts")
        knowledge.mark_unlearned(steps)
    if new:
        steps.run(REAPPLY, id=new)
