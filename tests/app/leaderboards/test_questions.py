"""Leaderboards, conflicts and the named queries, on scores that the tests state."""

import json
from dataclasses import replace

import pytest
from sample_files import EXAMPLES
from sample_papers import DEV, score, sized, store_paper

from crossfoot.core.errors import UsageError
from crossfoot.cypher.catalogue import named_queries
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


def answer(database, name, columns, **parameters):
    rows = questions.ask(database, name, parameters)
    return [tuple(row[column] for column in columns.split()) for row in rows]


def test_a_dataset_is_summed_up_and_its_companions_counted(database):
    store_paper(database, "a.pdf", [score("Ash", "70"), score("Elm", "70", dataset="Orchard")])
    others = [score("Ash", "70", dataset=name) for name in ("Orchard", "Tramway")]
    store_paper(database, "b.pdf", [score("Ash", "70"), score("Oak", "5", metric="F1"), *others])
    assert answer(
        database, "dataset_summary", "method_count methods metrics", dataset="harbour"
    ) == [(2, ["Ash", "Oak"], ["Accuracy", "F1"])]
    assert answer(database, "datasets_used_together", "dataset papers", dataset="Harbour") == [
        ("Orchard", ["a.pdf", "b.pdf"]),
        ("Tramway", ["b.pdf"]),
    ]


def test_an_audit_names_the_baselines_that_other_papers_report_otherwise(database):
    ours = [score("Ash", "70.0"), score("Elm", "65.0"), score("Oak", "60.0")]
    store_paper(database, "new.pdf", [*ours, score("Yew", "80.0", own=True)])
    theirs = [score("Ash", "74.0"), score("Elm", "65.04"), score("Oak", "69.0", setting=DEV)]
    store_paper(database, "old.pdf", [*theirs, score("Yew", "79.0")])
    columns = "method score other_score other_source understated"
    assert answer(database, "audit_baselines", columns, source="new.pdf") == [
        ("Ash", 70.0, 74.0, "old.pdf", True)
    ]
    notes = questions.ask(database, "audit_baselines", {"source": "new.pdf"}).notes
    assert notes[0] == "Other papers also report 2 of its 3 baseline scores."


@pytest.mark.parametrize(
    ("elsewhere", "verdict"),
    [
        (score("Ash", "79.0"), "survives"),
        (score("Ash", "80.04"), "tied"),
        (score("Ash", "0.81", scale=100), "beaten"),
        (score("Ash", "90.0", setting=DEV), "unrivalled"),
        (score("Yew", "90.0"), "unrivalled"),
    ],
)
def test_an_audit_sets_a_papers_own_best_against_the_best_elsewhere(database, elsewhere, verdict):
    baselines = [score("Oracle", "99.0"), score("Oak", "50.0", setting=DEV)]
    smaller = score("Yew", "75.0", own=True, setting=sized("dimension", "5"))
    store_paper(database, "new.pdf", [*baselines, smaller, score("Yew", "80.0", own=True)])
    store_paper(database, "other.pdf", [elsewhere])
    rows = answer(database, "audit_best_scores", "method verdict", source="new.pdf")
    assert rows == [("Yew", verdict)]


def test_every_named_query_answers_with_the_columns_that_it_documents(database, crossfoot):
    crossfoot("ingest", EXAMPLES, "--workers", 1)
    crossfoot("correct", "direction", "accuracy", "higher")
    crossfoot("decide", "reject", "annual-report.pdf#1", "B6")
    given = {"method": "linkvote", "dataset": "orchard", "metric": "acc."}
    for query in named_queries().values():
        given["source"] = "birch-2024-wickernet.pdf" if "audit" in query.name else "budget.xlsx"
        pairs = [f"--param={it.name}={given[it.name]}" for it in query.parameters if it.required]
        rows = json.loads(crossfoot("query", query.name, "--json", *pairs).stdout)
        assert tuple(rows[0]) == query.columns, query.name


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["absent"], "there are audit_baselines, "),
        (["documents/delete_document", "--param", "id=document"], "no query named"),
        (["top_methods", "--param=dataset=a", "--param=metric=b", "--param=sizes=[1]"], "of texts"),
        (["tables"], "needs the parameter source"),
        (["documents", "--param", "k=1"], "has no parameter k"),
        (["conflicting_scores", "--param", "all=maybe"], "must be like false"),
        (["documents", "--param", "k"], "takes NAME=VALUE"),
        (["documents", "--cypher", "RETURN 1"], "not both"),
    ],
)
def test_a_badly_put_query_is_explained(crossfoot, arguments, words):
    result = crossfoot("query", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr
