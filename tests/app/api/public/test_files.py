import io

import pandas as pd
import pdfplumber
import pytest
from sample_files import EXAMPLES, MISPRINTED_SALES, SALES, write
from workbook_values import sheet_values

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


def test_frames_files_and_documents_mix_in_their_order(tmp_path):
    frame = pd.read_csv(io.StringIO(MISPRINTED_SALES), thousands=",")
    documents = crossfoot.extract([frame, write(tmp_path / "sales.csv", SALES), frame])
    assert [it.source for it in documents] == ["DataFrame 1", "sales.csv", "DataFrame 3"]
    assert list(crossfoot.check(documents)["difference"]) == [-720, -720]
    assert list(crossfoot.check(crossfoot.extract(frame, tables_only=True))["printed"]) == ["51194"]


@pytest.mark.parametrize("source", [b"a,b", {"a": [1]}, io.StringIO("a,b"), 7, None, [[1, 2]]])
def test_what_is_no_source_is_named(source):
    with pytest.raises(crossfoot.UsageError, match="Give paths, DataFrames or pdfplumber pages"):
        crossfoot.extract(source)


def test_no_rows_never_pass_for_a_clean_report(tmp_path, capsys):
    with pytest.raises(crossfoot.UsageError, match="no document to check"):
        crossfoot.check(tmp_path)
    findings = crossfoot.check(write(tmp_path / "sales.csv", MISPRINTED_SALES), materiality=721)
    assert findings.empty
    assert findings.attrs["coverage"]["immaterial"] == 1
    assert "1 finding below the materiality of 721" in capsys.readouterr().err


def test_export_takes_a_frame_or_a_pdf(tmp_path):
    frame = pd.read_csv(io.StringIO(SALES), thousands=",", index_col=0)
    values = sheet_values(crossfoot.export(frame, tmp_path / "sales.xlsx"))
    assert any("SUM(" in str(value) for value in values)
    with pytest.raises(crossfoot.UsageError, match="takes one PDF"):
        crossfoot.export(frame, tmp_path / "sales.pdf")
    with pdfplumber.open(crossfoot.export(REPORT, tmp_path / "footed.pdf")) as marked:
        assert any("18,088" in (it["contents"] or "") for it in marked.annots)
