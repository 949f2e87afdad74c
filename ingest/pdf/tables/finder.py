"""Finds the tables of a page: first by their rules, then by the alignment of their figures."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from crossfoot.core.documents import Table
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.elements import Page, Word
from crossfoot.ingest.pdf.tables.captions import name_tables
from crossfoot.ingest.pdf.tables.detection.alignment import find_aligned
from crossfoot.ingest.pdf.tables.detection.frames import find_frames
from crossfoot.ingest.pdf.tables.detection.plausibility import why_no_table
from crossfoot.ingest.pdf.tables.detection.stacked import part_stacked
from crossfoot.ingest.pdf.tables.detection.stamps import without_stamps
from crossfoot.ingest.pdf.tables.grid.cells import read_grid
from crossfoot.ingest.pdf.tables.leaders import split_typed_rules, without_leaders
from crossfoot.ingest.pdf.tables.phrases import group_lines, has_values, read_phrases, turned_phrase
from crossfoot.ingest.pdf.tables.regions import PageText, Region
from crossfoot.ingest.pdf.tables.ruling import Ruling, levels, read_ruling, shade_edges


@dataclass(slots=True)
class Candidate:
    """A region that was tried, with its table or else the reason why it is none."""

    box: Box
    table: Table | None = None
    borders: list[float] = field(default_factory=list)  # between the table's columns
    rejection: str | None = None


def find_tables(page: Page) -> list[Table]:
    """The page's tables in reading order, with boxes, captions and a guess at the header rows."""
    return _in_reading_order([it.table for it in find_candidates(page) if it.table])


def find_candidates(page: Page) -> list[Candidate]:
    """Every region of the page that might be a table, in the order in which they were tried."""
    words, typed_rules = split_typed_rules([word for word in page.words if word.size > 0])
    page = replace(page, turned_words=list(page.turned_words))  # each goes to one table
    horizontal = page.horizontal_rules + typed_rules
    ruling = read_ruling(horizontal, page.vertical_rules)
    text = PageText(read_phrases(without_stamps(without_leaders(words)), ruling.vertical))
    tried = list(_claim_each(_regions(text, ruling), ruling, page, text))
    if edges := shade_edges(page.shades):
        # Rows of words may be told apart by their shading alone.
        shaded = read_ruling(horizontal + edges, page.vertical_rules)
        tried += _claim_each(_shaded_regions(text, shaded), shaded, page, text)
    name_tables([it.table for it in tried if it.table], text, page.height)
    return tried


def _claim_each(
    regions: Iterator[Region], ruling: Ruling, page: Page, text: PageText
) -> Iterator[Candidate]:
    for region in regions:
        for part in [region] if region.rejection else part_stacked(region):
            yield _claim(part, ruling, page, text)


def _claim(region: Region, ruling: Ruling, page: Page, text: PageText) -> Candidate:
    """A region that is a table claims its text, before the next is looked for."""
    if region.rejection or not any(len(line) > 1 for line in region.lines):
        return Candidate(region.box, rejection=region.rejection or "one column")
    turned = _turned_words(region, page)
    table, borders = read_grid(_with_words(region, turned), ruling)
    if rejection := why_no_table(table, region, page, text):
        return Candidate(region.box, rejection=rejection)
    table.page = page.number
    text.claimed.update(region.phrases)
    for word in turned:
        page.turned_words.remove(word)
    return Candidate(region.box, table, borders)


def _shaded_regions(text: PageText, ruling: Ruling) -> Iterator[Region]:
    for region in find_frames(text, ruling):
        _, top, _, bottom = region.box
        if len(levels(ruling.horizontal.within(top - 1, bottom + 1))) > 3:
            yield region


def _regions(text: PageText, ruling: Ruling) -> Iterator[Region]:
    """Rules around words alone come last: they may hold just the header of unruled figures."""
    without_figures = []
    for region in find_frames(text, ruling):
        if any(map(has_values, region.lines)):
            yield region
        else:
            without_figures.append(region)
    yield from find_aligned(text)
    yield from (region for region in without_figures if text.is_free(region.phrases))


def _turned_words(region: Region, page: Page) -> list[Word]:
    x0, top, x1, bottom = region.box
    return [
        word
        for word in page.turned_words
        if x0 <= word.x0 and word.x1 <= x1 and top - 2 <= word.top and word.bottom <= bottom + 2
    ]


def _with_words(region: Region, turned: list[Word]) -> Region:
    if not turned:
        return region
    return Region(group_lines([*region.phrases, *map(turned_phrase, turned)]), region.frame)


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
