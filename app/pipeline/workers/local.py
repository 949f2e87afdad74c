"""Running steps in child processes, where a crash or a hang costs nothing but the step.

They are started as programs of their own. multiprocessing would run the caller's script again or
copy its threads, and its pools can neither end one worker nor say which task a dead one had.
loky and Pebble build on it, so they can't start a worker from a daemonic process.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from queue import Empty, SimpleQueue

from crossfoot.core.errors import CrossfootError, RefusedFileError
from crossfoot.core.resources import memory_limit
from crossfoot.pipeline.workers.steps import CancelledError, Packed, Reply, Step, pack

_GREETING = b"crossfoot is ready\n"
_PROGRAM = (
    "import sys; sys.path[:] = sys.argv[1:]; "
    f"from crossfoot.pipeline.workers.child import serve; serve({_GREETING!r})"
)
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_IDLE_SECONDS = 60  # A loop over `crossfoot.check` shouldn't load the models for every file.
_STEPS_PER_WORKER = 2000  # so that neither a cache nor a library's leak grows with the corpus
_TICK_SECONDS = 0.1
_MOST_MEMORY = 0.75  # of the limit; past it the system would swap, or kill what it chose
_SECONDS_UNWATCHED = 1  # A quick step doesn't wait for psutil to load.
_CRASHED = "its reader crashed, so it is damaged or too large for the machine's memory"

_lock = threading.Lock()
_living: set["_Worker"] = set()
_idle: list["_Worker"] = []


@dataclass(frozen=True, slots=True)
class LocalRunner:
    slots: int

    def run(self, step: Step, is_cancelled: Callable[[], bool]) -> Reply:
        return run_in_child(step, is_cancelled)

    def release(self, file: Path) -> None:
        """Children read the file itself, so there is no copy to drop."""


def run_in_child(step: Step, is_cancelled: Callable[[], bool]) -> Reply:
    """A first death may be no fault of the file's, so a new worker tries once more."""
    if reply := (_idle_worker() or _Worker()).run(step, is_cancelled):
        return reply
    second = _Worker()
    if reply := second.run(step, is_cancelled):
        return reply
    if not second.has_started:
        raise CrossfootError(f"A worker process can't be started with {sys.executable}.")
    return RefusedFileError("", _CRASHED)


def _idle_worker() -> "_Worker | None":
    weights = _own_weights()
    with _lock:
        worker = next((it for it in reversed(_idle) if it.weights == weights), None)
        if worker:
            _idle.remove(worker)
    return worker


def _own_weights() -> tuple[Path, int] | None:
    """A worker keeps those that it began with, while its parent may choose or train others."""
    if not (chosen := os.environ.get("CROSSFOOT_WEIGHTS")):
        return None
    path = Path(chosen).expanduser().absolute()
    return path, path.stat().st_mtime_ns if path.exists() else 0


class _OverLimitError(Exception):
    """A step took too much time or memory. The message is the cause of the file's refusal."""


class _Worker:
    """A child process, and the thread that talks to it and lives as long as it does."""

    def __init__(self) -> None:
        self.has_started = False
        self.weights = _own_weights()
        self._steps_left = _STEPS_PER_WORKER
        self._requests: SimpleQueue[Packed[Step] | None] = SimpleQueue()
        self._replies: SimpleQueue[Reply | None] = SimpleQueue()
        self._process: subprocess.Popen[bytes] | None = None
        self._launched = threading.Event()
        self._thread = threading.Thread(
            target=self._supervise, name="crossfoot worker", daemon=True
        )
        self._thread.start()

    def run(self, step: Step, is_cancelled: Callable[[], bool]) -> Reply | None:
        """The step's reply, or None if the process died."""
        try:
            self._requests.put(pack(step))
            reply = self._wait(step.seconds, is_cancelled)
        except _OverLimitError as error:
            self.end()
            return RefusedFileError("", str(error))
        except BaseException:
            self.end()
            raise
        self._steps_left -= 1
        if reply and self._steps_left:
            _idle.append(self)
        else:
            self.end()
        return reply

    def end(self) -> None:
        self._launched.wait()
        if self._process:
            self._process.kill()
        self._requests.put(None)
        self._thread.join(timeout=5)  # A process that waits for a lost disk can't even be killed.

    def _wait(self, seconds: float, is_cancelled: Callable[[], bool]) -> Reply | None:
        waited = 0.0
        while waited < seconds:
            if is_cancelled():
                raise CancelledError
            if waited > _SECONDS_UNWATCHED and self._share_of_memory() > _MOST_MEMORY:
                raise _OverLimitError("too large for the machine's memory")
            before = time.monotonic()
            with suppress(Empty):
                return self._replies.get(timeout=_TICK_SECONDS)
            waited += min(time.monotonic() - before, 1)  # A laptop's sleep doesn't count.
        raise _OverLimitError(f"it was given up after {seconds:g} s; --time-limit allows it longer")

    def _share_of_memory(self) -> float:
        import psutil

        if self._process:
            with suppress(psutil.Error):
                process = psutil.Process(self._process.pid)
                # There, a virtual environment's python only starts the real one.
                family = [process, *(process.children() if sys.platform == "win32" else [])]
                return sum(it.memory_info().rss for it in family) / memory_limit()
        return 0

    def _supervise(self) -> None:
        _living.add(self)
        try:
            # Linux ends the child with the thread that started it, so that must be this one.
            with suppress(OSError, EOFError, pickle.UnpicklingError), _launch() as self._process:
                self._launched.set()
                try:
                    self._converse(self._process)
                finally:
                    self._process.kill()
        finally:
            self._launched.set()
            self._replies.put(None)
            _living.discard(self)

    def _converse(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin and process.stdout
        self.has_started = any(line.endswith(_GREETING) for line in process.stdout)
        while self.has_started and self._relay(process):
            pass

    def _relay(self, process: "subprocess.Popen[bytes]") -> bool:
        """One step and its reply. False once the worker has been ended, or idle for too long."""
        assert process.stdin and process.stdout
        try:
            request = self._requests.get(timeout=_IDLE_SECONDS)
        except Empty:
            with _lock:
                if is_idle := self in _idle:
                    _idle.remove(self)
            return not is_idle
        if request:
            pickle.dump(request, process.stdin)
            process.stdin.flush()
            self._replies.put(pickle.load(process.stdout))
        return request is not None


def _launch() -> "subprocess.Popen[bytes]":
    """Out of the terminal's reach: Ctrl-C is for the parent, which then ends its workers."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    return subprocess.Popen(
        [sys.executable, "-c", _PROGRAM, *(str(Path(it).absolute()) for it in sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_THREAD,
        start_new_session=True,
        creationflags=flags,
    )


@atexit.register
def end_workers() -> None:
    with _lock:
        _idle.clear()
    for worker in list(_living):
        worker.end()


def _disown_workers() -> None:
    """A fork has its parent's pipes, but not the threads that attend them."""
    global _lock
    _lock = threading.Lock()
    _living.clear()
    _idle.clear()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_disown_workers)
