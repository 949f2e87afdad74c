"""A pass over the user's files that tells of everything that wasn't read."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from functools import partial

from crossfoot.core.display.wording import name_page, page_label_of
from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError, UnsupportedFileError, UsageError
from crossfoot.core.grouping import consecutive, group_by
from crossfoot.core.progress import Reporter
from crossfoot.core.resources import core_limit, memory_limit
from crossfoot.output import terminal
from crossfoot.output.terminal import counted
from crossfoot.pipeline.batch import Batch
from crossfoot.pipeline.inputs import InputFile
from crossfoot.pipeline.plan import plan
from crossfoot.pipeline.stages import Options, Outcome
from crossfoot.pipeline.workers.local import LocalRunner
from crossfoot.pipeline.workers.steps import Runner

_MOST_DEFAULT_WORKERS = 8
_BYTES_A_WORKER = 2**30  # with its share of what Neo4j and the parent take


@dataclass(frozen=True, slots=True)
class Progress:
    done: int  # files
    total: int
    share: float  # 0 to 1; it also moves within a large file
    current: str | None  # the name of the next file to be done


class Reading:
    """`progress` and `stop` are for any thread. The reporter is called on the consumer's alone."""

    def __init__(
        self,
        options: Options,
        workers: int | None = 1,
        *,
        time_limit: float | None = None,
        scheduler: str | None = None,
        reporter: Reporter = terminal,
    ) -> None:
        if workers is not None and not (isinstance(workers, int) and workers >= 1):
            raise UsageError(f"The number of workers must be 1 or more, not {workers!r}.")
        if time_limit is not None and not time_limit > 0:
            raise UsageError(f"The time limit must be over 0 seconds, not {time_limit!r}.")
        self.options = options
        self.workers = workers or _default_workers()
        self.time_limit = time_limit
        self.scheduler = scheduler
        self.reporter = reporter
        self.refusals: dict[InputFile, RefusedFileError] = {}
        self.skipped = 0
        self._files: Sequence[InputFile] = []
        self._done = 0
        self._batch: Batch | None = None
        self._is_stopped = False

    @property
    def progress(self) -> Progress:
        files, done, batch = self._files, self._done, self._batch
        share = min(batch.files_read / len(files), 1) if batch and files else 0
        current = files[done].path.name if done < len(files) else None
        return Progress(done, len(files), round(share, 6), current)

    def stop(self) -> None:
        """Ends the steps under way, and has `outcomes` raise StoppedError."""
        self._is_stopped = True
        if self._batch:
            self._batch.stop()

    def outcomes(
        self, files: Sequence[InputFile]
    ) -> Generator[tuple[InputFile, Outcome], None, None]:
        """Each file with its outcome, in order. Reading goes on while the caller works."""
        if not files:
            return
        self._batch, self._files, self._done = None, files, 0
        make_plan = partial(plan, options=self.options, time_limit=self.time_limit)
        with (
            self._runner() as runner,
            self.reporter.progress("Reading", len(files)) as advance,
            Batch([file.path for file in files], make_plan, runner) as self._batch,
        ):
            if self._is_stopped:
                self._batch.stop()
            for file, outcome in zip(files, self._batch.outcomes(), strict=True):
                self._account_for(file, outcome)
                yield file, outcome
                self._done += 1
                advance(1)

    def _runner(self) -> AbstractContextManager[Runner]:
        if self.scheduler is None:
            return nullcontext(LocalRunner(self.workers))
        from crossfoot.pipeline.workers.cluster import connect

        return connect(self.scheduler)

    def documents(self, files: Sequence[InputFile]) -> Iterator[Document]:
        for _, outcome in self.outcomes(files):
            yield from outcome.documents

    def refuse(self, file: InputFile, cause: str) -> None:
        self.refusals[file] = RefusedFileError(str(file.path), cause)
        self.reporter.say(str(self.refusals[file]))

    def _account_for(self, file: InputFile, outcome: Outcome) -> None:
        for document in outcome.documents:
            for warning in warnings_of(document):
                self.reporter.say(f"{document.source}: {warning}")
        if isinstance(outcome.refusal, UnsupportedFileError) and not file.named:
            self.skipped += 1
        elif outcome.refusal:
            self.refuse(file, outcome.refusal.cause)


def _default_workers() -> int:
    by_memory = max(1, round(memory_limit() / _BYTES_A_WORKER))
    return min(core_limit(), by_memory, _MOST_DEFAULT_WORKERS)


def warnings_of(document: Document) -> Iterator[str]:
    for reason, unread in group_by(document.unread_pages, lambda it: it.reason).items():
        pages = page_ranges(it.page for it in unread)
        yield f"{counted(len(unread), 'page')} unread ({reason}): {pages}"
    yield from document.warnings
    if not document.tables:
        yield "no table was found"
    for position, table in enumerate(document.tables):
        label = page_label_of(table.page, document.page_labels)
        for warning in table.warnings:
            yield f"{name_table(position, table.page, label)}: {warning}"


def name_table(position: int, page: int | None, label: str | None) -> str:
    name = f"table {position + 1}"
    if label:
        return f"{name}, {name_page(page, label)}"
    return f"{name} (page {page})" if page else name


def page_ranges(pages: Iterable[int]) -> str:
    """[1, 2, 3, 7] gives "1-3, 7"."""
    return ", ".join(f"{it[0]}-{it[-1]}" if it[1:] else str(it[0]) for it in consecutive(pages))
