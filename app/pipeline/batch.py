"""Running many files' plans at once, and handing their outcomes over in order."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

from crossfoot.core.errors import CrossfootError, RefusedFileError
from crossfoot.pipeline.plan import Plan, Round
from crossfoot.pipeline.stages import Outcome
from crossfoot.pipeline.workers.steps import CancelledError, Packed, Reply, Runner, Step, pack

# Reading runs ahead of a slow file or a slow consumer, until it is past both of these.
_FILES_AHEAD_PER_SLOT = 2
_BYTES_AHEAD = 8 * 2**20
_SECONDS_TO_STOP = 5  # A cluster that doesn't answer mustn't hold up Ctrl-C.


class StoppedError(CrossfootError):
    """The pass was stopped from another thread."""


@dataclass(slots=True, eq=False)
class _Job:
    """A file that is begun and not yet handed over."""

    path: Path
    plan: Plan
    round: Round = field(default_factory=lambda: Round([], 0))
    started: int = 0  # how many of the round's steps
    results: dict[int, Packed[Any]] = field(default_factory=dict)
    share: float = 0
    outcome: Packed[Outcome] | None = None


class Batch:
    """One thread of its own makes every decision, so workers stay busy while the consumer is."""

    def __init__(self, paths: Sequence[Path], plan: Callable[[Path], Plan], runner: Runner) -> None:
        self.files_read = 0.0  # with a share of those under way
        self._paths, self._plan, self._runner = paths, plan, runner
        self._waiting = deque(paths)
        self._jobs: deque[_Job] = deque()
        self._active: list[_Job] = []  # those of them that have no outcome yet
        self._bytes_ahead = 0
        self._running: set[threading.Thread] = set()
        self._events: SimpleQueue[Callable[[], None]] = SimpleQueue()
        self._changed = threading.Condition()
        self._error: BaseException | None = None
        self._thread = threading.Thread(target=self._direct, name="crossfoot batch", daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self.stop()
        self._thread.join(_SECONDS_TO_STOP)

    def stop(self) -> None:
        self._fail(StoppedError("Reading was stopped."))

    def outcomes(self) -> Iterator[Outcome]:
        """An outcome for each path, in their order."""
        for path in self._paths:
            outcome = self._take().open()
            outcome.path = path
            yield outcome

    def _take(self) -> Packed[Outcome]:
        with self._changed:
            while not self._error:
                if self._jobs and (packed := self._jobs[0].outcome):
                    self._jobs.popleft()
                    self._events.put(partial(self._handed_over, len(packed.content)))
                    return packed
                self._changed.wait(timeout=0.2)  # Without one, Windows would deliver no Ctrl-C.
            raise self._error

    def _handed_over(self, size: int) -> None:
        self._bytes_ahead -= size

    def _fail(self, error: BaseException) -> None:
        with self._changed:
            self._error = self._error or error
            self._changed.notify_all()
        self._events.put(lambda: None)

    def _direct(self) -> None:
        try:
            while not self._error:
                while len(self._running) < self._runner.slots and (job := self._job_to_serve()):
                    self._start_step(job)
                self._events.get()()
        except BaseException as error:
            self._fail(error)
        for thread in self._running:
            thread.join()

    def _job_to_serve(self) -> _Job | None:
        """The earliest file comes first, so a new one begins only where a worker would idle."""
        for job in self._active:
            if job.started < len(job.round.steps):
                return job
        is_far_ahead = len(self._jobs) >= _FILES_AHEAD_PER_SLOT * self._runner.slots
        if not self._waiting or (is_far_ahead and self._bytes_ahead > _BYTES_AHEAD):
            return None
        path = self._waiting.popleft().absolute()  # A worker may outlast our working folder.
        job = _Job(path, self._plan(path))
        job.round = next(job.plan)
        self._active.append(job)
        self._jobs.append(job)
        return job

    def _start_step(self, job: _Job) -> None:
        arguments = job, job.started, job.round.steps[job.started]
        thread = threading.Thread(target=self._run_step, args=arguments, daemon=True)
        thread.start()
        self._running.add(thread)
        job.started += 1

    def _run_step(self, job: _Job, position: int, step: Step) -> None:
        try:
            reply = self._runner.run(step, lambda: bool(self._error or job.outcome))
            self._events.put(partial(self._receive, job, position, reply))
        except CancelledError:
            pass
        except BaseException as error:
            self._fail(error)
        self._events.put(partial(self._running.remove, threading.current_thread()))

    def _receive(self, job: _Job, position: int, reply: Reply) -> None:
        if job.outcome:  # Another of its steps has failed.
            return
        if isinstance(reply, RefusedFileError):
            self._refuse(job, reply)
            return
        job.results[position] = reply
        steps_left = len(job.round.steps) - len(job.results)
        self._set_share(job, job.share + (job.round.share - job.share) / (steps_left + 1))
        try:
            while len(job.results) == len(job.round.steps):
                job.round = job.plan.send([job.results[at] for at in range(len(job.results))])
                job.started, job.results = 0, {}
        except StopIteration as end:
            self._complete(job, end.value)
        except RefusedFileError as refusal:
            self._refuse(job, refusal)

    def _refuse(self, job: _Job, refusal: RefusedFileError) -> None:
        named = type(refusal)(job.path.name, refusal.cause)
        self._complete(job, pack(Outcome(job.path, refusal=named)))

    def _complete(self, job: _Job, outcome: Packed[Outcome]) -> None:
        job.plan.close()
        job.round, job.results = Round([], 1), {}
        self._set_share(job, 1)
        self._active.remove(job)
        self._runner.release(job.path)
        self._bytes_ahead += len(outcome.content)
        with self._changed:
            job.outcome = outcome
            self._changed.notify_all()

    def _set_share(self, job: _Job, share: float) -> None:
        self.files_read += share - job.share
        job.share = share
