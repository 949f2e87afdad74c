import random

import pytest
from formula_checks import flagged, formulas, recognised

SITES = """
    Site  | Spring | Summer | Autumn | Total
    North | 1,204  | 5,127  | 3,310  | 9,641
    South | 2,875  | {}     | 1,461  | 8,718
    West  | 3,018  | 2,956  | 4,473  | 10,447
    Total | 7,097  | 12,465 | 9,244  | 28,806
"""
COSTS = """
             | 2024   | 2023
    Wages    | 31,204 | 29,118
    Rent     | 8,310  | 8,452
    Supplies | 4,877  | 5,163
    Total    | {}     | 42,733
"""


@pytest.mark.parametrize(
    ("printed", "slip"),
    [
        ("4,832", "transposed digits"),
        ("4,982", "one wrong digit"),
        ("-4,382", "wrong sign"),
        ("43,820", "wrong scale"),
        ("482", "digit dropped or added"),
        ("9,167", None),
    ],
)
def test_the_cell_where_two_broken_sums_cross_is_named(printed, slip):
    table = recognised(SITES.format(printed))
    assert formulas(table, "broken") == {"E3=B3+C3+D3", "C5=C2+C3+C4"}
    [finding] = table.findings
    assert (finding.suspects, finding.expected, finding.slip) == (("C3",), "4,382", slip)
    assert {table.formulas[position].cell for position in finding.formulas} == {"E3", "C5"}


def test_a_right_table_has_no_findings():
    table = recognised(SITES.format("4,382"))
    assert len(formulas(table)) == 8
    assert table.findings == []


def test_one_broken_sum_leaves_all_its_cells_suspect():
    table = recognised(COSTS.format("44,931"))
    [finding] = table.findings
    assert finding.suspects[0] == "B5"
    assert set(finding.suspects) == {"B2", "B3", "B4", "B5"}
    assert str(table.formulas[finding.formulas[0]].computed) == "44391"


def test_a_wrong_subtotal_breaks_two_sums_and_is_one_finding():
    table = recognised("""
                           | 2024
        Cash               | 1,204
        Receivables        | 3,310
        _Total current     | _7,930
        Property           | 2,731
        _Total assets      | _7,245
    """)
    assert formulas(table, "broken") == {"B4=B2+B3", "B6=B4+B5"}
    assert [(f.suspects, f.expected) for f in table.findings] == [(("B4",), "4,514")]


def test_two_misprints_are_two_findings():
    table = recognised(SITES.format("4,832").replace("1,204", "1,704"))
    assert {finding.suspects[0] for finding in table.findings} == {"B2", "C3"}


def test_a_total_that_leaves_out_a_row_is_broken():
    table = recognised(COSTS.format("39,514"))
    assert formulas(table, "broken") == {"B5=B2+B3+B4"}


def test_every_wrong_row_of_a_long_sheet_is_found():
    rng = random.Random(0)
    parts = [[rng.randint(1000, 9999) for _ in range(3)] for _ in range(200)]
    rows = [
        f"Order {n} | {a} | {b} | {c} | {a + b + c + (rng.randint(50, 900) if n % 20 == 5 else 0)}"
        for n, (a, b, c) in enumerate(parts)
    ]
    table = recognised("\n".join(["Order | Goods | Freight | Duty | Total", *rows]))
    assert [f.cell for f in table.formulas if f.status == "broken"] == [
        f"E{n + 2}" for n in range(5, 200, 20)
    ]


@pytest.mark.parametrize(
    "earlier",
    [("", "", "13,166", "10,641"), ("100", "100", "100", "100")],
    ids=["only some lines are given", "each line is its own whole"],
)
def test_a_column_that_was_never_meant_to_add_up_raises_no_alarm(earlier):
    text = """
                        | 2024    | 2023    | 2022
        Opening balance | 9,263   | 10,641  | {}
        Paid            | (8,751) | (6,127) | {}
        Charged         | 6,814   | 4,749   | {}
        Closing balance | 7,326   | 9,263   | {}
    """
    table = recognised(text.format(*earlier))
    assert formulas(table) == {"B5=B2+B3+B4", "C5=C2+C3+C4"}
    assert table.findings == []


def test_a_difference_that_is_printed_on_a_line_of_its_own_raises_no_alarm():
    text = """
                        | 2024    | 2023    | 2022
        Opening balance | 9,263   | 10,641  | 8,417
        Paid            | (8,751) | (6,127) | (3,058)
        Charged         | 6,814   | 4,749   | 5,282
        Closing balance | 8,795   | 9,263   | 10,641
        Acquired        | {}      |         |
    """
    assert recognised(text.format("1,469")).findings == []
    assert len(recognised(text.format("2,050")).findings) == 1


def test_one_label_under_two_headings_need_not_have_one_figure():
    text = """
                      | 2024   | 2023   | 2022   | Since 2018
        Total charges | 16,814 | 14,752 | 13,166 | 54,309
        Plan A        |        |        |        |
        Total charges | 5,788  |        |        |
        Plan B        |        |        |        |
        Total charges | 11,026 | 14,752 | 13,166 | 48,521
    """
    assert recognised(text).findings == []


def test_a_total_with_no_parts_shown_does_not_borrow_those_of_the_next():
    table = recognised("""
                          | 2024      | 2023
        Total assets      | 4,118,250 | 3,260,417
        Total liabilities | 1,377,904 | 846,113
        Equity            |           |
        >Share capital    | 2,150,000 | 2,150,000
        >Reserves         | 310,662   | 204,518
        >Retained profit  | 279,684   | 59,786
        Total equity      | 2,740,346 | 2,414,304
    """)
    assert "B8=B5+B6+B7" in formulas(table)
    assert table.findings == []


def test_a_total_that_is_wrong_in_both_years_is_two_findings():
    table = recognised(COSTS.format("44,931").replace("42,733", "47,233"))
    assert [it.suspects[0] for it in table.findings] == ["B5", "C5"]


def test_a_sum_that_fails_across_is_found_although_it_holds_down():
    table = recognised(SITES.format("4,832").replace("12,465", "12,915"))
    assert formulas(table, "broken") == {"E3=B3+C3+D3", "E5=B5+C5+D5"}
    assert "C5=C2+C3+C4" in formulas(table)


def test_a_wrong_ruled_total_of_one_column_is_found():
    table = recognised("""
                      | 2024
        Trade debtors | 1,604,310
        Prepayments   | 388,015
        Other debtors | 216,477
                      | _7,208,802
    """)
    assert [(it.suspects[0], it.expected) for it in table.findings] == [("B5", "2,208,802")]


@pytest.mark.parametrize("seed", range(6))
def test_a_wrong_total_of_a_long_list_breaks_nothing_else(seed):
    rng = random.Random(seed)
    rows = [[rng.randint(200, 3500) for _ in range(3)] for _ in range(45)]
    first, second, third = (sum(column) for column in zip(*rows, strict=True))
    # The error is just what would make the last line the sum of the two before it.
    wrong = second + rows[-1][1] - rows[-2][1] - rows[-3][1]
    body = [f"Site {at} | {a} | {b} | {c}" for at, (a, b, c) in enumerate(rows)]
    total = f"_Total | _{first} | _{wrong} | _{third}"
    assert flagged(recognised("\n".join(["| 2024 | 2023 | 2022", *body, total]))) == {"C47"}


def test_a_letter_for_a_digit_is_named():
    [finding] = recognised(COSTS.format("44,391").replace("8,310", "8,3l0")).findings
    assert (finding.suspects, finding.expected) == (("B3",), "8,310")
