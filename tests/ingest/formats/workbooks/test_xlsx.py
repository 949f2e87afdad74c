from datetime import date
from decimal import Decimal

import openpyxl
import pytest
from format_files import (
    SALES,
    cell_at,
    document_of,
    refusal_of,
    rewritten,
    sales_workbook,
    saved,
    table_of,
    texts,
)
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment, Border, Font, Side

MAIN = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


@pytest.fixture
def sheet():
    return sales_workbook().active


@pytest.fixture
def save(sheet, tmp_path):
    return lambda: saved(sheet.parent, tmp_path / "sales.xlsx")


def test_styles_merges_and_places(sheet, save):
    sheet.insert_rows(1, 3)
    sheet["A1"], sheet["B3"] = "Sales (in millions)", "Year"
    sheet.merge_cells("B3:C3")
    sheet["A5"].alignment = Alignment(indent=2)
    sheet["A6"] = "      South"
    sheet["A6"].font, sheet["A7"].font = Font(italic=True), Font(bold=True)
    sheet["B6"].border = Border(bottom=Side("thin"))
    sheet["C7"].border = Border(top=Side("thin"))
    table = table_of(save())
    assert texts(table) == [["", "Year", ""], *SALES]
    assert (table.sheet, table.unit) == ("Sheet", "(in millions)")
    assert (cell_at(table, "B1").colspan, cell_at(table, "B1").sheet_ref) == (2, "B3")
    for name, refs in {
        "indent": ["A3", "A4"],
        "italic": ["A4"],
        "bold": ["A5"],
        "rule_above": ["B5", "C5"],
    }.items():
        assert [cell.ref for cell in table.cells if getattr(cell, name)] == refs


def test_centring_across_cells_is_a_span(sheet, save):
    sheet.insert_rows(1)
    sheet["B1"] = "Year"
    sheet["B1"].alignment = sheet["C1"].alignment = Alignment(horizontal="centerContinuous")
    assert cell_at(table_of(save()), "B1").colspan == 2


def test_what_is_hidden_is_kept_and_flagged(sheet, save):
    sheet.parent.copy_worksheet(sheet).sheet_state = "hidden"
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["C"].hidden = True
    sheet["B2"].number_format = ";;;"
    shown, hidden = document_of(save()).tables
    assert {c.ref for c in shown.cells if not c.hidden} == {"A1", "B1", "A2", "A4", "B4"}
    assert cell_at(shown, "B2").text == "1204"
    assert texts(hidden) == SALES
    assert all(cell.hidden for cell in hidden.cells)


@pytest.mark.parametrize("stored", ["<v></v>", "", "<v>0</v>"])
def test_a_formula_without_a_value_is_computed_or_missing_but_never_zero(sheet, save, stored):
    sheet["B4"], sheet["C4"] = "=SUM(B2:B3)", "=SUMPRODUCT(C2:C3)"
    document = document_of(rewritten(save(), (r"</f><v ?(/>|></v>)", f"</f>{stored} ")))
    (table,) = document.tables
    assert texts(table)[-1] == ["Total", "1,514", ""]
    assert [(cell.ref, cell.number) for cell in table.cells if cell.missing] == [("C4", None)]
    assert "formula in C4" in table.warnings[0]
    assert "computed: 1" in document.warnings[0]


def test_a_stored_value_outranks_its_formula(sheet, save):
    sheet["B4"] = "=SUM(B2:B3)"
    table = table_of(rewritten(save(), (r"</f><v ?(/>|></v>)", "</f><v>1541</v>")))
    assert cell_at(table, "B4").text == "1,541"


def test_a_shared_formula_moves_with_its_cell(sheet, save):
    sheet["B4"], sheet["C4"] = "=B2+B3", "=0"
    shared = '<f t="shared" si="0"'
    path = rewritten(save(), ("<f>B2", f'{shared} ref="B4:C4">B2'), ("<f>0</f>", f"{shared}/>"))
    assert texts(table_of(path)) == SALES


def test_stored_numbers_settle_the_decimal_mark(sheet, save):
    for row in sheet["B2:C4"]:
        for cell in row:
            cell.value, cell.number_format = cell.value / 1000, "0.000"
    table = table_of(save())
    assert (table.decimal_mark, cell_at(table, "B2").number.value) == (".", Decimal("1.204"))


def test_stored_numbers_follow_figures_typed_with_a_decimal_comma(sheet, save):
    sheet["B3"] = "310,50"
    table = table_of(save())
    assert [cell_at(table, ref).number.value for ref in ("B2", "B3")] == [1204, Decimal("310.5")]


def test_dates_and_superscripts(sheet, save):
    sheet["B1"] = date(2024, 12, 31)
    sheet["B1"].number_format = "mm-dd-yy"  # openpyxl's name for the system's short date
    sheet["B3"] = CellRichText("310", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    table = table_of(save())
    assert (cell_at(table, "B1").text, cell_at(table, "B3").number.value) == ("2024-12-31", 310)


@pytest.mark.parametrize(
    "substitutions",
    [
        [('ref="A1:C4"', 'ref="A1"')],
        [('ref="A1:C4"', 'ref="A1:XFD1048576"')],
        [(r' r="[A-C]?\d"', "")],
        [("</sheetData>", '</sheetData><mergeCells><mergeCell ref="C4:XFD1048576"/></mergeCells>')],
        [("</sheetData>", '<row r="1048576"><c r="XFD1048576" s="1"/></row></sheetData>')],
        [('<family val="2" ?/>', '<family val="34"/>'), ("<fill>.*?</fill>", "<fill/>")],
        [
            (MAIN, "http://purl.oclc.org/ooxml/spreadsheetml/main"),
            (RELATIONS, "http://purl.oclc.org/ooxml/officeDocument/relationships"),
        ],
    ],
    ids=["small", "huge", "no refs", "huge merge", "far cell", "odd styles", "strict"],
)
def test_how_the_file_was_written_changes_nothing(save, substitutions):
    assert texts(table_of(rewritten(save(), *substitutions))) == SALES


def test_a_workbook_without_cells_is_empty(tmp_path):
    assert "empty" in refusal_of(saved(openpyxl.Workbook(), tmp_path / "new.xlsx")).cause
