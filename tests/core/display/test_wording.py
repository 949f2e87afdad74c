from crossfoot.core.display.wording import in_figures, in_words
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.grid import Grid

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
