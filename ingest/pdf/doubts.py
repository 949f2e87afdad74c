"""Warnings about a PDF's tables and pages. They name cells, so the tables must be stitched."""

import re
from collections.abc import Iterator

from crossfoot.core.documents import Table
from crossfoot.core.grouping import runs_of
from crossfoot.core.read_warnings import CONFIDENCE, ReadWarning
from crossfoot.ingest.pdf.page.characters import UNKNOWN
from crossfoot.ingest.pdf.text.lines import Line

_AMOUNT = r"(?:[$€£] ?\(?\d[\d,.]*\)?|\d{1,3}(?:,\d{3})+(?:\.\d+)?)"
_SPACED_AMOUNTS = r"\d{1,3}(?: \d{3})* \d\d?(?: \d{3})+"
_TWO_AMOUNTS = re.compile(f"{_AMOUNT} {_AMOUNT}|{_SPACED_AMOUNTS}")
# A round figure may be on the axis of a chart.
_LONG_AMOUNT = re.compile(r"[-−($€£ ]*\d{1,3}(?:[,.' ]\d{3})+(?<!00)(?:[.,]\d\d?)?\)?")
_FLUSH = 1.0  # points
_FEWEST_AMOUNTS = 6
_MOST_CELLS_NAMED = 5
_MOST_PAGES_NAMED = 10


def table_warnings(table: Table) -> Iterator[ReadWarning]:
    body = (cell for cell in table.cells if cell.row >= table.header_rows)
    if crowded := [cell.ref for cell in body if _TWO_AMOUNTS.fullmatch(cell.text)]:
        message = f"two figures may share one cell: {', '.join(crowded[:_MOST_CELLS_NAMED])}"
        yield ReadWarning(message, "two_figures", cells=crowded)
    if clipped := [cell.ref for cell in table.cells if cell.confidence == CONFIDENCE["clipped"]]:
        message = f"figures are cut off on the right: {', '.join(clipped[:_MOST_CELLS_NAMED])}"
        yield ReadWarning(message, "clipped", cells=clipped)
    if garbled := [cell.ref for cell in table.cells if UNKNOWN in cell.text]:
        message = f"undecodable characters in {len(garbled)} of its cells"
        yield ReadWarning(message, "undecodable", cells=garbled)


def has_columns_of_amounts(lines: list[Line]) -> bool:
    """Whether a page's lines outside its tables hold amounts that stand under one another."""
    ends = sorted(line.x1 for line in lines if _LONG_AMOUNT.fullmatch(line.text))
    columns = runs_of(ends, lambda column, end: end - column[0] < _FLUSH)
    return sum(len(column) for column in columns if len(column) > 2) >= _FEWEST_AMOUNTS


def page_warnings(
    from_ocr: list[int], unplaced: list[int], pictured: list[int]
) -> Iterator[ReadWarning]:
    if from_ocr:
        message = "tables were read from the OCR text of scanned pages, which may have wrong digits"
        yield ReadWarning(message, "ocr", pages=from_ocr)
    if unplaced:
        message = f"figures in no table were not read on {_pages(unplaced)}"
        yield ReadWarning(message, "unread", pages=unplaced)
    if pictured:
        message = f"a picture that may be a table was not read on {_pages(pictured)}"
        yield ReadWarning(message, "unread", pages=pictured)


def _pages(numbers: list[int]) -> str:
    named = ", ".join(map(str, numbers[:_MOST_PAGES_NAMED]))
    more = len(numbers) - _MOST_PAGES_NAMED
    return f"page{'s' * (len(numbers) > 1)} {named}" + (f" and {more:,} more" if more > 0 else "")
