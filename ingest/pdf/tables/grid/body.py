"""The rows of a table's body, and the cells that span several rows or columns."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from itertools import pairwise
from math import inf
from statistics import median

from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout
from crossfoot.ingest.pdf.tables.grid.broken_figures import join_broken_figures
from crossfoot.ingest.pdf.tables.grid.spans import (
    centred_columns,
    free_columns,
    is_aligned,
    widen_to_box,
)
from crossfoot.ingest.pdf.tables.grid.wrapping import is_row_ruled, join_wrapped
from crossfoot.ingest.pdf.tables.phrases import LABEL_OFFSET
from crossfoot.ingest.pdf.tables.wording import TextType

_HANG = 0.7  # ems by which a closing bracket may pass the other figures of its column

Slots = dict[tuple[int, int], Block]


def arrange_body(lines: list[list[Block]], layout: Layout) -> list[Block]:
    """The body's cells in their places, with rows counted from 0."""
    if not lines:
        return []
    lines = join_broken_figures(lines, layout)
    row_ruled = is_row_ruled(lines, layout)
    blocks = join_wrapped(lines, layout, row_ruled)
    heights = _assign_rows(blocks, layout, row_ruled)
    _narrow_labels(_members(blocks, len(heights)))
    heights, floating = _drop_floating_rows(blocks, heights, layout.em)
    heights = _join_offset_rows(blocks, heights, layout.em)
    slots = {(row, column): b for b in blocks for row in b.rows for column in b.columns}
    _span_rows(blocks, floating, heights, slots, layout)
    _span_columns(blocks, len(heights), layout)
    return blocks


def _assign_rows(blocks: list[Block], layout: Layout, row_ruled: bool) -> list[float]:
    """Uses as few rows as give each block one. Returns the height of each row's middle."""
    reaches = {block: _text_reach(block) for block in blocks}
    if row_ruled:
        reaches.update(_box_reaches(blocks, layout))
    marks: list[float] = []
    for top, bottom in sorted(reaches.values(), key=lambda reach: reach[1]):
        if not marks or top > marks[-1]:
            marks.append(bottom)
    middles: dict[int, list[float]] = defaultdict(list)
    for block, (top, bottom) in reaches.items():
        block.first_row, block.last_row = bisect_left(marks, top), bisect_right(marks, bottom) - 1
        if block.first_row == block.last_row:
            middles[block.first_row].append(block.middle)
    return [median(middles[row] or [mark]) for row, mark in enumerate(marks)]


def _text_reach(block: Block) -> tuple[float, float]:
    reach = 0.2 * block.head.size
    return block.head.middle - reach, block.tail.middle + reach


def _box_reaches(blocks: list[Block], layout: Layout) -> dict[Block, tuple[float, float]]:
    """A block that is alone between two rules reaches from one to the other."""
    boxes = {block: layout.rules_around(block) for block in blocks}
    middles: dict[int, list[float]] = defaultdict(list)
    for block in blocks:
        for column in block.columns:
            middles[column].append(block.head.middle)
    crowded = {
        box
        for block, box in boxes.items()
        for column in block.columns
        if bisect_left(middles[column], box[1]) - bisect_left(middles[column], box[0]) > 1
    }
    return {
        block: (min(top + 2, block.head.middle), max(bottom - 2, block.tail.middle))
        for block, (top, bottom) in boxes.items()
        if (top, bottom) not in crowded and bottom - top < inf
    }


def _narrow_labels(rows: list[list[Block]]) -> None:
    """One line of a wrapped label may hang over the figure that stands beside another."""
    for row in rows:
        for left, right in pairwise(sorted(row, key=lambda block: block.first_column)):
            if left.first_column < right.first_column <= left.last_column and right.head.is_value:
                left.last_column = right.first_column - 1


def _drop_floating_rows(
    blocks: list[Block], heights: list[float], em: float
) -> tuple[list[float], set[Block]]:
    """A label that is centred between two rows makes no row of its own."""
    members = _members(blocks, len(heights))
    fullest = max(map(len, members))
    full = [height for height, row in zip(heights, members, strict=True) if len(row) > fullest / 2]
    pitch = median([lower - upper for upper, lower in pairwise(full)] or [0])
    dropped: list[int] = []
    for row in range(1, len(heights) - 1):
        own = [block for block in members[row] if len(block.rows) == 1]
        around = members[row - 1] + members[row + 1]
        if (
            row - 1 not in dropped
            and len(own) <= max(len(members[row - 1]), len(members[row + 1]))
            and heights[row + 1] - heights[row - 1] < max(1.45 * pitch, 1.8 * em)
            and not any(block.shares_columns(other) for block in own for other in around)
        ):
            dropped.append(row)
    floating = {block for row in dropped for block in members[row] if len(block.rows) == 1}
    return _drop_rows(blocks, heights, dropped), floating


def _join_offset_rows(blocks: list[Block], heights: list[float], em: float) -> list[float]:
    """Figures that are set a little above or below the rest of their row are in it."""
    members = _members(blocks, len(heights))
    dropped: list[int] = []
    for row in range(1, len(heights)):
        rest, figures = sorted(members[row - 1 : row + 1], key=_leftmost)
        if (
            row - 1 not in dropped
            and heights[row] - heights[row - 1] < LABEL_OFFSET * em
            and any(block.last_column == 0 for block in rest)
            and (len(rest) == 1 or not any(_is_script(block, em) for block in figures))
            and not any(block.shares_columns(other) for block in figures for other in rest)
            and all(block.first_column > 0 and block.head.is_value for block in figures)
        ):
            dropped.append(row)
    return _drop_rows(blocks, heights, dropped)


def _is_script(block: Block, em: float) -> bool:
    return block.head.kind is TextType.FIGURE and block.head.size < 0.9 * em


def _leftmost(blocks: list[Block]) -> int:
    return min((block.first_column for block in blocks), default=0)


def _members(blocks: list[Block], count: int) -> list[list[Block]]:
    members: list[list[Block]] = [[] for _ in range(count)]
    for block in blocks:
        for row in block.rows:
            members[row].append(block)
    return members


def _drop_rows(blocks: list[Block], heights: list[float], dropped: list[int]) -> list[float]:
    """A block that has no other row goes to the one above."""
    for block in blocks:
        first = block.first_row - bisect_left(dropped, block.first_row)
        last = block.last_row - bisect_right(dropped, block.last_row)
        block.first_row, block.last_row = min(first, last), last
    return [height for row, height in enumerate(heights) if row not in dropped]


def _span_rows(
    blocks: list[Block], floating: set[Block], heights: list[float], slots: Slots, layout: Layout
) -> None:
    filled = Counter(block.first_column for block in blocks)
    for block in blocks:
        first, last = _free_rows(block, heights, slots, layout)
        if (first, last) == (block.first_row, block.last_row):
            continue
        surely = block in floating or (first < block.first_row and _is_drawn_early(block, slots))
        sparse = filled[block.first_column] <= 0.5 * len(heights) and not block.head.is_value
        if surely or (sparse and block.first_column == 0):
            _centre_on_rows(block, first, last, heights, layout)
            slots.update({(row, column): block for row in block.rows for column in block.columns})


def _free_rows(block: Block, heights: list[float], slots: Slots, layout: Layout) -> tuple[int, int]:
    """The first and the last row that the block could reach without meeting a cell or a rule."""
    first, last = block.first_row, block.last_row
    while first > 0 and _is_free(block, first - 1, slots):
        first -= 1
    while last + 1 < len(heights) and _is_free(block, last + 1, slots):
        last += 1
    if (first, last) == (block.first_row, block.last_row):
        return first, last
    top, bottom = layout.rules_around(block)
    first, last = max(first, bisect_left(heights, top)), min(last, bisect_left(heights, bottom) - 1)
    return min(first, block.first_row), max(last, block.last_row)


def _is_drawn_early(block: Block, slots: Slots) -> bool:
    """A cell of several rows is drawn with the first of them, before the rest of its own line."""
    earlier = [
        slots.get((block.first_row - 1, block.last_column + 1)),
        slots.get((block.first_row, block.first_column - 1)),
    ]
    later = slots.get((block.last_row + 1, block.last_column + 1))
    if later and later.head.first < block.head.first:
        return False
    if block.head.is_value and not (earlier[1] and earlier[1].head.is_value):
        return False
    return any(other and other.head.first > block.head.first for other in earlier)


def _is_free(block: Block, row: int, slots: Slots) -> bool:
    return all((row, column) not in slots for column in block.columns)


def _centre_on_rows(
    block: Block, first: int, last: int, heights: list[float], layout: Layout
) -> None:
    top, bottom = layout.rules_around(block)
    fills_band = (first == 0 or heights[first - 1] < top) and (
        last + 1 == len(heights) or heights[last + 1] > bottom
    )
    off_centre = abs((heights[first] + heights[last]) / 2 - block.middle)
    is_label = block.first_column == 0 or not block.head.is_value
    if fills_band and is_label and off_centre < 0.35 * (heights[last] - heights[first]):
        block.first_row, block.last_row = first, last
        return
    for start in range(first, block.first_row + 1):
        miss, end = min(
            (abs((heights[start] + heights[end]) / 2 - block.middle), end)
            for end in range(block.last_row, last + 1)
        )
        if miss < 0.45 * layout.em:
            block.first_row, block.last_row = start, end
            return


def _span_columns(blocks: list[Block], row_count: int, layout: Layout) -> None:
    rows, count = _members(blocks, row_count), len(layout.columns)
    for block in blocks:
        if len(rows[block.first_row]) == count:
            continue
        neighbours = [other for row in block.rows for other in rows[row] if other is not block]
        free = free_columns(block, neighbours, count)
        if free == (block.first_column, block.last_column):
            continue
        if layout.has_ruled_columns and widen_to_box(block, free, layout):
            continue
        if not neighbours and not block.head.is_value and _is_banner(block, layout):
            block.first_column, block.last_column = free
        elif block.first_column > 0 and not _is_within_column(block, layout):
            span = centred_columns(block, free, layout)
            block.first_column, block.last_column = span or (block.first_column, block.last_column)


def _is_within_column(block: Block, layout: Layout) -> bool:
    x0, x1 = layout.columns.extents[block.first_column]
    if block.head.is_value and abs(block.head.x1 - x1) < _HANG * layout.em:
        return True
    return (x0 <= block.head.x0 and block.head.x1 <= x1) or is_aligned(block, layout)


def _is_banner(block: Block, layout: Layout) -> bool:
    """Whether a text that is alone in its row heads the whole width of the table."""
    centre = layout.columns.centre(0, len(layout.columns) - 1)
    if abs(block.head.centre - centre) < layout.em:
        return True
    return block.first_column == 0 and (block.last_column > 0 or block.head.italic)
