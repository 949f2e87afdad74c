"""Reading stored documents again.

`graph/files/format-2.zip` is a backup that the release of format 2 wrote, with four uploads, an
accepted finding and a rejected formula. It is never written again.
"""

from pathlib import Path

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import MISPRINTED_SALES, write

import crossfoot as api
from crossfoot.graph.records import documents
from crossfoot.graph.records.rereading import replace_reading
from crossfoot.library import rereading, uploads
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options

SECOND_FORMAT = Path(__file__).parents[2] / "graph" / "files" / "format-2.zip"


@pytest.fixture
def store(database):
    with api.connect() as opened:
        yield opened


@pytest.fixture
def restored(store):
    store.restore(SECOND_FORMAT)
    return store


def reread(database, *sources):
    return rereading.reread(database, sources, Reading(Options())).records


def decided(store):
    rows = store.query("decisions")
    return sorted(zip(rows["decision"], rows["note"], rows["applies"], strict=True))


def test_the_second_format_opens_whole_and_is_known_to_lack_parts(restored, database):
    report = restored.document("annual-report.pdf")
    assert "Income statement" in report.text.splitlines()
    assert [(it.page, it.headings) for it in report.paragraphs[-1:]] == [(None, ())]
    assert report.tables[0].findings[0].note == "Raised with the client"
    assert restored.top("Orchard", "accuracy")["method"][0] == "WickerNet"
    (guess,) = restored.document("guess.csv").tables
    assert (guess.warnings[0].kind, {it.confidence for it in guess.cells}) == ("other", {0.5})
    assert len(rereading.read_earlier(database)) == 4


def test_check_offers_the_command_until_it_has_run(restored, crossfoot):
    assert "4 documents: stored by an earlier release" in crossfoot("check").stderr
    assert list(restored.reread("budget.xlsx")["status"]) == ["reread"]
    assert "3 reread." in crossfoot("reread", "--workers", 1).stderr
    assert "earlier release" not in crossfoot("check").stderr
    assert "No document was stored by an earlier release" in crossfoot("reread").stderr


def test_rereading_adds_the_parts_and_keeps_decisions(restored, database):
    before = decided(restored)
    assert [(it["status"], it["note"]) for it in reread(database)] == [("reread", None)] * 4
    assert rereading.read_earlier(database) == reread(database) == []
    assert (
        decided(restored)
        == before
        == [
            ("accepted", "Raised with the client", True),
            ("rejected", "Not an average", True),
        ]
    )
    report = restored.document("annual-report.pdf")
    assert (report.paragraphs[-1].page, report.tables[1].headings[-1]) == (2, "Revenue by region")
    assert "G2" not in [it.cell for it in restored.table("budget.xlsx#1").formulas]
    (guess,) = restored.document("guess.csv").tables
    assert [it.ref for it in guess.cells if it.confidence < 1] == ["B2", "B3"]


def test_the_users_edges_stay_of_whatever_kind(restored, database):
    run_cypher(
        database,
        """MATCH (total:Cell {value: 18448}), (other:Cell {value: 168860}),
                 (report:Document {source: 'annual-report.pdf'})-[:HAS_TABLE]->(grid {position: 0}),
                 (part:Cell {value: 3591})
        CREATE (note:Note)-[:ON {made: date('2026-01-02')}]->(total), (total)-[:TIES_TO]->(other),
               (total)-[:ADDS {mine: true}]->(part), (total)-[:SELF]->(total),
               (report)-[:FILED_IN]->(note), (note)-[:COVERS]->(grid)""",
    )
    mine = """MATCH (a)-[it]->(b) WHERE a:Note OR b:Note OR it:TIES_TO|SELF OR it.mine
        RETURN type(it), a.id, b.id, toString(it.made) ORDER BY type(it)"""
    before = run_cypher(database, mine)
    assert [it["note"] for it in reread(database)] == [None] * 4
    assert (len(before), run_cypher(database, mine)) == (6, before)


def test_decisions_and_edges_follow_cells_that_a_new_reader_places_otherwise(
    store, database, tmp_path
):
    path = write(tmp_path / "sales.csv", f"Old,1,2\nGone,3,4\n\n\n{MISPRINTED_SALES}")
    store.ingest(path)
    store.dismiss(store.check()["finding"][0], note="Known")
    (stored,) = store.documents().to_dict("records")
    old = store.document("sales.csv")
    total = old.tables[1].cells[-1]
    link = "MATCH (it:Cell {text: $text}) CREATE (:Note)-[:ON]->(it)"
    for text in (total.text, "Gone"):
        run_cypher(database, link, text=text)

    (new,) = api.extract(write(tmp_path / "new" / "sales.csv", f"In euros\n{MISPRINTED_SALES}"))
    new.sha256, new.tables[0].caption = old.sha256, "Read at last"
    assert replace_reading(database, stored["id"], stored["path"], new) == 1
    assert decided(store) == [("dismissed", "Known", True)]
    linked = "MATCH (:Note)-[:ON]->(it)<-[:HAS_CELL]-(grid) RETURN it.text, grid.position"
    assert run_cypher(database, linked) == [(total.text, 0)]


@pytest.mark.parametrize(("content", "cause"), [(None, "can't be opened"), ("a,1\nb,2", "changed")])
def test_a_document_stays_as_it_is_without_its_file(restored, database, content, cause):
    (path,) = uploads.folder().glob("*/guess.csv")
    path.unlink()
    if content:
        write(path, content)
    before = snapshot(database)
    (row,) = reread(database, "guess.csv")
    assert (row["status"], cause in row["note"]) == ("refused", True)
    assert snapshot(database) == before


def test_a_failure_midway_leaves_the_document_and_its_edges(restored, database, monkeypatch):
    run_cypher(database, "MATCH (it:Cell {value: 18448}) CREATE (:Note)-[:ON]->(it)")
    before = snapshot(database)
    monkeypatch.setattr(documents, "create", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        reread(database, "annual-report.pdf")
    assert snapshot(database) == before
