"""How much of a document was checked, so that silence never reads as a pass."""

from dataclasses import astuple, dataclass

from crossfoot.core.documents import Cell, Document, Table


@dataclass(frozen=True, slots=True)
class Coverage:
    documents: int = 0
    unread_pages: int = 0
    tables: int = 0
    formulas: int = 0
    numbers: int = 0
    numbers_checked: int = 0  # all but those of `unchecked_numbers`
    findings: int = 0
    queries: int = 0

    def __add__(self, other: "Coverage") -> "Coverage":
        return Coverage(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


def coverage_of(document: Document) -> Coverage:
    whole = Coverage(documents=1, unread_pages=len(document.unread_pages))
    return sum(map(_coverage_of_table, document.tables), whole)


def unchecked_numbers(table: Table) -> dict[str, str]:
    """The refs of the numbers that nothing guards, each with the cause.

    A number is checked by a formula that holds or is broken. But a total that couldn't be
    confirmed from its own parts isn't checked by being a part of something else.
    `cypher/unchecked_numbers.cypher` says the same of the graph.
    """
    judged = [it for it in table.formulas if it.status in ("holds", "broken")]
    unjudged = {it.cell for it in table.formulas} - {it.cell for it in judged}
    checked = {ref for formula in judged for ref in formula.refs} - unjudged
    in_formulas = {ref for formula in table.formulas for ref in formula.refs}
    queried = {query.cell for query in table.queries}
    return {
        ref: "queried" if ref in queried else "unconfirmed" if ref in in_formulas else "no formula"
        for ref in (cell.ref for cell in _numbers(table))
        if ref in queried or ref not in checked
    }


def _numbers(table: Table) -> list[Cell]:
    return [cell for cell in table.cells if cell.number and not cell.number.nil]


def _coverage_of_table(table: Table) -> Coverage:
    numbers = len(_numbers(table))
    return Coverage(
        tables=1,
        formulas=len(table.formulas),
        numbers=numbers,
        numbers_checked=numbers - len(unchecked_numbers(table)),
        findings=len(table.findings),
        queries=len(table.queries),
    )
