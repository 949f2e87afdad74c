"""Documents in which tables stand between paragraphs: web pages and Word files."""

import re
from collections import Counter
from dataclasses import dataclass, field

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import is_table_caption
from crossfoot.core.lexicon.units import is_unit_line
from crossfoot.ingest.formats.grids.assembly import Assembly
from crossfoot.ingest.formats.grids.raw import PLAIN, Row, Style, clean
from crossfoot.ingest.structure.headings import Prominence, could_be_heading
from crossfoot.ingest.structure.references import is_reference_heading

_LONGEST_TITLE = 200
_LONGEST_INTRODUCTION = 400
_MOST_TITLES = 4
_MOST_REPEATS = 3  # A centred line that comes more often is the running head of printed pages.
_PAGE_NUMBER = re.compile(r"[A-Z]?[- ]*\d{1,3}[- ]*")
_TABLE = pattern("<caption.table>")


@dataclass(slots=True)
class FlowParagraph:
    text: str  # with its leading spaces, and "\n" where a line is broken by hand
    style: Style = PLAIN
    heading: int = 0  # its stated level, from 1 for the highest
    centred: bool = False
    caption: bool = False


@dataclass(slots=True)
class FlowTable:
    rows: list[Row]
    caption: list[str] = field(default_factory=list)


Block = FlowParagraph | FlowTable


def flow_document(source: str, blocks: list[Block], title: str | None) -> Document:
    if not blocks:
        raise RefusedFileError(source, "the document is empty: it has no text")
    places = [n for n, block in enumerate(blocks) if isinstance(block, FlowTable)]
    # A caption between two tables goes with the one that the document's habit says.
    above, below = (sum(bool(_caption_at(blocks, n + step)) for n in places) for step in (-1, 1))
    assembly = Assembly()
    repeats = Counter(it.text for it in blocks if isinstance(it, FlowParagraph) and it.centred)
    since_table: list[FlowParagraph] = []
    for position, block in enumerate(blocks):
        if isinstance(block, FlowParagraph):
            if prominence := _prominence(block, repeats):
                assembly.add_heading(clean(block.text), prominence)
            else:
                assembly.add_lines([clean(block.text)])
            since_table.append(block)
            continue
        if below > above:
            since_table = [paragraph for paragraph in since_table if not _is_caption(paragraph)]
        stated = block.caption or (_caption_at(blocks, position + 1) if below > above else [])
        lines = _lines_above(since_table)
        assembly.add_lines(block.caption)
        assembly.add_grid(block.rows, [*stated, *filter(is_unit_line, lines)] if stated else lines)
        since_table = []
    headings = (block for block in blocks if isinstance(block, FlowParagraph) and block.heading)
    return assembly.document(source, title or next((clean(h.text) for h in headings), None))


def _prominence(paragraph: FlowParagraph, repeats: Counter[str]) -> Prominence | None:
    """Filings have no heading tags, so a short line in bold counts too."""
    if paragraph.heading:
        return Prominence(1 / paragraph.heading)
    if repeats[paragraph.text] > _MOST_REPEATS:
        return None
    text = clean(paragraph.text)
    stands_out = paragraph.style.bold or is_reference_heading(text)
    if not stands_out or not could_be_heading(text) or _is_caption(paragraph):
        return None
    return Prominence(0, text.isupper() + paragraph.centred - paragraph.style.italic)


def _is_caption(paragraph: FlowParagraph) -> bool:
    return paragraph.caption or is_table_caption(clean(paragraph.text))


def _caption_at(blocks: list[Block], position: int) -> list[str]:
    block = blocks[position] if 0 <= position < len(blocks) else None
    return [clean(block.text)] if isinstance(block, FlowParagraph) and _is_caption(block) else []


def _lines_above(paragraphs: list[FlowParagraph]) -> list[str]:
    """The titles directly above a table, or else its section's heading and its introduction."""
    titles: list[str] = []
    for paragraph in reversed(paragraphs[-_MOST_TITLES:]):
        text = clean(paragraph.text)
        if _is_caption(paragraph) or paragraph.heading:
            return [text, *titles]
        aside = text.startswith("(") and text.endswith(")")
        stands_out = paragraph.centred or paragraph.style.bold or paragraph.style.italic
        is_title = stands_out or aside or is_unit_line(text)
        if len(text) > _LONGEST_TITLE or _PAGE_NUMBER.fullmatch(text) or not is_title:
            break
        titles.insert(0, text)
    if not all(map(is_unit_line, titles)):
        return titles
    earlier = paragraphs[: len(paragraphs) - len(titles)]
    headings = [clean(p.text) for p in earlier[:-1] if p.heading or _is_caption(p)]
    return [*headings[-1:], *(_introduction(clean(earlier[-1].text)) if earlier else []), *titles]


def _introduction(text: str) -> list[str]:
    """The last sentence of a paragraph, if it leads up to the table or is a title itself."""
    sentence = re.split(r"(?<=[a-z)]{2}[.!?]) (?=[A-Z])", text)[-1]
    leads = not sentence.endswith((".", "。")) or _TABLE.search(sentence)
    fits = len(sentence) <= _LONGEST_INTRODUCTION and not _PAGE_NUMBER.fullmatch(sentence)
    return [sentence] if leads and fits else []
