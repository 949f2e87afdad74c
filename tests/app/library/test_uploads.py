from pathlib import Path

import pytest
from sample_files import MISPRINTED_SALES, SALES, write

from crossfoot.library import documents, uploads
from crossfoot.library.documents import ingest_uploads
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
    uploads.release(database, [str(own)])
    assert uploads.locate(str(own)) == own
    assert own.exists()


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
