from decimal import Decimal

import checked_tables
import pytest

from crossfoot.core.display.wording import in_figures, in_words, name_page, page_label_of
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import Number

ROWS = [["", "2025", "2024"], ["Sales", "9", "8"], ["Costs", "5", "4"], ["", "4", "4"]]


def grid_of(rows):
    cells = [Cell(r, c, text) for r, row in enumerate(rows) for c, text in enumerate(row) if text]
    return Grid(Table(cells, header_rows=1, header_cols=1))


def formula(cell, kind, *operands):
    return Formula(cell, kind, tuple(Operand(*it.split()) for it in operands), 1.0, "holds")


def test_a_formula_down_a_column_goes_by_its_rows_and_an_unlabelled_one_by_its_ref():
    difference = formula("B4", "sum", "plus B2", "minus B3")
    assert in_words(difference, grid_of(ROWS)) == "B4 = Sales - Costs"
    assert in_figures(difference, grid_of(ROWS)) == "9 - 5"


def test_a_formula_off_the_lines_names_rows_and_columns():
    ratio = formula("C3", "ratio", "denominator B2", "numerator B3")
    assert in_words(ratio, grid_of(ROWS)) == "Costs, 2024 = Costs, 2025 / Sales, 2025"


def test_a_long_sum_is_shortened_and_says_by_how_much():
    grid = grid_of([["", "n"], *([f"r{n}", str(n)] for n in range(1, 102))])
    total = formula("B102", "sum", *(f"plus B{n}" for n in range(2, 102)))
    assert in_figures(total, grid).endswith("9 + 10 + … (89 more) + 100")


@pytest.mark.parametrize(
    ("stated", "words", "figures"),
    [
        (("D2", "B2 C2", "product"), "Amount = Units × Price", "3 × 2.50"),
        (("F2", "D2 E2", "product", "0.01"), "Tax = Amount × Rate", "7.50 × 20%"),
        (("F2", "D2", "product", "0.2"), "Tax = Amount × 0.2", "7.50 × 0.2"),
        (
            ("C4", "*B2 C2 *B3 C3", "weighted_average"),
            "Total, Price = average of Pens, Price; Ink, Price, "
            "weighted by Pens, Units; Ink, Units",
            "average of 2.50, 4.50, weighted by 3, 1",
        ),
    ],
)
def test_products_and_weighted_averages_are_spelled(stated, words, figures):
    text = """
        Item  | Units | Price | Amount | Rate | Tax
        Pens  | 3     | 2.50  | 7.50   | 20%  | 1.50
        Ink   | 1     | 4.50
        Total | 4     | 3.00
    """
    grid, factor = Grid(checked_tables.checked(text)), next(iter(stated[3:]), None)
    told = checked_tables.formula(*stated[:3], factor=factor)
    assert (in_words(told, grid), in_figures(told, grid)) == (words, figures)


def test_a_total_that_equals_its_namesake_is_told_from_it():
    grid = grid_of([["", "2025"], ["Total", "9"], ["Total", "9"]])
    assert in_words(formula("B3", "sum", "plus B2"), grid) == "Total (B3) = Total (B2)"


def test_a_running_balance_names_only_the_row_that_it_comes_from():
    grid = grid_of([["", "Paid", "Balance"], ["1 May", "", "9"], ["2 May", "4", "5"]])
    balance = formula("C3", "sum", "plus C2", "minus B3")
    assert in_words(balance, grid) == "Balance = 1 May, Balance - Paid"


def test_inner_and_outer_columns_of_one_heading_go_by_their_rows():
    grid = grid_of([["", "£", "£"], ["Rent", "4", ""], ["Pay", "5", ""], ["Costs", "", "9"]])
    assert in_words(formula("C4", "sum", "plus B2", "plus B3"), grid) == "Costs = Rent + Pay"


def test_a_sign_from_another_column_is_shown_in_the_figures():
    grid = grid_of(ROWS)
    grid["B3"].number = Number(Decimal(5), factor=-1)
    assert in_figures(formula("B4", "sum", "plus B2", "plus B3"), grid) == "9 + (-5)"


def test_a_printed_page_number_is_named_only_where_it_differs():
    names = [name_page(it, page_label_of(it, ["iv", "2", ""])) for it in (1, 2, 3, 4, None)]
    assert names == ["page 1 (printed iv)", "page 2", "page 3", "page 4", ""]
