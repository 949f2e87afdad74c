import pytest
from formula_checks import flagged, formulas, misprinted, recognised

STATEMENT = """
                                            | 2024    | 2023    | 2022
    Net income                              | 3,912   | 3,388   | 2,741
    Earnings per share:
    >Basic                                  | 4.11    | 3.52    | 2.81
    >Diluted                                | 4.02    | 3.45    | 2.74
    Weighted average shares, in thousands:
    >Basic                                  | 951,830 | 962,470 | 975,210
    >Diluted                                | 973,150 | 982,030 | 999,480
"""


def test_basic_and_diluted_earnings_have_their_own_shares_in_another_scale():
    table = recognised(STATEMENT)
    assert formulas(table, column="B") == {"B4=ratio(B2,B7)", "B5=ratio(B2,B8)"}
    assert [str(it.computed) for it in table.formulas[:3]] == ["4.11", "3.52", "2.81"]


def test_one_wrong_digit_is_a_finding():
    (finding,) = misprinted(STATEMENT, "4.11", "9.11").findings
    assert (finding.suspects[0], finding.expected) == ("B4", "4.11")


def test_another_difference_is_a_query_since_earnings_may_be_adjusted():
    table = misprinted(STATEMENT, "4.02", "4.29")
    assert [query.cell for query in table.queries] == ["B5"]


@pytest.mark.parametrize(
    ("loss", "shares", "each"),
    [
        ("(1,284,500) | (917,300)", "84,210 | 71,955", "(0.0153) | (0.0127)"),
        ("(1,284) | (917)", "84,210,400 | 71,955,100", "(1.52) | (1.27)"),
        ("(1,284) | (917)", "84,210,400 | 71,955,100", "1.52p | 1.27p"),
    ],
    ids=["shares in thousands", "pence", "no sign"],
)
def test_scales_and_signs(loss, shares, each):
    table = recognised(f"""
                                          | 2024 | 2023
        Loss for the year                 | {loss}
        Weighted average number of shares | {shares}
        Loss per share                    | {each}
    """)
    assert formulas(table) == {"B4=ratio(B2,B3)", "C4=ratio(C2,C3)"}


def test_a_loss_is_not_diluted():
    text = STATEMENT.replace("2,741", "(2,741)").replace("2.81", "(2.81)").replace("2.74", "(2.81)")
    table = recognised(text)
    assert "D5=ratio(D2,D7)" in formulas(table)
    assert not flagged(table)


def test_earnings_whose_amount_is_not_printed_are_left_alone():
    table = recognised("""
                                | 2024  | 2023  | 2022
        Net income              | 3,912 | 3,388 | 2,741
        Earnings per share      | 3.87  | 3.31  | 2.62
        Dividends per share     | 1.20  | 1.10  | 1.00
        Weighted average shares | 951.8 | 962.5 | 975.2
    """)
    assert not table.formulas


def test_wrong_basic_shares_are_not_excused_by_the_diluted_ones():
    text = STATEMENT.replace("973,150", "952,010").replace("4.02", "4.11")
    assert "B4" in flagged(misprinted(text, "951,830", "915,830"))
