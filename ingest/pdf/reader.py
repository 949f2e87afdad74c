"""A PDF as a document: its tables, its title and its running text."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from crossfoot.core.documents import Document, UnreadPage
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.pdf.backends.refusals import check_something_was_read
from crossfoot.ingest.pdf.backends.sources import Source, read_pages
from crossfoot.ingest.pdf.doubts import has_columns_of_amounts, page_warnings, table_warnings
from crossfoot.ingest.pdf.page.compose import SCANNED
from crossfoot.ingest.pdf.parsing import ParsedPage, as_displayed, parse_page, settled, turn_back
from crossfoot.ingest.pdf.stitching.continuation import Stitcher
from crossfoot.ingest.pdf.stitching.overflow import LoosePage, join_overflow
from crossfoot.ingest.pdf.stitching.table_parts import Sheet
from crossfoot.ingest.pdf.text.furniture import Furniture
from crossfoot.ingest.pdf.text.hyphens import mend_broken_words
from crossfoot.ingest.pdf.text.prose import Prose
from crossfoot.ingest.pdf.text.title import find_title

if TYPE_CHECKING:
    from pdfplumber.page import Page as PlumberPage

_TITLE_PAGES = 3  # a cover may be a picture


def read_pdf(
    path: Path,
    password: str | None = None,
    backend: str = "auto",
    parsed_runs: Iterable[list[ParsedPage]] | None = None,
) -> Document:
    """The same document whether or not its runs of pages were parsed beforehand.

    Raises RefusedFileError for a file that is locked, damaged or empty, or has no readable page.
    """
    builder, source = _Builder(path.name), Source(path, ReadOptions(password, backend))
    if parsed_runs is None:
        pages = read_pages(path, password, backend)
        document = builder.build(parse_page(page, builder.furniture) for page in pages)
    else:
        document = builder.build(settled(source, parsed_runs, builder.furniture))
    check_something_was_read(document, builder.has_text, builder.has_marks)
    document.page_labels = source.page_labels()
    return document


def read_plumber_page(page: "PlumberPage") -> Document:
    """One page that the caller opened with pdfplumber, and perhaps cropped or filtered."""
    from crossfoot.ingest.pdf.backends import plumber

    builder = _Builder(Path(page.pdf.path or "page.pdf").name)
    document = builder.build([parse_page(plumber.read_page(page), builder.furniture)])
    if document.unread_pages:
        check_something_was_read(document, builder.has_text, has_marks=True)
    return document


class _Builder:
    """Holds two pages at a time: the end of one is understood only beside the start of the next."""

    def __init__(self, source: str) -> None:
        self.has_text = False
        self.has_marks = False
        self._document = Document(source)
        self.furniture = Furniture()
        self._stitcher = Stitcher()
        self._prose = Prose()
        self._before: Sheet | None = None
        self._loose: list[LoosePage] = []
        self._from_ocr: list[int] = []
        self._pictured: list[int] = []
        self._with_amounts_left: set[int] = set()
        self._turned: list[Sheet] = []  # their tables may still grow, so they are turned back last

    def build(self, parsed_pages: Iterable[ParsedPage]) -> Document:
        document = self._document
        for count, parsed in enumerate(parsed_pages, 1):
            document.page_count = count
            self._add(parsed)
        self._finish_sheet()
        left = self._with_amounts_left - {page.number for page in self._loose}
        unplaced = sorted(left.union(join_overflow(document.tables, self._loose)))
        document.warnings += page_warnings(self._from_ocr, unplaced, self._pictured)
        for sheet in self._turned:
            for table in sheet.tables:
                turn_back(table, sheet)
        document.paragraphs = self._prose.finish(document.tables)
        mend_broken_words(document)
        document.tables.sort(key=lambda table: table.page or 0)
        for table in document.tables:
            table.warnings += table_warnings(table)
        return document

    def _add(self, parsed: ParsedPage) -> None:
        sheet = parsed.sheet
        self._document.tables += parsed.others
        self._count(parsed)
        if sheet.number <= _TITLE_PAGES and not self._document.title:
            self._document.title = find_title(sheet.lines, sheet.height)
        self.furniture.add(sheet.number, sheet.height, sheet.lines)
        for each in filter(None, (self._before, sheet)):
            each.lines = self.furniture.body(each.number, each.height, each.lines)
        after_one = bool(self._loose) and self._loose[-1].number + 1 == sheet.number
        if loose := parsed.loose[after_one]:
            self._loose.append(loose)
        self._stitcher.join(self._before, sheet)
        self._finish_sheet()
        self._before = sheet

    def _count(self, parsed: ParsedPage) -> None:
        number, has_tables = parsed.sheet.number, bool(parsed.sheet.tables or parsed.others)
        self.has_marks |= parsed.has_marks
        if parsed.from_ocr and has_tables:
            self._from_ocr.append(number)
        if parsed.pictured_table:
            self._pictured.append(number)
        # A small table beside a large picture is no scan.
        if parsed.unread and not (parsed.unread == SCANNED and has_tables):
            self._document.unread_pages.append(UnreadPage(number, parsed.unread))
            self.has_text |= has_tables
        else:
            self.has_text |= parsed.has_words

    def _finish_sheet(self) -> None:
        if sheet := self._before:
            self._document.tables += sheet.tables
            if has_columns_of_amounts(sheet.lines):
                self._with_amounts_left.add(sheet.number)
            self._prose.add_page(sheet.number, sheet.lines, partial(as_displayed, view=sheet))
            if sheet.turns:
                self._turned.append(replace(sheet, lines=[]))
