"""Leaderboards and conflicts, on scores that the tests state."""

from dataclasses import replace

import pytest
from sample_papers import DEV, score, sized, store_paper

from crossfoot.core.errors import UsageError
from crossfoot.leaderboards import questions


def top(database, metric="accuracy", k=10, setting=None):
    rows = questions.top(database, "harbour", metric, k, setting)
    return [(row["rank"], row["method"], row["printed"]) for row in rows], " ".join(rows.notes)


def kinds(database, one, other):
    store_paper(database, "a.pdf", [one])
    store_paper(database, "b.pdf", [other])
    listed = [row["kind"] for row in database.rows("conflicting_scores", all=True)]
    assert len(database.rows("conflicting_scores", all=False)) == listed.count("conflict")
    return listed


def test_each_method_has_one_row_with_its_best_score_on_one_scale(database):
    store_paper(database, "a.pdf", [score("Ash", "70.0"), score("Elm", "80.2"), score("Oak", "60")])
    store_paper(database, "b.pdf", [score("Ash", "0.85", scale=100), score("Elm", "80.16")])
    assert top(database, k=2)[0] == [(1, "Ash", "0.85"), (2, "Elm", "80.2")]
    rows = questions.top(database, "Harbour", "Accuracy", 2, None)
    assert [(row["source"], row["papers"]) for row in rows] == [("b.pdf", 1), ("a.pdf", 2)]


def test_an_error_ranks_upwards_and_equal_scores_share_a_rank(database):
    errors = [("Ash", "1.20"), ("Elm", "1.10"), ("Oak", "1.10")]
    store_paper(database, "a.pdf", [score(*it, metric="RMSE", higher=False) for it in errors])
    assert top(database, "rmse")[0] == [(1, "Elm", "1.10"), (1, "Oak", "1.10"), (3, "Ash", "1.20")]


def test_a_metric_of_unknown_direction_is_not_ranked(database):
    store_paper(database, "a.pdf", [score(it, "3", metric="Q", higher=None) for it in ("A", "B")])
    rows, notes = top(database, "Q", k=1)
    assert rows == [(None, "A", "3"), (None, "B", "3")]
    assert "isn't known" in notes


def test_other_settings_are_named_and_ranked_apart(database):
    most, fewer = sized("training", "80%"), sized("training", "90%")
    scores = [score("Ash", "70", setting=most), score("Elm", "60", setting=most)]
    scores += [score("Oak", "90", setting=fewer), score("Yew", "99", setting=DEV)]
    store_paper(database, "a.pdf", scores)
    rows, notes = top(database)
    assert rows == [(1, "Ash", "70"), (2, "Elm", "60")]
    assert "dev: 1 method, the best Yew 99\n  training 90%: 1 method, the best Oak 90" in notes
    assert "These are the scores for training 80%" in notes
    assert top(database, setting="90%")[0] == [(1, "Oak", "90")]
    assert top(database, setting="development set")[0] == [(1, "Yew", "99")]
    assert top(database, setting="10%")[0] == []


def test_a_misspelt_name_gets_the_nearest_offered(database):
    store_paper(database, "a.pdf", [score("Ash", "70"), score("Ash", "70", dataset="Tramway")])
    with pytest.raises(UsageError, match=r'named Harbor; the nearest are "Harbour"\.'):
        questions.top(database, "Harbor", "accuracy", 1, None)


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        (score("Ash", "71.2"), ["conflict"]),
        (score("Ash", "0.717", scale=100), ["conflict"]),
        (score("Ash", "71.7", setting=sized("dimension", "10")), ["conflict"]),
        (score("Ash", "71.7", setting=DEV), ["setting"]),
        (score("Ash", "71.15"), []),
        (score("Ash", "71"), []),
        (score("Ash", "0.711", scale=100), []),
        (score("Ash", "0.711"), []),
        (score("Ash+", "75.0"), []),
        (score("Ash", "75.0", dataset="Tramway"), []),
    ],
)
def test_a_difference_is_not_yet_a_conflict(database, other, expected):
    assert kinds(database, score("Ash", "71.1"), other) == expected


def test_what_is_local_to_two_papers_is_never_compared(database):
    assert kinds(database, score("Ours", "71.1", "Toy"), score("Ours", "75.0", "Toy")) == []
    with pytest.raises(UsageError, match=r'of their own: "Toy \(a.pdf\)", "Toy \(b.pdf\)"'):
        questions.top(database, "toy", "accuracy", 5, None)
    assert [it["score"] for it in questions.top(database, "Toy (a.pdf)", "acc", 5, None)] == [71.1]


def test_two_values_of_one_size_explain_a_difference(database):
    small, large = sized("dimension", "5"), sized("dimension", "10")
    pair = score("Ash", "71.1", setting=small), score("Ash", "75.0", setting=large)
    assert kinds(database, *pair) == ["setting"]


def test_an_unstated_share_is_set_against_the_nearest_of_another_papers_shares(database):
    tried = {"20%": "50.0", "50%": "60.0", "80%": "70.0"}
    scores = [score("Ash", it, setting=sized("training", share)) for share, it in tried.items()]
    store_paper(database, "a.pdf", scores)
    store_paper(database, "b.pdf", [score("Ash", "68.0")])
    store_paper(database, "c.pdf", [score("Ash", "60.0")])
    pairs = database.rows("conflicting_scores", all=False)
    assert [(it["a"]["score"], it["b"]["score"], it["conditions"]) for it in pairs] == [
        (68.0, 60.0, []),
        (70.0, 68.0, ["training=80%"]),
    ]


def test_a_method_in_its_own_ablation_has_one_row_and_conflicts_with_nothing(database):
    ablated = score("Ash", "69.0")
    ablated["method"] = replace(ablated["method"], local=True)
    store_paper(database, "a.pdf", [score("Ash", "70.0")], [ablated])
    store_paper(database, "b.pdf", [score("Ash", "70.0")])
    assert top(database)[0] == [(1, "Ash", "70.0")]
    assert len(database.rows("conflicting_scores", all=False)) == 0


def test_rows_of_one_table_never_conflict(database):
    store_paper(database, "a.pdf", [score("Ash", "70"), score("Ash", "75")], [score("Ash", "75")])
    (pair,) = database.rows("conflicting_scores", all=True)
    assert (pair["kind"], pair["a"]["page"], pair["b"]["page"]) == ("same paper", 1, 2)


@pytest.mark.parametrize("k", [0, 2**31, "3", 2.5, True])
def test_a_ranking_is_cut_at_a_whole_number(database, k):
    with pytest.raises(UsageError, match="k must be a whole number from 1"):
        top(database, k=k)
