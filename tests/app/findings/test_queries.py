"""Queries in `check`, in the graph and under decisions. The tests state them, not the model."""

import json
from dataclasses import replace

import pytest
from checked_tables import formula, queried
from graph_reading import run_cypher, snapshot
from sample_files import INCOMPLETE_SALES, write

import crossfoot as api
from crossfoot.api.graph import Graph
from crossfoot.core.documents import Document
from crossfoot.core.formulas import Finding, Query
from crossfoot.findings import decisions
from crossfoot.graph.records import documents
from crossfoot.graph.records.rereading import replace_reading
from crossfoot.graph.schema import ids
from crossfoot.library import corpus
from crossfoot.output import terminal

ID = ids.document_id("/sales.pdf", "sales.pdf", 1)


def report(**fields):
    return Document("sales.pdf", [queried(**fields)], page_labels=["i", "ii"], sha256="abc")


@pytest.fixture
def graph(database, monkeypatch):
    documents.store(database, ID, "/sales.pdf", report())
    monkeypatch.setattr(decisions, "analyse", lambda it: setattr(it, "tables", [queried()]))
    return Graph(database)


def listed(graph):
    check = graph.check(dismissed=True)
    return [*check.findings, *check.queries]


def id_of(graph, cell):
    return next(it.id for it in listed(graph) if it.cell == cell)


def decided(graph):
    return [(it.kind, it.cell, it.decision) for it in listed(graph) if it.decision]


def refresh(database, **found):
    """As a model would that finds these in place of what the table had."""
    tables = [replace(queried(), **{"findings": [], "queries": []} | found)]
    documents.refresh(database, ID, lambda document: setattr(document, "tables", tables))


def test_queries_follow_findings_likeliest_first_and_those_alike_are_told_once(graph, crossfoot):
    finding, queries = crossfoot("check").stdout.split("Queries, likeliest errors first:\n\n")
    assert "Printed 1,040" in finding
    assert queries.splitlines() == [
        f"[{id_of(graph, 'F4')}] sales.pdf, page 2 (printed ii): Total, 2021 (F4)",
        "  Query: A part is n/a",
        "  Printed 870",
        f"[{id_of(graph, 'E4')}] sales.pdf, page 2 (printed ii): Total, 2022 (E4)",
        "  Query: No run gives it",
        "  Nearest attempt: Total = North + South",
        "  Printed 1,005, computed 1,000, difference 5",
        f"  Likewise [{id_of(graph, 'D4')}] Total, 2023 (D4): "
        "Printed 1,250, computed 1,200, difference 50",
        "",
        "1 finding and 3 queries in 1 table of 1 document; 0 pages unread.",
        "Of 15 numbers, 6 were checked and 9 were not.",
    ]


def test_rows_are_findings_unless_queries_are_asked_for(graph, crossfoot):
    for command in (["check"], ["query", "findings"]):
        (row,) = json.loads(crossfoot(*command, "--json").stdout)
        assert (row["cell"], row["page_label"], "kind" in row) == ("C4", "ii", False)
    rows = json.loads(crossfoot("check", "--json", "--queries").stdout)
    assert [it["kind"] for it in rows] == ["finding", "query", "query", "query"]
    named = graph.ask("queried_figures", {}).records
    assert named == [{column: it[column] for column in named[0]} for it in rows[1:]]
    with api.connect() as store:
        stored, read = store.check(queries=True), api.check(report(), queries=True)
    assert stored[read.columns].equals(read)
    assert stored.attrs["coverage"] == read.attrs["coverage"]
    assert list(api.check(report())["cell"]) == ["C4"]


def test_materiality_leaves_out_only_queries_that_are_known_to_be_smaller():
    frame = api.check(report(), materiality=10, queries=True)
    assert list(frame["cell"]) == ["C4", "F4", "D4"]
    assert "0 findings and 1 query below the materiality of 10" in frame.attrs["summary"]


def test_a_query_sets_the_exit_code_if_strict_or_accepted(database, crossfoot, tmp_path):
    def codes(*paths):
        return [crossfoot("check", *paths, *flags).exit_code for flags in ([], ["--strict"])]

    path = write(tmp_path / "sales.csv", INCOMPLETE_SALES)
    crossfoot("ingest", path, "--workers", 1)
    assert codes(path, "--workers", 1) == codes() == [0, 1]
    query = id_of(Graph(database), "C5")
    crossfoot("decide", "accept", query)
    assert codes() == [1, 1]
    crossfoot("decide", "dismiss", query)
    assert codes() == [0, 0]
    assert "1 dismissed query." in crossfoot("check").stdout


@pytest.mark.parametrize("verb", ["accept", "dismiss", "reject"])
@pytest.mark.parametrize("cell", ["D4", "F4"])
def test_a_decision_outlives_a_refresh_and_can_be_undone(graph, database, crossfoot, verb, cell):
    before = snapshot(database)
    assert crossfoot("decide", verb, id_of(graph, cell), "--note", "Why").exit_code == 0
    after = snapshot(database)
    notes = [it.note for it in listed(graph) if it.cell == cell]
    assert notes == ([] if verb == "reject" else ["Why"])
    assert graph.check().coverage.queries == 3 - (verb == "reject")
    refresh(database, findings=queried().findings, queries=queried().queries)
    assert snapshot(database) == after
    graph.undo_decision(1)
    assert snapshot(database) == before


def test_a_decision_follows_a_figure_between_finding_and_query(graph, database):
    graph.decide(id_of(graph, "C4"), "accepted")
    graph.decide(id_of(graph, "D4"), "dismissed")
    graph.decide(id_of(graph, "F4"), "dismissed")
    sums = [*queried().formulas, formula("F4", "F3", status="broken", computed="90")]
    findings = [Finding((2,), ("D4",), "1,200"), Finding((4,), ("F4",), "90")]
    refresh(database, formulas=sums, findings=findings, queries=[Query("C4", "No attempt")])
    assert sorted(decided(graph)) == [
        ("finding", "D4", "dismissed"),
        ("finding", "F4", "dismissed"),
        ("query", "C4", "accepted"),
    ]


def test_one_finding_may_become_several_queries_and_the_reverse(graph, database):
    as_one, as_two = [Finding((2, 3), ("D4",), "1,200")], queried().queries[:2]
    refresh(database, findings=as_one)
    graph.decide(id_of(graph, "D4"), "dismissed")
    refresh(database, queries=as_two)
    graph.decide(id_of(graph, "E4"), "accepted")
    assert decided(graph) == [("query", "E4", "accepted"), ("query", "D4", "dismissed")]
    refresh(database, findings=as_one)
    assert decided(graph) == [("finding", "D4", "accepted")]


def test_a_dismissed_query_spares_a_finding_on_the_same_figure(graph, database):
    sums = [*queried().formulas, formula("D4", "B4 -C4", status="broken", computed="474")]
    findings = [Finding((4,), ("D4",), "474")]
    refresh(database, formulas=sums, findings=findings, queries=queried().queries[:1])
    graph.decide(graph.check().queries[0].id, "dismissed")
    assert decided(graph) == [("query", "D4", "dismissed")]
    refresh(database, formulas=sums, findings=findings)
    assert decided(graph) == []


def test_a_query_with_no_attempt_reopens_when_its_table_changes(graph, database):
    graph.decide(id_of(graph, "F4"), "dismissed")
    replace_reading(database, ID, "/sales.pdf", report(caption="Read at last"))
    assert decided(graph) == [("query", "F4", "dismissed")]
    changed = replace(report(caption="Read at last"), sha256="changed")
    part = next(it for it in changed.tables[0].cells if it.ref == "F3")
    part.text, part.number = "95", replace(part.number, value=part.number.value + 5)
    documents.store(database, ID, "/sales.pdf", changed)
    assert decided(graph) == []


def test_a_backup_keeps_queries_and_their_decisions(graph, database, tmp_path):
    corpus.update(database, terminal)  # as an ingest and a restore do
    graph.decide(id_of(graph, "F4"), "dismissed")
    before = snapshot(database)
    graph.backup(tmp_path / "graph.zip")
    graph.restore(tmp_path / "graph.zip", replace=True)
    assert snapshot(database) == before


def test_a_document_that_this_release_hasnt_checked_says_so(graph, database):
    assert graph.check().notes == []
    run_cypher(database, "MATCH (it:Document) REMOVE it.query_count SET it.outdated = true")
    assert "checked by an earlier release" in graph.check().notes[0]


def test_files_the_graph_and_the_named_query_list_the_same_unchecked_numbers(database, crossfoot):
    document = report()
    document.tables[0].formulas.append(formula("B2", "B5", status="unchecked"))
    documents.store(database, ID, "/sales.pdf", document)
    rows = json.loads(crossfoot("unchecked", "--json").stdout)
    named = Graph(database).ask("unchecked_numbers", {"source": "sales.pdf"})
    shared = [it for it in named.columns if it != "table_id"]
    assert len(rows) == 10
    assert [[row[it] for it in shared] for row in named] == [
        [row[it] for it in shared] for row in rows
    ]
    with api.connect() as store:
        assert store.unchecked("sales.pdf").equals(api.unchecked(document))
    printed = crossfoot("unchecked").stdout.splitlines()
    assert printed[0] == "sales.pdf, page 2 (printed ii)"
    assert printed[3] == "  Total: 1,250 (D4, queried); 1,005 (E4, queried); 870 (F4, queried)"
