"""What the reader saw on one page, and what it left out, for drawing."""

from dataclasses import dataclass, field, replace

from crossfoot.core.documents import Table
from crossfoot.core.errors import UsageError
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.sources import Source
from crossfoot.ingest.pdf.doubts import table_warnings
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.parsing import ParsedPage, as_displayed, parse_page, turn_back, views_of
from crossfoot.ingest.pdf.stitching.table_parts import box_of
from crossfoot.ingest.pdf.tables.finder import Candidate, find_candidates
from crossfoot.ingest.pdf.text.furniture import REMEMBERED_PAGES, Furniture
from crossfoot.ingest.pdf.text.lines import words_outside


@dataclass(slots=True)
class PageReading:
    """One page before it is joined to its neighbours. Boxes are on the page as displayed."""

    turns: int  # clockwise quarter turns that make most of its text upright
    unread: str | None
    tables: list[Table] = field(default_factory=list)
    borders: list[Box] = field(default_factory=list)  # between columns, as boxes of no width
    left_out: list[tuple[Box, str]] = field(default_factory=list)  # each with its reason


def inspect_page(source: Source, number: int) -> PageReading:
    """Reads the page `number`, from 1, after the few before it, which show its running heads."""
    count = sum(map(len, source.runs()))
    if not 1 <= number <= count:
        raise UsageError(f"{source.path.name} has no page {number}: its last is {count}.")
    *earlier, page = source.pages(range(max(0, number - 1 - REMEMBERED_PAGES), number))
    furniture = Furniture()
    for each in earlier:
        sheet = parse_page(each, furniture).sheet
        furniture.add(sheet.number, sheet.height, sheet.lines)
    return _reading_of(page, parse_page(page, furniture))


def _reading_of(page: Page, parsed: ParsedPage) -> PageReading:
    main, *others = views_of(page)
    reading = PageReading(main.turns, page.unread)
    reading.left_out += [(as_displayed(box, main), "a running head") for box in parsed.left_out]
    body = replace(main, words=words_outside(main.words, parsed.left_out))
    for candidate in find_candidates(body):
        _add(reading, candidate, main)
    kept = [table.bbox for table in parsed.others]
    for view in others:
        for candidate in find_candidates(view):
            if candidate.table and as_displayed(box_of(candidate.table), view) not in kept:
                candidate.table, candidate.rejection = None, "another table's turned headings"
            _add(reading, candidate, view)
    reading.tables.sort(key=lambda table: box_of(table)[1])
    return reading


def _add(reading: PageReading, candidate: Candidate, view: Page) -> None:
    _, top, _, bottom = candidate.box
    if table := candidate.table:
        turn_back(table, view)
        table.warnings += table_warnings(table)
        reading.tables.append(table)
        reading.borders += [as_displayed((x, top, x, bottom), view) for x in candidate.borders]
    else:
        entry = as_displayed(candidate.box, view), candidate.rejection or ""
        if entry not in reading.left_out:
            reading.left_out.append(entry)
