import sys

import neo4j
import pytest
from sample_files import EXAMPLES, MISPRINTED_SALES, write
from workbook_values import sheet_values

import crossfoot

REPORT = EXAMPLES / "annual-report.pdf"


@pytest.fixture
def store(database, tmp_path):
    with crossfoot.connect() as opened:
        opened.ingest(write(tmp_path / "sales.csv", MISPRINTED_SALES))
        yield opened


def test_a_store_takes_decisions_and_exports_them(store, tmp_path):
    (finding,) = store.check()["finding"]
    store.dismiss(finding, note="Known to the client")
    assert store.check().attrs["coverage"]["dismissed"] == 1
    assert list(store.check(all=True)["note"]) == ["Known to the client"]
    values = sheet_values(store.export("sales.csv", tmp_path / "sales.xlsx"))
    assert any("Known to the client" in str(value) for value in values)
    store.reject("sales.csv#1", "B5")
    assert [it.cell for it in store.table("sales.csv#1").formulas] == ["C5", "D5"]
    for number in store.query("decisions")["number"].to_numpy():
        store.undo_decision(number)
    assert len(store.document("sales.csv").tables[0].formulas) == 3
    assert list(store.check()["finding"]) == [finding]


def test_a_backup_restores_documents_with_their_decisions(store, tmp_path):
    store.dismiss(store.check()["finding"][0])
    store.reject("sales.csv#1", "B5")
    before = store.check().attrs["summary"]
    store.backup(tmp_path / "graph.zip")
    store.remove("sales.csv")
    with pytest.raises(crossfoot.UsageError, match="2 decisions, so nothing was restored"):
        store.restore(tmp_path / "graph.zip")
    store.restore(tmp_path / "graph.zip", replace=True)
    store.refresh()
    assert store.check().attrs["summary"] == before


def test_the_callers_driver_is_used_and_left_open(store, address):
    with neo4j.GraphDatabase.driver(address.uri, auth=("neo4j", address.password)) as driver:
        with crossfoot.connect(driver, database="neo4j") as own:
            assert list(own.documents()["source"]) == ["sales.csv"]
        with pytest.raises(crossfoot.DatabaseError, match="no database 'other'"):
            crossfoot.connect(driver, database="other")
        assert driver.execute_query("RETURN 1 AS one").records[0]["one"] == 1
    with pytest.raises(crossfoot.UsageError, match=r"neo4j\.GraphDatabase\.driver"):
        crossfoot.connect(7687)


def test_a_table_and_a_query_become_py2neo_subgraphs(store):
    table = store.to_py2neo("sales.csv#1")
    assert len(table.nodes) == 1 + 20 + 1
    assert {"HAS_CELL", "ROW_HEADER", "ADDS", "HAS_FINDING", "SUSPECTS"} <= table.types()
    assert all(node.graph is None for node in table.nodes)
    cypher = "MATCH (:Cell {value: $total})-[edge:ADDS]->() RETURN edge"
    edges = store.to_py2neo(cypher=cypher, params={"total": 58603}).relationships
    assert {(it.start_node["ref"], it["status"], it.end_node["value"]) for it in edges} == {
        ("B5", "holds", part) for part in (28934, 17462, 12207)
    }
    with pytest.raises(crossfoot.UsageError, match="holds no node"):
        store.to_py2neo(cypher="RETURN 1")


def test_without_py2neo_the_extra_is_named(store, monkeypatch):
    monkeypatch.setitem(sys.modules, "py2neo", None)
    with pytest.raises(crossfoot.UsageError, match=r"crossfoot\[py2neo\]"):
        store.to_py2neo("sales.csv#1")


def test_a_store_answers_with_data_frames(database, address):
    with crossfoot.connect(address.uri, password=address.password) as store:
        assert set(store.ingest(EXAMPLES)["status"]) == {"added"}
        best = store.top("Harbour", "accuracy", k=1)
        assert best[["method", "score"]].to_numpy().tolist() == [["LanternGNN", 84.1]]
        assert store.conflicts()[["a_score", "b_score"]].to_numpy().tolist() == [[70.6, 67.6]]
        assert len(store.query("tables", params={"source": REPORT.name})) == 2
        assert store.query(cypher="RETURN $n + 1 AS n", params={"n": 1})["n"][0] == 2
        store.refresh()
        stored, read = store.check(), crossfoot.check(EXAMPLES)
        assert stored[read.columns].equals(read)
        assert stored.attrs["coverage"] == read.attrs["coverage"]
        store.remove(REPORT)
        assert len(store.documents()) == 4
        with_conflict = store.conflicts()
        store.remove("birch-2024-wickernet.pdf")
        assert store.conflicts().empty
        assert list(store.conflicts().columns) == list(with_conflict.columns)
    with pytest.raises(crossfoot.UsageError, match="closed"):
        store.documents()
