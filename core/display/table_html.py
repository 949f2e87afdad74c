"""A table as it was printed, in HTML, for the dashboard and for notebooks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from html import escape

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.core.display.wording import dismissed_formulas, in_words
from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.refs import from_ref, to_ref

_DEEPEST_INDENT = 8
_SHORT_TEXT = 14  # characters: it stays on one line
_LONG_TEXT = 22  # it gets a wide column
_MOST_HEAD_ROWS = 4

# Colours are translucent, so that they suit a light page and a dark one.
TABLE_CSS = """
table.printed {
  border-collapse: separate; border-spacing: 0;
  font-size: 13px; line-height: 1.3; font-variant-numeric: tabular-nums;
}
table.printed tr, table.printed tbody tr:nth-child(odd) { background: none; border: 0; }
table.printed td { padding: 0.3em 0.6em; text-align: right; border: 0; min-width: 3em; }
table.printed .label { text-align: left; }
table.printed .short { white-space: nowrap; }
table.printed .long { min-width: 14em; }
table.printed thead tr:first-child .ref { text-align: center; }
table.printed .head { vertical-align: bottom; border-bottom: 1px solid #8886; }
table.printed .head[colspan] { text-align: center; }
table.printed .ref {
  padding: 0 0.6em; border: 0; font-size: 10px; font-weight: 400; color: #888; text-align: right;
}
table.printed .bold { font-weight: 700; }
table.printed .italic { font-style: italic; }
table.printed .ruled { border-top: 1px solid #888c; }
table.printed .hidden-in-file { opacity: 0.5; }
table.printed .left-out { text-align: center; opacity: 0.55; line-height: 1; }
table.printed .holds { background: #2ea04324; }
table.printed .broken { background: #e5393540; }
table.printed .queried { background: #8e5bd640; }
table.printed .dismissed { background: #88888838; }
table.printed .unchecked { text-decoration: underline dotted #888; text-underline-offset: 3px; }
table.printed .suspect { outline: 2px dashed #e53935; outline-offset: -2px; }
"""


def table_html(
    table: Table, rows: Sequence[int] | None = None, marks: Mapping[str, str] | None = None
) -> str:
    """`rows` are those to draw, in order. `marks` are cells' classes, by default `marks_of`."""
    drawing = _Drawing(table, range(table.row_count) if rows is None else rows, marks)
    return f'<table class="printed">{drawing.html()}</table>'


def marks_of(table: Table) -> dict[str, str]:
    """How each result came out, what wasn't checked, and each finding's likeliest suspect."""
    marks = dict.fromkeys(unchecked_numbers(table), "unchecked")  # A later mark takes its place.
    marks |= {it.cell: "holds" for it in table.formulas if it.status == "holds"}
    dismissed = dismissed_formulas(table)
    marks |= {it.cell: "dismissed" for it in dismissed}
    marks |= {it.cell: "dismissed" for it in table.queries}
    marks |= {it.cell: "queried" for it in table.queries if it.decision != "dismissed"}
    broken = (it for it in table.formulas if it.status == "broken" and it not in dismissed)
    marks |= {it.cell: "broken" for it in broken}
    for suspect in {it.suspects[0] for it in table.findings if it.decision != "dismissed"}:
        marks[suspect] = f"{marks.get(suspect, '')} suspect".strip()
    return marks


class _Drawing:
    def __init__(self, table: Table, rows: Sequence[int], marks: Mapping[str, str] | None) -> None:
        self.table = table
        self.grid = Grid(table)
        self.rows = rows
        self.shown = set(rows)
        self.columns = range(table.column_count)
        self.marks = marks_of(table) if marks is None else marks
        self.tips: dict[str, list[str]] = defaultdict(list)
        for formula in table.formulas:
            if self.grid[formula.cell].row in self.shown:
                self.tips[formula.cell].append(in_words(formula, self.grid))
        for query in table.queries:
            self.tips[query.cell].append(f"Query: {query.reason}")

    def html(self) -> str:
        numbers, columns = self._numbering()
        names = (to_ref(0, columns[it])[:-1] if it in columns else "" for it in self.columns)
        letters = '<th class="ref"></th>' + "".join(
            f'<th class="ref{" label" * (at < self.table.header_cols)}">{name}</th>'
            for at, name in enumerate(names)
        )
        gap = f'<tr><td class="left-out" colspan="{len(self.columns) + 1}">⋮</td></tr>'
        head, body, head_rows = [f"<tr>{letters}</tr>"], [], self._head_rows()
        for row in self.rows:
            if row and row - 1 not in self.shown:
                body.append(gap)
            number = numbers[row] + 1 if row in numbers else ""
            line = f'<tr><th class="ref">{number}</th>{"".join(self._cells(row))}</tr>'
            (head if row < head_rows and not body else body).append(line)
        if self.rows and self.table.row_count - 1 not in self.shown:
            body.append(gap)
        return f"<thead>{''.join(head)}</thead><tbody>{''.join(body)}</tbody>"

    def _head_rows(self) -> int:
        """How many rows can stay in view while the body scrolls. No span can leave a <thead>."""
        count = self.table.header_rows
        crossed = any(it.row < count < it.row + it.rowspan for it in self.table.cells)
        return 0 if crossed or count > _MOST_HEAD_ROWS else count

    def _numbering(self) -> tuple[dict[int, int], dict[int, int]]:
        """A workbook's reader knows the rows and columns by their places on the sheet."""
        rows, columns = {}, {}
        for cell in self.table.cells:
            if cell.sheet_ref and cell.row in self.shown:
                rows[cell.row], columns[cell.column] = from_ref(cell.sheet_ref)
        if rows:
            return rows, columns
        return {it: it for it in self.rows}, {it: it for it in self.columns}

    def _cells(self, row: int) -> Iterator[str]:
        cells = [self.grid.at(row, column) for column in self.columns]
        # Empty cells aren't kept, so a rule across the whole row would have gaps.
        ruled = cells[0] is not None and all(it.rule_above for it in cells if it)
        for column, cell in enumerate(cells):
            if cell is None:
                yield self._cell(Cell(row, column, "", rule_above=ruled), 1)
            elif column == cell.column and (row == cell.row or row - 1 not in self.shown):
                end = row + 1
                while end < cell.row + cell.rowspan and end in self.shown:
                    end += 1
                yield self._cell(cell, end - row)

    def _cell(self, cell: Cell, rowspan: int) -> str:
        looks = {
            "head": cell.row < self.table.header_rows,
            "label": cell.column < self.table.header_cols,
            "short": cell.number is not None or 0 < len(cell.text) <= _SHORT_TEXT,
            "long": len(cell.text) >= _LONG_TEXT and cell.row >= self.table.header_rows,
            "bold": cell.bold,
            "italic": cell.italic,
            "ruled": cell.rule_above,
            "hidden-in-file": cell.hidden,
        }
        classes = [name for name, on in looks.items() if on] + self.marks.get(cell.ref, "").split()
        indent = 0.6 + min(cell.indent, _DEEPEST_INDENT)
        attributes = {
            "data-ref": (cell.text or cell.ref in self.marks) and cell.ref,
            "class": " ".join(classes),
            "rowspan": rowspan > 1 and rowspan,
            "colspan": cell.colspan > 1 and cell.colspan,
            "style": cell.indent and f"padding-left: {indent}em",
            "title": "\n".join(self.tips.get(cell.ref, ())),
        }
        written = " ".join(f'{name}="{escape(str(it))}"' for name, it in attributes.items() if it)
        return f"<td {written}>{escape(cell.text)}</td>"
