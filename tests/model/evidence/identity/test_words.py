"""Lines that look like sizes or differences but are scores, and the reverse."""

import pytest
from result_tables import quadruples, results


@pytest.mark.parametrize("header", ["All layers", "DROP", "Tags of word(s)"])
def test_a_name_with_the_word_of_a_cost_still_has_scores(header):
    assert len(results(f"Method | Harbour | {header}\nQuill | 71.0 | 72.5", "Table 1: F1.")) == 2


@pytest.mark.parametrize(
    ("header", "figure"), [("Threshold", "0.85"), ("Cost", "1.5×"), ("95% CI", "0.4")]
)
def test_thresholds_factors_and_intervals_are_no_scores(header, figure):
    found = results(f"Method | F1 | {header}\nQuill | 71.0 | {figure}\nTern | 72.5 | {figure}")
    assert [str(result.score) for result in found] == ["71.0", "72.5"]


def test_a_batch_size_is_no_method():
    rows = "Dataset | Batch size | SVM | CRF\nHarbour | 24 | 71.0 | 72.5\nMeadow | 8 | 61.0 | 62.5"
    assert {result.method.name for result in results(rows, "Table 1: F1.")} == {"SVM", "CRF"}


def test_arrows_mark_a_table_of_results():
    rows = "Run | Grip ↑ | Slip ↓\nquill | 71 | 12\ntern | 72 | 11"
    assert len(results(rows, None, text="Our experiments use two grippers.")) == 4


def test_hyper_parameters_give_no_scores_whatever_the_caption():
    rows = "Hyperparameter | Quill\nDiscount | 0.99\nWarmth | 0.7"
    assert results(rows, "Table 1: Choices in our experiments.") == []


def test_running_text_beside_a_figure_is_no_table():
    line = "the method that we use here is the best of all"
    rows = f"Notes | MRR\n{line} | 0.5\n{line} again | 0.6"
    assert results(rows, None) == []


def test_a_percentage_of_noise_is_no_training_share():
    rows = "Method | Noise | <\n^ | 10% | 20%\nQuill | 71.0 | 61.0\nTern | 72.5 | 62.5"
    setting = results(rows, "Table 1: F1.", (2, 1))[0].setting
    assert (setting.departures, setting.sizes) == (("noise 10%",), ())


def test_a_figure_with_a_unit_is_a_setting():
    first = results("Method | 5 dB | 10 dB\nQuill | 71.0 | 61.0", "Table 1: F1.")[0]
    assert (first.dataset, first.setting.departures) == (None, ("5 db",))


def test_a_bracket_that_heads_the_second_figure_is_not_part_of_the_metric():
    found = results("Method | MAE (rank)\nQuill | 0.87 (2)\nTern | 0.81 (1)")
    assert quadruples(found)[0] == ("Quill", None, "MAE", "0.87")


def test_a_datasets_header_may_end_in_its_metric():
    rows = "Model | WMT En-De BLEU | Time | IWSLT BLEU\nQuill | 25.8 | 3 | 28.6"
    assert quadruples(results(rows, "Table 1: BLEU."))[0] == ("Quill", "WMT En-De", "BLEU", "25.8")


def test_a_metrics_brackets_hold_its_spread_or_its_setting():
    found = results("Method | PSNR (mean ± std) | IoU (f=2)\nQuill | 33.8 ± 4.6 | 55.0")
    assert [(r.metric.name, r.setting.text) for r in found] == [("PSNR", None), ("IoU", "f=2")]


def test_a_bare_h_is_not_hits():
    found = results("Method | F1 | H | H@10\nQuill | 71.0 | 0.5 | 61.0")
    assert [result.metric.name for result in found] == ["F1", "H", "Hits@10"]


def test_a_measured_percentage_is_no_training_share():
    found = results("Method | Harbour (80%) | Meadow (19.87%)\nQuill | 71.0 | 61.0", "Table 1: F1.")
    assert [result.setting.text for result in found] == ["training 80%", None]
