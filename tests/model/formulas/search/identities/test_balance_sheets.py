import pytest
from formula_checks import flagged, formulas, recognised

SHEET = """
                                 | 2024   | 2023
    Cash                         | 4,182  | 3,907
    Property                     | 21,655 | 20,318
    Total assets                 | 25,837 | 24,225
    Loans                        | 9,460  | 10,112
    Equity                       | {} | 14,113
    Total liabilities and equity | {} | 24,225
"""


def test_the_sides_are_compared_besides_their_own_sums():
    table = recognised(SHEET.format("16,377", "25,837"))
    assert formulas(table, column="B") == {"B4=B2+B3", "B7=B5+B6", "B7=B4"}


def test_sides_that_each_add_up_but_differ_are_a_finding():
    table = recognised(SHEET.format("17,904", "27,364"))
    assert formulas(table, "broken") == {"B7=B4"}


def test_a_misprinted_side_is_one_finding():
    (finding,) = recognised(SHEET.format("16,377", "25,387")).findings
    assert (finding.suspects, finding.expected) == (("B7",), "25,837")


def test_net_assets_are_compared_with_the_whole_equity():
    text = """
                                   | 2024    | 2023
        Total assets               | 25,837  | 24,225
        Total liabilities          | (9,460) | (10,112)
        Net assets                 | 16,377  | 14,113
        Share capital              | 5,000   | 5,000
        Reserves                   | 10,945  | 8,796
        Total shareholders' equity | 15,945  | 13,796
        Non-controlling interests  | {}      | 317
        Total equity               | {}      | 14,113
    """
    assert "B9=B4" in formulas(recognised(text.format("432", "16,377")))
    assert formulas(recognised(text.format("532", "16,477")), "broken") == {"B9=B4"}


def test_the_sides_may_stand_side_by_side():
    table = recognised("""
        Aktiva       | 2024   | Passiva       | 2024
        Anlagen      | 21.655 | Eigenkapital  | 16.377
        Kasse        | 4.182  | Darlehen      | 9.640
        Summe Aktiva | 25.837 | Summe Passiva | 26.017
    """)
    assert flagged(table) == {"D4"}


@pytest.mark.parametrize(
    "rows",
    [
        "Total assets | 25,837 | 24,225 \n Total liabilities | 9,460 | 10,112",
        "Total assets | 25,837 | 24,225 \n Total liabilities to equity | 0.58 | 0.72",
        "Net assets | 16,377 | 14,113 \n Minorities | 432 | 317 \n Total equity | 15,945 | 13,796",
    ],
)
def test_totals_that_need_not_be_equal_are_left_alone(rows):
    assert not flagged(recognised(f"Summary | 2024 | 2023 \n {rows}"))


def test_segments_need_not_balance_where_their_total_does():
    table = recognised("""
                                     | Motor | Marine | Total
        Total assets                 | 4,182 | 2,655  | 6,837
        Total liabilities and equity | 3,907 | 2,930  | 6,837
    """)
    assert "D3=D2" in formulas(table)
    assert not flagged(table)


def test_the_interest_on_average_balances_is_not_compared():
    table = recognised("""
                                     | Average balance | Interest
        Loans                        | 84,210          | 5,347
        Bonds                        | 31,870          | 994
        Total assets                 | 116,080         | 6,341
        Deposits                     | 104,655         | 2,118
        Equity                       | 11,425          | 0
        Total liabilities and equity | 116,080         | 2,118
    """)
    assert "B7=B4" in formulas(table)
    assert not flagged(table)


def test_unlabelled_totals_are_known_by_their_headings():
    text = """
                      | 2024    | 2023
        Assets
        Cash          | 4,182   | 3,907
        Property      | 21,655  | 20,318
                      | _25,837 | _24,225
        Liabilities
        Loans         | 9,460   | 10,112
        Equity
        Share capital | {}      | 14,113
                      | _{}     | _24,225
    """
    assert "B10=B5" in formulas(recognised(text.format("16,377", "25,837")))
    assert flagged(recognised(text.format("17,904", "27,364"))) == {"B10"}
