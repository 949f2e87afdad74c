"""Cutting a sheet into its tables.

An empty row or column alone is no border, since authors space one table out with them. A table
ends where another's own labels begin: a column of them to the right, or a header below.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise, takewhile

from crossfoot.core.lexicon.terms import is_total
from crossfoot.core.lexicon.units import unit_in
from crossfoot.ingest.formats.grids.captions import is_footnote
from crossfoot.ingest.formats.grids.raw import RawType, Row, has_figures, line_of

_MOST_CUTS_DEEP = 3
_FEWEST_ROWS_A_PAGE = 25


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
        for position, part in _parts(row, edges):
            strips[position].append(part)
    return strips


def _parts(row: Row, edges: list[int]) -> Iterator[tuple[int, Row]]:
    """A row's cells between each two edges, with the number of edges to their left."""
    for position, part in groupby(row, lambda cell: bisect_right(edges, cell.column)):
        yield position, list(part)


def _left_edges(rows: list[Row]) -> list[int]:
    """The columns after an empty one where labels begin for the figures further right."""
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
        last_figure = max((c.column for c in row if c.kind is RawType.FIGURE), default=-1)
        for position, part in _parts(row, starts):
            if position and part[0].column <= last_figure:
                figure_rows[starts[position - 1]] += 1
                if label := _label(part):
                    labels[starts[position - 1]].append(label)

    amounts = (cell.column for row in rows for cell in row[1:] if cell.kind is RawType.FIGURE)
    first_amounts = min(amounts, default=starts[-1])
    # Distinct texts are counted, because a column of units or currencies labels nothing.
    return [
        start
        for start in starts
        if start > first_amounts
        and len(labels[start]) >= max(2, 0.6 * figure_rows[start])
        and len(set(labels[start])) > 0.5 * len(labels[start])
    ]


def _label(part: Row) -> str:
    """The words or the year that a row begins with, perhaps after an account's number."""
    numbered = len(part) > 2 and part[1].kind is RawType.WORDS and has_figures(part[2:])
    leading = takewhile(lambda cell: cell.kind in (RawType.WORDS, RawType.YEAR), part[numbered:])
    return line_of(list(leading))


class _Body:
    """What is known of the table being followed down the sheet."""

    def __init__(self) -> None:
        self.words: Counter[int] = Counter()  # in each column, how many more than figures
        self.headings: set[str] = set()
        self.header: Row = []  # the widest row above its figures
        self.labels: set[str] = set()
        self.extent: tuple[int, int] | None = None
        self.last = -1  # the position of its last row of figures

    def add_heading(self, row: Row) -> None:
        self.headings.update(cell.text for cell in row)
        self.header = max(self.header, row, key=len)

    def add(self, position: int, row: Row) -> None:
        for cell in row:
            self.words[cell.column] += 1 if cell.kind is RawType.WORDS else -1
        first, last = self.extent or (row[0].column, row[-1].last_column)
        self.extent = (min(first, row[0].column), max(last, row[-1].last_column))
        self.labels.add(row[0].text)
        self.last = position


def _stacked(rows: list[Row]) -> list[list[Row]]:
    gaps = gaps_above(rows)
    cuts = [0]
    body = _Body()
    for position, row in enumerate(rows):
        if not _is_body_row(row, body):
            if body.extent is None:
                body.add_heading(row)
            continue
        if body.extent is not None and (gaps[position] or position > body.last + 1):
            cut = _cut_before(rows, gaps, position, body)
            if cut is not None:
                cuts.append(cut)
                body = _Body()
                for above in rows[cut:position]:
                    body.add_heading(above)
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


def _is_body_row(row: Row, body: _Body) -> bool:
    """It has figures, other than a section's number or a footnote's among a header's words."""
    numbered = row[1].kind is RawType.WORDS if len(row) > 1 else row[0].column == 0
    figures = sum(cell.kind is RawType.FIGURE or cell.missing for cell in row[numbered:])
    if not figures:
        return False
    if figures > 3 and _counts_columns(row):
        return False
    if 2 * figures >= len(row) or body.extent is None:
        return True
    headings = sum(cell.kind is RawType.WORDS and body.words[cell.column] < 0 for cell in row)
    return headings <= 2 * figures


def _counts_columns(row: Row) -> bool:
    """1, 2, 3, 4: months or quarters."""
    figures = (cell.text for cell in row if cell.kind is RawType.FIGURE or cell.missing)
    return all(text == str(number) for number, text in enumerate(figures, 1))


def _cut_before(rows: list[Row], gaps: list[int], position: int, body: _Body) -> int | None:
    """Where a new table starts, if the row of figures at `position` is the first of one."""
    row = rows[position]
    if _is_next_page(rows, position, body):
        return None
    # After a total, a header over several columns needs no empty row above it.
    after_gap = len(row) > 2 and is_total(rows[body.last][0].text)
    for candidate in range(body.last + 1, position):
        after_gap = after_gap or gaps[candidate] > 0
        if _is_header(rows[candidate], row, body, after_gap):
            return _first_title(rows, gaps, body.last + 1, candidate)
    assert body.extent is not None
    apart = row[0].column > body.extent[1] or row[-1].last_column < body.extent[0]
    if apart and row[0].kind is RawType.WORDS and any(gaps[body.last + 1 : position + 1]):
        return _first_title(rows, gaps, body.last + 1, position)
    return None


def _is_next_page(rows: list[Row], position: int, body: _Body) -> bool:
    """A long listing that has not reached a total, and goes on under the same titles and header."""
    if len(body.labels) < _FEWEST_ROWS_A_PAGE or rows[position][0].text in body.labels:
        return False
    between = rows[body.last + 1 : position]
    return (
        not _ends_a_table(rows[body.last])
        and any(line_of(row) == line_of(body.header) for row in between)
        and all(cell.text in body.headings for row in between for cell in row)
    )


def _ends_a_table(row: Row) -> bool:
    label = row[0]
    return label.style.bold or label.kind is not RawType.WORDS or is_total(label.text)


def _is_header(row: Row, below: Row, body: _Body, after_gap: bool) -> bool:
    """Whether a row without figures heads the columns of the row of figures below it."""
    columns = [cell.column for cell in below if cell.kind is not RawType.WORDS]
    if len(columns) > 1 and columns[0] == below[0].column:
        del columns[0]  # a year or a number that labels the row
    headings = [
        cell
        for cell in row
        if cell.kind is not RawType.PLACEHOLDER
        and cell.last_column >= min(columns[0], below[0].column + 1)
        and (cell.column in columns or body.words[cell.column] <= 0)
    ]
    if len(row) == 1 and (len(columns) > 1 or row[0].column != columns[0]):
        return False  # a section's name
    if 2 * sum(cell.colspan for cell in headings) < len(columns):
        return False
    texts = [cell.text for cell in headings]
    repeats = body.headings.issuperset(texts)
    if any(cell.kind is RawType.YEAR for cell in headings) and not repeats:
        years = sorted({int(cell.text) for cell in headings if cell.kind is RawType.YEAR})
        steps = {later - earlier for earlier, later in pairwise(years)}
        if steps in ({1}, {5}, {10}):
            return True
        # Other years are amounts, unless they look the part.
        if all(cell.kind is RawType.YEAR for cell in headings):
            unlabelled = len(row) == len(headings) or row[0].text in body.headings
            return after_gap and unlabelled and max(steps, default=0) <= 10
    alike = len(texts) > 1 and len(set(texts)) == 1
    if alike and not (repeats or headings[0].style.bold or unit_in(texts[0])):
        return False  # "included", "included": a row of values
    if after_gap:
        return len(headings) > 1 or repeats or headings[0].style.bold or len(columns) == 1
    return repeats and row[0].text not in body.headings


def _first_title(rows: list[Row], gaps: list[int], start: int, header: int) -> int:
    """The first line between two tables that belongs to the lower one."""
    while start < header and is_footnote(rows[start][0].text):
        start += 1
    return max(range(start, header + 1), key=lambda position: min(gaps[position], 2))


def _cut_before_words(rows: list[Row], gaps: list[int], body: _Body) -> int | None:
    """Where a table without figures, or a block of signatures, follows the last figure."""
    after_gap = False
    for position in range(body.last + 1, len(rows)):
        row = rows[position]
        after_gap = after_gap or gaps[position] > 0
        if len(row) > 1 and any(cell.kind is not RawType.WORDS for cell in row):
            return None  # nil amounts, or amounts that look like years
        if len(row) > 1 and after_gap:
            return _first_title(rows, gaps, body.last + 1, position)
    return None
