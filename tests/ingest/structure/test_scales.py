from decimal import Decimal

import pytest
from typed_tables import checked, results, typed, values


def column_of(texts, **fields):
    return typed("\n".join(["| 2024", *(f"Item | {it}" for it in texts.split(";"))]), **fields)


def numbers(table):
    return [cell.number for cell in table.cells if cell.number]


@pytest.mark.parametrize(
    ("texts", "amounts", "steps"),
    [
        ("$4.21M; $760K; $955", "4210000 760000 955", "1e4 1e3 1"),
        ("1.2 billion; (350 million)", "1.2e9 -350e6", "1e8 1e6"),
        ("3,4 Mio.; 1,25 Mrd.; 820 Tsd.", "3.4e6 1.25e9 820e3", "1e5 1e7 1e3"),
        ("$4.57 million; $600,000; $612,400", "4.57e6 6e5 612400", "1e4 1e4 1e2"),
        ("$1.2T; $850B", "1.2e12 850e9", "1e11 1e9"),
        ("1,5 Mio. €; 825 T€", "1.5e6 825e3", "1e5 1e3"),
        ("1.2K; 850; 2.05K", "1200 850 2050", "100 10 10"),
        ("₹1.25 Cr; ₹45 lakh", "12.5e6 4.5e6", "1e5 1e5"),
        ("1.2亿; 3,500万", "1.2e8 3.5e7", "1e7 1e4"),
        # One scale, however often it is printed, and a footnote.
        ("£5.2m; 30.1; £35.3m", "5.2 30.1 35.3", "0.1 0.1 0.1"),
        ("$310; 45b; $1,020", "310 45 1020", "1 1 1"),
    ],
)
def test_each_figure_has_its_own_scale_and_precision(texts, amounts, steps):
    read = numbers(column_of(texts))
    assert [it.amount for it in read] == [Decimal(it) for it in amounts.split()]
    assert [it.step * it.factor for it in read] == [Decimal(it) for it in steps.split()]


def test_bare_figures_are_in_the_stated_unit():
    table = column_of("450; 1.2bn", unit="(in millions)")
    assert [it.amount for it in numbers(table)] == [450_000_000, 1_200_000_000]


def test_sums_are_checked_across_scales_and_told_in_the_cells_own():
    table = checked("""
        Channel | 2022 | 2023 | 2024
        Shops | $4.31M | $4.50M | $4.39M
        Online | $2.02M | $1.81M | $2.00M
        Wholesale | $774K | $732K | $811K
        Events | $253K | $241K | $262K
        Total | $7.36M | $9.28M | $7.46M""")
    assert (results(table, "holds"), results(table, "broken")) == (["$7.36M", "$7.46M"], ["$9.28M"])
    assert [str(it.computed) for it in table.formulas] == ["7.36", "7.28", "7.46"]
    assert table.findings[0].expected == "$7.28M"
    assert values(table, 1) == ["4.31", "2.02", "774", "253", "7.36"]
