"""Cutting a reference list into its entries, whose hanging indents mislead the rules of prose."""

from itertools import pairwise
from statistics import median

from crossfoot.ingest.pdf.text.blocks import Block, PlacedLine, ends_sentence
from crossfoot.ingest.structure.references import LABEL, is_reference_heading

_HANG = 0.4, 3.5  # ems: the least and the most by which an entry's later lines are indented
_FLUSH = 0.25  # ems
_GAP = 0.08  # ems more than between the lines of one entry
_OTHER_SIZE = 0.12  # a share of the size of the list's type


def with_entries(blocks: list[Block]) -> list[Block]:
    """The same blocks, but one for each entry of a reference list."""
    done: list[Block] = []
    listed: list[Block] | None = None
    for block in blocks:
        if listed and block.prominence and not _ends_list(block, listed[0].size):
            block.prominence = None
        if block.prominence:
            done += [*_entries(listed or []), block]
            listed = [] if is_reference_heading(block.text) else None
        else:
            (done if listed is None else listed).append(block)
    return done + _entries(listed or [])


def _ends_list(heading: Block, size: float) -> bool:
    """Authors with an initial, or an address in another font, only look like a heading."""
    is_larger = heading.size > (1 + _OTHER_SIZE) * size
    return is_larger or heading.lines[0].line.bold or heading.text.isupper()


def _entries(blocks: list[Block]) -> list[Block]:
    if not blocks:
        return []
    size = median(placed.line.size for block in blocks for placed in block.lines)
    others = [block for block in blocks if abs(block.size - size) > _OTHER_SIZE * size]
    in_list = (block for block in blocks if abs(block.size - size) <= _OTHER_SIZE * size)
    lines = sorted((it for block in in_list for it in block.lines), key=lambda it: it.order)
    starts = _labelled_starts(lines) or _hanging_starts(lines, size) or _spaced_starts(lines, size)
    if len(starts) < 2:
        return blocks
    bounds = pairwise(dict.fromkeys((0, *starts, len(lines))))
    entries = [Block.of(lines[start:end]) for start, end in bounds]
    return sorted(entries + others, key=lambda block: block.lines[0].order)


def _labelled_starts(lines: list[PlacedLine]) -> list[int]:
    """Numbers must rise by small steps, since a line may begin with a volume's or a page's."""
    starts, number = [], 0
    for position, placed in enumerate(lines):
        if not (match := LABEL.match(placed.line.text)):
            continue
        label = match[1] or match[2]
        if match[1] or number < int(label) <= number + 2:
            starts.append(position)
            number = int(label) if label.isdecimal() else number
    return starts if starts[:1] == [0] else []


def _hanging_starts(lines: list[PlacedLine], size: float) -> list[int]:
    """The lines at a margin from which other lines hang."""
    edges = [placed.line.x0 / size for placed in lines]
    hanging = [a for a, b in pairwise(edges) if _HANG[0] < b - a < _HANG[1]]
    margins = {round(edge / _FLUSH) + step for edge in hanging for step in (-1, 0, 1)}
    starts = [at for at, edge in enumerate(edges) if round(edge / _FLUSH) in margins]
    return starts if 2 * len(hanging) > len(starts) else []


def _spaced_starts(lines: list[PlacedLine], size: float) -> list[int]:
    """In a list that is set flush, the lines that follow a full stop and a gap or a new column."""
    steps = [b.line.bottom - a.line.bottom for a, b in pairwise(lines)]
    pitch = min((step for step in steps if step > size), default=size)
    return [
        at
        for at, step in enumerate(steps, 1)
        if (step < 0 or step > pitch + _GAP * size) and ends_sentence(lines[at - 1].line.text)
    ]
