"""`db backup` and `db restore`."""

import json
import shutil
import subprocess
import sys
import zipfile
from dataclasses import replace

import pytest
from click.testing import CliRunner
from graph_reading import run_cypher, snapshot
from sample_files import MISPRINTED_SALES, SALES, interchange_line, write

from crossfoot.cli.main import main
from crossfoot.core.errors import DatabaseError, UsageError
from crossfoot.graph.database import Database
from crossfoot.graph.records import backup, decisions, formulas, staging
from crossfoot.graph.schema import versioning
from crossfoot.library import uploads
from crossfoot.library.archive import BackupFile

PAPER = interchange_line(
    "paper \N{SNOWMAN}",
    [("Method", "Harbour"), ("AshNet", "70.1"), ("ElmNet", "65.0"), ("Oak-Net", "50.5")],
    "Table 1: Accuracy of each method on the datasets.",
)
MANIFEST = "crossfoot-backup.json"


@pytest.fixture(scope="module")
def saved(address, tmp_path_factory):
    """A backup with one of everything, and the graph that it was made of."""
    folder = tmp_path_factory.mktemp("backups")
    upload = uploads.path_for("sälés.csv", MISPRINTED_SALES.encode())
    uploads.keep(upload, MISPRINTED_SALES.encode())
    seeds = write(folder / "seeds.csv", "role,name\nmethod,AshNet\n")

    def run(*arguments):
        return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    with Database(address) as database:
        run_cypher(database, "MATCH (node) DETACH DELETE node")
        run("ingest", write(folder / "a.jsonl", PAPER), upload, "--seeds", seeds, "--workers", 1)
        run("correct", "merge", "method", "ElmNet", "AshNet")
        (finding,) = database.read(formulas.read_findings)
        decisions.decide(database, finding.id, "dismissed", "Rounding")
        said = run("db", "backup", folder / "my store.zip").stderr
        assert "2 documents, 1 correction, 1 decision and your seeds" in said
        return folder / "my store.zip", snapshot(database)


@pytest.fixture
def other_graph(saved, database, crossfoot, tmp_path):
    crossfoot("ingest", write(tmp_path / "other.csv", SALES), "--workers", 1)
    return snapshot(database)


def rewritten(file, target, name, change):
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(target, "w") as copy:
        for member in source.namelist():
            content = source.read(member)
            copy.writestr(member, change(content) if member == name else content)
    return target


def with_manifest(**changes):
    return lambda content: json.dumps(json.loads(content) | changes)


def test_a_backup_gives_back_the_graph_and_the_uploads(saved, database, crossfoot):
    shutil.rmtree(uploads.folder())
    assert crossfoot("db", "restore", saved[0]).exit_code == 0
    assert snapshot(database) == saved[1]
    (upload,) = uploads.folder().glob("*/*")
    assert (upload.name, upload.read_text("utf-8")) == ("sälés.csv", MISPRINTED_SALES)


def test_a_graph_that_isnt_empty_is_replaced_only_on_a_yes(saved, other_graph, database, crossfoot):
    for answer in ("", "n\n"):
        refused = CliRunner().invoke(main, ["db", "restore", str(saved[0])], input=answer)
        assert refused.exit_code == 2
        assert "holds 1 document, and the backup 2 documents" in refused.stderr
        assert snapshot(database) == other_graph
    CliRunner().invoke(main, ["db", "restore", str(saved[0])], input="y\n")
    assert snapshot(database) == saved[1]


def test_foreign_nodes_stay_with_their_edges_and_are_in_no_backup(
    saved, database, crossfoot, tmp_path
):
    crossfoot("db", "restore", saved[0])
    mine = """MATCH (cell:Cell {value: 28934}) CREATE (:Document {id: 'mine'})-[:NOTES {n: 1}]->
        (cell)-[:SEE]->(:Cell {id: 'also mine'})"""
    run_cypher(database, mine)
    before = snapshot(database)
    crossfoot("db", "backup", tmp_path / "again.zip")
    assert crossfoot("db", "restore", tmp_path / "again.zip", "--yes").exit_code == 0
    assert snapshot(database) == before
    run_cypher(database, "MATCH (node) DETACH DELETE node")
    crossfoot("db", "restore", tmp_path / "again.zip")
    assert snapshot(database) == saved[1]


def test_a_damaged_or_newer_backup_changes_nothing(
    saved, other_graph, database, crossfoot, tmp_path
):
    content, file = saved[0].read_bytes(), tmp_path / "bad.zip"
    flipped = content[:500] + bytes([content[500] ^ 1]) + content[501:]
    changes = [
        (MANIFEST, with_manifest(format=versioning.SCHEMA_VERSION + 1), "newer crossfoot"),
        (MANIFEST, with_manifest(layout=2), "newer crossfoot"),
        (MANIFEST, with_manifest(uploads=["uploads/lost"]), "damaged"),
        (MANIFEST, lambda _: "[]", "damaged"),
        ("edges.jsonl", lambda it: it[: it.rindex(b"\n[")], "edges.jsonl isn't whole"),
        ("edges.jsonl", lambda it: it.replace(b'"document:', b'"gone:', 1), "leads to no node"),
        ("nodes.jsonl", lambda it: it.replace(b'"Cell"', b'""', 1), "no part of a graph"),
    ]
    bad = [(it, "damaged") for it in (b"", SALES.encode(), content[:-40], flipped)]
    bad += [(rewritten(saved[0], file, *it[:2]).read_bytes(), it[2]) for it in changes]
    for bad_content, words in bad:
        file.write_bytes(bad_content)
        refused = crossfoot("db", "restore", file, "--yes")
        assert refused.exit_code == 2
        assert f"{file}: " in refused.stderr
        assert words in refused.stderr
        assert snapshot(database) == other_graph


def test_a_restore_that_ends_after_any_transaction_leaves_one_graph_or_the_other(
    saved, other_graph, database, crossfoot, monkeypatch, tmp_path
):
    crossfoot("db", "backup", tmp_path / "other.zip")
    monkeypatch.setattr(staging, "NODES_PER_TRANSACTION", 10)
    real_write, allowed, outcomes = Database.write, [], []

    def write_while_allowed(self, work):
        if not allowed:
            raise KeyboardInterrupt  # Nothing is cleaned up after this, as after a kill.
        allowed.pop()
        return real_write(self, work)

    for transactions in range(100):
        allowed[:] = range(transactions)
        with monkeypatch.context() as patch:
            patch.setattr(Database, "write", write_while_allowed)
            if crossfoot("db", "restore", saved[0], "--yes").exit_code == 0:
                break
        listed = len(json.loads(crossfoot("documents", "--json").stdout))
        assert snapshot(database) == (other_graph if listed == 1 else saved[1])
        outcomes.append(listed)
        if listed == 2:
            crossfoot("db", "restore", tmp_path / "other.zip", "--yes")
    assert outcomes == sorted(outcomes)
    assert min(outcomes.count(1), outcomes.count(2)) > 3
    assert snapshot(database) == saved[1]


def test_of_two_restores_at_once_the_later_one_has_the_graph(
    saved, other_graph, database, crossfoot, tmp_path
):
    crossfoot("db", "backup", tmp_path / "other.zip")
    dump = BackupFile(tmp_path / "other.zip").dump(lambda _: None)

    def edges_after_another_restore():
        assert crossfoot("db", "restore", saved[0], "--yes").exit_code == 0
        yield from dump.edges

    with pytest.raises(DatabaseError, match="has begun a restore"):
        backup.stage(database, replace(dump, edges=edges_after_another_restore()), replace=True)
    assert snapshot(database) == saved[1]


def test_a_document_that_comes_during_a_restore_is_not_replaced_unasked(
    saved, database, crossfoot, tmp_path
):
    dump = BackupFile(saved[0]).dump(lambda _: None)

    def edges_after_an_ingest():
        crossfoot("ingest", write(tmp_path / "late.csv", SALES), "--workers", 1)
        yield from dump.edges

    with pytest.raises(UsageError, match="no longer empty"):
        backup.stage(database, replace(dump, edges=edges_after_an_ingest()), replace=False)
    assert [row["source"] for row in database.rows("documents")] == ["late.csv"]
    assert run_cypher(database, "MATCH (it:CrossfootStaged) RETURN it") == []


def test_a_backup_of_an_older_format_is_migrated(saved, database, crossfoot, tmp_path):
    older = rewritten(saved[0], tmp_path / "older.zip", MANIFEST, with_manifest(format=1))
    assert "from format 1 to format 2" in crossfoot("db", "restore", older).stderr
    assert versioning.read_state(database)["version"] == versioning.SCHEMA_VERSION


def test_a_backup_replaces_no_other_file(database, crossfoot, tmp_path):
    refused = crossfoot("db", "backup", write(tmp_path / "sales.csv", SALES))
    assert (refused.exit_code, (tmp_path / "sales.csv").read_text()) == (2, SALES)
    for target in (tmp_path / "absent" / "a.zip", tmp_path / ("long" * 100)):
        assert "can't be written" in crossfoot("db", "backup", target).stderr


def test_a_backup_goes_through_a_link_and_may_replace_an_empty_file(database, crossfoot, tmp_path):
    (link := tmp_path / "latest.zip").symlink_to(write(tmp_path / "on another disk", ""))
    assert crossfoot("db", "backup", link).exit_code == 0
    assert link.is_symlink()
    assert zipfile.is_zipfile(tmp_path / "on another disk")


def test_a_backup_that_the_disk_cant_hold_leaves_the_earlier_one(
    saved, other_graph, crossfoot, tmp_path
):
    (folder := tmp_path / "backups").mkdir()
    file = shutil.copy(saved[0], folder / "backup.zip")
    limited = (
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500)); "
        "from crossfoot.cli.main import main; main()"
    )
    command = [sys.executable, "-B", "-c", limited, "db", "backup", file]
    failed = subprocess.run(command, capture_output=True, text=True)
    assert failed.returncode == 2
    assert failed.stderr.endswith(f"The backup {file} can't be written: File too large.\n")
    assert [it.read_bytes() for it in folder.iterdir()] == [saved[0].read_bytes()]
    assert "Backed up 1 document" in crossfoot("db", "backup", file).stderr
