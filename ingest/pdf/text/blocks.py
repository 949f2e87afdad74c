"""Printed lines into blocks, which become paragraphs once the whole text is known."""

import re
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from crossfoot.core.grouping import runs_of
from crossfoot.core.locations import PageBox
from crossfoot.ingest.pdf.text.lines import Line, joint
from crossfoot.ingest.structure.headings import Prominence

BREAK = "\xad"  # marks a hyphen at the end of a line until the whole text is known
_SENTENCE_END = re.compile(r"[.!?:。！？：][\"”’)\]\d]*$")
_BULLET = re.compile(r"[•●▪■◦○·] ?\S|\[\d+\] [A-Z]")


@dataclass(frozen=True, slots=True)
class PlacedLine:
    line: Line  # on its page as that is turned to be read
    place: PageBox  # on its page as that is displayed
    order: int  # of reading, through the document


@dataclass(slots=True)
class Block:
    lines: list[PlacedLine]
    text: str  # with a BREAK for each hyphen that ends a line
    prominence: Prominence | None = None  # of a heading

    @classmethod
    def of(cls, lines: list[PlacedLine]) -> "Block":
        text = lines[0].line.text
        for placed in lines[1:]:
            text = _joined(text, placed.line.text)
        return cls(lines, text)

    @property
    def size(self) -> float:
        return self.lines[0].line.size

    def extend(self, other: "Block") -> None:
        self.lines += other.lines
        self.text = _joined(self.text, other.text)


def ends_sentence(text: str) -> bool:
    return bool(_SENTENCE_END.search(text[-8:]))


def blocks_of(column: list[PlacedLine]) -> list[Block]:
    lines = [placed.line for placed in column]
    steps = [b.bottom - a.bottom for a, b in pairwise(lines)]
    pitch = median(steps) if len(steps) > 3 else 0
    right = sorted(line.x1 for line in lines)[len(lines) * 4 // 5]
    runs = runs_of(column, lambda run, it: not _begins_block(run[-1].line, it.line, pitch, right))
    return [Block.of(run) for run in runs]


def _begins_block(last: Line, line: Line, pitch: float, right: float) -> bool:
    usual = pitch if line.size < pitch < 2.3 * line.size else 1.25 * line.size
    if line.bottom - last.bottom > 1.25 * usual:
        return True
    if abs(line.size - last.size) > 0.12 * line.size or _BULLET.match(line.text):
        return True
    if line.text[0].islower():
        return False
    # A line that left room for the next one's first word was ended on purpose.
    first_word = min(len(line.text.partition(" ")[0]), 16)
    is_short = right - last.x1 > (0.6 * first_word + 1) * line.size
    if last.bold != line.bold and (is_short or ends_sentence(last.text)):
        return True
    is_indented = 0.6 * line.size < line.x0 - last.x0 < 5 * line.size
    if ends_sentence(last.text):
        return is_short or is_indented
    is_centred = abs(line.x0 + line.x1 - last.x0 - last.x1) < line.size and not is_indented
    return right - last.x1 > 0.35 * (right - last.x0) and not is_centred


def _joined(text: str, more: str) -> str:
    if len(text) > 1 and text[-1] == "-" and text[-2].isalnum() and more[0].isalnum():
        return text[:-1] + BREAK + more
    return text + joint(text, more) + more
