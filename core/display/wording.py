"""Formulas in the words of their own table."""

from decimal import Decimal

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.grid import Grid

_MOST_OPERANDS_SPELLED = 12


def in_words(formula: Formula, grid: Grid) -> str:
    """A formula by the labels that tell its cells apart: "Total = Products + Services"."""
    cells = [grid[formula.cell], *(grid[operand.cell] for operand in formula.operands)]
    first, *names = labels_apart(cells, grid)
    return f"{first} = {_spell(formula, names)}"


def labels_apart(cells: list[Cell], grid: Grid) -> list[str]:
    """Each cell's labels, without that of a row or a column which they all share."""
    one_row, one_column = len({it.row for it in cells}) == 1, len({it.column for it in cells}) == 1

    def label(cell: Cell) -> str:
        row = "" if one_row else grid.row_label(cell.row)
        column = "" if one_column else grid.column_label(cell.column)
        return ", ".join(filter(None, (row, column))) or place_of(cell)

    return list(map(label, cells))


def place_of(cell: Cell) -> str:
    return cell.sheet_ref or cell.ref


def in_figures(formula: Formula, grid: Grid) -> str:
    """A formula's operands as they are printed: "1,204 + 310"."""
    return _spell(formula, [grid[operand.cell].text or "?" for operand in formula.operands])


def _spell(formula: Formula, names: list[str]) -> str:
    named = [(it.relation, name) for it, name in zip(formula.operands, names, strict=True)]
    name_of = dict(named)
    if formula.type == "ratio":
        return f"{name_of['numerator']} / {name_of['denominator']}"
    if formula.type == "growth":
        return f"growth from {name_of['old']} to {name_of['new']}"
    if len(named) > _MOST_OPERANDS_SPELLED:
        left_out = len(named) - _MOST_OPERANDS_SPELLED + 1
        named[_MOST_OPERANDS_SPELLED - 2 : -1] = [("plus", f"… ({left_out:,} more)")]
    if formula.type == "average":
        return "average of " + ", ".join(name for _, name in named)
    terms = " ".join(f"{'-' if relation == 'minus' else '+'} {name}" for relation, name in named)
    return terms.removeprefix("+ ")


def formulas_of(finding: Finding, table: Table) -> list[Formula]:
    """A finding's formulas. It is told by the first: the surest sum, which shows an amount."""
    formulas = sorted(
        (table.formulas[it] for it in finding.formulas), key=lambda it: -it.confidence
    )
    first = next((it for it in formulas if it.type == "sum"), formulas[0])
    return [first, *(it for it in formulas if it is not first)]


def labels_of(cell: Cell, grid: Grid) -> str:
    return ", ".join(filter(None, (grid.row_label(cell.row), grid.column_label(cell.column))))


def difference_of(formula: Formula, grid: Grid) -> Decimal | None:
    """Printed less computed."""
    printed = grid[formula.cell].number
    return None if not printed or formula.computed is None else printed.value - formula.computed


def as_printed(value: Decimal, formula: Formula, grid: Grid) -> str:
    """A value in the notation of the formula's figures, so that `1.234` means one thing."""
    return printed_like(value, grid[formula.cell], [grid[it.cell] for it in formula.operands])


def calculation(formula: Formula, grid: Grid) -> str:
    """A formula's figures and what they give: "1,204 + 310 = 1,514"."""
    if formula.computed is None:
        return in_figures(formula, grid)
    return f"{in_figures(formula, grid)} = {as_printed(formula.computed, formula, grid)}"


def comparison(printed: str, computed: str, difference: str) -> str:
    return f"Printed {printed}, computed {computed}, difference {difference}"


def working(formula: Formula, grid: Grid) -> list[str]:
    """The formula in words and in figures, and how it came out."""
    return [in_words(formula, grid), calculation(formula, grid), _outcome(formula, grid)]


def _outcome(formula: Formula, grid: Grid) -> str:
    printed, difference = grid[formula.cell].text, difference_of(formula, grid)
    if formula.status == "unchecked":
        cause = "the table's reading is in doubt" if difference else "a figure is missing"
        return f"Not checked: {cause}."
    if not difference or formula.computed is None:
        return f"Printed {printed}: {formula.status}."
    if formula.status == "holds":
        return f"Printed {printed}: holds within rounding."
    amounts = (as_printed(it, formula, grid) for it in (formula.computed, difference))
    return f"{comparison(printed, *amounts)}."
