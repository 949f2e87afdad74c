import hashlib
import socket
from base64 import b64encode
from contextlib import nullcontext
from io import StringIO
from logging import StreamHandler
from pathlib import Path
from traceback import format_exception
from types import SimpleNamespace

import pooch
import pytest
from loopback import serving

from crossfoot.core.errors import DatabaseError
from crossfoot.graph.server.jars import NEO4J_VERSION, Jar, fill_library, neo4j_jars
from crossfoot.graph.server.mirrors import find_repository
from crossfoot.output import terminal

CONTENT = b"the bytes of a jar"
JAR = Jar("org.example", "part", "1.0", "linux", len(CONTENT), hashlib.sha256(CONTENT).hexdigest())
PATH = "/org/example/part/1.0/part-1.0-linux.jar"


@pytest.fixture(autouse=True)
def no_pause_between_attempts(monkeypatch):
    monkeypatch.setattr("pooch.core.time", SimpleNamespace(sleep=lambda _: None))


@pytest.fixture
def repository(monkeypatch):
    files, lengths = {PATH: CONTENT}, {}
    with serving(files, lengths) as (url, requested):
        monkeypatch.setenv("CROSSFOOT_MAVEN_URL", url + "/")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield files, requested, lengths


def test_a_jar_is_downloaded_once(repository, tmp_path):
    fill_library(tmp_path, [JAR], terminal)
    fill_library(tmp_path, [JAR], terminal)
    assert (tmp_path / JAR.name).read_bytes() == CONTENT
    assert repository[1] == [PATH]


@pytest.mark.parametrize("served", [CONTENT[:5], CONTENT.upper(), CONTENT * 10_000])
def test_other_bytes_never_enter_the_library(repository, tmp_path, served):
    repository[0][PATH] = served
    with pytest.raises(DatabaseError, match=r"part-1\.0-linux\.jar .* SHA-256"):
        fill_library(tmp_path, [JAR], terminal)
    assert not list(tmp_path.glob("*.jar*"))


def test_a_jar_that_the_repository_lacks_is_named(repository, tmp_path):
    repository[0].clear()
    with pytest.raises(DatabaseError, match=r"part-1\.0-linux\.jar .* answered 404"):
        fill_library(tmp_path, [JAR], terminal)


def test_what_a_bad_disk_left_is_replaced(repository, tmp_path):
    (tmp_path / JAR.name).write_bytes(CONTENT.upper())
    fill_library(tmp_path, [JAR], terminal)
    assert [file.read_bytes() for file in tmp_path.glob("*.jar*")] == [CONTENT]


def test_a_download_that_breaks_off_is_explained_and_goes_on_later(repository, tmp_path):
    files, _, lengths = repository
    files[PATH], lengths[PATH] = CONTENT[:5], len(CONTENT)
    with pytest.raises(DatabaseError, match="the connection failed; run the command again"):
        fill_library(tmp_path, [JAR], terminal)
    assert not list(tmp_path.glob("*.jar*"))
    files[PATH] = CONTENT
    fill_library(tmp_path, [JAR], terminal)
    assert (tmp_path / JAR.name).read_bytes() == CONTENT


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_explained_and_a_later_download_succeeds(repository, tmp_path, monkeypatch):
    (full := tmp_path / "full").symlink_to("/dev/full")
    with monkeypatch.context() as patch:
        patch.setattr("pooch.core.temporary_file", lambda path: nullcontext(str(full)))
        with pytest.raises(DatabaseError, match=r"can't be saved in .* No space left on device"):
            fill_library(tmp_path, [JAR], terminal)
    fill_library(tmp_path, [JAR], terminal)
    assert (tmp_path / JAR.name).read_bytes() == CONTENT


def test_a_first_start_without_a_network_is_explained(crossfoot, monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CROSSFOOT_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        monkeypatch.setenv("CROSSFOOT_MAVEN_URL", f"http://127.0.0.1:{closed.getsockname()[1]}")
        failed = crossfoot("db", "start")
    assert failed.exit_code == 3
    assert "can't be downloaded from 127.0.0.1: the connection failed" in failed.stderr
    assert not list((tmp_path / "cache").rglob("*.jar*"))


def test_a_mirrors_password_is_never_shown(repository, tmp_path, monkeypatch):
    monkeypatch.setenv("CROSSFOOT_MAVEN_URL", find_repository().url.replace("//", "//me:secret@"))
    monkeypatch.setattr(pooch.get_logger(), "handlers", [StreamHandler(log := StringIO())])
    repository[0].clear()
    with pytest.raises(DatabaseError, match=r"from 127\.0\.0\.1: it answered 404") as failure:
        fill_library(tmp_path, [JAR], terminal)
    assert "secret" not in f"{format_exception(failure.value, limit=0)}{log.getvalue()}"


def test_a_later_start_needs_no_network(repository, tmp_path):
    (tmp_path / JAR.name).write_bytes(CONTENT)
    fill_library(tmp_path, [JAR], terminal)
    assert repository[1] == []


def test_a_mirror_in_mavens_settings_is_used(monkeypatch, tmp_path):
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2" / "settings.xml").write_text(
        '<settings xmlns="urn:settings"><mirrors>'
        "<mirror><mirrorOf>snapshots</mirrorOf><url>http://other.invalid</url></mirror>"
        "<mirror><mirrorOf>central</mirrorOf><url>http://mirror.invalid/m2/</url></mirror>"
        "</mirrors></settings>"
    )
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("CROSSFOOT_MAVEN_URL", raising=False)
    assert find_repository().url == "http://mirror.invalid/m2"


@pytest.fixture
def maven_settings(monkeypatch, tmp_path):
    (tmp_path / ".m2").mkdir()
    (tmp_path / ".m2" / "settings.xml").write_text(
        "<settings><servers>"
        "<server><id>all</id><username>other</username><password>other</password></server>"
        "<server><id>firm</id><username>me</username><password>${env.TOKEN}</password></server>"
        "</servers><mirrors>"
        "<mirror><id>all</id><mirrorOf>*</mirrorOf><url>${env.MIRROR}/all</url></mirror>"
        "<mirror><id>firm</id><mirrorOf>central</mirrorOf><url> ${env.MIRROR}/ </url></mirror>"
        "</mirrors></settings>"
    )
    for name in ("CROSSFOOT_MAVEN_URL", "MIRROR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    monkeypatch.setenv("TOKEN", "sésame/@€")


def test_a_mirrors_credentials_go_to_it_alone(maven_settings, monkeypatch, tmp_path):
    at_mirror, elsewhere = [], []
    with (
        serving({PATH: CONTENT}, logins=elsewhere) as (storage, _),
        serving({}, moved={PATH: storage + PATH}, logins=at_mirror) as (mirror, _),
    ):
        monkeypatch.setenv("MIRROR", mirror)
        fill_library(tmp_path, [JAR], terminal)
    assert (tmp_path / JAR.name).read_bytes() == CONTENT
    assert at_mirror == ["Basic " + b64encode("me:sésame/@€".encode()).decode()]
    assert elsewhere == [None]


def test_a_variable_that_is_not_set_is_named_or_not_sent(maven_settings, monkeypatch):
    with pytest.raises(DatabaseError, match=r"settings\.xml needs the variable MIRROR"):
        find_repository()
    monkeypatch.setenv("MIRROR", "http://mirror.invalid")
    monkeypatch.delenv("TOKEN")
    assert find_repository().credentials is None


def test_the_list_is_of_the_pinned_version_and_no_two_jars_share_a_name():
    names = [jar.name for jar in neo4j_jars()]
    assert f"neo4j-{NEO4J_VERSION}.jar" in names
    assert len(set(names)) == len(names)
