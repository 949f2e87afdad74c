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
