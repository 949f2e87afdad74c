"""What both exports say: the findings, numbered alike, and how much was and wasn't checked."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.display.findings import conclusion, report_finding
from crossfoot.core.display.wording import formulas_of, working
from crossfoot.core.documents import Cell, Document
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.formulas import Formula
from crossfoot.core.grid import Grid


@dataclass(frozen=True, slots=True)
class Flag:
    """A finding's number in an export, and the cells of a table that are marked with it."""

    number: int
    finding: ReportedFinding
    grid: Grid
    formulas: list[Formula]  # first the one that the finding is told by
    suspect: Cell

    @property
    def cell(self) -> Cell:
        return self.grid[self.formulas[0].cell]

    @property
    def dismissed(self) -> bool:
        return self.finding.decision == "dismissed"

    def explain(self, formula: Formula | None = None) -> str:
        """The comment on a formula's result, or else on the suspect."""
        worked_out = working(formula, self.grid) if formula else []
        return "\n".join([f"Finding {self.number}", *worked_out, *conclusion(self.finding)])


def flags_of(documents: Sequence[Document]) -> list[Flag]:
    flags: list[Flag] = []
    for document in documents:
        for grid in (Grid(table) for table in document.tables if table.findings):
            for it in grid.table.findings:
                finding = report_finding(it, grid, document.source, addresses=False)
                formulas, suspect = formulas_of(it, grid.table), grid[it.suspects[0]]
                flags.append(Flag(len(flags) + 1, finding, grid, formulas, suspect))
    return flags


def totals(documents: Sequence[Document]) -> Iterator[tuple[str, int]]:
    """The counts at the head of a summary."""
    coverage = sum(map(coverage_of, documents), Coverage())
    statuses = [it.status for doc in documents for table in doc.tables for it in table.formulas]
    yield "Findings", sum(len(table.findings) for doc in documents for table in doc.tables)
    yield "Tables", coverage.tables
    yield "Formulas that hold", statuses.count("holds")
    yield "Formulas that are broken", statuses.count("broken")
    yield "Formulas that could not be checked", statuses.count("unchecked")
    yield "Numbers checked, as a result or an operand", coverage.numbers_checked
    yield "Numbers not checked", coverage.numbers - coverage.numbers_checked
    yield "Pages unread", coverage.unread_pages
