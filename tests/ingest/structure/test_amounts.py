import pytest
from typed_tables import typed, values

from crossfoot.core.read_warnings import ReadWarning


def column_of(texts, labels="a b c d", **fields):
    rows = (f"{label} | {text}" for label, text in zip(labels.split(), texts, strict=False))
    return typed("\n".join(["| 2024", *rows]), **fields)


@pytest.mark.parametrize(
    ("texts", "labels", "expected"),
    [
        (["1,204", "2,310"], "a b", ["1204", "2310"]),
        (["1.204", "12,5"], "a b", ["1204", "12.5"]),
        (["1,204", "0,613", "0,5"], "a b c", ["1.204", "0.613", "0.5"]),
        (["1.204", "0.613"], "a b", ["1.204", "0.613"]),
        (["1.204", "1.234.567"], "a b", ["1204", "1234567"]),
        (["1.204", "31", "1.235"], "a b c", ["1204", "31", "1235"]),  # only so does it add up
        (["7.704", "16,947", "24,652"], "a b c", ["7704", "16947", "24652"]),
        (["7.704", "16,947", "20,000"], "a b c", ["7.704", "16947", "20000"]),
        (["1.125", "2", "3.125"], "a b c", ["1.125", "2", "3.125"]),
        (["1.204", "2.310"], "Löhne Sonstige", ["1204", "2310"]),
        (["1.204", "2.310"], "Ours Average", ["1.204", "2.310"]),
        (["1,204", "0,613", "3,95", "5,767"], "a b c d", ["1.204", "0.613", "3.95", "5.767"]),
        (["1.204", "3.95", "2.310"], "a b c", ["1.204", "3.95", "2.310"]),
        (["1,204", "3,95", "2,310"], "Löhne Sonstige Miete", ["1.204", "3.95", "2.310"]),
    ],
)
def test_one_convention_is_settled_for_the_table(texts, labels, expected):
    table = column_of(texts, labels)
    assert values(table, 1) == expected
    assert bool(table.warnings) == (labels == "Löhne Sonstige Miete")


def test_a_convention_that_cannot_be_told_is_said_once():
    table = column_of(["1.204", "2.310"])
    assert "1.204 was read as 1.204" in table.warnings[0]
    assert column_of(["1.204", "2.310"], warnings=list(table.warnings)).warnings == table.warnings


def test_english_labels_do_not_vouch_for_large_figures_with_three_decimals():
    assert "15.910 was read as 15.910" in column_of(["15.910", "7.706"], "North South").warnings[0]


def test_a_file_may_state_its_decimal_mark():
    table = column_of(["1.204", "2.310"], "Löhne Sonstige", decimal_mark=".")
    assert (values(table, 1), table.warnings) == (["1.204", "2.310"], [])


def test_an_untidy_figure_is_read_among_amounts():
    assert values(column_of(["310", "45a", "1,020"]), 1) == ["310", "45", "1020"]
    assert values(column_of(["310", "16, 914", "1,020"]), 1) == ["310", "16914", "1020"]


def test_a_comma_and_a_space_are_no_decimal_mark():
    assert values(column_of(["3,1", "5, 7", "12,4", "21,2"]), 1) == ["3.1", "12.4", "21.2"]


@pytest.mark.parametrize(
    "heading", ["Page", "Exhibit", "Exhibit No.", "Seite", "Section", "Footnote Reference⁽⁵⁾"]
)
def test_the_numbers_of_pages_and_exhibits_are_not_amounts(heading):
    table = typed(f"Title | Fee | {heading}\nLease | 40 | 3.1\nPlan | 25 | 10.19*\nBylaws | 7 | 13")
    assert (values(table, 1), values(table, 2)) == (["40", "25", "7"], [])


@pytest.mark.parametrize(
    ("last", "count"), [("Imprint | 27", 0), ("Total | 27", 5), ("Imprint | 93", 5), ("Map | 9", 5)]
)
def test_rising_numbers_without_a_heading_are_pages_unless_they_end_in_a_total(last, count):
    table = typed(f"Report | 22\nBoard | 23\nAuditors | 23\nDates | 25\n{last}")
    assert len(values(table, 1)) == count


@pytest.mark.parametrize("heading", ["Note", "Notes", "Anhang", "附注", ""])
def test_note_numbers_are_not_amounts(heading):
    table = typed(f"""
        | {heading} | 2024
        Sales | 3 | 120
        Fees | 4 | 30
        Other | | 5
        Total | 7 | 155""")
    assert (table.header_cols, values(table, 1)) == (1, [])
    assert values(table, 2) == ["120", "30", "5", "155"]


def test_notes_that_are_a_kind_of_debt_are_amounts():
    table = typed("| Loans | Notes | Total\n2024 | 10 | 31 | 41\n2023 | 12 | 27 | 39")
    assert values(table, 2) == ["31", "27"]


def test_note_numbers_have_no_say_in_the_convention():
    table = typed("| Note | 2024\nSales | 3,4 | 1,204\nFees | 5,6 | 2,310")
    assert (values(table, 2), table.warnings) == (["1204", "2310"], [])


def test_a_column_of_years_holds_no_amounts():
    table = typed("Bond | Amount | Maturity\nFirst | 500 | 2031\nSecond | 750 | 2045")
    assert (values(table, 1), values(table, 2)) == (["500", "750"], [])


def test_a_column_of_months_holds_no_amounts():
    table = typed("Bond | Amount | Issued\nFirst | 500 | 03.2023\nSecond | 750 | 11.2023")
    assert (values(table, 1), values(table, 2)) == (["500", "750"], [])


def test_a_row_of_years_lower_down_holds_no_amounts():
    table = typed("| 2024 | 2023\nSales | 5 | 6\n| 2024 | 2023\nCosts | 3 | 4")
    assert values(table, 1) == ["5", "3"]


@pytest.mark.parametrize("first", ["1999 | 2005", "2019 | 2020", "1960 | 7082"])
def test_an_amount_that_looks_like_a_year_is_one(first):
    table = typed(f"| 2024 | 2023\nNorth | {first}\nSouth | 2001 | 850\nEast | 12.5 | 7.5")
    assert values(table, 1) == [first[:4], "2001", "12.5"]


@pytest.mark.parametrize("label", ["Amount due", "Within one year", "Paid to date"])
def test_a_label_that_speaks_of_time_may_head_an_amount(label):
    assert values(typed(f"| Sum\nFees | 450\n{label} | 2000"), 1) == ["450", "2000"]


def test_headers_hold_no_amounts():
    table = typed("k | 5 | 10\n1 | 0.5 | 0.7", header_rows=1, header_cols=1, headers_stated=True)
    assert [cell.text for cell in table.cells if cell.number] == ["0.5", "0.7"]


def test_clipped_figures_do_not_turn_a_table_to_decimal_commas():
    text = "| Cost | Net \n A | 211,344 | 68,58 \n B | 98,367 | 66,89 \n C | 30,211 | 14,01"
    clipped = ReadWarning("cut off", "clipped", cells=["C2", "C3", "C4"])
    assert values(typed(text, warnings=[clipped]), 1) == ["211344", "98367", "30211"]
