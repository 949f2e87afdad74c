"""Table markup, whose cells hold paragraphs and further tables, as what it shows."""

import re
from bisect import bisect_left
from dataclasses import dataclass, field, replace
from itertools import groupby
from operator import attrgetter

from crossfoot.ingest.formats.grids.flow import Block, FlowParagraph, FlowTable
from crossfoot.ingest.formats.grids.raw import (
    RawCell,
    RawType,
    Row,
    Style,
    clean,
    has_figures,
    kind_of,
    line_of,
    raw_cell,
    rows_of,
)

_WIDEST_BORDER = 64
_LIST_MARK = re.compile(r"[^\w\s]{1,3}|[o\ue000-\uf8ff]|\(?\w{1,3}[.)]|[⁽⁾⁰¹²³⁴-⁹ᵃᵇᶜᵈᵉᶠ]+")


@dataclass(slots=True)
class FlowCell:
    row: int
    column: int
    rowspan: int = 1
    colspan: int = 1
    top_border: bool = False
    bottom_border: bool = False
    blocks: list[Block] = field(default_factory=list)


def table_blocks(cells: list[FlowCell], caption: list[str]) -> list[Block]:
    """A table, followed by those nested in it. Markup that only lays out a page or a list gives
    the paragraphs and the tables that it holds."""
    nested = [block for cell in cells for block in cell.blocks if isinstance(block, FlowTable)]
    rows = rows_of(_raw_cells(cells))
    wide = [row for row in rows if len(row) > 1]
    figure_rows = sum(map(has_figures, wide if nested else rows))
    as_text: list[Block] = [FlowParagraph(line, caption=True) for line in caption]
    if figure_rows < 2 and (nested or not wide):
        return as_text + [block for cell in cells for block in cell.blocks]
    if _is_list(wide) or (len(rows) == 1 and sum(c.kind is RawType.FIGURE for c in rows[0]) < 2):
        return as_text + [FlowParagraph(line_of(row), row[0].style) for row in rows]
    return [FlowTable(rows, caption), *nested]


def _is_list(rows: list[Row]) -> bool:
    """Bullets or footnotes, with their marks in a column of their own."""
    return bool(rows) and all(
        len(row) == 2 and _LIST_MARK.fullmatch(row[0].text) and row[1].kind is RawType.WORDS
        for row in rows
    )


def _raw_cells(cells: list[FlowCell]) -> list[RawCell]:
    """Empty rows are left out, and a border in one is a rule above the next filled row."""
    raw: list[RawCell] = []
    ruled: set[int] = set()
    numbers: list[int] = []  # for each new row, the one that it comes from
    for number, group in groupby(cells, attrgetter("row")):
        row = list(group)
        contents = [(cell, *_content(cell)) for cell in row if cell.blocks]
        depth = _stacked_rows(contents)
        for line in range(depth):
            for cell, lines, style in contents:
                text = lines[line] if depth > 1 else "\n".join(lines)
                if made := raw_cell(len(numbers) + line, cell.column, text, style):
                    made.rowspan, made.colspan = cell.rowspan, cell.colspan
                    made.rule_above = not line and (
                        cell.top_border or not ruled.isdisjoint(_columns(cell))
                    )
                    raw.append(made)
        if contents:
            numbers += [number] * depth
            ruled = set()
        for cell in row:
            if cell.bottom_border or (cell.top_border and not contents):
                ruled.update(_columns(cell))
    for made in raw:
        if made.rowspan > 1:
            made.rowspan = bisect_left(numbers, numbers[made.row] + made.rowspan) - made.row
    return raw


def _columns(cell: FlowCell) -> range:
    return range(cell.column, cell.column + min(cell.colspan, _WIDEST_BORDER))


def _content(cell: FlowCell) -> tuple[list[str], Style]:
    paragraphs = [block for block in cell.blocks if isinstance(block, FlowParagraph)]
    lines = [line for each in paragraphs for line in each.text.split("\n") if line.strip()]
    if len(paragraphs) == 1:
        return lines, paragraphs[0].style
    bold, italic = (all(getattr(p.style, name) for p in paragraphs) for name in ("bold", "italic"))
    return lines, replace(paragraphs[0].style, bold=bold, italic=italic) if paragraphs else Style()


def _stacked_rows(contents: list[tuple[FlowCell, list[str], Style]]) -> int:
    """How many rows were typed into one, a line each: labels first, then as many figures."""
    depth = len(contents[0][1]) if len(contents) > 1 else 1
    if depth < 2 or any(len(lines) != depth or cell.rowspan > 1 for cell, lines, _ in contents):
        return 1
    figures = [clean(line) for _, lines, _ in contents[1:] for line in lines]
    kinds = set(map(kind_of, figures))
    spreads = depth == 2 and all(text[:1] in "(±[" for text in figures[1::2])
    return depth if RawType.FIGURE in kinds and RawType.WORDS not in kinds and not spreads else 1
