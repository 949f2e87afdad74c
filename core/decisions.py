"""What a user decided on a finding, a query or a formula, and how it finds its figures again.

A decision names figures by what a reader sees: the caption, the labels and the printed digits.
So it follows them to another page, path or formula number. Where a new draft has other words,
looser fingerprints find the same figures of the same period. It lets go when a figure changes.
"""

import getpass
import hashlib
import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from crossfoot.core.display.wording import figure_of, formulas_of
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula, Query
from crossfoot.core.grid import Grid
from crossfoot.core.numbers import as_number
from crossfoot.core.periods import period_in


def decider(name: str | None = None) -> str | None:
    """Who decides: `name`, else CROSSFOOT_USER, else the operating system's user."""
    if given := (name or "").strip() or os.environ.get("CROSSFOOT_USER", "").strip():
        return given
    with suppress(KeyError, OSError):  # A container's user may have no name.
        return getpass.getuser()
    return None


@dataclass(frozen=True, slots=True)
class Subject:
    """What a decision is about: a figure with a formula, or a queried figure that has none."""

    cell: str
    formula: Formula | None
    # Nothing else is said against the figure. A decision on it then stands whichever formula a
    # later model tries, and whether it makes a finding of it or a query.
    alone: bool = False


def subjects_of(table: Table) -> dict[Finding | Query, list[Subject]]:
    """Those of each finding and query, first the one that it is told by."""
    found: list[Finding | Query] = [*table.findings, *table.queries]
    subjects = {
        it: [Subject(one.cell, one) for one in formulas_of(it, table)]
        or [Subject(figure_of(it, table), None)]
        for it in found
    }
    uses = Counter(it.cell for own in subjects.values() for it in own)
    return {
        finding: [replace(it, alone=uses[it.cell] == 1) for it in own]
        for finding, own in subjects.items()
    }


class Fingerprints:
    """Fingerprints of the figures that are printed as one of `texts`, and of their formulas.

    `tables` are all of a document's tables that print such a text, in order, since a figure that
    a document repeats under the same labels is told from its twins by its place among them.
    """

    def __init__(self, tables: Mapping[str, Table], texts: Collection[str]) -> None:
        self._grids = {table_id: Grid(table) for table_id, table in tables.items()}
        self._contents: dict[str, str] = {}
        twins: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for table_id, grid in self._grids.items():
            for cell in (cell for cell in grid.table.cells if cell.text in texts):
                context = (grid.table.sheet, grid.table.caption, grid.table.unit)
                twins[ascii((context, _as_seen(cell, grid)))].append((table_id, cell.ref))
        self._results = {
            place: (seen, rank, len(places))
            for seen, places in twins.items()
            for rank, place in enumerate(places)
        }

    def of(self, table_id: str, formula: Formula) -> str | None:
        if (result := self._results.get((table_id, formula.cell))) is None:
            return None
        grid = self._grids[table_id]
        operands = sorted((it.relation, _as_seen(grid[it.cell], grid)) for it in formula.operands)
        return _digest((result, formula.type, operands))

    def of_subject(self, table_id: str, subject: Subject) -> str | None:
        if subject.formula:
            return self.of(table_id, subject.formula)
        return self.of_figure(table_id, subject.cell)

    def of_figure(self, table_id: str, ref: str) -> str | None:
        """With no formula to say what a figure rests on, it rests on all of its table."""
        if (result := self._results.get((table_id, ref))) is None:
            return None
        if table_id not in self._contents:
            cells = self._grids[table_id].table.cells
            self._contents[table_id] = _digest(sorted(cell.text for cell in cells))
        return _digest((result, self._contents[table_id]))


class LooseFingerprints:
    """Fingerprints that rest on values and periods, and each on less of the wording than the last.

    `tables` are all of a document's tables that have one of the `figures`, each a value or a text.
    """

    def __init__(self, tables: Mapping[str, Table], figures: Collection[float | str]) -> None:
        self._grids = {table_id: Grid(table) for table_id, table in tables.items()}
        twins: dict[str, list[tuple[str, str]]] = defaultdict(list)
        for table_id, grid in self._grids.items():
            for cell in (it for it in grid.table.cells if value_of(it) in figures):
                for wording in _wordings(cell, grid):
                    twins[ascii((_exact(cell), wording))].append((table_id, cell.ref))
        self._results: dict[tuple[str, str], list[object]] = defaultdict(list)
        for seen, places in sorted(twins.items()):
            for rank, place in enumerate(places):
                self._results[place].append((seen, rank, len(places)))

    def of(self, table_id: str, subject: Subject) -> list[str]:
        """The strictest first."""
        if not (results := self._results.get((table_id, subject.cell))):
            return []
        grid = self._grids[table_id]
        if formula := subject.formula:
            parts = [(f"{formula.type} {it.relation}", grid[it.cell]) for it in formula.operands]
        else:
            parts = [("", it) for it in _could_give(grid[subject.cell], grid.table)]
        # A new line with a dash changes no sum.
        values = sorted((role, _exact(it)) for role, it in parts if value_of(it))
        return [_digest((result, values)) for result in results]


def value_of(cell: Cell) -> float | str:
    return as_number(cell.number.value) if cell.number else cell.text


def _exact(cell: Cell) -> str:
    return str(cell.number.amount.normalize()) if cell.number else cell.text


def _wordings(cell: Cell, grid: Grid) -> list[object]:
    """Each starts with its place in this list. A title above the headers counts in none."""
    columns = [it.text for it in grid.column_headers(cell.column)]
    row, context = grid.row_label(cell.row), (grid.table.sheet, grid.table.caption)
    period = sorted(period_in(row) | period_in("".join(columns[-1:])))
    labels = row, columns[-1:]
    return [(0, context, labels), (1, labels), (2, context, period), (3, period)]


def _could_give(figure: Cell, table: Table) -> list[Cell]:
    """The rest of its row, and the figures above it or, where it leads them, below."""
    body = [it for it in table.cells if not table.is_header(it)]
    column = [it for it in body if it.column == figure.column]
    above = [it for it in column if it.row < figure.row]
    return [it for it in body if it.row == figure.row] + (above or column)


def without_formulas(table: Table, rejected: Collection[int]) -> Table:
    """The table without the formulas at these positions, and what only they caused."""
    kept = [position for position in range(len(table.formulas)) if position not in rejected]
    position_of = {old: new for new, old in enumerate(kept)}
    rest = replace(table, formulas=[table.formulas[position] for position in kept], findings=[])
    rest.queries = [
        it if it.formula is None else replace(it, formula=position_of[it.formula])
        for it in table.queries
        if it.formula not in rejected
    ]
    for finding in table.findings:
        formulas = tuple(position_of[it] for it in finding.formulas if it in position_of)
        if formulas:
            left = replace(finding, formulas=formulas)
            whole = len(formulas) == len(finding.formulas)
            rest.findings.append(left if whole else _with_more_suspects(left, rest))
    return rest


def _with_more_suspects(finding: Finding, table: Table) -> Finding:
    """It was the crossing with a rejected formula that had cleared the other cells."""
    first, *others = (table.formulas[position].refs for position in finding.formulas)
    cleared = {ref for it in table.formulas if it.status == "holds" for ref in it.refs}
    shared = set(first).intersection(*others) - cleared
    suspects = dict.fromkeys((*finding.suspects, *(ref for ref in first if ref in shared)))
    return replace(finding, suspects=tuple(suspects))


def _as_seen(cell: Cell, grid: Grid) -> tuple[str, ...]:
    return (*grid.headings(cell), cell.text)


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
