"""Papers with given results, stored without the evidence model, for the tests of the queries."""

from decimal import Decimal

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.results import ConceptName, Result, Setting
from crossfoot.graph.records import documents
from crossfoot.graph.schema import ids
from crossfoot.model.evidence.identity.names import concept_key

DEV = Setting("dev", departures=("dev",))


def sized(facet, value):
    return Setting(f"{facet} {value}", sizes=((facet, value),))


def score(method, printed, dataset="Harbour", metric="Accuracy", higher=True, own=False, **rest):
    return {
        "method": ConceptName(
            method, method, concept_key("method", method), local=method == "Ours", own=own
        ),
        "dataset": ConceptName(
            dataset, dataset, concept_key("dataset", dataset), local=dataset == "Toy"
        ),
        "metric": ConceptName(metric, metric, concept_key("metric", metric)),
        "score": Decimal(printed),
        "higher_is_better": higher,
        **rest,
    }


def store_paper(database, source, *tables):
    """Each table is a list of scores."""
    document = Document(source, sha256=source)
    for page, scores in enumerate(tables, start=1):
        cells = [Cell(row, 0, str(it["score"])) for row, it in enumerate(scores)]
        results = [Result(cell.ref, **it) for cell, it in zip(cells, scores, strict=True)]
        document.tables.append(Table(cells, f"{source}#{page}", page=page, results=results))
    documents.store(database, ids.document_id(f"/{source}", source, 1), f"/{source}", document)
