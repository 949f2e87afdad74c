"""Columns whose figures point somewhere or name something, and so are no amounts."""

import re
from operator import attrgetter

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import MARKS, plain
from crossfoot.ingest.structure.vocabulary import IDENTIFIER_HEADING, NOTE_HEADING, PLACE_HEADING

_REFERENCE = re.compile(
    r"[(\[]?\d{1,3}(?:(?:\.\d\d?){0,2}|(?:[,/] ?\d\d?)*)\.?[)\]]?(?: ?\(\w\)|[a-z])?"
)
_PLACE = re.compile(rf"\*?\(?\d{{1,4}}(?:[.,/]\d{{1,3}})*\.?\)?[A-Za-z]?{MARKS.pattern}")
_MONTH = re.compile(rf"(?:0[1-9]|1[0-2])\.{YEAR}")
_NOTE_NUMBER = re.compile(r"[1-9]\d?")
_PAGE_NUMBER = re.compile(r"[1-9]\d{0,2}")
_FEWEST_PAGES = 4


def reference_columns(table: Table, layout: Layout, figures: list[Cell]) -> set[int]:
    """The columns that hold the numbers of notes, pages or exhibits, or codes or months."""
    columns = group_by(figures, attrgetter("column"))
    headings = {column: layout.heading(column, table.header_rows) for column in columns}
    if columns and not any(headings.values()) and _are_contents(layout, list(columns.values())):
        return set(columns)
    first_column = min(columns, default=0)
    rows_with_figures = len({cell.row for cell in figures})
    found = set()
    for column, cells in columns.items():
        heading = headings[column]
        two_lines = " ".join(layout.headings(column, table.header_rows)[-2:])
        first, sparse = column == first_column, len(cells) < rows_with_figures
        if IDENTIFIER_HEADING.fullmatch(heading):
            is_reference = all(cell.text.strip().isdigit() for cell in cells)
        elif PLACE_HEADING.fullmatch(heading) or PLACE_HEADING.fullmatch(two_lines):
            is_reference = all(_PLACE.fullmatch(plain(cell.text)) for cell in cells)
        elif NOTE_HEADING.fullmatch(heading):
            # A full column of "Notes" among the amounts is a kind of debt.
            is_reference = (first or sparse) and all(
                _REFERENCE.fullmatch(plain(cell.text)) for cell in cells
            )
        elif first and sparse and not heading and list(headings.values()).count("") == 1:
            is_reference = len(cells) > 1 and all(_NOTE_NUMBER.fullmatch(c.text) for c in cells)
        else:
            is_reference = _are_months(cells)
        if is_reference:
            found.add(column)
    return found


def _are_contents(layout: Layout, columns: list[list[Cell]]) -> bool:
    """Page numbers never fall, and the last is far too small to be a total."""
    if not all(_PAGE_NUMBER.fullmatch(cell.text) for cells in columns for cell in cells):
        return False
    pages = [[int(cell.text) for cell in cells] for cells in columns]
    longest = max(pages, key=len)
    return (
        len(longest) >= _FEWEST_PAGES
        and all(it == sorted(it) for it in pages)
        and 2 * longest[-1] < sum(longest[:-1])
        and not any(layout.is_total(cells[-1].row) for cells in columns)
    )


def _are_months(cells: list[Cell]) -> bool:
    """`11.2023` is a date when `03.2025` stands with it."""
    return all(_MONTH.fullmatch(c.text) for c in cells) and any(c.text[0] == "0" for c in cells)
