"""Matching the columns of a table's two parts, on either side of a page break."""

from collections import Counter, defaultdict

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.units import CURRENCY_SYMBOL
from crossfoot.core.locations import enclosing
from crossfoot.ingest.pdf.text.lines import Line, rows_of
from crossfoot.ingest.structure.numbers import is_figure

_MOST_LABEL_LINES = 6
_STRAY = 5  # cells of words for each figure, which is more than a header has
_IN_LINE = 6  # points, since a bracket may hang

Span = tuple[float, float]
_CURRENCY = pattern(CURRENCY_SYMBOL)

Spans = dict[int, Span]
"""From left to right, how far each column's cells reach. An empty column has no entry."""


def column_spans(cells: list[Cell]) -> Spans:
    edges: dict[int, list[float]] = defaultdict(list)
    for cell in cells:
        if cell.bbox and cell.colspan == 1:
            edges[cell.column] += cell.bbox[0], cell.bbox[2]
    return {column: (min(edges[column]), max(edges[column])) for column in sorted(edges)}


def figure_spans(cells: list[Cell]) -> Spans:
    """The columns of figures. One of words may have a stray figure, where a label wraps."""
    figures = [cell for cell in cells if cell.column and is_figure(cell.text)]
    counts = Counter(cell.column for cell in figures)
    words = Counter(cell.column for cell in cells if any(map(str.isalpha, cell.text)))
    return column_spans([it for it in figures if words[it.column] <= _STRAY * counts[it.column]])


def are_figures_in_line(upper: list[Cell], lower: Table) -> bool:
    """Whether the lower part has columns of figures, and they end where the upper's do."""
    ends = [x1 for _, x1 in figure_spans(upper).values()]
    columns = figure_spans([cell for cell in lower.cells if cell.row >= lower.header_rows])
    in_line = sum(any(abs(x1 - end) < _IN_LINE for end in ends) for _, x1 in columns.values())
    return in_line > len(columns) / 2


def match_columns(upper: Spans, lower: Spans) -> dict[int, float] | None:
    """The upper column of each lower one: 1.5 for one that the upper part lacks, after 1."""
    if len(upper) < 2 or len(lower) < 2:
        return None
    shifts = [0.0]
    if len(upper) == len(lower):  # facing pages have different margins
        shifts.append(upper[max(upper)][1] - lower[max(lower)][1])
    for shift in shifts:
        places = {c: _place((x0 + shift, x1 + shift), upper) for c, (x0, x1) in lower.items()}
        found = [place for place in places.values() if place is not None]
        shared = sum(place in upper for place in found)
        in_order = found == sorted(set(found)) and len(found) == len(places)
        if in_order and shared >= max(2, len(lower) - 1) and abs(shift) < 60:
            return dict(zip(places, found, strict=True))
    return None


def _place(span: Span, columns: Spans) -> float | None:
    """The column that a span lies in, or the gap; None if it runs well into two."""
    overlaps = sorted(
        ((min(span[1], x1) - max(span[0], x0)) / max(min(x1 - x0, span[1] - span[0]), 1), column)
        for column, (x0, x1) in columns.items()
    )
    if overlaps[-2][0] > 0.4:
        return None
    if overlaps[-1][0] > 0.2:
        return overlaps[-1][1]
    return max((column for column, (x0, _) in columns.items() if x0 < span[0]), default=-1) + 0.5


def are_labels(lines: list[Line], columns: Spans, height: float, edge: float) -> bool:
    """Whether lines of this height keep to the column of labels, close to a table's edge."""
    if not lines:
        return True
    if 0 not in columns or len(columns) < 2 or len(lines) > _MOST_LABEL_LINES:
        return False
    left, right = columns[0][0], min(x0 for column, (x0, _) in columns.items() if column)
    reach = (1.5 * len(lines) + 1) * height
    return all(
        left - 2 * height < line.x0 < left + 3 * height
        and line.x1 < right
        and abs(line.bottom - line.top - height) < 0.08 * height
        and abs((line.top + line.bottom) / 2 - edge) < reach
        and not line.text.endswith((".", "。"))
        for line in lines
    )


def stray_rows(lines: list[Line], columns: Spans, page: int, upwards: bool = False) -> Table | None:
    """The first lines, or the last, as far as they fit a table's columns.

    A page break can leave a row or two on their own, too few to be found as a table.
    """
    rows = rows_of(lines)
    fitting: list[list[Cell]] = []
    kept = 0
    last = None
    for row in reversed(rows) if upwards else rows:
        cells = _as_cells(row, columns) if len(columns) > 1 else None
        if not cells or (last and abs(row[0].top - last.top) > 3.5 * last.size):
            break
        fitting.append(cells)
        last = row[0]
        if len(cells) > 1 and (upwards or any(is_figure(cell.text) for cell in cells[1:])):
            kept = len(fitting)
    if not kept:
        return None
    table = Table([], page=page)
    for number, cells in enumerate(reversed(fitting[:kept]) if upwards else fitting[:kept]):
        for cell in cells:
            cell.row = number
        table.cells += cells
    table.bbox = enclosing(cell.bbox for cell in table.cells if cell.bbox)
    return table


def _as_cells(row: list[Line], columns: Spans) -> list[Cell] | None:
    cells: dict[int, Cell] = {}
    sign = ""
    for line in row:
        if _CURRENCY.fullmatch(line.text):
            sign = line.text + " "
            continue
        place = _place((line.x0, line.x1), columns)
        if place is None or place not in columns or place in cells:
            return None
        box = (line.x0, line.top, line.x1, line.bottom)
        cells[int(place)] = Cell(0, int(place), sign + line.text, bold=line.bold, bbox=box)
        sign = ""
    return list(cells.values())
