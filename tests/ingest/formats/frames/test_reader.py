from datetime import date
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest

import crossfoot
from crossfoot.ingest.formats.frames.reader import read_frame

REGIONS = ["North", "South", "Export", "Total"]


def table_of(frame):
    return read_frame(frame, "frame").tables[0]


def texts(frame):
    return {cell.ref: cell.text for cell in table_of(frame).cells}


def column(*values, dtype=None):
    frame = pd.DataFrame({"n": pd.Series(values, dtype=dtype)})
    return [texts(frame).get(f"A{row + 2}") for row in range(len(values))]


def test_outer_levels_span_the_labels_that_share_them():
    columns = pd.MultiIndex.from_product([[2025, 2024], ["H1", "H2"]])
    index = pd.MultiIndex.from_product(
        [["Cars", "Vans"], ["New", "Used"]], names=["RawType", "Age"]
    )
    table = table_of(pd.DataFrame(np.arange(16).reshape(4, 4), index, columns))
    cells = {it.ref: (it.text, it.rowspan, it.colspan) for it in table.cells}
    assert (table.header_rows, table.header_cols) == (2, 2)
    assert (cells["E1"], cells["A5"]) == (("2024", 1, 2), ("Vans", 2, 1))
    assert [cells[ref][0] for ref in ("A2", "F2", "B6", "F6")] == ["RawType", "H2", "Used", "15"]


def test_the_numbering_that_pandas_adds_is_left_out():
    rows = [["Region", "Sales"], ["North", "1,204"], ["South", "310"]]
    bare = pd.DataFrame(rows)
    filtered = pd.DataFrame(rows[1:], [7, 3], rows[0])
    assert texts(bare) == texts(filtered)
    assert (table_of(bare).header_rows, table_of(bare).header_cols) == (1, 1)
    assert texts(pd.Series([5, 6], [2024, 2025], name="Sales"))["A2"] == "2024"
    assert "A1" not in texts(pd.DataFrame(rows[1:], columns=["Unnamed: 0", "Sales"]))


def test_values_are_printed_as_a_reader_would_see_them():
    assert column(1204.0, np.nan, 310.0) == ["1204", None, "310"]
    assert column(0.1 + 0.2, -0.0, 1e-7) == ["0.3", "0", "0.0000001"]
    assert column(1234567890123.45, np.inf) == ["1234567890123.45", "inf"]
    assert column(0.1, 12.7, dtype="float32") == ["0.1", "12.7"]
    assert column(3, pd.NA, dtype="Int64") == ["3", None]
    assert column(Decimal("1.50"), True, " a\n b ", [1]) == ["1.50", "True", "a b", "[1]"]
    moments = pd.Timestamp("2025-03-31"), pd.NaT, pd.Timestamp("2025-03-31 09:30")
    assert column(*moments) == ["2025-03-31", None, "2025-03-31 09:30:00"]
    assert column(date(2025, 3, 31)) == ["2025-03-31"]


def test_a_float_gets_the_zeros_that_its_row_and_its_column_agree_on():
    frame = pd.DataFrame({"a": [12.0, 3.4, 5.6], "b": [1.5, 2.0, 3.5], "n": [7.0, 8.0, 0.25]})
    assert [texts(frame)[ref] for ref in ("A2", "B3", "C2")] == ["12.0", "2.0", "7"]


def test_three_decimals_are_no_thousands():
    frame = pd.DataFrame({"a": [1.204, 2.315], "b": [3.125, 4.875]}, ["x", "y"])
    (document,) = crossfoot.extract(frame, tables_only=True)
    assert max(it.number.value for it in document.tables[0].cells if it.number) == Decimal("4.875")


@pytest.mark.parametrize("dtype", ["float64", "float32"])
@pytest.mark.parametrize("places", [2, 15])
def test_the_noise_of_floats_is_no_finding_but_a_wrong_total_is(dtype, places):
    parts = np.random.default_rng(1).uniform(1e4, 9e4, (3, 4)).round(places).astype(dtype)
    frame = pd.DataFrame([*parts, parts.sum(axis=0)], REGIONS, ["2025", "2024", "2023", "2022"])
    findings = crossfoot.check(frame)
    assert findings.empty
    assert findings.attrs["coverage"]["numbers_checked"] == 16
    frame.loc["Total", "2024"] += 900
    assert crossfoot.check(frame)[["row", "column"]].to_numpy().tolist() == [["Total", "2024"]]


def test_an_empty_frame_is_refused():
    with pytest.raises(crossfoot.RefusedFileError, match="DataFrame: it is empty"):
        crossfoot.extract(pd.DataFrame(columns=["a"]))
