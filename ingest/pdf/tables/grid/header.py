"""A table's headings: their lines, the columns that each spans, and their tiers."""

from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout, drawn_in_turn
from crossfoot.ingest.pdf.tables.grid.spans import (
    centred_columns,
    free_columns,
    is_aligned,
    widen_to_box,
    widen_to_rule,
)
from crossfoot.ingest.pdf.tables.wording import ends_open, starts_midway


def arrange_header(lines: list[list[Block]], layout: Layout) -> tuple[list[Block], int]:
    """The headings in their places, and the number of rows that they take."""
    blocks = _join_wrapped([block for line in lines for block in line], layout, surely=True)
    rounds = _rounds(blocks, len(layout.columns))
    for block in sorted(blocks, key=lambda block: (-round(block.tail.middle), block.first_column)):
        _widen(block, blocks, rounds.get(block), layout)
    blocks = _join_wrapped(blocks, layout, surely=False)
    return blocks, _assign_tiers(blocks, layout)


def _rounds(blocks: list[Block], count: int) -> dict[Block, range]:
    """Where the lowest headings repeat, a line with one heading for each round spans the rounds."""
    lowest = {c: b for b in sorted(blocks, key=lambda b: b.tail.middle) for c in b.columns}
    names = [lowest[column].tail.text if column in lowest else "" for column in range(count)]
    upper = [b for b in blocks if b.first_column and lowest[b.first_column] is not b]
    spans: dict[Block, range] = {}
    for block in upper:
        level = sorted((o for o in upper if _is_level(o, block)), key=lambda o: o.first_column)
        if len(level) < 2 or block in spans:
            continue
        for period in range((count - 1) // len(level), 1, -1):
            start = count - period * len(level)
            rounds = {b: range(start + at * period, count)[:period] for at, b in enumerate(level)}
            repeats = all(names[start:]) and names[start:] == names[start:][:period] * len(level)
            if repeats and all(set(b.columns) <= set(own) for b, own in rounds.items()):
                spans.update(rounds)
                break
    return spans


def _join_wrapped(blocks: list[Block], layout: Layout, surely: bool) -> list[Block]:
    joined: list[Block] = []
    for block in sorted(blocks, key=lambda block: block.head.middle):
        above = [upper for upper in joined if upper.shares_columns(block)]
        upper = max(above, key=lambda upper: upper.tail.middle, default=None)
        if upper and _is_wrapped(upper, block, blocks, layout, surely):
            upper.absorb(block)
        else:
            joined.append(block)
    return joined


def _is_wrapped(
    upper: Block, lower: Block, blocks: list[Block], layout: Layout, surely: bool
) -> bool:
    if layout.is_ruled_between(upper.tail, lower.head):
        return False
    if any(
        (other.shares_columns(upper) and _is_level(other, lower))
        or (other.shares_columns(lower) and _is_level(other, upper))
        for other in blocks
        if other is not upper and other is not lower and other.head not in upper.phrases
    ):
        return False
    return (
        _is_drawn_as_one(upper, lower, blocks, layout) if surely else upper.columns == lower.columns
    )


def _is_drawn_as_one(upper: Block, lower: Block, blocks: list[Block], layout: Layout) -> bool:
    if not drawn_in_turn(upper.tail, lower.head):
        return False
    centred = abs(upper.tail.centre - lower.head.centre) < 1
    if upper.columns != lower.columns and not (centred or is_aligned(upper, layout)):
        return False
    alone = not any(other is not lower and _is_level(other, lower) for other in blocks)
    if (alone and centred) or ends_open(upper.tail.text) or starts_midway(lower.head.text):
        return True
    # The end of one row and the start of the next are drawn in turn as well.
    return any(
        (_is_level(other, upper) and other.head.x0 > upper.tail.x1)
        or (_is_level(other, lower) and other.head.x1 < lower.head.x0 and other.first_column > 0)
        for other in blocks
    )


def _is_level(one: Block, other: Block) -> bool:
    reach = 0.3 * one.head.size
    return (
        one.head.middle - reach < other.tail.middle and other.head.middle < one.tail.middle + reach
    )


def _widen(block: Block, blocks: list[Block], round_: range | None, layout: Layout) -> None:
    level = [other for other in blocks if other is not block and _is_level(other, block)]
    free = free_columns(block, level, len(layout.columns))
    if layout.has_ruled_columns and widen_to_box(block, free, layout):
        return
    lower = [o for o in blocks if o.head.middle > block.tail.bottom and o not in level]
    below = [o for o in lower if free[0] <= o.first_column and o.last_column <= free[1]]
    under = [other for other in below if other.shares_columns(block)]
    if len(below) < 2 or not under:
        settled = is_aligned(block, layout) or any(o.columns == block.columns for o in under)
        if not settled and (span := centred_columns(block, free, layout)):
            block.first_column, block.last_column = span
        return
    if block.last_column == 0 and is_aligned(block, layout):
        return
    free = max(free[0], min(block.first_column, 1)), free[1]
    nearest = min(under, key=lambda other: other.head.middle)
    ruled = widen_to_rule(block, free, nearest.head.middle, layout)
    if ruled and len(block.columns) > 1:
        return
    if round_ and free[0] <= round_[0] and round_[-1] <= free[1]:
        block.first_column, block.last_column = round_[0], round_[-1]
    elif not ruled and not _is_first_line(block, nearest, layout):
        _widen_over_headings(block, below, free, layout)


def _widen_over_headings(
    block: Block, below: list[Block], free: tuple[int, int], layout: Layout
) -> None:
    """Only columns with a heading further down can be grouped."""
    headed = {column for other in below for column in other.columns}
    first, last = block.first_column, block.last_column
    while first > free[0] and first - 1 in headed:
        first -= 1
    while last < free[1] and last + 1 in headed:
        last += 1
    if box := layout.ruled_columns(block.head):
        if first <= box[0] and box[1] <= last and widen_to_box(block, free, layout):
            return
        first, last = max(first, box[0]), min(last, box[1])
    if span := centred_columns(block, (first, last), layout):
        # The headings right under it: their units, further down, may well repeat.
        highest = {o.first_column: o for o in sorted(below, key=lambda o: -o.head.middle)}
        names = [o.head.text for column, o in highest.items() if span[0] <= column <= span[1]]
        has_tiers = any(len(other.columns) > 1 for other in below)
        if has_tiers or len(set(names)) == len(names) or not is_aligned(block, layout):
            block.first_column, block.last_column = span


def _is_first_line(block: Block, nearest: Block, layout: Layout) -> bool:
    """Whether the block reads as the start of the heading under it."""
    if len(block.columns) > 1 or layout.is_ruled_between(block.tail, nearest.head):
        return False
    flush = abs(block.tail.x1 - nearest.head.x1) < 0.5 < abs(block.tail.x0 - nearest.head.x0)
    return flush or ends_open(block.tail.text) or starts_midway(nearest.head.text)


def _assign_tiers(blocks: list[Block], layout: Layout) -> int:
    """Puts each heading under those above it, and lets it reach down or up where it is alone."""
    blocks.sort(key=lambda block: block.head.middle)
    for position, block in enumerate(blocks):
        above = [upper.first_row for upper in blocks[:position] if upper.shares_columns(block)]
        block.first_row = block.last_row = max(above, default=-1) + 1
    count = max((block.first_row + 1 for block in blocks), default=0)
    for position in reversed(range(len(blocks))):
        block = blocks[position]
        below = [lower.first_row for lower in blocks[position + 1 :] if lower.shares_columns(block)]
        block.last_row = min(below, default=count) - 1
    settled = [block for block in blocks if len(block.rows) == 1]
    wrapped = any(len(block.phrases) > 1 for block in blocks)
    for block in blocks:
        if len(block.rows) > 1:
            _shrink_to_tier(block, settled, wrapped, layout)
    return count


def _shrink_to_tier(block: Block, settled: list[Block], wrapped: bool, layout: Layout) -> None:
    """A heading that is set on the line of one tier belongs to that tier alone."""
    tiers = [other for other in settled if other.first_row in block.rows]
    top, bottom = layout.rules_around(block)
    boxed = [other.first_row for other in tiers if top < other.middle < bottom]
    if boxed:
        block.first_row, block.last_row = min(boxed), max(boxed)
    if wrapped or (
        layout.has_ruled_columns and layout.ruling.horizontal.within(top + 3, bottom - 3)
    ):
        return
    level = [other for other in tiers if abs(other.middle - block.middle) < 0.12 * layout.em]
    # A merged cell is drawn with its top row, wherever its text is set.
    merged = any(o.head.first > block.head.first and o.middle < block.head.top for o in tiers)
    if level and level[0].first_row in (block.first_row, block.last_row) and not merged:
        block.first_row = block.last_row = level[0].first_row
