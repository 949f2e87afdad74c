import pytest
from result_tables import paper, results, table

NO_RESULTS = {
    "Table 1: Statistics of the datasets.": "Dataset | Mean rating | Skew\nMNIST | 3.5 | 0.21",
    "Table 1: What we compare on.": "Dataset | Nodes | Edges | Density\nMNIST | 3.5 | 4.5 | 0.2",
    "Table 1: Hyper-parameters.": "Model | Dropout | Decay\nSVM | 0.5 | 0.01\nCRF | 0.2 | 0.02",
    "Table 1: Running time comparison.": "Model | MNIST | SVHN\nSVM | 2.5 | 3.1\nCRF | 4.5 | 6.1",
    "Table 1: Results by class.": " | cat | dog | fox\ncat | 0.8 | 0.1 | 0.1\n"
    "dog | 0.1 | 0.7 | 0.2\nfox | 0.2 | 0.2 | 0.6",
    "Table 1: Effect of age.": " | Model 1 | Model 2\nIntercept | 0.51 | 0.42\nAge | 0.11 | 0.12",
}


@pytest.mark.parametrize("caption", NO_RESULTS)
def test_tables_that_describe_an_experiment_give_no_scores(caption):
    assert results(NO_RESULTS[caption], caption, text="Our experiments use baselines.") == []


def test_a_financial_report_gives_no_scores_though_it_has_a_metrics_name():
    rows = "Model | MRR | Loss\nBasic | 12.5 | 1.5\nPremium | 30.5 | 2.5"
    report = "Revenue and net income rose in fiscal 2023, and so did dividends per share."
    document = paper(table(rows, "Table 1: Performance by plan."), text=report)
    assert document.tables[0].results == []
    assert all(cell.role is None for cell in document.tables[0].cells)
    assert results(rows, "Table 1: Performance by plan.", text="We propose an algorithm.")


def test_a_paper_about_finance_keeps_its_results():
    text = "We propose an algorithm that forecasts earnings, revenue and dividends."
    assert len(results("Model | RMSE\nSVR | 1.5\nQuill | 1.2", text=text)) == 2


def test_a_sheet_without_a_caption_needs_a_metric_or_methods():
    assert len(results("Model | F1\nSVM | 71.0\nQuill | 72.0", caption=None)) == 2
    assert results("Town | North | South\nAsh | 1.5 | 2.5\nElm | 3.5 | 4.5", caption=None) == []
