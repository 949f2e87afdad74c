from pathlib import Path
from unittest.mock import Mock

import pytest
from graph_reading import run_cypher
from sample_files import INCOMPLETE_SALES, MISPRINTED_SALES, SALES, write

from crossfoot.api.server import open_database
from crossfoot.library import backups, documents, uploads
from crossfoot.library.archive import BackupFile
from crossfoot.library.documents import ingest_uploads
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options


@pytest.fixture
def upload(database, monkeypatch, tmp_path):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path / "home"))

    def run(*files):
        named = [(name, text.encode()) for name, text in files]
        return ingest_uploads(database, named, Reading(Options(), 1)).records

    return run


def kept():
    return sorted(path.name for path in uploads.folder().glob("*/*"))


def test_an_upload_is_kept_until_its_document_is_removed(upload, database):
    (row,) = upload(("sales.csv", SALES))
    assert (row["source"], row["status"]) == ("sales.csv", "added")
    assert uploads.locate(row["path"]).read_text() == SALES
    documents.remove(database, "sales.csv")
    assert list(uploads.folder().iterdir()) == []


def test_an_upload_goes_by_its_bytes_and_not_by_its_name(upload):
    upload(("sales.csv", SALES))
    rows = upload(("sales.csv", SALES), ("copy.csv", SALES), ("sales.csv", MISPRINTED_SALES))
    assert [row["status"] for row in rows] == ["unchanged", "duplicate", "added"]
    assert kept() == ["sales.csv", "sales.csv"]


def test_a_refused_upload_is_reported_and_not_kept(upload):
    refused, added = upload(("empty.csv", ""), ("sales.csv", SALES))
    assert (refused["status"], added["status"]) == ("refused", "added")
    assert "empty" in refused["note"]
    assert kept() == ["sales.csv"]


def test_an_upload_that_cannot_be_kept_is_refused(upload):
    write(uploads.folder(), "a file in the folder's place")
    (row,) = upload(("sales.csv", SALES))
    assert row["status"] == "refused"
    assert "can't be kept" in row["note"]


def test_an_upload_is_found_in_a_home_that_has_moved(upload, database, monkeypatch, tmp_path):
    (row,) = upload(("sales.csv", SALES))
    monkeypatch.setenv("CROSSFOOT_HOME", str((tmp_path / "home").rename(tmp_path / "new")))
    assert uploads.locate(row["path"]).read_text() == SALES
    assert [it["status"] for it in upload(("sales.csv", SALES))] == ["moved"]
    assert kept() == ["sales.csv"]


def test_a_file_of_the_users_own_is_never_deleted(upload, database, tmp_path):
    own = write(tmp_path / "uploads" / ("0" * 64) / "sales.csv", SALES)
    documents.ingest(database, list_files([own]), Reading(Options(), 1))
    documents.remove(database, "sales.csv")
    assert uploads.locate(str(own)) == own
    assert own.exists()


@pytest.fixture
def another_graph(database, monkeypatch):
    """A server has one database, so another graph is this one under another id, emptied."""

    def become(name):
        run_cypher(database, "MATCH (node) WHERE node.id <> 'schema' DETACH DELETE node")
        monkeypatch.setattr(uploads, "_claims_of", lambda _: uploads._claims() / name)

    return become


def test_an_upload_stays_until_the_last_graph_that_uses_it_lets_go(upload, database, another_graph):
    for graph in ("first", "second"):
        another_graph(graph)
        (row,) = upload(("sales.csv", SALES))
    assert "another graph" in uploads.fate(database, row["path"])
    documents.remove(database, "sales.csv")
    assert kept() == ["sales.csv"]
    another_graph("first")
    uploads.release_unused(database)
    assert kept() == []


def test_any_graph_may_use_what_an_earlier_release_stored(upload, database):
    uploads.keep(uploads.path_for("sales.csv", SALES.encode()), SALES.encode())
    upload(("sales.csv", SALES))
    documents.remove(database, "sales.csv")
    assert kept() == ["sales.csv"]


@pytest.mark.parametrize("killed", [False, True])
def test_a_failed_restore_leaves_the_uploads_as_they_were(
    upload, database, monkeypatch, tmp_path, killed
):
    upload(("both.csv", SALES), ("saved.csv", MISPRINTED_SALES))
    backups.backup(database, tmp_path / "backup.zip")
    documents.remove(database, "saved.csv")
    upload(("later.csv", INCOMPLETE_SALES))
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(BackupFile, "dump", Mock(side_effect=KeyboardInterrupt))
        if killed:
            patch.setattr(uploads, "tidy_after_restore", Mock())
        backups.restore(database, tmp_path / "backup.zip", replace=True)
    if killed:
        open_database(database.address).close()
    assert kept() == ["both.csv", "later.csv"]
    backups.restore(database, tmp_path / "backup.zip", replace=True)
    assert kept() == ["both.csv", "saved.csv"]


@pytest.mark.parametrize(
    ("given", "safe"),
    [
        ("Bericht für 2025 (final).csv", "Bericht für 2025 (final).csv"),
        ("../../up.csv", "up.csv"),
        ("C:\\Reports\\q1.csv", "q1.csv"),
        ("a\0b?\ud800.csv", "a_b__.csv"),
        ("..", "upload"),
        ("", "upload"),
        ("nul.csv", "_nul.csv"),
        ("年" * 300 + ".csv", "年" * 53 + "~" + "年" * 12 + ".csv"),
    ],
    ids=range(8),
)
def test_any_name_gives_a_file_in_the_uploads_folder(monkeypatch, tmp_path, given, safe):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path))
    path = uploads.path_for(given, b"1")
    uploads.keep(path, b"1")
    assert [it.relative_to(path.parent) for it in tmp_path.rglob("*") if it.is_file()] == [
        Path(safe)
    ]
