"""What both exports say: findings and queries, numbered alike, and how much was checked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, get_args

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.display.findings import conclusion, report_finding
from crossfoot.core.display.wording import figure_of, formulas_of, working
from crossfoot.core.documents import Cell, Document
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.formulas import Finding, Formula, Query
from crossfoot.core.grid import Grid

FlagKind = Literal["broken", "suspect", "queried", "dismissed"]  # the gravest first


class Comment(NamedTuple):
    kind: FlagKind
    text: str
    number: str  # of its flag


@dataclass(frozen=True, slots=True)
class Flag:
    """The number of a finding or a query in an export, and the cells that are marked with it."""

    number: str  # as "3", or "Q3" for a query
    finding: ReportedFinding
    grid: Grid
    cell: Cell
    formulas: list[Formula]  # first the one that it is told by; a query may have none
    suspect: Cell | None  # A query has none.

    @property
    def dismissed(self) -> bool:
        return self.finding.decision == "dismissed"

    @property
    def is_query(self) -> bool:
        return self.finding.kind == "query"

    def results(self) -> list[tuple[Cell, Formula | None]]:
        """The figures in question, each with its formula."""
        return [(self.grid[it.cell], it) for it in self.formulas] or [(self.cell, None)]

    def explain(self, formula: Formula | None = None) -> str:
        """The comment on a formula's result, or else on the suspect."""
        title = f"Finding {self.number}"
        if self.is_query:
            title = f"Query {self.number}: {self.finding.reason}"
        worked_out = working(formula, self.grid) if formula else []
        return "\n".join([title, *worked_out, *conclusion(self.finding)])


def flags_of(documents: Sequence[Document]) -> list[Flag]:
    """The findings in reading order, and then the queries, likeliest errors first."""
    grids = [(doc, Grid(it)) for doc in documents for it in doc.tables if it.findings or it.queries]
    findings = [(it, doc, grid) for doc, grid in grids for it in grid.table.findings]
    queries = [(it, doc, grid) for doc, grid in grids for it in grid.table.queries]
    queries.sort(key=lambda it: -it[0].probability)
    return [
        *(_flag(str(number), *it) for number, it in enumerate(findings, 1)),
        *(_flag(f"Q{number}", *it) for number, it in enumerate(queries, 1)),
    ]


def _flag(number: str, found: Finding | Query, document: Document, grid: Grid) -> Flag:
    finding = report_finding(
        found, grid, document.source, addresses=False, page_labels=document.page_labels
    )
    cell, formulas = grid[figure_of(found, grid.table)], formulas_of(found, grid.table)
    suspect = grid[found.suspects[0]] if isinstance(found, Finding) else None
    return Flag(number, finding, grid, cell, formulas, suspect)


def comments_on_cells(flags: Sequence[Flag]) -> dict[str, list[Comment]]:
    """What the flags of one table say of each cell, the gravest first."""
    comments = defaultdict(list)
    for flag in flags:
        kind: FlagKind = "dismissed" if flag.dismissed else "queried" if flag.is_query else "broken"
        for cell, formula in flag.results():
            comments[cell.ref].append(Comment(kind, flag.explain(formula), flag.number))
        if (
            kind == "broken"
            and flag.suspect
            and all(it.cell != flag.suspect.ref for it in flag.formulas)
        ):
            comments[flag.suspect.ref].append(Comment("suspect", flag.explain(), flag.number))
    gravity = get_args(FlagKind).index
    return {ref: sorted(own, key=lambda it: gravity(it.kind)) for ref, own in comments.items()}


def totals(documents: Sequence[Document]) -> Iterator[tuple[str, int]]:
    """The counts at the head of a summary."""
    coverage = sum(map(coverage_of, documents), Coverage())
    statuses = [it.status for doc in documents for table in doc.tables for it in table.formulas]
    yield "Findings", coverage.findings
    yield "Queries", coverage.queries
    yield "Tables", coverage.tables
    yield "Formulas that hold", statuses.count("holds")
    yield "Formulas that are broken", statuses.count("broken")
    yield "Formulas that are queried", statuses.count("queried")
    yield "Formulas that could not be checked", statuses.count("unchecked")
    yield "Numbers checked, as a result or an operand", coverage.numbers_checked
    yield "Numbers not checked", coverage.numbers - coverage.numbers_checked
    yield "Pages unread", coverage.unread_pages
