import os
import re
import shutil
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from dask_cluster import Cluster
from graph_reading import run_cypher, snapshot
from sample_files import EXAMPLES, SALES, write
from worker_files import has_ended, stuck_reader, wait_for, write_endless_pdf, write_long_report

from crossfoot.core.errors import UsageError
from crossfoot.graph.schema import versioning
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options
from crossfoot.pipeline.workers import cluster as runner
from crossfoot.pipeline.workers.steps import Step

CLIENT = """\
import sys
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options
reading = Reading(Options(tables_only=True), scheduler=sys.argv[1])
print(*(document.source for document in reading.documents(list_files(sys.argv[2:]))))
"""


@pytest.fixture(scope="module")
def without_crossfoot(tmp_path_factory):
    """Variables under which it can't be imported."""
    shadow = tmp_path_factory.mktemp("shadow") / "crossfoot.py"
    return {"PYTHONPATH": str(write(shadow, "raise ModuleNotFoundError").parent)}


@pytest.fixture(scope="module")
def cluster(tmp_path_factory, without_crossfoot):
    with Cluster(tmp_path_factory.mktemp("cluster"), **without_crossfoot) as started:
        started.add_worker()
        yield started


@pytest.fixture
def sales(tmp_path):
    return write(tmp_path / "sales.csv", SALES)


def reading_on(cluster, **options):
    return Reading(Options(tables_only=True), scheduler=cluster.address, **options)


def read(reading, *paths):
    return [document.source for document in reading.documents(list_files(paths))]


def test_a_worker_killed_midway_leaves_the_graph_of_a_local_run(
    cluster, database, crossfoot, tmp_path
):
    folder = shutil.copytree(EXAMPLES, tmp_path / "résumés of 2025")
    write_long_report(folder / "a-long.pdf", pages=90, encrypt="sesame")
    assert crossfoot("ingest", folder, "--password", "sesame").exit_code == 0
    expected = snapshot(database)
    run_cypher(database, "MATCH (node) DETACH DELETE node")
    versioning.set_up(database)
    doomed = cluster.add_worker()
    assert cluster.hosts_listened_on() == {"127.0.0.1"}

    def kill_it_in_a_step():
        wait_for(psutil.Process(doomed.pid).children)
        doomed.kill()

    with ThreadPoolExecutor() as pool:
        killing = pool.submit(kill_it_in_a_step)
        result = crossfoot("ingest", folder, "--password", "sesame", "--scheduler", cluster.address)
    assert (killing.exception(), result.exit_code) == (None, 0)
    assert snapshot(database) == expected


def test_a_worker_reads_a_copy_and_drops_the_step_when_the_client_stops(cluster, tmp_path):
    reading, endless = reading_on(cluster), write_endless_pdf(tmp_path / "endless.pdf")
    with ThreadPoolExecutor() as pool:
        pool.submit(read, reading, endless)
        try:
            reader = stuck_reader("endless.pdf", cluster.processes[1].pid)
            opened = [file.path for file in reader.open_files() if file.path.endswith(".pdf")]
        finally:
            reading.stop()
    assert [Path(path).is_relative_to(cluster.folder) for path in opened] == [True]
    wait_for(lambda: has_ended(reader) and not list(cluster.folder.rglob("endless.pdf")))


def test_a_hang_costs_one_file_and_no_worker(cluster, tmp_path, sales):
    reading = reading_on(cluster, time_limit=2)
    assert read(reading, write_endless_pdf(tmp_path / "endless.pdf")) == []
    assert ["given up" in refusal.cause for refusal in reading.refusals.values()] == [True]
    assert read(reading_on(cluster), sales) == ["sales.csv"]


def test_a_worker_that_joins_is_used_however_quick_the_steps(cluster, monkeypatch):
    monkeypatch.setattr(runner, "_TICK_SECONDS", 600)
    with runner.connect(cluster.address) as running:
        slots, newcomer = running.slots, cluster.add_worker()
        try:
            step = Step(os.getpid, (), 120)
            wait_for(lambda: running.run(step, lambda: False) and running.slots > slots)
        finally:
            newcomer.terminate()
            newcomer.wait()


def test_an_unfit_cluster_is_named(tmp_path, sales, without_crossfoot):
    write(tmp_path / "old" / "crossfoot-0.0.1.dist-info" / "METADATA", "Version: 0.0.1\n")
    with Cluster(tmp_path / "cluster") as cluster:
        with pytest.raises(UsageError, match="has no workers"):
            read(reading_on(cluster), sales)
        for variables, message in [
            (without_crossfoot, "has no crossfoot"),
            ({"PYTHONPATH": str(tmp_path / "old")}, r"has crossfoot 0\.0\.1; install"),
            ({"CROSSFOOT_WEIGHTS": str(sales)}, "has other weights"),
        ]:
            worker = cluster.add_worker(**variables)
            with pytest.raises(UsageError, match=message):
                read(reading_on(cluster), sales)
            worker.terminate()
            worker.wait()


def test_losing_the_workers_or_the_scheduler_ends_the_pass(tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "_SECONDS_WITHOUT_WORKERS", 0)
    endless = write_endless_pdf(tmp_path / "endless.pdf")
    with Cluster(tmp_path / "cluster") as cluster, ThreadPoolExecutor() as pool:
        for victim, message in [(None, "lost all its workers"), (cluster.scheduler, "failed")]:
            worker = cluster.add_worker()
            passing = pool.submit(read, reading_on(cluster), endless)
            stuck_reader("endless.pdf", worker.pid)
            (victim or worker).kill()
            with pytest.raises(UsageError, match=message):
                passing.result()


def test_the_documented_tls_settings_work_and_shut_others_out(tmp_path, sales, monkeypatch):
    page = (Path(__file__).parents[4] / "docs" / "guide" / "cluster.md").read_text("utf-8")
    script = re.search(r"```sh\n(openssl .*?)```", page, re.DOTALL)[1]
    shell = subprocess.run(["sh", "-ec", script + "env"], cwd=tmp_path, capture_output=True)
    variables = dict(re.findall(r"^(DASK_\w+)=(.*)", shell.stdout.decode(), re.MULTILINE))
    monkeypatch.setattr(runner, "_SECONDS_TO_CONNECT", 2)
    with Cluster(tmp_path / "cluster", "tls", **variables) as cluster:
        cluster.add_worker(**variables)
        with pytest.raises(UsageError, match="can't be reached"):
            read(reading_on(cluster), sales)
        client = subprocess.run(
            [sys.executable, "-c", CLIENT, cluster.address, sales],
            env=os.environ | variables,
            capture_output=True,
            text=True,
        )
    assert (client.stdout, client.stderr) == ("sales.csv\n", "")


def test_an_unreachable_scheduler_is_named(sales, monkeypatch):
    monkeypatch.setattr(runner, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(UsageError, match=f"{address} can't be reached"):
            read(Reading(Options(), scheduler=address), sales)


def test_without_dask_the_extra_is_named(sales, monkeypatch):
    monkeypatch.delitem(sys.modules, runner.__name__)
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(UsageError, match=r"crossfoot\[cluster\]"):
        read(Reading(Options(), scheduler="tcp://127.0.0.1:1"), sales)
