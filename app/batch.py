"""Running the pipeline on many files, in worker processes where the caller wants them."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from pathlib import Path

from crossfoot.core.errors import RefusedFileError
from crossfoot.pipeline import Options, Outcome, process

# Enough queued to keep workers busy behind one slow file, but not a whole corpus in memory.
_FILES_AHEAD_PER_WORKER = 4
_MOST_DEFAULT_WORKERS = 8


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_DEFAULT_WORKERS)


def process_all(paths: Sequence[Path], options: Options, workers: int) -> Iterator[Outcome]:
    """An outcome for each path, in their order."""
    workers = min(workers, len(paths))
    if workers <= 1:
        for path in paths:
            yield process(path, options)
        return
    waiting = deque(paths)
    while waiting:
        try:
            yield from _process_in_pool(waiting, options, workers)
        except BrokenProcessPool:
            # Any file under way may be the cause, so the first of them runs alone.
            yield _process_alone(waiting.popleft(), options)


def _process_in_pool(waiting: deque[Path], options: Options, workers: int) -> Iterator[Outcome]:
    """Takes a path off `waiting` only when its outcome is in hand."""
    with _pool(workers) as pool:
        started: deque[Future[Outcome]] = deque()
        while waiting:
            while len(started) < min(len(waiting), workers * _FILES_AHEAD_PER_WORKER):
                started.append(pool.submit(process, waiting[len(started)], options))
            outcome = started.popleft().result()
            waiting.popleft()
            yield outcome


def _process_alone(path: Path, options: Options) -> Outcome:
    try:
        with _pool(1) as pool:
            return pool.submit(process, path, options).result()
    except BrokenProcessPool:
        cause = "its reader crashed, so it is damaged or too large for this machine's memory"
        return Outcome(path, refusal=RefusedFileError(path.name, cause))


@contextmanager
def _pool(workers: int) -> Iterator[ProcessPoolExecutor]:
    # Forking would copy the threads of the progress bar and the database driver.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(workers, context, initializer=_leave_interrupts_to_the_parent)
    try:
        yield pool
    except BaseException:
        # Before Python 3.14 there is no public way to stop workers in the middle of a file.
        for worker in list((pool._processes or {}).values()):
            worker.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
