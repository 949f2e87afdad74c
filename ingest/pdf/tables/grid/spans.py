"""How many columns a cell spans: by its ruled box, the rule under it, or its centring."""

from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout
from crossfoot.ingest.pdf.tables.grid.columns import misalignment

OFF_CENTRE = 0.7  # ems by which a centred cell may miss the centre of its columns


def free_columns(block: Block, neighbours: list[Block], count: int) -> tuple[int, int]:
    """The first and the last column that the block could reach without meeting a neighbour."""
    left = [n.last_column + 1 for n in neighbours if n.last_column < block.first_column]
    right = [n.first_column - 1 for n in neighbours if n.first_column > block.last_column]
    return max(left, default=0), min(right, default=count - 1)


def widen_to_box(block: Block, free: tuple[int, int], layout: Layout) -> bool:
    """Spans the columns between the block's vertical rules, if it is alone there."""
    box = layout.ruled_columns(block.head)
    if box is None or box[0] < free[0] or box[1] > free[1]:
        return False
    block.first_column = min(box[0], block.first_column)
    block.last_column = max(box[1], block.last_column)
    return True


def widen_to_rule(block: Block, free: tuple[int, int], lower: float, layout: Layout) -> bool:
    """Spans the columns over a short rule between the block and the height `lower`."""
    rules = layout.ruling.horizontal.crossing(block.tail.middle, lower, block.tail.centre)
    if not rules:
        return False
    covered = [
        column
        for column, (x0, x1) in enumerate(layout.columns.extents)
        if min(x1, rules[0].end) - max(x0, rules[0].start) > 0.5 * (x1 - x0)
    ]
    if not covered or covered[0] < free[0] or covered[-1] > free[1]:
        return False
    if covered[0] == 0 and len(covered) == len(layout.columns):
        return False
    block.first_column, block.last_column = covered[0], covered[-1]
    return True


def centred_columns(block: Block, free: tuple[int, int], layout: Layout) -> tuple[int, int] | None:
    """The widest free range of columns on which the block is centred."""
    centre = block.head.centre
    ranges = [
        (last - first, -miss, first, last)
        for first in range(free[0], block.first_column + 1)
        for last in range(block.last_column, free[1] + 1)
        if (miss := abs(layout.columns.centre(first, last) - centre))
        < max(OFF_CENTRE * layout.em, 0.06 * layout.columns.width(first, last))
    ]
    return max(ranges)[2:] if ranges else None


def is_aligned(block: Block, layout: Layout) -> bool:
    """Whether the block sits in one column, at its left, its right or its centre."""
    if block.first_column != block.last_column:
        return False
    return misalignment(block.head, layout.columns.extents[block.first_column]) < 0.3 * layout.em
