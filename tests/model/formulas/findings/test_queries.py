import random

import pytest
from formula_checks import flagged, formulas, recognised
from typed_tables import typed

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.model.formulas.findings.expectations import unmet
from crossfoot.model.formulas.recognise import recognise, search

COSTS = """
             | 2024    | 2023    | 2022
    Wages    | 31,204  | 29,118  | 27,460
    Rent     | 8,310   | 8,452   | 7,915
    Supplies | 4,877   | 5,163   | 4,038
    _Total   | _44,391 | _42,733 | _39,413
"""


def queried(table):
    return {query.cell: query.reason for query in table.queries}


def test_a_right_table_has_no_queries():
    assert recognised(COSTS).queries == []


def test_a_doubtful_cell_makes_a_query_of_its_own_sum_only():
    table = typed(COSTS.replace("44,391", "44,931").replace("42,733", "47,233"))
    next(cell for cell in table.cells if cell.ref == "B3").confidence = 0.3
    recognise(table)
    assert queried(table) == {"B5": "8,310 may have been misread"}
    assert formulas(table, "broken") == {"C5=C2+C3+C4"}


def test_a_query_comes_with_its_nearest_attempt():
    table = recognised(COSTS.replace("8,310", "n/a"))
    [query] = table.queries
    attempt = table.formulas[query.formula]
    assert (attempt.cell, attempt.status, attempt.computed) == ("B5", "queried", 36081)


@pytest.mark.parametrize("rent", ["n/a", "#REF!", "8.3 pts"])
def test_a_part_with_no_comparable_value_gives_a_query(rent):
    table = recognised(COSTS.replace("8,310", rent))
    assert list(queried(table)) == ["B5"]
    assert table.findings == []


def test_a_part_whose_value_the_file_lacks_leaves_its_total_unchecked():
    table = recognised(COSTS.replace("8,310", "?"))
    assert formulas(table, "unchecked") == {"B5=B2+B3+B4"}
    assert not flagged(table)


def test_a_figure_inside_a_label_is_not_blamed_on_the_author():
    table = recognised(COSTS.replace("Rent     | 8,310", "Rent 8,310 | "))
    assert queried(table) == {"B5": "The difference is printed in A3, which was read as text"}
    assert table.findings == []


def test_a_difference_whose_parts_add_up_in_one_column_is_no_finding():
    table = recognised("""
                      | 2024    | 2023    | 2022    | 2021
        Revenue       | 48,310  | 45,927  | 41,206  | 39,514
        Cost of sales | 30,127  | 28,454  | 26,781  | (25,063)
        Freight       | 1,204   | 1,377   | 958     | (846)
        _Gross profit | _16,979 | _16,096 | _13,467 | _13,605
    """)
    assert len(formulas(table)) >= 3
    assert table.findings == []


def test_a_share_that_was_rounded_to_make_its_column_add_up_is_no_finding():
    amounts = [1546 + 37 * at for at in range(60)]
    shares = [f"{100 * it / sum(amounts):.1f}" for it in amounts]
    shares[7] = f"{float(shares[7]) + 0.1:.1f}"
    rows = [f"Holding {at} | {amounts[at]} | {shares[at]}" for at in range(60)]
    total = f"_Total | _{sum(amounts)} | _100.0"
    table = recognised("\n".join(["| Value | Share of total", *rows, total]))
    assert "C10=ratio(B10,B62)" in formulas(table)
    assert "C9=ratio(B9,B62)" not in formulas(table)
    assert table.findings == []


def test_a_dash_for_a_total_that_its_parts_give_is_a_query():
    table = recognised(COSTS.replace("44,391", "–"))
    assert queried(table) == {"B5": "A dash, although its parts give a figure"}
    assert table.findings == []


def test_a_deleted_row_does_not_hide_the_formula():
    table = recognised("\n".join(line for line in COSTS.splitlines() if "Supplies" not in line))
    assert flagged(table) == {"B4", "C4", "D4"}


def test_a_total_that_leaves_out_a_line_in_every_year_earns_no_tick():
    shorter = COSTS.replace("44,391", "39,514").replace("42,733", "37,570")
    table = recognised(shorter.replace("39,413", "35,375"))
    assert flagged(table) == {"B5", "C5", "D5"}
    assert not formulas(table)


def test_a_total_need_not_take_in_a_column_of_another_kind():
    table = recognised("""
                   | Weighted average life | Cost    | Amortisation | Net
        Technology | 18                    | 204,325 | (70,968)     | 133,357
        Customers  | 12                    | 193,081 | (144,040)    | 49,041
        Brands     | 28                    | 97,265  | (34,674)     | 62,591
    """)
    assert formulas(table) == {"E2=C2+D2", "E3=C3+D3", "E4=C4+D4"}


def test_an_opening_balance_is_no_total_of_the_lines_above_it():
    table = recognised("""
                                        | 2024    | 2023
        Gain on securities              | 12.4    | (7.1)
        Gain on hedges                  | (31.6)  | 18.9
        _Beginning balance of provision | _(44.0) | _(61.5)
    """)
    assert not flagged(table)


def test_a_line_that_is_just_called_total_is_never_passed_over():
    table = recognised("Item | Cost \n Paper | 412 \n Ink | 87 \n Total | 61,953")
    assert flagged(table) == {"B4"}


def test_a_wrong_rate_is_flagged_where_no_other_column_bears_it_out():
    text = """
                      | 2024
        Revenue       | 48,310
        Cost of sales | 30,127
        _Gross profit | _18,183
        Gross margin  | {}
    """
    assert "B5=ratio(B4,B2)" in formulas(recognised(text.format("37.6%")))
    assert flagged(recognised(text.format("73.6%"))) == {"B5"}


def test_every_total_with_a_part_that_has_no_value_is_queried():
    rng = random.Random(0)
    rows = [[rng.randint(1000, 9999) for _ in range(12)] for _ in range(3)]
    totals = [sum(column) for column in zip(*rows, strict=True)]
    rows[1][:4] = ["n/a"] * 4
    labels = ["Wages", "Rent", "Supplies", "Costs for the year"]
    body = ["|".join(map(str, [it, *row])) for it, row in zip(labels, [*rows, totals], strict=True)]
    table = recognised("\n".join(["|" + "|".join(f"Site {it}" for it in "ABCDEFGHIJKL"), *body]))
    assert list(queried(table)) == ["B5", "C5", "D5", "E5"]


def test_a_doubtful_reading_is_queried_however_low_the_odds_of_an_error(monkeypatch):
    monkeypatch.setattr(
        "crossfoot.model.formulas.recognise.error_probabilities",
        lambda table, hypotheses, causes, elsewhere: dict.fromkeys(causes, 0.01),
    )
    assert list(queried(recognised(COSTS.replace("8,310", "n/a")))) == ["B5"]


def test_an_item_with_no_breakdown_makes_its_total_no_finding():
    table = recognised("""
                    | Retail  | Trade   | Online  | Total
        Stock       | 31,204  | 9,118   | 7,460   | 47,782
        Debtors     | 8,310   | 18,452  | 915     | 27,677
        Cash        | 4,877   | 5,163   | 4,038   | 14,078
        Unallocated |         |         |         | 2,000
        _Total      | _44,391 | _32,733 | _12,413 | _91,537
    """)
    assert "E6=E2+E3+E4+E5" in formulas(table)
    assert table.findings == []


def test_a_change_that_is_signed_by_its_effect_is_no_finding():
    table = recognised("""
                  | Budget  | Actual  | Variance
        Revenue   | 48,310  | 49,927  | 1,617
        Wages     | 30,127  | 28,454  | 1,673
        _Surplus  | _18,183 | _21,473 | _3,290
    """)
    assert {"B4=B2-B3", "C4=C2-C3"} <= formulas(table)
    assert table.findings == []


def test_every_failure_is_flagged_in_a_long_line_that_mostly_fails(monkeypatch):
    monkeypatch.setattr(
        "crossfoot.model.formulas.recognise.error_probabilities",
        lambda table, hypotheses, causes, elsewhere: dict.fromkeys(causes, 0.6),
    )
    rng, rows = random.Random(0), ["Site | Q1 | Q2 | Q3 | Total"]
    for row in range(70):
        parts = [rng.randint(1000, 9999) for _ in range(3)]
        rows.append("|".join(map(str, [f"Site {row}", *parts, sum(parts) + 500 * (row >= 30)])))
    assert {f"E{row}" for row in range(32, 72)} <= flagged(recognised("\n".join(rows)))


def test_a_sum_that_only_its_own_figures_suggest_earns_no_tick():
    text = "Port | t \n Hull | 18,204 \n Leith | 7,311 \n Dover | 25,515 \n Cork | 948 "
    assert not formulas(recognised(text))


def test_a_dash_after_a_figure_that_spoils_a_sum_is_doubted():
    table = recognised(COSTS.replace("8,310", "8,310-"))
    assert queried(table) == {"B5": "It holds if the dash in 8,310- is no minus"}
    assert table.findings == []


def with_totals(*totals):
    return COSTS.replace("_44,391 | _42,733 | _39,413", " | ".join(f"_{it}" for it in totals))


@pytest.mark.parametrize("label", ["_Total", "_Total costs", "_Operating costs", ""])
@pytest.mark.parametrize("seed", range(5))
def test_a_total_that_is_far_out_in_every_column_is_never_silent(label, seed):
    rng = random.Random(seed)
    totals = [f"{rng.randrange(10 ** rng.randint(3, 7), 10**8):,}" for _ in range(3)]
    table = recognised(with_totals(*totals).replace("_Total", label))
    assert flagged(table)
    assert not formulas(table)
    assert {"B5", "C5", "D5"} <= {*unchecked_numbers(table), *(it.cell for it in table.formulas)}


def unmet_in(text, reported=lambda hypothesis: False):
    hypotheses = search(typed(text))
    return {it.cell.ref: n for it, n in unmet(hypotheses, list(filter(reported, hypotheses)))}


def test_one_query_stands_for_a_line_that_cannot_be_worked_out():
    assert unmet_in(with_totals("912,704", "7,118", "260,551")) == {"B5": 2}


def test_but_not_for_a_total_that_would_count_as_checked_for_being_a_part():
    text = with_totals("912,704", "7,118", "260,551").rstrip()
    text += "\nTax | 1,307 | 2,219 | 4,126\n_Total with tax | _914,011 | _9,337 | _264,677"
    assert unmet_in(text, lambda it: it.verdict == "holds") == {"B5": 0, "C5": 0, "D5": 0}


def test_no_sum_is_expected_of_a_column_of_margins():
    assert not unmet_in("""
        Gross margin | 2024   | 2023
        Bicycles     | 41.3%  | 39.8%
        Clothing     | 52.7%  | 55.1%
        Repairs      | 18.2%  | 21.6%
        _Total       | _43.9% | _42.4%
    """)


@pytest.mark.parametrize("length", [40, 90, 200])
def test_no_total_is_expected_in_the_middle_of_a_plain_list(length):
    rng = random.Random(length)
    names = rng.choices(["Rent", "Fuel", "Wages", "Other", "Tax", "Sales"], k=length)
    rows = [f"{name} | {rng.randint(100, 9999)} | {rng.randint(100, 9999)}" for name in names]
    assert set(unmet_in("\n".join(["Item | 2024 | 2023", *rows]))) <= {f"B{length + 1}"}
