"""Whether the rows of one part of a table continue another, and adding them to it."""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, takewhile

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import YEAR, is_grand_total, is_total, is_year
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.stitching.columns import Spans, column_spans, figure_spans, match_columns
from crossfoot.ingest.pdf.text.lines import Line
from crossfoot.ingest.structure.numbers import is_figure

DEEPEST_HEADER = 8

CONTINUED = pattern(r"[-–—,(（\[ ]*<caption.continued>(?: <caption.continued_where>)?[)）\]. :]*$")
# What changes in a report's heading from one page to the next.
_PAGE_OR_TIME = pattern(r"<page.word>:? ?\d+(?: ?(?:/|<page.of>) ?\d+)?|\b\d\d?:\d\d(?::\d\d)?\b")
_FORWARD = pattern("<ledger.brought_forward>")
_YEAR = re.compile(YEAR)


@dataclass(slots=True)
class Sheet:
    """A page's tables and its other lines, turned so that its text is upright."""

    number: int
    width: float
    height: float
    turns: int
    tables: list[Table]
    lines: list[Line]


@dataclass(slots=True)
class Part:
    """The latest page's share of a table."""

    table: Table
    box: Box
    columns: Spans
    headings: set[str]  # the lines above the table on its first page
    opening: list[list[Cell]]  # its first rows
    last_row: list[Cell]
    row_count: int


def first_part(table: Table, sheet: Sheet) -> Part:
    box, rows = box_of(table), rows_of(table)
    headings = {comparison_key(line.text) for line in sheet.lines if line.bottom < box[1] + 1}
    columns = column_spans(table.cells)
    opening = rows[: 2 * DEEPEST_HEADER]
    return Part(table, box, columns, headings, opening, rows[-1], table.row_count)


def box_of(table: Table) -> Box:
    return table.bbox or (0, 0, 0, 0)


@lru_cache(maxsize=4096)
def comparison_key(text: str) -> str:
    return "".join(filter(str.isalnum, CONTINUED.sub("", _PAGE_OR_TIME.sub("", text)))).casefold()


def rows_of(table: Table) -> list[list[Cell]]:
    rows = group_by(table.cells, lambda cell: cell.row)
    return [rows[row] for row in sorted(rows)] or [[]]


def label_of(row: list[Cell]) -> str:
    return row[0].text if row and row[0].column == 0 else ""


def ends_plainly(upper: Part) -> bool:
    label = label_of(upper.last_row)
    return bool(label) and not is_total(label) and not upper.last_row[0].bold


def append_rows(upper: Part, lower: Table, is_announced: bool, is_full: bool) -> bool:
    """Add the lower part's rows to the table, if they continue it."""
    rows = rows_of(lower)
    repeated = repeated_rows(upper, rows)
    if is_announced and not repeated and ends_plainly(upper) and _heads_figures_alike(upper, lower):
        repeated = lower.header_rows
    body = rows[repeated:]
    is_closed = is_grand_total(label_of(upper.last_row)) and (repeated or not is_full)
    foot_repeats = (
        is_full and repeated and len(body) > 1 and _is_same_total(upper.last_row, body[-1])
    )
    is_closed = is_closed and not foot_repeats
    if not is_announced and (is_closed or starts_over(upper, body)):
        return False
    columns, places = _matched_columns(upper, lower, body, repeated)
    if places is None or not body or _has_own_header(upper, body, places, repeated):
        return False
    # A cell that spans only columns without a place would have none itself.
    if not (repeated or is_full or is_announced) or not all(
        len(row) == 1 or _covered(cell, places) for row in body for cell in row
    ):
        return False
    if foot_repeats:
        upper.row_count -= 1
        upper.table.cells[:] = [cell for cell in upper.table.cells if cell.row < upper.row_count]
    _make_room(upper, places)
    shift = upper.row_count - body[0][0].row
    upper.row_count = lower.row_count + shift
    for cell in (cell for row in body for cell in row):
        covered = _covered(cell, places) or [cell.column]
        cell.row, cell.page = cell.row + shift, lower.page
        cell.column, cell.colspan = covered[0], covered[-1] - covered[0] + 1
        upper.table.cells.append(cell)
    upper.table.header_repeats |= repeated > 0
    upper.columns = dict(
        sorted((upper.columns | {int(places[c]): columns[c] for c in columns}).items())
    )
    upper.box, upper.last_row = box_of(lower), body[-1]
    return True


def _covered(cell: Cell, places: dict[int, float]) -> list[int]:
    return [int(it) for column, it in places.items() if 0 <= column - cell.column < cell.colspan]


def is_brought_forward(upper: Part, lower: Table) -> bool:
    """Whether a first row of the lower part takes up what the upper one carries forward."""
    if not _FORWARD.search(label_of(upper.last_row)):
        return False
    carried = {cell.text for cell in upper.last_row[1:] if _is_amount(cell.text)}
    return any(
        _FORWARD.search(label_of(row)) and any(cell.text in carried for cell in row)
        for row in rows_of(lower)[: lower.header_rows + 2]
    )


def _matched_columns(
    upper: Part, lower: Table, body: list[list[Cell]], repeated: int
) -> tuple[Spans, dict[int, float] | None]:
    """The lower part's columns, and their places among the upper's if they have any."""
    columns = column_spans(lower.cells)
    places = match_columns(upper.columns, columns)
    if places is None and repeated:
        # The heading of a column that is empty on this page may have joined its neighbour.
        columns = column_spans([cell for row in body for cell in row])
        places = match_columns(upper.columns, columns)
    if places is None and len(upper.last_row) == len(columns):
        # One frame may hold several layouts, of which only the last goes on.
        latest = {cell.column: (cell.bbox[0], cell.bbox[2]) for cell in upper.last_row if cell.bbox}
        places = match_columns(latest, columns)
        places = places if places and all(place in latest for place in places.values()) else None
    # In one frame, a short last part may have only centred dashes under text that is flush left.
    same_sides = all(abs(upper.box[side] - box_of(lower)[side]) < 0.5 for side in (0, 2))
    is_alike = repeated or (places is None and same_sides and len(body) < 3)
    if is_alike and lower.column_count == max(upper.columns, default=0) + 1:
        places = {column: column for column in range(lower.column_count)}
    return columns, places


def _is_same_total(one: list[Cell], other: list[Cell]) -> bool:
    """A browser prints a table's foot, with the same figures, on each of its pages."""
    texts = [cell.text for cell in one]
    return (
        texts == [cell.text for cell in other]
        and is_grand_total(label_of(one))
        # Shares add up to 100 in one table after another.
        and sum(map(str.isdigit, "".join(texts).replace("0", "").replace("1", ""))) > 3
    )


def _make_room(upper: Part, places: dict[int, float]) -> None:
    """Insert the column that was empty so far, if there is one, and renumber `places`."""
    gap = next((place for place in places.values() if place % 1), None)
    if gap is None:
        return
    if not 0 <= gap + 0.5 < max(upper.columns) or gap + 0.5 in upper.columns:
        for cell in upper.table.cells:
            cell.colspan += cell.column < gap < cell.column + cell.colspan - 1
            cell.column += cell.column > gap
        upper.columns = {column + (column > gap): span for column, span in upper.columns.items()}
        places.update({column: place + (place > gap) for column, place in places.items()})
    places.update({column: gap + 0.5 for column, place in places.items() if place == gap})


def _is_amount(text: str) -> bool:
    return is_figure(text) and not is_year(text)


def repeated_rows(upper: Part, rows: list[list[Cell]]) -> int:
    """How many of the lower part's first rows print the header again, however it is cut up."""
    # The heading may have been taken for a row on one page and not on the other.
    texts = (comparison_key("".join(cell.text for cell in row)) for row in rows)
    first = next((at for at, it in enumerate(texts) if it and it not in upper.headings), len(rows))
    opening = upper.opening
    starts = range(1 + sum(1 for _ in takewhile(lambda row: len(row) == 1, opening[:2])))
    for count in range(min(DEEPEST_HEADER, len(rows)), first, -1):
        header = rows[first:count]
        letters = _letters(header)
        if any(len(row) > 1 for row in header) and any(
            letters == _letters(opening[start:end])
            for start in starts
            for end in range(max(start + 1, len(header) - 3), len(header) + 4)
        ):
            return count
    return 0


def _heads_figures_alike(upper: Part, lower: Table) -> bool:
    """Whether each column of figures has its heading again, whatever stands over the labels."""

    def words(cells: list[Cell], rows: int, column: int) -> set[str]:
        over = (it for it in cells if it.row < rows and 0 <= column - it.column < it.colspan)
        return {word for cell in over if cell.column for word in cell.text.split()}

    opening, rows = [cell for row in upper.opening for cell in row], upper.table.header_rows
    columns = figure_spans([cell for cell in lower.cells if cell.row >= lower.header_rows])
    headings = {column: words(lower.cells, lower.header_rows, column) for column in columns}
    return (
        bool(headings)
        and lower.column_count == max(upper.columns, default=0) + 1
        and all(it and it <= words(opening, rows, column) for column, it in headings.items())
    )


def _letters(rows: list[list[Cell]]) -> tuple[list[str], list[str]]:
    """What stays the same when a header's lines are grouped into other cells."""
    texts = [cell.text for row in rows for cell in row]
    return sorted("".join(map(comparison_key, texts))), sorted(re.findall(r"\d+", " ".join(texts)))


def starts_over(upper: Part, body: list[list[Cell]]) -> bool:
    """The same row labels again: the same form for another year, branch or company."""

    def labels(rows: list[list[Cell]]) -> list[str]:
        return [key for row in rows if (key := comparison_key(_YEAR.sub("", label_of(row))))]

    earlier, later = labels(upper.opening), labels(body[:6])
    # In a ledger, labels come round all the time.
    is_ledger = len(set(earlier)) < 0.75 * len(earlier) or upper.row_count > 60
    again = set(pairwise(later)) & set(pairwise(earlier[:10]))
    return not is_ledger and len(again) >= max(1, 0.4 * len(later)) and not _goes_round(upper, body)


def _goes_round(upper: Part, body: list[list[Cell]]) -> bool:
    """Whether the break cuts one of several rounds of the same labels, such as a year's changes.

    The upper part then stops at a label that it has had before, and the lower has the next.
    """
    labels = [comparison_key(label_of(row)) for row in upper.opening]
    return (comparison_key(label_of(upper.last_row)), comparison_key(label_of(body[0]))) in set(
        pairwise(filter(None, labels))
    )


def _has_own_header(
    upper: Part, body: list[list[Cell]], places: dict[int, float], repeated: int
) -> bool:
    """Whether the first row with more than a label has words or years where figures belong."""
    row = next((row for row in body if row[-1].column > 0), [])
    values = [cell for cell in row if cell.column > 0 and any(map(str.isalnum, cell.text))]
    if any(_is_amount(cell.text) for cell in values):
        return False
    if len(body) == 1 and (len(values) == 1 or is_total(label_of(row))):
        values = [cell for cell in values if not is_year(cell.text)]  # It heads nothing.
    opening = [cell for row in upper.opening for cell in row if not is_year(cell.text)]
    if figure_columns := figure_spans(opening):
        under_figures = [cell for cell in values if places.get(cell.column) in figure_columns]
        return len(under_figures) > (1 if repeated else 0)
    return not repeated and all(cell.bold for cell in row)
