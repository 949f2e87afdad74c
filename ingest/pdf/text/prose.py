"""A PDF's running text as paragraphs, with their places and the headings above them."""

import itertools
import re
from collections.abc import Callable, Iterator

from crossfoot.core.documents import Table
from crossfoot.core.lexicon.entries import entries
from crossfoot.core.locations import Box, PageBox
from crossfoot.core.prose import Paragraph
from crossfoot.ingest.pdf.text.blocks import BREAK, Block, PlacedLine, blocks_of, ends_sentence
from crossfoot.ingest.pdf.text.furniture import CAPTION
from crossfoot.ingest.pdf.text.headings import blocks_before, mark_headings
from crossfoot.ingest.pdf.text.lines import Line, in_columns
from crossfoot.ingest.pdf.text.references import with_entries
from crossfoot.ingest.structure.headings import Outline

_BROKEN_WORD = re.compile(rf"(?<![^\W_])([^\W_]+){BREAK}([^\W_]+)")
_LOOK_BACK = 6  # footnotes, captions and figures may stand between a paragraph's two halves


class Prose:
    def __init__(self) -> None:
        self._blocks: list[Block] = []
        self._order = itertools.count()

    def add_page(self, page: int, lines: list[Line], as_displayed: Callable[[Box], Box]) -> None:
        def placed(line: Line) -> PlacedLine:
            x0, top, x1, bottom = as_displayed((line.x0, line.top, line.x1, line.bottom))
            box = round(x0, 1), round(top, 1), round(x1, 1), round(bottom, 1)
            return PlacedLine(line, PageBox(page, box), next(self._order))

        for column in in_columns(lines):
            for block in blocks_of([placed(line) for line in column]):
                self._add(block)

    def finish(self, tables: list[Table]) -> list[Paragraph]:
        """The paragraphs. Each of the tables is given its headings too."""
        mark_headings(self._blocks)
        blocks, outline = with_entries(self._blocks), Outline()
        whole = "\n".join(block.text for block in blocks)
        texts = (_with_hyphens_settled(whole) if BREAK in whole else whole).split("\n")
        paragraphs, paths = [], []
        for block, text in zip(blocks, texts, strict=False):
            prominence = block.prominence
            headings = outline.enter(text, prominence) if prominence else outline.path
            boxes, starts = tuple(it.place for it in block.lines), tuple(_starts(block, text))
            paragraphs.append(Paragraph(text, headings, bool(prominence), boxes, starts))
            paths.append(outline.path)
        for table, position in zip(tables, blocks_before(tables, blocks), strict=True):
            table.headings = () if position is None else paths[position]
        return paragraphs

    def _add(self, block: Block) -> None:
        if block.text[0].islower() and len(block.text) > 20:
            for before in reversed(self._blocks[-_LOOK_BACK:]):
                is_aside = len(before.text) < 30 or CAPTION.match(before.text)
                if is_aside or abs(before.size - block.size) > 0.3:
                    continue
                if not ends_sentence(before.text):
                    before.extend(block)
                    return
                break
        self._blocks.append(block)


def _starts(block: Block, text: str) -> Iterator[int]:
    """Where each line begins in its paragraph, which may have lost the hyphen at its end."""
    end = 0
    for placed in block.lines:
        printed = placed.line.text.removesuffix("-")
        start = max(text.find(printed, end), end)
        end = start + len(printed)
        yield start


def _with_hyphens_settled(text: str) -> str:
    """A word broken at a line's end is spelt as the document spells it elsewhere."""
    spellings = {token.strip(".,;:()[]“”\"'") for token in set(text.lower().split())}
    pairs = {
        pair
        for parts in (word.split("-") for word in spellings if "-" in word)
        for pair in itertools.pairwise(parts)
    }

    def settle(match: re.Match[str]) -> str:
        head, tail = match.groups()
        if (head + tail).lower() in spellings:
            return head + tail
        if tail in entries("grammar.conjunction"):
            return f"{head}- {tail}"
        is_compound = (
            (head.lower(), tail.lower()) in pairs
            or not (head[-1].isalpha() and tail[0].isalpha())
            or head[-1].isupper() != tail[0].isupper()
            or text[match.start() - 1] == "-"
            or (text[match.end() : match.end() + 1] == "-" and head.lower() in spellings)
            or all(len(part) > 3 and part.lower() in spellings for part in (head, tail))
        )
        return f"{head}-{tail}" if is_compound else head + tail

    return _BROKEN_WORD.sub(settle, text).replace(BREAK, "")
