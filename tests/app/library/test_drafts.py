import json
import os
from datetime import datetime

import openpyxl
import pdfplumber
import pytest
from graph_reading import run_cypher
from pdf_writer import SALES as PDF_SALES
from pdf_writer import draw_table, write_pdf
from sample_files import MISPRINTED_SALES, SALES, write

import crossfoot as api
from crossfoot.api.graph import Graph
from crossfoot.core.errors import AlreadyDecidedError, UsageError

TITLED = f"Sales by region\n{MISPRINTED_SALES}"
STAFF = 'Site,2025,2024\nLeeds,"1,417","1,388"\nYork,"2,093","2,204"\nTotal,"3,510","3,592"\n'
ORDER = "MATCH (new)-[:DRAFT_AFTER]->(old) RETURN old.source, new.source ORDER BY old.source"
PAPER = """<title>{title}</title><table><caption>Table 1: Accuracy of each method.</caption>
<tr><th>Method<th>Cora<th>Citeseer<tr><td>GCN<td>81.5<td>70.3<tr><td>GAT<td>83.1<td>72.5
<tr><td>SGC<td>{score}<td>71.9</table>"""


@pytest.fixture
def store(database):
    with api.connect() as opened:
        yield opened


@pytest.fixture
def ingest(store, tmp_path):
    def run(name, text=MISPRINTED_SALES, day=1):
        os.utime(write(tmp_path / name, text), (day * 86400, day * 86400))
        return store.ingest(tmp_path / name).to_dict("records")[0]["note"]

    return run


def decide(store, note="Known", verb="dismiss", source=None):
    return getattr(store, verb)(store.check(all=True, source=source)["finding"][0], note=note)


def notes(store, *sources):
    return [it.note for one in sources for t in store.document(one).tables for it in t.findings]


def test_a_new_draft_takes_the_decisions_on_and_alone_is_counted(store, ingest, crossfoot):
    ingest("v1.csv")
    decide(store)
    store.reject("v1.csv#1", "B5")
    reworded = TITLED.replace("North", "Northern").replace("Export", "Other,-,-,-\nExport")
    assert ingest("v2.csv", f"{STAFF}\n\n{reworded}", 2) == (
        "a new draft of v1.csv, with 2 decisions"
    )
    assert notes(store, "v1.csv", "v2.csv") == ["Known", "Known"]
    checked = crossfoot("check")
    assert (checked.exit_code, checked.stderr) == (0, "")
    assert "1 dismissed finding; 1 rejected formula; 1 earlier draft." in checked.stdout
    assert "v1.csv" in crossfoot("check", "--all", "--document", "v1.csv").stdout
    assert "2 of 2" in crossfoot("documents").stdout
    assert list(store.query("findings")["source"]) == ["v2.csv"]
    assert list(store.query("decisions")["source"]) == ["v2.csv", "v2.csv"]
    store.remove("v1.csv")
    store.refresh()
    assert list(store.query("decisions")["applies"]) == [True, True]


def test_drafts_go_by_date_and_decisions_only_forwards(store, ingest, database):
    ingest("c.csv", TITLED, 3)
    decide(store, "On the third")
    assert ingest("a.csv") == "an earlier draft of c.csv"
    ingest("b.csv", f"{MISPRINTED_SALES}\n", 2)
    assert run_cypher(database, ORDER) == [("a.csv", "b.csv"), ("b.csv", "c.csv")]
    assert notes(store, "a.csv", "b.csv", "c.csv") == [None, None, "On the third"]
    decide(store, "On the first", source="a.csv")
    assert notes(store, "a.csv", "b.csv", "c.csv") == [*["On the first"] * 2, "On the third"]
    assert store.check().attrs["notes"] == []
    store.remove("c.csv")
    assert list(store.check(all=True)["source"]) == ["b.csv"]


def test_a_fresh_copy_of_a_replaced_version_is_still_the_older(store, ingest):
    ingest("sales.csv")
    decide(store)
    ingest("sales.csv", TITLED, 2)
    assert ingest("archive/old.csv", day=3) == "an earlier draft of sales.csv"
    assert notes(store, "old.csv", "sales.csv") == ["Known", "Known"]
    ingest("sales.csv", f"Sales\n{MISPRINTED_SALES}", 4)
    assert notes(store, "old.csv", "sales.csv") == ["Known", "Known"]


def test_a_workbook_is_dated_by_its_metadata_and_is_a_draft_of_its_csv(store, ingest, tmp_path):
    ingest("sales.csv", day=20_000)
    decide(store)
    book = openpyxl.Workbook()
    book.active.append(["Region", "2025", "2024", "2023"])
    for line in store.document("sales.csv").tables[0].to_frame().reset_index().values.tolist():
        book.active.append(line)
    book.save(tmp_path / "sales.xlsx")
    os.utime(tmp_path / "sales.xlsx", (0, 0))
    assert store.ingest(tmp_path / "sales.xlsx")["note"][0] == (
        "a new draft of sales.csv, with 1 decision"
    )
    assert datetime.fromisoformat(store.documents()["modified"][1]).year > 2024


def test_deciding_anew_on_a_later_draft_leaves_the_earlier_its_own(store, ingest):
    ingest("v1.csv")
    decide(store, "First")
    ingest("v2.csv", TITLED, 2)
    number = decide(store, "Second", "accept")
    store.refresh()
    assert notes(store, "v1.csv", "v2.csv") == ["First", "Second"]
    store.undo_decision(number)
    assert notes(store, "v1.csv", "v2.csv") == ["First", None]
    assert store.check().attrs["notes"] == []


@pytest.mark.parametrize("text", [SALES, f"In millions\n{MISPRINTED_SALES}"])
def test_a_decision_lapses_on_a_corrected_figure_or_another_scale(store, ingest, text):
    ingest("v1.csv", f"In thousands\n{MISPRINTED_SALES}")
    decide(store)
    ingest("v2.csv", text, 2)
    assert "v2.csv: 1 decision no longer applies" in store.check().attrs["notes"][0]
    assert notes(store, "v1.csv") == ["Known"]


def test_what_the_user_says_outlives_refresh_backup_and_a_new_ingest(
    store, ingest, database, crossfoot, tmp_path
):
    ingest("v1.csv")
    decide(store)
    store.reject("v1.csv#1", "B5")
    ingest("v2.csv", TITLED, 2)
    ingest("staff.csv", STAFF, 3)
    assert crossfoot("drafts", "unlink", "v2.csv").exit_code == 0
    assert notes(store, "v1.csv", "v2.csv") == ["Known", None]
    assert len(store.document("v2.csv").tables[0].formulas) == 3
    assert crossfoot("drafts", "link", "staff.csv", "v1.csv").exit_code == 0
    store.remove("v1.csv")
    store.backup(tmp_path / "graph.zip")
    store.restore(tmp_path / "graph.zip", replace=True)
    ingest("v1.csv")
    store.refresh()
    assert run_cypher(database, ORDER) == [("staff.csv", "v1.csv")]
    store.link_drafts("v1.csv", "v2.csv")
    assert notes(store, "v2.csv") == ["Known"]
    assert "same document" in crossfoot("drafts", "link", "v1.csv", "v1.csv").stderr


def test_a_link_holds_back_no_file_that_comes_to_its_path(store, ingest, database):
    ingest("a.csv")
    ingest("b.csv", STAFF, 2)
    store.link_drafts("a.csv", "b.csv")
    assert ingest("a.csv", TITLED, 3) == "a new draft of b.csv"
    ingest("a.csv", "Item,2026\nRent,7311\nFuel,1822\nTotal,9133\n", 4)
    assert run_cypher(database, ORDER) == []


def test_an_exported_workbook_hides_no_draft(store, ingest, database, tmp_path):
    ingest("v1.csv", "\n".join(f"Item {it},{it * 37 + 5000},{it * 41 + 9000}" for it in range(30)))
    store.ingest(store.export("v1.csv", tmp_path / "reviewed.xlsx"))
    assert run_cypher(database, ORDER) == []


def test_a_restore_spares_a_graph_that_has_only_links(store, ingest, tmp_path):
    store.backup(tmp_path / "empty.zip")
    ingest("a.csv")
    ingest("b.csv", STAFF, 2)
    store.link_drafts("a.csv", "b.csv")
    store.remove("a.csv")
    store.remove("b.csv")
    with pytest.raises(UsageError, match="holds 0 documents and 1 draft link"):
        store.restore(tmp_path / "empty.zip")


def test_an_earlier_releases_documents_and_decisions_are_brought_along(store, ingest, database):
    ingest("v1.csv")
    decide(store)
    run_cypher(database, "MATCH (it:Sketch|SketchKey) DETACH DELETE it")
    run_cypher(
        database,
        "MATCH (it:Document|Decision) "
        "REMOVE it.sketched, it.modified, it.saved, it.loose, it.values, it.copies, it.by",
    )
    assert ingest("v2.csv", TITLED, 2) == "a new draft of v1.csv, with 1 decision"


def test_only_a_papers_latest_draft_has_scores(store, ingest):
    ingest("v1.html", PAPER.format(title="Simple graphs", score=81.0))
    ingest("v2.html", PAPER.format(title="Simple graphs", score=79.2), 2)
    assert list(store.documents()["scores"]) == [0, 6]
    store.refresh()
    assert store.conflicts().empty
    ingest("other.html", PAPER.format(title="Deep graphs", score=81.0), 3)
    assert len(store.conflicts()) == 1
    store.remove("v2.html")
    assert list(store.documents()["scores"]) == [6, 6]


def test_a_decision_is_signed_and_one_that_comes_too_late_is_kept(
    store, ingest, database, crossfoot, monkeypatch, tmp_path
):
    ingest("v1.csv")
    finding = store.check()["finding"][0]
    monkeypatch.setenv("CROSSFOOT_USER", "Ann")
    store.dismiss(finding, note="Known")
    with pytest.raises(AlreadyDecidedError, match=r"Dismissed: Known \(Ann, 20.* UTC\)"):
        Graph(database).decide(finding, "accepted", "Too late", "Bo", overrule=False)
    said = crossfoot("decide", "accept", finding, "--by", "Cy").stderr
    assert "takes the place of an earlier decision. Dismissed: Known (Ann" in said
    (row,) = json.loads(crossfoot("decide", "list", "--json").stdout)
    assert [it.split(",")[0] for it in row["also_said"]] == [
        "Accepted: Too late (Bo",
        "Dismissed: Known (Ann",
    ]
    assert "Accepted (Cy, " in crossfoot("check").stdout
    assert list(store.check()["decided_by"]) == ["Cy"]
    book = openpyxl.load_workbook(store.export("v1.csv", tmp_path / "reviewed.xlsx"))
    assert any("Accepted (Cy, " in str(row) for sheet in book for row in sheet.values)


def test_both_exports_say_who_rejected_a_formula(store, tmp_path):
    store.ingest(write_pdf(tmp_path / "sales.pdf", lambda it: draw_table(it, PDF_SALES)))
    total = store.table("sales.pdf#1").formulas[0].cell
    store.reject("sales.pdf#1", total, note="No total", by="Ann")
    book = openpyxl.load_workbook(store.export("sales.pdf", tmp_path / "reviewed.xlsx"))
    with pdfplumber.open(store.export("sales.pdf", tmp_path / "reviewed.pdf")) as pdf:
        summary = " ".join(pdf.pages[-1].extract_text().split())
    for text in (str(list(book["Index"].values)), summary):
        assert "Rejected: No total (Ann, 20" in text
