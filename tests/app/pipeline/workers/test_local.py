import os
import signal
import subprocess
import sys
import time

import psutil
import pytest
from sample_files import SALES, write
from worker_files import has_ended, stuck_reader, wait_for, write_endless_pdf

from crossfoot.core.errors import CrossfootError
from crossfoot.model.formulas.network.weights import VARIABLE, load_network, weights_in_use
from crossfoot.pipeline.stages import load_models
from crossfoot.pipeline.workers import local
from crossfoot.pipeline.workers.steps import Step


def run(function, *arguments, seconds=120):
    return local.run_in_child(Step(function, arguments, seconds), lambda: False)


def test_a_worker_is_kept_for_the_next_step():
    assert run(os.getpid).open() == run(os.getpid).open() != os.getpid()


def test_a_worker_that_died_while_idle_costs_nothing():
    psutil.Process(run(os.getpid).open()).kill()
    assert run(len, "four").open() == 4


@pytest.mark.parametrize(("limit", "value"), [("_IDLE_SECONDS", 0.05), ("_STEPS_PER_WORKER", 1)])
def test_a_worker_retires(monkeypatch, limit, value):
    local.end_workers()
    monkeypatch.setattr(local, limit, value)
    worker = run(os.getpid).open()
    wait_for(lambda: not psutil.pid_exists(worker))
    assert run(len, "four").open() == 4


def test_a_crash_a_hang_and_a_fault_each_give_their_cause():
    assert "crashed" in run(os._exit, 1).cause
    assert "given up after 0.2 s" in run(time.sleep, 3600, seconds=0.2).cause
    assert "a bug worth reporting (ZeroDivisionError" in run(divmod, 1, 0).cause


def test_a_worker_that_fills_the_memory_is_ended(monkeypatch):
    monkeypatch.setattr(local, "_MOST_MEMORY", 1e-6)
    assert "memory" in run(time.sleep, 3600).cause


def test_other_weights_get_another_worker(monkeypatch, tmp_path):
    run(os.getpid)
    monkeypatch.setenv(VARIABLE, str(tmp_path / "own.weights"))
    assert run(weights_in_use).open() == tmp_path / "own.weights"
    assert run(load_network, weights_in_use()).cause.startswith("The weights")


def test_the_network_loads_without_a_telemetry_store():
    assert run(load_models).open() is None
    worker = psutil.Process(run(os.getpid).open())
    assert [file.path for file in worker.open_files() if "onnxruntime.db" in file.path] == []


def test_what_a_library_prints_garbles_no_reply():
    assert run(os.write, 1, b"noise").open() == 5


def test_no_file_is_blamed_when_workers_cant_start(monkeypatch, tmp_path):
    local.end_workers()
    monkeypatch.setattr(sys, "executable", str(tmp_path / "python"))
    with pytest.raises(CrossfootError, match="can't be started"):
        run(len, "four")


def test_a_daemonic_process_can_have_workers():
    """As a worker of `multiprocessing.Pool` is, and one of Dask."""
    script = """\
import multiprocessing
from crossfoot.pipeline.workers.local import Step, run_in_child
multiprocessing.current_process().daemon = True
print(run_in_child(Step(len, ("four",), 120), lambda: False).open())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "4\n"


def test_a_script_needs_no_main_guard(tmp_path):
    write(tmp_path / "sales.csv", SALES)
    write(tmp_path / "later" / "costs.csv", SALES)
    script = """\
import os, crossfoot
print(crossfoot.extract("sales.csv", tables_only=True, workers=2)[0].source)
os.chdir("later")
print(crossfoot.extract("costs.csv", tables_only=True, workers=2)[0].source)
"""
    command = [sys.executable, write(tmp_path / "script.py", script)]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("sales.csv\ncosts.csv\n", "")


@pytest.mark.parametrize(("sent", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_no_worker_outlives_the_command(tmp_path, sent, code):
    files = write_endless_pdf(tmp_path / "endless.pdf"), write(tmp_path / "sales.csv", SALES)
    with subprocess.Popen(
        [sys.executable, "-m", "crossfoot", "extract", *files, "--tables-only", "--workers", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        # A shell has its background jobs ignore Ctrl-C, and we may be one.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as command:
        stuck_reader("endless.pdf", command.pid)
        workers = psutil.Process(command.pid).children()
        os.killpg(command.pid, sent)
        _, said = command.communicate(timeout=120)
    assert (command.returncode, len(workers)) == (code, 2)
    assert said == (b"Interrupted.\n" if sent == signal.SIGINT else b"")
    wait_for(lambda: all(map(has_ended, workers)))
