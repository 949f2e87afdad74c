import csv
import json

import pypdfium2
import pytest
from pdf_writer import SALES as PDF_SALES
from pdf_writer import draw_table, write_pdf
from sample_files import MISPRINTED_SALES, SALES, write

import crossfoot as api


@pytest.fixture
def drafts(tmp_path):
    """The misprint in 2024 is mended, one is made in 2025, and a line is reworded."""
    new = SALES.replace("17,462", "17,642").replace("Export", "Net exports")
    return write(tmp_path / "old.csv", MISPRINTED_SALES), write(tmp_path / "new.csv", new)


def test_changes_are_listed_with_what_became_of_the_findings(crossfoot, drafts):
    result = crossfoot("compare", *drafts, "--workers", 1)
    assert result.exit_code == 1
    assert "changed  South, 2025 (B3): 17,462 -> 17,642" in result.stdout
    assert "Cleared\n  finding  old.csv: Total, 2024 (C5)" in result.stdout
    assert "Findings: 1 new, 0 still open, 1 cleared." in result.stdout


def test_rows_for_programs(crossfoot, drafts):
    rows = json.loads(crossfoot("compare", *drafts, "--workers", 1, "--json").stdout)
    assert [(it["change"], it["old"], it["new"], it["row"], it["column"]) for it in rows] == [
        ("changed", "17,462", "17,642", "South", "2025"),
        ("changed", "51,194", "51,914", "Total", "2024"),
    ]
    printed = crossfoot("compare", *drafts, "--workers", 1, "--csv", "--findings").stdout
    found = [(it["status"], it["column"]) for it in csv.DictReader(printed.splitlines())]
    assert found == [("new", "2025"), ("cleared", "2024")]


def test_a_finding_stays_open_while_its_figure_is_wrong(drafts):
    old, new = drafts
    write(new, MISPRINTED_SALES.replace("51,194", "51,294").replace("South", "Southern"))
    assert list(api.compare(old, new, findings=True)["status"]) == ["open"]


def test_a_finding_that_can_no_longer_be_checked_is_not_cleared(drafts):
    (old,), (new,) = api.extract(drafts[0]), api.extract(drafts[0])
    (table,) = new.tables
    table.findings, table.formulas = [], [it for it in table.formulas if it.status == "holds"]
    assert list(api.compare(old, new, findings=True)["status"]) == ["unchecked"]


def test_a_file_does_not_differ_from_itself(crossfoot, drafts):
    result = crossfoot("compare", drafts[0], drafts[0], "--workers", 1, "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, [])


def test_what_is_refused_gives_no_rows(crossfoot, drafts, tmp_path):
    for other in (write(tmp_path / "empty.pdf", ""), tmp_path / "gone.csv", tmp_path):
        result = crossfoot("compare", drafts[0], other, "--workers", 1, "--json")
        assert (result.exit_code, result.stdout) == (2, "")
        assert other.name in result.stderr
    with pytest.raises(api.RefusedFileError, match=r"gone\.csv"):
        api.compare(tmp_path / "gone.csv", drafts[0])


def test_a_table_is_followed_to_its_new_page_and_an_unread_page_is_no_pass(crossfoot, tmp_path):
    def scanned(canvas):
        canvas.drawInlineImage(pypdfium2.PdfDocument(old)[0].render().to_pil(), 0, 0, 600, 800)

    old = write_pdf(tmp_path / "old.pdf", draw_table)
    new = write_pdf(tmp_path / "new.pdf", scanned, draw_table)
    result = crossfoot("compare", old, new, "--workers", 1)
    assert result.exit_code == 2
    assert "there may be other changes: the new draft has 1 unread page (1)" in result.stdout
    rows = [*PDF_SALES[:4], ["Total", "1,600", "1,040"]]
    write_pdf(new, scanned, lambda canvas: draw_table(canvas, rows))
    with pytest.warns(UserWarning, match="unread page"):
        frame = api.compare(old, new)
    assert frame[["old_page", "page", "old", "new"]].values.tolist() == [[1, 2, "1,400", "1,040"]]
    assert not frame.attrs["complete"]


def test_stored_documents_are_compared_with_the_decisions(crossfoot, database, drafts):
    with api.connect() as store:
        store.ingest(drafts, learn=False)
        assert store.compare("old.csv", "new.csv").equals(api.compare(*drafts))
        store.dismiss(store.check().query("source == 'new.csv'")["finding"].iloc[0])
    result = crossfoot("compare", "old.csv", "new.csv", "--stored")
    assert "Findings: 0 new, 0 still open, 1 dismissed, 1 cleared." in result.stdout
