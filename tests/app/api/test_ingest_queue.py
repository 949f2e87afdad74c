import time

from sample_files import MISPRINTED_SALES, SALES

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
    queue.add(Graph(database), [("b.csv", MISPRINTED_SALES.encode())])
    queue.stop()
    queue.add(Graph(database), [("c.csv", MISPRINTED_SALES.encode())])
    assert finish(queue)[-1] == ("c.csv", "added")
    assert [error.partition(".")[0] for error in queue.errors] == ["Stopped"]
