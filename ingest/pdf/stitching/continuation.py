"""Tables that run over page breaks.

Two parts are one table when nothing but page furniture stands between them, their columns agree,
and the second repeats the first's header or has none.
"""

from dataclasses import replace
from itertools import islice, permutations

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.lexicon.terms import is_grand_total, is_total
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.pdf.stitching.columns import (
    are_figures_in_line,
    are_labels,
    column_spans,
    figure_spans,
    stray_rows,
)
from crossfoot.ingest.pdf.stitching.one_page import join_stacked
from crossfoot.ingest.pdf.stitching.table_parts import (
    CONTINUED,
    Part,
    Sheet,
    append_rows,
    box_of,
    comparison_key,
    ends_plainly,
    first_part,
    is_brought_forward,
    label_of,
    repeated_rows,
    rows_of,
    starts_over,
)
from crossfoot.ingest.pdf.stitching.wide_tables import append_columns
from crossfoot.ingest.pdf.tables.wording import ends_open, join_lines, starts_midway
from crossfoot.ingest.pdf.text.furniture import CAPTION
from crossfoot.ingest.pdf.text.lines import Line
from crossfoot.ingest.structure.numbers import parse_number

_FULL_PAGE = 0.75  # of its height: a table that ends lower may have been cut by the page's end
_MOST_OF_PAGE = 0.6  # the same if it lacks a total, and the next page opens with bare rows
_MOST_FOOTER_LINES = 3
_NOTE = pattern(r"[\d(\[*†‡]|[A-Za-z][). ]|<caption.note>|<caption.see>")


class Stitcher:
    """Takes the pages in order, and moves each continuation into the table that it continues."""

    def __init__(self) -> None:
        self._open: Part | None = None

    def join(self, before: Sheet | None, sheet: Sheet) -> None:
        """Joins tables over a page break, and takes what it moves from the sheets' body lines."""
        upper, self._open = self._open, None
        join_stacked(sheet)
        _join_page_columns(sheet)
        lowest = max(sheet.tables, key=lambda table: box_of(table)[3], default=None)
        if before and (before.number + 1, before.turns) == (sheet.number, sheet.turns):
            if upper:
                self._continue(upper, before, sheet)
            if not self._open and sheet.tables:
                self._begin_on(before, sheet)
        if lowest and any(table is lowest for table in sheet.tables):
            self._open = first_part(lowest, sheet)

    def _continue(self, upper: Part, before: Sheet, sheet: Sheet) -> None:
        below = [line for line in before.lines if line.top > upper.box[3] - 1]
        lower = min(sheet.tables, key=lambda table: box_of(table)[1], default=None)
        top = box_of(lower)[1] if lower else sheet.height
        above = [line for line in sheet.lines if line.bottom < top + 1]
        is_announced = any(CONTINUED.search(line.text) for line in below[-2:] + above)
        says_more = any(CONTINUED.search(line.text) for line in below)
        is_full = upper.box[3] > _FULL_PAGE * before.height
        below, above = _without_repeats(below, upper), _without_repeats(above, upper)
        if lower and not above and _is_footer(below, upper, lower, says_more, is_full):
            below = []
        if lower and is_brought_forward(upper, lower):
            is_announced, below, above = True, [], []  # whatever a letterhead or a footer says
        is_next = not above and (is_announced or not below)
        if lower and is_next and append_columns(upper.table, lower, is_announced):
            sheet.tables[:] = [table for table in sheet.tables if table is not lower]
            # More columns may follow, but no more rows: those would fit only some of the columns.
            self._open = replace(upper, box=box_of(lower), columns={}, last_row=[])
            return
        if lower and is_full and (below or above) and _bridge(upper, lower, below, above):
            before.lines = [line for line in before.lines if line not in below]
            sheet.lines = [line for line in sheet.lines if line not in above]
            sheet.tables[:] = [table for table in sheet.tables if table is not lower]
            self._open = upper
            return
        first_below = min(below, key=lambda line: line.top, default=None)
        if first_below and not (is_announced and not above and _NOTE.match(first_below.text)):
            return
        if lower and _says_continued(lower) and are_figures_in_line(upper.last_row, lower):
            _warn(lower, before)  # Joining drops the warning.
        if lower and not above:
            is_announced |= _says_continued(lower) and ends_plainly(upper)
            is_full |= upper.box[3] > _MOST_OF_PAGE * before.height and _is_open(upper, lower)
            if append_rows(upper, lower, is_announced, is_full):
                sheet.tables[:] = [table for table in sheet.tables if table is not lower]
                self._open = upper
            elif upper.box[3] > _MOST_OF_PAGE * before.height and _seems_cut(upper, lower):
                _warn(lower, before)
        elif is_full and (stray := stray_rows(above, upper.columns, sheet.number)):
            is_at_top = box_of(stray)[1] < 0.25 * sheet.height
            if is_at_top and append_rows(upper, stray, is_announced, is_full):
                sheet.lines = [line for line in sheet.lines if line.top > box_of(stray)[3] - 1]
                self._open = None if sheet.tables else upper

    def _begin_on(self, before: Sheet, sheet: Sheet) -> None:
        """A table without a header may have left it at the foot of the page before."""
        lower = min(sheet.tables, key=lambda table: box_of(table)[1])
        if any(line.bottom < box_of(lower)[1] + 1 for line in sheet.lines):
            return
        floor = max((box_of(table)[3] for table in before.tables), default=0)
        foot = [line for line in before.lines if line.top > floor]
        stray = stray_rows(foot, column_spans(lower.cells), before.number, upwards=True)
        if stray and box_of(stray)[3] > _FULL_PAGE * before.height:
            upper = first_part(stray, before)
            if append_rows(upper, lower, is_announced=False, is_full=True):
                before.lines = [line for line in before.lines if line.top < box_of(stray)[1] - 1]
                before.tables.append(stray)
                sheet.tables[:] = [table for table in sheet.tables if table is not lower]
                self._open = upper


def _is_footer(
    below: list[Line], upper: Part, lower: Table, says_more: bool, is_full: bool
) -> bool:
    """Whether a few lines under a part only close the page of a statement that goes on.

    They say that it does, or the next page has its title again. Either way it has its header.
    """
    if not 0 < len(below) <= _MOST_FOOTER_LINES or any(it.text.endswith(":") for it in below):
        return False
    title = comparison_key(lower.caption or "")
    is_retitled = is_full and bool(title) and title == comparison_key(upper.table.caption or "")
    return (says_more or is_retitled) and repeated_rows(upper, rows_of(lower)) > 0


def _is_open(upper: Part, lower: Table) -> bool:
    """Whether the upper part stops at a plain row, and the lower has nothing to introduce it."""
    return ends_plainly(upper) and not (lower.header_rows or lower.caption)


def _says_continued(table: Table) -> bool:
    opening = rows_of(table)[: table.header_rows + 1]
    return any(CONTINUED.search(label_of(row)) for row in opening)


def _warn(lower: Table, before: Sheet) -> None:
    message = f"its first rows may be in a table of their own on page {before.number}"
    # A sum that starts in its first row of figures may lack the parts before.
    rows = ([it.ref for it in row if it.column and parse_number(it.text)] for row in rows_of(lower))
    first = next(filter(None, islice(rows, lower.header_rows, None)), None)
    if first and message not in lower.warnings:
        lower.warnings.append(ReadWarning(message, "continued", cells=first))


def _seems_cut(upper: Part, lower: Table) -> bool:
    """Whether figures go on under an unfinished table's, without headings of their own."""
    rows = rows_of(lower)
    repeated = repeated_rows(upper, rows)
    columns = figure_spans([cell for row in rows[lower.header_rows :] for cell in row])
    headed = {cell.column for row in rows[: lower.header_rows] for cell in row if cell.colspan == 1}
    return (
        ends_plainly(upper)
        and bool(rows[repeated:])
        and (repeated > 0 or not headed.issuperset(columns))
        and are_figures_in_line(upper.last_row, lower)
        and not starts_over(upper, rows[repeated:])
    )


def _join_page_columns(sheet: Sheet) -> None:
    """A list without a total at the foot of the left column goes on to its total on the right."""
    for left, right in permutations(sheet.tables, 2):
        _, top, x1, bottom = box_of(left)
        start, right_top, _, _ = box_of(right)
        if x1 > start or right_top > top + 2 or right.caption:
            continue
        is_balanced = right_top < top - 10 and box_of(right)[3] <= bottom + 2
        is_full = is_balanced or bottom > _FULL_PAGE * sheet.height
        if not is_full or left.column_count != right.column_count:
            continue
        boxes = [(line.x0, line.top, line.x1, line.bottom) for line in sheet.lines]
        boxes += map(box_of, sheet.tables)
        if any(
            (box[0] < x1 and bottom - 1 < box[1] < 0.9 * sheet.height)
            or (box[0] > x1 and 0.07 * sheet.height < box[3] < right_top + 1)
            for box in boxes
        ):
            continue
        upper = first_part(left, sheet)
        ends = [label_of(row) for row in (upper.last_row, rows_of(right)[-1])]
        if is_total(ends[0]) or upper.last_row[0].bold or not is_grand_total(ends[1]):
            continue
        shift = start - box_of(left)[0]
        upper.columns = {c: (x0 + shift, x1 + shift) for c, (x0, x1) in upper.columns.items()}
        count = len(left.cells)
        if append_rows(upper, right, is_announced=False, is_full=True):
            for cell in left.cells[count:]:
                cell.page = None
            left.bbox = box_of(left)[0], right_top, box_of(right)[2], max(bottom, box_of(right)[3])
            sheet.tables[:] = [table for table in sheet.tables if table is not right]
            return


def _bridge(upper: Part, lower: Table, below: list[Line], above: list[Line]) -> bool:
    """Join two parts across the rest of a label that the break cut, or a section's name."""
    label = upper.last_row[0] if label_of(upper.last_row) else None
    repeats = repeated_rows(upper, rows_of(lower))
    if not label or is_grand_total(label.text) or (above and repeats):
        return False
    if any(CAPTION.match(line.text) or _NOTE.match(line.text) for line in below[:1] + above[:1]):
        return False
    size = min(cell.bbox[3] - cell.bbox[1] for cell in upper.last_row if cell.bbox)
    if not (
        are_labels(below, upper.columns, size, upper.box[3])
        and are_labels(above, upper.columns, size, box_of(lower)[1])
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
    if not append_rows(upper, lower, is_announced=False, is_full=True):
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


def _without_repeats(lines: list[Line], upper: Part) -> list[Line]:
    """The lines that do more than repeat the table's heading or say that it goes on."""
    return [
        line
        for line in lines
        if (key := comparison_key(line.text))
        and key not in upper.headings
        and not (CONTINUED.search(line.text) and any(h.startswith(key) for h in upper.headings))
    ]
