"""What each page of a PDF gives by itself, before it is joined to its neighbours.

This is nearly all the work, and runs of pages can be parsed in different processes. A page needs
one thing from those before it: which running heads to keep from its tables. A run learns them
from its own pages, and `settled` parses a page again where the whole document knows otherwise.
"""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from crossfoot.core.documents import Table
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.sources import Source, is_blank
from crossfoot.ingest.pdf.page.content import intersection, is_void, turn_box
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.stitching.overflow import LoosePage, is_unlabelled, loose_page
from crossfoot.ingest.pdf.stitching.table_parts import Sheet
from crossfoot.ingest.pdf.tables.finder import find_tables
from crossfoot.ingest.pdf.text.furniture import REMEMBERED_PAGES, Furniture, outer_lines
from crossfoot.ingest.pdf.text.lines import Line, lines_outside, words_outside


@dataclass(slots=True)
class ParsedPage:
    sheet: Sheet  # the page, turned the way that most of its text reads
    others: list[Table]  # those that read another way
    outer_lines: list[Line]
    left_out: list[Box]  # those of them that were taken for running heads and footers
    loose: tuple[LoosePage | None, LoosePage | None]  # if the page before isn't loose; if it is
    has_words: bool
    has_marks: bool
    from_ocr: bool
    pictured_table: bool
    unread: str | None
    spare: bytes | None = None  # the pickled page, where a second parse is likely


def views_of(page: Page) -> list[Page]:
    """The page turned each way in which it has text, the way with the most words first."""
    return sorted((page, *page.sideways), key=lambda view: -len(view.words))


def parse_page(page: Page, furniture: Furniture) -> ParsedPage:
    main, *views = views_of(page)
    outer = outer_lines(main)
    left_out = furniture.known(page.number, main.height, outer)
    words = words_outside(main.words, left_out)
    tables = find_tables(replace(main, words=words)) if words else []
    others = [table for view in views for table in _tables_beside(view, main, tables)]
    lines = lines_outside(main.words, [table.bbox for table in tables if table.bbox])
    may_be_loose = not (others or page.unread) and all(map(is_unlabelled, tables))
    return ParsedPage(
        Sheet(page.number, main.width, main.height, main.turns, tables, lines),
        others,
        outer,
        left_out,
        (loose_page(main, False), loose_page(main, True)) if may_be_loose else (None, None),
        has_words=bool(main.words or main.turned_words),
        has_marks=not is_blank(page),
        from_ocr=page.from_ocr,
        pictured_table=page.pictured_table,
        unread=page.unread,
    )


def parse_run(source: Source, run: range) -> list[ParsedPage]:
    furniture, parsed_pages = Furniture(), []
    for position, page in enumerate(source.pages(run)):
        parsed = parse_page(page, furniture)
        if run.start and position < REMEMBERED_PAGES and parsed.outer_lines:
            parsed.spare = pickle.dumps(page)
        furniture.add(page.number, parsed.sheet.height, parsed.sheet.lines)
        parsed_pages.append(parsed)
    return parsed_pages


def settled(
    source: Source, runs: Iterable[list[ParsedPage]], furniture: Furniture
) -> Iterator[ParsedPage]:
    """The pages that one pass would have made. The caller adds each to `furniture` in turn."""
    for parsed_pages in runs:
        run = range(parsed_pages[0].sheet.number - 1, parsed_pages[-1].sheet.number)
        with closing(source.pages(run)) as again:
            for parsed in parsed_pages:
                number, height = parsed.sheet.number, parsed.sheet.height
                if furniture.known(number, height, parsed.outer_lines) == parsed.left_out:
                    yield parsed
                elif parsed.spare:
                    yield parse_page(pickle.loads(parsed.spare), furniture)
                else:
                    yield parse_page(next(it for it in again if it.number == number), furniture)


def _tables_beside(view: Page, main: Page, found: list[Table]) -> list[Table]:
    """The tables in a page's other direction, unless they are a known table's turned headings."""
    taken = [as_displayed(table.bbox, main) for table in found if table.bbox]
    tables = find_tables(view) if len(view.words) >= 4 else []
    for table in tables:
        turn_back(table, view)
    return [
        table
        for table in tables
        if table.bbox and all(is_void(intersection(table.bbox, box)) for box in taken)
    ]


def as_displayed(box: Box, view: Page | Sheet) -> Box:
    return turn_box(box, -view.turns, view.width, view.height)


def turn_back(table: Table, view: Page | Sheet) -> None:
    table.bbox = table.bbox and as_displayed(table.bbox, view)
    for cell in table.cells:
        cell.bbox = cell.bbox and as_displayed(cell.bbox, view)
