import re
import shutil
import time

from graph_reading import snapshot
from pdf_writer import draw_table, write_pdf
from sample_files import INCOMPLETE_SALES, MISPRINTED_SALES, SALES

from crossfoot.api.graph import Graph
from crossfoot.api.ingest_queue import IngestQueue


def finish(queue):
    while queue.waiting:
        time.sleep(0.05)
    return [(row["source"], row["status"]) for row in queue.outcomes]


def test_batches_are_ingested_in_turn(database):
    queue = IngestQueue()
    queue.add(Graph(database), [("a.csv", SALES.encode())])
    queue.add(Graph(database), [("b.csv", SALES.encode()), ("c.csv", MISPRINTED_SALES.encode())])
    assert finish(queue) == [("a.csv", "added"), ("b.csv", "duplicate"), ("c.csv", "added")]


def test_stopping_drops_the_waiting_batches_and_later_ones_still_run(database):
    queue = IngestQueue()
    queue.add(Graph(database), [("a.csv", SALES.encode())])
    queue.add(Graph(database), [("b.csv", INCOMPLETE_SALES.encode())])
    queue.stop()
    queue.add(Graph(database), [("c.csv", MISPRINTED_SALES.encode())])
    assert finish(queue)[-1] == ("c.csv", "added")
    assert [error.partition(".")[0] for error in queue.errors] == ["Stopped"]
    assert ("b.csv", "stopped") in [(it["source"], it["status"]) for it in Graph(database).unread()]
    queue.retry(
        Graph(database), [it for it in Graph(database).outcomes() if it["source"] == "b.csv"]
    )
    assert finish(queue)[-1] == ("b.csv", "added")


def test_a_locked_upload_waits_for_its_password_even_in_another_home(
    database, monkeypatch, tmp_path, capfd
):
    graph, queue = Graph(database), IngestQueue()
    content = write_pdf(tmp_path / "a.pdf", draw_table, encrypt="sesame").read_bytes()
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "first"))
    queue.add(graph, [("a.pdf", content)], "barley", "none")
    assert finish(queue) == []
    graph.backup(tmp_path / "backup.zip")
    shutil.rmtree(tmp_path / "first")
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "second"))
    graph.restore(tmp_path / "backup.zip", replace=True)
    assert [row["status"] for row in graph.unread()] == ["locked"]
    written = str(snapshot(database))
    (queue := IngestQueue()).retry(graph, graph.outcomes(), "sesame")
    assert (finish(queue), graph.outcomes()) == ([("a.pdf", "added")], [])
    assert [row["rounding"] for row in graph.list_documents()] == ["none"]
    written += f"{snapshot(database)}{capfd.readouterr()}"
    written += str([it.read_bytes() for it in (tmp_path / "second").rglob("*") if it.is_file()])
    assert not re.search("sesame|barley", written)
