"""Which figures of a table's body are amounts, and their values under the table's convention."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from operator import attrgetter

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.terms import YEAR
from crossfoot.ingest.structure.conventions import in_thousands, settle_decimal_mark
from crossfoot.ingest.structure.kinds import CellType, kind_of
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.notation import plain
from crossfoot.ingest.structure.numbers import NIL, DecimalMark, parse_number, possible_marks
from crossfoot.ingest.structure.vocabulary import IDENTIFIER_HEADING, NOTE_HEADING, YEAR_HEADING

_REFERENCE = re.compile(
    r"[(\[]?\d{1,3}(?:(?:\.\d\d?){0,2}|(?:[,/] ?\d\d?)*)\.?[)\]]?(?: ?\(\w\)|[a-z])?"
)
_UNTIDY = re.compile(r"\d\d? ?[a-z]|[-−($ ]*[\d.,]*\d(?: [.,] ?|[.,] )\d[\d.,]*[ %)]*")
_MONTH = re.compile(rf"(?:0[1-9]|1[0-2])\.{YEAR}")
_NOTE_NUMBER = re.compile(r"[1-9]\d?")
_STRAY = re.compile(r"[ a-z]")
_GROUPED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9][,.' ]\d{3}(?![.,]?\d)")


def read_amounts(table: Table, layout: Layout) -> None:
    """Sets `number` on the amounts and clears it everywhere else."""
    figures, dashes, others = [], [], []
    for cell in table.cells:
        cell.number = None
        if not table.is_header(cell) and not cell.missing:
            kind = kind_of(cell.text)
            if kind is CellType.NIL:
                dashes.append(cell)
            elif kind is CellType.FIGURE or kind is CellType.YEAR:
                figures.append(cell)
            elif kind is not CellType.EMPTY:
                others.append(cell)

    reference_columns = _reference_columns(table, layout, figures)
    figures = [cell for cell in figures if cell.column not in reference_columns]
    years = {id(cell) for cell in _years(table, layout, figures)}
    figures = [cell for cell in figures if id(cell) not in years]

    texts = _with_plain_signs(figures)
    mark, warning = settle_decimal_mark(table, figures)
    if mark is None:
        mark, texts = ".", [in_thousands(plain(text)) for text in texts]
    if warning and warning not in table.warnings:
        table.warnings.append(warning)
    for cell, text in zip(figures, texts, strict=True):
        # Leaving out the default mark reuses what the parser has cached for `kind_of`.
        cell.number = parse_number(text, mark) if mark == "," else parse_number(text)
    for cell in dashes:
        if cell.column not in reference_columns:
            cell.number = NIL
    _read_untidy_figures(others, figures, mark)


def _read_untidy_figures(others: list[Cell], figures: list[Cell], mark: DecimalMark) -> None:
    """Among amounts, `45a` has a footnote and `16, 914` a stray space. Elsewhere they are words."""
    amounts = Counter(cell.column for cell in figures)
    strangers = Counter(cell.column for cell in others)
    for cell in others:
        if amounts[cell.column] > strangers[cell.column] and _UNTIDY.fullmatch(cell.text):
            tidy = _STRAY.sub("", cell.text)
            if mark in possible_marks(tidy):
                cell.number = parse_number(tidy, mark)


def _with_plain_signs(figures: list[Cell]) -> list[str]:
    """The texts, with the signs whose meaning depends on their opposite being used too."""
    texts = [cell.text for cell in figures]
    together = "\n".join(texts)
    if "▼" in together or "▽" in together:  # a rise here, where Japanese accounts mean a minus
        texts = [re.sub(r"^([( ]*)[▲△]", r"\1+", text) for text in texts]
    if re.search(r"\d ?Dr\b", together):  # a credit here, where it otherwise means crores
        texts = [text.replace("Cr", "CR") for text in texts]
    return texts


def _reference_columns(table: Table, layout: Layout, figures: list[Cell]) -> set[int]:
    """The columns that hold note numbers, page numbers, codes or months."""
    columns = group_by(figures, attrgetter("column"))
    headings = {column: layout.heading(column, table.header_rows) for column in columns}
    first_column = min(columns, default=0)
    rows_with_figures = len({cell.row for cell in figures})
    found = set()
    for column, cells in columns.items():
        heading = headings[column]
        first, sparse = column == first_column, len(cells) < rows_with_figures
        if IDENTIFIER_HEADING.fullmatch(heading):
            is_reference = all(cell.text.strip().isdigit() for cell in cells)
        elif NOTE_HEADING.fullmatch(heading):
            # A full column of "Notes" among the amounts is a kind of debt.
            is_reference = (first or sparse) and all(
                _REFERENCE.fullmatch(plain(cell.text)) for cell in cells
            )
        elif first and sparse and not heading and list(headings.values()).count("") == 1:
            is_reference = len(cells) > 1 and all(_NOTE_NUMBER.fullmatch(c.text) for c in cells)
        else:
            is_reference = _are_months(cells)
        if is_reference:
            found.add(column)
    return found


def _are_months(cells: list[Cell]) -> bool:
    """`11.2023` is a date when `03.2025` stands with it."""
    return all(_MONTH.fullmatch(c.text) for c in cells) and any(c.text[0] == "0" for c in cells)


def _years(table: Table, layout: Layout, figures: list[Cell]) -> Iterable[Cell]:
    """The years among figures. In doubt they are amounts, since a sum without one would break."""
    if not any(kind_of(cell.text) is CellType.YEAR for cell in figures):
        return
    groups_thousands = any(_GROUPED_THOUSANDS.search(plain(cell.text)) for cell in figures)
    in_header = {cell.text for cell in table.cells if cell.row < table.header_rows}
    for column, cells in group_by(figures, attrgetter("column")).items():
        if years := _all_years(cells):
            named = any(map(YEAR_HEADING.search, layout.headings(column, table.header_rows)))
            if named or (len(years) > 2 and (groups_thousands or _are_consecutive(years))):
                yield from cells
    for row, cells in group_by(figures, attrgetter("row")).items():
        if years := _all_years(cells):
            label = " ".join(layout.labels(row, table.header_cols))
            repeats_header = all(cell.text in in_header for cell in cells)
            if (
                YEAR_HEADING.search(label)
                or (not label and (groups_thousands or repeats_header or cells[0].colspan > 1))
                or (_are_consecutive(years) and (not label or groups_thousands or len(years) > 2))
            ):
                yield from cells


def _all_years(cells: list[Cell]) -> list[int]:
    if all(kind_of(cell.text) is CellType.YEAR for cell in cells):
        return [int(plain(cell.text)[:4]) for cell in cells]
    return []


def _are_consecutive(years: list[int]) -> bool:
    distinct = sorted(set(years))
    return len(distinct) > 1 and all(b - a == 1 for a, b in pairwise(distinct))
