from result_tables import table

from crossfoot.core.documents import Document
from crossfoot.model.evidence.learning.learner import Learner
from crossfoot.model.evidence.results import find_results


def first_result(caption, names=None, fixed=None):
    document = Document("paper.pdf", [table("Method | Score\nQuill | 71.0\nTern | 72.5", caption)])
    find_results(document, [Learner(names or {}).source], (fixed or {}).get)
    result = document.tables[0].results[0]
    return [part and (part.name, part.origin) for part in (result.dataset, result.metric)]


def test_the_users_seeds_are_found_in_a_caption():
    caption = "Table 1: Mean grain yield of two methods, Kessock."
    seeds = {"kessock": {"dataset": 12.0}, "grainyield": {"metric": 12.0}}
    assert first_result(caption) == [None, None]
    assert first_result(caption, seeds) == [("Kessock", "caption"), ("grain yield", "caption")]


def test_a_fixed_role_holds_in_a_caption():
    caption = "Table 1: Number of catches, north shore, with Yelp."
    fixed = {"north shore": "dataset", "catches": "metric", "Yelp": "other"}
    assert first_result(caption, fixed=fixed) == [
        ("north shore", "caption"),
        ("catches", "caption"),
    ]


def test_a_learnt_name_needs_agreement_and_the_look_of_a_name():
    caption = "Table 1: Books and music compared, Kessock."
    learnt = {name: {"dataset": 3.0} for name in ("books", "music", "kessock")}
    assert first_result(caption, learnt)[0] == ("Kessock", "caption")
    assert first_result(caption, {"kessock": {"dataset": 0.5}})[0] is None
    for other in ("Table 1: Results. Books are left out.", "Table 1: Results of Music Tagging."):
        assert first_result(other, learnt)[0] is None


def test_a_seed_replaces_the_listed_metric_within_it():
    found = first_result("Table 1: Docking accuracy.", {"dockingaccuracy": {"metric": 12.0}})
    assert found[1] == ("Docking accuracy", "caption")
