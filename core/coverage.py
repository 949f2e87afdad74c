"""How much of a document was checked, so that silence never reads as a pass."""

from dataclasses import astuple, dataclass

from crossfoot.core.documents import Document, Table


@dataclass(frozen=True, slots=True)
class Coverage:
    documents: int = 0
    unread_pages: int = 0
    tables: int = 0
    formulas: int = 0
    numbers: int = 0
    numbers_checked: int = 0  # the result or an operand of a formula that could be worked out
    findings: int = 0

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def coverage_of(document: Document) -> Coverage:
    whole = Coverage(documents=1, unread_pages=len(document.unread_pages))
    return sum(map(_coverage_of_table, document.tables), whole)


def _coverage_of_table(table: Table) -> Coverage:
    numbers = {cell.ref for cell in table.cells if cell.number and not cell.number.nil}
    checked = {
        ref
        for formula in table.formulas
        if formula.status != "unchecked"
        for ref in (formula.cell, *(operand.cell for operand in formula.operands))
    }
    return Coverage(
        tables=1,
        formulas=len(table.formulas),
        numbers=len(numbers),
        numbers_checked=len(numbers & checked),
        findings=len(table.findings),
    )
