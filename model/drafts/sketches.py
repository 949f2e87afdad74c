"""A sample of a document, of bounded size, by which its other drafts are found and recognised.

Each sample keeps the items with the smallest hashes (a bottom-k sketch), so two documents sample
the same items, and what their samples share estimates what they share.
"""

import hashlib
import heapq
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

from crossfoot.core.documents import Document, Table
from crossfoot.core.grid import Grid
from crossfoot.core.lexicon.matcher import LETTER, pattern
from crossfoot.core.outputs import WORKBOOK_SUBTITLE
from crossfoot.core.periods import Period, first_period, is_period, period_in

FIGURES = 1000
PHRASES = 200
_KEYS = 24  # Drafts that have a third of their figures in common nearly always share one.
_TELLING_DIGITS = 4  # A shorter figure is known again only beside its label.
_WORDS = re.compile(f"{LETTER}+")
_DRAFT = pattern("<caption.draft>")
_DRAFT_REMARK = pattern(r"<caption.draft>[^()|;]{0,32}(?![^()|;])")


class Figure(NamedTuple):
    hash: int  # of its value
    digits: int  # significant ones, up to those that tell: its weight as evidence
    row: int  # the hash of its label
    column: int  # likewise, or 0 if it has none
    ordinal: int  # of its column among those with figures
    dated: bool  # its own headers name the period, and not just a title
    period: Period
    key: int  # of its label and its value


@dataclass(frozen=True, slots=True)
class Sketch:
    figures: list[Figure]  # by their hashes
    phrases: list[int]  # the hashes of three words on end of the prose
    title: list[str]  # its words, or those of the first caption
    is_titled: bool
    keys: list[int]  # for the index

    def to_json(self) -> str:
        periods = {period: at for at, period in enumerate({it.period: 0 for it in self.figures})}
        figures = [(*it[:6], periods[it.period], it.key) for it in self.figures]
        parts = self.phrases, self.title, self.is_titled, self.keys
        return json.dumps([list(map(sorted, periods)), figures, *parts], separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        listed, figures, *parts = json.loads(text)
        periods = [frozenset(map(tuple, it)) for it in listed]
        return cls([Figure._make((*it[:6], periods[it[6]], it[7])) for it in figures], *parts)


def sketch_of(document: Document) -> Sketch:
    # An export is newer than the draft that it shows, and would hide that one's successors.
    tables = [] if WORKBOOK_SUBTITLE in (document.text or "") else document.tables
    every = (it for table in tables for it in _figures(table, document.title))
    figures = heapq.nsmallest(FIGURES, every, key=lambda it: it.hash)
    words = _WORDS.findall((document.text or "").casefold())
    phrases = {_hash(" ".join(it)) for it in zip(words, words[1:], words[2:], strict=False)}
    title = document.title or next((it.caption for it in document.tables[:1]), None) or ""
    return Sketch(
        figures,
        heapq.nsmallest(PHRASES, phrases),
        sorted(set(_WORDS.findall(_DRAFT.sub(" ", title).casefold()))),
        bool(document.title),
        list(dict.fromkeys(it.key for it in figures))[:_KEYS],
    )


def _figures(table: Table, title: str | None) -> Iterator[Figure]:
    grid = Grid(table)
    amounts = [(it, it.number.value) for it in table.cells if it.number and it.number.value]
    around = (table.caption, table.sheet, *reversed(table.headings), title)
    stated = first_period(it and _undated(it) for it in around)
    columns = {
        column: (ordinal, _undated(grid.column_label(column)))
        for ordinal, column in enumerate(sorted({cell.column for cell, _ in amounts}))
    }
    rows = {row: _row(grid.row_label(row)) for row in {cell.row for cell, _ in amounts}}
    for cell, amount in amounts:
        (row, of_row), (ordinal, heading) = rows[cell.row], columns[cell.column]
        value = amount.normalize()
        digits = min(len(value.as_tuple().digits), _TELLING_DIGITS)
        key = _hash(f"{row} {value}")
        own = period_in(heading) | of_row
        kinds = {kind for kind, _ in own}
        period = own | {it for it in stated if it[0] not in kinds}
        known_by = _hash(str(value)) if digits == _TELLING_DIGITS else key
        yield Figure(known_by, digits, row, _label(heading), ordinal, bool(own), period, key)


def _undated(text: str) -> str:
    """Without the day of the copy: "draft of 3 March 2025", but not "Draft budget, June 2025"."""
    return _DRAFT_REMARK.sub(lambda it: "" if "day" in dict(period_in(it[0])) else it[0], text)


def _row(label: str) -> tuple[int, Period]:
    """Rows that are periods are all one line, like a row under columns that are periods."""
    if is_period(label):
        return 1, period_in(label)
    return _hash(" ".join(_WORDS.findall(label.casefold())) or label), frozenset()


@lru_cache(maxsize=1024)
def _label(text: str) -> int:
    return _hash(" ".join(re.findall(r"\w+", text.casefold()))) if text else 0


def _hash(text: str) -> int:
    digest = hashlib.blake2b(text.encode("utf-8", "surrogatepass"), digest_size=5).digest()
    return int.from_bytes(digest)
