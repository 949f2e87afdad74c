import pytest
from result_tables import quadruples, results

EXPECTED = {
    ("Quill", "Harbour", "MAE", "0.71"),
    ("Quill", "Harbour", "RMSE", "0.92"),
    ("Quill", "Meadow", "MAE", "0.73"),
    ("Quill", "Meadow", "RMSE", "0.94"),
    ("Tern", "Harbour", "MAE", "0.61"),
    ("Tern", "Harbour", "RMSE", "0.82"),
    ("Tern", "Meadow", "MAE", "0.63"),
    ("Tern", "Meadow", "RMSE", "0.84"),
}
LAYOUTS = {
    "two tiers of columns": (
        (2, 1),
        """Method | Harbour | <    | Meadow | <
           ^      | MAE     | RMSE | MAE    | RMSE
           Quill  | 0.71    | 0.92 | 0.73   | 0.94
           Tern   | 0.61    | 0.82 | 0.63   | 0.84""",
    ),
    "an indicator beside each tier": (
        (2, 1),
        """Dataset | Harbour | <    | Meadow | <
           Metric  | MAE     | RMSE | MAE    | RMSE
           Quill   | 0.71    | 0.92 | 0.73   | 0.94
           Tern    | 0.61    | 0.82 | 0.63   | 0.84""",
    ),
    "two tiers of rows": (
        (1, 2),
        """Dataset | Metric | Quill | Tern
           Harbour | MAE    | 0.71  | 0.61
           ^       | RMSE   | 0.92  | 0.82
           Meadow  | MAE    | 0.73  | 0.63
           ^       | RMSE   | 0.94  | 0.84""",
    ),
    "outer headers without spans, printed last in their group": (
        (1, 2),
        """Dataset | Metric | Quill | Tern
                   | MAE    | 0.71  | 0.61
           Harbour | RMSE   | 0.92  | 0.82
                   | MAE    | 0.73  | 0.63
           Meadow  | RMSE   | 0.94  | 0.84""",
    ),
    "two tiers in one cell": (
        (1, 1),
        """Method | Harbour MAE | Harbour RMSE | Meadow MAE | Meadow RMSE
           Quill  | 0.71        | 0.92         | 0.73       | 0.94
           Tern   | 0.61        | 0.82         | 0.63       | 0.84""",
    ),
    "sections": (
        (1, 1),
        """Method  | MAE  | RMSE
           Harbour | <    | <
           Quill   | 0.71 | 0.92
           Tern    | 0.61 | 0.82
           Meadow  | <    | <
           Quill   | 0.73 | 0.94
           Tern    | 0.63 | 0.84""",
    ),
    "a second block with its own header": (
        (2, 1),
        """Method | Harbour | <
           ^      | MAE     | RMSE
           Quill  | 0.71    | 0.92
           Tern   | 0.61    | 0.82
           Method | Meadow  | <
           ^      | RMSE    | MAE
           Quill  | 0.94    | 0.73
           Tern   | 0.84    | 0.63""",
    ),
    "several scores in a cell": (
        (2, 1),
        """Method | Harbour     | Meadow
           ^      | MAE/RMSE    | MAE/RMSE
           Quill  | 0.71 / 0.92 | 0.73 / 0.94
           Tern   | 0.61 / 0.82 | 0.63 / 0.84""",
    ),
    "a row for each score": (
        (1, 3),
        "Method | Dataset | Metric | Score\n" + "\n".join(map(" | ".join, sorted(EXPECTED))),
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_of_the_same_scores_gives_the_same_results(layout):
    headers, rows = LAYOUTS[layout]
    found = results(rows, headers=headers, text="We use the Harbour and Meadow datasets.")
    assert sorted(quadruples(found)) == sorted(EXPECTED)
    assert {result.setting.text for result in found} == {None}


def test_three_tiers_over_two_give_settings_and_cutoffs():
    found = results(
        """Share | Model | Harbour | <        | <       | <
           ^     | ^     | MRR     | <        | Hits at | <
           ^     | ^     | Raw     | Filtered | 1       | 10
           80%   | Quill | 0.31    | 0.42     | 0.25    | 0.66
           ^     | Tern  | 0.33    | 0.44     | 0.27    | 0.68""",
        headers=(3, 2),
    )
    assert [(r.metric.name, r.setting.departures) for r in found[:4]] == [
        ("MRR", ("raw",)),
        ("MRR", ()),
        ("Hits@1", ()),
        ("Hits@10", ()),
    ]
    assert {result.dataset.name for result in found} == {"Harbour"}


def test_side_by_side_panels_keep_their_own_methods():
    found = results(
        """Model | F1   | Model | F1
           Quill | 71.0 | Tern  | 73.0
           Wren  | 72.0 | Lark  | 74.0"""
    )
    assert {r.method.name: str(r.score) for r in found} == {
        "Quill": "71.0",
        "Wren": "72.0",
        "Tern": "73.0",
        "Lark": "74.0",
    }


def test_a_header_of_whole_numbers_is_not_a_row_of_scores():
    found = results(
        """      | Hits @ | <
           Model | 1      | 10
           Quill | 0.25   | 0.66
           Tern  | 0.27   | 0.68"""
    )
    assert quadruples(found)[:2] == [
        ("Quill", None, "Hits@1", "0.25"),
        ("Quill", None, "Hits@10", "0.66"),
    ]


def test_a_row_that_is_only_a_condition_continues_the_name_above():
    found = results(
        """Method          | Accuracy
           Quill           | 81.0
           Tern            | 82.0
           (random splits) | 80.5"""
    )
    assert (found[2].method.name, found[2].setting.departures) == ("Tern", ("random splits",))
