"""Each header's parent. Spans give it directly; the rest of the rows' tree is in `outline`."""

from itertools import pairwise

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.structure.kinds import CellType, kind_of
from crossfoot.ingest.structure.layout import Layout
from crossfoot.ingest.structure.lines import read_lines
from crossfoot.ingest.structure.outline import link_outline
from crossfoot.ingest.structure.totals import link_totals_above


def link_headers(table: Table, layout: Layout, blind: bool) -> None:
    """Sets `parent`. If the file states any for the columns or the rows, that tree stays as is."""
    stated = {cell.row < table.header_rows for cell in table.cells if cell.parent}
    if True not in stated:
        _link_column_headers(table, layout)
    if False not in stated:
        _link_across_header_columns(table, layout)
        lines = read_lines(table, layout)
        link_outline(lines)
        if not blind:
            link_totals_above(lines)


def _link_column_headers(table: Table, layout: Layout) -> None:
    tiers = layout.starting[: table.header_rows]
    nearest_above: dict[int, Cell] = {}
    for upper, tier in zip([[], *tiers], tiers, strict=False):
        unmerged = _unmerged_groups(upper, tier, table.header_cols)
        tier = [cell for cell in tier if cell.column >= table.header_cols]
        for cell in tier:
            parent = unmerged.get(cell.column) or nearest_above.get(cell.column)
            cell.parent = parent.ref if parent else None
        for cell in tier:
            nearest_above.update(
                dict.fromkeys(range(cell.column, cell.column + cell.colspan), cell)
            )


def _unmerged_groups(upper: list[Cell], lower: list[Cell], header_cols: int) -> dict[int, Cell]:
    """The heading over each column, where a tier has lost its spans, as it does in CSV."""
    upper = [cell for cell in upper if cell.column >= header_cols]
    lower = [cell for cell in lower if cell.column >= header_cols]
    if not upper or len(upper) >= len(lower) or any(c.colspan * c.rowspan > 1 for c in upper):
        return {}
    if len(upper) == 1:
        years = [cell for cell in lower if _ends_in_year(cell)]
        over_years = any(cell.column == upper[0].column for cell in years)
        return {cell.column: upper[0] for cell in years if over_years}
    size = len(lower) // len(upper)
    blocks = [lower[start : start + size] for start in range(0, size * len(upper), size)]
    pairs = list(zip(upper, blocks, strict=True))
    centred = all(block[0].column <= top.column <= block[-1].column for top, block in pairs)
    alike = all([c.text for c in a] == [c.text for c in b] for a, b in pairwise(blocks))
    if centred and (alike or (size > 1 and all(top.column == b[0].column for top, b in pairs))):
        return {cell.column: top for top, block in pairs for cell in block}
    return {}


def _ends_in_year(cell: Cell) -> bool:
    return kind_of(cell.text.strip()[-4:]) is CellType.YEAR


def _link_across_header_columns(table: Table, layout: Layout) -> None:
    """A row header's parent is the one on its left, which a blank cell repeats from above."""
    if table.header_cols < 2:
        return
    carried: list[Cell] = []
    for row in range(table.header_rows, layout.row_count):
        labels = [cell for cell in layout.covering[row] if cell.column < table.header_cols]
        if not labels:
            continue
        start = labels[0].column
        # Only a label that shared its row is repeated: one that stood alone heads an outline.
        repeated = [cell for cell in carried[:-1] if cell.column + cell.colspan <= start]
        carried = repeated + labels
        for left, cell in pairwise(carried):
            if cell.row == row:
                cell.parent = left.ref
