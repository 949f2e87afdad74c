"""A table's rows and columns, as what a reader knows them by."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Set
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache

from crossfoot.core.documents import Cell, Table

# A Chinese or Japanese character counts as a word.
_WORD = re.compile(r"[\u3040-\u9fff]|\d+|[^\W\d\u3040-\u9fff]+|%")
_STEM = 5  # letters
_FEWEST_COUNTED = 3
_TELLING_DIGITS = 4

NUMBERING = re.compile(r"^\(?\d{1,2}(?:\.\d\d?)*[.)] (?=\D)|^\d\d?(?:\.\d\d?)+ (?=[A-Z])")
"""The "3." or "3.1" before a label, which changes when a line is put in above it."""


@dataclass(slots=True, eq=False)
class Row:
    table: int  # its table's position
    cells: list[Cell]
    label: str
    section: tuple[str, ...]  # the labels that it stands under
    values: tuple[Hashable, ...]  # of its other cells, from the left
    is_header: bool

    @property
    def content(self) -> Hashable:
        return self.label, self.values

    @property
    def amounts(self) -> set[Decimal]:
        """But for zeros, which tell no row from another."""
        return {it for it in self.values if isinstance(it, Decimal) and it}


@lru_cache(maxsize=4096)
def plain(text: str | None) -> str:
    """Without case, punctuation or spacing."""
    return " ".join(_WORD.findall(text.casefold())) if text else ""


def value_of(cell: Cell) -> Hashable:
    return cell.number.value if cell.number else plain(cell.text)


def are_telling(amounts: Iterable[Decimal]) -> bool:
    """Figures with few digits in all are often equal by chance."""
    return sum(len(it.as_tuple().digits) for it in amounts) >= _TELLING_DIGITS


def stems(label: str) -> set[str]:
    return {word if word.isdigit() else word[:_STEM] for word in label.split()}


def overlap(one: Set[Hashable], other: Set[Hashable]) -> float:
    """Dice's coefficient, from 0 to 1."""
    return 2 * len(one & other) / (len(one) + len(other)) if one and other else 0


def likeness_of_labels(one: str, other: str) -> float:
    """Labels with different numbers name different things: two years, or two bonds."""
    old, new = (
        Counter(it for it in own.split() if it.isdigit() and it.strip("0")) for own in (one, other)
    )
    return 0 if old - new and new - old else overlap(stems(one), stems(other))


def rows_of(table: Table, position: int) -> list[Row]:
    by_row = defaultdict(list)
    counter = _counts_rows(table)
    first = int(counter)  # the first column that says anything
    for cell in table.cells:
        if (cell.text or cell.missing) and not (
            counter and cell.column == 0 and cell.text.isdecimal()
        ):
            by_row[cell.row].append(cell)
    rows = []
    paths: dict[str, tuple[str, ...]] = {}
    heading: tuple[str, ...] = ()
    spanning: list[Cell] = []
    for number, cells in sorted(by_row.items()):
        stub = [
            it for it in cells if it.column < max(table.header_cols, first + 1) and not it.number
        ]
        spanning = [it for it in spanning if it.row + it.rowspan > number] + stub
        label = _joined(spanning)
        is_header = number < table.header_rows
        values = tuple(value_of(it) for it in cells if it not in stub)
        is_heading = not is_header and not any(it.number for it in cells)
        section = paths.get(stub[0].parent or "" if stub else "", () if is_heading else heading)
        rows.append(Row(position, cells, label, section, values, is_header))
        if stub:
            paths[stub[0].ref] = (*section[-2:], label)
        if is_heading:
            heading = (_joined(cells),)
    return rows


def _counts_rows(table: Table) -> bool:
    """Whether its first column runs 1, 2, 3, and so names another row once one is put in."""
    texts = [
        it.text for it in table.cells if it.column == 0 and it.text.isdecimal() and not it.number
    ]
    labelled = any(
        it.column == 1 and it.row >= table.header_rows and not it.number for it in table.cells
    )
    return (
        labelled
        and len(texts) >= _FEWEST_COUNTED
        and all(it == str(at) for at, it in enumerate(texts, 1))
    )


def column_labels(table: Table) -> dict[int, str]:
    headers = defaultdict(list)
    for cell in table.cells:
        if cell.row < table.header_rows:
            for column in range(cell.column, cell.column + cell.colspan):
                headers[column].append(cell)
    return {column: _joined(cells) for column, cells in headers.items()}


def _joined(cells: Iterable[Cell]) -> str:
    return plain(" ".join(NUMBERING.sub("", cell.text) for cell in cells))
