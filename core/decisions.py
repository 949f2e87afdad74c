"""What a user has decided about a finding or a formula, and how it finds its figures again.

A decision names figures by what a reader sees: the caption, the labels and the printed digits.
So it follows them to another page, path or formula number, and lets go when one of them changes.
"""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula
from crossfoot.core.grid import Grid


class Fingerprints:
    """Fingerprints of the formulas whose result is printed as one of `texts`.

    `tables` are all of a document's tables that print such a text, in order, since a figure that
    a document repeats under the same labels is told from its twins by its place among them.
    """

    def __init__(self, tables: Mapping[str, Table], texts: Collection[str]) -> None:
        self._grids = {table_id: Grid(table) for table_id, table in tables.items()}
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


def without_formulas(table: Table, rejected: Collection[int]) -> Table:
    """The table without the formulas at these positions, and the findings that only they caused."""
    kept = [position for position in range(len(table.formulas)) if position not in rejected]
    position_of = {old: new for new, old in enumerate(kept)}
    rest = replace(table, formulas=[table.formulas[position] for position in kept], findings=[])
    for finding in table.findings:
        formulas = tuple(position_of[it] for it in finding.formulas if it in position_of)
        if formulas:
            left = replace(finding, formulas=formulas)
            whole = len(formulas) == len(finding.formulas)
            rest.findings.append(left if whole else _with_more_suspects(left, rest))
    return rest


def _with_more_suspects(finding: Finding, table: Table) -> Finding:
    """It was the crossing with a rejected formula that had cleared the other cells."""
    first, *others = (_refs(table.formulas[position]) for position in finding.formulas)
    cleared = {ref for it in table.formulas if it.status == "holds" for ref in _refs(it)}
    shared = set(first).intersection(*others) - cleared
    suspects = dict.fromkeys((*finding.suspects, *(ref for ref in first if ref in shared)))
    return replace(finding, suspects=tuple(suspects))


def _refs(formula: Formula) -> list[str]:
    return [formula.cell, *(operand.cell for operand in formula.operands)]


def _as_seen(cell: Cell, grid: Grid) -> tuple[str, ...]:
    return (*grid.headings(cell), cell.text)


def _digest(parts: Iterable[object]) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:32]
