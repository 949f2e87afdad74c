import numpy as np
from learning_corpus import crossed, study

from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.weighing import weigh_names

NO_VIEW = [0, 0, 0, 0]


def weights(papers, by_rules, by_classifier=NO_VIEW):
    corpus = Corpus([study(crossed(["Quill"], ["Kessock"]))] * papers)
    odds = (np.array([row] * len(corpus.names), float) for row in (by_rules, by_classifier))
    return weigh_names(corpus, *odds).get("quill", {})


def test_agreement_grows_with_the_other_papers_up_to_a_limit():
    found = [weights(papers, [1, 0, -1, -1]).get("method", 0) for papers in (1, 2, 3, 10, 50)]
    assert 0 == found[0] < found[1] < found[2] < found[3] == found[4]


def test_a_name_on_which_the_papers_are_divided_gets_no_weight():
    assert weights(6, [1, 1, -1, -1]) == {}


def test_the_classifier_counts_only_where_it_is_sure():
    assert weights(1, NO_VIEW, [0, 0.5, 0, 0]) == {}
    assert [*weights(1, NO_VIEW, [0, 3, 0, 0])] == ["dataset"]


def test_the_classifier_has_no_say_on_a_setting():
    assert weights(1, [0, 0, 0, 1], [0, 3, 0, 0]) == {}
