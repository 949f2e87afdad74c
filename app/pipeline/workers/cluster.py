"""Running steps on a Dask cluster, whose workers are sent each file's bytes.

A Dask worker hands each step to a child process of its own, as this machine would. So a file that
crashes or hangs its reader costs the cluster no worker.
"""

import asyncio
import concurrent.futures
import hashlib
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import lru_cache
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeAlias, cast

from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.model.formulas.network.weights import VARIABLE, weights_in_use
from crossfoot.pipeline.workers.local import run_in_child
from crossfoot.pipeline.workers.steps import CancelledError, Packed, Reply, Step, pack

try:
    import dask.config
    import distributed
except ImportError as error:
    raise UsageError("--scheduler needs Dask: install crossfoot[cluster].") from error

_SECONDS_TO_CONNECT = 10
_SECONDS_TO_ANSWER = 120
_SECONDS_WITHOUT_WORKERS = 30  # in which Dask may start dead ones again
_SECONDS_BETWEEN_COUNTS = 1
_TICK_SECONDS = 0.2
_LOCAL_STEPS = 2

_Edition: TypeAlias = tuple[str | None, str | None]
"""What must be the same on all sides: the version of crossfoot, and the hash of its weights."""


class _Client(distributed.Client):
    def __del__(self) -> None:
        """Dask's closes it again, under a lock that the thread which collects it may hold."""


@contextmanager
def connect(address: str) -> Iterator["ClusterRunner"]:
    # Dask would warn of each large file, which we send on purpose.
    with dask.config.set({"distributed.admin.large-graph-warning-threshold": "1 TB"}):
        try:
            client = _Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except Exception as error:  # Dask has no error of its own for a bad address or for TLS.
            raise UsageError(
                f"The Dask scheduler at {address} can't be reached: {_cause(error)}"
            ) from error
        try:
            yield ClusterRunner(client, address)
        finally:
            with suppress(OSError):
                client.close(timeout=2)


class ClusterRunner:
    def __init__(self, client: distributed.Client, address: str) -> None:
        self._client, self._address = client, address
        self._probe = _edition_probe()
        self._edition = self._probe()
        self._task = _task(self._probe, self._edition)
        self._lock = threading.Lock()
        self._threads: dict[str, int] = {}  # of each worker that is known to have our edition
        self._load: Counter[str] = Counter()
        self._copies: dict[Path, distributed.Future[bytes]] = {}
        self._local_slots = threading.Semaphore(_LOCAL_STEPS)
        self._counted_at = time.monotonic()
        self._without_workers_since: float | None = None
        with self._naming_faults():
            self._count_workers()
        if not self._threads:
            raise UsageError(f"The Dask scheduler at {address} has no workers.")

    @property
    def slots(self) -> int:
        """A step waits behind each that runs, so that no worker idles while bytes travel."""
        return 2 * max(1, sum(self._threads.values()))

    def run(self, step: Step, is_cancelled: Callable[[], bool]) -> Reply:
        if step.is_local:
            with self._local_slots:
                return run_in_child(step, is_cancelled)
        try:
            with self._naming_faults(), self._least_busy_worker() as workers:
                future = self._client.submit(
                    self._task,
                    pack(replace(step, file=None)).content,
                    step.file and step.file.name,
                    step.file and self._copy_of(step.file),
                    pure=False,
                    workers=workers,
                    allow_other_workers=bool(workers),
                )
                return self._wait(future, is_cancelled)
        except RefusedFileError as refusal:
            return refusal

    def release(self, file: Path) -> None:
        self._copies.pop(file, None)

    def _copy_of(self, file: Path) -> "distributed.Future[bytes]":
        """A task rather than scattered data, so that it outlives the worker that holds it."""
        with self._lock:
            if (copy := self._copies.get(file)) is None:
                try:
                    content = file.read_bytes()
                except OSError as error:
                    raise RefusedFileError("", f"it can't be opened: {error.strerror}") from error
                copy = self._copies[file] = self._client.submit(bytes, content, pure=False)
            return copy

    @contextmanager
    def _least_busy_worker(self) -> Iterator[list[str] | None]:
        """Left to itself, Dask would queue all of a file's steps on the worker that holds it."""
        with self._lock:
            threads = self._threads
            chosen = sorted(threads, key=lambda worker: self._load[worker] / threads[worker])[:1]
            self._load.update(chosen)
        try:
            yield chosen or None
        finally:
            with self._lock:
                self._load.subtract(chosen)

    def _wait(self, future: "distributed.Future[Reply]", is_cancelled: Callable[[], bool]) -> Reply:
        async def fetch() -> Reply:
            return cast(Reply, await future)

        # `future.result` can block past its timeout, when the worker that holds it has died.
        loop = cast(Any, self._client.loop).asyncio_loop
        fetching = asyncio.run_coroutine_threadsafe(fetch(), loop)
        try:
            self._watch()  # Or a run of quick steps would never see a worker join.
            while not concurrent.futures.wait([fetching], _TICK_SECONDS).done:
                if is_cancelled():
                    raise CancelledError
                self._watch()
            return fetching.result()
        except distributed.KilledWorker:
            return RefusedFileError("", "one Dask worker after another died while it was read")
        finally:
            fetching.cancel()
            future.release()

    def _watch(self) -> None:
        with self._lock:
            if time.monotonic() - self._counted_at < _SECONDS_BETWEEN_COUNTS:
                return
            self._counted_at = time.monotonic()
        self._count_workers()
        if self._threads:
            self._without_workers_since = None
            return
        # From now, and not from the last count, which is long ago if the consumer held us up.
        since = self._without_workers_since = self._without_workers_since or time.monotonic()
        if time.monotonic() - since > _SECONDS_WITHOUT_WORKERS:
            raise UsageError(f"The Dask scheduler at {self._address} has lost all its workers.")

    def _count_workers(self) -> None:
        threads = self._client.nthreads(callback_timeout=_SECONDS_TO_ANSWER)
        if newcomers := sorted(threads.keys() - self._threads.keys()):
            # One that gives no answer has just died, or is asked again at the next count.
            editions = self._client.run(self._probe, workers=newcomers, on_error="ignore")
            for worker, theirs in editions.items():
                _check_edition(worker, theirs, self._edition)
            threads = {it: threads[it] for it in threads if it in self._threads or it in editions}
        self._threads = threads

    @contextmanager
    def _naming_faults(self) -> Iterator[None]:
        try:
            yield
        except (UsageError, RefusedFileError, CancelledError):
            raise
        except Exception as error:
            raise UsageError(
                f"The Dask cluster at {self._address} failed: {_cause(error)}"
            ) from error


def _check_edition(worker: str, theirs: _Edition, ours: _Edition) -> None:
    if theirs[0] != ours[0]:
        has = f"crossfoot {theirs[0]}" if theirs[0] else "no crossfoot"
        raise UsageError(
            f"The Dask worker at {worker} has {has}; install crossfoot {ours[0]} there."
        )
    if theirs[1] != ours[1]:
        raise UsageError(
            f"The Dask worker at {worker} has other weights than {weights_in_use()}; copy that "
            f"file there, and name it in {VARIABLE} when you start the worker."
        )


def hash_of_weights() -> str | None:
    try:
        return _hash(weights_in_use(), weights_in_use().stat().st_mtime_ns)
    except OSError:
        return None


@lru_cache(maxsize=1)
def _hash(path: Path, _changed_at: int) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _cause(error: BaseException) -> str:
    while error.__cause__:
        error = error.__cause__
    return str(error).strip().partition("\n")[0] or type(error).__name__


# Inner functions are sent whole, not by name. So the scheduler, which unpickles every task, needs
# no crossfoot, and a worker without it can say so.


def _edition_probe() -> Callable[[], _Edition]:
    def crossfoot_edition() -> "_Edition":
        try:
            from crossfoot.pipeline.workers.cluster import hash_of_weights

            return version("crossfoot"), hash_of_weights()
        except ImportError:
            return None, None

    return crossfoot_edition


def _task(probe: Callable[[], _Edition], ours: _Edition) -> Callable[..., Reply]:
    def crossfoot_step(step: bytes, name: str | None, content: bytes | None) -> "Reply":
        if probe() != ours:  # A worker may join and take a step between two counts.
            raise RuntimeError("a worker has no crossfoot, another version or other weights")
        from crossfoot.pipeline.workers.cluster import run_on_worker

        return run_on_worker(step, name, content)

    return crossfoot_step


def run_on_worker(packed: bytes, name: str | None, content: bytes | None) -> Reply:
    step: Step = Packed(packed).open()
    worker = distributed.get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def is_cancelled() -> bool:
        return task.state == "cancelled"

    if name is None or content is None:
        return run_in_child(step, is_cancelled)
    with TemporaryDirectory(dir=worker.local_directory, ignore_cleanup_errors=True) as folder:
        copy = Path(folder, name)
        copy.write_bytes(content)
        return run_in_child(replace(step, file=copy), is_cancelled)
