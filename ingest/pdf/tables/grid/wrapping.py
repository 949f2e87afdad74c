"""Which lines of a table's body are parts of one wrapped cell."""

from dataclasses import dataclass
from itertools import pairwise, product

from crossfoot.ingest.pdf.tables.grid.blocks import Block, Layout, drawn_in_turn
from crossfoot.ingest.pdf.tables.phrases import Phrase
from crossfoot.ingest.pdf.tables.wording import (
    TextType,
    ends_open,
    ends_with_colon,
    is_cjk,
    starts_midway,
)


@dataclass(slots=True)
class BodyLine:
    blocks: list[Block]
    phrases: list[Phrase]
    figures: set[int]  # the columns in which it has figures, but for the first column


def is_row_ruled(lines: list[list[Block]], layout: Layout) -> bool:
    """Whether rules part all or nearly all the rows, so that a ruled band is a row."""
    labels_end = layout.columns.extents[0][1]
    bands = [[lines[0]]]
    for upper, lower in pairwise(lines):
        rules = layout.ruling.horizontal.within(upper[0].head.middle, lower[0].head.middle)
        # Without ruled columns, a rule under the figures alone marks a total and not a row.
        if any(
            rule.length > 3 * layout.em and (layout.has_ruled_columns or rule.start < labels_end)
            for rule in rules
        ):
            bands.append([])
        bands[-1].append(lower)
    counts = [_rows_of_figures(band, layout) for band in bands]
    if len(bands) < 3 and not layout.has_ruled_columns:
        return False
    if len(bands) == 1 and counts[0] == 0 and len(lines) > 3:
        return False
    return sum(count for count in counts if count > 1) <= 0.4 * sum(counts)


def _rows_of_figures(band: list[list[Block]], layout: Layout) -> int:
    """In ruled boxes, the figures of one row may stand at any height."""
    filled = [columns for line in band if (columns := _figure_columns(line))]
    if layout.has_ruled_columns and sum(map(len, filled)) == len(set().union(*filled)):
        return min(len(filled), 1)
    return len(filled)


def join_wrapped(lines: list[list[Block]], layout: Layout, row_ruled: bool) -> list[Block]:
    """The cells of the body, each with all its lines."""
    body = [BodyLine(line, [b.head for b in line], _figure_columns(line)) for line in lines]
    detector = _WrapDetector(body, layout, row_ruled)
    cells: list[Block] = []
    latest: dict[int, Block] = {}
    for line in body:
        for block in line.blocks:
            above = [latest[column] for column in block.columns if column in latest]
            upper = max(above, key=lambda other: other.tail.middle, default=None)
            if upper and detector.continues(upper, block):
                upper.absorb(block)
            else:
                cells.append(upper := block)
            latest.update(dict.fromkeys(upper.columns, upper))
    return cells


def _is_code(block: Block) -> bool:
    return block.head.kind is TextType.FIGURE and block.head.text.isdecimal()


def _figure_columns(line: list[Block]) -> set[int]:
    return {b.first_column for b in line if b.first_column and b.head.kind is not TextType.TEXT}


class _WrapDetector:
    def __init__(self, lines: list[BodyLine], layout: Layout, row_ruled: bool) -> None:
        self.lines = lines
        self.layout = layout
        self.row_ruled = row_ruled
        self.boxed = row_ruled and layout.has_ruled_columns
        self.position = {phrase: at for at, line in enumerate(lines) for phrase in line.phrases}
        self.by_cell = not _is_drawn_by_column(lines)
        self.tight = _tight_pitch(lines)

    def continues(self, upper: Block, lower: Block) -> bool:
        """Whether the lower block is the next line of the upper one's cell."""
        above, below = upper.tail, lower.head
        gap = (below.top - above.bottom) / below.size
        if gap > (3 if self.boxed else 1.1) or self.layout.is_ruled_between(above, below):
            return False
        if below.is_value and upper.first_column < lower.first_column and gap < -0.5:
            return False  # a figure beside a long label
        if upper.first_column == 0 and self._is_unfinished_label(upper, lower):
            return True
        if above.kind is not TextType.TEXT and below.kind is not TextType.TEXT:
            return False
        start, end = self.position[upper.head], self.position[below]
        upper_line, lower_line = self.lines[self.position[above]], self.lines[end]
        both_rows = len(upper_line.blocks) > 1 and len(lower_line.blocks) > 1
        if both_rows and upper.columns != lower.columns:
            return False
        in_turn = self.by_cell and drawn_in_turn(above, below)
        has_figures = set().union(*(line.figures for line in self.lines[start:end]))
        if has_figures & lower_line.figures:
            return self._labels_both_rows(upper, lower, in_turn)
        if self.boxed and (in_turn or len(lower_line.blocks) == 1 or self._overflows(end)):
            return True
        if has_figures and not (self.row_ruled or in_turn) and self._labels_next_line(above, lower):
            return False
        if self._is_interrupted(upper, lower, in_turn):
            return True
        if both_rows:
            overflows = self.row_ruled and self._overflows(end)
            return overflows or _is_more_of_row(upper_line, lower_line)
        return self._reads_on(upper, lower, upper_line, gap)

    def _is_unfinished_label(self, upper: Block, lower: Block) -> bool:
        """Whether a label that has no row yet plainly goes on, be it with a date or one word."""
        start, end = self.position[upper.head], self.position[lower.head]
        if upper.head.kind is not TextType.TEXT or any(
            len(li.blocks) > 1 for li in self.lines[start:end]
        ):
            return False
        if upper.tail.bold != lower.head.bold:
            return False
        if ends_with_colon(upper.tail.text) and lower.first_column == 0 and _is_code(lower):
            # Its own number, as in `Licence no.:`, unless it heads a list of numbered rows.
            following = [line.blocks[0] for line in self.lines[end + 1 : end + 2]]
            return not any(
                b.first_column == 0 and b.head.kind is not TextType.TEXT for b in following
            )
        wrapped = len(upper.phrases) > 1 and not ends_with_colon(upper.tail.text)
        return ends_open(upper.tail.text) or (wrapped and starts_midway(lower.head.text))

    def _labels_both_rows(self, upper: Block, lower: Block, in_turn: bool) -> bool:
        """Whether one label of two lines stands beside two rows of figures."""
        first_row = self.lines[self.position[upper.tail]].phrases
        second_row = self.lines[self.position[lower.head]].phrases
        if in_turn and len(first_row) > 1:
            # Some authors type two rows as two lines in each cell of one row.
            pairs = product(first_row, second_row)
            return not any(
                one.is_value and other.is_value and drawn_in_turn(one, other)
                for one, other in pairs
            )
        if not self.boxed or upper.first_column > 0 or second_row[1].kind is not TextType.TEXT:
            return False
        top, bottom = self.layout.rules_around(upper)
        between = self.layout.ruling.horizontal.crossing(
            upper.middle, lower.middle, second_row[1].centre
        )
        return bool(between) and bottom - top < 4 * self.layout.em

    def _overflows(self, position: int) -> bool:
        """Whether a line holds what didn't fit in the cells above it."""
        line = self.lines[position]
        earlier = self.lines[max(0, position - 2) : position]
        above = [block for upper in earlier for block in upper.blocks]
        wraps = [
            self._is_full(upper.head, block.head, block.last_column)
            or ends_open(upper.tail.text)
            or (starts_midway(block.head.text) and not upper.head.text.islower())
            for block in line.blocks
            for upper in [other for other in above if other.shares_columns(block)][-1:]
        ]
        if len(wraps) < len(self.layout.columns) - 1:
            return any(wraps)
        label_goes_on = line.blocks[0].first_column == 0 and starts_midway(line.phrases[0].text)
        return sum(wraps) > len(wraps) / 2 or (label_goes_on and any(wraps[:1]))

    def _is_full(self, above: Phrase, below: Phrase, column: int) -> bool:
        """Whether the first word of the lower line would not have fitted on the upper one."""
        x0, x1 = self.layout.columns.extents[column]
        room = x1 - above.x1 + (above.x0 - x0 if abs(above.centre - below.centre) < 1 else 0)
        if is_cjk(below.text[0]):
            return room < 2 * below.size
        return len(above.text) > 6 and room < below.words[0].x1 - below.x0 + below.size

    def _labels_next_line(self, above: Phrase, block: Block) -> bool:
        """Whether the block is nearer to the next line, and so starts the label of its row."""
        position = self.position[block.head] + 1
        if position == len(self.lines):
            return False
        following = self.lines[position].phrases[0]
        return following.middle - block.middle < 0.85 * (block.middle - above.middle)

    def _is_interrupted(self, upper: Block, lower: Block, in_turn: bool) -> bool:
        """Whether other cells of the row are drawn after both lines, or stand between them."""
        start, end = self.position[upper.tail], self.position[lower.head]
        if end > start + 1:
            alone = len(self.lines[start].blocks) == len(self.lines[end].blocks) == 1
            return in_turn or alone
        if not in_turn:
            return False
        right = self.lines[start].phrases[-1].x0 > upper.tail.x1
        return right or self.lines[end].phrases[0].x1 < lower.head.x0

    def _reads_on(self, upper: Block, lower: Block, upper_line: BodyLine, gap: float) -> bool:
        above, below = upper.tail, lower.head
        if ends_with_colon(above.text) or above.bold != below.bold or below.is_value:
            return False
        if below.x0 < upper.head.x0 - below.size and abs(above.centre - below.centre) > 2:
            return False
        if ends_open(above.text) and above.kind is TextType.TEXT:
            return True
        if above.italic != below.italic or gap > 0.7:
            return False
        if self.tight and len(lower.columns) == 1 and not self.row_ruled:
            if below.middle - above.middle < self.tight:
                return True
            if len(upper_line.blocks) > 1:
                return False
        full = self._is_full(above, below, upper.last_column)
        if starts_midway(below.text):
            return full or self.row_ruled or len(above.words) > 2
        if self.row_ruled:
            return full or gap < 0.35
        if len(upper_line.blocks) > 1 and upper.first_column == 0 and below.x0 < above.x0 + 1:
            return False
        return full and above.width > 12 * above.size and len(above.words) > 3


def _tight_pitch(lines: list[BodyLine]) -> float:
    """A distance that the lines of a cell stay under and rows exceed; 0 if rows have no padding."""
    in_rows, others = [], []
    for upper, lower in pairwise(lines):
        pitch = lower.phrases[0].middle - upper.phrases[0].middle
        if upper.figures and lower.figures:
            in_rows.append(pitch)
        elif pitch > 0.95 * lower.phrases[0].size:
            others.append(pitch)
    if len(in_rows) < 2 or not others or min(others) > 0.94 * min(in_rows):
        return 0
    return 1.04 * min(others)


def _is_drawn_by_column(lines: list[BodyLine]) -> bool:
    """Whether the cells of a column follow one another in the order of drawing.

    A form's labels, in the first column or after their codes, are drawn before it is filled in.
    """
    rows = [line.phrases for line in lines if line.figures]
    in_turn = sum(
        any(map(drawn_in_turn, upper[:2], lower[:2])) or drawn_in_turn(upper[-1], lower[-1])
        for upper, lower in pairwise(rows)
    )
    return in_turn > 0.55 * len(rows)


def _is_more_of_row(upper: BodyLine, lower: BodyLine) -> bool:
    """Whether every cell of the lower line goes on with the sentence above it."""
    is_new_row = len(lower.blocks) >= len(upper.blocks) and lower.blocks[0].first_column == 0
    if is_new_row and not upper.phrases[0].text[0].isupper():
        return False
    texts = [phrase.text for phrase in lower.phrases if phrase.kind is TextType.TEXT]
    return any(len(phrase.words) > 3 for phrase in upper.phrases) and all(map(starts_midway, texts))
