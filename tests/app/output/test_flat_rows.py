import csv
import io
import json

import pytest

from crossfoot.core.rows import Rows
from crossfoot.output.flat_rows import to_csv, to_frame, to_json


def through_csv(value):
    return list(csv.reader(io.StringIO(to_csv(Rows(["it"], [{"it": value}])), newline="")))[1][0]


@pytest.mark.parametrize("label", ["=1+2", "+A1", "-2+3", "@SUM(A1)", " =1", "\tx"])
def test_a_label_that_a_spreadsheet_would_run_stays_text(label):
    assert through_csv(label) == "'" + label


@pytest.mark.parametrize("value", ["-1,204.5", "+3%", "-", -5, 'a "b",\nc', "(310)"])
def test_other_values_are_left_as_they_are(value):
    assert through_csv(value) == str(value)


def test_a_frame_has_a_column_for_each_part_of_a_side_and_whole_page_numbers():
    sides = [{"a": {"page": 3, "score": 1.5}}, {"a": {"page": None, "score": 2.0}}]
    frame = to_frame(Rows(["a"], sides, ["a note"]))
    assert list(frame.columns) == ["a_page", "a_score"]
    assert str(frame["a_page"][0]) == "3"
    assert frame.attrs["notes"] == ["a note"]


def test_json_has_no_nan():
    assert json.loads(to_json([{"it": float("nan")}])) == [{"it": None}]
