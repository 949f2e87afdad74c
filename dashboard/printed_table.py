"""A table drawn as it was printed, in which pointing at a result lights up its operands."""

from collections import defaultdict
from html import escape

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid
from crossfoot.core.refs import to_ref
from crossfoot.core.wording import in_figures, in_words
from crossfoot.dashboard.markup import Figure, listing

_DEEPEST_INDENT = 8


class PrintedTable:
    """Shows the header rows and one window of the body, since a sheet can be very long."""

    def __init__(self, table: Table, body_rows: range, chosen: str | None) -> None:
        self.table = table
        self.grid = Grid(table)
        self.rows = [*range(table.header_rows), *body_rows]
        shown = set(self.rows)
        self.formulas = [it for it in table.formulas if self.grid[it.cell].row in shown]
        self.formulas.sort(key=lambda it: (self.grid[it.cell].row, self.grid[it.cell].column))
        self.classes: dict[str, list[str]] = defaultdict(list)
        self.tips: dict[str, list[str]] = defaultdict(list)
        for formula in self.formulas:
            self._mark(formula)
        for finding in table.findings:
            self.classes[finding.suspects[0]].append("suspect")
        if chosen:
            self.classes[chosen].append("chosen")

    def _mark(self, formula: Formula) -> None:
        self.classes[formula.cell] += [formula.status, f"is-{formula.cell}"]
        self.tips[formula.cell].append(in_words(formula, self.grid))
        for operand in formula.operands:
            self.classes[operand.cell].append(f"of-{formula.cell}")

    def html(self) -> str:
        columns = range(self.table.column_count)
        letters = "".join(f'<th class="ref">{to_ref(0, column)[:-1]}</th>' for column in columns)
        shown = set(self.rows)
        body = "".join(self._row(row, columns, shown) for row in self.rows)
        printed = f'<table class="printed"><tr><th class="ref"></th>{letters}</tr>{body}</table>'
        return (
            f'<div class="workings"><style>{self._highlights()}</style>'
            f'<div class="scrolls">{printed}</div>{self._formula_list()}</div>'
        )

    def _highlights(self) -> str:
        return "".join(
            f".workings:has(.is-{ref}:is(:hover, :focus)) .of-{ref} {{ background: var(--lit) }}"
            for ref in dict.fromkeys(formula.cell for formula in self.formulas)
        )

    def _row(self, row: int, columns: range, shown: set[int]) -> str:
        parts = [f'<tr><th class="ref">{row + 1}</th>']
        for column in columns:
            if (cell := self.grid.at(row, column)) is None:
                parts.append("<td></td>")
                continue
            spanned = [it for it in range(cell.row, cell.row + cell.rowspan) if it in shown]
            if (row, column) == (spanned[0], cell.column):
                parts.append(self._cell(cell, len(spanned)))
        return "".join(parts) + "</tr>"

    def _cell(self, cell: Cell, rowspan: int) -> str:
        looks = {
            "head": cell.row < self.table.header_rows,
            "label": cell.column < self.table.header_cols,
            "bold": cell.bold,
            "italic": cell.italic,
            "ruled": cell.rule_above,
            "hidden-in-file": cell.hidden,
        }
        classes = " ".join([*(name for name, on in looks.items() if on), *self.classes[cell.ref]])
        attributes = f'class="{classes}" rowspan="{rowspan}" colspan="{cell.colspan}"'
        if cell.indent:
            attributes += f' style="padding-left: {0.6 + min(cell.indent, _DEEPEST_INDENT)}em"'
        if tips := "\n".join(self.tips[cell.ref]):
            attributes += f' tabindex="0" title="{escape(tips)}"'
        return f"<td {attributes}>{escape(cell.text)}</td>"

    def _formula_list(self) -> str:
        if not self.formulas:
            return '<p class="note">No formula was found, so no figure here has been checked.</p>'
        rows = [
            (
                *(it.cell, in_words(it, self.grid), Figure(self.grid[it.cell].text)),
                *(in_figures(it, self.grid), it.status, Figure(f"{it.confidence:.2f}")),
            )
            for it in self.formulas
        ]
        headings = ("Cell", "Formula", "Printed", "From", "Status", "Confidence")
        classes = [f"is-{it.cell} {it.status}" for it in self.formulas]
        return f'<h4>Formulas</h4><div class="formulas">{listing(headings, rows, classes)}</div>'
