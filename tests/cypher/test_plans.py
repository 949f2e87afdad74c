"""No statement scans for what an index could find. The planner goes by the graph's statistics."""

import runpy
from pathlib import Path

import pytest
from graph_reading import run_cypher
from query_plans import needless_scans, statements

from crossfoot.cypher.catalogue import statement

CORPUS = runpy.run_path(str(Path(__file__).parents[2] / "benchmarks" / "generated_corpus.py"))


def test_every_file_starts_from_an_index_or_lists_a_small_label(database, crossfoot, tmp_path):
    CORPUS["write_corpus"](tmp_path / "corpus", 40)
    crossfoot("ingest", tmp_path / "corpus", "--workers", 1)
    run_cypher(database, "CALL db.prepareForReplanning()")
    scans = {name: needless_scans(database, statement(name)) for name in statements()}
    assert {"top_methods", "evidence/create_scores", "decisions/attach"} <= scans.keys()
    assert {name: found for name, found in scans.items() if found} == {}


@pytest.mark.parametrize(
    "cypher",
    [
        "MATCH (it {id: $id}) RETURN it",
        "MATCH (it:Score) WHERE it.value = $value RETURN it",
        "MATCH (it:Crossfoot) WHERE it.id CONTAINS $part RETURN it",
        "MATCH (it:Document) WHERE $name IN [it.source, it.path] RETURN it",
        "MATCH (it:Method {key: $key}) RETURN it",
        "MATCH ()-[edge:OF_METHOD]->() RETURN edge.printed",
    ],
)
def test_the_check_finds_a_scan(database, cypher):
    assert needless_scans(database, cypher)
