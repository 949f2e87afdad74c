import pytest
from learning_corpus import DATASETS, METHODS, crossed, study

from crossfoot.model.evidence.learning.bootstrap import seed_labels
from crossfoot.model.evidence.learning.corpus import Corpus
from crossfoot.model.evidence.learning.rule_votes import RULES, RuleVotes
from crossfoot.model.evidence.roles.rules import ROLES


def odds_of(name, tables, used, seeds, cues=False):
    corpus = Corpus([study(*tables)])
    odds = RuleVotes(corpus, used, cues=cues).of_names(seed_labels(corpus, seeds))
    return dict(zip(ROLES, odds[corpus.index[name]], strict=True))


@pytest.mark.parametrize(
    ("rule", "corner", "seeds"),
    [
        ("indication", "Dataset", {}),
        ("consistency", "", {"dataset": ["Marlow"]}),
        ("completeness", "", {"method": ["Quill"]}),
    ],
)
def test_each_rule_tells_a_role_that_the_others_leave_open(rule, corner, seeds):
    def lead(used):
        odds = odds_of("kessock", [crossed(DATASETS, METHODS, corner)], used, seeds)
        return odds["dataset"] - odds["method"]

    assert lead([rule]) > 0.1
    assert lead([other for other in RULES if other != rule]) <= 0


def test_a_labelled_name_in_the_caption_leaves_the_other_role_to_the_headers():
    tables = [crossed(METHODS, DATASETS, "Method", "Table 1: Plumb."), crossed(METHODS, ["Plumb"])]
    for in_caption, in_headers in (("metric", "dataset"), ("dataset", "metric")):
        odds = odds_of("kessock", tables, RULES, {in_caption: ["Plumb"]})
        assert max(odds, key=odds.get) == in_headers


def test_without_cues_the_shipped_lists_have_no_say():
    tables = [crossed(["AdaBoost", "XGBoost"], ["MNIST", "SVHN"])]
    plain, cued = (odds_of("mnist", tables, ["consistency"], {}, cues) for cues in (False, True))
    assert plain["dataset"] == plain["method"] == plain["metric"]
    assert cued["dataset"] > cued["method"] + 2
