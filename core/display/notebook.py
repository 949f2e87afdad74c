"""Tables and documents in a notebook: as HTML, with every text escaped, and as DataFrames."""

from collections.abc import Sequence
from html import escape
from typing import TYPE_CHECKING, Any

from crossfoot.core.coverage import coverage_of
from crossfoot.core.display.findings import explain_finding, report_finding
from crossfoot.core.display.table_html import TABLE_CSS, table_html
from crossfoot.core.display.wording import name_page, page_label_of
from crossfoot.core.documents import Cell, Document, Table, as_frame, as_html
from crossfoot.core.frame_origin import ORIGIN, FrameOrigin
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import as_number

if TYPE_CHECKING:
    import pandas as pd

_ROWS_AT_EACH_END = 30
_MOST_TABLES = 5
_MOST_FINDINGS = 10


@as_html.register
def show_table(table: Table) -> str:
    return _wrapped(_table(table))


@as_html.register
def show_document(document: Document) -> str:
    """The tables with findings or queries come first, since a long document shows only a few."""
    it = coverage_of(document)
    counts = (
        f"Tables: {it.tables:,}. Findings: {it.findings:,}. Queries: {it.queries:,}. "
        f"Pages unread: {it.unread_pages:,}. "
        f"Numbers checked: {it.numbers_checked:,} of {it.numbers:,}."
    )
    shown = sorted(document.tables, key=lambda it: (not it.findings, not it.queries))[:_MOST_TABLES]
    parts = [f"<h4>{escape(document.source)}</h4>", _lines([counts, *document.warnings])]
    parts += (_table(table, document.page_labels) for table in shown)
    if more := len(document.tables) - len(shown):
        parts.append(_lines([f"… and {more:,} more in .tables"]))
    return _wrapped("".join(parts))


def _wrapped(html: str) -> str:
    # The classes keep MathJax from reading the text between two dollar signs as a formula.
    return f'<div class="tex2jax_ignore mathjax_ignore"><style>{TABLE_CSS}</style>{html}</div>'


def _table(table: Table, page_labels: Sequence[str] = ()) -> str:
    grid = Grid(table)
    findings = table.findings[:_MOST_FINDINGS]
    queries = sorted(table.queries, key=lambda it: -it.probability)[:_MOST_FINDINGS]
    every = range(table.row_count)
    rows = {*every[:_ROWS_AT_EACH_END], *every[-_ROWS_AT_EACH_END:]}
    rows |= {grid[finding.suspects[0]].row for finding in findings}
    rows |= {grid[query.cell].row for query in queries}
    page = name_page(table.page, page_label_of(table.page, page_labels))
    title = ", ".join(filter(None, (table.id, page, table.sheet)))
    heading = _lines([it for it in (title, table.caption, table.unit, *table.warnings) if it])
    explained: list[str] = []
    for name, shown in (("findings", findings), ("queries", queries)):
        reported = (report_finding(it, grid, page_labels=page_labels) for it in shown)
        explained += (_lines(explain_finding(it)) for it in reported)
        if more := len(getattr(table, name)) - len(shown):
            explained.append(_lines([f"… and {more:,} more in .{name}"]))
    return heading + table_html(table, sorted(rows)) + "".join(explained)


def _lines(lines: list[str]) -> str:
    return f"<p>{'<br>'.join(map(escape, lines))}</p>"


@as_frame.register(Table)
def table_frame(table: Table, printed: bool) -> "pd.DataFrame":
    import pandas as pd

    grid = Grid(table)
    rows = range(table.header_rows, table.row_count)
    columns = range(table.header_cols, table.column_count)
    header_rows, header_columns = range(table.header_rows), range(table.header_cols)

    def text(row: int, column: int) -> str:
        return cell.text if (cell := grid.at(row, column)) else ""

    def value(row: int, column: int) -> Any:
        """A figure that spans positions stands in the first alone, or sums would count it twice."""
        cell = grid.at(row, column)
        return _value(cell, printed) if cell and (cell.row, cell.column) == (row, column) else None

    frame = pd.DataFrame(
        {column: _column([value(row, column) for row in rows]) for column in columns},
        index=range(len(rows)),
    )
    names = [grid.column_label(column) or None for column in header_columns]
    frame.index = _index([[text(row, at) for row in rows] for at in header_columns], rows, names)
    frame.columns = _index([[text(at, it) for it in columns] for at in header_rows], columns, None)
    frame.attrs = {"caption": table.caption, "unit": table.unit}
    frame.attrs[ORIGIN] = FrameOrigin.of(table, printed)
    return frame


def _value(cell: Cell, printed: bool) -> Any:
    return as_number(cell.number.value) if cell.number and not printed else cell.text or None


def _column(values: list[Any]) -> Any:
    import pandas as pd

    with_gaps = {type(value) for value in values} == {int, type(None)}  # or 3 would be 3.0
    return pd.array(values, dtype="Int64") if with_gaps else values


def _index(levels: list[list[str]], lines: range, names: list[str | None] | None) -> Any:
    import pandas as pd

    if len(levels) > 1:
        return pd.MultiIndex.from_arrays(levels, names=names)
    if levels:
        return pd.Index(levels[0], name=names[0] if names else None)
    return pd.RangeIndex(len(lines))
