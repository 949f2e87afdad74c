"""The one wording of a finding, for the terminal, notebooks, the exports and the dashboard."""

from decimal import Decimal

from crossfoot.core.display.wording import (
    comparison,
    difference_of,
    formulas_of,
    in_words,
    labels_of,
)
from crossfoot.core.documents import Cell, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding, StoredFinding, Suspect
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.grid import Grid
from crossfoot.core.locations import CellLocation
from crossfoot.core.materiality import is_rate, scale_of, share_of
from crossfoot.core.numbers import as_number

_MOST_OTHER_SUSPECTS = 3


def report_finding(
    finding: Finding, grid: Grid, source: str = "", addresses: bool = True
) -> ReportedFinding:
    """A finding in words. Without `addresses`, suspects go by their labels alone."""
    table = grid.table
    formula, *_ = broken = formulas_of(finding, table)
    cell, difference = grid[formula.cell], difference_of(formula, grid)

    def suspect(cell: Cell) -> Suspect:
        address = addresses and _address(cell.ref, table.sheet, cell.sheet_ref)
        where = "; ".join(filter(None, (labels_of(cell, grid), address or "")))
        name = f"{cell.text} ({where})" if where else cell.text
        return Suspect(CellLocation(source, table.id, cell.ref), name)

    return ReportedFinding(
        location=CellLocation(source, table.id, cell.ref),
        printed=cell.text,
        formula=in_words(formula, grid),
        suspects=tuple(suspect(grid[ref]) for ref in finding.suspects),
        expected=finding.expected,
        confidence=round(formula.confidence, 3),
        page=table.page_of(cell),
        sheet=table.sheet,
        sheet_ref=cell.sheet_ref,
        caption=table.caption,
        unit=table.unit,
        row=grid.row_label(cell.row),
        column=grid.column_label(cell.column),
        computed=None if formula.computed is None else as_number(formula.computed),
        difference=None if difference is None else as_number(difference),
        share=share_of(broken, grid),
        scale=scale_of(cell, grid),
        rate=is_rate(formula, grid),
        slip=finding.slip,
        decision=finding.decision,
        note=finding.note,
    )


def broken_formulas(stored: StoredFinding, table: Table) -> list[Formula]:
    """The table's formulas behind a finding, first the one that it is told by.

    A decision between the reading of the finding and of the table may have moved the positions.
    """
    for finding in table.findings[stored.position :][:1]:
        formulas = formulas_of(finding, table)
        if stored.expected == finding.expected and any(it.cell == stored.cell for it in formulas):
            return formulas
    raise UsageError("That finding is no longer in the graph.")


def explain_finding(finding: ReportedFinding) -> list[str]:
    """Lines for a reader: the place, the formula, the figures, the suspects and any decision."""
    page = f"page {finding.page}" if finding.page else ""
    place = ", ".join(filter(None, (finding.location.source, page)))
    address = finding.cell and f"({_address(finding.cell, finding.sheet, finding.sheet_ref)})"
    heading = ": ".join(filter(None, (place, " ".join(filter(None, (finding.labels, address))))))
    figures = f"Printed {finding.printed}"
    if finding.difference is not None:
        amounts = [Decimal(str(it)) for it in (finding.computed, finding.difference)]
        # As floats, they have lost their trailing zeros.
        places = max(len(format(it, "f").partition(".")[2]) for it in amounts)
        figures = comparison(finding.printed, *(f"{it:,.{places}f}" for it in amounts))
    return [heading, finding.formula, figures, *conclusion(finding)]


def conclusion(finding: ReportedFinding) -> list[str]:
    return list(filter(None, (*explain_suspects(finding), explain_decision(finding))))


def explain_suspects(finding: ReportedFinding) -> list[str]:
    first, *others = (suspect.name for suspect in finding.suspects)
    slip = f" ({finding.slip})" if finding.slip else ""
    lines = [f"Likeliest suspect: {first} would have to be {finding.expected}{slip}"]
    if others:
        more = len(others) - _MOST_OTHER_SUSPECTS
        spelled = "; ".join(others[:_MOST_OTHER_SUSPECTS])
        lines.append(f"Other suspects: {spelled}" + (f"; and {more:,} more" if more > 0 else ""))
    return lines


def explain_decision(finding: ReportedFinding) -> str:
    return ": ".join(filter(None, ((finding.decision or "").title(), finding.note)))


def _address(ref: str, sheet: str | None, sheet_ref: str | None) -> str:
    """A workbook's reader looks for the cell on its sheet, not in the table's own grid."""
    return f"{sheet}!{sheet_ref}" if sheet and sheet_ref else ref
