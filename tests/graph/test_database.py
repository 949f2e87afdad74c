"""A server that the user names. The tests' own stands in for it."""

import socket
import subprocess
from dataclasses import replace

import pytest
from graph_reading import run_cypher, snapshot
from loopback import relaying, serving, speaking_tls
from sample_files import SALES, write

from crossfoot.graph.database import Database
from crossfoot.graph.schema.versioning import SCHEMA_VERSION


@pytest.fixture
def users_server(database, address, monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "unused"))
    monkeypatch.setenv("NEO4J_URI", address.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", address.password)
    yield
    assert not (tmp_path / "unused").exists()


def assert_one_sentence(result, words):
    assert result.exit_code == 3
    assert words in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_it_is_used_and_neither_started_nor_stopped(users_server, crossfoot, tmp_path):
    assert crossfoot("ingest", write(tmp_path / "sales.csv", SALES)).exit_code == 0
    assert "nothing was started" in crossfoot("db", "start").stderr
    assert crossfoot("db", "stop").exit_code == 0
    assert "sales.csv" in crossfoot("documents").stdout


@pytest.mark.parametrize(
    ("variable", "value", "words"),
    [
        ("NEO4J_PASSWORD", "wrong", "refused the user name or password"),
        ("NEO4J_PASSWORD", "", "refused the user name or password"),
        ("NEO4J_DATABASE", "absent", "has no database 'absent'"),
        ("NEO4J_URI", "not an address", "is not a Neo4j address"),
        ("NEO4J_URI", "bolt://127.0.0.1:port", "can't be reached"),
    ],
)
def test_a_wrong_setting_gives_one_sentence(
    users_server, crossfoot, monkeypatch, variable, value, words
):
    monkeypatch.setenv(variable, value)
    assert_one_sentence(crossfoot("documents"), words)


def test_a_password_in_the_address_is_not_repeated(users_server, address, crossfoot, monkeypatch):
    monkeypatch.setenv("NEO4J_URI", address.uri.replace("//", "//neo4j:secret@"))
    result = crossfoot("documents")
    assert_one_sentence(result, "NEO4J_PASSWORD")
    assert "secret" not in result.stderr


@pytest.mark.parametrize("scheme", ["bolt", "neo4j"])
def test_a_closed_port_gives_one_sentence(users_server, crossfoot, monkeypatch, scheme):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", f"{scheme}://127.0.0.1:{reserved.getsockname()[1]}")
        assert_one_sentence(crossfoot("db", "status"), "can't be reached")


def test_a_web_servers_port_gives_one_sentence(users_server, crossfoot, monkeypatch):
    monkeypatch.setattr("crossfoot.graph.database._SECONDS_TO_CONNECT", 0.5)
    with serving({}) as (url, _):
        monkeypatch.setenv("NEO4J_URI", url.replace("http", "bolt"))
        assert_one_sentence(crossfoot("documents"), "can't be reached")


@pytest.mark.parametrize("scheme", ["bolt+s", "neo4j+s", "bolt+ssc"])
def test_a_server_without_tls_is_named(users_server, address, crossfoot, monkeypatch, scheme):
    monkeypatch.setenv("NEO4J_URI", address.uri.replace("bolt", scheme))
    assert_one_sentence(crossfoot("documents"), "answers, but not with TLS")


def test_a_server_that_wants_tls_or_is_not_trusted_is_named(crossfoot, monkeypatch, tmp_path):
    request = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key -out "
        "certificate -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    )
    subprocess.run(request.split(), cwd=tmp_path, check=True, capture_output=True)
    with speaking_tls(tmp_path / "certificate", tmp_path / "key") as port:
        for scheme in ("bolt", "bolt+s", "neo4j+s"):
            monkeypatch.setenv("NEO4J_URI", f"{scheme}://127.0.0.1:{port}")
            assert_one_sentence(crossfoot("documents"), "a certificate that isn't trusted")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "certificate"))
        monkeypatch.setenv("NEO4J_URI", f"neo4j://127.0.0.1:{port}")
        assert_one_sentence(crossfoot("documents"), "begin its address with neo4j+s://")


def test_an_idle_connection_that_was_dropped_is_replaced(address, monkeypatch):
    monkeypatch.setattr("crossfoot.graph.database._SECONDS_IDLE_UNCHECKED", 0)
    cuts = []
    with (
        relaying(int(address.uri.rpartition(":")[2]), lambda _: cuts and cuts.pop()) as port,
        Database(replace(address, uri=f"bolt://127.0.0.1:{port}")) as database,
    ):
        cuts.append(True)
        with database.session("READ") as session:  # which tries nothing twice
            assert session.run("RETURN 1").value() == [1]
    assert cuts == []


def test_a_server_that_is_too_old_gives_one_sentence(users_server, crossfoot, monkeypatch):
    monkeypatch.setattr("crossfoot.graph.database._OLDEST_NEO4J", (5, 99))
    assert_one_sentence(crossfoot("documents"), "needs 5.99 or later")


def test_a_newer_format_is_refused_untouched(database, crossfoot, tmp_path):
    run_cypher(database, "MATCH (it:Schema) SET it.version = $it", it=SCHEMA_VERSION + 1)
    before = snapshot(database)
    assert_one_sentence(crossfoot("ingest", write(tmp_path / "a.csv", SALES)), "newer crossfoot")
    assert snapshot(database) == before
