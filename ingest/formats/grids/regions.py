"""Cutting a sheet into its tables.

An empty row or column alone is no border, since authors space one table out with them. A table
ends where another's own labels begin: a column of them to the right, or a header below.
"""

from bisect import bisect_right
from collections import Counter
from itertools import pairwise

from crossfoot.ingest.formats.grids.captions import is_note
from crossfoot.ingest.formats.grids.raw import Kind, Row, has_figures

_MOST_CUTS_DEEP = 3


def find_regions(rows: list[Row], depth: int = _MOST_CUTS_DEEP) -> list[list[Row]]:
    """The rows of each table with its titles and notes: left to right, then downwards."""
    regions = [region for strip in _side_by_side(rows) for region in _stacked(strip)]
    if len(regions) == 1 or depth == 1:
        return regions
    return [part for region in regions for part in find_regions(region, depth - 1)]


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    edges = _left_edges(rows)
    if not edges:
        return [rows]
    strips: list[list[Row]] = [[] for _ in range(len(edges) + 1)]
    for row in rows:
        parts: dict[int, Row] = {}
        for cell in row:
            parts.setdefault(bisect_right(edges, cell.column), []).append(cell)
        for position, part in parts.items():
            strips[position].append(part)
    return strips


def _left_edges(rows: list[Row]) -> list[int]:
    """The columns after an empty one that hold the labels of figures further right."""
    extents = {(cell.column, cell.last_column) for row in rows if len(row) > 1 for cell in row}
    starts = []
    reach = None
    for first, last in sorted(extents):
        if reach is not None and first > reach + 1:
            starts.append(first)
        reach = max(reach or 0, last)
    if not starts:
        return []

    labels: dict[int, list[str]] = {start: [] for start in starts}
    figure_rows: Counter[int] = Counter()
    for row in rows:
        parts: dict[int, Row] = {}
        for cell in row:
            parts.setdefault(bisect_right(starts, cell.column), []).append(cell)
        last_figure = max((c.column for c in row if c.kind is Kind.FIGURE), default=-1)
        for position, part in parts.items():
            if position and part[0].column <= last_figure:
                figure_rows[starts[position - 1]] += 1
                if part[0].kind in (Kind.WORDS, Kind.YEAR):
                    labels[starts[position - 1]].append(part[0].text)

    first_figures = min(
        (cell.column for row in rows for cell in row if cell.kind is Kind.FIGURE), default=0
    )
    # Distinct texts are counted, because a column of units or currencies labels nothing.
    return [
        start
        for start in starts
        if start > first_figures
        and len(labels[start]) >= max(2, 0.7 * figure_rows[start])
        and len(set(labels[start])) > 0.5 * len(labels[start])
    ]


class _Body:
    """What is known of the table being followed down the sheet."""

    def __init__(self) -> None:
        self.figure_columns: set[int] = set()
        self.word_columns: set[int] = set()  # those with words in rows of figures
        self.headings: set[str] = set()
        self.extent: tuple[int, int] | None = None
        self.last = -1  # the position of its last row of figures

    def add(self, position: int, row: Row) -> None:
        for cell in row:
            if cell.kind is Kind.FIGURE or cell.missing:
                self.figure_columns.add(cell.column)
            elif cell.kind is Kind.WORDS:
                self.word_columns.add(cell.column)
        first, last = self.extent or (row[0].column, row[-1].last_column)
        self.extent = (min(first, row[0].column), max(last, row[-1].last_column))
        self.last = position


def _stacked(rows: list[Row]) -> list[list[Row]]:
    gaps = gaps_above(rows)
    cuts = [0]
    body = _Body()
    for position, row in enumerate(rows):
        if not _is_body_row(row):
            if body.extent is None:
                body.headings.update(cell.text for cell in row)
            continue
        if body.extent is not None and (gaps[position] or position > body.last + 1):
            cut = _cut_before(rows, gaps, position, body)
            if cut is not None:
                cuts.append(cut)
                body = _Body()
                body.headings.update(cell.text for above in rows[cut:position] for cell in above)
        body.add(position, row)
    if body.extent is not None and (cut := _cut_before_words(rows, gaps, body)):
        cuts.append(cut)
    return [rows[start:end] for start, end in pairwise([*cuts, len(rows)])]


def gaps_above(rows: list[Row]) -> list[int]:
    """The empty rows above each row, beyond those that double spacing puts between all."""
    gaps = [0]
    reach = rows[0][0].row
    for above, row in pairwise(rows):
        reach = max(reach, max(cell.last_row for cell in above))
        gaps.append(max(row[0].row - reach - 1, 0))
    usual = min(gaps[1:], default=0)
    return [max(gap - usual, 0) for gap in gaps]


def _is_body_row(row: Row) -> bool:
    """It has figures. A lone one at the left is more likely a title or a table's number."""
    return has_figures(row) and (len(row) > 1 or row[0].column > 0)


def _cut_before(rows: list[Row], gaps: list[int], position: int, body: _Body) -> int | None:
    """Where a new table starts, if the row of figures at `position` is the first of one."""
    row = rows[position]
    for candidate in range(body.last + 1, position):
        after_gap = any(gaps[body.last + 1 : candidate + 1]) if len(rows[candidate]) > 1 else None
        if after_gap is not None and _is_header(rows[candidate], row, body, after_gap):
            return _first_title(rows, gaps, body.last + 1, candidate)
    assert body.extent is not None
    apart = row[0].column > body.extent[1] or row[-1].last_column < body.extent[0]
    if apart and row[0].kind is Kind.WORDS and any(gaps[body.last + 1 : position + 1]):
        return _first_title(rows, gaps, body.last + 1, position)
    return None


def _is_header(row: Row, below: Row, body: _Body, after_gap: bool) -> bool:
    """Whether a row without figures heads the columns of the row of figures below it."""
    columns = [cell.column for cell in below if cell.kind is not Kind.WORDS]
    headings = [
        cell
        for cell in row
        if cell.kind is not Kind.PLACEHOLDER
        and cell.last_column >= columns[0]
        and not (cell.column in body.word_columns and cell.column not in columns)
    ]
    covered = sum(min(cell.colspan, len(columns)) for cell in headings)
    if not headings or 2 * covered < len(columns):
        return False
    texts = [cell.text for cell in headings]
    repeats = body.headings.issuperset(texts)
    if any(cell.kind is Kind.YEAR for cell in headings) and not repeats:
        years = [int(cell.text) for cell in headings if cell.kind is Kind.YEAR]
        if len(set(years)) > 1:
            return all(abs(a - b) <= 5 for a, b in pairwise(years))
        if len(years) == len(headings):  # as likely an amount, unless it looks the part
            return after_gap and (len(row) == len(headings) or row[0].text in body.headings)
    if len(texts) > 1 and len(set(texts)) == 1 and not repeats:
        return False  # "included", "included": a row of values
    if after_gap:
        return len(headings) > 1 or repeats or headings[0].style.bold or len(columns) == 1
    return repeats and row[0].text not in body.headings


def _first_title(rows: list[Row], gaps: list[int], start: int, header: int) -> int:
    """Of the lines between two tables, the first that belongs to the lower one."""
    while start < header and is_note(rows[start][0].text):
        start += 1
    return max(range(start, header + 1), key=lambda position: min(gaps[position], 2))


def _cut_before_words(rows: list[Row], gaps: list[int], body: _Body) -> int | None:
    """Where a table without figures, or a block of signatures, follows the last figure."""
    for position in range(body.last + 1, len(rows)):
        row = rows[position]
        if len(row) > 1 and any(cell.kind is not Kind.WORDS for cell in row):
            return None  # nil amounts, or amounts that look like years
        if len(row) > 1 and any(gaps[body.last + 1 : position + 1]):
            return _first_title(rows, gaps, body.last + 1, position)
    return None
