"""A PDF as a document: its tables, its title and its running text."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from crossfoot.core.documents import Box, Document, Table, UnreadPage
from crossfoot.ingest.pdf.characters import UNKNOWN
from crossfoot.ingest.pdf.compose import SCANNED
from crossfoot.ingest.pdf.content import intersection, is_void, turn_box
from crossfoot.ingest.pdf.continuation import Joiner, Sheet
from crossfoot.ingest.pdf.furniture import Furniture
from crossfoot.ingest.pdf.hyphens import mend_broken_words
from crossfoot.ingest.pdf.lines import lines_outside
from crossfoot.ingest.pdf.overflow import LoosePage, is_unlabelled, join_overflow, loose_page
from crossfoot.ingest.pdf.page import Page
from crossfoot.ingest.pdf.prose import Prose
from crossfoot.ingest.pdf.refusals import check_something_was_read
from crossfoot.ingest.pdf.sources import is_blank, read_pages
from crossfoot.ingest.pdf.tables.finder import find_tables
from crossfoot.ingest.pdf.title import find_title

if TYPE_CHECKING:
    from pdfplumber.page import Page as PlumberPage

_OCR_WARNING = "tables were read from the OCR text of scanned pages, which may have wrong digits"
_TITLE_PAGES = 3  # a cover may be a picture


def read_pdf(path: Path, password: str | None = None, backend: str = "auto") -> Document:
    """`backend` is "pdfium", "pdfplumber", or "auto" for the second wherever the first fails.

    Raises RefusedFileError for a file that is locked, damaged or empty, or has no readable page.
    """
    builder = _Builder(path.name)
    document = builder.build(read_pages(path, password, backend))
    check_something_was_read(document, builder.has_text, builder.has_marks)
    return document


def read_plumber_page(page: "PlumberPage") -> Document:
    """One page that the caller opened with pdfplumber, and perhaps cropped or filtered."""
    from crossfoot.ingest.pdf import plumber

    builder = _Builder(Path(page.pdf.path or "page.pdf").name)
    document = builder.build([plumber.read_page(page)])
    if document.unread_pages:
        check_something_was_read(document, builder.has_text, has_marks=True)
    return document


class _Builder:
    """Holds two pages at a time: the end of one is understood only beside the start of the next."""

    def __init__(self, source: str) -> None:
        self.has_text = False
        self.has_marks = False
        self._document = Document(source)
        self._furniture = Furniture()
        self._joiner = Joiner()
        self._prose = Prose()
        self._before: Sheet | None = None
        self._loose: list[LoosePage] = []
        self._pictured: list[int] = []
        self._turned: list[Sheet] = []  # their tables may still grow, so they are turned back last

    def build(self, pages: Iterable[Page]) -> Document:
        document = self._document
        for count, page in enumerate(pages, 1):
            document.page_count = count
            self._add(page)
        self._finish_sheet()
        if unplaced := join_overflow(document.tables, self._loose):
            document.warnings.append(f"figures in no table were not read on {_pages(unplaced)}")
        if self._pictured:
            where = _pages(self._pictured)
            document.warnings.append(f"a picture that may be a table was not read on {where}")
        for sheet in self._turned:
            for table in sheet.tables:
                _turn_back(table, sheet)
        document.text = self._prose.text()
        mend_broken_words(document)
        document.tables.sort(key=lambda table: table.page or 0)
        for table in document.tables:
            if garbled := sum(UNKNOWN in cell.text for cell in table.cells):
                table.warnings.append(f"undecodable characters in {garbled} of its cells")
        return document

    def _add(self, page: Page) -> None:
        views = sorted((page, *page.sideways), key=lambda view: -len(view.words))
        main = views[0]
        words = self._furniture.inner_words(main)
        tables = find_tables(replace(main, words=words)) if words else []
        others = [table for view in views[1:] for table in _tables_beside(view, main, tables)]
        self._document.tables += others
        if page.from_ocr and (tables or others) and _OCR_WARNING not in self._document.warnings:
            self._document.warnings.append(_OCR_WARNING)
        self._count(page, main, has_tables=bool(tables or others))
        lines = lines_outside(main.words, [table.bbox for table in tables if table.bbox])
        if page.number <= _TITLE_PAGES and not self._document.title:
            self._document.title = find_title(lines, main.height)
        self._furniture.add(page.number, main.height, lines)
        sheet = Sheet(page.number, main.width, main.height, main.turns, tables, lines)
        for each in filter(None, (self._before, sheet)):
            each.lines = self._furniture.body(each.number, each.height, each.lines)
        if not (others or page.unread) and all(map(is_unlabelled, tables)):
            after_one = bool(self._loose) and self._loose[-1].number + 1 == page.number
            self._loose += filter(None, [loose_page(main, after_one)])
        self._joiner.join(self._before, sheet)
        self._finish_sheet()
        self._before = sheet

    def _count(self, page: Page, main: Page, has_tables: bool) -> None:
        self.has_marks |= not is_blank(page)
        if page.pictured_table:
            self._pictured.append(page.number)
        # A small table beside a large picture is no scan.
        if page.unread and not (page.unread == SCANNED and has_tables):
            self._document.unread_pages.append(UnreadPage(page.number, page.unread))
            self.has_text |= has_tables
        else:
            self.has_text |= bool(main.words or main.turned_words)

    def _finish_sheet(self) -> None:
        if sheet := self._before:
            self._document.tables += sheet.tables
            self._prose.add_page(sheet.lines)
            if sheet.turns:
                self._turned.append(replace(sheet, lines=[]))


def _pages(numbers: list[int]) -> str:
    more = f" and {len(numbers) - 10:,} more" if len(numbers) > 10 else ""
    return f"page{'s' * (len(numbers) > 1)} {', '.join(map(str, numbers[:10]))}{more}"


def _tables_beside(view: Page, main: Page, found: list[Table]) -> list[Table]:
    """The tables in a page's other direction, unless they are a known table's turned headings."""
    taken = [_as_displayed(table.bbox, main) for table in found if table.bbox]
    tables = find_tables(view) if len(view.words) >= 4 else []
    for table in tables:
        _turn_back(table, view)
    return [
        table
        for table in tables
        if table.bbox and all(is_void(intersection(table.bbox, box)) for box in taken)
    ]


def _as_displayed(box: Box, view: Page | Sheet) -> Box:
    return turn_box(box, -view.turns, view.width, view.height)


def _turn_back(table: Table, view: Page | Sheet) -> None:
    table.bbox = table.bbox and _as_displayed(table.bbox, view)
    for cell in table.cells:
        cell.bbox = cell.bbox and _as_displayed(cell.bbox, view)
