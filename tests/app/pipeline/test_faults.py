"""An ingest that is killed, cut off or not alone. Faults of the server are in its own tests."""

import signal
import time

import pytest
from faults import assert_recovers, clean_run, ingest_in_own_process, write_corpus
from graph_reading import run_cypher, snapshot
from loopback import relaying

from crossfoot.graph.records import documents
from crossfoot.graph.schema import ids
from crossfoot.leaderboards import questions

# The process kills itself, so that the moment doesn't depend on the machine's speed.
KILL_AFTER = """
import os, signal
from crossfoot.graph.database import Transaction
run, seen = Transaction.run, []
def run_and_die(self, name, /, **parameters):
    rows = run(self, name, **parameters)
    seen.append(name)
    if seen.count({name!r}) == {occurrence}:
        os.kill(os.getpid(), signal.SIGKILL)
    return rows
Transaction.run = run_and_die
"""


@pytest.fixture
def corpus(tmp_path):
    return write_corpus(tmp_path / "corpus")


@pytest.fixture
def clean(database, crossfoot, corpus):
    return clean_run(database, crossfoot, corpus)


@pytest.mark.parametrize(
    ("name", "occurrence", "stored"),
    [
        ("schema/write_version", 1, 0),
        ("evidence/tally_concepts", 2, 2),
        ("evidence/write_terms", 1, 4),
    ],
    ids=["setting up", "within a document", "learning"],
)
def test_a_killed_ingest_is_finished_by_the_next(
    database, crossfoot, corpus, clean, name, occurrence, stored
):
    killed = ingest_in_own_process(corpus, KILL_AFTER.format(name=name, occurrence=occurrence))
    killed.communicate()
    assert killed.returncode == -signal.SIGKILL
    assert_recovers(database, crossfoot, corpus, clean, stored)


@pytest.fixture
def through_relay(address, crossfoot, corpus, monkeypatch):
    def ingest(is_cut):
        port = int(address.uri.rpartition(":")[2])
        with relaying(port, is_cut) as relay, monkeypatch.context() as patch:
            patch.setenv("NEO4J_URI", f"bolt://127.0.0.1:{relay}")
            patch.setenv("NEO4J_PASSWORD", address.password)
            return crossfoot("ingest", corpus, "--workers", 1)

    return ingest


def test_a_connection_that_drops_once_costs_nothing(database, clean, through_relay):
    cuts = [b"Oak1Net"]
    assert through_relay(lambda sent: cuts and cuts[0] in sent and cuts.pop()).exit_code == 0
    assert not cuts
    assert snapshot(database) == clean[0]


def test_a_lost_connection_is_explained(
    database, crossfoot, corpus, clean, through_relay, monkeypatch
):
    monkeypatch.setattr("crossfoot.graph.database._SECONDS_TO_RETRY", 0)
    failed = through_relay(lambda sent: b"Oak1Net" in sent)
    assert failed.exit_code == 3
    assert "was lost. Each document is stored whole or not at all" in failed.stderr
    assert_recovers(database, crossfoot, corpus, clean, stored=2)


def test_two_ingests_into_a_new_graph_with_a_reader_leave_that_of_one(
    database, crossfoot, tmp_path
):
    corpus = write_corpus(tmp_path, pairs=8)
    graph, _ = clean_run(database, crossfoot, corpus)
    run_cypher(database, "DROP CONSTRAINT crossfoot_id")
    writers = [ingest_in_own_process(corpus) for _ in range(2)]
    while any(writer.poll() is None for writer in writers):
        time.sleep(0.1)
        questions.conflicts(database, everything=True)
        for row in database.rows("documents"):
            assert len(documents.read_table(database, ids.table_id(row["id"], 0)).cells) in (8, 20)
    printed = [writer.communicate() for writer in writers]
    assert [writer.returncode for writer in writers] == [0, 0], printed
    assert sum(stdout.count("added") for stdout, _ in printed) == 16
    assert snapshot(database) == graph
