"""Ingesting in the background, one batch after another, for a caller that only looks in."""

import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from crossfoot.api.graph import Graph
from crossfoot.core.errors import CrossfootError
from crossfoot.core.formulas import Rounding
from crossfoot.core.grouping import group_by
from crossfoot.core.rows import Row, Rows
from crossfoot.library.outcomes import UNREAD, Intake, file_of
from crossfoot.pipeline.batch import StoppedError
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options

__all__ = ["UNREAD", "IngestQueue"]

Upload = tuple[str, bytes]


@dataclass(slots=True, eq=False)
class Submission:
    intake: Intake
    reading: Reading  # A password is here alone, and goes with it.
    stopped: bool = False


@dataclass(slots=True)
class IngestQueue:
    """Every attribute is replaced rather than changed, so any thread may read it.

    The files that weren't read are listed in the graph, where they outlast this process.
    """

    waiting: tuple[Submission, ...] = ()  # the first is being read
    outcomes: tuple[Row, ...] = ()  # of the files that were read, as `Graph.ingest` gives them
    errors: tuple[str, ...] = ()
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    def add(
        self,
        graph: Graph,
        given: Sequence[Upload] | Path,
        password: str | None = None,
        rounding: Rounding | None = None,
    ) -> None:
        if isinstance(given, Path):
            intake = graph.take_files(list_files([given]), rounding)
        else:
            intake = graph.take_uploads(given, rounding)
        self._submit(graph, intake, Options(password, rounding=rounding))

    def retry(
        self,
        graph: Graph,
        unread: Sequence[Row],
        password: str | None = None,
        rounding: Rounding | None = None,
    ) -> None:
        """Reads files of `Graph.outcomes`, by default with the rounding that each was given."""
        for chosen, rows in group_by(unread, lambda row: rounding or row["rounding"]).items():
            intake = graph.take_files([file_of(row) for row in rows], chosen)
            self._submit(graph, intake, Options(password, rounding=chosen))

    def _submit(self, graph: Graph, intake: Intake, options: Options) -> None:
        batch = Submission(intake, Reading(options, workers=None))
        with self._lock:
            self.waiting += (batch,)
        self._thread.submit(self._run, graph, batch)

    def stop(self) -> None:
        """What has been stored stays."""
        for batch in self.waiting:
            batch.stopped = True
            batch.reading.stop()

    def clear(self) -> None:
        with self._lock:
            self.outcomes, self.errors = (), ()

    def _run(self, graph: Graph, batch: Submission) -> None:
        rows, error = Rows([], []), None
        try:
            rows = _ingest(graph, batch)
        except StoppedError:
            error = "Stopped. The files that were finished are in the library."
        except CrossfootError as failure:
            error = str(failure)
        except Exception as failure:  # On this thread, nobody else would hear of it.
            traceback.print_exc()
            error = f"Reading failed: {failure!r}. The terminal has the details."
        with self._lock:
            self.outcomes += tuple(row for row in rows if row["status"] != "refused")
            self.errors += (error,) if error and error not in self.errors else ()
            self.waiting = tuple(it for it in self.waiting if it is not batch)


def _ingest(graph: Graph, batch: Submission) -> Rows:
    if batch.stopped:
        batch.intake.end()
        raise StoppedError
    return graph.ingest_taken(batch.intake, batch.reading)
