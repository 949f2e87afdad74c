"""The one wording of findings and queries, for the terminal, notebooks, exports and dashboard."""

import re
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from crossfoot.core.display.figures import duration_like
from crossfoot.core.display.wording import (
    comparison,
    difference_of,
    figure_of,
    formulas_of,
    in_words,
    labels_of,
    name_page,
    page_label_of,
)
from crossfoot.core.documents import Cell, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.findings import ReportedFinding, StoredFinding, Suspect
from crossfoot.core.formulas import Finding, Formula, Query
from crossfoot.core.grid import Grid
from crossfoot.core.locations import CellLocation
from crossfoot.core.materiality import is_rate, scale_of, share_of
from crossfoot.core.numbers import as_number

_MOST_OTHER_SUSPECTS = 3
_DURATION = re.compile(r"^\W*\d+:\d\d")
_DECIMALS = re.compile(r"^\D*[\d.,٫٬'’\s]*[.,٫](\d+)")


def report_finding(
    finding: Finding | Query,
    grid: Grid,
    source: str = "",
    addresses: bool = True,
    page_labels: Sequence[str] = (),
) -> ReportedFinding:
    """A finding or a query in words. Without `addresses`, suspects go by their labels alone."""
    table = grid.table
    cell = grid[figure_of(finding, table)]

    def suspect(cell: Cell) -> Suspect:
        address = addresses and _address(cell.ref, table.sheet, cell.sheet_ref)
        where = "; ".join(filter(None, (labels_of(cell, grid), address or "")))
        name = f"{cell.text} ({where})" if where else cell.text
        return Suspect(CellLocation(source, table.id, cell.ref), name)

    reported = ReportedFinding(
        location=CellLocation(source, table.id, cell.ref),
        printed=cell.text,
        page=table.page_of(cell),
        page_label=page_label_of(table.page_of(cell), page_labels),
        sheet=table.sheet,
        sheet_ref=cell.sheet_ref,
        caption=table.caption,
        unit=table.unit,
        row=grid.row_label(cell.row),
        column=grid.column_label(cell.column),
        scale=scale_of(cell, grid),
        decision=finding.decision,
        note=finding.note,
        decided_by=finding.decided_by,
        decided_at=finding.decided_at,
    )
    if formulas := formulas_of(finding, table):
        reported = _with_formulas(reported, formulas, grid)
    if isinstance(finding, Query):
        return replace(reported, reason=finding.reason, probability=finding.probability)
    suspects = tuple(suspect(grid[ref]) for ref in finding.suspects)
    return replace(reported, suspects=suspects, expected=finding.expected, slip=finding.slip)


def _with_formulas(
    reported: ReportedFinding, formulas: list[Formula], grid: Grid
) -> ReportedFinding:
    formula = formulas[0]
    difference = difference_of(formula, grid)
    return replace(
        reported,
        formula=in_words(formula, grid),
        confidence=round(formula.confidence, 3),
        computed=None if formula.computed is None else as_number(formula.computed),
        difference=None if difference is None else as_number(difference),
        share=share_of(formulas, grid),
        rate=is_rate(formula, grid),
    )


def in_table(stored: StoredFinding, table: Table) -> Finding | Query:
    """The table's own finding or query.

    A decision between the reading of the finding and of the table may have moved the positions.
    """
    if stored.kind == "query":
        for query in table.queries[stored.position :][:1]:
            if (query.cell, query.reason) == (stored.cell, stored.reason):
                return query
    else:
        for finding in table.findings[stored.position :][:1]:
            results = [table.formulas[position].cell for position in finding.formulas]
            if stored.expected == finding.expected and stored.cell in results:
                return finding
    raise UsageError(f"That {stored.kind} is no longer in the graph.")


def explain_finding(finding: ReportedFinding) -> list[str]:
    """Lines for a reader: the place, the formula, the figures, the suspects and any decision."""
    page = name_page(finding.page, finding.page_label)
    place = ", ".join(filter(None, (finding.location.source, page)))
    heading = ": ".join(filter(None, (place, name_figure(finding))))
    formula = [finding.formula] if finding.formula else []
    if finding.kind == "query":
        formula = [f"Query: {finding.reason}", *(f"Nearest attempt: {it}" for it in formula)]
    return [heading, *formula, explain_figures(finding), *conclusion(finding)]


def name_figure(finding: ReportedFinding) -> str:
    address = finding.cell and f"({_address(finding.cell, finding.sheet, finding.sheet_ref)})"
    return " ".join(filter(None, (finding.labels, address)))


def explain_figures(finding: ReportedFinding) -> str:
    if finding.difference is None:
        return f"Printed {finding.printed or 'nothing'}"
    amounts = [Decimal(str(it)) for it in (finding.computed, finding.difference)]
    if _DURATION.search(finding.printed):
        return comparison(finding.printed, *(duration_like(it, finding.printed) for it in amounts))
    # As floats, they have lost their trailing zeros.
    places = max(len(format(it, "f").partition(".")[2]) for it in amounts)
    if places and (printed := _DECIMALS.search(finding.printed)):
        places = max(places, len(printed[1]))
    return comparison(finding.printed, *(f"{it:,.{places}f}" for it in amounts))


def conclusion(finding: ReportedFinding) -> list[str]:
    return list(filter(None, (*explain_suspects(finding), explain_decision(finding))))


def explain_suspects(finding: ReportedFinding) -> list[str]:
    if not finding.suspects:
        return []
    first, *others = (suspect.name for suspect in finding.suspects)
    slip = f" ({finding.slip})" if finding.slip else ""
    lines = [f"Likeliest suspect: {first} would have to be {finding.expected}{slip}"]
    if others:
        more = len(others) - _MOST_OTHER_SUSPECTS
        spelled = "; ".join(others[:_MOST_OTHER_SUSPECTS])
        lines.append(f"Other suspects: {spelled}" + (f"; and {more:,} more" if more > 0 else ""))
    return lines


def explain_decision(finding: ReportedFinding) -> str:
    return word_decision(finding.decision, finding.note, finding.decided_by, finding.decided_at)


def word_decision(kind: str | None, note: str | None, by: str | None, made: str | None) -> str:
    """As "Dismissed: Explained in note 4 (ann, 2025-03-04 09:30 UTC)"."""
    said = ": ".join(filter(None, ((kind or "").title(), note)))
    return f"{said} ({signature(by, made)})" if by or made else said


def signature(by: str | None, made: str | None) -> str:
    return ", ".join(filter(None, (by, made and name_time(made))))


def name_time(stored: str) -> str:
    """The graph keeps times in ISO 8601 and in UTC."""
    return f"{stored[:10]} {stored[11:16]} UTC"


def _address(ref: str, sheet: str | None, sheet_ref: str | None) -> str:
    """A workbook's reader looks for the cell on its sheet, not in the table's own grid."""
    return f"{sheet}!{sheet_ref}" if sheet and sheet_ref else ref
