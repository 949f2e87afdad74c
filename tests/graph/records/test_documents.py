"""What a document becomes in the graph."""

from dataclasses import replace
from decimal import Decimal

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import interchange_line, write

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import DatabaseError
from crossfoot.core.formulas import Finding, Formula, Operand, Query
from crossfoot.core.locations import PageBox
from crossfoot.core.numbers import Number
from crossfoot.core.prose import Paragraph, Reference, paragraphs_of
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.graph.records import documents
from crossfoot.graph.schema import ids

ID = ids.document_id("/report.pdf", "report.pdf", 1)
AWKWARD = "x'}) DETACH DELETE n //\" `$rows` \\ 表"


def figure(row, text, **rest):
    return Cell(row, 1, text, number=Number(Decimal(text), **rest))


def formula(cell, kind, status="holds", computed=None, **operands):
    parts = tuple(Operand(name, ref) for name, refs in operands.items() for ref in refs.split())
    return Formula(cell, kind, parts, 0.9, status, computed)


def report():
    cells = [
        Cell(0, 1, "Year", bbox=(1.0, 2.0, 3.0, 4.0)),
        Cell(1, 1, "2025", parent="B1", bold=True),
        Cell(2, 0, "Sales", colspan=2),
        *(Cell(3, 0, AWKWARD, parent="A3", indent=1), figure(3, "12", currency="$")),
        *(Cell(4, 0, "Parts", parent="A3", page=4), figure(4, "0.10", decimals=2, percent=True)),
        *(Cell(5, 0, "Total", sheet_ref="C9"), figure(5, "1" + "0" * 30, spread=Decimal("0.2"))),
        *(Cell(6, 0, "Both", hidden=True), figure(6, "3", others=(Number(Decimal("4.5"), 1),))),
    ]
    formulas = [
        formula("B6", "sum", "broken", Decimal("11.90"), plus="B4", minus="B5"),
        formula("B7", "ratio", numerator="B5", denominator="B4"),
        formula("B7", "growth", "unchecked", new="B5", old="B4"),
        formula("B7", "average", of="B4 B5"),
    ]
    table = Table(cells, "report.pdf#1", 2, 1, page=3, caption=AWKWARD, formulas=formulas)
    table.findings = [Finding((0,), ("B6", "B4"), "11.90", "scale")]
    return Document("report.pdf", [table], "A title", paragraphs_of("The text."), sha256="abc")


def test_prose_warnings_and_page_labels_read_back_as_they_were_written(database):
    document = report()
    boxes = (PageBox(1, (1.0, 2.0, 3.0, 4.0)), PageBox(2, (5.0, 6.0, 7.0, 8.0)))
    document.paragraphs = [
        Paragraph(AWKWARD, is_heading=True, sheet="Notes"),
        Paragraph("Over two pages.", (AWKWARD,), boxes=boxes, starts=(0, 9)),
    ]
    document.references = [Reference("A. Alder, 2023.", 1, "7", 2023), Reference("Anon.", 1)]
    document.page_labels = ["iv", ""]
    document.warnings = [ReadWarning("Blurred", "ocr", pages=[2, 3])]
    (table,) = document.tables
    table.headings, table.cells[0].confidence = ("Notes", "Sales"), 0.3
    table.warnings = [ReadWarning("Crowded", "two_figures", cells=["B1", "B4"])]
    store(database, document)
    stored = database.read(lambda transaction: documents.read_document(transaction, ID))
    assert stored == document
    assert [vars(it) for it in (*stored.warnings, *stored.tables[0].warnings)] == [
        {"kind": "ocr", "cells": (), "pages": (2, 3)},
        {"kind": "two_figures", "cells": ("B1", "B4"), "pages": ()},
    ]


def store(database, document):
    return documents.store(database, ID, "/report.pdf", document)


def test_a_table_reads_back_as_it_was_written(database):
    store(database, report())
    assert documents.read_table(database, ids.table_id(ID, 0)) == report().tables[0]


def test_queries_products_and_the_rounding_read_back_as_they_were_written(database):
    document = replace(report(), rounding="none", rounding_stated=True)
    (table,) = document.tables
    table.formulas += [
        replace(formula("B7", "product", "queried", of="B4 B5"), factor=Decimal("0.190")),
        formula("B6", "weighted_average", of="B4", weights="B5"),
    ]
    table.queries = [Query("B7", AWKWARD, 4, 0.6), Query("B4", "No attempt")]
    document.tables.append(replace(table, formulas=[], findings=[], queries=table.queries[1:]))
    store(database, document)
    assert database.read(lambda it: documents.read_document(it, ID)) == document
    edges = "MATCH ()-[e]->(b) WHERE e.formula > 3 RETURN type(e), b.ref, e.factor"
    assert set(run_cypher(database, edges)) == {
        *(("MULTIPLIES", "B4", "0.190"), ("MULTIPLIES", "B5", "0.190")),
        *(("WEIGHS", "B4", None), ("WEIGHTED_BY", "B5", None)),
    }
    questioned = "MATCH ({position: 0})-[:HAS_QUERY]->(:Query)-[:QUESTIONS]->(it) RETURN it.ref"
    assert sorted(run_cypher(database, questioned)) == [("B4",), ("B7",)]


def test_findings_and_queries_read_back_in_their_order(database):
    document = report()
    (table,) = document.tables
    table.findings = [Finding((0,), ("B6",), str(at)) for at in range(12)]
    table.queries = [Query("B7", str(at)) for at in range(12)]
    store(database, document)
    for _ in range(2):  # The second time, Neo4j may use the ids of deleted nodes again.
        assert documents.read_table(database, ids.table_id(ID, 0)) == table
        documents.refresh(database, ID, lambda document: None)


def test_cells_reach_their_headers_and_those_their_parents(database):
    store(database, report())
    headers = """MATCH (:Document {source: 'report.pdf'})-[:HAS_TABLE]->(:Table {page: 3})
        -[:HAS_CELL]->(:Cell {value: 0.1, exact: '0.10'})-[edge]->(header:Header:Cell)
        <-[:PARENT_OF]-(parent:Header:Cell) RETURN type(edge), header.text, parent.text"""
    assert sorted(run_cypher(database, headers)) == [
        ("COLUMN_HEADER", "2025", "Year"),
        ("ROW_HEADER", "Parts", "Sales"),
    ]


def test_formulas_are_edges_and_findings_name_their_suspects(database):
    store(database, report())
    edges = "MATCH (a)-[e {confidence: 0.9}]->(b) RETURN e.formula, a.ref, type(e), b.ref, e.status"
    assert sorted(run_cypher(database, edges)) == [
        (0, "B6", "ADDS", "B4", "broken"),
        (0, "B6", "SUBTRACTS", "B5", "broken"),
        (1, "B7", "DENOMINATOR", "B4", "holds"),
        (1, "B7", "NUMERATOR", "B5", "holds"),
        (2, "B7", "NEW_VALUE", "B5", "unchecked"),
        (2, "B7", "OLD_VALUE", "B4", "unchecked"),
        (3, "B7", "AVERAGES", "B4", "holds"),
        (3, "B7", "AVERAGES", "B5", "holds"),
    ]
    suspects = "MATCH (:Finding {expected: '11.90'})-[e:SUSPECTS]->(c) RETURN e.rank, c.ref"
    assert sorted(run_cypher(database, suspects)) == [(1, "B6"), (2, "B4")]


def test_every_node_is_marked_as_ours_and_ids_are_unique(database):
    store(database, report())
    assert run_cypher(database, "MATCH (n) WHERE NOT n:Crossfoot OR n.id IS NULL RETURN n") == []
    with pytest.raises(DatabaseError, match="already exists"):
        run_cypher(database, "CREATE (:Crossfoot {id: $id})", id=ID)


def test_a_write_that_fails_midway_leaves_the_old_version_whole(database):
    store(database, report())
    before = snapshot(database)
    faulty = replace(report(), sha256="changed")
    faulty.tables[0].cells.append(figure(6, "3"))
    with pytest.raises(DatabaseError):
        store(database, faulty)
    assert snapshot(database) == before


def test_a_name_too_long_to_index_costs_its_file_alone(database, crossfoot, tmp_path):
    rows = [["", "x"], ["y", "1"]]
    write(tmp_path / "a.jsonl", interchange_line("long" * 3000, rows))
    write(tmp_path / "b.jsonl", interchange_line("short", rows))
    result = crossfoot("ingest", tmp_path, "--workers", 1)
    assert result.exit_code == 2
    assert "a.jsonl: it, or a name in it, is too large" in result.stderr
    assert run_cypher(database, "MATCH (it:Document) RETURN it.source") == [("short",)]


def test_a_line_that_is_too_large_costs_no_other_line(database, crossfoot, tmp_path):
    lines = [interchange_line(name, [["", "x"], ["y", "1"]]) for name in ("a", "b" * 12000, "c")]
    result = crossfoot("ingest", write(tmp_path / "all.jsonl", "".join(lines)), "--workers", 1)
    assert (result.exit_code, result.stdout.count("added")) == (2, 2)
    assert "all.jsonl: its document 2 of 3, or a name in it, is too large" in result.stderr
    assert [row["source"] for row in database.rows("documents")] == ["a", "c"]


def test_half_a_surrogate_pair_is_stored_as_a_replacement_character(database):
    store(database, replace(report(), title="bad \ud83d font"))
    assert run_cypher(database, "MATCH (d:Document) RETURN d.title") == [("bad \ufffd font",)]
