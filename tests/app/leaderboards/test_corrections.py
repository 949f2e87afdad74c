"""Corrections, seeds and the learning phase, through the commands."""

import json

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import interchange_line, write

CAPTION = "Table 1: Accuracy of each method on the datasets."


def paper(source, *rows, header=("Method", "Harbour", "Orchard"), caption=CAPTION):
    return interchange_line(source, [header, *(row.split() for row in rows)], caption)


FIRST = paper("a.pdf", "AshNet 70.1 60.2", "ElmNet 65.3 55.4", "Oak-Net 50.5 40.6")
SECOND = paper("b.pdf", "AshGraph 72.1 60.2", "ElmNet 66.3 55.4", "OakNet 51.5 40.6")


@pytest.fixture
def papers(database, crossfoot, tmp_path):
    file = write(tmp_path / "papers.jsonl", FIRST + SECOND)
    crossfoot("ingest", file)
    return file


@pytest.fixture
def conflicting(crossfoot):
    return lambda: sorted(
        it["method"] for it in json.loads(crossfoot("conflicts", "--json").stdout)
    )


def leaders(crossfoot, dataset="Harbour", metric="accuracy"):
    result = crossfoot("top", "--dataset", dataset, "--metric", metric, "--json")
    return [row["method"] for row in json.loads(result.stdout or "[]")]


def test_a_merge_is_undone_without_a_trace(papers, database, crossfoot, conflicting):
    before = snapshot(database)
    assert conflicting() == ["ElmNet", "Oak-Net"]
    assert "undo 1" in crossfoot("correct", "merge", "method", "ashgraph", "AshNet").stderr
    assert conflicting() == ["AshNet", "ElmNet", "Oak-Net"]
    scores = crossfoot("query", "method_scores", "--param", "method=AshGraph", "--json")
    assert len(json.loads(scores.stdout)) == 4
    assert crossfoot("correct", "undo", 1).exit_code == 0
    assert snapshot(database) == before
    assert crossfoot("correct", "undo", 1).exit_code == 2


def test_a_spelling_or_one_papers_use_of_a_name_is_split_off(papers, crossfoot, conflicting):
    crossfoot("correct", "split", "method", "OakNet")
    assert conflicting() == ["ElmNet"]
    crossfoot("correct", "split", "method", "ElmNet", "--source", "b.pdf")
    assert conflicting() == []
    assert leaders(crossfoot)[2:] == ["ElmNet (b.pdf)", "ElmNet", "OakNet", "Oak-Net"]


@pytest.mark.parametrize("in_one_paper", [[], ["--source", "b.pdf"]])
def test_a_paper_is_split_off_with_what_was_merged_in(papers, crossfoot, in_one_paper):
    crossfoot("correct", "merge", "method", "AshGraph", "AshNet", *in_one_paper)
    crossfoot("correct", "split", "method", "AshNet", "--source", "b.pdf")
    assert leaders(crossfoot)[:2] == ["AshNet (b.pdf)", "AshNet"]


def test_a_local_name_is_merged_in_one_paper_only(papers, crossfoot, tmp_path):
    lines = (paper(f"{n}.pdf", "ElmNet 65.3 55.4", f"Ours 9{n}.1 9{n}.2") for n in (1, 2))
    crossfoot("ingest", write(tmp_path / "more.jsonl", "".join(lines)))
    assert "give the source" in crossfoot("correct", "merge", "method", "Ours", "AshNet").stderr
    crossfoot("correct", "merge", "method", "Ours", "AshNet", "--source", "2.pdf")
    assert leaders(crossfoot)[:2] == ["AshNet", "Ours"]


def test_a_header_that_is_other_gives_no_scores(papers, crossfoot):
    crossfoot("correct", "role", "orchard", "other")
    assert leaders(crossfoot, "Orchard") == []
    assert leaders(crossfoot, "Harbour")


def test_the_latest_direction_counts(papers, crossfoot):
    for better, leader in [("lower", "Oak-Net"), ("higher", "AshGraph"), ("lower", "Oak-Net")]:
        crossfoot("correct", "direction", "accuracy", better)
        assert leaders(crossfoot)[0] == leader


def test_corrections_outlive_refresh_removal_and_a_second_ingest(papers, database, crossfoot):
    crossfoot("correct", "merge", "method", "AshGraph", "AshNet")
    corrected = snapshot(database)
    crossfoot("refresh")
    assert snapshot(database) == corrected
    crossfoot("remove", papers)
    crossfoot("ingest", papers)
    assert snapshot(database) == corrected


def test_a_list_loads_as_it_was_printed_and_ahead_of_its_papers(
    papers, database, crossfoot, tmp_path
):
    crossfoot("correct", "merge", "method", "AshGraph", "AshNet")
    crossfoot("correct", "direction", "accuracy", "lower")
    corrected = snapshot(database)
    listed = write(tmp_path / "list.csv", crossfoot("correct", "list", "--csv").stdout)
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    assert "change nothing yet" in crossfoot("correct", "load", listed).stderr
    crossfoot("ingest", papers)
    crossfoot("correct", "load", listed)
    assert snapshot(database) == corrected


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["merge", "method", "AshNett", "ElmNet"], 'the nearest are "AshNet"'),
        (["split", "method", "oaknet"], 'they have "Oak-Net", "OakNet"'),
        (["split", "method", "AshNet", "--source", "b.pdf"], "b.pdf has no score for AshNet"),
        (["merge", "method", "OakNet", "Oak-Net"], "one concept already"),
        (["role", "Tramway", "dataset"], "No header"),
    ],
)
def test_a_correction_that_would_change_nothing_is_refused(papers, crossfoot, arguments, words):
    result = crossfoot("correct", *arguments)
    assert result.exit_code == 2
    assert words in result.stderr


def test_a_bad_line_is_named_and_nothing_of_its_list_is_stored(papers, crossfoot, tmp_path):
    lines = "Kind;Role;Name;Value\r\nmerge;method;AshGraph;AshNet\r\n\r\ndirection;;F1;up\r\n"
    (tmp_path / "list.csv").write_text(lines, encoding="utf-16", newline="")
    result = crossfoot("correct", "load", tmp_path / "list.csv")
    assert "list.csv: line 4: A direction is higher or lower" in result.stderr
    assert json.loads(crossfoot("correct", "list", "--json").stdout) == []


def test_the_users_seeds_decide_roles_and_are_kept(database, crossfoot, tmp_path):
    def roles():
        return dict(run_cypher(database, "MATCH (h:Header) RETURN h.text, h.role"))

    rows, caption = ("Kappa 70.1 60.2", "Sigma 65.3 55.4"), "Table 1: Accuracy in experiments."
    text = paper("a.pdf", *rows, header=("", "Rhoda", "Theta"), caption=caption)
    file = write(tmp_path / "a.jsonl", text)
    for on_the_side, above in [("method", "dataset"), ("dataset", "method")]:
        seeds = f"role,name\n{on_the_side},Kappa\n{above},Theta\n"
        crossfoot("ingest", file, "--seeds", write(tmp_path / "seeds.csv", seeds))
        crossfoot("refresh")
        assert (roles()["Sigma"], roles()["Rhoda"]) == (on_the_side, above)


def test_learning_can_be_left_to_a_later_refresh(papers, database, crossfoot):
    learned = snapshot(database)
    run_cypher(database, "MATCH (n) DETACH DELETE n")
    crossfoot("ingest", papers, "--no-learn")
    assert run_cypher(database, "MATCH (it:Learner) RETURN it") == []
    assert "run `crossfoot refresh`" in crossfoot("conflicts").stderr
    crossfoot("refresh")
    assert snapshot(database) == learned
    assert "refresh" not in crossfoot("conflicts").stderr
