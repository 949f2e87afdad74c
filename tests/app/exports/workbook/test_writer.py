import io
import shutil
from dataclasses import replace

import openpyxl
import pytest
from checked_tables import checked, formula, queried
from recalculation import recalculate
from sample_files import EXAMPLES

import crossfoot
from crossfoot.core.documents import Cell, Document, Table, UnreadPage
from crossfoot.core.formulas import Finding
from crossfoot.exports.workbook.table_sheet import address_of
from crossfoot.exports.workbook.writer import write_workbook

FIGURES = [
    *("1,204", "(1,204)", "-1,204.50", "−7", "12345", "$ 5,363", "$(12.5)", "€4.20", "△747"),
    *("12.5%", "(3.0)%", "(3.0%)", "+4%", "%12", "—", "$ —", "(0)", "1,204¹", "81.3 ± 0.2", "2.5x"),
    *("310-", "25.02 / 23.61", "1.20E+05", "35 bps"),
]
LABELS = ["=1+2", "+SUM(B2)", "@here", "{=1}", "<r>x</r>", "https://example.org", "_x0041_ & <b>"]


def rounded_subtotals():
    rows = "a | 101\nb | 202\nSubtotal | 304\nc | 403\nSubtotal | 708\nd | 504\nTotal | 1,211"
    sums = formula("B4", "B2 B3"), formula("B6", "B4 B5"), formula("B8", "B6 B7")
    return checked(f"Item | Amount\n{rows}", *sums, caption="Rounding")


def rates():
    text = """
        Item  | New  | Old  | Growth | Share  | Mean | Net
        a     | 2.05 | 2.00 | 3%     | 33.3%  | 2.03 | 1.1
        b     | 2.05 | 2.31 | (12)%  | 33.3%  | 2.18 | 2.2
        c     | 2.05 | 2.05 | —      | 33.3%  | 2.05 | (3.3)
        Total | 6.15 | 6.36 | (3)%   | 100.0% | 6.26 | —
    """
    growth = [
        formula(f"D{row}", f"B{row} C{row}", "growth", computed=computed)
        for row, computed in ((2, "3"), (3, "-11"), (4, "0"), (5, "-3"))
    ]
    shares = [formula(f"E{row}", f"B{row} B5", "ratio", computed="33.3") for row in (2, 3, 4)]
    means = [formula(f"F{row}", f"B{row} C{row}", "average") for row in (2, 3, 4, 5)]
    totals = [formula(f"{it}5", f"{it}2 {it}3 {it}4", confidence=0.8) for it in "BCEFG"]
    return checked(text, *growth, *shares, *means, *totals, caption="Rates")


def invoice():
    text = """
        Item  | Units | Price | Amount | Rate  | Tax   | Balance
        Pens  | 3     | 2.55  | 7.65   | 20.0% | 1.53  | 7.65
        Ink   | 7     | 4.10  | 28.70  | 5.0%  | 1.44  | 36.35
        Total | 10    | 3.64  | 36.35  | 8.2%  | 2.97  | 36.35
    """
    formulas = [formula(f"D{at}", f"B{at} C{at}", "product") for at in (2, 3)]
    formulas += [formula(f"F{at}", f"D{at} E{at}", "product", factor="0.01") for at in (2, 3)]
    formulas.append(formula("C4", "*B2 C2 *B3 C3", "weighted_average"))
    formulas.append(formula("E4", "*D2 E2 *D3 E3", "weighted_average"))
    sums = {"G2": "D2", "G3": "G2 D3", "G4": "G3", "D4": "G4"}
    formulas += [formula(*it) for it in (*sums.items(), ("G4", "D4"), ("D4", "D2 D3"))]
    return checked(text, *formulas, caption="Invoice")


def misprinted(**decision):
    text = "Item | Amount\nNorth | 1,204\nSouth | 310\nTotal | 1,541\nTax | 100\nNet | 1,441"
    sums = formula("B4", "B2 B3", status="broken", computed="1514"), formula("B6", "B4 -B5")
    table = checked(text, *sums, caption="Sales", page=3)
    table.findings = [Finding((0,), ("B3", "B4"), "337", **decision)]
    return table


def unfilled():
    table = checked("Item | Amount\na | 101\nb | 202\nSubtotal\nc | 400\nTotal", caption="Unfilled")
    table.cells += [Cell(3, 1, "", missing=True), Cell(5, 1, "", missing=True)]
    table.formulas = [
        formula("B6", "B4 B5", status="unchecked"),
        formula("B4", "B2 B3", status="unchecked"),
    ]
    return table


def exported(*tables, cached=False, **fields):
    stream = io.BytesIO()
    write_workbook([Document("report.pdf", list(tables), **fields)], stream)
    return openpyxl.load_workbook(stream, data_only=cached)


def words(sheet):
    return " | ".join(str(it) for row in sheet.iter_rows(values_only=True) for it in row if it)


@pytest.fixture(scope="module")
def recalculated(tmp_path_factory):
    """The tables, their sheets as LibreOffice works them out, and the cached values."""
    if not shutil.which("soffice"):
        pytest.skip("LibreOffice is not installed")
    figures = checked("Item | Amount\n" + "\n".join(f"a | {it}" for it in FIGURES), caption="Looks")
    labels = Table([Cell(row, 0, text) for row, text in enumerate(LABELS)], caption="Labels")
    (report,) = crossfoot.extract(EXAMPLES / "annual-report.pdf")
    tables = [rounded_subtotals(), rates(), misprinted(), unfilled(), figures, labels]
    tables += [invoice(), *report.tables]
    folder = tmp_path_factory.mktemp("workbook")
    with (folder / "all.xlsx").open("wb") as stream:
        write_workbook([replace(report, tables=tables)], stream)
    (sheets,) = recalculate([folder / "all.xlsx"], folder)
    return tables, sheets, openpyxl.load_workbook(folder / "all.xlsx", data_only=True)


def test_recalculated_each_figure_is_a_number_that_looks_as_printed(recalculated):
    tables, sheets, _ = recalculated
    assert sum(cell.number is not None for cell in tables[4].cells) == len(FIGURES)
    for table, sheet in zip(tables, list(sheets.values())[2:], strict=True):
        for cell in (cell for cell in table.cells if cell.number):
            shown = sheet[address_of(cell)]
            assert shown.text == cell.text
            value = float(cell.number.value) / (100 if cell.number.percent else 1)
            assert shown.value == pytest.approx(value, rel=1e-12)
        holding = {it.cell for it in table.formulas if it.status == "holds"}
        assert all(sheet[address_of(it)].is_formula for it in table.cells if it.ref in holding)


def test_cached_values_are_those_that_a_recalculation_gives(recalculated):
    _, sheets, cached = recalculated
    formulas = [
        (shown.value, cached[name][address].value)
        for name, sheet in sheets.items()
        for address, shown in sheet.items()
        if shown.is_formula
    ]
    assert len(formulas) > 30
    assert [it for it, _ in formulas] == pytest.approx([it for _, it in formulas])


def test_a_broken_total_keeps_its_printed_figure_beside_the_computed_one(recalculated):
    sheet = recalculated[1]["p3 Sales"]
    assert [tuple(sheet[it]) for it in ("B8", "D8", "E8", "B10")] == [
        ("1,541", 1541, False),
        ("1,514", 1514, True),
        ("27", 27, True),
        ("1,441", 1441, True),
    ]


def test_a_cells_second_formula_is_live_too(recalculated):
    sheet = recalculated[1]["Rates"]
    assert [tuple(sheet[it]) for it in ("F11", "F12")] == [("6.26", 6.26, True), ("0.00", 0, True)]


def test_totals_without_a_figure_are_worked_out(recalculated):
    assert recalculated[1]["Unfilled"]["B10"].value == 703


def test_labels_stay_text(recalculated):
    shown = [recalculated[1]["Labels"][f"A{row}"] for row in range(5, 5 + len(LABELS))]
    assert [tuple(it) for it in shown] == [(label, None, False) for label in LABELS]


def test_a_rounding_difference_is_stated_in_the_formula_and_in_a_note():
    sheet = exported(rounded_subtotals())["Rounding"]
    assert [sheet[it].value for it in ("B8", "B10", "B12")] == [
        "=SUM(B6:B7)+1",
        "=SUM(B8:B9)+1",
        "=SUM(B10:B11)-1",
    ]
    assert "rounding difference" in sheet["B8"].comment.text


def test_a_finding_links_to_its_cell_and_its_suspect_and_gives_the_decision():
    book = exported(misprinted(decision="dismissed", note="=agreed to the ledger"))
    links = [cell.hyperlink.location for cell in book["Findings"][5] if cell.hyperlink]
    assert links == ["'p3 Sales'!B8", "'p3 Sales'!B7"]
    for part in ("1541 | 1514 | 27", "Total = North + South", "Dismissed: =agreed to the ledger"):
        assert part in words(book["Findings"])


def test_the_index_says_what_was_not_read_and_links_to_each_table():
    index = exported(misprinted(), unread_pages=[UnreadPage(7, "scanned")])["Index"]
    assert "1 page unread (scanned): 7" in words(index)
    assert index.cell(index.max_row, 1).hyperlink.location == "'p3 Sales'!A1"


def test_a_table_keeps_its_look():
    sheet = exported(checked("Item | Years<2>\n>Rent | 110 | 120\n!Total | !_110 | 120"))["Item"]
    assert [str(it) for it in sheet.merged_cells.ranges] == ["B5:C5"]
    assert (sheet["A6"].alignment.indent, sheet["A7"].font.b) == (1, True)
    assert (sheet["B7"].border.top.style, sheet["C7"].border.top.style) == ("thin", None)


def test_any_caption_gives_a_sheet_name_that_excel_allows():
    captions = ["'A/B: [c]*?'", "x" * 40, "X" * 40, "History", "index", "𠮷" * 20, "\x01", "\ud800"]
    book = exported(*(Table([Cell(0, 0, it + "\x00" * 2)], caption=it) for it in captions))
    assert book.sheetnames[2:] == [
        *("A B c", "x" * 31, "X" * 27 + " (2)", "History (2)", "index (2)", "𠮷" * 15),
        *("Table", "Table (2)"),
    ]


def test_sheets_are_named_by_what_tells_their_captions_apart():
    captions = [f"Orchard Fruit Limited {it} for the year" for it in ("Income", "Cash", "Equity")]
    book = exported(*(Table([], caption=it) for it in captions))
    assert book.sheetnames[2:4] == ["Income for the year", "Cash for the year"]


def test_what_no_number_format_can_show_is_kept_in_a_note():
    spreads = [f"a | 81.3 ± {it}.5" for it in range(300)]
    table = checked("\n".join(["Item | Score", "a | 12,345,678,901,234,567.89", *spreads]))
    sheet = exported(table)["Item"]
    assert len({cell.number_format for cell in sheet["B"]}) < 200
    assert sheet["B6"].comment.text == "Printed 12,345,678,901,234,567.89"
    assert (sheet["B306"].value, sheet["B306"].comment.text) == (81.3, "Printed 81.3 ± 299.5")


def test_queries_have_a_sheet_and_unchecked_numbers_a_colour():
    book = exported(queried(caption="Sales"), page_labels=["i", "ii"])
    assert book.sheetnames == ["Index", "Findings", "Queries", "p2 Sales"]
    rows = list(book["Queries"].iter_rows(min_row=5, values_only=True))
    assert [(it[0], it[3], it[7], it[9], it[-1]) for it in rows] == [
        ("Q1", "F8", None, "A part is n/a", "ii"),
        ("Q2", "E8", 5, "No run gives it", "ii"),
        ("Q3", "D8", 50, "No run gives it", "ii"),
    ]
    assert "Queries | 3" in words(book["Index"]) and "page 2 (printed ii)" in words(book["Index"])
    sheet = book["p2 Sales"]
    assert (sheet["D8"].value, sheet["D8"].comment.text[:25]) == (1250, "Query Q3: No run gives it")
    assert "=SUM(D6:D7)" in words(sheet)
    colours = [sheet[it].fill.fgColor.rgb[2:] for it in ("F8", "D6", "B9", "B6")]
    assert colours == ["E9DDF7", "E6E6E6", "E6E6E6", "000000"]


def test_a_finding_about_hours_is_listed_in_hours():
    total = formula("B4", "B2 B3", status="broken", computed="960")
    table = checked("Day | Hours\nMonday | 7:45\nTuesday | 8:15\nTotal | 15:30", total)
    table.findings = [Finding((0,), ("B4",), "16:00")]
    assert "15:30 | 16:00 | -0:30" in words(exported(table)["Findings"])
