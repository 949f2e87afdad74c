from result_tables import paper, quadruples, results, table

SCORES = "Method | Score\nQuill | 71.0\nTern | 72.5"
BY_DATASET = "Method | Harbour | Meadow\nQuill | 71.0 | 61.0\nTern | 72.5 | 62.5"


def test_the_caption_supplies_the_dataset_and_the_metric():
    first = results(SCORES, "Table 1: Classification accuracies on the Harbour test set.")[0]
    assert (first.dataset.printed, first.dataset.origin) == ("Harbour", "caption")
    assert (first.metric.printed, first.metric.origin) == ("accuracy", "caption")
    assert first.method.origin == "header"


def test_the_text_that_cites_a_table_beats_the_rest_of_the_paper():
    text = (
        "We use the Harbour and Meadow datasets. Harbour is large. Harbour is old.\n"
        "Table 1 gives recall on Harbour.\nTable 2 gives BLEU on Meadow."
    )
    first = results(SCORES, "Table 2: Results.", text=text)[0]
    assert (first.dataset.name, first.dataset.origin) == ("Meadow", "text")
    assert (first.metric.name, first.metric.origin) == ("BLEU", "text")


def test_what_the_paper_leaves_open_stays_null():
    found = results(SCORES, text="We use the Harbour and Meadow datasets.")
    assert quadruples(found)[0] == ("Quill", None, None, "71.0")


def test_a_table_without_a_dataset_takes_the_only_one_of_the_other_tables():
    main = table(SCORES, "Table 1: F1 on the Harbour corpus.")
    document = paper(
        main, table(SCORES, "Table 2: F1."), text="We read Wikipedia. Wikipedia is big."
    )
    assert document.tables[1].results[0].dataset.name == "Harbour"


def test_authors_and_everyday_words_are_not_datasets():
    text = "We use the data of Ames et al. (2011). It has fixed splits, and fixed labels."
    assert results(SCORES, "Table 1: F1 on Fixed splits.", text=text)[0].dataset is None


def test_a_caption_pairs_its_metrics_with_columns():
    found = results(BY_DATASET, "Table 1: F1 for Meadow and accuracy for the other tasks.")
    assert [result.metric.name for result in found[:2]] == ["Accuracy", "F1"]


def test_the_text_gives_each_dataset_its_own_metric():
    text = "On the Harbour dataset we report recall. On the Meadow dataset we report BLEU."
    assert [r.metric.name for r in results(BY_DATASET, text=text)[:2]] == ["Recall", "BLEU"]


def test_a_task_stands_for_the_dataset_that_the_paper_used_for_it():
    text = "For NER we use the Harbour corpus. NER on Harbour is hard."
    ner, tagging = results("Model | NER | POS\nQuill | 71.0 | 95.0", "Table 1: F1.", text=text)
    assert (ner.dataset.printed, ner.dataset.name, ner.dataset.local) == ("NER", "Harbour", False)
    assert tagging.dataset.local


def test_classes_of_the_captions_dataset_are_settings():
    rows = "Class | SVM | CRF\nboats | 71.0 | 72.0\nnets | 61.0 | 62.0"
    first = results(rows, "Table 1: F1 on the Harbour dataset.")[0]
    assert (first.dataset.name, first.setting.departures) == ("Harbour", ("boats",))


def test_a_language_in_the_caption_tells_editions_apart():
    keys = [
        results(SCORES, f"Table 1: {language} results (Harbour-2019 test set).")[0].dataset.key
        for language in ("English", "Dutch", "Main")
    ]
    assert keys[0] == keys[2] != keys[1]


def test_a_caption_states_settings_for_the_whole_table():
    caption = "Table 1: RMSE on cold start users (K=5) with 80% training data."
    setting = results(SCORES, caption, text="We vary the dimensionality K.")[0].setting
    assert setting.departures == ("cold start",)
    assert setting.sizes == (("dimension", "5"), ("training", "80%"))


def test_tuning_on_the_dev_set_is_not_scoring_on_it():
    caption = "Table 1: F1 from raw text. Hyper-parameters were tuned on the dev set."
    assert results(SCORES, caption)[0].setting.departures == ()


def test_a_mark_is_a_setting_only_if_its_note_says_so():
    found = results(
        "Model | F1\nQuill* | 71.0\nTern† | 72.5",
        "Table 1: Results. * uses external labelled data. † is taken from Ames (2011).",
    )
    assert [result.setting.departures for result in found] == [("external data",), ()]


def test_a_task_is_not_the_dataset_that_stands_beside_it():
    text = "We run NER and the Harbour corpus. NER is as hard as Harbour."
    found = results("Model | NER | Harbour\nQuill | 71.0 | 95.0", "Table 1: F1.", text=text)
    assert [result.dataset.name for result in found] == ["NER", "Harbour"]


def test_a_word_that_only_opens_a_sentence_is_no_dataset():
    assert results(SCORES, text="We propose a lens. Glass bends light.")[0].dataset is None
    assert results(SCORES, text="Our experiments use Glass.")[0].dataset.name == "Glass"


def test_a_kind_of_a_known_method_is_no_dataset():
    assert results(SCORES, "Table 1: Results of Q-LSTM.")[0].dataset is None


def test_data_that_a_caption_says_were_altered_are_a_setting():
    first = results(SCORES, "Table 1: F1 after removing rare words on Harbour.")[0]
    assert first.setting.departures == ("removing rare words",)


def test_a_language_is_the_dataset_only_within_its_paper_and_for_want_of_another():
    assert results("Method | French | Dutch\nQuill | 71.0 | 61.0", "Table 1: F1.")[0].dataset.local
    rows = "Language | Corpus | SVM | CRF\nen | Harbour | 71.0 | 72.5\nde | Meadow | 61.0 | 62.5"
    first = results(rows, "Table 1: F1.", (1, 2))[0]
    assert (first.dataset.name, first.setting.departures) == ("Harbour", ("en",))
