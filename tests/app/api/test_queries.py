"""The named queries, on scores that the tests state."""

import json

import pytest
from sample_files import EXAMPLES, INCOMPLETE_SALES, write
from sample_papers import DEV, score, sized, store_paper

from crossfoot.api import queries
from crossfoot.cypher.catalogue import named_queries


def answer(database, name, columns, **parameters):
    rows = queries.ask(database, name, parameters)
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
    notes = queries.ask(database, "audit_baselines", {"source": "new.pdf"}).notes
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


def test_every_named_query_answers_with_the_columns_that_it_documents(
    database, crossfoot, tmp_path
):
    crossfoot("ingest", EXAMPLES, write(tmp_path / "sales.csv", INCOMPLETE_SALES), "--workers", 1)
    crossfoot("correct", "direction", "accuracy", "higher")
    crossfoot("decide", "reject", "annual-report.pdf#1", "B6")
    given = {"method": "linkvote", "dataset": "orchard", "metric": "acc."}
    for query in named_queries().values():
        given["source"] = "birch-2024-wickernet.pdf" if "audit" in query.name else "sales.csv"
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
