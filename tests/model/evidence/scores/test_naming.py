from result_tables import paper, results, table

from crossfoot.model.evidence.identity.names import concept_key

OURS = "Model | F1\nSVM | 71.0\nOurs | 72.5\nOurs w/o gates | 72.0"


def test_ours_is_the_method_that_the_paper_proposes():
    _, ours, variant = (r.method for r in results(OURS, text="We propose QuillNet, a tagger."))
    assert (ours.printed, ours.name, ours.local) == ("Ours", "QuillNet", False)
    assert ours.key == concept_key("method", "QuillNet")
    assert (variant.name, variant.local) == ("QuillNet w/o gates", True)


def test_ours_stays_local_where_the_paper_gives_no_name():
    svm, ours, _ = (result.method for result in results(OURS, text="We propose a new tagger."))
    assert ours.local
    assert not svm.local


def test_an_ablations_own_rows_are_local_and_its_compared_methods_are_not():
    main = table("Model | F1\nSVM | 71.0\nQuill | 72.5")
    ablation = table("Model | F1\nQuill | 72.5\nQuill-flat | 70.0", "Table 2: Ablation study.")
    assert [r.method.local for r in paper(main, ablation).tables[1].results] == [False, True]


def test_names_that_every_paper_uses_for_something_else_are_local():
    found = results("Model | F1\nBaseline | 71.0\n+ attention | 72.5\nTern | 73.0")
    assert [result.method.local for result in found] == [True, True, False]


def test_an_abbreviation_that_the_paper_defines_joins_its_long_form():
    text = "We compare with gated harbour network (GHN) in our experiments."
    method = results("Model | F1\nGated Harbour Network | 71.0", text=text)[0].method
    assert method.key == concept_key("method", "GHN")


def test_a_caption_spells_out_short_headers():
    caption = "Table 1: Results (Q and T refer to QuillMF and TernMF, respectively)."
    found = results("Metric | Q | T | SVM\nMAE | 0.71 | 0.72 | 0.80", caption)
    assert [result.method.name for result in found] == ["QuillMF", "TernMF", "SVM"]


def test_the_printed_name_keeps_its_citation_but_not_its_row_letter():
    method = results("Model | F1\n(a) Quill (Ames et al., 2011) | 71.0")[0].method
    assert (method.printed, method.name) == ("Quill (Ames et al., 2011)", "Quill")


def test_a_table_that_names_no_method_is_of_the_papers_own():
    found = results("λ | F1\n0.1 | 71.0\n0.5 | 72.0", title="QuillNet: a tagger")
    assert [(r.method.name, r.method.local, r.setting.text) for r in found] == [
        ("QuillNet", True, "λ 0.1"),
        ("QuillNet", True, "λ 0.5"),
    ]


def test_a_sweep_over_one_methods_size_is_local():
    rows = "Model | Dimension | F1\nSVM | 50 | 70.0\nSVM | 100 | 71.0\nCRF | 100 | 72.0"
    found = results(rows, "Table 1: Effect of the dimension.")
    assert [result.method.local for result in found] == [True, True, False]


def owned(found):
    return [result.method.printed for result in found if result.method.own]


def test_the_proposed_method_and_its_variants_are_the_papers_own():
    rows = """Model                    | F1
              SVM (our implementation) | 70.0
              + features               | 70.5
              Old-QuillNet [4]         | 71.0
              QuillNet                 | 73.0
              w/o gates                | 72.0
              QuillNet-large           | 74.0"""
    found = results(rows, text="We propose QuillNet, a tagger.")
    assert owned(found) == ["QuillNet", "w/o gates", "QuillNet-large"]


def test_without_a_proposal_the_method_that_is_bold_and_spoken_of_is_the_papers_own():
    rows = "Model | F1\nTern | 71.0\nQuill | !72.0"
    assert owned(results(rows, text="Tern [2] is a baseline. " + "Quill is fast. " * 4)) == [
        "Quill"
    ]
    assert owned(results(rows, text="Tern and Quill are baselines.")) == []


def test_a_winner_that_the_text_never_names_is_not_the_papers_own():
    rows = "Method | F1 | AUC | MCC\nQuill | 71.0 | 61.0 | 51.0\nTern | !72.5 | !62.5 | !52.5"
    assert not any(r.method.own for r in results(rows, text="This paper surveys methods."))
    assert results(rows, text="This paper describes Tern.")[-1].method.own
