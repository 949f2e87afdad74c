"""Finds the tables of a page: first by their rules, then by the alignment of their figures."""

from collections.abc import Iterator

from crossfoot.core.documents import Table
from crossfoot.ingest.pdf.page import Page
from crossfoot.ingest.pdf.tables.alignment import find_aligned
from crossfoot.ingest.pdf.tables.captions import name_tables
from crossfoot.ingest.pdf.tables.frames import find_frames
from crossfoot.ingest.pdf.tables.grid import read_grid
from crossfoot.ingest.pdf.tables.growth import grow
from crossfoot.ingest.pdf.tables.phrases import Line, read_phrases
from crossfoot.ingest.pdf.tables.plausibility import is_table
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.ruling import Ruling, read_ruling
from crossfoot.ingest.pdf.tables.wording import Kind


def find_tables(page: Page) -> list[Table]:
    """The page's tables in reading order, with boxes, captions and a guess at the header rows."""
    ruling = read_ruling(page.horizontal_rules, page.vertical_rules)
    text = PageText(read_phrases(page.words, ruling.vertical))
    tables: list[Table] = []
    for region in _candidates(text, ruling):
        if not any(len(line) > 1 for line in region.lines):
            continue
        table = read_grid(region, ruling)
        if is_table(table, region, page, text):
            table.page = page.number
            tables.append(table)
            text.claimed.update(region.phrases)
    name_tables(tables, text)
    return _in_reading_order(tables)


def _candidates(text: PageText, ruling: Ruling) -> Iterator[Region]:
    for region in find_frames(text, ruling):
        rows = [line for line in region.lines if any(phrase.is_value for phrase in line[1:])]
        x0, _, x1, _ = region.box
        if not _has_labels_outside(region.lines, x0, text):
            yield grow(region, text, (x0, x1), rows) if rows else region
    yield from find_aligned(text)


def _has_labels_outside(lines: list[Line], x0: float, text: PageText) -> bool:
    """Whether the rules run under the figures only, as in most financial statements."""
    starts = [line[0] for line in lines if line[0].kind is not Kind.TEXT]
    labelled = sum(
        any(
            abs(label.bottom - start.bottom) < 1 and label not in text.claimed
            for label in text.touching(0, start.top, x0, start.bottom)
        )
        for start in starts
    )
    return len(starts) >= len(lines) / 3 and labelled >= 0.5 * len(starts)


def _in_reading_order(tables: list[Table]) -> list[Table]:
    """From the top, but a table comes after those that stand wholly to its left and beside it."""
    boxes = {id(table): table.bbox or (0, 0, 0, 0) for table in tables}
    ordered: list[Table] = []
    for table in sorted(tables, key=lambda table: boxes[id(table)][1]):
        _, top, x1, _ = boxes[id(table)]
        position = len(ordered)
        while position and (box := boxes[id(ordered[position - 1])])[0] >= x1 and box[3] > top:
            position -= 1
        ordered.insert(position, table)
    return ordered
