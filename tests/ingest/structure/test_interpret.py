"""What holds for any grid after it has been interpreted."""

from copy import deepcopy
from dataclasses import replace

from fuzzing import fuzzed
from hypothesis import given
from hypothesis import strategies as st

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.interpret import interpret
from crossfoot.ingest.structure.kinds import is_band

TEXTS = [
    "",
    " ",
    "Sales",
    "Total",
    "Assets:",
    "of which land",
    "1. Land",
    "(a) Farms",
    "Note",
    "2024",
]
TEXTS += ["2023", "3", "1,204", "1.204", "12,5", "(310)", "894", "—", "n/a", "5%", "(in millions)"]


@st.composite
def tables(draw):
    rows, columns = draw(st.integers(0, 9)), draw(st.integers(0, 5))
    chance = draw(st.randoms(use_true_random=False))
    cells, taken = [], set()
    for row in range(rows):
        for column in range(columns):
            down, across = chance.choice([(1, 1)] * 6 + [(2, 1), (1, 2), (2, 3)])
            area = {(row + i, column + j) for i in range(down) for j in range(across)}
            if not area & taken and chance.random() < 0.85:
                taken |= area
                bold, ruled = chance.random() < 0.2, chance.random() < 0.1
                style = {"bold": bold, "rule_above": ruled, "indent": chance.choice([0, 0, 1, 2])}
                cells.append(Cell(row, column, chance.choice(TEXTS), down, across, **style))
    return Table(cells, header_rows=draw(st.integers(0, 3)))


@fuzzed(200)
@given(tables())
def test_the_grid_keeps_its_cells_and_gains_a_tree(table):
    before = deepcopy(table.cells)
    interpret(table)
    assert [replace(cell, number=None, parent=None) for cell in table.cells] == before
    assert 0 <= table.header_rows <= table.row_count
    assert 0 <= table.header_cols <= table.column_count
    by_ref = {cell.ref: cell for cell in table.cells}
    for cell in table.cells:
        assert not (cell.number and table.is_header(cell))
        if cell.parent:
            parent = by_ref[cell.parent]
            assert table.is_header(cell)
            assert table.is_header(parent) or is_band([parent])
            assert (parent.row, parent.column) < (cell.row, cell.column)  # so there is no circle


@fuzzed(200)
@given(tables())
def test_a_table_that_states_what_was_inferred_stays_the_same(table):
    interpret(table)
    table.headers_stated = True
    again = deepcopy(table)
    interpret(again)
    assert again == table
