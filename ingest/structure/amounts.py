"""Which figures of a table's body are amounts, and their values under the table's convention."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from operator import attrgetter

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grouping import group_by
from crossfoot.core.lexicon.matcher import pattern
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.structure.conventions import in_thousands, settle_decimal_mark
from crossfoot.ingest.structure.durations import find_durations
from crossfoot.ingest.structure.kinds import CellType, kind_of
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.misprints import misgrouped
from crossfoot.ingest.structure.notation import plain
from crossfoot.ingest.structure.numbers import NIL, DecimalMark, parse_number, possible_marks
from crossfoot.ingest.structure.reference_columns import reference_columns
from crossfoot.ingest.structure.scales import read_scales
from crossfoot.ingest.structure.signs import read_signs
from crossfoot.ingest.structure.vocabulary import YEAR_HEADING

_UNTIDY = re.compile(r"\d\d? ?[a-z]|[-−($ ]*[\d.,]*\d(?: [.,] ?|[.,] )\d[\d.,]*[ %)]*")
_LIST = re.compile(r", \d")
_STRAY = re.compile(r"[ a-z]")
_SIGNED = pattern(r"([\d.,' ]*\d) ?(?:\+|(<sign.debit>|<sign.credit>))")
_GROUPED_THOUSANDS = re.compile(r"(?<![\d.,])[1-9][,.' ]\d{3}(?![.,]?\d)")
_COLUMN = attrgetter("column")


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

    references = reference_columns(table, layout, figures)
    figures = [cell for cell in figures if cell.column not in references]
    years = {id(cell) for cell in _years(table, layout, figures)}
    figures = [cell for cell in figures if id(cell) not in years]
    figures = [cell for cell in figures if not _repeats_heading(cell, table, layout)]

    mark = _read_figures(table, figures, others)
    _read_untidy_figures(others, figures, mark)
    columns = group_by((cell for cell in table.cells if cell.number), _COLUMN)
    for cell in dashes:
        if cell.column not in references:
            cell.number = NIL
    read_signs(table, layout, columns)
    read_scales(table, layout, columns)
    durations = find_durations(layout) if others else {}
    for cell in others:
        cell.number = cell.number or durations.get(id(cell))


def _read_figures(table: Table, figures: list[Cell], others: list[Cell]) -> DecimalMark:
    """Reads them all under one decimal mark, and returns it."""
    cells = [*figures, *others]
    odd = misgrouped(cells)
    # `825,94` that lost its last digit at the edge of its cell says nothing of the mark.
    clipped = {ref for it in table.warnings if it.kind == "clipped" for ref in it.cells}
    whole = [cell for cell in figures if cell.ref not in clipped] if clipped else figures
    mark, warning = settle_decimal_mark(table, whole, odd)
    for cell in figures:
        text = cell.text if mark else in_thousands(plain(cell.text))
        # Leaving out the default mark reuses what the parser has cached for `kind_of`.
        cell.number = parse_number(text, mark) if mark == "," else parse_number(text)
    mark = mark or "."
    warnings = [warning] if warning else []
    if misprinted := [cell for cell in cells if odd.get(id(cell), mark) != mark]:
        for cell in misprinted:
            cell.number = parse_number(plain(cell.text).replace(odd[id(cell)], ""))
        warnings.append(_misprint_warning(misprinted))
    table.warnings += [it for it in warnings if it not in table.warnings]
    return mark


def _misprint_warning(cells: list[Cell]) -> ReadWarning:
    first, *others = cells
    value = first.number and first.number.value
    message = f"{first.text} isn't grouped like the figures around it, and was read as {value}"
    more = f" (and {len(others):,} more like it)" if others else ""
    return ReadWarning(message + more, "odd_figure", cells=(cell.ref for cell in cells))


def _read_untidy_figures(others: list[Cell], figures: list[Cell], mark: DecimalMark) -> None:
    """Among amounts, `45a` has a footnote and `16, 914` a stray space. Elsewhere they are words.

    So it is with `310+` among the likes of `95-`, and with `45 S` among those of `1.204 H`.
    """
    amounts = Counter(cell.column for cell in figures)
    strangers = Counter(cell.column for cell in others)
    ends_in_minus = any(cell.text[-1] in "-−" for cell in figures)
    ends_in_side = {cell.column for cell in figures if others and _SIGNED.fullmatch(cell.text)}
    for cell in others:
        if amounts[cell.column] > strangers[cell.column] and _UNTIDY.fullmatch(cell.text):
            tidy = _STRAY.sub("", cell.text)
            is_list = mark == "," and _LIST.search(cell.text)
            if mark in possible_marks(tidy) and not is_list:
                cell.number = parse_number(tidy, mark)
        elif (signed := _SIGNED.fullmatch(cell.text)) and (
            cell.column in ends_in_side if signed[2] else ends_in_minus
        ):
            number = parse_number(signed[1], mark)
            cell.number = number and replace(number, suffix=signed[2] and signed[2].lower())


def _repeats_heading(cell: Cell, table: Table, layout: Layout) -> bool:
    """Whether a figure with a word, as `12 months`, heads its column again further down."""
    if not (cell.text[-3:].isalpha() and " " in cell.text):
        return False
    return f" {cell.text} " in f" {' '.join(layout.headings(cell.column, table.header_rows))} "


def _years(table: Table, layout: Layout, figures: list[Cell]) -> Iterable[Cell]:
    """The years among figures. In doubt they are amounts, since a sum without one would break."""
    if not any(kind_of(cell.text) is CellType.YEAR for cell in figures):
        return
    groups_thousands = any(_GROUPED_THOUSANDS.search(plain(cell.text)) for cell in figures)
    in_header = {cell.text for cell in table.cells if cell.row < table.header_rows}
    for column, cells in group_by(figures, _COLUMN).items():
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
