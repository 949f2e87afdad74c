"""The findings of files or of the graph, always with how much was and wasn't checked."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.display.findings import report_finding
from crossfoot.core.documents import Document
from crossfoot.core.findings import ReportedFinding, StoredFinding
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import Materiality, size_of
from crossfoot.core.rows import Row, Rows
from crossfoot.output.terminal import counted
from crossfoot.pipeline.reading import name_table, page_ranges

if TYPE_CHECKING:
    from crossfoot.graph.database import Database, Transaction

F = TypeVar("F", bound=ReportedFinding, covariant=True)


@dataclass(frozen=True, slots=True)
class Check(Generic[F]):
    findings: list[F]  # those that are listed, largest first
    columns: list[str]  # of a finding as a row
    notes: list[str]  # what wasn't read, or is in doubt
    coverage: Coverage  # it counts every finding, listed or not
    materiality: Materiality | None = None
    immaterial: int = 0  # findings left out as too small
    dismissed: int = 0  # findings left out as dismissed
    rejected: int = 0  # formulas

    @property
    def passes(self) -> bool:
        return all(finding.decision == "dismissed" for finding in self.findings)

    def rows(self) -> Rows:
        return Rows(self.columns, [finding.as_row() for finding in self.findings], self.notes)

    def summary(self) -> str:
        it = self.coverage
        unchecked = it.numbers - it.numbers_checked
        lines = [
            f"{counted(it.findings, 'finding')} in {counted(it.tables, 'table')} of "
            f"{counted(it.documents, 'document')}; {counted(it.unread_pages, 'page')} unread.",
            self.left_out(),
            f"Of {counted(it.numbers, 'number')}, {it.numbers_checked:,} take part in a formula "
            f"and were checked; {unchecked:,} take part in none and were not.",
        ]
        return "\n".join(filter(None, lines))

    def left_out(self) -> str:
        """A sentence, or nothing where there is neither a threshold nor a decision."""
        parts = []
        if self.materiality:
            below = f"below the materiality of {self.materiality.text}"
            parts.append(f"{counted(self.immaterial, 'finding')} {below}")
        if self.dismissed:
            parts.append(counted(self.dismissed, "dismissed finding"))
        if self.rejected:
            parts.append(counted(self.rejected, "rejected formula"))
        return f"Left out: {'; '.join(parts)}." if parts else ""


def check_documents(
    documents: Iterable[Document], materiality: Materiality | None = None
) -> Check[ReportedFinding]:
    findings: list[ReportedFinding] = []
    coverage = Coverage()
    for document in documents:
        coverage += coverage_of(document)
        for grid in (Grid(table) for table in document.tables if table.findings):
            findings += (report_finding(it, grid, document.source) for it in grid.table.findings)
    return _material(Check(findings, ReportedFinding.COLUMNS, [], coverage), materiality)


def check_graph(
    database: "Database",
    materiality: Materiality | None = None,
    dismissed: bool = False,
    source: str | None = None,
) -> Check[StoredFinding]:
    """The stored findings, with the `dismissed` if asked. `source` is the id of one document."""
    from crossfoot.graph.records.formulas import read_findings
    from crossfoot.graph.schema.versioning import SCHEMA_VERSION

    def read(transaction: "Transaction") -> tuple[list[StoredFinding], list[Rows]]:
        names = ("documents", "decisions/summary", "documents/table_warnings")
        earlier = transaction.run("documents/read_earlier", version=SCHEMA_VERSION)
        return read_findings(transaction, source), [*map(transaction.run, names), earlier]

    found, (documents, decided, warnings, earlier) = database.read(read)
    chosen = {row["id"]: row for row in documents if source in (None, row["id"])}
    listed = [it for it in found if dismissed or it.decision != "dismissed"]
    decisions = [row for row in decided if row["id"] in chosen]
    notes = [
        *(note for row in chosen.values() for note in _doubts_about(row)),
        *(
            f"{row['source']}: {name_table(row['position'], row['page'])}: {row['warning']}"
            for row in warnings
            if row["document_id"] in chosen
        ),
        *(_lapsed(row) for row in decisions if row["lapsed"]),
        *_read_earlier([row["source"] for row in earlier if row["id"] in chosen]),
    ]
    coverage = sum(map(_coverage_from, chosen.values()), Coverage())
    outcome = _material(Check(listed, StoredFinding.COLUMNS, notes, coverage), materiality)
    rejected = sum(row["rejected"] for row in decisions)
    return replace(outcome, dismissed=len(found) - len(listed), rejected=rejected)


def _material(check: Check[F], materiality: Materiality | None) -> Check[F]:
    by_share = bool(materiality and materiality.percent)
    ranked = sorted(check.findings, key=lambda it: size_of(it, by_share), reverse=True)
    if materiality is None:
        return replace(check, findings=ranked)
    below = [it for it in ranked if materiality.is_above(it)]
    listed = [it for it in ranked if not materiality.is_above(it)]
    notes = [*check.notes, *materiality.caveats(listed, below)]
    return replace(
        check, findings=listed, notes=notes, materiality=materiality, immaterial=len(below)
    )


def _coverage_from(document: Row) -> Coverage:
    counts = ("tables", "formulas", "numbers", "numbers_checked", "findings")
    return Coverage(1, len(document["unread_pages"]), **{name: document[name] for name in counts})


def _doubts_about(document: Row) -> Iterator[str]:
    if document["unread_pages"]:
        yield f"{document['source']}: pages unread: {page_ranges(document['unread_pages'])}"
    yield from (f"{document['source']}: {warning}" for warning in document["warnings"])


def _read_earlier(sources: list[str]) -> Iterator[str]:
    if sources:
        yield (
            f"{sources[0] if len(sources) == 1 else counted(len(sources), 'document')}: stored by "
            "an earlier release, so prose has no pages or headings, references and page labels are "
            "unknown, and a warning puts its whole table in doubt. `crossfoot reread` reads the "
            "files again, and keeps your decisions."
        )


def _lapsed(row: Row) -> str:
    verb = "applies" if row["lapsed"] == 1 else "apply"
    return (
        f"{row['source']}: {counted(row['lapsed'], 'decision')} no longer {verb}: the figures "
        "have changed, or are no longer found"
    )
