import json
import subprocess
import sys

import pytest
from graph_reading import run_cypher
from sample_files import MISPRINTED_SALES, SALES, write

from crossfoot import connect
from crossfoot.core.errors import UsageError
from crossfoot.library import backups, documents, outcomes, uploads
from crossfoot.library.outcomes import Intake
from crossfoot.pipeline.batch import StoppedError
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options


def statuses(database):
    return {row["source"]: row["status"] for row in outcomes.listed(database)}


def test_a_refused_file_is_listed_and_counted_until_it_is_read_or_cleared(
    database, crossfoot, tmp_path
):
    for name, text in (("a.csv", SALES), ("b.csv", ""), ("c.csv", ""), ("song.mp3", "\0\1")):
        write(tmp_path / name, text)
    crossfoot("ingest", tmp_path, "--workers", 1)
    listed = json.loads(crossfoot("unread", "--json").stdout)
    assert [(it["source"], "empty" in it["note"]) for it in listed] == [
        ("b.csv", True),
        ("c.csv", True),
    ]
    checked = crossfoot("check")
    assert (checked.exit_code, "not checked: 2 files" in checked.stdout) == (0, True)
    with connect() as store:
        store.ingest(write(tmp_path / "b.csv", MISPRINTED_SALES))
        assert list(store.unread()["source"]) == ["c.csv"]
        assert store.check().attrs["unread_files"] == 1
        with pytest.raises(UsageError, match="No unread file"):
            store.clear_unread("b.csv")
    assert "Cleared 1 " in crossfoot("unread", "--clear", "c.csv").stderr
    assert (statuses(database), (tmp_path / "c.csv").exists()) == ({}, True)


def test_a_stopped_batch_keeps_what_became_of_each_file(database, monkeypatch, tmp_path):
    texts = {"a.csv": SALES, "b.csv": SALES, "c.csv": "", "d.csv": MISPRINTED_SALES}
    files = list_files(write(tmp_path / name, text) for name, text in texts.items())
    reading = Reading(Options(), 1)
    refuse = reading.refuse
    monkeypatch.setattr(reading, "refuse", lambda *it: (refuse(*it), reading.stop()))
    with pytest.raises(StoppedError):
        documents.ingest(database, files, reading)
    assert list(statuses(database).values()) == ["added", "duplicate", "refused", "stopped"]
    documents.ingest(database, files, Reading(Options(), 1))
    assert statuses(database) == {"c.csv": "refused"}


def test_files_that_are_being_read_are_not_cleared_but_those_of_a_dead_process_are(
    database, monkeypatch, tmp_path
):
    monkeypatch.setenv("CROSSFOOT_HOME", str(tmp_path))
    (file,) = Intake.of_uploads(database, [("a.csv", SALES.encode())], None).files
    assert (outcomes.clear(database), statuses(database)) == (0, {"a.csv": "reading"})
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as other:
        batch = f"{other.pid} {outcomes._start_of(other.pid)} 0"
        run_cypher(database, "MATCH (it:Outcome) SET it.batch = $batch", batch=batch)
        assert statuses(database) == {"a.csv": "reading"}
        other.kill()
    uploads.release_unused(database)
    assert (statuses(database), file.path.exists()) == ({"a.csv": "stopped"}, True)
    assert "1 unread file" in backups.describe(backups.contents(database))
    assert (outcomes.clear(database), file.path.exists()) == (1, False)


def test_a_file_is_no_longer_unread_once_its_bytes_are_read_from_elsewhere(
    database, crossfoot, tmp_path
):
    given = [("a.csv", SALES.encode()), ("b.csv", MISPRINTED_SALES.encode())]
    Intake.of_uploads(database, given, None).end()
    files = list_files([write(tmp_path / "b.csv", SALES)])
    documents.ingest(database, files, Reading(Options(), 1))
    assert statuses(database) == {"b.csv": "stopped"}
    assert "the uploaded b.csv" in crossfoot("unread").stdout
    outcomes.clear(database)
