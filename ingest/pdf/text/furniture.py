"""Running heads, footers and page numbers: what a page repeats rather than says."""

import re
from collections import deque

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.text.lines import Line, lines_outside, rows_of

_EDGE = 0.15  # of the page's height: how far in a running head or a footer may stand
_OUTER = 0.075  # nearer to the edge than a page's own text usually begins
_RIM = 0.04  # where a browser prints the date, the title and the address
REMEMBERED_PAGES = 6  # left and right pages differ, and a chapter's first page may have none

_PAGE_NUMBER = pattern(
    r"(?i)[-–— ]*(?:<page.word>|<page.abbreviation>)? ?(?:[A-Z]-)?(?:\d{1,4}|[ivx]{1,5})"
    r"(?: ?<page.word>)?(?: ?(?:/|<page.of>) ?\d+(?: ?<page.word>)?)?[-–— ]*"
)
_SMALL_NUMBER = re.compile(r"(?<![\d.,])\d{1,3}(?![\d.,])")
# Unlike `is_caption`, it takes a numbered note too, and whatever follows the number.
CAPTION = pattern(
    r"(?:<~caption.table>|<~caption.exhibit>|<~caption.figure>|<~caption.note>)"
    r" ?[A-Z]?[-.]?(?:\d|[IVX]+\b)"
)


class Furniture:
    """Remembers the lines near the top and bottom edges of the last few pages."""

    def __init__(self) -> None:
        self._recent: deque[tuple[int, dict[str, list[float]]]] = deque(maxlen=REMEMBERED_PAGES)
        self._endings: dict[str, str] = {}  # the latest last line, by its text less the number
        self._footers: set[str] = set()

    def add(self, page: int, height: float, lines: list[Line]) -> None:
        places: dict[str, list[float]] = {}
        for line in lines:
            if _is_near_edge(line, height):
                places.setdefault(_key(line, height), []).append(line.top)
        self._recent.append((page, places))
        # A web page's footer, when printed, follows the text wherever that ends.
        last = max(lines, key=lambda line: line.top, default=None)
        if last and last.text[-1].isdigit() and not CAPTION.match(last.text):
            ending = last.text.rstrip("0123456789")
            if len(ending) > 10 and self._endings.get(ending, last.text) != last.text:
                self._footers.add(ending)
            self._endings = {ending: last.text}

    def known(self, page: int, height: float, outer: list[Line]) -> list[Box]:
        """Which of a page's `outer_lines` run through the pages, so that no table may take them."""
        return [
            (line.x0, line.top, line.x1, line.bottom)
            for line in outer
            if self._sightings(page, height, line) >= _sightings_needed(line, height)
        ]

    def body(self, page: int, height: float, lines: list[Line]) -> list[Line]:
        """A page's other lines. Ask after the next page has been added."""
        kept = [line for line in lines if not self._is_repeated(page, height, line)]
        rows = rows_of(kept)
        # A page number stands alone; a number beside other text may be a figure of a stray row.
        numbers = {
            id(row[0]) for row in rows[:1] + rows[-1:] if len(row) == 1 and _is_page_number(row[0])
        }
        return [line for line in kept if id(line) not in numbers]

    def _is_repeated(self, page: int, height: float, line: Line) -> bool:
        if self._footers and line.text.rstrip("0123456789") in self._footers:
            return True
        if not _is_near_edge(line, height) or _is_page_number(line):
            return False
        return self._sightings(page, height, line) > 0

    def _sightings(self, page: int, height: float, line: Line) -> int:
        key = _key(line, height)
        return sum(
            other != page and any(abs(top - line.top) < 3 for top in places.get(key, ()))
            for other, places in self._recent
        )


def outer_lines(page: Page) -> list[Line]:
    top, bottom = _OUTER * page.height, (1 - _OUTER - 0.025) * page.height
    return lines_outside([it for it in page.words if it.bottom < top or it.top > bottom], [])


def _sightings_needed(line: Line, height: float) -> int:
    """On how many other pages a line must have stood to be kept from the tables."""
    return 1 if line.bottom < _RIM * height or line.top > (1 - _RIM) * height else 2


def _is_page_number(line: Line) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line.text))


def _is_near_edge(line: Line, height: float) -> bool:
    return line.bottom < _EDGE * height or line.top > (1 - _EDGE) * height


def _key(line: Line, height: float) -> str:
    """The text without its page number. "Table 2" and "Store 14" keep theirs."""
    is_outer = line.bottom < _OUTER * height or line.top > (1 - _EDGE) * height
    if is_outer and not CAPTION.match(line.text):
        return _SMALL_NUMBER.sub("#", line.text)
    return line.text
