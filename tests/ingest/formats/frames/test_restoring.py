import json
import pickle

import pandas as pd
import pytest
from fuzzing import assert_well_formed
from typed_tables import checked, results

import crossfoot

STATEMENT = """
    Item | Year<2> | | Share^2
    | 2025 | 2024 |
    !Income<4>
    >Sales | 1,204.0 | 1,100.5 | 79.5%
    >Other | 310.0 | — | 20.5%
    Total | !_1,514.0 | !_1,100.5 | _100.0%
    !Costs<4>
    >Rent | (400.0) | (390.2) | —
    >Other | (95.0) | (12.0) | —
    Total | !_(495.0) | !_(402.2) | —"""
GERMAN = """
    Posten | 2025 | 2024
    Löhne | 1.204 | 1.100
    Miete | 2.310 | –
    Sonstige | 415 | 1.095
    Summe | _3.929 | _2.195"""
LEDGER = """
    Entry | Amount | S/H | Hours | Cost
    Sales | 2.856,23 | H | 7:45 | 4,21 Mio.
    Rent | 380,51 | S | 6:30 | 760 Tsd.
    Power | 330,91 | S | 8:50 | n/a
    Total | 2.144,81 | H | 23:05 | 5,20 Mio."""


def table_of(frame):
    (table,) = crossfoot.extract(frame)[0].tables
    assert_well_formed(table)
    return table


def texts(table, column):
    return [cell.text for cell in table.cells if cell.column == column and cell.number]


def assert_same(table, original):
    assert table.cells == original.cells
    assert (table.formulas, table.findings) == (original.formulas, original.findings)
    assert (table.queries, table.warnings) == (original.queries, original.warnings)


@pytest.mark.parametrize("text", [STATEMENT, GERMAN, LEDGER])
@pytest.mark.parametrize("printed", [False, True])
def test_a_frame_gives_what_its_table_gives(text, printed):
    table = checked(text)
    assert_same(table_of(table.to_frame(printed=printed)), table)


@pytest.mark.parametrize(
    "change",
    [
        lambda it: it.sort_index(),
        lambda it: it.sort_values(it.columns[0]).iloc[:, ::-1],
        lambda it: it.astype(float).copy(),
        lambda it: it.T,
        lambda it: pickle.loads(pickle.dumps(it)),
    ],
)
def test_what_changes_no_figure_changes_no_result(change):
    table = checked(STATEMENT)
    frame = table.to_frame()
    assert frame.iloc[2, 1] == 0
    assert_same(table_of(change(frame)), table)


def test_an_edit_counts_and_is_printed_like_its_cell():
    frame = checked(STATEMENT).to_frame()
    frame.iloc[1, 0], frame.iloc[2, 1], frame.iloc[5, 0] = 2104, 77.5, 400
    table = table_of(frame)
    assert texts(table, 1)[:4] == ["2,104.0", "310.0", "1,514.0", "400.0"]
    assert texts(table, 2)[:2] == ["1,100.5", "77.5"]
    assert {"1,514.0", "1,100.5"} <= {*results(table, "broken"), *results(table, "queried")}


def test_a_slice_keeps_the_form_of_its_own_cells():
    frame = checked(STATEMENT).to_frame()
    assert texts(table_of(frame.iloc[6:, [1]]), 1) == ["(12.0)", "(402.2)"]
    assert texts(table_of(frame.iloc[:4, 2]), 1) == ["79.5%", "20.5%", "100.0%"]
    assert texts(table_of(frame.rename(index=str.upper).droplevel(0, axis=1)), 2)[1] == "—"
    assert texts(table_of(frame.reset_index()), 2)[1] == "—"


def test_new_figures_take_the_tables_decimal_mark():
    frame = checked(GERMAN).to_frame()
    frame["Anteil"] = frame["2025"] / 4000
    table = table_of(frame.iloc[:2])
    assert [str(cell.number.value) for cell in table.cells if cell.number][:3] == [
        "1204",
        "1100",
        "0.301",
    ]


def test_a_column_that_was_rounded_has_its_new_precision():
    frame = checked("| A\nx | 10.4\ny | 20.4\nw | —\nz | 30.4\nTotal | 61.2").to_frame()
    table = table_of(frame.round())
    assert (texts(table, 1), table.findings) == (["10", "20", "—", "30", "61"], [])


def test_a_doubt_moves_with_its_cells():
    frame = checked("| A | B\nx | 5 | 1.204\ny | 7 | 2.310").to_frame()
    assert [it.cells for it in table_of(frame[["B"]]).warnings] == [("B2", "B3")]
    assert table_of(frame[["A"]]).warnings == []


def test_the_attrs_can_still_be_saved_and_joined():
    frames = [checked(text, unit="€").to_frame() for text in (GERMAN, GERMAN.replace("415", "5"))]
    assert json.loads(json.dumps(pd.concat(frames).attrs))["unit"] == "€"
