"""A table's formulas in a form that can be compared by eye."""

from typed_tables import typed

from crossfoot.model.formulas.recognise import recognise


def recognised(text, blind=False, **fields):
    """See `typed` for the notation. A cell typed as `?` has a value that is missing."""
    table = typed(
        text, blind, **{"header_rows": 1, "header_cols": 1, "headers_stated": True} | fields
    )
    for cell in table.cells:
        if cell.text == "?":
            cell.text, cell.missing, cell.number = "", True, None
    recognise(table, blind)
    return table


def written(formula):
    if formula.type == "sum":
        added, subtracted = "+".join(formula.cells("plus")), formula.cells("minus")
        return f"{formula.cell}={'-'.join([added, *subtracted])}"
    order = ("numerator", "denominator", "new", "old", "of", "weights")
    operands = [cell for relation in order for cell in formula.cells(relation)]
    return f"{formula.cell}={formula.type}({','.join(operands)})"


def formulas(table, status="holds", column=None):
    return {
        written(formula)
        for formula in table.formulas
        if formula.status == status and column in (None, formula.cell[0])
    }


def flagged(table):
    """The results of the formulas that belong to a finding or a query."""
    return {it.cell for it in table.formulas if it.status in ("broken", "queried")}


def misprinted(text, right, wrong, **fields):
    assert text.count(right) == 1
    return recognised(text.replace(right, wrong), **fields)
