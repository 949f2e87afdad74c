"""Cells as a file has them, before it is known which table each belongs to."""

import re
import unicodedata
from dataclasses import dataclass
from enum import Enum, auto
from itertools import groupby
from operator import attrgetter

from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import ERROR_VALUE, NOT_AVAILABLE, is_year
from crossfoot.core.lexicon.units import ZEROS
from crossfoot.ingest.structure.notation import plain
from crossfoot.ingest.structure.numbers import parse_number

SPACE_POINTS = 3.0  # the width of a typed space
LEVEL_POINTS = 9.0  # the width of a spreadsheet's step of indent


class RawType(Enum):
    WORDS = auto()
    FIGURE = auto()
    YEAR = auto()  # a heading or an amount: only its neighbours tell
    PLACEHOLDER = auto()  # in the place of a figure: a dash, "n/a", a spreadsheet's error


@dataclass(frozen=True, slots=True)
class Style:
    bold: bool = False
    italic: bool = False
    inset: float = 0.0  # points from the cell's left edge


PLAIN = Style()


@dataclass(slots=True, eq=False)
class RawCell:
    row: int
    column: int
    text: str
    kind: RawType
    style: Style = PLAIN
    rowspan: int = 1
    colspan: int = 1
    rule_above: bool = False
    hidden: bool = False
    missing: bool = False
    stored: bool = False  # the file holds a number, which was printed with a decimal point
    sheet_ref: str | None = None
    shifted: str | None = None  # why the fields of its line may stand in the wrong columns

    @property
    def last_column(self) -> int:
        return self.column + self.colspan - 1

    @property
    def last_row(self) -> int:
        return self.row + self.rowspan - 1


Row = list[RawCell]
"""The filled cells that start in one row, from the left. Never empty."""

_INVISIBLE = re.compile(
    r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b\u200e\u200f\u2060\ufeff]"
)
_PLACEHOLDER = pattern(rf"{NOT_AVAILABLE}|<figure.missing>\.?|[xX*.…?]+|{ERROR_VALUE}")
_PLAIN_FIGURE = re.compile(r"-?(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d+)?")
_STACKED_FIGURES = re.compile(r"[\d.,]*\d(?:[ \r]*\n\s*\d[\d.,]*)+")
_HEADING = pattern(rf"\(?[^\d.,]{{1,4}}{ZEROS}\)?|[\d.]+ <figure.period>")  # $000
_WIDTHS = {"\t": 4, "\u3000": 4, "\u2003": 4, "\u2002": 2}  # in spaces
_LOW = "0123456789+-−()[]abcdefghijklmnoprstuvwxyz"
_RAISED = str.maketrans(_LOW, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁽⁾⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ")
_FOOTNOTE_MARKS = re.compile(r"(?:[-−+()\[\],*†‡\s\d]|\b[a-zA-F]\b)+")


def clean(text: str) -> str:
    """The text on one line, without the characters that a reader doesn't see."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


def raised(text: str) -> str:
    """A superscript in raised characters, so that a footnote mark isn't read as a digit."""
    return text.lower().translate(_RAISED) if _FOOTNOTE_MARKS.fullmatch(text) else text


def kind_of(text: str) -> RawType:
    if is_year(text if text.isascii() else plain(text)):
        return RawType.YEAR
    if _PLAIN_FIGURE.fullmatch(text):  # most are, and this is several times quicker
        return RawType.FIGURE
    if _HEADING.fullmatch(text):
        return RawType.WORDS
    if number := parse_number(text):
        return RawType.PLACEHOLDER if number.nil else RawType.FIGURE
    return RawType.PLACEHOLDER if _PLACEHOLDER.fullmatch(text) else RawType.WORDS


def raw_cell(row: int, column: int, text: str, style: Style = PLAIN) -> RawCell | None:
    """A cell whose leading spaces count as indent, or None if there is nothing to see."""
    cleaned = clean(text)
    if not cleaned:
        return None
    if "\n" in text and _STACKED_FIGURES.fullmatch(text.strip()):
        cleaned = " / ".join(text.split())  # or 10 above 500 would read as 10 500
    if text[0].isspace():
        leading = text[: len(text) - len(text.lstrip())].rpartition("\n")[2]
        spaces = sum(_WIDTHS.get(space, 1) for space in leading)
        style = Style(style.bold, style.italic, style.inset + spaces * SPACE_POINTS)
    return RawCell(row, column, cleaned, kind_of(cleaned), style)


def rows_of(cells: list[RawCell]) -> list[Row]:
    """Groups cells that are in reading order."""
    return [list(row) for _, row in groupby(cells, attrgetter("row"))]


def has_figures(row: Row) -> bool:
    return any(cell.kind is RawType.FIGURE or cell.missing for cell in row)


def line_of(row: Row) -> str:
    return " ".join(cell.text for cell in row if cell.text)
