"""What the last phase reads and writes, and that less work gives the same graph."""

import pytest
from graph_reading import run_cypher, snapshot
from sample_files import SALES, interchange_line, write

from crossfoot.core.corrections import Correction
from crossfoot.graph.records import documents, evidence, knowledge
from crossfoot.library import corpus
from crossfoot.library.corpus import scores, stage

PAPERS = {
    "a": ("Accuracy", "Harbour", "AshNet 70.1", "ElmNet 65.3", "Oak-Net 50.5"),
    "b": ("Accuracy", "Harbour", "AshGraph 72.1", "ElmNet 66.3", "OakNet 51.5"),
    "c": ("F1", "Orchard", "AshGraph 62.1", "FirNet 56.3", "Ours 71.5"),
    "d": ("Recall", "Tramway", "YewNet 42.1", "FirNet 46.3", "Ours 51.5"),
}


@pytest.fixture
def papers(database, crossfoot, tmp_path):
    lines = (
        interchange_line(
            name,
            [("Method", dataset), *(row.split() for row in rows)],
            f"Table 1: {metric} of each method on the datasets.",
        )
        for name, (metric, dataset, *rows) in PAPERS.items()
    )
    crossfoot("ingest", write(tmp_path / "papers.jsonl", "".join(lines)), "--workers", 1)


@pytest.fixture
def papers_read(monkeypatch):
    read, read_document = [], documents.read_document

    def recording(transaction, document_id):
        document = read_document(transaction, document_id)
        read.append(document.source)
        return document

    monkeypatch.setattr(documents, "read_document", recording)
    return read


def learned_anew(database):
    database.write(knowledge.mark_unlearned)
    corpus.update(database)
    return snapshot(database)


def test_corrections_read_only_the_papers_they_touch_and_give_what_learning_would(
    papers, database, papers_read
):
    steps = [
        (Correction("merge", "method", "AshGraph", "AshNet"), "bc"),
        (Correction("merge", "method", "AshNet", "YewNet"), "abc"),
        (Correction("split", "method", "OakNet"), "b"),
        (Correction("merge", "method", "Ours", "FirNet", "c"), "c"),
        (Correction("direction", "metric", "F1", "lower"), "c"),
        (Correction("merge", "metric", "F1", "Recall"), "cd"),
        (Correction("role", "other", "Harbour"), "ab"),
        (1, "c"),  # b has no scores while its dataset is "other"
        (5, "cd"),
        (7, "ab"),
    ]
    for step, touched in steps:
        before = snapshot(database)
        if isinstance(step, Correction):
            knowledge.add_corrections(database, [step])
        else:
            knowledge.delete_correction(database, step)
        assert corpus.staleness(database)
        papers_read.clear()
        corpus.update(database)
        assert "".join(sorted(papers_read)) == touched, step
        assert before != snapshot(database) == learned_anew(database), step


def test_a_document_that_is_no_paper_comes_and_goes_without_learning(
    papers, crossfoot, papers_read, tmp_path
):
    assert "added" in crossfoot("ingest", write(tmp_path / "sales.csv", SALES)).stdout
    assert crossfoot("remove", "sales.csv").exit_code == 0
    assert papers_read == []


def test_a_correction_that_is_cut_short_and_undone_leaves_no_trace(papers, database, monkeypatch):
    before = snapshot(database)
    knowledge.add_corrections(database, [Correction("direction", "metric", "Accuracy", "lower")])
    with monkeypatch.context() as patch:
        patch.setattr(scores, "DOCUMENTS_IN_MEMORY", 1)
        patch.setattr(knowledge, "write_learner", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            corpus.update(database)
    assert run_cypher(database, "MATCH (it:Score {higher_is_better: false}) RETURN count(*)") == [
        (3,)
    ]
    knowledge.delete_correction(database, 1)
    assert corpus.staleness(database)
    corpus.update(database)
    assert snapshot(database) == before


def test_a_paper_that_goes_during_the_phase_makes_it_start_again(papers, database, monkeypatch):
    ((last,),) = run_cypher(
        database, "MATCH (d:Document) RETURN d.id ORDER BY d.sha256 DESC LIMIT 1"
    )
    read_paper = stage._read_document

    def removing_first(database, document_id):
        documents.remove(database, last)
        return read_paper(database, document_id)

    monkeypatch.setattr(stage, "_read_document", removing_first)
    disturbed = learned_anew(database)
    monkeypatch.undo()
    assert disturbed == learned_anew(database)


def test_the_tallies_of_concepts_are_those_of_a_recount(papers, database, crossfoot):
    crossfoot("correct", "merge", "metric", "F1", "Recall")
    assert ("Oak-Net",) in run_cypher(database, "MATCH (it:Method) RETURN it.name")
    crossfoot("remove", "a")
    assert ("OakNet",) in run_cypher(database, "MATCH (it:Method) RETURN it.name")
    tallied = snapshot(database)
    evidence.recount_concepts(database)
    assert snapshot(database) == tallied
