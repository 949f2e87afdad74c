"""What both exports say: the findings, numbered alike, and how much was and wasn't checked."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.display.wording import in_figures, in_words, surest_formula
from crossfoot.core.documents import Cell, Document
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.grid import Grid
from crossfoot.model.formulas.findings.slips import printed_like

_MOST_SUSPECTS_SPELLED = 4


@dataclass(frozen=True, slots=True)
class Flag:
    """A finding under the number by which an export refers to it."""

    number: int
    source: str
    grid: Grid
    finding: Finding

    @property
    def formulas(self) -> list[Formula]:
        """First the one that `check` tells it by, then the surest."""
        formulas = [self.grid.table.formulas[position] for position in self.finding.formulas]
        first = surest_formula(self.finding, self.grid.table)
        return sorted(formulas, key=lambda formula: (formula is not first, -formula.confidence))

    @property
    def cell(self) -> Cell:
        return self.grid[self.formulas[0].cell]

    @property
    def suspect(self) -> Cell:
        return self.grid[self.finding.suspects[0]]

    @property
    def dismissed(self) -> bool:
        return self.finding.decision == "dismissed"

    def decision(self) -> str:
        decision = self.finding.decision or ""
        return ": ".join(filter(None, (decision.title(), self.finding.note)))

    def suspects(self) -> Iterator[str]:
        first, *others = (self._name(self.grid[ref]) for ref in self.finding.suspects)
        slip = f" ({self.finding.slip})" if self.finding.slip else ""
        yield f"Likeliest suspect: {first} would have to be {self.finding.expected}{slip}"
        if others:
            more = len(others) - _MOST_SUSPECTS_SPELLED
            spelled = "; ".join(others[:_MOST_SUSPECTS_SPELLED])
            yield f"Other suspects: {spelled}" + (f"; and {more:,} more" if more > 0 else "")

    def conclusion(self) -> list[str]:
        return list(filter(None, (*self.suspects(), self.decision())))

    def explain(self, formula: Formula) -> str:
        lines = [f"Finding {self.number}", *working(formula, self.grid), *self.conclusion()]
        return "\n".join(lines)

    def _name(self, cell: Cell) -> str:
        labels = labels_of(cell, self.grid)
        return f"{cell.text} ({labels})" if labels else cell.text


def flags_of(documents: Sequence[Document]) -> list[Flag]:
    flags: list[Flag] = []
    for document in documents:
        for table in (table for table in document.tables if table.findings):
            grid = Grid(table)
            for finding in table.findings:
                flags.append(Flag(len(flags) + 1, document.source, grid, finding))
    return flags


def labels_of(cell: Cell, grid: Grid) -> str:
    return ", ".join(filter(None, (grid.row_label(cell.row), grid.column_label(cell.column))))


def difference_of(formula: Formula, grid: Grid) -> Decimal | None:
    """Printed less computed."""
    printed = grid[formula.cell].number
    return None if not printed or formula.computed is None else printed.value - formula.computed


def working(formula: Formula, grid: Grid) -> list[str]:
    """The formula in words and in figures, and how it came out."""
    figures = in_figures(formula, grid)
    if formula.computed is not None:
        figures += f" = {_printer(formula, grid)(formula.computed)}"
    return [in_words(formula, grid), figures, verdict(formula, grid)]


def verdict(formula: Formula, grid: Grid) -> str:
    printed, difference = grid[formula.cell].text, difference_of(formula, grid)
    if formula.status == "unchecked":
        cause = "the table's reading is in doubt" if difference else "a figure is missing"
        return f"Not checked: {cause}."
    if not difference or formula.computed is None:
        return f"Printed {printed}: {'holds' if formula.status == 'holds' else 'broken'}."
    if formula.status == "holds":
        return f"Printed {printed}: holds within rounding."
    computed, apart = map(_printer(formula, grid), (formula.computed, difference))
    return f"Printed {printed}, computed {computed}, difference {apart}."


def _printer(formula: Formula, grid: Grid) -> Callable[[Decimal], str]:
    """Prints a value in the table's own convention, so that `1.234` means one thing in a line."""
    operands = [grid[operand.cell] for operand in formula.operands]
    return lambda value: printed_like(value, grid[formula.cell], operands)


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
