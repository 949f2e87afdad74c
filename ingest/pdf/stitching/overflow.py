"""Columns that didn't fit on a table's page, as a spreadsheet prints them.

They come on later pages without labels, each figure at the height of its row.
"""

from dataclasses import dataclass

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import runs_of
from crossfoot.core.lexicon.terms import is_table_caption
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.tables.phrases import Phrase, enclose, read_phrases
from crossfoot.ingest.pdf.tables.ruling import Strokes
from crossfoot.ingest.pdf.tables.wording import TextType, kind_of

_FEWEST_FIGURES = 4
_SAME_HEIGHT = 1.0  # points


@dataclass(slots=True)
class LoosePage:
    """A page of figures in which no table with labels was found."""

    number: int
    phrases: list[Phrase]


@dataclass(slots=True)
class _Row:
    table: Table
    number: int
    bottom: float
    has_figures: bool


def is_unlabelled(table: Table) -> bool:
    body = (cell for cell in table.cells if cell.row >= table.header_rows and cell.text)
    figures_only = all(kind_of(cell.text) in (TextType.FIGURE, TextType.NIL) for cell in body)
    return figures_only and not is_table_caption(table.caption or "")


def loose_page(page: Page, after_one: bool) -> LoosePage | None:
    """`after_one`: the last page of a run may hold no more than a total."""
    fewest = 1 if after_one else _FEWEST_FIGURES
    digits = sum(any(map(str.isdigit, word.text)) for word in page.words)
    if digits < max(fewest, 0.2 * len(page.words)) or len(page.drawings) > 2 or page.turns:
        return None
    phrases = read_phrases([word for word in page.words if word.size > 0], Strokes([]))
    figures = sum(phrase.kind is TextType.FIGURE for phrase in phrases)
    if figures < fewest or (figures < 0.5 * len(phrases) and not after_one):
        return None
    if sum(len(phrase.words) > 7 for phrase in phrases) > 3:
        return None  # prose, beside which figures are a chart's
    return LoosePage(page.number, phrases)


def join_overflow(tables: list[Table], pages: list[LoosePage]) -> list[int]:
    """Moves the pages' columns into their tables. Returns the pages whose figures stay unread."""
    if not pages:
        return []
    loose = {page.number for page in pages}
    rows = _rows_by_page([table for table in tables if not _pages_of(table) <= loose])
    # The few rows of the others were joined to a table over the page break.
    unjoined = (page for page in pages if page.number not in rows)
    runs = runs_of(unjoined, lambda run, page: page.number == run[-1].number + 1)
    joined = {page.number for run in runs if _join_run(run, rows) for page in run}
    tables[:] = [table for table in tables if not _pages_of(table) <= joined]
    read = joined.union(*map(_pages_of, tables))
    return [
        page.number
        for page in pages
        if page.number not in read
        and sum(phrase.kind is TextType.FIGURE for phrase in page.phrases) >= _FEWEST_FIGURES
    ]


def _pages_of(table: Table) -> set[int]:
    return {cell.page or table.page or 0 for cell in table.cells}


def _rows_by_page(tables: list[Table]) -> dict[int, list[_Row]]:
    pages: dict[int, list[_Row]] = {}
    for table in tables:
        last_cells = {cell.row: cell for cell in table.cells if cell.column and cell.text}
        for number, cell in last_cells.items():
            if cell.bbox:
                row = _Row(table, number, cell.bbox[3], kind_of(cell.text) is TextType.FIGURE)
                pages.setdefault(cell.page or table.page or 0, []).append(row)
    return pages


def _join_run(run: list[LoosePage], rows: dict[int, list[_Row]]) -> bool:
    """A sheet is printed downwards first, so the run follows its first pages in their order."""
    start = run[0].number
    first = min((row.table.page or 0 for row in rows.get(start - 1, [])), default=start)
    height = start - first
    if not height or len(run) % height:
        return False
    if len(run) > height and any(
        _fits(run[0], rows.get(page, [])) for page in range(start - len(run), first)
    ):
        return False  # it may as well belong to an earlier table
    sources = [rows.get(first + position % height, []) for position in range(len(run))]
    if not all(map(_fits, run, sources)):
        return False
    for at in range(0, len(run), height):
        placed = [
            (row, page.number, phrase)
            for page, source in zip(run[at : at + height], sources, strict=False)
            for phrase in page.phrases
            if (row := _row_at(phrase, source))
        ]
        for table in {id(row.table): row.table for row, _, _ in placed}.values():
            _add_columns(table, [entry for entry in placed if entry[0].table is table])
    return True


def _row_at(phrase: Phrase, rows: list[_Row]) -> _Row | None:
    return next((row for row in rows if abs(row.bottom - phrase.bottom) < _SAME_HEIGHT), None)


def _fits(page: LoosePage, rows: list[_Row]) -> bool:
    """Whether every figure but a page number is level with a row, and most rows have one."""
    found = [_row_at(phrase, rows) for phrase in page.phrases if phrase.is_value]
    met = len({id(row) for row in found if row and row.has_figures})
    return found.count(None) <= 1 and met >= max(1, 0.8 * sum(row.has_figures for row in rows))


def _add_columns(table: Table, placed: list[tuple[_Row, int, Phrase]]) -> None:
    ends: list[float] = []  # the right edge of each column
    for phrase in sorted((p for _, _, p in placed if p.is_value), key=lambda p: p.x0):
        if not ends or phrase.x0 > ends[-1]:
            ends.append(phrase.x1)
        ends[-1] = max(ends[-1], phrase.x1)
    width = table.column_count
    cells: dict[tuple[int, int], Cell] = {}
    for row, page, phrase in placed:
        column = width + sum(end < phrase.x0 for end in ends)
        if cell := cells.get((row.number, column)):
            cell.text += " " + phrase.text
        else:
            cells[row.number, column] = Cell(
                row.number, column, phrase.text, bold=phrase.bold, bbox=enclose([phrase]), page=page
            )
    table.cells += cells.values()
    table.cells.sort(key=lambda cell: (cell.row, cell.column))
