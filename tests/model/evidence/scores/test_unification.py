from decimal import Decimal

import pytest
from result_tables import paper, quadruples, results, table

from crossfoot.core.formulas import Formula, Operand


def test_a_spread_or_a_time_beside_a_score_is_not_a_score():
    found = results("Model | Accuracy\nQuill | 81.3 ± 0.2\nTern | 82.0 (0.4)\nWren | 83.0 (38s)")
    assert [(str(result.score), result.spread) for result in found] == [
        ("81.3", Decimal("0.2")),
        ("82.0", Decimal("0.4")),
        ("83.0", None),
    ]


def test_two_splits_in_a_cell_are_two_results():
    found = results("Model | Dev/Test\nQuill | 81.3/80.1", "Table 1: F1.")
    assert [(str(r.score), r.setting.departures) for r in found] == [
        ("81.3", ("dev",)),
        ("80.1", ()),
    ]


@pytest.mark.parametrize(
    ("metric", "score", "scale"),
    [("F1", "0.612", 100), ("F1", "61.2", 1), ("RMSE", "0.612", 1), ("Error rate (%)", "0.8", 1)],
)
def test_fractions_and_percentages_meet_on_one_scale(metric, score, scale):
    assert results(f"Model | {metric}\nQuill | {score}")[0].scale == scale


@pytest.mark.parametrize(
    ("metric", "scores", "note", "higher"),
    [
        ("RMSE", "1.1 1.2 1.3", "", False),
        ("nDCG@10", "0.1 0.2 0.3", "", True),
        ("Drift rate ↓", "1.1 1.2 1.3", "", False),
        ("Drift rate", "1.1 1.2 1.3", "Lower is better.", False),
        ("Drift rate", "1.1 1.2 !1.3", "", True),
        ("Drift rate", "1.1 !1.2 1.3", "", None),
        ("Drift rate", "1.1 1.2 1.3", "", None),
    ],
)
def test_direction_comes_from_the_list_an_arrow_the_caption_or_bold(metric, scores, note, higher):
    rows = map(" | ".join, zip(["Quill", "Tern", "Wren"], scores.split(), strict=True))
    found = results("\n".join([f"Model | {metric}", *rows]), f"Table 1: Results. {note}")
    assert [result.higher_is_better for result in found] == [higher] * 3


def test_sizes_and_times_give_no_scores_and_do_not_part_the_ranking():
    found = results(
        """Model          | #Params | F1   | Time (s)
           Quill          | 12M     | 71.0 | 3.5
           Memory Network | 48M     | 72.0 | 9.1"""
    )
    assert [(str(r.score), r.setting.text) for r in found] == [("71.0", None), ("72.0", None)]


def test_a_remark_becomes_a_setting_where_it_alone_tells_two_rows_apart():
    found = results(
        """Model | #Params | F1
           Quill | 12M     | 71.0
           Quill | 48M     | 72.0
           Tern  | 50M     | 73.0"""
    )
    assert [result.setting.sizes for result in found] == [
        (("parameters", "12M"),),
        (("parameters", "48M"),),
        (),
    ]


def test_averages_and_improvements_are_neither_datasets_nor_methods():
    found = results(
        """Method      | MNIST | SVHN | Avg.
           Mean        | 50.0  | 40.0 | 45.0
           Quill       | 90.0  | 80.0 | 85.0
           Improvement | 80%   | 100% | 89%""",
        "Table 1: Accuracy.",
    )
    assert {(method, dataset) for method, dataset, *_ in quadruples(found)} == {
        (method, dataset) for method in ("Mean", "Quill") for dataset in ("MNIST", "SVHN")
    }


def test_a_padded_average_and_a_pointer_to_another_table_are_no_datasets():
    found = results(
        """Method | MNIST | Table 4 | Average -
           Quill  | 90.0  | 80.0    | 85.0
           Tern   | 70.0  | 60.0    | 65.0""",
        "Table 1: Accuracy.",
    )
    assert {dataset for _, dataset, *_ in quadruples(found)} - {None} == {"MNIST"}


def test_a_column_that_formulas_explain_is_derived_whatever_it_is_called():
    made = table(
        """Method | MNIST | SVHN | Both
           Quill  | 90.0  | 80.0 | 85.0
           Tern   | 92.0  | 82.0 | 87.0
           Wren   | 94.0  | 84.0 | 89.0""",
        "Table 1: Accuracy.",
    )
    assert len(paper(made).tables[0].results) == 9
    made.formulas = [
        Formula(
            f"D{row}", "average", (Operand("of", f"B{row}"), Operand("of", f"C{row}")), 1, "holds"
        )
        for row in (2, 3, 4)
    ]
    assert {result.dataset.name for result in paper(made).tables[0].results} == {"MNIST", "SVHN"}
    assert [cell.ref for cell in made.cells if cell.derived] == ["D1", "D2", "D3", "D4"]
    made.formulas = []
    assert not any(cell.derived for cell in paper(made).tables[0].cells)


def test_an_unlisted_share_gets_the_common_scale():
    def scale(header, figures=("0.61", "0.72")):
        rows = f"Method | F1 | {header}\nQuill | 71.0 | {figures[0]}\nTern | 72.5 | {figures[1]}"
        return results(rows)[1].scale

    assert [scale(name) for name in ("Capture rate", "Docking score", "Catch (%) ↑")] == [100] * 3
    assert scale("Capture rate (%)", ("61.0", "72.0")) == 1
    assert scale("Escape rate (%) ↓") == 1
    assert scale("Docking score", ("0.61", "1.72")) == 1
    assert scale("Z-score") == scale("Drift") == 1


def test_a_numerical_error_is_no_share():
    assert results("Method | Error\nQuill | 6.7e-4\nTern | 1.2e-3")[0].scale == 1
