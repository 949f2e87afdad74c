"""Tables that run over page breaks.

Two parts are one table when nothing but page furniture stands between them, their columns agree,
and the second repeats the first's header or has none.
"""

import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, permutations, takewhile

from crossfoot.core.documents import Box, Cell, Table
from crossfoot.ingest.pdf.columns import Spans, are_labels, column_spans, match_columns, stray_rows
from crossfoot.ingest.pdf.furniture import CAPTION
from crossfoot.ingest.pdf.lines import Line
from crossfoot.ingest.pdf.tables.wording import ends_open, join_lines, starts_midway
from crossfoot.ingest.structure.numbers import is_figure

_FULL_PAGE = 0.75  # of its height: a table that ends lower may have been cut by the page's end
_DEEPEST_HEADER = 8

_CONTINUED = re.compile(
    r"(?i)[-–—,(（\[ ]*(?:\b(?:continued|continues|concluded|cont(?:['’]?d\b|\.)|fortsetzung"
    r"|fortgesetzt|suite|continuación|continúa)|续上?表?(?=[）)]|$)|続き|つづき)"
    r"(?: (?:on|from)(?: the)? \w+ page| overleaf)?[)）\]. :]*$"
)
_GRAND_TOTAL = re.compile(
    r"(?i)(?:grand )?(?:totale?s?|gesamt|summe|insgesamt|合 ?[计計]|总计)"
    r"(?: assets| (?:der )?aktiv(?:a|en)| (?:de l.)?actifs?| activos?)?:?"
)
_TOTAL = re.compile(r"(?i)total|gesamt|summe|[计計]")
_NOTE = re.compile(r"(?i)[\d(\[*†‡]|[a-z][). ]|notes?\b|sources?\b|see\b|the accompanying|注")
# What changes in a report's heading from one page to the next.
_STAMP = re.compile(
    r"(?i)\b(?:page|seite|blatt|página|pagina|sida|strona):? ?\d+(?: ?(?:/|of|von|de|sur) ?\d+)?"
    r"|\b\d\d?:\d\d(?::\d\d)?\b"
)
_YEAR = re.compile(r"(?:19|20)\d\d")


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
class _Part:
    """The latest page's share of a table."""

    table: Table
    box: Box
    columns: Spans
    headings: set[str]  # the lines above the table on its first page
    opening: list[list[Cell]]  # its first rows
    last_row: list[Cell]
    row_count: int


class Joiner:
    """Takes the pages in order, and moves each continuation into the table that it continues."""

    def __init__(self) -> None:
        self._open: _Part | None = None

    def join(self, before: Sheet | None, sheet: Sheet) -> None:
        """Both sheets' lines are without furniture. Takes from them what it moves elsewhere."""
        upper, self._open = self._open, None
        _join_page_columns(sheet)
        is_next = before is not None and (before.number + 1, before.turns) == (
            sheet.number,
            sheet.turns,
        )
        lowest = max(sheet.tables, key=lambda table: _box(table)[3], default=None)
        if before and is_next:
            if upper:
                self._continue(upper, before, sheet)
            if not self._open and sheet.tables:
                self._begin_on(before, sheet)
        if lowest and any(table is lowest for table in sheet.tables):
            self._open = _first_part(lowest, sheet)

    def _continue(self, upper: _Part, before: Sheet, sheet: Sheet) -> None:
        below = [line for line in before.lines if line.top > upper.box[3] - 1]
        lower = min(sheet.tables, key=lambda table: _box(table)[1], default=None)
        top = _box(lower)[1] if lower else sheet.height
        above = [line for line in sheet.lines if line.bottom < top + 1]
        is_announced = any(_CONTINUED.search(line.text) for line in below[-2:] + above)
        below = _news(below, upper)
        above = _news(above, upper)
        is_full = upper.box[3] > _FULL_PAGE * before.height
        if lower and is_full and (below or above) and _bridge(upper, lower, below, above):
            before.lines = [line for line in before.lines if line not in below]
            sheet.lines = [line for line in sheet.lines if line not in above]
            sheet.tables[:] = [table for table in sheet.tables if table is not lower]
            self._open = upper
            return
        first_below = min(below, key=lambda line: line.top, default=None)
        if first_below and not (is_announced and not above and _NOTE.match(first_below.text)):
            return
        if lower and not above:
            if _append(upper, lower, is_announced, is_full):
                sheet.tables[:] = [table for table in sheet.tables if table is not lower]
                self._open = upper
        elif is_full and (stray := stray_rows(above, upper.columns, sheet.number)):
            is_at_top = _box(stray)[1] < 0.25 * sheet.height
            if is_at_top and _append(upper, stray, is_announced, is_full):
                sheet.lines = [line for line in sheet.lines if line.top > _box(stray)[3] - 1]
                self._open = None if sheet.tables else upper

    def _begin_on(self, before: Sheet, sheet: Sheet) -> None:
        """A table without a header may have left it at the foot of the page before."""
        lower = min(sheet.tables, key=lambda table: _box(table)[1])
        if any(line.bottom < _box(lower)[1] + 1 for line in sheet.lines):
            return
        floor = max((_box(table)[3] for table in before.tables), default=0)
        foot = [line for line in before.lines if line.top > floor]
        stray = stray_rows(foot, column_spans(lower.cells), before.number, upwards=True)
        if stray and _box(stray)[3] > _FULL_PAGE * before.height:
            upper = _first_part(stray, before)
            if _append(upper, lower, is_announced=False, is_full=True):
                before.lines = [line for line in before.lines if line.top < _box(stray)[1] - 1]
                before.tables.append(stray)
                sheet.tables[:] = [table for table in sheet.tables if table is not lower]
                self._open = upper


def _join_page_columns(sheet: Sheet) -> None:
    """A list without a total at the foot of the left column goes on to its total on the right."""
    for left, right in permutations(sheet.tables, 2):
        _, top, x1, bottom = _box(left)
        start, right_top, _, _ = _box(right)
        if x1 > start or right_top > top + 2 or right.caption:
            continue
        is_balanced = right_top < top - 10 and _box(right)[3] <= bottom + 2
        is_full = is_balanced or bottom > _FULL_PAGE * sheet.height
        if not is_full or left.column_count != right.column_count:
            continue
        boxes = [(line.x0, line.top, line.x1, line.bottom) for line in sheet.lines]
        boxes += map(_box, sheet.tables)
        if any(
            (box[0] < x1 and bottom - 1 < box[1] < 0.9 * sheet.height)
            or (box[0] > x1 and 0.07 * sheet.height < box[3] < right_top + 1)
            for box in boxes
        ):
            continue
        upper = _first_part(left, sheet)
        ends = [_label(row) for row in (upper.last_row, _rows(right)[-1])]
        if _TOTAL.search(ends[0]) or upper.last_row[0].bold or not _GRAND_TOTAL.fullmatch(ends[1]):
            continue
        shift = start - _box(left)[0]
        upper.columns = {c: (x0 + shift, x1 + shift) for c, (x0, x1) in upper.columns.items()}
        count = len(left.cells)
        if _append(upper, right, is_announced=False, is_full=True):
            for cell in left.cells[count:]:
                cell.page = None
            left.bbox = _box(left)[0], right_top, _box(right)[2], max(bottom, _box(right)[3])
            sheet.tables[:] = [table for table in sheet.tables if table is not right]
            return


def _bridge(upper: _Part, lower: Table, below: list[Line], above: list[Line]) -> bool:
    """Join two parts across the rest of a label that the break cut, or a section's name."""
    label = upper.last_row[0] if _label(upper.last_row) else None
    repeats = _repeated_rows(upper, _rows(lower))
    if not label or _GRAND_TOTAL.fullmatch(label.text) or (above and repeats):
        return False
    if any(CAPTION.match(line.text) or _NOTE.match(line.text) for line in below[:1] + above[:1]):
        return False
    size = min(cell.bbox[3] - cell.bbox[1] for cell in upper.last_row if cell.bbox)
    if not (
        are_labels(below, upper.columns, size, upper.box[3])
        and are_labels(above, upper.columns, size, _box(lower)[1])
    ):
        return False
    lines = sorted(below, key=lambda line: line.top) + sorted(above, key=lambda line: line.top)
    rest = [label.text]
    names: list[Line] = []
    for line in lines:
        if not names and (ends_open(rest[-1]) or starts_midway(line.text)):
            rest.append(line.text)
        else:
            names.append(line)
    # A bold name that follows a bold last row is more likely the title of another table.
    if names and label.bold and names[0].bold and not repeats and names[0] in above:
        return False
    row, count = upper.row_count, len(upper.table.cells)
    upper.row_count += bool(names)
    if not _append(upper, lower, is_announced=False, is_full=True):
        upper.row_count = row
        return False
    label.text = join_lines(rest)
    if names:
        first = names[0]
        name = Cell(row, 0, join_lines([line.text for line in names]), bold=first.bold)
        name.bbox = first.x0, first.top, first.x1, first.bottom
        name.page = lower.page if first in above else label.page
        upper.table.cells.insert(count, name)
    return True


def _box(table: Table) -> Box:
    return table.bbox or (0, 0, 0, 0)


def _first_part(table: Table, sheet: Sheet) -> _Part:
    box, rows = _box(table), _rows(table)
    headings = {_gist(line.text) for line in sheet.lines if line.bottom < box[1] + 1}
    columns = column_spans(table.cells)
    opening = rows[: 2 * _DEEPEST_HEADER]
    return _Part(table, box, columns, headings, opening, rows[-1], table.row_count)


def _news(lines: list[Line], upper: _Part) -> list[Line]:
    """The lines that do more than repeat the table's heading or say that it goes on."""
    return [
        line
        for line in lines
        if (gist := _gist(line.text))
        and gist not in upper.headings
        and not (_CONTINUED.search(line.text) and any(h.startswith(gist) for h in upper.headings))
    ]


@lru_cache(maxsize=4096)
def _gist(text: str) -> str:
    return "".join(filter(str.isalnum, _CONTINUED.sub("", _STAMP.sub("", text)))).casefold()


def _rows(table: Table) -> list[list[Cell]]:
    rows: dict[int, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        rows[cell.row].append(cell)
    return [rows[row] for row in sorted(rows)] or [[]]


def _label(row: list[Cell]) -> str:
    return row[0].text if row and row[0].column == 0 else ""


def _append(upper: _Part, lower: Table, is_announced: bool, is_full: bool) -> bool:
    """Add the lower part's rows to the table, if they continue it."""
    rows = _rows(lower)
    repeated = _repeated_rows(upper, rows)
    body = rows[repeated:]
    is_closed = bool(_GRAND_TOTAL.fullmatch(_label(upper.last_row))) and (repeated or not is_full)
    foot_repeats = (
        is_full and repeated and len(body) > 1 and _is_same_total(upper.last_row, body[-1])
    )
    is_closed = is_closed and not foot_repeats
    if not is_announced and (is_closed or _starts_over(upper, body)):
        return False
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
    if repeated and lower.column_count == max(upper.columns, default=0) + 1:
        places = {column: column for column in range(lower.column_count)}
    if places is None or not body or _has_own_header(upper, body, places, repeated):
        return False
    if not (repeated or is_full or is_announced):
        return False
    if foot_repeats:
        upper.row_count -= 1
        upper.table.cells[:] = [cell for cell in upper.table.cells if cell.row < upper.row_count]
    _make_room(upper, places)
    shift = upper.row_count - body[0][0].row
    upper.row_count = lower.row_count + shift
    for cell in (cell for row in body for cell in row):
        covered = [int(p) for c, p in places.items() if 0 <= c - cell.column < cell.colspan]
        covered = covered or [cell.column]
        cell.row, cell.page = cell.row + shift, lower.page
        cell.column, cell.colspan = covered[0], covered[-1] - covered[0] + 1
        upper.table.cells.append(cell)
    upper.table.header_repeats |= repeated > 0
    upper.table.warnings += [doubt for doubt in lower.warnings if doubt not in upper.table.warnings]
    upper.columns = dict(
        sorted((upper.columns | {int(places[c]): columns[c] for c in columns}).items())
    )
    upper.box, upper.last_row = _box(lower), body[-1]
    return True


def _is_same_total(one: list[Cell], other: list[Cell]) -> bool:
    """A browser prints a table's foot, with the same figures, on each of its pages."""
    texts = [cell.text for cell in one]
    return (
        texts == [cell.text for cell in other]
        and bool(_GRAND_TOTAL.fullmatch(_label(one)))
        # Shares add up to 100 in one table after another.
        and sum(map(str.isdigit, "".join(texts).replace("0", "").replace("1", ""))) > 3
    )


def _make_room(upper: _Part, places: dict[int, float]) -> None:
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
    return is_figure(text) and not _YEAR.fullmatch(text)


def _repeated_rows(upper: _Part, rows: list[list[Cell]]) -> int:
    """How many of the lower part's first rows print the header again, however it is cut up."""
    # The heading may have been taken for a row on one page and not on the other.
    first = 0
    while first < len(rows) and _gist("".join(c.text for c in rows[first])) in {
        "",
        *upper.headings,
    }:
        first += 1
    opening = upper.opening
    starts = range(1 + sum(1 for _ in takewhile(lambda row: len(row) == 1, opening[:2])))
    for count in range(min(_DEEPEST_HEADER, len(rows)), first, -1):
        header = rows[first:count]
        letters = _letters(header)
        if any(len(row) > 1 for row in header) and any(
            letters == _letters(opening[start:end])
            for start in starts
            for end in range(max(start + 1, len(header) - 3), len(header) + 4)
        ):
            return count
    return 0


def _letters(rows: list[list[Cell]]) -> tuple[list[str], list[str]]:
    """What stays the same when a header's lines are grouped into other cells."""
    texts = [cell.text for row in rows for cell in row]
    return sorted("".join(map(_gist, texts))), sorted(re.findall(r"\d+", " ".join(texts)))


def _starts_over(upper: _Part, body: list[list[Cell]]) -> bool:
    """The same row labels again: the same form for another year, branch or company."""

    def labels(rows: list[list[Cell]]) -> list[str]:
        return [gist for row in rows if (gist := _gist(_YEAR.sub("", _label(row))))]

    earlier, later = labels(upper.opening), labels(body[:6])
    # In a ledger, labels come round all the time.
    is_ledger = len(set(earlier)) < 0.75 * len(earlier) or upper.row_count > 60
    again = set(pairwise(later)) & set(pairwise(earlier[:10]))
    return not is_ledger and len(again) >= max(1, 0.4 * len(later))


def _has_own_header(
    upper: _Part, body: list[list[Cell]], places: dict[int, float], repeated: int
) -> bool:
    """Whether the first row with more than a label has words or years where figures belong."""
    row = next((row for row in body if row[-1].column > 0), [])
    values = [cell for cell in row if cell.column > 0 and any(map(str.isalnum, cell.text))]
    if any(_is_amount(cell.text) for cell in values):
        return False
    if len(body) == 1 and (len(values) == 1 or _TOTAL.search(_label(row))):
        values = [cell for cell in values if not _YEAR.fullmatch(cell.text)]  # It heads nothing.
    figure_columns = {cell.column for row in upper.opening for cell in row if _is_amount(cell.text)}
    if figure_columns - {0}:
        under_figures = [cell for cell in values if places.get(cell.column) in figure_columns]
        return len(under_figures) > (1 if repeated else 0)
    return not repeated and all(cell.bold for cell in row)
