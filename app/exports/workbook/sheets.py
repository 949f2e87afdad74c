"""Writing into a workbook within Excel's limits. Text is only ever written as text."""

import io
import re
import unicodedata
from typing import Any

from xlsxwriter import Workbook
from xlsxwriter.format import Format
from xlsxwriter.worksheet import Worksheet

from crossfoot.core.text import without_surrogates

Style = dict[str, Any]

TITLE: Style = {"bold": True, "font_size": 13}
QUIET: Style = {"font_color": "#5F6B7A"}
LINK: Style = {"font_color": "#1A56B0", "underline": 1}
HEADING: Style = {"bold": True, "bg_color": "#EEF1F5", "text_wrap": True, "valign": "bottom"}
HOLDS: Style = {"bg_color": "#E3F3E6"}
ROUNDED: Style = {"bg_color": "#E1ECFA"}
BROKEN: Style = {"bg_color": "#FBD9D6", "font_color": "#A31510"}
QUERIED: Style = {"bg_color": "#E9DDF7", "font_color": "#5A2A96"}
SUSPECT: Style = {"bg_color": "#FFE9B8"}
UNCHECKED: Style = {"bg_color": "#E6E6E6"}

MOST_ROWS, MOST_COLUMNS = 1_048_576, 16_384
_LONGEST_TEXT = 32_767
_LONGEST_NOTE = 2_000
_LONGEST_NAME = 31
_MOST_NUMBER_FORMATS = 170  # Excel allows about 200, and the plain ones need room too.
_NOT_IN_NAMES = re.compile(r"[\[\]:*?/\\'\s\x00-\x1f\ud800-\udfff\ufffe\uffff]+")
_NOT_IN_NOTES = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
LINE_HEIGHT = 13.5  # points


class Book:
    def __init__(self, title: str) -> None:
        options = {"in_memory": True, "default_format_properties": {"font_size": 10}}
        self._content = io.BytesIO()  # xlsxwriter would hide the error of a full disk in its own
        self._workbook = Workbook(self._content, options)
        self._workbook.set_properties({"title": _NOT_IN_NOTES.sub(" ", title)[:255]})
        self._formats: dict[tuple[Any, ...], Format] = {}
        self._number_formats: set[str] = set()
        self._names = {"history"}  # which Excel keeps for itself

    def add_sheet(self, wanted: str) -> "Sheet":
        words = _NOT_IN_NAMES.sub(" ", wanted).strip() or "Table"
        name, copy = _cut(words, _LONGEST_NAME).strip(), 1
        while name.casefold() in self._names:
            copy += 1
            name = f"{_cut(words, _LONGEST_NAME - len(f' ({copy})')).strip()} ({copy})"
        self._names.add(name.casefold())
        return Sheet(self, self._workbook.add_worksheet(name))

    def format(self, style: Style) -> Format:
        key = tuple(sorted(style.items()))
        if key not in self._formats:
            self._formats[key] = self._workbook.add_format(style)
        return self._formats[key]

    def has_room_for(self, number_format: str) -> bool:
        if len(self._number_formats) < _MOST_NUMBER_FORMATS:
            self._number_formats.add(number_format)
        return number_format in self._number_formats

    def finish(self) -> bytes:
        self._workbook.close()
        return self._content.getvalue()


class Sheet:
    def __init__(self, book: Book, worksheet: Worksheet) -> None:
        self.book = book
        self.worksheet = worksheet
        self.name: str = worksheet.get_name()
        worksheet.hide_gridlines(2)
        worksheet.fit_to_pages(1, 0)
        worksheet.set_footer("&L&F: &A&RPage &P of &N")
        worksheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})  # years, note numbers

    def text(self, row: int, column: int, text: str, style: Style | None = None) -> None:
        if text.lstrip().startswith(("=", "+", "-", "@")):  # It stays text when it is edited, too.
            style = (style or {}) | {"quote_prefix": True}
        look = self.book.format(style or {})
        if text:
            text = _cut(without_surrogates(text), _LONGEST_TEXT)
            self.worksheet.write_string(row, column, text, look)
        else:
            self.worksheet.write_blank(row, column, None, look)

    def number(self, row: int, column: int, value: float, style: Style) -> None:
        self.worksheet.write_number(row, column, value, self.book.format(style))

    def formula(self, row: int, column: int, text: str, value: float, style: Style) -> None:
        """The value is for viewers that don't calculate."""
        self.worksheet.write_formula(row, column, f"={text}", self.book.format(style), value)

    def link(self, row: int, column: int, text: str, target: str, style: Style) -> None:
        self.worksheet.write_url(
            row, column, f"internal:{target}", string=_NOT_IN_NOTES.sub(" ", text)
        )
        self.text(row, column, text, style | LINK)

    def place(self, address: str) -> str:
        return f"'{self.name}'!{address}"

    def note(self, row: int, column: int, text: str) -> None:
        text = _cut(_NOT_IN_NOTES.sub(" ", text), _LONGEST_NOTE)
        size = {"width": 420, "height": 14 + 16 * line_count(text, 62)}
        self.worksheet.write_comment(row, column, text, {"author": "crossfoot", **size})


def width_of(text: str) -> int:
    """How wide a text is, in the widths of a digit."""
    if text.isascii():
        return len(text)
    return sum(2 if unicodedata.east_asian_width(it) in "WF" else 1 for it in text)


def line_count(text: str, width: float) -> int:
    """An estimate for wrapped text, which loses some room at the end of each line."""
    widths = map(width_of, text.split("\n"))
    return sum(1 if it <= width else int(it / max(width * 0.9, 1)) + 1 for it in widths)


def _cut(text: str, length: int) -> str:
    """Excel counts UTF-16 units, of which a rare character takes two."""
    if 2 * len(text) <= length:
        return text
    return text.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore")
