"""Formulas worked out line by line, and findings in words, as HTML."""

from collections.abc import Callable, Collection, Iterable, Iterator
from decimal import Decimal
from html import escape

from crossfoot.core.display.wording import in_words
from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Finding, Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.dashboard.components.markup import Badge, Html, Link, inline
from crossfoot.exports.explanations import difference_of, labels_of
from crossfoot.model.formulas.findings.slips import printed_like

STATUS = {
    "holds": Badge("holds", "good"),
    "broken": Badge("doesn't add up", "bad"),
    "unchecked": Badge("not checked", "warn"),
}
_SIGNS = {"plus": "+", "minus": "−", "denominator": "÷", "old": "from", "new": "to"}
_COMPUTED = {"sum": "Sum", "ratio": "Ratio", "growth": "Growth", "average": "Average"}
_MOST_LINES = 24
_MOST_SUSPECTS = 4


class Workings:
    """`address_of` gives the address that opens a cell."""

    def __init__(self, grid: Grid, address_of: Callable[[str], str]) -> None:
        self._grid = grid
        self._address_of = address_of

    def worked_out(self, formula: Formula, suspects: Collection[str] = ()) -> str:
        """The operands, what they give, what was printed, and the difference."""
        result = self._grid[formula.cell]
        lines = list(self._operand_lines(formula, suspects))
        if formula.computed is not None:
            computed = self.as_printed(formula.computed, formula)
            lines.append(_line("total", "=", _COMPUTED[formula.type], computed))
        kind = "suspect" if formula.cell in suspects else ""
        lines.append(_line(kind, "", Link("Printed", self._address_of(result.ref)), result.text))
        if difference := difference_of(formula, self._grid):
            label = "Difference, within rounding" if formula.status == "holds" else "Difference"
            lines.append(_line(formula.status, "", label, self.as_printed(difference, formula)))
        return f'<table class="worked">{"".join(lines)}</table>'

    def as_printed(self, value: Decimal, formula: Formula) -> str:
        operands = [self._grid[it.cell] for it in formula.operands]
        return printed_like(value, self._grid[formula.cell], operands)

    def _operand_lines(self, formula: Formula, suspects: Collection[str]) -> Iterator[str]:
        order = {"numerator": -1, "old": -1}
        operands = sorted(formula.operands, key=lambda it: order.get(it.relation, 0))
        left_out = 0
        for at, operand in enumerate(operands):
            at_an_end = min(at, len(operands) - 1 - at) < _MOST_LINES // 2
            if not at_an_end and operand.cell not in suspects:
                left_out += 1
                continue
            if left_out:
                yield _line("left-out", "", f"{left_out:,} more", "⋮")
                left_out = 0
            yield self._operand_line(operand, formula, at == 0, operand.cell in suspects)

    def _operand_line(self, operand: Operand, formula: Formula, first: bool, suspect: bool) -> str:
        cell = self._grid[operand.cell]
        sign = "" if first and operand.relation == "plus" else _SIGNS.get(operand.relation, "")
        link = Link(
            name_beside(cell, self._grid[formula.cell], self._grid), self._address_of(cell.ref)
        )
        return _line("suspect" if suspect else "", sign, link, cell.text)

    def cause(self, finding: Finding) -> str:
        """Which cell is likeliest to be wrong, what it would have to be, and which else may be."""
        first, *others = (self._grid[ref] for ref in finding.suspects)
        slip = f" ({escape(finding.slip)})" if finding.slip else ""
        lines = [
            f"<b>{'Likeliest suspect' if others else 'Suspect'}:</b> {self._named(first)} "
            f"would have to be <b>{escape(finding.expected)}</b>{slip}."
        ]
        if len(finding.formulas) > 1:
            lines[0] += f" That one change mends {len(finding.formulas)} broken formulas."
        if others:
            more = len(others) - _MOST_SUSPECTS
            named = "; ".join(self._named(it, first) for it in others[:_MOST_SUSPECTS])
            named += f"; and {more:,} more" if more > 0 else ""
            lines.append(f"<span>Other suspects: {named}.</span>")
        return f'<div class="cause">{"".join(f"<p>{it}</p>" for it in lines)}</div>'

    def sentence(self, formula: Formula) -> Html:
        words = f'<span class="words">{escape(in_words(formula, self._grid))}</span>'
        return Html(f"{words} {inline(STATUS[formula.status])}")

    def _named(self, cell: Cell, beside: Cell | None = None) -> str:
        link = inline(Link(cell.text or place_of(cell), self._address_of(cell.ref)))
        name = name_beside(cell, beside, self._grid) if beside else labels_of(cell, self._grid)
        return f"<b>{link}</b> ({escape(name or place_of(cell))})"


def in_order_of_telling(formulas: Iterable[Formula]) -> list[Formula]:
    return sorted(formulas, key=lambda it: (it.status != "broken", -it.confidence))


def name_beside(cell: Cell, other: Cell, grid: Grid) -> str:
    """The labels that tell a cell from another."""
    row = "" if cell.row == other.row else grid.row_label(cell.row)
    column = "" if cell.column == other.column else grid.column_label(cell.column)
    return ", ".join(filter(None, (row, column))) or place_of(cell)


def place_of(cell: Cell) -> str:
    return cell.sheet_ref or cell.ref


def _line(kind: str, sign: str, label: object, figure: str) -> str:
    cells = "".join(f"<td>{inline(it)}</td>" for it in (sign, label, figure))
    return f'<tr class="{kind}">{cells}</tr>'
