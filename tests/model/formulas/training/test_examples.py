import random
from functools import partial

import pytest
from formula_checks import written
from network_tables import SHARES, table_of

from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.core.labels import Labels
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.model.formulas.network.candidates import ResultType
from crossfoot.model.formulas.training.augmentation import augmented
from crossfoot.model.formulas.training.examples import generated, labelled
from crossfoot.model.formulas.training.generated.figures import fill_in
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.training.targets import UNKNOWN, sample_of

SIGNS = ("plus", "minus")
COSTS = """
              | 2024   | 2023
    Wages     | 1,204  | 977
    Rent      | 2,810  | 2,452
    Travel    | 311    | 402
    Energy    | 5,077  | 4,960
    Total     | 9,402  | 8,719
"""


def test_arithmetic_labels_what_holds_and_leaves_what_fails_open():
    labels = labelled(table_of(COSTS), None, "costs.csv").labels
    assert [written(formula) for formula in labels.formulas] == ["B6=B2+B3+B4+B5"]
    assert labels.ignored == {"C6"}


def test_a_total_that_is_far_from_its_parts_is_taught_as_none():
    labels = labelled(table_of(COSTS.replace("8,719", "2,180")), None, "costs.csv").labels
    assert ([it.cell for it in labels.formulas], labels.ignored) == (["B6"], set())


def test_a_files_own_label_wins_over_arithmetic():
    own = Formula("B6", "average", (Operand("of", "B2"), Operand("of", "B3")), 1.0, "unchecked")
    assert labelled(table_of(COSTS), Labels([own]), "costs.xlsx").labels.formulas == [own]


def test_the_formula_graph_is_taught_which_lines_give_which():
    table = table_of(COSTS)
    profit = Formula("B4", "sum", (Operand("plus", "B2"), Operand("minus", "B3")), 1.0, "holds")
    sample = sample_of(table, Labels([profit], {"C6"}), random.Random(0), blind=True)
    taught = dict(zip(map(tuple, sample.graph.nearby.T.tolist()), sample.relations, strict=True))
    assert {link: it for link, it in taught.items() if it > 0} == {(2, 0): 1, (2, 1): 2}
    assert {line for (line, _), it in taught.items() if it == UNKNOWN} == {4, 6}


def test_a_formula_becomes_a_result_cell_and_labelled_pairs():
    operands = Operand("numerator", "B3"), Operand("denominator", "B5")
    labels = Labels([Formula("C3", "ratio", operands, 1.0, "holds")], {"D5"})
    sample = sample_of(table_of(SHARES), labels, random.Random(0), blind=True)
    cells = sample.cells.reshape(3, 3, 2, len(ResultType))
    assert [axis.tolist() for axis in (cells == 1).nonzero()] == [[0], [1], [1], [ResultType.RATIO]]
    assert (cells[2, 2] == UNKNOWN).all()
    label_of = dict(
        zip(sample.pairs.cells[1].tolist(), sample.pair_labels[2].tolist(), strict=True)
    )
    assert label_of == {0: 1, 2: 0, 3: 0, 6: 2}


@pytest.mark.parametrize("seed", range(12))
def test_a_disguise_keeps_each_formula_on_its_figures(seed):
    example = labelled(table_of(COSTS), None, "costs.csv")
    table, labels = augmented(example.table, example.labels, random.Random(seed))
    grid, [total] = Grid(table), labels.formulas
    *above, last = [cell.ref for cell in table.cells if cell.column == 1 and cell.row > 0]
    assert (total.cell, total.cells("plus")) == (last, above)
    assert grid[last].text in ("9,402", "")


@pytest.mark.parametrize("seed", range(20))
def test_an_invented_tables_figures_bear_out_its_sums(seed):
    rng = random.Random(seed)
    table, labels = report_table(rng)
    fill_in(table, labels, rng)
    interpret(table)
    grid = Grid(table)
    assert len({it.number.value for it in table.cells if it.number}) > 1
    rates = {it.cell for it in labels.formulas if it.type != "sum"}
    for formula in (it for it in labels.formulas if it.cell not in rates):
        plus, minus = ([grid[ref].number.value for ref in formula.cells(it)] for it in SIGNS)
        total = grid[formula.cell].number
        assert abs(sum(plus) - sum(minus) - total.value) <= total.step * len(plus + minus)


def test_generated_tables_have_every_type_in_three_languages():
    examples = list(generated(150, 0, partial(interpret, blind=True)))
    formulas = [(Grid(it.table), formula) for it in examples for formula in it.labels.formulas[::9]]
    assert {formula.type for _, formula in formulas} == {"sum", "ratio", "growth", "average"}
    assert all(grid[it.cell].number for grid, formula in formulas for it in formula.operands)
    assert {"Total", "Summe", "合计"} <= {cell.text for it in examples for cell in it.table.cells}
