"""Graphs of other formats.

`files/format-1.jsonl.gz` is what format 1 made of the example documents, with seeds and one
correction: a line for each node and each edge. It is never written again.
"""

import gzip
import json
from pathlib import Path

import pytest
from graph_reading import run_cypher, snapshot

from crossfoot.core.errors import DatabaseError
from crossfoot.graph import migrations
from crossfoot.graph.records import documents
from crossfoot.graph.schema import versioning
from crossfoot.output import terminal

FIRST_FORMAT = Path(__file__).parent / "files" / "format-1.jsonl.gz"
LINES = [json.loads(line) for line in gzip.decompress(FIRST_FORMAT.read_bytes()).splitlines()]
NODES = [it for it in LINES if "labels" in it]


@pytest.fixture
def first_format(database):
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    nodes = "UNWIND $rows AS it CREATE (n:$(it.labels)) SET n = it.properties"
    edges = """UNWIND $rows AS it MATCH (a:Crossfoot {id: it.from}), (b:Crossfoot {id: it.to})
        CREATE (a)-[e:$(it.type)]->(b) SET e = it.properties"""
    run_cypher(database, nodes, rows=NODES)
    run_cypher(database, edges, rows=[it for it in LINES if "type" in it])
    return database


def answer(crossfoot, *command):
    result = crossfoot(*command, "--json")
    assert "refresh" not in result.stderr
    return json.loads(result.stdout)


def test_the_first_format_opens_and_loses_nothing(first_format, crossfoot):
    run_cypher(first_format, "DROP INDEX crossfoot_name")
    assert "from format 1 to format 2" in crossfoot("documents").stderr
    assert "format" not in crossfoot("documents").stderr
    assert ("crossfoot_name",) in run_cypher(first_format, "SHOW INDEXES YIELD name")
    stored = dict(run_cypher(first_format, "MATCH (n) RETURN n.id, properties(n)"))
    assert stored["schema"]["version"] == versioning.SCHEMA_VERSION
    for node in (it["properties"] for it in NODES):
        kept = {name: it for name, it in node.items() if name not in ("version", "learned_from")}
        assert stored[node["id"]].items() >= kept.items()
    assert len(snapshot(first_format)) == len(LINES)
    best = answer(crossfoot, "top", "--dataset", "Orchard", "--metric", "accuracy", "-k", 1)
    assert [(it["method"], it["score"]) for it in best] == [("WickerNet", 72.4)]
    (finding,) = answer(crossfoot, "query", "findings")
    assert (finding["difference"], round(finding["share"], 2)) == (360, 0.02)


def test_a_migrated_graph_can_be_changed(first_format, crossfoot):
    assert answer(crossfoot, "conflicts") == []
    crossfoot("correct", "undo", 1)
    assert [it["method"] for it in answer(crossfoot, "conflicts")] == ["PathRipple"]
    crossfoot("remove", "cedar-2025-lanterngnn.pdf")
    methods = run_cypher(first_format, "MATCH (it:Method) RETURN it.name ORDER BY it.name")
    assert methods == [("LinkVote",), ("Majority",), ("PathRipple",), ("WickerNet",)]


def test_a_learning_phase_that_was_outstanding_still_is(first_format, crossfoot):
    run_cypher(first_format, "MATCH (it:Correction) DELETE it")
    assert "run `crossfoot refresh`" in crossfoot("conflicts").stderr


def test_migrations_run_in_order_and_one_that_fails_leaves_its_format_whole(
    first_format, monkeypatch
):
    def failing(transaction):
        transaction.run("documents/delete_document", id="document:")
        raise DatabaseError("The disk is full.")

    current, steps = versioning.SCHEMA_VERSION, []
    monkeypatch.setattr(versioning, "SCHEMA_VERSION", current + 2)
    monkeypatch.setitem(migrations._MIGRATION_FROM, current, lambda _: steps.append("first"))
    monkeypatch.setitem(migrations._MIGRATION_FROM, current + 1, failing)
    with pytest.raises(DatabaseError, match=f"keeps format {current + 1}.* disk is full"):
        migrations.migrate(first_format, terminal)
    assert len(snapshot(first_format)) == len(LINES)
    monkeypatch.setitem(migrations._MIGRATION_FROM, current + 1, lambda _: steps.append("second"))
    migrations.migrate(first_format, terminal)
    assert steps == ["first", "second"]
    assert versioning.read_state(first_format)["version"] == current + 2


def test_an_open_connection_writes_nothing_once_the_format_is_newer(database):
    run_cypher(database, "MATCH (it:Schema) SET it.version = it.version + 1")
    with pytest.raises(DatabaseError, match="changed the graph's format"):
        documents.remove(database, "document:any")
