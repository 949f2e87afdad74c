"""Painted paths into rules, shades and drawings, however each was drawn."""

from itertools import pairwise

from crossfoot.core.grouping import group_by, runs_of
from crossfoot.core.locations import Box, enclosing
from crossfoot.ingest.pdf.page.box_index import BoxIndex
from crossfoot.ingest.pdf.page.content import (
    Content,
    Point,
    Shape,
    box_around,
    intersection,
    is_void,
)
from crossfoot.ingest.pdf.page.elements import Page, Rule

RULE_WIDTH = 3.2  # anything thicker is a shade
WHITE = 0.985
_SKEW = 0.6  # how far the ends of a rule may be out of line
_SPECK = 2.5  # a mark this short is a dot of a dotted rule, or the corner where two rules meet
_DOT_PITCH = 4.5


def add_graphics(page: Page, content: Content) -> None:
    canvas = _Canvas(page)
    for box in content.images + content.gradients:
        canvas.add_image(box)
    for shape in content.shapes:
        canvas.add_shape(shape)
    canvas.add_light_lines()
    canvas.join_dots()


class _Canvas:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sheet: Box = (0.0, 0.0, page.width, page.height)
        self.specks: list[Box] = []
        self.shades = BoxIndex(page.width, page.height)
        self.tones: dict[Box, float] = {}  # of the shades
        self.light_lines: list[tuple[Box, float]] = []

    def add_image(self, box: Box) -> None:
        # Some producers draw each rule as a stretched image of one pixel.
        if is_thin(box):
            self._add_block(box, 0.0, self.sheet)
        else:
            self._add_drawing(box, self.sheet)

    def add_shape(self, shape: Shape) -> None:
        clip = intersection(self.sheet, shape.clip)
        if shape.fill is not None:
            self._add_fill(shape, shape.fill, clip)
        if shape.stroke is not None:
            self._add_stroke(shape, shape.stroke, clip)

    def _add_fill(self, shape: Shape, tone: float, clip: Box) -> None:
        if shape.curves:
            box = enclosing([*shape.curves, *map(box_around, shape.outlines)])
            if is_thin(box) or _is_rounded_rectangle(shape, box):
                self._add_block(box, tone, clip)
            elif tone < WHITE:
                self._add_drawing(box, clip)
            return
        boxes = [box_around(outline) for outline in shape.outlines]
        if len(boxes) == 2 and (frame := _frame_between(*boxes)):
            for side in frame:
                self._add_block(side, tone, clip)
            return
        for outline, box in zip(shape.outlines, boxes, strict=True):
            if is_thin(box) or (len(outline) <= 6 and _is_square_cornered(outline)):
                if shape.stroke is None or not is_thin(box):
                    self._add_block(box, tone, clip)
            elif _is_square_cornered(outline):
                self._add_stepped(outline, tone, clip)
            elif tone < WHITE:
                self._add_drawing(box, clip)

    def _add_stepped(self, outline: list[Point], tone: float, clip: Box) -> None:
        """A shape with steps, such as two borders that meet, is cut into level strips."""
        levels = sorted({y for _, y in outline})
        edges = [(a[0], *sorted((a[1], b[1]))) for a, b in pairwise([*outline, outline[0]])]
        for top, bottom in pairwise(levels):
            sides = sorted(x for x, start, end in edges if start <= top and bottom <= end)
            for x0, x1 in zip(sides[::2], sides[1::2], strict=False):
                self._add_block((x0, top, x1, bottom), tone, clip)

    def _add_stroke(self, shape: Shape, tone: float, clip: Box) -> None:
        half = shape.line_width / 2
        bends = [point for box in shape.curves for point in (box[:2], box[2:])]
        straight: list[Box] = []
        for outline in shape.outlines:
            if len(outline) == 5 and is_thin(box := box_around(outline)):
                straight.append(box)
                continue
            for (x0, y0), (x1, y1) in pairwise(outline):
                if abs(y1 - y0) <= min(_SKEW, 0.1 * abs(x1 - x0)):
                    straight.append((min(x0, x1), y0 - half, max(x0, x1), y0 + half))
                elif abs(x1 - x0) <= min(_SKEW, 0.1 * abs(y1 - y0)):
                    straight.append((x0 - half, min(y0, y1), x0 + half, max(y0, y1)))
                else:
                    bends += [(x0, y0), (x1, y1)]
        if bends and not _is_rounded_rectangle(shape, box := box_around(bends)):
            if tone < WHITE:
                self._add_drawing(box, clip)
            # The level stretches of a plotted line are no rules.
            straight = [box for box in straight if max(box[2] - box[0], box[3] - box[1]) > 30]
        for box in straight:
            self._add_block(box, tone, clip)

    def _add_block(self, box: Box, tone: float, clip: Box) -> None:
        box = intersection(box, clip)
        if is_void(box):
            return
        width, height = box[2] - box[0], box[3] - box[1]
        if min(width, height) > RULE_WIDTH:
            if tone < WHITE:
                self.page.shades.append(Rule(*box))
                self.shades.add(box)
                self.tones[box] = tone
        elif max(width, height) <= _SPECK:
            if tone < WHITE:
                self.specks.append(box)
        elif tone <= 0.5:
            self._add_rule(box)
        elif tone < WHITE or self.shades.covers(*_middle(box)):
            self.light_lines.append((box, tone))

    def _add_rule(self, box: Box) -> None:
        is_level = box[2] - box[0] > box[3] - box[1]
        (self.page.horizontal_rules if is_level else self.page.vertical_rules).append(Rule(*box))

    def add_light_lines(self) -> None:
        """A sliver along a shade of its own colour is a cell's padding, and shows as no line."""
        for box, tone in self.light_lines:
            near = self.shades.near(*_middle(box))
            if any(_lies_along(box, shade) and self.tones[shade] == tone for shade in near):
                self.page.shades.append(Rule(*box))
            else:
                self._add_rule(box)

    def _add_drawing(self, box: Box, clip: Box) -> None:
        box = intersection(box, clip)
        if not is_void(box):
            self.page.drawings.append(Rule(*box))

    def join_dots(self) -> None:
        self.page.horizontal_rules += [Rule(*box) for box in _level_runs(self.specks)]
        mirrored = _level_runs([(top, x0, bottom, x1) for x0, top, x1, bottom in self.specks])
        self.page.vertical_rules += [Rule(b, a, d, c) for a, b, c, d in mirrored]


def _level_runs(specks: list[Box]) -> list[Box]:
    """The boxes of four or more specks in a row."""
    return [
        (run[0][0], run[0][1], run[-1][2], run[0][3])
        for row in group_by(specks, lambda speck: round(speck[1] + speck[3])).values()
        for run in runs_of(sorted(row), lambda run, speck: speck[0] - run[-1][2] <= _DOT_PITCH)
        if len(run) >= 4 and run[-1][2] - run[0][0] > 8
    ]


def _middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def is_thin(box: Box) -> bool:
    return min(box[2] - box[0], box[3] - box[1]) <= RULE_WIDTH


def _lies_along(line: Box, shade: Box) -> bool:
    x0, top, x1, bottom = shade
    if line[2] - line[0] > line[3] - line[1]:
        return (
            line[1] < bottom + 0.3 and top - 0.3 < line[3] and x0 - 1 < line[0] < line[2] < x1 + 1
        )
    return top - 1 < line[1] < line[3] < bottom + 1 and line[0] < x1 + 0.3 and x0 - 0.3 < line[2]


def _is_square_cornered(outline: list[Point]) -> bool:
    return all(
        abs(a[0] - b[0]) <= _SKEW or abs(a[1] - b[1]) <= _SKEW
        for a, b in pairwise([*outline, outline[0]])
    )


def _is_rounded_rectangle(shape: Shape, box: Box) -> bool:
    width, height = box[2] - box[0], box[3] - box[1]
    return (
        0 < len(shape.curves) <= 8
        and len(shape.outlines) <= 5
        and all(max(c[2] - c[0], c[3] - c[1]) < 0.25 * max(width, height) for c in shape.curves)
        and all(len(line) == 2 and _is_square_cornered(line) for line in shape.outlines)
    )


def _frame_between(one: Box, other: Box) -> list[Box]:
    """The four sides of a border that is filled between two rectangles, if it is one."""
    outer, inner = sorted((one, other))
    margins = (inner[0] - outer[0], inner[1] - outer[1], outer[2] - inner[2], outer[3] - inner[3])
    if is_thin(inner) or not all(0 <= margin <= RULE_WIDTH for margin in margins):
        return []
    x0, top, x1, bottom = outer
    sides = [
        (x0, top, inner[0], bottom),
        (x0, top, x1, inner[1]),
        (inner[2], top, x1, bottom),
        (x0, inner[3], x1, bottom),
    ]
    return [side for side, margin in zip(sides, margins, strict=True) if margin > 0]
