from result_tables import paper, quadruples, results, table

from crossfoot.core.documents import Document
from crossfoot.model.evidence.results import find_results

ACCURACY = "Table 1: Accuracy."


def sides(corner="", columns=("Ash", "Elm"), rows=("Fir", "Oak")):
    return (
        f"{corner} | {columns[0]} | {columns[1]}\n{rows[0]} | 70.1 | 71.2\n{rows[1]} | 72.3 | 73.4"
    )


def methods(found):
    return {result.method.name for result in found}


def test_a_heading_indicates_the_role_of_the_names_under_it():
    assert methods(results(sides("Algorithm"), ACCURACY)) == {"Fir", "Oak"}
    assert methods(results(sides("Corpus"), ACCURACY)) == {"Ash", "Elm"}


def test_one_seed_name_gives_its_role_to_its_whole_level():
    assert methods(results(sides(columns=("SVM", "Elm")), ACCURACY)) == {"SVM", "Elm"}


def test_the_role_that_headers_and_caption_lack_goes_to_the_level_that_is_left():
    rows = sides("Method", columns=("QWS", "ZPT"))
    on_a_dataset = results(rows, "Table 1: Results on the Harbour dataset.")
    assert quadruples(on_a_dataset)[0] == ("Fir", "Harbour", "QWS", "70.1")
    assert quadruples(results(rows, ACCURACY))[0] == ("Fir", "QWS", "Accuracy", "70.1")


def test_citations_mark_methods():
    assert methods(results(sides(columns=("Ash [3]", "Elm [7]")), ACCURACY)) == {"Ash", "Elm"}


def test_the_running_text_tells_which_names_are_datasets():
    found = results(sides(), ACCURACY, text="We use the Fir and Oak datasets.")
    assert methods(found) == {"Ash", "Elm"}


def test_what_is_sure_in_one_table_decides_another():
    sure = table(sides("Method", columns=("MNIST", "SVHN"), rows=("Ash", "Elm")), ACCURACY)
    unsure = table(sides(), "Table 2: Accuracy.")
    assert methods(paper(sure, unsure).tables[1].results) == {"Ash", "Elm"}
    assert methods(paper(unsure).tables[0].results) == {"Fir", "Oak"}


def test_another_source_of_roles_joins_the_rules():
    document = Document("paper.pdf", [table(sides(), ACCURACY)])
    find_results(document, [lambda text: {"method": 5.0} if text == "Ash" else {}])
    assert methods(document.tables[0].results) == {"Ash", "Elm"}


def test_header_cells_carry_their_roles():
    document = paper(
        table(
            """Model | MNIST    | <        | <
               ^     | Accuracy | Time (s) | Dev
               Quill | 98.1     | 12.5     | 97.0""",
            headers=(2, 1),
        )
    )
    assert {cell.text: cell.role for cell in document.tables[0].cells if cell.role} == {
        "Model": "method",
        "Quill": "method",
        "MNIST": "dataset",
        "Accuracy": "metric",
        "Time (s)": "other",
        "Dev": "other",
    }


def test_the_users_word_on_a_name_overrides_the_rules_and_sways_its_level():
    document = Document("paper.pdf", [table(sides("Algorithm"), ACCURACY)])
    find_results(document, fixed_role={"Fir": "dataset"}.get)
    assert {result.dataset.name for result in document.tables[0].results} == {"Fir", "Oak"}
    assert methods(document.tables[0].results) == {"Ash", "Elm"}


def test_a_header_that_the_user_calls_other_gives_no_scores_and_a_cost_can_be_a_metric():
    document = Document("paper.pdf", [table("Model | F1 | Latency\nQuill | 71.0 | 3.5")])
    find_results(document, fixed_role={"F1": "other", "Latency": "metric"}.get)
    assert quadruples(document.tables[0].results) == [("Quill", None, "Latency", "3.5")]


def test_a_title_over_the_metrics_of_listed_methods_is_their_dataset():
    rows = "Model | HarbourNet | <\n^ | F1 | AUC\nQuill | 71.0 | 61.0\nTern | 72.5 | 62.5"
    assert results(rows, headers=(2, 1))[0].dataset.name == "HarbourNet"


def test_training_data_is_not_the_dataset_of_a_score():
    rows = "Training data | F1\nWikipedia | 71.0\nReuters | 72.5"
    first = results(rows, "Table 1: Results on the Harbour corpus.")[0]
    assert (first.dataset.name, first.setting.departures) == ("Harbour", ("wikipedia",))


def test_our_column_is_not_the_method_that_its_row_cites():
    rows = """Task | Source | Best model | Our baseline | Ours
    Yelp | Ames et al. (2011) | 71.0 | 70.0 | 73.0
    IMDB | Bell et al. (2012) | 61.0 | 60.0 | 63.0
    SNLI | Cole et al. (2013) | 51.0 | 50.0 | 53.0
    MNLI | Dunn et al. (2014) | 41.5 | 40.0 | 43.0"""
    found = results(rows, "Table 1: F1.", (1, 2), title="QuillNet: a model")
    assert [result.method.name for result in found[1:3]] == ["Our baseline", "QuillNet"]


def test_a_bare_r_is_recall_only_beside_its_kin():
    def second(first):
        return results(f"Method | {first} | R\nQuill | 0.71 | 0.61\nTern | 0.72 | 0.62")[1]

    assert second("P").metric.name == "Recall"
    assert (second("MAPE").metric.name, second("MAPE").scale) == ("R", 1)


def test_a_metric_built_on_a_listed_one_is_a_metric():
    assert results("Method | gFID\nQuill | 7.1\nTern | 7.2")[0].metric.name == "gFID"
