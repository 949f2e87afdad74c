import pytest
from format_files import texts

from crossfoot.ingest.formats.grids.assembly import Assembly
from crossfoot.ingest.formats.grids.raw import raw_cell


def tables(drawing):
    """A sheet drawn with `|` between its cells."""
    rows = [line.strip().split("|") for line in drawing.strip("\n").splitlines()]
    cells = [raw_cell(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row)]
    assembly = Assembly()
    assembly.add_sheet([cell for cell in cells if cell])
    return assembly.tables


def shapes(drawing):
    return [(table.row_count, table.column_count) for table in tables(drawing)]


def test_spacer_rows_and_columns_split_nothing():
    (table,) = tables("""
        Item||2024||2023

        Rent||5||4
        Fuel||3||2


        Other costs
        Tax||1||1

        ||9||7
    """)
    assert texts(table)[-2:] == [["Tax", "1", "1"], ["", "9", "7"]]
    assert (table.row_count, table.column_count) == (6, 3)


@pytest.mark.parametrize("row", ["Fuel|2010|2012", "Fuel|2000|", "Fuel|n/a|-", "Fuel|free|free"])
def test_an_odd_row_of_values_is_no_header(row):
    assert shapes(f"Item|2024|2023\nRent|5|4\n\n{row}\nTax|1|1") == [(4, 3)]


def test_a_new_header_starts_a_table_and_takes_its_title_along():
    upper, lower = tables("""
        Costs
        Item|2024|2023
        Rent|5|4
        Fuel|3|2
        Source: ledger

        Staff

        Team|Men|Women
        Sales|7|8
    """)
    assert (upper.caption, upper.row_count) == ("Costs", 3)
    assert (lower.caption, texts(lower)[0]) == ("Staff", ["Team", "Men", "Women"])


@pytest.mark.parametrize(("last", "heights"), [("Oil", [33]), ("Total", [32, 2])])
def test_a_listing_goes_on_under_its_repeated_header_until_its_total(last, heights):
    page = "".join(f"Part {number}|5|4\n" for number in range(30))
    found = tables(f"Item|A|B\n{page}{last}|1|1\n\nItem|A|B\nTax|1|1")
    assert [table.row_count for table in found] == heights


def test_one_remark_does_not_turn_a_narrow_header_into_a_title():
    (table,) = tables("Item|Cost\n\nRent|5\nFuel|3|estimated\nTotal|8\n(1)|Before tax")
    assert [row[0] for row in texts(table)] == ["Item", "Rent", "Fuel", "Total"]


def test_a_header_right_under_a_total_starts_a_table():
    assert shapes("Item|A|B\nRent|5|4\nTotal|5|4\nTeam|Men|Women\nSales|7|8") == [(3, 3), (2, 3)]


def test_a_header_may_have_a_section_number():
    assert shapes("1.1|Costs|Net\n|Rent|5\n|Tax|2\n\n1.2|Staff|Men\n|Sales|7") == [(3, 3), (2, 3)]


def test_numbered_columns_are_a_header():
    assert shapes("Item|A\nRent|5\n\nQuarter|1|2|3|4\nFees|7|8|9|6") == [(2, 2), (2, 5)]


def test_labels_after_an_empty_column_start_a_table():
    left, upper, lower = tables("""
        Costs|||Staff
        Item|2024||Team|Men
        Rent|5||Sales|7
        Fuel|3||Stores|2
        Tax|1
        Food|1||Site|Area
        Total|10||Leeds|40
    """)
    assert (left.caption, left.row_count, left.column_count) == ("Costs", 6, 2)
    assert (upper.caption, texts(upper)[1]) == ("Staff", ["Sales", "7"])
    assert texts(lower) == [["Site", "Area"], ["Leeds", "40"]]


@pytest.mark.parametrize("rest", [("EUR|6", "EUR|7"), ("paid late|", "estimated|")])
def test_units_or_remarks_after_an_empty_column_start_none(rest):
    assert len(tables("Item|Net||Note|Gross\nRent|5||{}\nFuel|3||{}".format(*rest))) == 1


def test_a_heading_over_the_figures_is_no_title():
    (table,) = tables("Costs\n|Year ended June\n|2024|2023\nRent|5|4\nFuel|3|2")
    assert (table.caption, texts(table)[0]) == ("Costs", ["", "Year ended June", ""])


def test_a_title_may_start_in_any_column_of_labels():
    (table,) = tables("|Costs\n|Item|2024\n|Rent|5\n|Fuel|3\nTotal||8")
    assert (table.caption, texts(table)[0]) == ("Costs", ["Item", "2024"])


def test_the_first_section_of_a_table_without_a_header_is_no_title():
    (table,) = tables("Budget\nIncome\nFees|5\nCosts\nRent|3\nNet|2")
    assert (table.caption, texts(table)[0]) == ("Budget", ["Income", ""])


def test_labels_stepped_into_the_next_column_are_indented():
    (table,) = tables("Item||2024\nCosts\n|Rent|5\n|Fuel|3\n||-----\nTotal||8")
    assert [cell.indent for cell in table.cells if cell.column == 0] == [0, 0, 1, 1, 0]
    assert texts(table)[2:] == [["Rent", "5"], ["Fuel", "3"], ["Total", "8"]]
    assert table.cells[-1].rule_above


def test_a_column_of_units_is_not_joined_to_the_figures():
    (table,) = tables("Item|Unit|2024|%\nSales|$|50|5\nMargin|%|12|1")
    assert texts(table)[:2] == [["Item", "Unit", "2024", "%"], ["Sales", "$", "50", "5"]]


def test_a_currency_sign_may_follow_its_figure():
    (table,) = tables("Item|A||B|\nRent|5|€|4|€\nFuel|3|€|2|€")
    assert texts(table) == [["Item", "A", "B"], ["Rent", "5€", "4€"], ["Fuel", "3€", "2€"]]


@pytest.mark.parametrize("rule", ["-|-|-", "--|--|--", ":--|--:|--:", "----+---+---"])
def test_dashes_under_the_header_are_a_rule(rule):
    (table,) = tables(f"Item|2024|2023\n{rule}\nRent|5|4\nFuel|3|2")
    assert texts(table)[1] == ["Rent", "5", "4"]


def test_a_first_row_of_nil_amounts_is_kept():
    assert shapes("Item|2024|2023\nTax|-|-\nRent|5|4") == [(3, 3)]
