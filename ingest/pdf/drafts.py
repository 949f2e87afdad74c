"""What each page of a PDF gives by itself, before it is joined to its neighbours.

This is nearly all the work, and runs of pages can be drafted in different processes. A page needs
one thing from those before it: which running heads to keep from its tables. A run learns them
from its own pages, and `settled` drafts a page again where the whole document knows otherwise.
"""

import pickle
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace

from crossfoot.core.documents import Box, Table
from crossfoot.ingest.pdf.content import intersection, is_void, turn_box
from crossfoot.ingest.pdf.continuation import Sheet
from crossfoot.ingest.pdf.furniture import REMEMBERED_PAGES, Furniture, outer_lines
from crossfoot.ingest.pdf.lines import Line, lines_outside, words_outside
from crossfoot.ingest.pdf.overflow import LoosePage, is_unlabelled, loose_page
from crossfoot.ingest.pdf.page import Page
from crossfoot.ingest.pdf.sources import Source, is_blank
from crossfoot.ingest.pdf.tables.finder import find_tables


@dataclass(slots=True)
class Draft:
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
    spare: bytes | None = None  # the pickled page, where a second draft is likely


def draft_page(page: Page, furniture: Furniture) -> Draft:
    main, *views = sorted((page, *page.sideways), key=lambda view: -len(view.words))
    outer = outer_lines(main)
    left_out = furniture.known(page.number, main.height, outer)
    words = words_outside(main.words, left_out)
    tables = find_tables(replace(main, words=words)) if words else []
    others = [table for view in views for table in _tables_beside(view, main, tables)]
    lines = lines_outside(main.words, [table.bbox for table in tables if table.bbox])
    may_be_loose = not (others or page.unread) and all(map(is_unlabelled, tables))
    return Draft(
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


def draft_run(source: Source, run: range) -> list[Draft]:
    furniture, drafts = Furniture(), []
    for position, page in enumerate(source.pages(run)):
        draft = draft_page(page, furniture)
        if run.start and position < REMEMBERED_PAGES and draft.outer_lines:
            draft.spare = pickle.dumps(page)
        furniture.add(page.number, draft.sheet.height, draft.sheet.lines)
        drafts.append(draft)
    return drafts


def settled(source: Source, runs: Iterable[list[Draft]], furniture: Furniture) -> Iterator[Draft]:
    """The drafts that one pass would have made. The caller adds each to `furniture` in turn."""
    for drafts in runs:
        run = range(drafts[0].sheet.number - 1, drafts[-1].sheet.number)
        with closing(source.pages(run)) as again:
            for draft in drafts:
                number, height = draft.sheet.number, draft.sheet.height
                if furniture.known(number, height, draft.outer_lines) == draft.left_out:
                    yield draft
                elif draft.spare:
                    yield draft_page(pickle.loads(draft.spare), furniture)
                else:
                    yield draft_page(next(it for it in again if it.number == number), furniture)


def _tables_beside(view: Page, main: Page, found: list[Table]) -> list[Table]:
    """The tables in a page's other direction, unless they are a known table's turned headings."""
    taken = [_as_displayed(table.bbox, main) for table in found if table.bbox]
    tables = find_tables(view) if len(view.words) >= 4 else []
    for table in tables:
        turn_back(table, view)
    return [
        table
        for table in tables
        if table.bbox and all(is_void(intersection(table.bbox, box)) for box in taken)
    ]


def _as_displayed(box: Box, view: Page | Sheet) -> Box:
    return turn_box(box, -view.turns, view.width, view.height)


def turn_back(table: Table, view: Page | Sheet) -> None:
    table.bbox = table.bbox and _as_displayed(table.bbox, view)
    for cell in table.cells:
        cell.bbox = cell.bbox and _as_displayed(cell.bbox, view)
