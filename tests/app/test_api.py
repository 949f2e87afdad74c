import subprocess
import sys

import pdfplumber
import pytest
from sample_files import EXAMPLES, SALES, write

import crossfoot

REPORT = EXAMPLES / "annual-report.pdf"


def test_extract_gives_documents_with_formulas(tmp_path):
    (document,) = crossfoot.extract(str(write(tmp_path / "sales.csv", SALES)))
    first = document.tables[0].formulas[0]
    assert (first.cell, first.cells("plus")) == ("B5", ["B2", "B3", "B4"])


def test_a_pdfplumber_page_is_accepted():
    with pdfplumber.open(REPORT) as pdf:
        findings = crossfoot.check(pdf.pages[0])
    assert list(findings["printed"]) == ["18,448"]
    assert findings.attrs["coverage"]["tables"] == 1


def test_a_named_file_raises_its_refusal_and_one_in_a_folder_warns(tmp_path):
    write(tmp_path / "sales.csv", SALES)
    with pytest.raises(crossfoot.RefusedFileError, match=r"nothing\.csv: .*empty"):
        crossfoot.extract(write(tmp_path / "nothing.csv", ""))
    with pytest.warns(UserWarning, match=r"nothing\.csv: .*empty"):
        assert [it.source for it in crossfoot.extract(tmp_path)] == ["sales.csv"]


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
        assert stored.drop(columns="table_id").equals(read)
        assert stored.attrs["coverage"] == read.attrs["coverage"]
        store.remove(REPORT)
        assert len(store.documents()) == 4
        with_conflict = store.conflicts()
        store.remove("birch-2024-wickernet.pdf")
        assert store.conflicts().empty
        assert list(store.conflicts().columns) == list(with_conflict.columns)
    with pytest.raises(crossfoot.UsageError, match="closed"):
        store.documents()


@pytest.mark.parametrize(
    ("module", "unwanted"),
    [
        ("cli.questions", {"pdfplumber", "pypdfium2", "openpyxl", "streamlit", "requests"}),
        ("cli.check", {"neo4j", "pandas", "pdfplumber", "pypdfium2"}),
    ],
)
def test_heavy_libraries_load_on_first_use(module, unwanted):
    script = f"import sys, crossfoot.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not unwanted & set(loaded)
