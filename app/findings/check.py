"""The findings and queries of files or of the graph, with how much was and wasn't checked."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Generic, TypeVar

from crossfoot.core.coverage import Coverage, coverage_of
from crossfoot.core.display.findings import report_finding
from crossfoot.core.display.wording import explain_roundings
from crossfoot.core.documents import Document
from crossfoot.core.findings import QUERY_COLUMNS, ReportedFinding, StoredFinding
from crossfoot.core.formulas import Finding, Query, Rounding
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import Materiality, size_of
from crossfoot.core.rows import Row, Rows
from crossfoot.output.terminal import counted
from crossfoot.pipeline.reading import name_table, page_ranges

if TYPE_CHECKING:
    from crossfoot.graph.database import Database, Transaction

F = TypeVar("F", bound=ReportedFinding, covariant=True)

_READ_EARLIER = (
    "stored by an earlier release, so prose has no pages or headings, references and page labels "
    "are unknown, and a warning puts its whole table in doubt. `crossfoot reread` reads the files "
    "again, and keeps your decisions."
)
_CHECKED_EARLIER = (
    "checked by an earlier release, and not yet by this one. `crossfoot refresh` does that, and "
    "needs the right to write."
)


@dataclass(frozen=True, slots=True)
class Tally:
    findings: int = 0
    queries: int = 0

    @classmethod
    def of(cls, found: Iterable[ReportedFinding]) -> "Tally":
        kinds = Counter(it.kind for it in found)
        return cls(kinds["finding"], kinds["query"])

    def __bool__(self) -> bool:
        return bool(self.findings or self.queries)

    def in_words(self, adjective: str = "") -> str:
        queries = f" and {counted(self.queries, f'{adjective}query')}" if self.queries else ""
        return counted(self.findings, f"{adjective}finding") + queries


@dataclass(frozen=True, slots=True)
class Check(Generic[F]):
    findings: list[F]  # those that are listed, largest first
    queries: list[F]  # those that are listed, likeliest errors first
    columns: list[str]  # of a finding as a row
    notes: list[str]  # what wasn't read, or is in doubt
    coverage: Coverage  # it counts every finding and query, listed or not
    roundings: list[tuple[Rounding | None, bool]]  # each document's, and whether it was stated
    materiality: Materiality | None = None
    immaterial: Tally = Tally()  # left out as too small
    dismissed: Tally = Tally()  # left out as dismissed
    rejected: int = 0  # formulas
    unread_files: int = 0  # that the graph was given
    earlier_drafts: int = 0

    def passes(self, strict: bool = False) -> bool:
        """A query counts against it if it is `strict`, or once it is accepted as a real error."""
        queries = (it for it in self.queries if strict or it.decision)
        return all(it.decision == "dismissed" for it in (*self.findings, *queries))

    def rows(self, queries: bool = False) -> Rows:
        listed, more = (self.queries, QUERY_COLUMNS) if queries else ([], ())
        records = [it.as_row(*more) for it in (*self.findings, *listed)]
        return Rows([*self.columns, *more], records, self.notes)

    def summary(self) -> str:
        it = self.coverage
        lines = [
            f"{Tally(it.findings, it.queries).in_words()} in {counted(it.tables, 'table')} of "
            f"{counted(it.documents, 'document')}; {counted(it.unread_pages, 'page')} unread.",
            self.left_out(),
            f"Of {counted(it.numbers, 'number')}, {it.numbers_checked:,} were checked and "
            f"{it.numbers - it.numbers_checked:,} were not.",
            explain_roundings(self.roundings),
            self.never_read(),
        ]
        return "\n".join(filter(None, lines))

    def never_read(self) -> str:
        files = counted(self.unread_files, "file")
        told = f"Never read, and so not checked: {files}, which `crossfoot unread` lists."
        return told if self.unread_files else ""

    def left_out(self) -> str:
        """A sentence, or nothing where nothing is left out."""
        parts = []
        if self.materiality:
            below = f"below the materiality of {self.materiality.text}"
            parts.append(f"{self.immaterial.in_words()} {below}")
        if self.dismissed:
            parts.append(self.dismissed.in_words("dismissed "))
        if self.rejected:
            parts.append(counted(self.rejected, "rejected formula"))
        if self.earlier_drafts:
            parts.append(counted(self.earlier_drafts, "earlier draft"))
        return f"Left out: {'; '.join(parts)}." if parts else ""


def check_documents(
    documents: Iterable[Document], materiality: Materiality | None = None
) -> Check[ReportedFinding]:
    found: list[ReportedFinding] = []
    coverage, roundings = Coverage(), []
    for document in documents:
        coverage += coverage_of(document)
        roundings.append((document.rounding, document.rounding_stated))
        for grid in (Grid(it) for it in document.tables if it.findings or it.queries):
            own: list[Finding | Query] = [*grid.table.findings, *grid.table.queries]
            found += (
                report_finding(it, grid, document.source, page_labels=document.page_labels)
                for it in own
            )
    empty: Check[ReportedFinding] = Check([], [], ReportedFinding.COLUMNS, [], coverage, roundings)
    return _listing(empty, found, materiality)


def check_graph(
    database: "Database",
    materiality: Materiality | None = None,
    dismissed: bool = False,
    source: str | None = None,
) -> Check[StoredFinding]:
    """The latest drafts, or the document with the id `source`, with the `dismissed` if asked."""
    from crossfoot.graph.records.formulas import read_findings
    from crossfoot.graph.schema.versioning import READING_VERSION
    from crossfoot.library.outcomes import unread

    def read(transaction: "Transaction") -> tuple[list[StoredFinding], list[Rows]]:
        names = ("decisions/summary", "documents/table_warnings", "documents/outdated")
        earlier = transaction.run("documents/read_earlier", version=READING_VERSION)
        rows = [*map(transaction.run, ("documents", *names)), earlier]
        return read_findings(transaction, source), rows

    found, (documents, decided, warnings, unqueried, earlier) = database.read(read)
    chosen = {it["id"]: it for it in documents if (it["id"] == source if source else it["latest"])}
    found = [it for it in found if it.document_id in chosen]
    decisions = [row for row in decided if row["id"] in chosen]
    notes = [
        *(note for row in chosen.values() for note in _doubts_about(row)),
        *(_warning(row) for row in warnings if row["document_id"] in chosen),
        *(_lapsed(row) for row in decisions if row["lapsed"]),
        *_said_of([row["source"] for row in earlier if row["id"] in chosen], _READ_EARLIER),
        *_said_of([row["source"] for row in unqueried if row["id"] in chosen], _CHECKED_EARLIER),
    ]
    empty: Check[StoredFinding] = Check(
        [],
        [],
        StoredFinding.COLUMNS,
        notes,
        sum(map(_coverage_from, chosen.values()), Coverage()),
        [(row["rounding"], row["rounding_stated"]) for row in chosen.values()],
        dismissed=Tally.of(it for it in found if it.decision == "dismissed" and not dismissed),
        rejected=sum(row["rejected"] for row in decisions),
        unread_files=0 if source else len(unread(database)),
        earlier_drafts=0 if source else len(documents) - len(chosen),
    )
    listed = [it for it in found if dismissed or it.decision != "dismissed"]
    return _listing(empty, listed, materiality)


def _listing(check: Check[F], found: list[F], materiality: Materiality | None) -> Check[F]:
    by_share = bool(materiality and materiality.percent)
    listed = sorted(found, key=lambda it: size_of(it, by_share), reverse=True)
    if materiality:
        below = [it for it in listed if materiality.is_above(it)]
        listed = [it for it in listed if not materiality.is_above(it)]
        notes = [*check.notes, *materiality.caveats(listed, below)]
        check = replace(check, notes=notes, materiality=materiality, immaterial=Tally.of(below))
    queries = [it for it in listed if it.kind == "query"]
    return replace(
        check,
        findings=[it for it in listed if it.kind == "finding"],
        queries=sorted(queries, key=lambda it: -(it.probability or 0)),
    )


def _coverage_from(document: Row) -> Coverage:
    counts = ("tables", "formulas", "numbers", "numbers_checked", "findings", "queries")
    return Coverage(1, len(document["unread_pages"]), **{name: document[name] for name in counts})


def _warning(row: Row) -> str:
    table = name_table(row["position"], row["page"], row["page_label"])
    return f"{row['source']}: {table}: {row['warning']}"


def _doubts_about(document: Row) -> Iterator[str]:
    if document["unread_pages"]:
        yield f"{document['source']}: pages unread: {page_ranges(document['unread_pages'])}"
    yield from (f"{document['source']}: {warning}" for warning in document["warnings"])


def _said_of(sources: Sequence[str], note: str) -> Iterator[str]:
    if sources:
        yield f"{sources[0] if len(sources) == 1 else counted(len(sources), 'document')}: {note}"


def _lapsed(row: Row) -> str:
    verb = "applies" if row["lapsed"] == 1 else "apply"
    return (
        f"{row['source']}: {counted(row['lapsed'], 'decision')} no longer {verb}: what was "
        "decided on has other figures or another period, is no longer flagged, or can't be told "
        "from a repeat of it"
    )
