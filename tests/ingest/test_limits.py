import pytest
from format_files import (
    SALES,
    delimited,
    html_table,
    ods,
    refusal_of,
    sales_workbook,
    saved,
    written,
)

from crossfoot.ingest import limits


@pytest.mark.parametrize(
    ("name", "start"), [("a.csv", delimited(SALES) * 2000), ("a.pdf", "%PDF-")]
)
def test_a_huge_file_is_refused_unread(tmp_path, name, start):
    path = written(tmp_path / name, start)
    with path.open("r+b") as file:
        file.truncate((limits.MAX_TEXT_BYTES if name == "a.csv" else limits.MAX_FILE_BYTES) + 1)
    assert "too large: the file is" in refusal_of(path).cause


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("crossfoot.ingest.formats.archive.MAX_UNPACKED_BYTES", 1000)
    assert "unpacked" in refusal_of(saved(sales_workbook(), tmp_path / "a.xlsx")).cause


def test_too_many_cells_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CELLS", 11)
    for path in (
        written(tmp_path / "a.csv", delimited(SALES)),
        written(tmp_path / "a.html", html_table(SALES)),
        saved(sales_workbook(), tmp_path / "a.xlsx"),
    ):
        assert "limit of 11 cells" in refusal_of(path).cause


def test_a_cell_repeated_over_a_whole_sheet_is_refused_unexpanded(tmp_path):
    row = (
        '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
        'table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
        "</table:table-row>"
    )
    assert "5,000,000 cells" in refusal_of(ods(tmp_path / "a.ods", row)).cause
