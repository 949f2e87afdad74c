import openpyxl
import pytest
from format_files import rewritten, saved, table_of
from openpyxl.worksheet.table import Table
from typed_tables import results

import crossfoot

ROWS = [("Alder", 2301, 12), ("Birch", 1133, 31), ("Cedar", 4279, 25), ("Elm", 8217, 47)]


def listing(*totals, filtered=False, named=False):
    """Birch is hidden. The totals start in B6."""
    sheet = openpyxl.Workbook().active
    for row in (("Depot", "Parts [net]", "Hours"), *ROWS):
        sheet.append(row)
    for total in totals:
        sheet.append(("Total", total))
    sheet.row_dimensions[3].hidden = True
    owner = sheet
    if named:
        owner = Table(displayName="Costs", ref="A1:C6", totalsRowCount=1)
        owner._initialise_columns()
        for column, heading in zip(owner.tableColumns, sheet[1], strict=True):
            column.name = heading.value
        sheet.add_table(owner)
    if filtered:
        filters = owner.autoFilter if named else sheet.auto_filter
        filters.ref = "A1:C5"
        filters.add_filter_column(0, ["Alder", "Cedar", "Elm"])
    return sheet


@pytest.mark.parametrize(
    ("formula", "options", "value"),
    [
        ("=SUBTOTAL(9,B2:B5)", {}, "15930"),
        ("=SUBTOTAL(109,B2:B5)", {}, "14797"),
        ("=SUBTOTAL(9,B2:B5)", {"filtered": True}, "14797"),
        ("=SUM(B2:B5)", {"filtered": True}, "15930"),
        ("=SUBTOTAL(9,Costs[Hours])", {"named": True, "filtered": True}, "84"),
        ("=SUBTOTAL(109,[Parts '[net']])", {"named": True}, "14797"),
        ("=SUM(Costs[[#Data],[Parts '[net']]:[Hours]])", {"named": True}, "16045"),
        ("=SUM(Costs[Gone])", {"named": True}, ""),
    ],
)
def test_an_uncomputed_subtotal_leaves_out_what_excel_would(tmp_path, formula, options, value):
    table = table_of(saved(listing(formula, **options).parent, tmp_path / "a.xlsx"))
    assert table.cells[-1].text == value


def test_a_subtotal_passes_over_others_even_if_they_have_stored_values(tmp_path):
    path = saved(listing("=SUBTOTAL(9,B2:B5)", "=SUBTOTAL(9,B2:B6)").parent, tmp_path / "a.xlsx")
    rewritten(path, (r"B5\)</f><v ?(/>|></v>)", "B5)</f><v>15930</v>"))
    assert [cell.text for cell in table_of(path).cells[-3::2]] == ["15930", "15930"]


@pytest.mark.parametrize(("total", "holds"), [(14797, True), (15930, True), (14977, False)])
def test_a_total_may_take_in_the_hidden_rows_or_leave_them_out(tmp_path, total, holds):
    (document,) = crossfoot.extract(saved(listing(total).parent, tmp_path / "a.xlsx"))
    (table,) = document.tables
    assert results(table, "holds") == [str(total)] * holds
    assert bool(table.findings or table.queries) != holds
