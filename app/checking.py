"""The findings of files or of the graph, always with how much was and wasn't checked."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.documents import Document
from crossfoot.core.grid import Grid
from crossfoot.core.rows import Rows
from crossfoot.core.wording import FINDING_COLUMNS, describe_finding
from crossfoot.reading import name_table, page_ranges
from crossfoot.terminal import counted

if TYPE_CHECKING:
    from crossfoot.graph.database import Database


@dataclass(frozen=True, slots=True)
class Check:
    findings: Rows
    coverage: Coverage

    def summary(self) -> str:
        it = self.coverage
        return (
            f"{counted(it.findings, 'finding')} in {counted(it.tables, 'table')} of "
            f"{counted(it.documents, 'document')}; {counted(it.unread_pages, 'page')} unread.\n"
            f"Of {counted(it.numbers, 'number')}, {it.numbers_checked:,} take part in a formula "
            f"and were checked; {it.numbers - it.numbers_checked:,} take part in none and were not."
        )


def check_documents(documents: Iterable[Document]) -> Check:
    findings = Rows(FINDING_COLUMNS, [])
    coverage = Coverage()
    for document in documents:
        coverage += coverage_of(document)
        for table in (table for table in document.tables if table.findings):
            grid = Grid(table)
            findings.records += (
                {"source": document.source} | describe_finding(finding, table, grid)
                for finding in table.findings
            )
    return Check(findings, coverage)


def check_graph(database: "Database") -> Check:
    findings = database.rows("findings")
    coverage = Coverage()
    for row in database.rows("documents"):
        counts = ("tables", "formulas", "numbers", "numbers_checked", "findings")
        coverage += Coverage(1, len(row["unread_pages"]), **{name: row[name] for name in counts})
        if row["unread_pages"]:
            findings.notes.append(
                f"{row['source']}: pages unread: {page_ranges(row['unread_pages'])}"
            )
        findings.notes += (f"{row['source']}: {warning}" for warning in row["warnings"])
    findings.notes += (
        f"{row['source']}: {name_table(row['position'], row['page'])}: {row['warning']}"
        for row in database.rows("store/table_warnings")
    )
    return Check(findings, coverage)
