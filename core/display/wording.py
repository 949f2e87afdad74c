"""Formulas and findings in the words of their own table."""

from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import is_rate, scale_of, share_of
from crossfoot.core.numbers import as_number
from crossfoot.core.rows import Row

FINDING_COLUMNS = [
    *("source", "page", "sheet", "table", "caption", "unit", "cell", "sheet_ref", "row", "column"),
    *("formula", "printed", "computed", "difference", "share", "scale", "rate"),
    *("suspects", "expected", "slip", "confidence", "decision", "note"),
]
_MOST_OPERANDS_SPELLED = 12
_MOST_SUSPECTS_SPELLED = 3


def in_words(formula: Formula, grid: Grid) -> str:
    """As "Total = Products + Services": by the labels that tell the cells apart."""
    cells = [grid[formula.cell], *(grid[operand.cell] for operand in formula.operands)]
    one_column = len({cell.column for cell in cells}) == 1
    one_row = len({cell.row for cell in cells}) == 1

    def label(cell: Cell) -> str:
        row = "" if one_row else grid.row_label(cell.row)
        column = "" if one_column else grid.column_label(cell.column)
        return ", ".join(filter(None, (row, column))) or cell.sheet_ref or cell.ref

    return f"{label(cells[0])} = {_spell(formula, [label(cell) for cell in cells[1:]])}"


def in_figures(formula: Formula, grid: Grid) -> str:
    """As "1,204 + 310": the operands as they are printed."""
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


def surest_formula(finding: Finding, table: Table) -> Formula:
    """The one that a finding is told by. A sum comes first, since it shows the amount at stake."""
    formulas = (table.formulas[position] for position in finding.formulas)
    return max(formulas, key=lambda it: (it.type == "sum", it.confidence))


def describe_formula(formula: Formula, grid: Grid) -> Row:
    cell = grid[formula.cell]
    return {
        "page": cell.page or grid.table.page,
        "cell": cell.ref,
        "row": grid.row_label(cell.row),
        "column": grid.column_label(cell.column),
        "formula": in_words(formula, grid),
        "printed": cell.text,
    }


def describe_finding(finding: Finding, table: Table, grid: Grid) -> Row:
    """The columns of a finding that its table can give."""
    formula = surest_formula(finding, table)
    cell = grid[formula.cell]
    difference = None
    if cell.number and formula.computed is not None:
        difference = as_number(cell.number.value - formula.computed)
    return describe_formula(formula, grid) | {
        "sheet": table.sheet,
        "table": table.id,
        "caption": table.caption,
        "unit": table.unit,
        "sheet_ref": cell.sheet_ref,
        "computed": None if formula.computed is None else as_number(formula.computed),
        "difference": difference,
        "share": share_of([table.formulas[it] for it in finding.formulas], grid),
        "scale": scale_of(cell, grid),
        "rate": is_rate(formula, grid),
        "suspects": [_name_suspect(grid[ref], grid) for ref in finding.suspects],
        "expected": finding.expected,
        "slip": finding.slip,
        "confidence": round(formula.confidence, 3),
        "decision": finding.decision,
        "note": finding.note,
    }


def explain_finding(finding: Row) -> list[str]:
    """Lines for a reader: the place, the formula, the figures and the suspects."""
    page = finding["page"] and f"page {finding['page']}"
    place = ", ".join(filter(None, (finding["source"], page)))
    cell = _address(finding["cell"], finding["sheet"], finding["sheet_ref"])
    labels = ", ".join(filter(None, (finding["row"], finding["column"])))
    figures = f"Printed {finding['printed']}"
    if finding["difference"] is not None:
        computed, difference = (Decimal(str(finding[it])) for it in ("computed", "difference"))
        # As floats, they have lost their trailing zeros.
        places = max(len(format(it, "f").partition(".")[2]) for it in (computed, difference))
        figures += f", computed {computed:,.{places}f}, difference {difference:,.{places}f}"
    heading = ": ".join(filter(None, (place, f"{labels} ({cell})".lstrip())))
    lines = [heading, finding["formula"], figures]
    first, *others = finding["suspects"]
    slip = f" ({finding['slip']})" if finding["slip"] else ""
    lines.append(f"Likeliest suspect: {first} would have to be {finding['expected']}{slip}")
    if others:
        more = len(others) - _MOST_SUSPECTS_SPELLED
        spelled = "; ".join(others[:_MOST_SUSPECTS_SPELLED])
        lines.append(f"Other suspects: {spelled}" + (f"; and {more:,} more" if more > 0 else ""))
    if finding["decision"]:
        lines.append(": ".join(filter(None, (finding["decision"].title(), finding["note"]))))
    return lines


def _name_suspect(cell: Cell, grid: Grid) -> str:
    labels = ", ".join(filter(None, (grid.row_label(cell.row), grid.column_label(cell.column))))
    address = _address(cell.ref, grid.table.sheet, cell.sheet_ref)
    return f"{cell.text} ({labels}; {address})" if labels else f"{cell.text} ({address})"


def _address(ref: str, sheet: str | None, sheet_ref: str | None) -> str:
    """A workbook's reader looks for the cell on its sheet, not in the table's own grid."""
    return f"{sheet}!{sheet_ref}" if sheet and sheet_ref else ref
