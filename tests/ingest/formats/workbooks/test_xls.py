from pathlib import Path

import pytest
import xlwt
from format_files import SALES, cell_at, refusal_of, saved, table_of, texts, written

# The sales table, encrypted with Excel's default password ("protected") or with "secret".
FILES = Path(__file__).parent / "files"


@pytest.fixture
def path(tmp_path):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("Sales")
    sheet.write_merge(0, 0, 1, 2, 45291, xlwt.easyxf(num_format_str="M/D/YY"))
    sheet.write(1, 0, "North", xlwt.easyxf("align: indent 1; font: italic on"))
    sheet.write(1, 1, -1204.4, xlwt.easyxf("border: bottom thin", "#,##0;(#,##0)"))
    sheet.write_rich_text(1, 2, ["310", ("1", xlwt.easyfont("escapement superscript"))])
    sheet.write(2, 0, "Total", xlwt.easyxf("font: bold on"))
    sheet.write(2, 1, 0.1 + 0.2)
    sheet.row(2).set_cell_error(2, "#DIV/0!")
    sheet.row(1).hidden = True
    return saved(workbook, tmp_path / "sales.xls")


def test_values_styles_and_merges(path):
    table = table_of(path)
    assert texts(table) == [
        ["", "2023-12-31", ""],
        ["North", "(1,204)", "310¹"],
        ["Total", "0.3", "#DIV/0!"],
    ]
    north = cell_at(table, "A2")
    assert (north.indent, north.italic, north.hidden) == (1, True, True)
    assert cell_at(table, "B1").colspan == 2
    assert cell_at(table, "A3").bold
    assert cell_at(table, "B3").rule_above


def test_a_file_cut_short_is_damaged(path):
    assert "damaged" in refusal_of(written(path, path.read_bytes()[:1500])).cause


def test_a_workbook_protected_only_against_editing_opens():
    assert texts(table_of(FILES / "protected.xls")) == SALES


@pytest.mark.parametrize("name", ["locked.xls", "locked.xlsx"])
def test_a_locked_workbook_is_refused(name):
    assert "password" in refusal_of(FILES / name).cause
