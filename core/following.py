"""Finding what stored decisions are about in a document, which may be another draft."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence

from crossfoot.core.decisions import Fingerprints, LooseFingerprints, Subject, subjects_of, value_of
from crossfoot.core.documents import Table
from crossfoot.core.grid import Grid
from crossfoot.core.materiality import scale_of
from crossfoot.core.rows import Row


def rejectable(table: Table) -> list[Subject]:
    """Its formulas, in their order, and then its queries that have none."""
    subjects = [Subject(it.cell, it) for it in table.formulas]
    return subjects + [Subject(it.cell, None) for it in table.queries if it.formula is None]


class Matcher:
    """`tables` are all of a document's that have one of the `texts` or `values`, in order."""

    def __init__(
        self, tables: Mapping[str, Table], texts: Collection[str], values: Collection[float]
    ) -> None:
        self.tables = tables
        self._grids = {table_id: Grid(table) for table_id, table in tables.items()}
        self._exact = Fingerprints(tables, texts)
        # A decision of an earlier release has texts alone.
        printed = {value_of(it) for one in tables.values() for it in one.cells if it.text in texts}
        self._loose = LooseFingerprints(tables, {*values, *printed})
        self._by_fingerprint: dict[str, list[Row]] = defaultdict(list)
        self._rank: dict[int, int] = {}  # this and the next by a decision's number
        self._strictest: dict[int, int] = {}

    def exact(self, table_id: str, subjects: Sequence[Subject]) -> list[str]:
        prints = [self._exact.of_subject(table_id, it) for it in subjects]
        prints += (self._exact.of_figure(table_id, it.cell) for it in subjects if it.alone)
        return list(filter(None, prints))

    def loose(self, table_id: str, subjects: Sequence[Subject]) -> list[str]:
        return [one for it in subjects for one in self._loose.of(table_id, it)]

    def look_for(self, decisions: Sequence[Row]) -> None:
        """Each goes by the strictest of its fingerprints that the document has anywhere."""
        self._rank = {row["number"]: at for at, row in enumerate(decisions)}
        for row in decisions:
            for fingerprint in {*row["fingerprints"], *row["loose"]}:
                self._by_fingerprint[fingerprint].append(row)
        for table_id, table in self.tables.items():
            found = [(it, len(its) == 1) for its in subjects_of(table).values() for it in its]
            for subject, is_sole in (*found, *((it, False) for it in rejectable(table))):
                for level, row in self._matches(table_id, subject, is_sole):
                    number = row["number"]
                    self._strictest[number] = min(level, self._strictest.get(number, level))

    def decisions_on(self, table_id: str, subject: Subject, is_sole: bool = False) -> list[Row]:
        """Those that were looked for, in their order. `is_sole`: its finding has no other."""
        found = {
            row["number"]: row
            for level, row in self._matches(table_id, subject, is_sole)
            if level == self._strictest[row["number"]]
        }
        return sorted(found.values(), key=lambda row: self._rank[row["number"]])

    def _matches(self, table_id: str, subject: Subject, is_sole: bool) -> Iterator[tuple[int, Row]]:
        exact = [self._exact.of_subject(table_id, subject)]
        if is_sole and subject.alone:
            exact.append(self._exact.of_figure(table_id, subject.cell))
        for fingerprint in filter(None, exact):
            yield from ((0, row) for row in self._by_fingerprint.get(fingerprint, ()))
        grid = self._grids[table_id]
        for level, fingerprint in enumerate(self._loose.of(table_id, subject), start=1):
            for row in self._by_fingerprint.get(fingerprint, ()):
                # The same digits in millions aren't what was decided on in thousands.
                if len({row["scale"], scale_of(grid[subject.cell], grid)} - {None}) < 2:
                    yield level, row
