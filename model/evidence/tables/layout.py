"""Reading a table's layout: which cells are figures, and which headers name each of them."""

import re
from collections import Counter
from itertools import groupby, pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.core.grid import Grid
from crossfoot.core.grouping import group_by
from crossfoot.model.evidence.identity.names import clean
from crossfoot.model.evidence.identity.seeds import fold
from crossfoot.model.evidence.identity.settings import is_size_heading
from crossfoot.model.evidence.identity.words import heads_parts, is_bare_indicator
from crossfoot.model.evidence.tables.figures import figure_of, is_blank
from crossfoot.model.evidence.tables.flattened import unflatten
from crossfoot.model.evidence.tables.labels import read_label
from crossfoot.model.evidence.tables.levels import Axis, Header, Layout, Level, Slot


def lay_out(table: Table) -> Layout:
    return unflatten(_Reader(table).read())


class _Reader:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.grid = Grid(table)
        self.levels: dict[tuple[Axis, int], Level] = {}
        self.headers: dict[str, Header] = {}
        self.rows = group_by((it for it in table.cells if it.text.strip()), lambda it: it.row)
        self.figures = {
            cell.ref: number
            for cell in table.cells
            if not table.is_header(cell) and (number := figure_of(cell))
        }
        self.score_columns = self._score_columns()
        self.data_rows = [row for row in sorted(self.rows) if self._is_data(row)]
        if len(self.data_rows) > 2 and self._is_numbered_header(*self.data_rows[:2]):
            del self.data_rows[0]

    def read(self) -> Layout:
        if not self.data_rows:
            return Layout(self.table, [], [])
        by_row = self._row_headers()
        slots = []
        tiers: list[dict[int, Header]] = []
        section: list[Header] = []
        for is_data, run in groupby(sorted(self.rows), key=set(self.data_rows).__contains__):
            rows = list(run)
            if is_data:
                for row in rows:
                    slots += self._slots(row, section, by_row[row], tiers)
            elif rows[0] < self.data_rows[-1]:
                tiers, section = self._after_header_rows(rows, tiers, section)
        return Layout(self.table, [level for level in self.levels.values() if level.headers], slots)

    def _score_columns(self) -> list[int]:
        rows = (row for row in self.rows.values() if any(it.ref in self.figures for it in row))
        cells = [cell for row in rows for cell in row]
        figures = Counter(it.column for it in cells if it.ref in self.figures)
        words = Counter(it.column for it in cells if not (it.ref in self.figures or is_blank(it)))
        columns = sorted(column for column in figures if figures[column] >= words[column])
        scores = [column for column in columns if not self._holds_settings(column)]
        return scores or columns

    def _holds_settings(self, column: int) -> bool:
        """Whether a column's figures say how a row was run, as its dimension does."""
        at_rows = (self.grid.at(row, column) for row in self.rows)
        cells = [cell for cell in at_rows if cell and cell.ref in self.figures]
        heading = clean(self.grid.column_label(column))
        if re.search(r"\d", heading) or read_label(heading).metric:
            return False
        if not is_size_heading(heading):
            return column == self.table.header_cols and all(cell.rowspan > 1 for cell in cells)
        # "Train" and "D" may also head scores, but those have decimals.
        is_count = all(self.figures[cell.ref].decimals == 0 for cell in cells)
        return is_count or bool(re.search("(?i)param|size", heading))

    def _is_data(self, row: int) -> bool:
        cells = [cell for cell in self.rows[row] if cell.column in self.score_columns]
        figures = sum(cell.ref in self.figures for cell in cells)
        words = sum(cell.ref not in self.figures and not is_blank(cell) for cell in cells)
        if figures:
            return words <= 2 * figures
        # A row of dashes is a method without scores, not a heading.
        return row >= self.table.header_rows and bool(cells) and not words

    def _is_numbered_header(self, row: int, below: int) -> bool:
        """Whether a first row of whole numbers, as "Model | 1 | 3 | 10", heads the columns."""
        here, there = (
            [self.figures[c.ref].decimals for c in self.rows[r] if c.ref in self.figures]
            for r in (row, below)
        )
        stub = self.rows[row][0]
        is_named = stub.column < self.score_columns[0] and not is_bare_indicator(stub.text)
        return not is_named and bool(here and there) and max(here) == 0 < min(there)

    def _header(self, cell: Cell, axis: Axis, depth: int) -> Header:
        if cell.ref not in self.headers:
            level = self.levels.setdefault((axis, depth), Level(axis))
            self.headers[cell.ref] = Header(cell, level, cell.text)
            level.headers.append(self.headers[cell.ref])
        return self.headers[cell.ref]

    def _label_columns(self) -> list[int]:
        filled = {
            cell.column
            for row in self.data_rows
            for cell in self.rows[row]
            if cell.column not in self.score_columns
        }
        spanning = {cell.column for cell in self.table.cells if cell.rowspan > 1}
        return sorted(filled | {column for column in spanning if column < self.table.header_cols})

    def _row_headers(self) -> dict[int, list[Header]]:
        by_row: dict[int, list[Header]] = {row: [] for row in self.data_rows}
        columns = self._label_columns()
        lines = [[self._text_at(row, column) for row in self.data_rows] for column in columns]
        ruled = {i for i, row in enumerate(self.data_rows) if self._is_ruled_off(row, i)}
        announced = ""
        told_apart = False
        depths: dict[str, int] = {}
        for index, column in enumerate(columns):
            line = lines[index]
            if column < self.score_columns[0] and (
                index == 0 or column + 1 < self.score_columns[0]
            ):
                line = _spread(line, lines[index + 1 :], ruled)
            texts = {cell.text for cell in line if cell}
            if len(texts) == 1 and _is_heading(min(texts)) and column != columns[-1]:
                announced = min(texts)
                continue
            above = self._cells_above(column)
            heading = clean(above[-1].text) if above else announced
            # A second panel repeats the first one's heading, and continues its level.
            after_scores = column > self.score_columns[0]
            depth = depths.get(heading, column) if after_scores else column
            depths[heading], announced = depth, ""
            for row, cell in zip(self.data_rows, line, strict=True):
                if cell and not is_blank(cell):
                    by_row[row].append(self._header(cell, "row", depth))
            if level := self.levels.get(("row", depth)):
                level.heading = _row_heading(above) or heading
                level.heading_cells += above
                level.is_remark = told_apart and not is_bare_indicator(level.heading)
            told_apart = told_apart or _names_each_row(line)
        for upper, row in pairwise(self.data_rows):
            if self._continues(upper, row, columns):
                by_row[row] = by_row[upper]
        return by_row

    def _cells_above(self, column: int) -> list[Cell]:
        first = self.data_rows[0]
        cells = (self._text_at(row, column) for row in range(first))
        return [
            cell
            for cell in {cell.ref: cell for cell in cells if cell}.values()
            if cell.row < self.table.header_rows or is_bare_indicator(cell.text)
        ]

    def _continues(self, upper: int, row: int, label_columns: list[int]) -> bool:
        """Whether a row without a name holds the figures that the one above it leaves out."""
        above, here = ({cell.column for cell in self.rows[r]} for r in (upper, row))
        return here.isdisjoint(above) and here.isdisjoint(label_columns[-1:])

    def _is_ruled_off(self, row: int, index: int) -> bool:
        after_gap = index > 0 and self.data_rows[index - 1] != row - 1
        return after_gap or any(cell.rule_above for cell in self.rows[row])

    def _text_at(self, row: int, column: int) -> Cell | None:
        cell = self.grid.at(row, column)
        return cell if cell and cell.text.strip() else None

    def _after_header_rows(
        self, rows: list[int], tiers: list[dict[int, Header]], section: list[Header]
    ) -> tuple[list[dict[int, Header]], list[Header]]:
        """The column headers and the section that hold below some rows without figures."""
        new_section = [row for row in rows if self._is_section(row, rows, first=not tiers)]
        tier_rows = [row for row in rows if row not in new_section]
        lines = [[self._text_at(row, column) for column in self.score_columns] for row in tier_rows]
        kept = [(row, line) for row, line in zip(tier_rows, lines, strict=True) if any(line)]
        new_tiers: list[dict[int, Header]] = []
        for index, (row, line) in reversed(list(enumerate(kept))):
            depth = len(new_tiers)  # from the bottom, where a spanning cell belongs
            below = [line for _, line in kept[index + 1 :]]
            cells = _spread(line, below, set()) if below else line
            new_tiers.append(
                {
                    column: self._header(cell, "column", depth)
                    for column, cell in zip(self.score_columns, cells, strict=True)
                    if cell
                }
            )
            self._note_side_heading(row, depth)
        if corner := self._corner_condition(tier_rows):
            section = [self._header(corner, "section", len(new_section))]
        if new_section:
            cells_of_sections = [self.rows[row][0] for row in reversed(new_section)]
            inner_first = [self._header(c, "section", d) for d, c in enumerate(cells_of_sections)]
            section = [h for h in section if h.level not in {new.level for new in inner_first}]
            section += inner_first[::-1]
        return new_tiers + tiers[len(new_tiers) :], section

    def _corner_condition(self, rows: list[int]) -> Cell | None:
        """A corner such as "Cold start", which tells a block of the table from the others."""
        for cell in (self.rows[row][0] for row in rows):
            label = read_label(cell.text)
            is_heading = any(condition.facet == "split" for condition in label.conditions)
            is_corner = cell.column < self.score_columns[0]
            if is_corner and label.kind == "conditions" and not is_heading:
                return cell
        return None

    def _is_section(self, row: int, rows: list[int], *, first: bool) -> bool:
        cells = self.rows[row]
        if len({cell.text for cell in cells}) > 1:
            return False
        if cells[0].column < self.score_columns[0]:
            return cells[0].rowspan == 1 and (row >= self.table.header_rows or cells[0].colspan > 1)
        if len(cells) > 1 and len(self.score_columns) > 1 and first:
            return False
        return (row == rows[-1] and len(rows) > 1 and len(self.score_columns) > 1) or (
            not first and len(rows) == 1
        )

    def _note_side_heading(self, row: int, depth: int) -> None:
        corner = self._text_at(row, self.score_columns[0] - 1)
        if corner and (level := self.levels.get(("column", depth))):
            level.side_heading = clean(re.split(r"\\| / ", corner.text)[-1])

    def _slots(
        self, row: int, section: list[Header], own: list[Header], tiers: list[dict[int, Header]]
    ) -> list[Slot]:
        slots = []
        for cell in self.rows[row]:
            if cell.ref in self.figures and cell.column in self.score_columns:
                # In side-by-side panels, the nearest header on the left stands for its level.
                nearest: dict[Level, Header] = {}
                for header in own:
                    if header.level not in nearest or header.cell.column < cell.column:
                        nearest[header.level] = header
                above = [tier[cell.column] for tier in reversed(tiers) if cell.column in tier]
                headers = dict.fromkeys([*section, *nearest.values(), *above])
                slots.append(Slot(cell, self.figures[cell.ref], tuple(headers)))
        return slots


def _names_each_row(line: list[Cell | None]) -> bool:
    names = {cell.text for cell in line if cell and read_label(cell.text).kind == "name"}
    return len(names) >= max(3, 0.75 * len(line))


def _is_heading(text: str) -> bool:
    """Whether a cell beside all the rows announces their names, as one above them would."""
    return is_bare_indicator(text) or heads_parts(text) or text.startswith("#")


def _row_heading(above: list[Cell]) -> str:
    """The heading of a label column. A corner may announce both sides: "Method \\ Dataset"."""
    if not above:
        return ""
    texts = list(dict.fromkeys(clean(re.split(r"\\| / ", cell.text)[0]) for cell in above))
    apart = any(is_bare_indicator(text) or read_label(text).conditions for text in texts[:-1])
    return texts[-1] if apart else " ".join(texts)


def _spread(
    line: list[Cell | None], inner: list[list[Cell | None]], ruled: set[int]
) -> list[Cell | None]:
    """Gives an outer header, printed once and without a span, to its whole group.

    It may be printed first or centred, so the groups come from the inner headers, which start
    over in each, or from ruling lines.
    """
    if all(line) or any(cell and cell.colspan > 1 for cell in line):
        return line
    for starts in [*map(_restarts, inner), ruled]:
        edges = sorted({0, *starts, len(line)})
        groups = [{c.ref: c for c in line[start:end] if c} for start, end in pairwise(edges)]
        if all(len(group) == 1 for group in groups):
            return [
                cell
                for group, (start, end) in zip(groups, pairwise(edges), strict=True)
                for cell in [*group.values()] * (end - start)
            ]
    filled: list[Cell | None] = []
    last = None
    for cell in line:
        # A cell with a span says how far it reaches.
        filled.append(cell or (last if last and last.rowspan == last.colspan == 1 else None))
        last = cell or last
    return filled


def _restarts(line: list[Cell | None]) -> set[int]:
    """The positions at which a line of headers repeats its first one."""
    first = next((cell for cell in line if cell), None)
    starts = {
        cell.ref: index
        for index, cell in reversed(list(enumerate(line)))
        if cell and first and cell is not first and fold(cell.text) == fold(first.text)
    }
    return set(starts.values())
