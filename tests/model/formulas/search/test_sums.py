import random

import pytest
from formula_checks import flagged, formulas, misprinted, recognised


def test_a_total_is_the_sum_of_subtotals_rather_than_of_their_parts():
    table = recognised("""
        Assets            | 2024  | 2023
        Cash              | 1,204 | 1,118
        Receivables       | 310   | 452
        Total current     | 1,514 | 1,570
        Property          | 2,731 | 2,690
        Goodwill          | 845   | 871
        Total non-current | 3,576 | 3,561
        Total assets      | 5,090 | 5,131
    """)
    assert formulas(table, column="B") == {"B4=B2+B3", "B7=B5+B6", "B8=B4+B7"}
    assert len(table.formulas) == 6
    assert all(formula.confidence > 0.9 for formula in table.formulas)
    assert str(table.formulas[0].computed) == "1514"


def test_costs_printed_positive_are_subtracted():
    table = recognised("""
                         | 2024   | 2023
        Revenue          | 81,797 | 82,959
        Cost of sales    | 45,384 | 47,074
        Gross profit     | 36,413 | 35,885
        Research         | 7,442  | 6,797
        Administration   | 5,973  | 6,012
        Other income     | 265    | 110
        Operating profit | 23,263 | 23,186
    """)
    assert formulas(table, column="B") == {"B4=B2-B3", "B8=B4+B7-B5-B6"}


def test_totals_may_stand_above_their_parts():
    table = recognised("""
        Region   | 2024   | 2023
        !World   | 73,840 | 69,418
        >Europe  | 51,589 | 45,209
        >>France | 20,114 | 19,871
        >>Spain  | 31,475 | 25,338
        >Asia    | 22,251 | 24,209
    """)
    assert formulas(table, column="B") == {"B2=B3+B6", "B3=B4+B5"}


def test_a_corner_total_adds_both_ways():
    table = recognised("""
        Site  | Spring | Autumn | Total
        North | 1,204  | 3,310  | 4,514
        South | 2,875  | 1,461  | 4,336
        Total | 4,079  | 4,771  | 8,850
    """)
    assert formulas(table, column="D") == {"D2=B2+C2", "D3=B3+C3", "D4=D2+D3", "D4=B4+C4"}


def test_a_roll_forward_carries_each_balance_and_passes_over_prices():
    table = recognised("""
                                    | Shares  | Weighted average price
        Balance at 1 January 2023   | 16,332  | 58.73
        Granted                     | 6,667   | 66.87
        Vested                      | (7,351) | 59.29
        Balance at 31 December 2023 | 15,648  | 61.93
        Granted                     | 5,120   | 71.02
        Vested                      | (6,904) | 60.11
        Balance at 31 December 2024 | 13,864  | 66.19
    """)
    assert {it for it in formulas(table) if "weighted" not in it} == {"B5=B2+B3+B4", "B8=B5+B6+B7"}
    assert not table.findings


@pytest.mark.parametrize("memo", ["of which leases", "davon Leasing", "其中：租赁"])
def test_an_of_which_row_is_no_part_of_the_total(memo):
    table = recognised(f"""
               | 2024   | 2023
        Loans  | 48,211 | 44,906
        {memo} | 7,130  | 6,554
        Bonds  | 21,473 | 25,018
        Total  | 69,684 | 69,924
    """)
    assert formulas(table) == {"B5=B2+B4", "C5=C2+C4"}


def test_a_subtotal_that_is_blank_in_one_column_gives_way_to_its_parts():
    table = recognised("""
                        | 2024  | 2023  | 2022
        Opening balance | 9,120 | 8,455 | 7,961
        Gains           | 1,342 | 1,207 | 903
        Losses          | (517) | (542) | (409)
        Total movements | 825   | 665   |
        Closing balance | 9,945 | 9,120 | 8,455
    """)
    assert {"B6=B2+B5", "D6=D2+D3+D4"} <= formulas(table)


def test_the_last_item_of_equity_is_not_worked_back_from_total_assets():
    table = recognised("""
                                     | 2024   | 2023
        Cash                         | 29,943 | 29,965
        Plant                        | 45,680 | 43,715
        Total assets                 | 75,623 | 73,680
        Debt                         | 30,803 | 29,043
        Share capital                | 33,276 | 33,812
        Reserves                     | 11,544 | 10,825
        Total equity                 | 44,820 | 44,637
        Total liabilities and equity | 75,623 | 73,680
    """)
    assert formulas(table, column="B") == {"B4=B2+B3", "B8=B6+B7", "B9=B5+B8", "B9=B4"}


def test_rounded_and_truncated_totals_hold():
    table = recognised("""
        Item  | Rounded | Truncated
        A     | 1,204   | 1,204
        B     | 2,310   | 3,310
        C     | 3,877   | 4,877
        D     | 4,052   | 5,052
        Total | 11,441  | 14,446
    """)
    assert formulas(table) == {"B6=B2+B3+B4+B5", "C6=C2+C3+C4+C5"}


def test_small_numbers_that_happen_to_add_up_are_no_formula():
    table = recognised("""
        Model  | Layers | Heads
        Tiny   | 2      | 4
        Small  | 1      | 8
        Medium | 3      | 6
        Large  | 6      | 16
    """)
    assert table.formulas == []


def test_a_bold_last_row_of_scores_is_no_total():
    table = recognised("""
        Method      | Dev    | Test
        Baseline    | 75.8   | 83.3
        Attention   | 76.5   | 84.3
        Ensemble    | 76.8   | 84.4
        Pretrained  | 78.6   | 85.8
        !_This work | !_78.9 | !_86.0
    """)
    assert table.formulas == []


@pytest.mark.parametrize("label", ["Total", "Summe", "合计", ""])
def test_a_long_sheet_has_one_total_of_every_row(label):
    rng = random.Random(1)
    rows = [(rng.randint(100, 99999), rng.randint(100, 99999)) for _ in range(1500)]
    lines = [f"Account {n} | {a} | {b}" for n, (a, b) in enumerate(rows)]
    totals = f"{label} | {sum(a for a, _ in rows)} | {sum(b for _, b in rows)}"
    table = recognised("\n".join(["Account | Debit | Credit", *lines, totals]))
    assert [(f.cell, len(f.operands), f.status) for f in table.formulas] == [
        ("B1502", 1500, "holds"),
        ("C1502", 1500, "holds"),
    ]


def test_a_bold_total_of_revenue_is_not_the_sum_of_cost_and_profit():
    table = recognised("""
                       | 2025    | 2024
        >Wholesale     | 8,022   | 8,562
        >Direct        | 4,235   | 5,045
        !Total revenue | !12,257 | !13,607
        Cost of sales  | 6,967   | 7,589
        Gross profit   | 5,290   | 6,018
    """)
    assert formulas(table, column="B") == {"B4=B2+B3", "B6=B4-B5"}


def test_a_total_may_add_every_other_column():
    table = recognised("""
        Site  | Spring | Visits | Summer | Calls | Autumn | Letters | Total
        North | 1,204  | 31     | 5,127  | 44    | 3,310  | 27      | 9,641
        South | 2,875  | 52     | 4,382  | 39    | 1,461  | 63      | 8,718
    """)
    assert formulas(table) == {"H2=B2+D2+F2", "H3=B3+D3+F3"}


def test_a_leading_group_adds_the_lines_of_the_same_name_in_later_groups():
    table = recognised("""
                   | 2024   | 2023
        Pupils:    |        |
        >Girls     | 7,903  | 7,412
        >Boys      | 8,161  | 7,950
        >Total     | 16,064 | 15,362
        Primary:   |        |
        >Girls     | 4,718  | 4,305
        >Boys      | 4,902  | 4,877
        >Total     | 9,620  | 9,182
        Secondary: |        |
        >Girls     | 3,185  | 3,107
        >Boys      | 3,259  | 3,073
        >Total     | 6,444  | 6,180
    """)
    found = formulas(table, column="B")
    assert {"B3=B7+B11", "B4=B8+B12", "B9=B7+B8", "B13=B11+B12"} <= found
    assert not any(formula.cells("minus") for formula in table.formulas)


def test_a_deduction_is_not_worked_back_from_the_other_side_of_a_balance_sheet():
    table = recognised("""
                                     | 2024   | 2023
        Cash                         | 31,204 | 27,118
        Property                     | 58,731 | 56,690
        Total assets                 | 89,935 | 83,808
        Loans                        | 22,417 | 20,905
        Payables                     | 9,863  | 9,114
        Total liabilities            | 32,280 | 30,019
        Share capital                | 4,150  | 4,150
        Retained earnings            | 71,396 | 66,207
        Less: own shares             | 17,891 | 16,568
        Total equity                 | 57,655 | 53,789
        Total liabilities and equity | 89,935 | 83,808
    """)
    sums = formulas(table, column="B") - {"B12=B4"}
    assert sums == {"B4=B2+B3", "B7=B5+B6", "B11=B8+B9-B10", "B12=B7+B11"}


def test_a_result_may_be_split_into_the_columns_after_it():
    table = recognised("""
                 | Cost   | Gains | Fair value | Held at bank | Held by broker
        Deposits | 14,386 | –     | 14,386     | 14,386       | –
        Paper    | 3,908  | 11    | 3,919      | 1,204        | 2,715
        Bonds    | 3,618  | 43    | 3,661      | –            | 3,661
        Funds    | 1,753  | 27    | 1,780      | 615          | 1,165
    """)
    assert {"D3=B3+C3", "D3=E3+F3"} <= formulas(table)
    assert not formulas(table, column="F")


def test_a_sum_that_holds_everywhere_beats_a_leading_one_that_nearly_restates_it():
    table = recognised("""
                 | Cost  | Gains | Losses | Fair value
        Cash     | 618   | –     | –      | 618
        Funds    | 6,498 | –     | –      | 6,498
        Deposits | 25    | –     | –      | 25
        Loans    | 15    | –     | –      | 15
        Bonds    | 438   | –     | (4)    | 434
        Agencies | 13    | –     | (1)    | 12
        Bills    | 247   | –     | (7)    | 240
    """)
    assert "E8=B8+C8+D8" in formulas(table)
    assert not formulas(table, column="B")


def test_the_last_part_of_a_total_is_not_worked_back_in_the_lanes_where_it_could_be():
    table = recognised("""
        Assets            | 2024    | 2023
        Cash              | 16,177  | 9,746
        Property          | 1,442   | 1,032
        Total assets      | 17,619  | 10,778
        Loans             | 39,359  | 43,242
        Capital           | 62,114  | 87,348
        Deficit           | -83,854 | -136,899
        Minorities        | –       | 17,087
        Total             | 17,619  | 10,778
    """)
    assert {it.cell[1:] for it in table.formulas} == {"4", "9"}


def test_a_line_adds_across_the_groups_that_its_siblings_do():
    table = recognised("""
                  | 2024  | 2023
        Vision    |       |
        >Home     | 28    | 26
        >Abroad   | 3,018 | 2,986
        >Lenses   |       |
        >>Home    | 17    | 16
        >>Abroad  | 2,049 | 2,076
        >Surgical |       |
        >>Home    | 11    | 10
        >>Abroad  | 969   | 910
    """)
    assert formulas(table, column="B") == {"B3=B6+B9", "B4=B7+B10"}


def test_a_total_of_money_is_not_asked_for_a_count_between_its_parts():
    table = recognised("""
                | Stock | Held  | Capital    | Deficit    | Total
        Opening | $52   | 900   | $2,713,697 | $(799,809) | $1,913,940
        March   | $52   | 898   | $2,828,754 | $(821,602) | $2,007,204
        June    | $53   | 1,497 | $2,884,434 | $(824,860) | $2,059,627
    """)
    assert formulas(table) == {f"F{row}=B{row}+D{row}+E{row}" for row in (2, 3, 4)}
    assert not table.queries


def test_a_later_total_shows_what_a_misprinted_subtotal_adds_up():
    table = recognised("""
                         | 2024      | 2023
        Cost of oil      | 6,876,533 | 5,920,116
        Production costs | 28,145    | 28,421
        Finished goods:  |           |
        Opening          | 164       | 312
        Closing          | (261)     | (164)
        Total for rubber | 28,408    | 27,569
        Total cost       | 6,904,581 | 5,948,685
    """)
    assert {(it.suspects[0], it.expected) for it in table.findings} == {
        ("B7", "28,048"),
        ("C7", "28,569"),
    }


def test_a_parent_is_tried_as_the_total_of_its_children_where_the_other_parents_are():
    table = recognised("""
                  | 2024  | 2023
        Medicine  | 9,003 | 8,790
        >Heart    | 4,949 | 4,220
        >Bones    | 274   | 287
        >Skin     | 2,861 | 3,176
        Oncology  | 7,235 | 6,735
        >Breast   | 5,392 | 4,961
        >Lung     | 1,843 | 1,774
        Hospital  | 1,020 | 1,153
        >Pain     | 618   | 684
        >Sedation | 402   | 469
    """)
    assert {"B6=B7+B8", "B9=B10+B11"} <= formulas(table)
    assert flagged(table) == {"B2", "C2"}


def test_a_total_of_dashes_must_be_nil():
    text = """
                 | 2024   | 2023   | 2022
        Payables | 11,688 | 10,412 | –
        Loans    | 4,563  | 5,107  | –
        Total    | 16,251 | 15,519 | nil
    """
    assert not flagged(recognised(text))
    assert flagged(misprinted(text, "nil", "17,938")) == {"D4"}


def test_a_heading_with_dashes_is_no_total():
    table = recognised("""
                                      | 2024    | 2023
        Cash                          | 17,802  | 16,440
        Property                      | 235     | 219
        Total assets                  | _18,037 | _16,659
        Loans                         | 10,009  | 9,870
        Payables                      | 483     | 502
        Total liabilities             | _10,492 | _10,372
        Commitments and contingencies | _–      | _–
    """)
    assert {it.cell[1:] for it in table.formulas} == {"4", "7"}
