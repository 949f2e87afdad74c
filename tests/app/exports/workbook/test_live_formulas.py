from checked_tables import checked, formula

from crossfoot.core.grid import Grid
from crossfoot.exports.workbook.live_formulas import LiveFormulas


def live(text, *formulas):
    return LiveFormulas(Grid(checked(text, *formulas)), lambda cell: cell.ref)


def texts(text, *formulas):
    return {ref: it.text for ref, it in live(text, *formulas).in_cells.items()}


def column(*figures):
    return "Item | Amount\n" + "\n".join(f"Line | {figure}" for figure in figures)


def test_a_range_passes_over_blanks_but_not_over_figures():
    table = column(110, "", 120, 999, 130, 14, 15, 331)
    assert texts(table, formula("B9", "B2 B4 B6 -B7 -B8")) == {"B9": "SUM(B2:B4)+B6-SUM(B7:B8)"}


def test_each_figure_is_multiplied_by_its_scale():
    found = live(column("$4.21M", "$764K", "$950", "$4.97M"), formula("B5", "B2 B3 B4")).in_cells
    assert found["B5"].text == "ROUND(((B2*1000000)+(B3*1000)+B4)/1000000,2)"
    assert str(found["B5"].value) == "4.97"


def test_a_percentage_is_a_fraction_and_a_bare_rate_is_not():
    table = "Item | Part | Whole | Share | Per cent | Times\nSales | 30 | 120 | 25% | 25.0 | 0.25"
    ratios = [
        formula(ref, "B2 C2", "ratio", computed=computed)
        for ref, computed in (("D2", "25"), ("E2", "25.0"), ("F2", "0.25"))
    ]
    assert texts(table, *ratios) == {
        "D2": "ROUND(B2/C2,2)",
        "E2": "ROUND(B2/C2*100,1)",
        "F2": "ROUND(B2/C2,2)",
    }


def test_a_rate_that_rounds_to_nothing_takes_the_scale_and_sign_of_its_column():
    table = "Item | New | Old | Better\nRent | 110 | 100 | -10\nPay | 500 | 500 | 0"
    rates = (
        formula("D2", "B2 C2", "growth", computed="-10"),
        formula("D3", "B3 C3", "growth", computed="0"),
    )
    assert texts(table, *rates)["D3"] == "ROUND(-(B3-C3)/C3*100,0)"


def test_percentages_that_are_added_to_bare_figures_stay_on_their_scale():
    found = live(column("61.5%", "38.5", "100.0%"), formula("B4", "B2 B3"))
    assert (found.fractions, found.in_cells["B4"].text) == (set(), "SUM(B2:B3)")


def test_a_difference_of_percentages_is_in_points():
    table = column("12.5%", "11.3%", "1.2 pts")
    assert texts(table, formula("B4", "B2 -B3")) == {"B4": "(B2-B3)*100"}


def test_the_less_sure_formula_of_a_circle_goes_beside_the_table():
    doubtful, sure = formula("B2", "B4 -B3", confidence=0.6), formula("B4", "B2 B3")
    found = live(column(110, 120, 230), doubtful, sure)
    assert [it.formula for it in found.in_cells.values()] == [sure]
    assert [it.formula for it in found.beside] == [doubtful]


def test_a_long_chain_of_balances_needs_no_recursion():
    balances = [formula(f"B{row}", f"B{row + 1}") for row in range(2, 3001)]
    assert len(live(column(*[125] * 3000), *balances).in_cells) == 2999


def test_formulas_keep_within_excels_limits():
    many, too_many = (" ".join(f"B{row}" for row in range(2, end, 2)) for end in (602, 4002))
    average, total = formula("B4002", many, "average"), formula("B4003", too_many)
    found = live(column(*[125] * 4002), average, total)
    assert found.in_cells["B4002"].text.endswith("+B600)/300,0)")
    assert found.left_out == [total]


def test_a_formula_that_would_be_an_error_is_left_out():
    ratio = formula("B4", "B2 B3", "ratio", "unchecked")
    assert live(column(110, 0, "5%"), ratio).left_out == [ratio]


def test_a_product_makes_up_for_percentages_that_are_held_as_fractions():
    table = "Item | Base | Rate | Tax | Bare | Levy | VAT\na | 250 | 20% | 50 | 4 | 10 | 47.50"
    products = [
        formula(cell, operands, "product", factor=factor)
        for cell, operands, factor in (
            ("D2", "B2 C2", "0.01"),
            ("F2", "B2 E2", "0.01"),
            ("G2", "B2", "0.19"),
        )
    ]
    assert texts(table, *products) == {
        "D2": "ROUND(B2*C2,0)",
        "F2": "ROUND(B2*E2*0.01,0)",
        "G2": "ROUND(B2*0.19,2)",
    }


def test_a_weighted_average_takes_ranges_only_where_they_pair_up():
    mean = formula("C4", "*B2 C2 *B3 C3", "weighted_average")
    table = "Item | Share | Rate\na | {} | 2.0%\nb | 25 | 6.0%\nAll | 100 | 3.0%"
    assert texts(table.format(75), mean) == {"C4": "ROUND(SUMPRODUCT(C2:C3,B2:B3)/SUM(B2:B3),3)"}
    assert texts(table.format("75%"), mean) == {
        "C4": "ROUND((C2*100*B2*100+C3*100*B3)/(B2*100+B3)/100,3)"
    }


def test_the_sides_of_a_balance_sheet_keep_their_own_sums():
    sides = formula("B4", "B2 B3"), formula("B7", "B5 B6")
    equal = [formula(a, b, confidence=0.99) for a, b in (("B7", "B4"), ("B4", "B7"))]
    found = live(column(110, 120, 230, 100, 130, 230), *equal, *sides)
    assert [it.text for it in found.in_cells.values()] == ["SUM(B2:B3)", "SUM(B5:B6)"]
    assert [it.text for it in found.beside] == ["B4", "B7"]


def test_earnings_per_share_keep_the_scales_of_their_figures():
    table = "Year | Profit | Shares | Per share\n2024 | 3,912 | 951,830 | 4.11"
    table += "\n2023 | 3,388,000 | 962,470,000 | 0.35\n2022 | 2,741,000 | 975.2 | 2.81"
    ratios = [
        formula(f"D{row}", f"B{row} C{row}", "ratio", computed=computed)
        for row, computed in ((2, "4.11"), (3, "0.35"), (4, "2.81"))
    ]
    assert texts(table, *ratios) == {
        "D2": "ROUND(B2/C2*1000,2)",
        "D3": "ROUND(B3/C3*100,2)",
        "D4": "ROUND(B4/C4/1000,2)",
    }


def test_a_weighted_average_whose_signs_are_not_as_printed_stays_a_figure():
    table = "Item | Number | Price\nHeld | 300 | 2.0\nUsed | (100) | (1.0)\nLeft | 200 | 2.5"
    assert not texts(table, formula("C4", "*B2 C2 *B3 C3", "weighted_average", computed="2.5"))


def test_a_ratio_with_a_scale_of_its_own_is_brought_to_it_once():
    table = "Item | Sales | Shops | Each\nNorth | $4.20M | 6 | $700K\nSouth | $900K | 3 | $300K"
    (found,) = live(table, formula("D2", "B2 C2", "ratio", computed="700")).in_cells.values()
    assert (found.text, found.value) == ("ROUND(((B2*1000000)/C2)/1000,0)", 700)
