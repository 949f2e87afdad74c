import pytest
from formula_checks import formulas, recognised
from typed_tables import typed

from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.table.frames import make_frames


def failing_rates(text):
    """The prior of each, by its cells. The network has no say."""
    table = typed(text, False, header_rows=1, header_cols=1, headers_stated=True)
    return {
        " ".join(cell.ref for cell in it.cells): it.support.prior
        for it in decode(make_frames(table, blind=False), FittedStructure)
        if it.type != "sum" and it.verdict == "fails"
    }


def test_shares_growth_and_averages_beside_the_amounts():
    table = recognised("""
        Port  | 2024   | Share of total | 2023   | Growth | 2022   | Average
        North | 21,340 | 52.4%          | 19,875 | 7.4%   | 18,002 | 19,739
        South | 12,118 | 29.8%          | 13,406 | -9.6%  | 12,951 | 12,825
        West  | 7,265  | 17.8%          | 6,112  | 18.9%  | 6,540  | 6,639
        Total | 40,723 | 100.0%         | 39,393 | 3.4%   | 37,493 | 39,203
    """)
    assert {"C2=ratio(B2,B5)", "E3=growth(B3,D3)", "G4=average(B4,D4,F4)"} <= formulas(table)
    assert not table.findings


def test_margins_earnings_per_share_and_growth_on_a_year_before():
    table = recognised("""
                     | Q123  | Q223  | Q323  | Q423  | Q124  | Q224  | Q324
        Revenue      | 2,189 | 2,586 | 2,966 | 2,319 | 2,508 | 2,880 | 3,576
        Net income   | 184   | 254   | 349   | 153   | 149   | 309   | 531
        EPS          | 1.22  | 1.62  | 2.21  | 0.98  | 0.98  | 2.02  | 3.47
        Shares       | 151   | 157   | 158   | 156   | 152   | 153   | 153
        Net margin   | 8.4%  | 9.8%  | 11.8% | 6.6%  | 5.9%  | 10.7% | 14.8%
        Revenue y/y  |       |       |       |       | 14.6% | 11.4% | 20.6%
    """)
    assert formulas(table, column="F") == {"F4=ratio(F3,F5)", "F6=ratio(F3,F2)", "F7=growth(F2,B2)"}


def test_growth_on_a_negative_base_holds_with_either_sign():
    table = recognised("""
                 | 2024    | 2023    | Change  | % change
        Sales    | 41,407  | 38,189  | 3,218   | 8.4%
        Taxes    | (5,159) | (3,818) | (1,341) | 35.1%
        Interest | (1,210) | (2,016) | 806     | 40.0%
        Other    | 253     | 303     | (50)    | (16.5)%
    """)
    assert formulas(table, column="E") == {f"E{r}=growth(B{r},C{r})" for r in range(2, 6)}
    assert formulas(table, column="D") == {f"D{r}=B{r}-C{r}" for r in range(2, 6)}
    assert [str(f.computed) for f in table.formulas if f.cell in ("E3", "E4")] == ["35.1", "40.0"]


def test_an_improvement_is_on_whichever_other_method_is_best():
    table = recognised("""
        Method  | Books  | Films  | Music  | Games
        Popular | 0.4512 | 0.3120 | 0.2871 | 0.5120
        Factors | 0.4973 | 0.3005 | 0.3316 | 0.4987
        Graphs  | 0.4820 | 0.3391 | 0.3208 | 0.5034
        Ours    | 0.5210 | 0.3602 | 0.3421 | 0.5533
        Improv. | 4.77%  | 6.22%  | 3.17%  | 8.07%
    """)
    assert formulas(table) == {
        "B6=growth(B5,B3)",
        "C6=growth(C5,C4)",
        "D6=growth(D5,D3)",
        "E6=growth(E5,E2)",
    }


def test_an_improvement_may_be_in_points():
    table = recognised("""
        Method  | Books | Films | Music
        Popular | 45.12 | 31.20 | 28.71
        Factors | 49.73 | 30.05 | 33.16
        Graphs  | 48.20 | 33.91 | 32.08
        Ours    | 52.10 | 36.02 | 34.21
        Gain    | +2.37 | +2.11 | +1.05
    """)
    assert formulas(table) == {"B6=B5-B3", "C6=C5-C4", "D6=D5-D3"}


def test_a_wrong_average_of_scores_is_flagged():
    table = recognised("""
        Method  | Books | Films | Music | Avg.
        Popular | 45.1  | 61.2  | 78.7  | 61.7
        Factors | 49.7  | 60.0  | 83.2  | 64.3
        Graphs  | 48.2  | 63.9  | 82.1  | 64.7
        Trees   | 41.6  | 58.3  | 80.4  | 60.1
        Ours    | 52.1  | 66.0  | 84.2  | 69.4
    """)
    assert len(formulas(table)) == 4
    [wrong] = [it for it in table.formulas if it.status == "broken"]
    assert (wrong.cell, wrong.type, str(wrong.computed)) == ("E6", "average", "67.4")


def test_growth_at_constant_currency_is_neither_a_formula_nor_a_fault():
    table = recognised("""
               | 2024   | 2023   | % change | % change at constant currency
        Texas  | 7,142  | 12,160 | (41.3)%  | (41.3)%
        Ohio   | 10,086 | 6,753  | 49.4%    | 49.4%
        Maine  | 4,259  | 2,824  | 50.8%    | 50.8%
        France | 1,851  | 2,244  | (17.5)%  | (13.2)%
        Japan  | 1,632  | 1,010  | 61.6%    | 65.4%
    """)
    assert {formula.cell for formula in table.formulas} == {"D2", "D3", "D4", "D5", "D6"}


def test_an_improvement_on_a_method_that_is_not_the_best_is_no_fault():
    table = recognised("""
        Method  | Books  | Films  | Music  | Games  | Shops
        Popular | 0.4512 | 0.3120 | 0.2871 | 0.5120 | 0.6010
        Factors | 0.4973 | 0.3005 | 0.3316 | 0.4987 | 0.6231
        Graphs  | 0.4820 | 0.3391 | 0.3208 | 0.5034 | 0.6188
        Ours    | 0.5210 | 0.3602 | 0.3421 | 0.5533 | 0.6420
        Improv. | 4.77%  | 6.22%  | 3.17%  | 8.07%  | 3.75%
    """)
    assert "F6=growth(F5,F4)" in formulas(table)
    assert table.findings == []


def test_a_wrong_reduction_in_error_is_computed_with_the_sign_of_the_others():
    table = recognised("""
        Method  | Books  | Films  | Music  | Games  | Shops
        Factors | 0.9731 | 0.8005 | 0.8316 | 1.0987 | 0.6231
        Ours    | 0.9210 | 0.7602 | 0.8021 | 1.0533 | 0.6020
        Improv. | 5.35%  | 5.03%  | 3.55%  | 4.13%  | 9.33%
    """)
    assert [(f.cell, str(f.computed)) for f in table.formulas if f.status == "broken"] == [
        ("F4", "3.39")
    ]


def test_a_misprinted_rate_in_one_lane_is_expected_to_follow_its_siblings():
    text = """
                    | 2024
        Members     | 48,211
        Swimmers    | 12,908
        Share       | {}
        Runners     | 21,377
        Share       | {}
        Rowers      | 6,145
        Share       | 72.75%
    """
    alone = failing_rates(text.format("31.90%", "58.13%")).get("B8 B7 B2", 0)
    among_siblings = failing_rates(text.format("26.77%", "44.34%"))
    assert list(among_siblings) == ["B8 B7 B2"]
    assert among_siblings["B8 B7 B2"] > max(2 * alone, 0.3)


def test_a_misprinted_growth_rate_takes_the_operands_of_the_difference_beside_it():
    found = failing_rates("""
              | 2024   | 2023   | 2022   | Change | % change
        Sales | 41,407 | 38,189 | 35,020 | 3,218  | 3.4%
    """)
    assert list(found) == ["F2 B2 C2"]
    assert found["F2 B2 C2"] > 0.5


@pytest.mark.parametrize(
    "text",
    [
        """
                                      | 2024 | 2023
        Discount rate                 | 5.1% | 4.7%
        Expected return on assets     | 6.3% | 6.0%
        Rate of compensation increase | 3.2% | 3.5%
        """,
        """
                                     | 2024  | 2023
        1% increase in discount rate | (412) | (388)
        1% decrease in discount rate | 497   | 451
        """,
        """
                           | 2024   | 2023
        Digital Media      | 15,864 | 14,216
        Digital Experience | 5,366  | 4,893
        Publishing         | 275    | 300
        Total              | 21,505 | 19,409
        """,
    ],
    ids=["assumptions", "sensitivities", "a part named like an average"],
)
def test_no_formula_is_expected_of_figures_that_the_table_does_not_give(text):
    assert max(failing_rates(text).values(), default=0) < 0.05
