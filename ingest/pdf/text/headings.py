"""Which blocks of a PDF are headings, and which block each table follows."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from crossfoot.core.documents import Table
from crossfoot.core.lexicon.terms import is_caption
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.text.blocks import Block, ends_sentence
from crossfoot.ingest.structure.headings import Prominence, could_be_heading, is_numbered
from crossfoot.ingest.structure.references import is_reference_heading

_MOST_LINES = 3
_LARGER = 1.08  # times the text's size
_ALIKE = 0.93
_ACRONYM = 7  # letters
_SMALLEST = 0.78  # Small capitals are four fifths of their font's size.
_CONTENTS_ENTRY = re.compile(r"\D{3} \d{1,3}$")


def mark_headings(blocks: list[Block]) -> None:
    """Marks the blocks that stand out from the style of most of the document's characters."""
    styles: Counter[tuple[float, bool]] = Counter()
    for line in (placed.line for block in blocks for placed in block.lines):
        styles[round(line.size, 1), line.bold] += len(line.text)
    for (size, is_bold), _ in styles.most_common(1):
        for block in blocks:
            block.prominence = _prominence(block, size or 1, is_bold)


def _prominence(block: Block, text_size: float, text_is_bold: bool) -> Prominence | None:
    text, size = block.text, min(placed.line.size for placed in block.lines)
    if len(block.lines) > _MOST_LINES or not could_be_heading(text) or is_caption(text):
        return None
    bold = not text_is_bold and all(placed.line.bold for placed in block.lines)
    capitals, scale = text.isupper(), size / text_size
    found = Prominence(round(size) if scale >= _LARGER else 0, bold + capitals)
    if is_reference_heading(text) or scale >= _LARGER:
        return found
    if is_numbered(text):
        is_plain = len(block.lines) == 1 and not ends_sentence(text) and scale >= _ALIKE
        stands_out = (bold or capitals or is_plain) and not _CONTENTS_ENTRY.search(text)
        return found if stands_out and scale >= _SMALLEST else None
    return found if scale >= _ALIKE and (bold or (capitals and len(text) > _ACRONYM)) else None


def blocks_before(tables: list[Table], blocks: list[Block]) -> Iterator[int | None]:
    """For each table, the position of the last block that is read before it."""
    on_page: dict[int, list[tuple[int, Box]]] = defaultdict(list)
    for position, block in enumerate(blocks):
        for placed in block.lines:
            on_page[placed.place.page].append((position, placed.place.bbox))
    last_on = {page: max(lines)[0] for page, lines in on_page.items()}
    for table in tables:
        page, (x0, top, x1, _) = table.page or 0, table.bbox or (0, 0, 0, 0)
        lines = on_page.get(page, [])
        above = [(box[3], at) for at, box in lines if box[1] < top and box[0] < x1 and x0 < box[2]]
        if above:
            yield max(above)[1]
        elif to_the_left := [at for at, box in lines if box[2] <= x0]:
            yield max(to_the_left)
        else:
            yield next((last_on[it] for it in range(page - 1, 0, -1) if it in last_on), None)
