"""How many leading columns of a table name its rows."""

from collections import Counter
from decimal import Decimal
from itertools import pairwise

from crossfoot.core.documents import Cell
from crossfoot.ingest.structure.durations import find_durations
from crossfoot.ingest.structure.kinds import CellType, cell_kind, is_round, shapes
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.numbers import parse_number
from crossfoot.ingest.structure.vocabulary import IDENTIFIER_HEADING, NOTE_HEADING, YEAR_HEADING

_MOST_COLUMNS = 6
_SAMPLE_ROWS = 60
_TICKS = frozenset("✓✔✗✘×√")


def count_header_columns(layout: Layout, header_rows: int) -> int:
    """The columns before the first that holds values."""
    columns = _sample_columns(layout, header_rows)
    filled = [cells for cells in columns if cells]
    headings = [layout.headings(cells[0].column, header_rows) for cells in filled]
    durations = find_durations(layout)
    count = 0
    for index, cells in enumerate(filled):
        is_timed = any(id(cell) in durations for cell in cells)
        if is_timed or (count and any(map(NOTE_HEADING.fullmatch, headings[index]))):
            return count
        if _holds_values(cells) and not _is_key(cells, headings[index], first=not index):
            following = filled[index + 1] if index + 1 < len(filled) else []
            unheaded = not headings[index] and any(headings[index + 1 : index + 2])
            if not following or not _names_rows(cells, following, not index, unheaded):
                return count
        count = cells[0].column + 1
    return filled[0][0].column + 1 if filled else 0  # a table of words


def _sample_columns(layout: Layout, header_rows: int) -> list[list[Cell]]:
    """The first columns' cells, leaving out section rows and notes where there are figures."""
    body = layout.starting[header_rows : header_rows + _SAMPLE_ROWS]
    with_figures = [row for row in body if CellType.FIGURE in map(cell_kind, row[1:])]
    columns: list[list[Cell]] = [[] for _ in range(_MOST_COLUMNS + 1)]
    for row in with_figures or body:
        for cell in row[: len(columns)]:
            if cell.column < len(columns):
                columns[cell.column].append(cell)
    return columns


def _holds_values(cells: list[Cell]) -> bool:
    kinds = Counter(map(cell_kind, cells))
    figures = kinds[CellType.FIGURE] + kinds[CellType.YEAR]
    if not figures and any(cell.text in _TICKS for cell in cells):
        return False  # an ablation's switches
    return figures >= kinds[CellType.WORDS]


def _is_key(cells: list[Cell], headings: list[str], first: bool) -> bool:
    """Whether a column holds years or codes."""
    if first and any(map(IDENTIFIER_HEADING.fullmatch, headings)):
        return True
    kinds = set(map(cell_kind, cells))
    named = first or any(map(YEAR_HEADING.search, headings))
    return named and CellType.YEAR in kinds and CellType.FIGURE not in kinds


def _names_rows(cells: list[Cell], following: list[Cell], first: bool, unheaded: bool) -> bool:
    """Whether a column of figures holds line numbers or settings rather than amounts."""
    before_words = not _holds_values(following)
    if first:
        has_words = CellType.WORDS in map(cell_kind, cells)
        if before_words or has_words or _are_settings(cells, following):
            return True
        # In doubt they are amounts, since a sum across the row would break without them.
        values = _values(cells)
        small = all(is_round(value) or value in range(100) for value in values)
        return len(values) > 1 and small and (unheaded or _are_unlike(cells, following))
    if before_words:
        return unheaded or 2 * len(cells) <= len(following)  # a setting that spans its rows
    dense = len(cells) >= len(following)
    return unheaded and dense and _are_unlike(cells, following)


def _are_unlike(cells: list[Cell], following: list[Cell]) -> bool:
    others = shapes(following)
    return bool(others) and not shapes(cells) & others


def _are_settings(cells: list[Cell], following: list[Cell]) -> bool:
    """Whether figures rise by equal steps, or are round beside others that aren't."""
    values = _values(cells)
    steps = {b - a for a, b in pairwise(values)}
    rounder = all(map(is_round, values)) and not all(map(is_round, _values(following)))
    return len(values) > 2 and (rounder or (len(steps) == 1 and min(steps) > 0))


def _values(cells: list[Cell]) -> list[Decimal]:
    return [number.value for cell in cells if (number := parse_number(cell.text))]
