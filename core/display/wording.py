"""Formulas in the words of their own table, with the pages and the rounding that they name."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula, Query, Rounding
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import DURATION

_MOST_OPERANDS_SPELLED = 12
_PER_CENT = Decimal("0.01")


def in_words(formula: Formula, grid: Grid) -> str:
    """A formula by the labels that tell its cells apart: "Total = Products + Services"."""
    cells = [grid[ref] for ref in formula.refs]
    labels = labels_apart(cells, grid)
    if _carries_down(formula, cells):
        own_row = (grid.column_label(it.column) if it.row == cells[0].row else "" for it in cells)
        labels = [short or label for short, label in zip(own_row, labels, strict=True)]
    # The two sides of a balance sheet may both be called "Total".
    namesake = labels[0] if labels[0] in labels[1:] else None
    first, *names = (
        f"{label} ({place_of(cell)})" if label == namesake != place_of(cell) else label
        for label, cell in zip(labels, cells, strict=True)
    )
    return f"{first} = {_spell(formula, names, grid)}"


def _carries_down(formula: Formula, cells: list[Cell]) -> bool:
    """As a running balance does: all but one of its operands are in its own row."""
    result, *operands = cells
    elsewhere = [it.column for it in operands if it.row != result.row]
    return formula.type == "sum" and len(operands) > 1 and elsewhere == [result.column]


def labels_apart(cells: list[Cell], grid: Grid) -> list[str]:
    """Each cell's labels, without that of a row or a column which they all share."""
    one_row, columns = len({it.row for it in cells}) == 1, {it.column for it in cells}
    # An inner and an outer column stand under one heading.
    one_column = len(columns if one_row else set(map(grid.column_label, columns))) == 1

    def label(cell: Cell) -> str:
        row = "" if one_row else grid.row_label(cell.row)
        column = "" if one_column else grid.column_label(cell.column)
        return ", ".join(filter(None, (row, column))) or place_of(cell)

    return list(map(label, cells))


def place_of(cell: Cell) -> str:
    return cell.sheet_ref or cell.ref


def in_figures(formula: Formula, grid: Grid) -> str:
    """A formula's operands as they are printed: "1,204 + 310"."""
    return _spell(formula, [signed_text(grid[it.cell]) or "?" for it in formula.operands], grid)


def signed_text(cell: Cell) -> str:
    """With the sign that another cell gives it, or a working would seem not to add up."""
    return f"(-{cell.text})" if cell.number and cell.number.factor < 0 else cell.text


def unprinted_factor(formula: Formula, grid: Grid) -> str | None:
    """A product's constant, unless an operand's percent sign or `7:30` already says it."""
    cells = [grid[ref] for ref in formula.cells("of")]
    printed = _PER_CENT ** sum(bool(it.number and it.number.percent) for it in cells)
    for cell in cells:
        if cell.number and cell.number.suffix == DURATION:
            printed /= 60 ** cell.text.count(":")
    constant = round((formula.factor or printed) / printed, 12)
    return None if constant == 1 else f"{constant.normalize():f}"


def _spell(formula: Formula, names: list[str], grid: Grid) -> str:
    named = [(it.relation, name) for it, name in zip(formula.operands, names, strict=True)]
    name_of = dict(named)
    if formula.type == "ratio":
        return f"{name_of['numerator']} / {name_of['denominator']}"
    if formula.type == "growth":
        return f"growth from {name_of['old']} to {name_of['new']}"
    if formula.type == "product":
        factors = [name for relation, name in named if relation == "of"]
        text = " × ".join(filter(None, (*factors, unprinted_factor(formula, grid))))
        return f"{text} (for {name_of['weights']})" if "weights" in name_of else text
    if formula.type in ("average", "weighted_average"):
        between = "; " if any(", " in name for name in names) else ", "
        of, weights = (
            between.join(name for _, name in _shortened([it for it in named if it[0] == relation]))
            for relation in ("of", "weights")
        )
        return f"average of {of}" + (f", weighted by {weights}" if weights else "")
    terms = (f"{'-' if sign == 'minus' else '+'} {name}" for sign, name in _shortened(named))
    return " ".join(terms).removeprefix("+ ")


def _shortened(named: Sequence[tuple[str, str]]) -> Sequence[tuple[str, str]]:
    if len(named) <= _MOST_OPERANDS_SPELLED:
        return named
    left_out = len(named) - _MOST_OPERANDS_SPELLED + 1
    return [*named[: _MOST_OPERANDS_SPELLED - 2], ("plus", f"… ({left_out:,} more)"), named[-1]]


def formulas_of(finding: Finding | Query, table: Table) -> list[Formula]:
    """A query's attempt, if it has one, or a finding's formulas.

    A finding is told by the first: the surest sum, which shows an amount.
    """
    if isinstance(finding, Query):
        return [] if finding.formula is None else [table.formulas[finding.formula]]
    formulas = sorted(
        (table.formulas[it] for it in finding.formulas), key=lambda it: -it.confidence
    )
    first = next((it for it in formulas if it.type == "sum"), formulas[0])
    return [first, *(it for it in formulas if it is not first)]


def dismissed_formulas(table: Table) -> set[Formula]:
    found: list[Finding | Query] = [*table.findings, *table.queries]
    return {one for it in found if it.decision == "dismissed" for one in formulas_of(it, table)}


def figure_of(finding: Finding | Query, table: Table) -> str:
    """The ref of the figure that it is told by."""
    return finding.cell if isinstance(finding, Query) else formulas_of(finding, table)[0].cell


def page_label_of(page: int | None, labels: Sequence[str]) -> str | None:
    """The number that is printed on a page, where that isn't its place in the file."""
    label = labels[page - 1] if page and page <= len(labels) else ""
    return label if label not in ("", str(page)) else None


def name_page(page: int | None, label: str | None) -> str:
    """Such as "page 12 (printed 10)", or nothing where there are no pages."""
    return f"page {page}" + (f" (printed {label})" if label else "") if page else ""


def explain_roundings(roundings: Sequence[tuple[Rounding | None, bool]]) -> str:
    """A sentence, from each document's rounding and whether it was stated. Nothing if none has."""
    parts = [
        f"{rounding}, {'as you stated' if stated else 'by the habit of the sums'}"
        + (f" ({count:,} of {len(roundings):,} documents)" if count < len(roundings) else "")
        for (rounding, stated), count in Counter(roundings).most_common()
        if rounding
    ]
    return f"Rounding: {'; '.join(parts)}." if parts else ""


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
