"""Making tables of raw cells."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import takewhile

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.lexicon.units import unit_in
from crossfoot.core.prose import Paragraph
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.core.refs import to_ref
from crossfoot.ingest.formats.grids.captions import (
    caption_and_unit,
    count_notes,
    count_titles,
)
from crossfoot.ingest.formats.grids.compaction import compact
from crossfoot.ingest.formats.grids.raw import (
    SPACE_POINTS,
    RawCell,
    RawType,
    Row,
    has_figures,
    line_of,
    rows_of,
)
from crossfoot.ingest.formats.grids.regions import find_regions, gaps_above
from crossfoot.ingest.limits import CellBudget
from crossfoot.ingest.structure.headings import Outline, Prominence

_MOST_TITLE_LINES = 5
_DECIMAL_COMMA = re.compile(r"\d,\d\d?(?![\d,])|\d\.\d{3}[,.]\d")
_DECIMAL_POINT = re.compile(r"\d\.\d\d?(?![\d.])|\d,\d{3}[,.]\d")
_MARK = re.compile(r"(?<=\d)[.,](?=\d)|\.(?=\d)")


@dataclass(slots=True)
class Assembly:
    """Collects one file's tables and the lines of text around them."""

    tables: list[Table] = field(default_factory=list)
    paragraphs: list[Paragraph] = field(default_factory=list)
    outline: Outline = field(default_factory=Outline)
    budget: CellBudget = field(default_factory=CellBudget)

    def add_sheet(self, cells: list[RawCell], name: str | None = None) -> None:
        """Adds each table among cells that are in reading order."""
        for region in find_regions(rows_of(cells)) if cells else []:
            self.add_grid(region, sheet=name)

    def add_lines(self, lines: Iterable[str], sheet: str | None = None) -> None:
        self.paragraphs += (Paragraph(line, self.outline.path, sheet=sheet) for line in lines)

    def add_heading(self, text: str, prominence: Prominence) -> None:
        above = self.outline.enter(text, prominence)
        self.paragraphs.append(Paragraph(text, above, is_heading=True))

    def add_grid(
        self, rows: list[Row], lines_above: list[str] | None = None, sheet: str | None = None
    ) -> None:
        """Adds one table, or only lines of text if that is all that the rows hold."""
        start = count_titles(rows, gaps_above(rows))
        end = max(len(rows) - count_notes(rows), start)
        if not _is_table(rows[start:end]):
            self.add_lines(map(line_of, rows), sheet)
            return
        titles = [line_of(row) for row in rows[:start]]
        self.add_lines([*titles, *map(line_of, rows[end:])], sheet)
        table = self._table(rows[start:end])
        table.caption, unit = caption_and_unit([*(lines_above or []), *titles][-_MOST_TITLE_LINES:])
        table.unit = unit or table.unit
        table.sheet, table.headings = sheet, self.outline.path
        self.tables.append(table)

    def document(self, source: str, title: str | None = None) -> Document:
        return Document(source, self.tables, title or None, self.paragraphs)

    def _table(self, rows: list[Row]) -> Table:
        body = _without_repeated_header(rows)
        header_repeats = len(body) < len(rows)
        rows = compact(body)
        raw = [cell for row in rows for cell in row]
        self.budget.spend(sum(cell.rowspan * cell.colspan for cell in raw))
        decimal_mark = _settle_decimal_mark(raw)
        levels = _indent_levels(raw)
        cells = [_cell(cell, levels.get((cell.column, cell.style.inset), 0)) for cell in raw]
        return Table(
            cells,
            header_repeats=header_repeats,
            unit=_unit_in_header(rows),
            decimal_mark=decimal_mark,
            warnings=_missing_warnings(cells) + _shifted_warnings(raw),
        )


def _cell(raw: RawCell, indent: int) -> Cell:
    return Cell(
        raw.row,
        raw.column,
        raw.text,
        raw.rowspan,
        raw.colspan,
        raw.style.bold,
        raw.style.italic,
        indent if raw.kind is not RawType.FIGURE else 0,
        raw.rule_above,
        hidden=raw.hidden,
        missing=raw.missing,
        sheet_ref=raw.sheet_ref,
    )


def _is_table(rows: list[Row]) -> bool:
    if len(rows) == 1:
        return sum(cell.kind is RawType.FIGURE for cell in rows[0]) > 1
    return any(len(row) > 1 for row in rows) or sum(map(has_figures, rows)) > 1


def _unit_in_header(rows: list[Row]) -> str | None:
    """A unit in the corner, or on a line of its own, holds for the whole table."""
    for row in takewhile(lambda row: not has_figures(row), rows[:_MOST_TITLE_LINES]):
        for cell in row:
            if (cell.column == 0 or len(row) == 1 or cell.colspan > 1) and unit_in(cell.text):
                return unit_in(cell.text)
    return None


def _without_repeated_header(rows: list[Row]) -> list[Row]:
    """A listing made for print, or joined from several exports, has its header many times."""
    header = [(cell.column, cell.text) for cell in rows[0]]
    if len(header) < 2 or has_figures(rows[0]) or any(cell.rowspan > 1 for cell in rows[0]):
        return rows
    return rows[:1] + [
        row
        for row in rows[1:]
        if row[0].text != header[0][1] or [(cell.column, cell.text) for cell in row] != header
    ]


def _indent_levels(cells: list[RawCell]) -> dict[tuple[int, float], int]:
    """Ranks the insets in each column of labels. One stray space is no indent."""
    if not any(cell.style.inset for cell in cells):
        return {}
    insets: defaultdict[int, set[float]] = defaultdict(set)
    balance: Counter[int] = Counter()
    for cell in cells:
        balance[cell.column] += -1 if cell.kind is RawType.FIGURE else 1
        if cell.kind is not RawType.FIGURE:
            insets[cell.column].add(cell.style.inset)
    levels = {}
    for column, found in insets.items():
        level, start = 0, min(found)
        for inset in sorted(found) if balance[column] > 0 else []:
            if inset - start > SPACE_POINTS:
                level, start = level + 1, inset
            levels[column, inset] = level
    return levels


def _settle_decimal_mark(cells: list[RawCell]) -> str | None:
    """The mark of the stored numbers, which follow any figures typed with a decimal comma."""
    stored = [cell for cell in cells if cell.stored and _MARK.search(cell.text)]
    if not stored:
        return None
    typed = [cell.text for cell in cells if cell.kind is RawType.FIGURE and not cell.stored]
    if not any(map(_DECIMAL_COMMA.search, typed)) or any(map(_DECIMAL_POINT.search, typed)):
        return "."
    for cell in stored:
        cell.text = _MARK.sub(lambda mark: "," if mark[0] == "." else ".", cell.text)
    return ","


def _missing_warnings(cells: list[Cell]) -> list[ReadWarning]:
    if not (missing := [cell for cell in cells if cell.missing]):
        return []
    refs = [cell.sheet_ref or cell.ref for cell in missing]
    named = ", ".join(refs[:5]) + (f" and {len(refs) - 5:,} more" if len(refs) > 5 else "")
    message = (
        f"no value is stored for the formula in {named}: open the workbook in a spreadsheet "
        "program and save it again"
    )
    return [ReadWarning(message, "missing_value", cells=(cell.ref for cell in missing))]


def _shifted_warnings(cells: list[RawCell]) -> list[ReadWarning]:
    """One warning, which gives the first row's reason and names the cells of every such row."""
    if not (shifted := [cell for cell in cells if cell.shifted]):
        return []
    first, *others = dict.fromkeys(cell.shifted for cell in shifted)
    message = f"{first}" + (f" (and {len(others):,} more in doubt)" if others else "")
    refs = (to_ref(cell.row, cell.column) for cell in shifted)
    return [ReadWarning(message, "shifted_fields", cells=refs)]
