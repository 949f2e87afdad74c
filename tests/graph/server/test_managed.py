"""The life of a managed server. Each start takes seconds, so one store goes through it all."""

import json
import socket
import stat
import subprocess
import sys

import psutil
import pytest
from faults import after_statement, assert_recovers, clean_run, write_corpus
from graph_reading import run_cypher

from crossfoot.graph.database import Address, Database
from crossfoot.graph.server.managed import ManagedServer
from crossfoot.output import terminal


@pytest.fixture(scope="module")
def spare_server(tmp_path_factory):
    server = ManagedServer(tmp_path_factory.mktemp("spare"))
    yield server
    server.stop()


@pytest.fixture
def server(spare_server, monkeypatch):
    monkeypatch.setenv("CROSSFOOT_HOME", str(spare_server.home))
    return spare_server


def mark(server, name):
    with Database(server.start(terminal)) as database:
        run_cypher(database, "CREATE (:Mark {name: $name})", name=name)


def marks(server):
    with Database(server.start(terminal)) as database:
        return [name for (name,) in run_cypher(database, "MATCH (m:Mark) RETURN m.name")]


def test_two_commands_at_once_share_one_server_and_one_says_so(server):
    server.stop()
    command = [sys.executable, "-m", "crossfoot", "documents"]
    both = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    said = "".join(it.communicate()[1] for it in both)
    assert [it.returncode for it in both] == [0, 0]
    assert said.count("Starting Neo4j") == said.count("stays up") == 1
    assert server.running().is_listening()


@pytest.fixture
def corpus_and_clean_graph(server, crossfoot, tmp_path, monkeypatch):
    monkeypatch.setattr("crossfoot.graph.database._SECONDS_TO_RETRY", 0)
    with Database(server.start(terminal)) as database:
        return write_corpus(tmp_path), clean_run(database, crossfoot, tmp_path)


def test_a_server_killed_under_an_ingest_comes_back_whole_even_on_another_port(
    server, crossfoot, corpus_and_clean_graph, monkeypatch
):
    corpus, clean = corpus_and_clean_graph
    killed = server.running()
    after_statement(monkeypatch, "evidence/create_scores", 2, lambda: killed.stop(gently=False))
    failed = crossfoot("ingest", corpus, "--workers", 1)
    assert failed.exit_code == 3
    assert "was lost" in failed.stderr
    with (
        socket.create_server(("127.0.0.1", killed.port)),
        Database(server.start(terminal)) as graph,
    ):
        assert server.running().port != killed.port
        assert_recovers(graph, crossfoot, corpus, clean, stored=2)


@pytest.mark.skipif(sys.platform != "linux", reason="limits the files of another process")
def test_a_disk_that_takes_no_more_is_explained_and_the_next_command_recovers(
    server, crossfoot, corpus_and_clean_graph, monkeypatch
):
    corpus, clean = corpus_and_clean_graph
    process = server.running().process

    def fill_the_disk():
        """The kernel then fails each write that would make a file grow, as on a full disk."""
        process.rlimit(psutil.RLIMIT_FSIZE, (0, psutil.RLIM_INFINITY))

    after_statement(monkeypatch, "evidence/create_scores", 2, fill_the_disk)
    failed = crossfoot("ingest", corpus, "--workers", 1)
    assert failed.exit_code == 3
    assert "has closed its database: File too large. What was stored" in failed.stderr
    assert "0-sales.csv" in crossfoot("documents").stdout
    with Database(server.start(terminal)) as database:
        assert_recovers(database, crossfoot, corpus, clean, stored=2)


def test_a_wrong_password_is_explained_and_a_lost_one_costs_no_data(server, crossfoot):
    mark(server, "before the loss")
    port = server.running().port
    server.password_file.write_text("not the password")
    refused = crossfoot("documents")
    assert refused.exit_code == 3
    assert str(server.password_file) in refused.stderr
    server.password_file.unlink()
    assert "before the loss" in marks(server)
    assert server.running().port == port


def test_a_damaged_store_can_be_put_aside_for_its_backup(server, crossfoot, tmp_path):
    crossfoot("ingest", write_corpus(tmp_path / "corpus"), "--workers", 1)
    crossfoot("db", "backup", tmp_path / "store.zip")
    server.stop()
    server.folder.rename(server.home / "damaged")
    assert crossfoot("db", "restore", tmp_path / "store.zip").exit_code == 0
    assert "0-sales.csv" in crossfoot("documents").stdout


def test_stop_ends_the_process_and_can_be_repeated(server, crossfoot):
    crossfoot("db", "start")
    running = server.running()
    assert "has stopped" in crossfoot("db", "stop").stderr
    assert not running.is_alive()
    assert "isn't running" in crossfoot("db", "stop").stderr
    assert json.loads(crossfoot("db", "status", "--json").stdout)[0]["status"] == "stopped"


def test_status_gives_what_another_client_needs(address, crossfoot):
    (status,) = json.loads(crossfoot("db", "status", "--json", "--show-password").stdout)
    access = Address(status["uri"], status["username"], status["password"], status["database"])
    with Database(access) as database:
        assert run_cypher(database, "RETURN 1") == [(1,)]
    plain = crossfoot("db", "status").stdout
    assert status["password_file"] in plain
    assert status["password"] not in plain


def test_it_listens_on_one_loopback_port_and_reports_no_usage(database):
    server = ManagedServer()
    running = server.running()
    sockets = running.process.net_connections("inet")
    bound = {it.laddr for it in sockets if it.status != psutil.CONN_ESTABLISHED and not it.raddr}
    assert {(ip.removeprefix("::ffff:"), port) for ip, port in bound} == {
        ("127.0.0.1", running.port)
    }
    assert stat.S_IMODE(server.password_file.stat().st_mode) == 0o600
    setting = "SHOW SETTINGS 'dbms.usage_report.enabled' YIELD value"
    assert run_cypher(database, setting) == [("false",)]


def fake_java(folder, version):
    java = folder / "java"
    java.write_text(
        f'#!/bin/sh\n[ "$1" = -version ] && echo \'openjdk version "{version}"\' >&2 && exit\n'
        "echo 'Error: no room for the heap'; exit 1\n"
    )
    java.chmod(0o755)
    return str(java)


@pytest.mark.parametrize(
    ("version", "message"), [("25.0.1", "needs Java 17 or 21"), ("17.0.2", "no room for the heap")]
)
def test_a_java_that_cant_run_it_is_explained(crossfoot, monkeypatch, tmp_path, version, message):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path))
    monkeypatch.setenv("CROSSFOOT_JAVA", fake_java(tmp_path, version))
    failed = crossfoot("db", "start")
    assert failed.exit_code == 3
    assert message in failed.stderr


def test_a_home_that_is_a_file_is_explained(crossfoot, monkeypatch, tmp_path):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "file"))
    failed = crossfoot("documents")
    assert failed.exit_code == 3
    assert str(tmp_path / "file") in failed.stderr
