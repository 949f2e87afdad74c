"""The same table as another author, house style or language might have printed it.

The network reads no digit, so rows can be left out without working the totals out again.
"""

import random
import string
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Operand
from crossfoot.core.labels import Labels
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.refs import from_ref, to_ref
from crossfoot.model.formulas.network.words import BUCKETS
from crossfoot.model.formulas.table.cues import Cue, cues_of
from crossfoot.model.formulas.training.targets import Sample

Restyling = Callable[[Cell], Cell]

_TOTAL = pattern(r"^<label.total> (?=\w)")


def augmented(table: Table, labels: Labels, rng: random.Random) -> tuple[Table, Labels]:
    if rng.random() < 0.5:
        table, labels = _with_fewer_rows(table, labels, rng)
    cells = table.cells
    for chance, restyle in _restylings(table, rng):
        if rng.random() < chance:
            cells = [restyle(cell) for cell in cells]
    return replace(table, cells=cells), labels


def with_unknown_words(sample: Sample, rng: random.Random) -> Sample:
    """As in a language that the lexicon has and the training tables don't: only its cues tell."""
    pieces = (sample.graph.pieces + rng.randrange(1, BUCKETS)) % BUCKETS
    return replace(sample, graph=replace(sample.graph, pieces=pieces))


def _restylings(table: Table, rng: random.Random) -> list[tuple[float, Restyling]]:
    letters = string.ascii_lowercase
    cipher = "".join(rng.sample(letters, len(letters)))
    foreign = str.maketrans(letters + letters.upper(), cipher + cipher.upper())

    def unnamed(cell: Cell) -> Cell:
        is_total = cell.column < table.header_cols and cues_of(cell.text) & Cue.TOTAL
        return replace(cell, text="") if is_total and cell.row >= table.header_rows else cell

    def plain(cell: Cell) -> Cell:
        return replace(cell, bold=False, italic=False, rule_above=False, indent=0, parent=None)

    def without_total(cell: Cell) -> Cell:
        return replace(cell, text=_TOTAL.sub("", cell.text)) if _TOTAL.match(cell.text) else cell

    def unfilled(cell: Cell) -> Cell:
        is_figure = cell.number and not cell.number.nil
        return replace(cell, text="", number=None, missing=True) if is_figure else cell

    def without_currency(cell: Cell) -> Cell:
        number = cell.number
        return replace(cell, number=replace(number, currency=None)) if number else cell

    return [
        (0.12, plain),
        (0.1, without_total),
        (0.12, unfilled),
        (0.15, lambda cell: replace(cell, rule_above=False) if cell.rule_above else cell),
        (0.08, lambda cell: replace(cell, rule_above=True)),
        (0.15, lambda cell: replace(cell, bold=False) if cell.bold else cell),
        (0.15, lambda cell: replace(cell, indent=0, parent=None) if not cell.number else cell),
        (0.2, without_currency),
        (0.05, unnamed),
        (
            0.05,
            lambda cell: cell if cell.number else replace(cell, text=cell.text.translate(foreign)),
        ),
    ]


def _with_fewer_rows(table: Table, labels: Labels, rng: random.Random) -> tuple[Table, Labels]:
    gone = _rows_to_leave_out(table, labels, rng)
    shift = list(accumulate(row in gone for row in range(table.row_count)))

    def moved(ref: str | None) -> str:
        """A cell's new reference, or "" if it is left out."""
        row, column = from_ref(ref) if ref else (-1, 0)
        return "" if row < 0 or row in gone else to_ref(row - shift[row], column)

    cells = [
        replace(cell, row=cell.row - shift[cell.row], parent=moved(cell.parent) or None)
        for cell in table.cells
        if cell.row not in gone
    ]
    formulas = [
        replace(
            formula,
            cell=ref,
            operands=tuple(
                Operand(o.relation, at) for o in formula.operands if (at := moved(o.cell))
            ),
        )
        for formula in labels.formulas
        if (ref := moved(formula.cell))
    ]
    return replace(table, cells=cells), Labels(formulas, set(map(moved, labels.ignored)) - {""})


def _rows_to_leave_out(table: Table, labels: Labels, rng: random.Random) -> set[int]:
    """A random share of the rows that are only inner parts of longer sums."""
    parts, needed = set(), set()
    for formula in labels.formulas:
        own = from_ref(formula.cell)[0]
        rows = sorted({from_ref(operand.cell)[0] for operand in formula.operands} - {own})
        if rows:
            needed |= {own, rows[0], rows[-1]}
            parts.update(rows)
    for cell in table.cells:
        if cell.rowspan > 1:
            needed.update(range(cell.row, cell.row + cell.rowspan))
    share = rng.uniform(0.1, 0.7)
    return {row for row in sorted(parts - needed) if rng.random() < share}
