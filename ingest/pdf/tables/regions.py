"""The part of a page that a table covers, and the text that no table has claimed yet."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from statistics import median

from crossfoot.core.locations import Box, enclosing
from crossfoot.ingest.pdf.tables.phrases import Line, Phrase, enclose, group_lines


@dataclass(slots=True)
class Region:
    lines: list[Line]
    frame: Box | None = None  # the rules around it, where it was found by them
    rejection: str | None = None  # why it is no table, where that shows before its grid is read

    @property
    def phrases(self) -> list[Phrase]:
        return [phrase for line in self.lines for phrase in line]

    @property
    def em(self) -> float:
        return median(phrase.size for phrase in self.phrases)

    @property
    def box(self) -> Box:
        text = enclose(self.phrases)
        return enclosing((text, self.frame)) if self.frame else text


class PageText:
    """A page's phrases by height. Those of a table are claimed, and then only stand in the way."""

    def __init__(self, phrases: list[Phrase]) -> None:
        self.phrases = sorted(phrases, key=lambda phrase: phrase.middle)
        self._middles = [phrase.middle for phrase in self.phrases]
        self.claimed: set[Phrase] = set()

    def touching(self, x0: float, top: float, x1: float, bottom: float) -> list[Phrase]:
        level = self.phrases[bisect_left(self._middles, top) : bisect_right(self._middles, bottom)]
        return [phrase for phrase in level if phrase.x1 > x0 and phrase.x0 < x1]

    def lines(self, x0: float, top: float, x1: float, bottom: float) -> list[Line]:
        return group_lines(self.touching(x0, top, x1, bottom))

    def is_free(self, line: Line) -> bool:
        return self.claimed.isdisjoint(line)
