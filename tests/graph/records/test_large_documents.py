"""Documents that are written in batches. Here every one counts as large, and batches are small."""

import json
import threading
from dataclasses import replace

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import EXAMPLES, INCOMPLETE_SALES, MISPRINTED_SALES, SALES, write

import crossfoot as api
from crossfoot.api.graph import Graph
from crossfoot.graph.database import Database, TooLargeError
from crossfoot.graph.records import documents, formulas, large_documents, staging, switching
from crossfoot.graph.schema import ids

ID = ids.document_id("/sales.csv", "sales.csv", 1)
CELLS = "MATCH (it:Cell) RETURN it.text AS text ORDER BY text"
CELLS_OF_DOCUMENTS = """MATCH (:Document)-[:HAS_TABLE]->(:Table)-[:HAS_CELL]->(it:Crossfoot:Cell)
    RETURN it.text AS text ORDER BY text"""


def in_batches(patch, nodes=20):
    patch.setattr(large_documents, "LARGEST_AT_ONCE", 0)
    patch.setattr(staging, "NODES_PER_TRANSACTION", nodes)
    patch.setattr(formulas, "_MOST_IN_A_ROW", 3)


def timeless(database):
    """Two runs differ in when they stored and decided, and in nothing else."""
    run_cypher(database, "MATCH (it:Outcome) DELETE it")
    run_cypher(database, "MATCH (it:Crossfoot) REMOVE it.modified, it.saved, it.replaced")
    run_cypher(
        database,
        """MATCH (it:Document|Decision|Finding|Query)
        FOREACH (key IN [key IN keys(it) WHERE toStringOrNull(it[key]) =~ '20..-..-..T.*'] |
          SET it[key] = '2026-01-01T00:00:00+00:00')""",
    )
    return snapshot(database)


@pytest.fixture
def versions(tmp_path):
    (old,) = api.extract(write(tmp_path / "sales.csv", SALES))
    (new,) = api.extract(write(tmp_path / "sales.csv", MISPRINTED_SALES))
    return old, new


def test_every_change_leaves_the_graph_that_one_transaction_would(database, tmp_path, monkeypatch):
    def changes():
        run_cypher(database, "MATCH (it) DETACH DELETE it")
        with api.connect() as store:
            gap = write(tmp_path / "gap.csv", INCOMPLETE_SALES)  # an earlier draft, with a query
            sales = write(tmp_path / "sales.csv", MISPRINTED_SALES)
            paper = write(tmp_path / "paper.pdf", "")
            paper.write_bytes((EXAMPLES / "birch-2024-wickernet.pdf").read_bytes())
            store.ingest([sales, paper, gap], workers=1)
            store.dismiss(store.check()["finding"][0], note="Known")
            mine = "MATCH (it:Cell {value: 28934}) SET it.seen = true CREATE (:Note)-[:ON]->(it)"
            run_cypher(database, mine)
            yield
            store.refresh()
            yield
            store.reread("sales.csv", workers=1)
            yield store.document("sales.csv")
            store.ingest(paper.replace(tmp_path / "moved.pdf"), workers=1)
            store.ingest(write(sales, f"In euros\n{MISPRINTED_SALES}"), workers=1)
            yield
            store.remove("moved.pdf")
            yield

    expected = [(it, timeless(database)) for it in changes()]
    in_batches(monkeypatch, nodes=50)
    for read, (read_before, graph) in zip(changes(), expected, strict=True):
        assert set(timeless(database)) ^ set(graph) == set()
        assert (read, len(snapshot(database))) == (read_before, len(graph))


@pytest.mark.parametrize("labels", [1000, 8])
def test_readers_see_one_version_or_the_other_after_any_transaction(
    database, versions, monkeypatch, labels
):
    """Where the labels don't fit in one transaction, other clients must start from a Document."""
    old, new = versions
    documents.store(database, ID, "/sales.csv", old)
    in_batches(monkeypatch, nodes=10)
    monkeypatch.setattr(switching, "labels_per_transaction", lambda _: labels)
    real_write, seen = Database.write, []

    def write_and_look(self, work):
        outcome = real_write(self, work)
        for query in (CELLS_OF_DOCUMENTS, CELLS)[: 1 + (labels == 1000)]:
            seen.append([text for (text,) in run_cypher(database, query)])
        return outcome

    monkeypatch.setattr(Database, "write", write_and_look)
    documents.store(database, ID, "/sales.csv", new)
    documents.remove(database, ID)
    states = [it for at, it in enumerate(seen) if not at or it != seen[at - 1]]
    assert states == [*(sorted(cell.text for cell in it.tables[0].cells) for it in versions), []]


def test_a_write_that_is_cut_short_is_swept_or_finished(database, versions, crossfoot, monkeypatch):
    old, new = versions
    graphs = []
    for version in (new, old):
        documents.store(database, ID, "/sales.csv", version)
        graphs.append(timeless(database))
    real_write, allowed, outcomes = Database.write, [], []

    def write_while_allowed(self, work):
        if not allowed:
            raise KeyboardInterrupt  # Nothing is cleaned up after this, as after a kill.
        allowed.pop()
        return real_write(self, work)

    for transactions in range(2, 100, 3):
        allowed[:] = range(transactions)
        with monkeypatch.context() as patch:
            in_batches(patch)
            patch.setattr(Database, "write", write_while_allowed)
            try:
                documents.store(database, ID, "/sales.csv", new)
                break
            except KeyboardInterrupt:
                pass
        assert len(json.loads(crossfoot("documents", "--json").stdout)) == 1
        outcomes.append(graphs.index(timeless(database)))
        documents.store(database, ID, "/sales.csv", old)
    assert outcomes == sorted(outcomes, reverse=True)
    assert min(outcomes.count(0), outcomes.count(1)) > 1


@pytest.mark.parametrize("use", ["cypher", "named query", "backup"])
def test_an_open_connection_waits_for_a_switch(database, versions, monkeypatch, tmp_path, use):
    graph, (_, new) = Graph(), versions
    in_batches(monkeypatch)
    with monkeypatch.context() as patch:
        patch.setattr(switching, "finish", lambda _: None)
        documents.store(database, ID, "/sales.csv", new)
    assert run_cypher(database, CELLS) == []
    if use == "cypher":
        assert len(graph.cypher(CELLS, {}, 30, 100)) == len(new.tables[0].cells)
    elif use == "named query":
        assert len(graph.ask("findings", {})) == 1
    else:
        assert graph.backup(tmp_path / "backup.zip").documents == 1
    graph.close()


def test_a_living_writer_is_not_swept_but_waited_for(database, versions, crossfoot, monkeypatch):
    in_batches(monkeypatch)
    second = threading.Thread(target=documents.store, args=(database, ID, "/a.csv", versions[0]))
    with staging.room(database) as room:
        room.load([(["Cell"], {"id": "staged"})], [])
        second.start()
        assert json.loads(crossfoot("documents", "--json").stdout) == []
        assert run_cypher(database, "MATCH (it:CrossfootStaged) RETURN it.id") == [("staged",)]
    second.join()
    assert [row["path"] for row in database.rows("documents")] == ["/a.csv"]


def test_a_name_too_long_to_index_leaves_the_old_version(database, versions, monkeypatch):
    old, new = versions
    documents.store(database, ID, "/sales.csv", old)
    before = snapshot(database)
    in_batches(monkeypatch)
    with pytest.raises(TooLargeError):
        documents.store(database, ID, "/sales.csv", replace(new, source="long" * 3000))
    assert snapshot(database) == before


def test_the_heap_sets_how_many_labels_change_at_once(database):
    assert switching.labels_per_transaction(database) > 2**28 // 3000
