"""Which library reads which page."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, get_args

from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.ingest.pdf import pdfium
from crossfoot.ingest.pdf.compose import DAMAGED, UNDECODABLE
from crossfoot.ingest.pdf.page import Page
from crossfoot.ingest.pdf.refusals import DamagedFileError

Backend = Literal["auto", "pdfium", "pdfplumber"]


def read_pages(path: Path, password: str | None, backend: str) -> Iterator[Page]:
    if backend not in get_args(Backend):
        raise UsageError(f"{backend!r} is no PDF reader; choose auto, pdfium or pdfplumber")
    if backend == "pdfium":
        yield from pdfium.read_pages(path, password)
        return
    if backend == "auto":
        try:
            yield from _with_second_opinions(pdfium.read_pages(path, password), path, password)
            return
        except DamagedFileError:  # raised on opening, so before the first page
            pass
    from crossfoot.ingest.pdf import plumber

    yield from plumber.read_pages(path, password)


def _with_second_opinions(
    pages: Iterator[Page], path: Path, password: str | None
) -> Iterator[Page]:
    """pdfplumber tries the pages that pdfium couldn't read, and checks those that look blank."""
    worth_trying = {DAMAGED, UNDECODABLE}
    with ExitStack() as stack:
        sources = None
        for page in pages:
            if page.unread not in worth_trying and (page.unread or not is_blank(page)):
                yield page
                continue
            from crossfoot.ingest.pdf import plumber

            if sources is None:
                try:
                    sources = stack.enter_context(plumber.open_pages(path, password))
                except RefusedFileError:
                    sources = []
            if page.number > len(sources):
                yield page
                continue
            second = plumber.read_own_page(sources[page.number - 1])
            if page.unread is None:
                # Text that pdfplumber alone finds is invisible or clipped away.
                yield second if second.unread == DAMAGED else page
            elif second.unread is None and not is_blank(second):
                yield second
            else:
                worth_trying.discard(UNDECODABLE)  # the same fonts would fail on every page
                yield page


def is_blank(page: Page) -> bool:
    marks = page.horizontal_rules, page.vertical_rules, page.shades, page.drawings
    return not (page.words or page.turned_words or page.sideways or any(marks))
