"""Ingesting in the background, one batch after another, for a caller that only looks in."""

import hashlib
import threading
import traceback
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from crossfoot.api.graph import Graph
from crossfoot.core.errors import CrossfootError
from crossfoot.core.formulas import Rounding
from crossfoot.core.rows import Row, Rows
from crossfoot.library import page_images
from crossfoot.pipeline.batch import StoppedError
from crossfoot.pipeline.inputs import list_files
from crossfoot.pipeline.reading import Reading
from crossfoot.pipeline.stages import Options

Upload = tuple[str, bytes]


@dataclass(slots=True, eq=False)
class Submission:
    given: Sequence[Upload] | Path
    reading: Reading
    stopped: bool = False


@dataclass(slots=True)
class IngestQueue:
    """Every attribute is replaced rather than changed, so any thread may read it."""

    waiting: tuple[Submission, ...] = ()  # the first is being read
    outcomes: tuple[Row, ...] = ()  # as `Graph.ingest` gives them
    errors: tuple[str, ...] = ()
    locked: tuple[Upload, ...] = ()  # PDFs that were refused for want of their password
    _lock: threading.Lock = field(default_factory=threading.Lock)
    _thread: ThreadPoolExecutor = field(default_factory=lambda: ThreadPoolExecutor(1))

    def add(
        self,
        graph: Graph,
        given: Sequence[Upload] | Path,
        password: str | None = None,
        rounding: Rounding | None = None,
    ) -> None:
        batch = Submission(given, Reading(Options(password, rounding=rounding), workers=None))
        with self._lock:
            self.waiting += (batch,)
        self._thread.submit(self._run, graph, batch)

    def unlock(self, graph: Graph, password: str, rounding: Rounding | None = None) -> list[str]:
        """Tries the locked files again. Returns their hashes."""
        with self._lock:
            locked, self.locked = self.locked, ()
            self.outcomes = tuple(row for row in self.outcomes if not wants_password(row))
        self.add(graph, locked, password, rounding)
        return [_hash(content) for _, content in locked]

    def stop(self) -> None:
        """What has been stored stays."""
        for batch in self.waiting:
            batch.stopped = True
            batch.reading.stop()

    def clear(self) -> None:
        with self._lock:
            self.outcomes, self.errors, self.locked = (), (), ()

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
        # An upload is kept in a folder that is named for its hash.
        locked = {Path(row["path"]).parent.name for row in rows if wants_password(row)}
        given = () if isinstance(batch.given, Path) or not locked else batch.given
        with self._lock:
            self.outcomes += tuple(rows)
            self.errors += (error,) if error and error not in self.errors else ()
            self.locked += tuple(it for it in given if _hash(it[1]) in locked)
            self.waiting = tuple(it for it in self.waiting if it is not batch)


def wants_password(outcome: Row) -> bool:
    return outcome["status"] == "refused" and page_images.wants_password(outcome["note"])


def _ingest(graph: Graph, batch: Submission) -> Rows:
    if batch.stopped:
        raise StoppedError
    if isinstance(batch.given, Path):
        return graph.ingest(list_files([batch.given]), batch.reading)
    return graph.ingest_uploads(batch.given, batch.reading)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
