from formula_checks import flagged, formulas, misprinted, recognised

OPTIONS = """
                               | Options  | Weighted average exercise price
    Outstanding at 1 January   | 412,300  | 14.20
    Granted                    | 96,500   | 21.75
    Exercised                  | (58,140) | 9.60
    Outstanding at 31 December | 450,660  | 16.41
"""


def test_a_closing_price_is_weighted_by_the_numbers_beside_it():
    assert formulas(recognised(OPTIONS)) == {
        "B5=B2+B3+B4",
        "C5=weighted_average(C2,C3,C4,B2,B3,B4)",
    }


def test_a_price_that_differs_is_a_query_since_awards_are_revalued():
    table = misprinted(OPTIONS, "16.41", "17.95")
    assert [query.cell for query in table.queries] == ["C5"]
    assert str(table.formulas[table.queries[0].formula].computed) == "16.41"
    assert not table.findings


def test_a_price_in_brackets_like_its_number_is_not_negative():
    assert formulas(misprinted(OPTIONS, "9.60", "(9.60)"), column="C")


def test_a_price_that_happens_to_be_a_sum_is_not_ticked_as_one():
    table = recognised("""
                                   | Options | Weighted average exercise price
        Outstanding at 1 January   | 84,000  | 0.6
        Granted                    | 51,500  | 1.5
        Exercised                  | (9,300) | (0.4)
        Lapsed                     | (7,150) | (1.0)
        Outstanding at 31 December | 119,050 | 0.7
    """)
    assert not formulas(table, column="C")
    assert flagged(table) == {"C6"}


def test_a_rate_without_the_word_needs_another_to_bear_it_out():
    text = """
                 | Balance | Yield | Balance | Yield
        Loans    | 84,210  | 6.35% | 79,455  | 5.10%
        Bonds    | 31,870  | 3.12% | 35,020  | 2.41%
        Deposits | 9,415   | 1.08% | 12,640  | 0.35%
        Total    | 125,495 | 5.13% | 127,115 | 3.89%
    """
    assert formulas(recognised(text), column="C") == {"C5=weighted_average(C2,C3,C4,B2,B3,B4)"}
    assert flagged(misprinted(text, "5.13%", "5.31%")) == {"C5"}


def test_a_price_of_another_kind_is_left_alone():
    table = recognised("""
               | Tonnes | Highest price
        North  | 4,210  | 63.50
        South  | 1,875  | 71.25
        Total  | 6,085  | 71.25
    """)
    assert not flagged(table)
