"""A store of a benchmark's own, and the cost of commands that run against it."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from crossfoot.api.server import open_database
from crossfoot.graph.database import Database
from crossfoot.graph.server.managed import ManagedServer

CROSSFOOT = (sys.executable, "-m", "crossfoot")


@contextmanager
def temporary_store() -> Iterator[tuple[Database, Path]]:
    """A new server that is already running, and a folder for files. Neither outlives the block."""
    for name in [name for name in os.environ if name.startswith("NEO4J_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder:
        os.environ["CROSSFOOT_HOME"] = str(Path(folder, "home"))
        # Commands run from compiled bytecode, as they do after pip has installed them.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(Path(folder, "bytecode"))
        try:
            with open_database() as database:
                yield database, Path(folder)
        finally:
            ManagedServer().stop()


def seconds_of(work: Callable[[], object], runs: int = 1) -> float:
    """The median wall time."""
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def run(*command: object) -> None:
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    # Among real files one may be refused, such as a PDF whose text is undecodable.
    if done.returncode and not (done.returncode == 2 and "refused" in done.stderr.lower()):
        sys.exit(done.stderr)


def seconds_and_megabytes(*command: object) -> tuple[float, float]:
    """The wall time, and the peak of the memory of the command and its workers together."""
    start, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as said:
        process = psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=said)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                peak = max(peak, sum(it.memory_info().rss for it in family))
            time.sleep(0.2)
        if process.returncode:
            said.seek(0)
            sys.exit(said.read())
    return time.perf_counter() - start, peak / 2**20
