"""What a reader sees of a row or a column, apart from its values."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from crossfoot.core.documents import Cell, Table
from crossfoot.core.lexicon.terms import year_in
from crossfoot.model.formulas.table.cues import Cue, cues_of, words_of

_INTENSIVE = Cue.RATE | Cue.PER_UNIT | Cue.AVERAGE | Cue.STATISTIC


@dataclass(slots=True)
class Line:
    """A row or a column that has figures."""

    position: int  # its row or column in the table
    label: str = ""  # its innermost header
    group: str = ""  # the headers over that: a section's heading, a spanning column header
    words: tuple[str, ...] = ()
    cues: int = 0
    group_cues: int = 0
    year: int | None = None
    indent: int = 0
    parent: int | None = None  # the index of the line whose header is this one's parent
    headings: tuple["Heading", ...] = ()  # those between the previous line and this one
    gap: int = 0  # rows or columns without figures since the previous line
    label_bold: bool = False
    upper_case: bool = False
    decimals: int = 0  # the most usual
    count: int = 0
    symbols: frozenset[str] = frozenset()  # of its figures' currencies, in lower case
    # Shares of its figures:
    bold: float = 0.0
    italic: float = 0.0
    ruled: float = 0.0
    percent: float = 0.0
    currency: float = 0.0

    def has(self, cues: int) -> bool:
        return bool(self.cues & cues)

    def is_under(self, cues: int) -> bool:
        """Whether its own label or its group's has one of the cues."""
        return bool((self.cues | self.group_cues) & cues)

    @property
    def is_percent(self) -> bool:
        return self.percent > 0.7

    @property
    def kind(self) -> tuple[bool, int, bool]:
        """Equal for lines that are printed alike and count the same sort of thing."""
        return self.is_percent, self.decimals, self.has(Cue.COUNT)

    @property
    def is_intensive(self) -> bool:
        """Whether it holds rates, prices or averages rather than amounts."""
        return self.is_percent or self.has(_INTENSIVE)


@dataclass(frozen=True, slots=True)
class Heading:
    text: str
    indent: int
    bold: bool


def describe_rows(table: Table, figures: list[Cell]) -> list[Line]:
    by_row = _group(figures, down=True)
    first_column = min(cell.column for cell in figures)
    labels: dict[int, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        in_stub = cell.column < max(table.header_cols, first_column)
        if in_stub and cell.text and cell.row >= table.header_rows:
            for row in range(cell.row, cell.row + cell.rowspan):
                labels[row].append(cell)
    lines: list[Line] = []
    index_of: dict[str, int] = {}
    section = ""
    for row, cells in by_row.items():
        start = lines[-1].position + 1 if lines else table.header_rows
        headings = tuple(_heading(labels[above]) for above in range(start, row) if above in labels)
        section = headings[-1].text if headings else section
        headers = sorted(labels.get(row, []), key=lambda cell: cell.column)
        outer = [cell.text for cell in headers[:-1] if cell.rowspan > 1]
        own = [cell for cell in headers if cell.rowspan == 1] or headers[-1:]
        line = _describe(row, cells, own, " ".join(outer) or section)
        line.headings, line.gap = headings, row - start
        if own:
            line.indent = _heading(own).indent
            line.parent = next((index_of[c.parent] for c in own if c.parent in index_of), None)
            index_of.update((cell.ref, len(lines)) for cell in own)
        lines.append(line)
    return lines


def describe_columns(table: Table, figures: list[Cell]) -> list[Line]:
    first_row = min(cell.row for cell in figures)
    by_column = _group(figures, down=False)
    labels: dict[int, list[Cell]] = defaultdict(list)
    for cell in table.cells:
        if cell.text and cell.row < (table.header_rows or first_row):
            for column in range(cell.column, cell.column + cell.colspan):
                labels[column].append(cell)
    width = Counter(id(cell) for column in by_column for cell in labels[column])
    lines: list[Line] = []
    for column, cells in by_column.items():
        headers = sorted(labels[column], key=lambda cell: cell.row)
        own = [cell for cell in headers if width[id(cell)] == 1]
        group = " ".join(cell.text for cell in headers if width[id(cell)] > 1)
        line = _describe(column, cells, own, group)
        first = next((c.number for c in cells if c.number and not c.number.nil), None)
        if first and first.percent and line.is_under(Cue.RATE | Cue.CHANGE):
            line.percent = 1.0  # the sign is often printed on the first row and on totals only
        line.ruled = 0.0  # a rule above says nothing about a column
        line.indent = sum(1 < width[id(cell)] < len(by_column) for cell in headers)
        line.gap = column - lines[-1].position - 1 if lines else 0
        if line.indent and (not lines or lines[-1].group != group):
            line.headings = (Heading(group, line.indent - 1, False),)
        lines.append(line)
    return lines


def _group(figures: list[Cell], down: bool) -> dict[int, list[Cell]]:
    grouped: dict[int, list[Cell]] = defaultdict(list)
    for cell in figures:
        grouped[cell.row if down else cell.column].append(cell)
    return dict(sorted(grouped.items()))


def _heading(headers: list[Cell]) -> Heading:
    """A label that begins in a later stub column counts as indented."""
    first = next((cell for cell in headers if any(map(str.isalpha, cell.text))), headers[0])
    return Heading(" ".join(cell.text for cell in headers), first.indent + first.column, first.bold)


def _describe(position: int, cells: list[Cell], headers: list[Cell], group: str) -> Line:
    label = " ".join(cell.text for cell in headers)
    numbers = [cell.number for cell in cells if cell.number and not cell.number.nil]
    decimals = [number.decimals for number in numbers]
    return Line(
        position,
        label,
        group,
        words=words_of(label),
        cues=cues_of(label),
        group_cues=cues_of(group),
        year=year_in(label) or year_in(group),
        label_bold=any(cell.bold for cell in headers),
        upper_case=label.isupper(),
        decimals=max(sorted(set(decimals)), key=decimals.count, default=0),
        count=len(cells),
        symbols=frozenset(it.currency.casefold() for it in numbers if it.currency),
        bold=sum(cell.bold for cell in cells) / len(cells),
        italic=sum(cell.italic for cell in cells) / len(cells),
        ruled=sum(cell.rule_above for cell in cells) / len(cells),
        percent=sum(number.percent for number in numbers) / max(len(numbers), 1),
        currency=sum(bool(number.currency) for number in numbers) / max(len(numbers), 1),
    )
