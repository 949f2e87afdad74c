"""Ingesting, removing and refreshing, through the commands."""

import json
import shutil

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import EXAMPLES, MISPRINTED_SALES, SALES, interchange_line, write

PAPERS = sorted(EXAMPLES.glob("*-202?-*.pdf"))


@pytest.fixture
def ingest(database, crossfoot):
    def run(*paths):
        result = crossfoot("ingest", "--json", "--workers", 1, *paths)
        return [row["status"] for row in json.loads(result.stdout)]

    return run


def values(database, cypher):
    return sorted(value for (value,) in run_cypher(database, cypher))


def paths(database):
    return values(database, "MATCH (it:Crossfoot:Document) RETURN it.path")


def empty(database):
    run_cypher(database, "MATCH (n) WHERE NOT n:Schema DETACH DELETE n")


def test_ingesting_again_changes_nothing(database, ingest, tmp_path):
    lines = write(tmp_path / "a.jsonl", interchange_line("a", [["", "x"], ["y", "1"]]))
    assert ingest(EXAMPLES, lines) == ["added"] * 6
    before = snapshot(database)
    assert ingest(EXAMPLES, lines) == ["unchanged"] * 6
    assert snapshot(database) == before


def test_a_changed_file_leaves_the_graph_that_it_would_have_made_alone(database, ingest, tmp_path):
    file = tmp_path / "paper.pdf"
    shutil.copy(PAPERS[0], file)
    ingest(file)
    shutil.copy(PAPERS[1], file)
    assert ingest(file) == ["replaced"]
    run_cypher(database, "MATCH (it:Document) REMOVE it.replaced")  # the old version's date
    replaced = snapshot(database)
    empty(database)
    ingest(file)
    assert replaced == snapshot(database)


def test_a_file_that_became_unreadable_keeps_its_old_version(database, ingest, crossfoot, tmp_path):
    ingest(write(tmp_path / "sales.csv", SALES))
    before = snapshot(database)
    result = crossfoot("ingest", write(tmp_path / "sales.csv", ""))
    assert result.exit_code == 2
    assert "keeps the version" in result.stderr
    assert "Cleared 1 unread file" in crossfoot("unread", "--clear").stderr
    assert snapshot(database) == before


def test_files_of_one_name_both_stay_and_remove_lists_them(database, ingest, crossfoot, tmp_path):
    first = write(tmp_path / "2024" / "sales.csv", SALES)
    second = write(tmp_path / "2025" / "sales.csv", MISPRINTED_SALES)
    assert ingest(tmp_path) == ["added", "added"]
    ambiguous = crossfoot("remove", "sales.csv")
    assert ambiguous.exit_code == 2
    assert str(first) in ambiguous.stderr
    assert str(second) in ambiguous.stderr
    first.unlink()
    assert crossfoot("remove", first).exit_code == 0
    assert paths(database) == [str(second)]
    assert crossfoot("remove", first).exit_code == 2
    assert "No document" in crossfoot("remove", "~draft.csv").stderr


def test_a_copy_is_noted_and_a_link_is_the_file_itself(database, ingest, crossfoot, tmp_path):
    original = write(tmp_path / "a.csv", SALES)
    ingest(original)
    before = snapshot(database)
    (tmp_path / "link.csv").symlink_to(original)
    assert ingest(tmp_path / "link.csv") == ["unchanged"]
    copied = crossfoot("ingest", write(tmp_path / "b.csv", SALES))
    assert f"the same bytes as {original}" in copied.stdout
    assert snapshot(database) == before


def test_a_moved_file_takes_its_document_along(database, ingest, tmp_path):
    ingest(write(tmp_path / "a.csv", SALES))
    assert ingest((tmp_path / "a.csv").rename(tmp_path / "b.csv")) == ["moved"]
    assert paths(database) == [str(tmp_path / "b.csv")]


def test_two_files_that_swap_their_contents_both_stay(database, ingest, tmp_path):
    files = [write(tmp_path / "a.csv", SALES), write(tmp_path / "b.csv", MISPRINTED_SALES)]
    ingest(*files)
    ingest(write(files[0], MISPRINTED_SALES), write(files[1], SALES))
    assert paths(database) == list(map(str, files))


def test_an_interchange_file_changes_line_by_line(database, ingest, tmp_path):
    a, b, c = (interchange_line(name, [["", "x"], [name, "1"]]) for name in "abc")
    assert ingest(write(tmp_path / "all.jsonl", a + b)) == ["added", "added"]
    assert ingest(write(tmp_path / "all.jsonl", c + b)) == ["added", "unchanged"]
    assert values(database, "MATCH (it:Document) RETURN it.source") == ["b", "c"]
    assert ingest(write(tmp_path / "all.jsonl", c + b[:30])) == ["unchanged", "refused"]
    assert values(database, "MATCH (it:Document) RETURN it.source") == ["b", "c"]


def test_remove_takes_the_concepts_that_only_it_used(database, ingest, crossfoot):
    ingest(PAPERS[0])
    alone = snapshot(database)
    ingest(PAPERS[1])
    assert "WickerNet" in values(database, "MATCH (it:Method) RETURN it.name")
    crossfoot("remove", PAPERS[1].name)
    assert snapshot(database) == alone


def test_the_order_of_papers_makes_no_difference(database, ingest):
    ingest(*PAPERS)
    together = snapshot(database)
    empty(database)
    ingest(PAPERS[2])
    ingest(PAPERS[1], PAPERS[0])
    assert snapshot(database) == together


def test_foreign_nodes_are_never_touched_or_listed(database, ingest, crossfoot, tmp_path):
    file = write(tmp_path / "sales.csv", SALES)
    ingest(file)
    run_cypher(
        database,
        """MATCH (ours:Document) CREATE (theirs:Document)-[:HAS_TABLE]->(:Table)-[:HAS_CELL]->
           (:Cell {role: 'x'})-[:ADDS {formula: 0}]->(:Cell), (:Method:Concept {id: 'method:x'})
           SET theirs = properties(ours)""",
    )
    crossfoot("remove", "sales.csv")
    theirs = snapshot(database)
    assert len(theirs) == 5 + 3 + 1  # their nodes and edges, and the schema
    assert ingest(file, PAPERS[0]) == ["added", "added"]
    assert len(json.loads(crossfoot("documents", "--json").stdout)) == 2
    crossfoot("refresh")
    crossfoot("remove", "sales.csv")
    crossfoot("remove", PAPERS[0])
    assert snapshot(database) == theirs


def test_refresh_derives_all_again_without_the_files(database, ingest, crossfoot, tmp_path):
    ingest(shutil.copytree(EXAMPLES, tmp_path / "copies"))
    shutil.rmtree(tmp_path / "copies")
    run_cypher(database, "MATCH (c:Cell {value: 66721}) CREATE (:Note {id: 'mine'})-[:ABOUT]->(c)")
    before = snapshot(database)
    crossfoot("refresh")
    assert snapshot(database) == before
    run_cypher(database, "MATCH ()-[edge:ADDS]->() DELETE edge")
    run_cypher(database, "MATCH (n:Finding|Score|Concept) DETACH DELETE n")
    assert snapshot(database) != before
    crossfoot("refresh")
    assert snapshot(database) == before
