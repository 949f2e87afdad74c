"""Graphs of other formats.

`files/format-1.jsonl.gz` is what format 1 made of the example documents, with seeds and one
correction: a line for each node and each edge. The files that are named for commits are from
scripts/write_old_stores.py. None is ever written again.
"""

import gzip
import json
from pathlib import Path

import pytest
from graph_reading import run_cypher, snapshot
from query_plans import needless_scans
from sample_files import EXAMPLES

import crossfoot as api
from crossfoot.core.errors import DatabaseError
from crossfoot.graph import migrations
from crossfoot.graph.database import Database
from crossfoot.graph.records import documents
from crossfoot.graph.schema import versioning
from crossfoot.output import terminal

FILES = Path(__file__).parent / "files"


def lines_of(name):
    return [json.loads(it) for it in gzip.decompress((FILES / name).read_bytes()).splitlines()]


def load(database, lines):
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    nodes = "UNWIND $rows AS it CREATE (n:$(it.labels)) SET n = it.properties"
    edges = """UNWIND $rows AS it MATCH (a:Crossfoot {id: it.from}), (b:Crossfoot {id: it.to})
        CREATE (a)-[e:$(it.type)]->(b) SET e = it.properties"""
    run_cypher(database, nodes, rows=[it for it in lines if "labels" in it])
    run_cypher(database, edges, rows=[it for it in lines if "type" in it])
    for index in (it["index"] for it in lines if "index" in it):
        run_cypher(database, index.replace(" FOR ", " IF NOT EXISTS FOR "))


LINES = lines_of("format-1.jsonl.gz")
NODES = [it for it in LINES if "labels" in it]


@pytest.fixture
def first_format(database):
    load(database, LINES)
    return database


def answers(store):
    """Without ids and paths, which differ with the folder."""
    frames = {it: store.query(it) for it in ("findings", "queried_figures", "leaderboards")}
    frames |= {"conflicts": store.conflicts(), "top": store.top("Orchard", "accuracy")}
    frames |= {"documents": store.documents()}
    frames |= {
        it: store.query("formulas", params={"source": it}) for it in frames["documents"]["source"]
    }
    left_out = r"(^|_)id$|path|deci|made|note"
    return {
        name: frame.drop(columns=frame.filter(regex=left_out).columns).to_csv()
        for name, frame in frames.items()
    }


@pytest.fixture(scope="module")
def fresh(address):
    with Database(address) as database:
        run_cypher(database, "MATCH (n) DETACH DELETE n")
    with api.connect() as store:
        store.ingest(EXAMPLES, workers=1)
        assert len(store.conflicts())
        undecided = answers(store)
        store.reject("budget.xlsx#1", "G2")
        return undecided, answers(store)


@pytest.mark.parametrize("commit", ["868e2d3", "55276f9"])
def test_an_old_store_opens_with_the_answers_of_a_fresh_one(fresh, database, commit, capsys):
    load(database, lines_of(f"{commit}.jsonl.gz"))
    with api.connect() as store:
        assert "Still missing from 5 documents" in capsys.readouterr().err
        assert answers(store) == fresh[0]


@pytest.mark.parametrize(("commit", "lacks_parts"), [("6a3c79b", True), ("b3d7afc", False)])
def test_an_old_backup_gives_the_answers_of_a_fresh_store_and_its_decisions(
    fresh, database, commit, lacks_parts, crossfoot
):
    said = crossfoot("db", "restore", FILES / f"{commit}.zip").stderr
    assert "Checking 5 documents again" in said
    for told in (said, crossfoot("conflicts").stderr):
        assert ("`crossfoot reread`" in told) == lacks_parts
    with api.connect() as store:
        assert answers(store) == fresh[1]
        decided = store.query("decisions")
    assert list(decided["note"][decided["applies"]]) == ["Raised with the client", "Not an average"]


def test_a_rebuild_that_is_cut_short_or_forbidden_says_so_and_goes_on(
    fresh, database, crossfoot, monkeypatch
):
    load(database, lines_of("868e2d3.jsonl.gz"))
    refresh, failures = documents.refresh, [DatabaseError("No right."), KeyboardInterrupt(), None]

    def failing(*arguments):
        if failure := failures.pop():
            raise failure
        refresh(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(documents, "refresh", failing)
        crossfoot("documents")
        said = crossfoot("check").stderr
    assert "until a user who may write opens the graph. No right." in said
    assert "4 documents: checked by an earlier release" in said
    assert "Checking 4 documents again" in crossfoot("documents").stderr
    with api.connect() as store:
        assert answers(store) == fresh[0]


def test_only_our_own_cells_are_indexed_and_the_users_index_stays(database):
    load(database, lines_of("55276f9.jsonl.gz"))
    run_cypher(database, "CREATE TEXT INDEX mine IF NOT EXISTS FOR (it:Cell) ON (it.value)")
    migrations.migrate(database, terminal)
    indexes = run_cypher(database, "SHOW INDEXES YIELD name, labelsOrTypes")
    run_cypher(database, "DROP INDEX mine")
    assert [name for name, labels in indexes if labels and "Crossfoot" not in labels[0]] == ["mine"]
    run_cypher(database, "CREATE (:Cell {value: $long})", long="long" * 5000)
    run_cypher(database, "CALL db.awaitIndexes()")
    indexed = "MATCH (it:Crossfoot:Cell {value: 27263}) RETURN it.text"
    assert needless_scans(database, indexed) == []
    plain = indexed.replace(":Crossfoot", "")
    assert run_cypher(database, indexed) == run_cypher(database, plain) == [("27,263",)]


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
    for node in (it["properties"] for it in NODES if "Cell" in it["labels"]):
        assert stored[node["id"]].items() >= node.items()
    assert {it["properties"]["id"] for it in NODES} <= stored.keys()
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


def test_a_learning_phase_that_was_outstanding_is_done(first_format, crossfoot):
    run_cypher(first_format, "MATCH (it:Correction) DELETE it")
    assert [it["method"] for it in answer(crossfoot, "conflicts")] == ["PathRipple"]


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
