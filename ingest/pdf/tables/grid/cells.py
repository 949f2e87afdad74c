"""From a region of a page to a table's cells."""

from crossfoot.core.documents import Cell, Table
from crossfoot.core.read_warnings import CONFIDENCE
from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout
from crossfoot.ingest.pdf.tables.grid.body import arrange_body
from crossfoot.ingest.pdf.tables.grid.columns import find_columns, measure_columns
from crossfoot.ingest.pdf.tables.grid.flush_left import move_headings
from crossfoot.ingest.pdf.tables.grid.header import arrange_header
from crossfoot.ingest.pdf.tables.grid.header_end import count_header_lines
from crossfoot.ingest.pdf.tables.grid.marks import join_marks
from crossfoot.ingest.pdf.tables.grid.signs import join_minus_signs
from crossfoot.ingest.pdf.tables.phrases import Line, enclose
from crossfoot.ingest.pdf.tables.regions import Region
from crossfoot.ingest.pdf.tables.ruling import Ruling, Stroke, Strokes, levels
from crossfoot.ingest.pdf.tables.wording import join_lines

INDENT_STEP = 0.35  # ems between two levels of indent, at least


def read_grid(region: Region, page_ruling: Ruling) -> tuple[Table, list[float]]:
    """The region's cells, and the borders between their columns."""
    em = region.em
    x0, top, x1, bottom = box = region.box
    ruling = _without_underlines(
        page_ruling.inside((x0 - 3, top - em, x1 + 3, bottom + em)), region
    )
    lines, true_places = move_headings(join_marks(join_minus_signs(region.lines, ruling.vertical)))
    columns, lines = find_columns(lines, ruling)
    layout = Layout(columns, ruling, em)
    count = count_header_lines(lines, layout)
    _leave_out_groups(lines, count, layout)
    block_lines = [
        [Block([phrase], *place) for phrase, place in zip(line, columns.of_line(line), strict=True)]
        for line in lines
    ]
    header, header_rows = arrange_header(block_lines[:count], layout)
    body = arrange_body(block_lines[count:], layout)
    for block in body:
        block.first_row += header_rows
        block.last_row += header_rows
    cells = _cells(header, body, layout)
    for cell in cells if true_places else []:
        cell.bbox = cell.bbox and true_places.get(cell.bbox, cell.bbox)
    return Table(cells, header_rows=header_rows, bbox=box), columns.borders


def _without_underlines(ruling: Ruling, region: Region) -> Ruling:
    def underlines(rule: Stroke) -> bool:
        return any(
            abs(phrase.x0 - rule.start) < 1 and rule.end < phrase.x1 + 1
            for line in region.lines
            if line[0].middle < rule.at < line[0].bottom + 0.1 * line[0].size
            for phrase in line
        )

    kept = []
    for level in levels(ruling.horizontal.all):
        others = [rule for rule in level if not underlines(rule)]
        # Among the rules under each column, one may happen to be as long as its heading.
        kept += level if len(others) > max(2, len(level) / 2) else others
    return Ruling(Strokes(kept), ruling.vertical)


def _leave_out_groups(lines: list[Line], header_count: int, layout: Layout) -> None:
    """Measures the columns again without the lines whose text may span several of them."""
    columns = layout.columns
    fullest = max(map(len, lines[:header_count]), default=0)
    plain = [
        line
        for position, line in enumerate(lines)
        if (len(line) == fullest if position < header_count else len(line) > len(columns) / 2)
    ]
    if not plain:
        return
    seen = {columns.under(phrase) for line in plain for phrase in line}
    for column, extent in enumerate(measure_columns(columns, plain)):
        if (column, column) in seen:
            columns.extents[column] = extent


def _cells(header: list[Block], body: list[Block], layout: Layout) -> list[Cell]:
    indents = _indents(body, layout)
    cells: list[Cell] = []
    taken: dict[tuple[int, int], Cell] = {}
    for block in sorted(header + body, key=lambda block: (block.first_row, block.first_column)):
        cell = _cell(block, indents.get(block, 0), layout)
        if holder := taken.get((cell.row, cell.column)):
            holder.text += " " + cell.text
            continue
        places = [(row, column) for row in block.rows for column in block.columns]
        if any(place in taken for place in places):
            cell.rowspan = cell.colspan = 1
            places = places[:1]
        taken.update(dict.fromkeys(places, cell))
        cells.append(cell)
    return cells


def _cell(block: Block, indent: int, layout: Layout) -> Cell:
    head = block.head
    rules = layout.ruling.horizontal.crossing(head.top - 0.9 * head.size, head.middle, head.centre)
    return Cell(
        block.first_row,
        block.first_column,
        join_lines([phrase.text for phrase in block.phrases]),
        rowspan=len(block.rows),
        colspan=len(block.columns),
        bold=all(phrase.bold for phrase in block.phrases),
        italic=all(phrase.italic for phrase in block.phrases),
        indent=indent,
        rule_above=bool(rules),
        bbox=enclose(block.phrases),
        confidence=CONFIDENCE["clipped"] if head.is_value and head.words[-1].clipped else 1,
    )


def _indents(body: list[Block], layout: Layout) -> dict[Block, int]:
    """The level of each label of the first column, unless the labels are centred or flush right."""
    labels = [block for block in body if block.first_column == 0]
    heads = [block.head for block in labels if block.last_column == 0]
    starts = _most_in_line([head.x0 for head in heads])
    if starts < max(_most_in_line([h.centre for h in heads]), _most_in_line([h.x1 for h in heads])):
        return {}
    limit = layout.columns.extents[0][0] + 8 * layout.em
    indents: dict[Block, int] = {}
    level, start = -1, float("-inf")
    for block in sorted(labels, key=lambda block: block.head.x0):
        if block.head.x0 - start > INDENT_STEP * layout.em:
            level, start = level + 1, block.head.x0
        if block.last_column == 0 or block.head.x0 < limit:
            indents[block] = level
    return indents


def _most_in_line(positions: list[float]) -> int:
    """How many of the positions agree with a neighbour."""
    ordered = sorted(positions)
    return sum(ordered[at] - ordered[at - 1] < 0.3 for at in range(1, len(ordered)))
