"""Formulas worked out line by line, as HTML."""

from collections.abc import Callable, Collection, Iterable, Iterator
from html import escape

from crossfoot.core.display.wording import (
    as_printed,
    difference_of,
    dismissed_formulas,
    in_words,
    labels_apart,
    signed_text,
    unprinted_factor,
)
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.grid import Grid
from crossfoot.dashboard.components.markup import Badge, Html, Link, inline

STATUS = {
    "holds": Badge("holds", "good"),
    "broken": Badge("doesn't add up", "bad"),
    "queried": Badge("queried", "query"),
    "dismissed": Badge("dismissed"),
    "unchecked": Badge("not checked", "warn"),
}
_SIGNS = {"plus": "+", "minus": "−", "denominator": "÷", "old": "from", "new": "to"}
_COMPUTED = {
    "sum": "Sum",
    "ratio": "Ratio",
    "growth": "Growth",
    "average": "Average",
    "product": "Product",
    "weighted_average": "Weighted average",
}
_MOST_LINES = 24


class Workings:
    """`address_of` gives the address that opens a cell."""

    def __init__(self, grid: Grid, address_of: Callable[[str], str]) -> None:
        self._grid = grid
        self._address_of = address_of
        self._dismissed = dismissed_formulas(grid.table)

    def status(self, formula: Formula) -> str:
        """A key of `STATUS`."""
        return "dismissed" if formula in self._dismissed else formula.status

    def worked_out(self, formula: Formula, suspects: Collection[str] = ()) -> str:
        """The operands, what they give, what was printed, and the difference."""
        result = self._grid[formula.cell]
        lines = list(self._operand_lines(formula, suspects))
        if factor := unprinted_factor(formula, self._grid):
            lines.append(_line("", "×", "A constant", factor))
        if formula.computed is not None:
            computed = as_printed(formula.computed, formula, self._grid)
            lines.append(_line("total", "=", _COMPUTED[formula.type], computed))
        kind = "suspect" if formula.cell in suspects else ""
        lines.append(_line(kind, "", Link("Printed", self._address_of(result.ref)), result.text))
        if difference := difference_of(formula, self._grid):
            label = "Difference, within rounding" if formula.status == "holds" else "Difference"
            figure = as_printed(difference, formula, self._grid)
            lines.append(_line(self.status(formula), "", label, figure))
        return f'<table class="worked">{"".join(lines)}</table>'

    def _operand_lines(self, formula: Formula, suspects: Collection[str]) -> Iterator[str]:
        order = {"numerator": -1, "old": -1}
        operands = sorted(formula.operands, key=lambda it: order.get(it.relation, 0))
        if formula.type == "weighted_average":  # each value, and then its weight
            pairs = zip(formula.cells("of"), formula.cells("weights"), strict=True)
            operands = [it for a, b in pairs for it in (Operand("of", a), Operand("weights", b))]
        elif formula.type == "product":  # a discount shows in the factor
            operands = [it for it in operands if it.relation == "of"]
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
        if operand.relation == "weights" or (formula.type == "product" and not first):
            sign = "×"
        name, _ = labels_apart([cell, self._grid[formula.cell]], self._grid)
        link = Link(name, self._address_of(cell.ref))
        return _line("suspect" if suspect else "", sign, link, signed_text(cell))

    def sentence(self, formula: Formula) -> Html:
        words = f'<span class="words">{escape(in_words(formula, self._grid))}</span>'
        return Html(f"{words} {inline(STATUS[self.status(formula)])}")


def in_order_of_telling(formulas: Iterable[Formula]) -> list[Formula]:
    return sorted(formulas, key=lambda it: (gravity(it), -it.confidence))


def gravity(formula: Formula) -> int:
    """A sort key: what is broken, what is queried, and then the rest."""
    return {"broken": 0, "queried": 1}.get(formula.status, 2)


def _line(kind: str, sign: str, label: object, figure: str) -> str:
    cells = "".join(f"<td>{inline(it)}</td>" for it in (sign, label, figure))
    return f'<tr class="{kind}">{cells}</tr>'
