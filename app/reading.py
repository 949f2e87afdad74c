"""A pass over the user's files that tells of everything that wasn't read."""

from collections.abc import Iterable, Iterator, Sequence

from crossfoot.batch import process_all
from crossfoot.core.documents import Document, UnreadPage
from crossfoot.core.errors import RefusedFileError, UnsupportedFileError
from crossfoot.files import InputFile
from crossfoot.pipeline import Options, Outcome
from crossfoot.terminal import counted, progress, say


class Reading:
    def __init__(self, options: Options, workers: int) -> None:
        self.options = options
        self.workers = workers
        self.refusals: dict[InputFile, RefusedFileError] = {}
        self.skipped = 0

    def outcomes(self, files: Sequence[InputFile]) -> Iterator[tuple[InputFile, Outcome]]:
        with progress("Reading", len(files)) as advance:
            outcomes = process_all([file.path for file in files], self.options, self.workers)
            for outcome, file in zip(outcomes, files, strict=True):
                self._account_for(file, outcome)
                yield file, outcome
                advance(1)

    def documents(self, files: Sequence[InputFile]) -> Iterator[Document]:
        for _, outcome in self.outcomes(files):
            yield from outcome.documents

    def refuse(self, file: InputFile, cause: str) -> None:
        self.refusals[file] = RefusedFileError(str(file.path), cause)
        say(str(self.refusals[file]))

    def _account_for(self, file: InputFile, outcome: Outcome) -> None:
        for document in outcome.documents:
            for warning in warnings_of(document):
                say(f"{document.source}: {warning}")
        if isinstance(outcome.refusal, UnsupportedFileError) and not file.named:
            self.skipped += 1
        elif outcome.refusal:
            self.refuse(file, outcome.refusal.cause)


def warnings_of(document: Document) -> Iterator[str]:
    yield from _unread(document.unread_pages)
    yield from document.warnings
    if not document.tables:
        yield "no table was found"
    for position, table in enumerate(document.tables):
        for warning in table.warnings:
            yield f"{name_table(position, table.page)}: {warning}"


def name_table(position: int, page: int | None) -> str:
    return f"table {position + 1}" + (f" (page {page})" if page else "")


def _unread(unread_pages: list[UnreadPage]) -> Iterator[str]:
    for reason in dict.fromkeys(unread.reason for unread in unread_pages):
        pages = [unread.page for unread in unread_pages if unread.reason == reason]
        yield f"{counted(len(pages), 'page')} unread ({reason}): {page_ranges(pages)}"


def page_ranges(pages: Iterable[int]) -> str:
    """[1, 2, 3, 7] gives "1-3, 7"."""
    runs: list[list[int]] = []
    for page in sorted(pages):
        if runs and page == runs[-1][1] + 1:
            runs[-1][1] = page
        else:
            runs.append([page, page])
    return ", ".join(f"{first}-{last}" if last > first else str(first) for first, last in runs)
