import json
from dataclasses import replace

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import MISPRINTED_SALES, SALES, write

from crossfoot.api.graph import Graph
from crossfoot.core.display.findings import in_table
from crossfoot.core.errors import UsageError
from crossfoot.findings import decisions
from crossfoot.findings.check import check_graph
from crossfoot.graph.records import documents
from crossfoot.pipeline.stages import analyse

CROSSED = """\
Region,Cars,Vans,Buses,Total
North,"28,934","26,871","24,113","79,918"
South,"17,462","16,029","15,877","49,548"
Export,"12,207","8,834","7,345","28,386"
Total,"58,603","51,914","47,335","157,852"
"""
ADDS_OF = "MATCH (:Cell {ref: $ref})-[:ADDS]->(part) RETURN part.ref ORDER BY part.ref"


@pytest.fixture
def ingest(database, crossfoot, tmp_path):
    def run(text=MISPRINTED_SALES, name="sales.csv"):
        path = write(tmp_path / name, text)
        assert crossfoot("ingest", path, "--workers", 1).exit_code == 0
        return path

    return run


def findings(database):
    return check_graph(database, dismissed=True).findings


def verdicts(database):
    return [(it.printed, it.decision) for it in findings(database)]


def applying(database):
    return [row["applies"] for row in Graph(database).list_decisions()]


def dismiss(database, position=0):
    return Graph(database).decide(findings(database)[position].id, "dismissed", "Known")


def test_a_dismissed_finding_is_counted_but_does_not_fail_the_check(ingest, crossfoot):
    ingest()
    listed = crossfoot("check")
    assert listed.exit_code == 1
    crossfoot("decide", "dismiss", listed.stdout[1:9], "--note", "See <note 4>")
    passed = crossfoot("check")
    assert passed.exit_code == 0
    assert "51,194" not in passed.stdout
    assert "Left out: 1 dismissed finding." in passed.stdout
    everything = crossfoot("check", "--all")
    assert everything.exit_code == 0
    assert "Dismissed: See <note 4>" in everything.stdout


def test_accepting_takes_the_place_of_dismissing_and_still_fails(ingest, database, crossfoot):
    ingest()
    dismiss(database)
    crossfoot("decide", "accept", findings(database)[0].id)
    (decision,) = json.loads(crossfoot("decide", "list", "--json").stdout)
    assert (decision["decision"], decision["note"], decision["row"]) == ("accepted", None, "Total")
    assert crossfoot("check").exit_code == 1
    (finding,) = Graph(database).read_document("sales.csv")[0].tables[0].findings
    assert (finding.decision, finding.note) == ("accepted", None)


@pytest.mark.parametrize("verb", ["accept", "dismiss", "reject"])
def test_undoing_leaves_the_graph_as_it_was(ingest, database, crossfoot, verb):
    ingest(CROSSED)
    before = snapshot(database)
    crossfoot("decide", verb, findings(database)[0].id, "--note", "Why")
    assert snapshot(database) != before
    assert crossfoot("decide", "undo", 1).exit_code == 0
    assert snapshot(database) == before


def test_a_rejected_formula_is_no_edge_no_cause_and_no_coverage(ingest, database, crossfoot):
    ingest()
    crossfoot("decide", "reject", findings(database)[0].id)
    assert run_cypher(database, ADDS_OF, ref="C5") == []
    assert run_cypher(database, "MATCH (it:Finding) RETURN it.id") == []
    outcome = check_graph(database)
    assert (outcome.coverage.formulas, outcome.coverage.findings) == (2, 0)
    assert (outcome.coverage.numbers, outcome.coverage.numbers_checked) == (12, 8)
    assert outcome.left_out() == "Left out: 1 rejected formula."


def test_a_finding_keeps_its_other_formula_and_its_decision(ingest, database, crossfoot):
    ingest(CROSSED)
    assert len(findings(database)[0].suspects) == 1
    dismiss(database)
    crossfoot("decide", "reject", "sales.csv#1", "e3")
    assert verdicts(database) == [("51,914", "dismissed")]
    assert applying(database) == [True, True]


def test_a_cell_with_two_formulas_needs_an_operand(ingest, database, crossfoot):
    ingest(CROSSED)
    refused = crossfoot("decide", "reject", "sales.csv#1", "E5")
    assert refused.exit_code == 2
    assert "E5 has 2 formulas" in refused.stderr
    crossfoot("decide", "reject", "sales.csv#1", "E5", "B5")
    assert run_cypher(database, ADDS_OF, ref="E5") == [("E2",), ("E3",), ("E4",)]


def test_undoing_one_rejection_keeps_the_others(ingest, database, crossfoot):
    ingest()
    dismiss(database)
    crossfoot("decide", "reject", "sales.csv#1", "B5")
    crossfoot("decide", "reject", "sales.csv#1", "D5")
    decisions.undo(database, 2)
    assert [len(run_cypher(database, ADDS_OF, ref=ref)) for ref in ("B5", "D5")] == [3, 0]
    assert verdicts(database) == [("51,194", "dismissed")]


def test_decisions_follow_their_figures(ingest, database, crossfoot, tmp_path):
    path = ingest()
    dismiss(database)
    crossfoot("decide", "reject", "sales.csv#1", "B5")

    def assert_both_apply():
        assert verdicts(database) == [("51,194", "dismissed")]
        assert run_cypher(database, "MATCH (:Cell {value: 58603})-[:ADDS]->(it) RETURN it") == []
        assert check_graph(database).coverage.formulas == 2
        assert applying(database) == [True, True]

    crossfoot("refresh")
    assert_both_apply()
    crossfoot("remove", "sales.csv")
    assert applying(database) == [False, False]
    ingest()
    assert_both_apply()
    path.unlink()
    ingest(name="moved/renamed.csv")
    assert_both_apply()
    rows = [line.split('","') for line in MISPRINTED_SALES.splitlines(keepends=True)]
    rows[1], rows[2] = rows[2], rows[1]
    ingest("".join('","'.join(row) for row in rows), name="moved/renamed.csv")
    assert_both_apply()


def test_decisions_outlive_a_model_that_numbers_its_formulas_differently(ingest, database):
    ingest(CROSSED)
    dismiss(database)
    decisions.reject(database, "sales.csv#1", "B5", None, "")

    def backwards(document):
        analyse(document)
        (table,) = document.tables
        last = len(table.formulas) - 1
        table.formulas = [replace(it, operands=it.operands[::-1]) for it in table.formulas[::-1]]
        table.findings = [
            replace(it, formulas=tuple(last - at for at in it.formulas)) for it in table.findings
        ]

    documents.refresh(database, findings(database)[0].document_id, backwards)
    assert [it.decision for it in findings(database)] == ["dismissed"]
    assert [len(run_cypher(database, ADDS_OF, ref=ref)) for ref in ("B5", "D5")] == [0, 3]


@pytest.mark.parametrize(
    ("old", "new"),
    [("51,194", "59,114"), ("16,209", "16,290"), ("2025,2024,2023", "2026,2025,2024")],
    ids=["result", "operand", "heading"],
)
def test_a_decision_lets_go_of_a_figure_that_changed(ingest, database, crossfoot, old, new):
    ingest()
    stale = findings(database)[0].id
    dismiss(database)
    ingest(MISPRINTED_SALES.replace(old, new))
    checked = crossfoot("check")
    assert checked.exit_code == 1
    assert "sales.csv: 1 decision no longer applies" in checked.stderr
    with pytest.raises(UsageError, match="has no finding"):
        Graph(database).decide(stale, "accepted")


def test_a_decision_is_about_one_document_and_one_of_two_equal_tables(ingest, database):
    ingest(f"{MISPRINTED_SALES}\n\n{MISPRINTED_SALES}")
    ingest(MISPRINTED_SALES.replace("2025,2024,2023", "2026,2025,2024"), "zone.csv")
    dismiss(database, 1)
    assert [it.decision for it in findings(database)] == [None, "dismissed", None]
    ingest(f"{MISPRINTED_SALES}\n\n{SALES}")
    assert [it.decision for it in findings(database)] == [None, None]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["accept", "nothing"], "has no finding or query nothing"),
        (["reject", "other.csv#1", "B5"], "No table in the graph is named other.csv#1"),
        (["reject", "sales.csv#1", "B2"], "B2 of sales.csv#1 has no formula"),
        (["undo", 7], "no decision 7"),
        (["undo", 10**30], "There is no decision"),
    ],
)
def test_what_is_not_there_is_named(ingest, crossfoot, arguments, message):
    ingest()
    result = crossfoot("decide", *arguments)
    assert result.exit_code == 2
    assert message in result.stderr


def test_materiality_sets_the_exit_code_of_files_and_of_the_graph(ingest, crossfoot):
    for paths in ([ingest()], []):
        assert crossfoot("check", *paths, "--materiality", "1%").exit_code == 1
        below = crossfoot("check", *paths, "--materiality", "2%", "--json")
        assert (below.exit_code, json.loads(below.stdout)) == (0, [])
        assert "1 finding below the materiality of 2%" in below.stderr
    assert crossfoot("check", "--materiality", "much").exit_code == 2


def test_a_finding_in_an_earlier_releases_words_can_be_rejected(ingest, database):
    ingest()
    run_cypher(database, "MATCH (it:Finding) SET it.formula = 'Other words', it.suspects = ['C3']")
    decisions.reject(database, findings(database)[0].id)
    assert findings(database) == []


def test_a_finding_is_not_taken_for_one_that_has_moved_into_its_place(ingest, database):
    ingest()
    (finding,) = findings(database)
    table = documents.read_table(database, finding.table_id)
    assert in_table(finding, table) is table.findings[0]
    elsewhere = replace(finding.location, cell="B5")
    for change in ({"location": elsewhere}, {"expected": "1"}, {"position": 1}):
        with pytest.raises(UsageError, match="no longer"):
            in_table(replace(finding, **change), table)


def test_a_documents_doubts_are_not_its_namesakes(ingest, database):
    ingest(name="2024/sales.csv")
    ingest(SALES, name="2025/sales.csv")
    doubted, other = (row["id"] for row in database.rows("documents"))
    run_cypher(database, "MATCH (it:Table {id: $id}) SET it.warnings = ['Odd']", id=f"{doubted}/0")
    notes = [check_graph(database, source=it).notes for it in (doubted, other)]
    assert [len(it) for it in notes] == [1, 0]
