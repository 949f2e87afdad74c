"""Which library reads which page."""

from collections.abc import Generator, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path

from crossfoot.core.errors import RefusedFileError
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.pdf.backends import pdfium
from crossfoot.ingest.pdf.backends.refusals import DamagedFileError
from crossfoot.ingest.pdf.page.compose import DAMAGED, UNDECODABLE
from crossfoot.ingest.pdf.page.elements import Page

# The file is opened anew for each run, since pdfium keeps every stream that it has parsed.
PAGES_IN_A_RUN = 20


@dataclass(frozen=True, slots=True)
class Source:
    path: Path
    options: ReadOptions

    def runs(self) -> list[range]:
        """The pages, from 0. What a run gives depends on no other run."""
        count = self._count_pages()
        return [range(count)[at : at + PAGES_IN_A_RUN] for at in range(0, count, PAGES_IN_A_RUN)]

    def pages(self, run: range) -> Generator[Page, None, None]:
        if self.options.pdf_reader != "pdfplumber":
            pages = pdfium.read_pages(self.path, self.options.password, run)
            if self.options.pdf_reader == "pdfium":
                yield from pages
                return
            with suppress(DamagedFileError):  # raised on opening, so before the first page
                yield from _with_fallback(pages, self.path, self.options.password)
                return
        from crossfoot.ingest.pdf.backends import plumber

        with plumber.open_pages(self.path, self.options.password) as sources:
            yield from map(plumber.read_own_page, sources[run.start : run.stop])

    def page_labels(self) -> list[str]:
        """What a viewer shows for each page, such as "iv". Empty where those are just 1, 2, 3."""
        try:
            labels = pdfium.page_labels(self.path, self.options.password)
        except RefusedFileError:  # pdfplumber alone can open it.
            return []
        return labels if any(it not in ("", str(at)) for at, it in enumerate(labels, 1)) else []

    def _count_pages(self) -> int:
        if self.options.pdf_reader != "pdfplumber":
            try:
                return pdfium.count_pages(self.path, self.options.password)
            except DamagedFileError:
                if self.options.pdf_reader == "pdfium":
                    raise
        from crossfoot.ingest.pdf.backends import plumber

        with plumber.open_pages(self.path, self.options.password) as sources:
            return len(sources)


def read_pages(path: Path, password: str | None, backend: str) -> Iterator[Page]:
    source = Source(path, ReadOptions(password, backend))
    for run in source.runs():
        yield from source.pages(run)


def _with_fallback(pages: Iterator[Page], path: Path, password: str | None) -> Iterator[Page]:
    """pdfplumber tries the pages that pdfium couldn't read, and checks those in doubt."""
    worth_trying = {DAMAGED, UNDECODABLE}
    with ExitStack() as stack:
        sources = None
        for page in pages:
            is_doubted = not page.unread and (page.may_lack_signs or is_blank(page))
            if page.unread not in worth_trying and not is_doubted:
                yield page
                continue
            from crossfoot.ingest.pdf.backends import plumber

            if sources is None:
                try:
                    sources = stack.enter_context(plumber.open_pages(path, password))
                except RefusedFileError:
                    sources = []
            if page.number > len(sources):
                yield page
                continue
            second = plumber.read_own_page(sources[page.number - 1])
            if page.may_lack_signs:
                yield second if _count_triangles(second) > _count_triangles(page) else page
            elif page.unread is None:
                # Text that pdfplumber alone finds is invisible or clipped away.
                yield second if second.unread == DAMAGED else page
            elif second.unread is None and not is_blank(second):
                yield second
            else:
                worth_trying.discard(UNDECODABLE)  # the same fonts would fail on every page
                yield page


def _count_triangles(page: Page) -> int:
    return sum(word.text[:1] in ("△", "▲") for word in page.words)


def is_blank(page: Page) -> bool:
    marks = page.horizontal_rules, page.vertical_rules, page.shades, page.drawings
    return not (page.words or page.turned_words or page.sideways or any(marks))
