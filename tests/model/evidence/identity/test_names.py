import pytest

from crossfoot.model.evidence.identity.metrics import printed_metrics
from crossfoot.model.evidence.identity.names import citation_in, concept_key


@pytest.mark.parametrize(
    ("role", "spellings"),
    [
        ("metric", ["F1", "F-1", "F-measure", "f1 score", "F₁ (%)", "F1 ± std"]),
        ("metric", ["Hits@10", "hits at 10", "H@10", "HR@10 ↑"]),
        ("metric", ["Acc.", "accuracy", "Top-1", "top-1 accuracy", "Mean Acc"]),
        ("metric", ["micro-averaged F1", "Micro-F1", "F1 (micro)"]),
        ("metric", ["RMSE", "Root mean squared error (RMSE)"]),
        ("metric", ["ROUGE-L", "R-L"]),
        ("dataset", ["WMT 2014", "WMT14", "the WMT'14 corpus", "English WMT-2014"]),
        ("method", ["Quill", "QUILL [3]", "Quill* (Ames & Bo, 2011)", "Quill (ours)", "Quill²"]),
        ("method", ["MLP", "Multi-layer perceptron", "Vanilla MLP"]),
        ("method", ["Ames and Bo (2011)", "Ames & Bo (2011)†", "(Ames and Bo, 2011)"]),
    ],
)
def test_spellings_of_one_concept_share_a_key(role, spellings):
    assert len({concept_key(role, spelling) for spelling in spellings}) == 1


@pytest.mark.parametrize(
    ("role", "names"),
    [
        ("method", ["Quill", "Quill+", "Quill++", "Quill-", "Quill (linear)", "Quill (7B)"]),
        ("method", ["Ames et al. (2011)", "Ames et al. (2012)"]),
        ("metric", ["Hits@1", "Hits@10", "F1", "micro-F1", "macro-F1", "Slot F1", "AP", "AP50"]),
        ("metric", ["BLEU-1", "BLEU-4", "R@1", "R-1", "R2"]),
        ("dataset", ["CIFAR-10", "CIFAR-100", "Harbour", "Harbour Dutch", "Dutch", "English"]),
    ],
)
def test_variants_keep_their_own_keys(role, names):
    assert len({concept_key(role, name) for name in names}) == len(names)


def test_everyday_words_in_prose_are_not_metrics():
    text = "We map each loss to a per-word error, and report mean reciprocal rank (MRR) and MAP."
    assert printed_metrics(text) == ["MRR", "MAP"]


@pytest.mark.parametrize(
    ("text", "citation"),
    [
        ("GCN [23]", "[23]"),
        ("GCN (Kipf and Welling, 2017)†", "(Kipf and Welling, 2017)"),
        ("Lample et al. (2016)", "Lample et al. (2016)"),
        ("LSTM-CRF, Ma and Hovy (2016)", "Ma and Hovy (2016)"),
        ("ResNet-50 (ours)", None),
        ("CoNLL 2003", None),
    ],
)
def test_the_citation_on_a_name_is_kept_as_printed(text, citation):
    assert citation_in(text) == citation
