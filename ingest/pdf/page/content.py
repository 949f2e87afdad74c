"""What each PDF library reports of a page, before it is judged and put into words and rules."""

import math
from dataclasses import dataclass, field

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.elements import Rule
from crossfoot.ingest.pdf.page.fonts import Font

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Style:
    font: Font
    size: float
    turns: int = 0  # the clockwise quarter turns of the displayed page that make the text upright
    tilt: float = 0.0  # radians anticlockwise that are left after those turns
    stroked: bool = False  # filled and outlined, which is how bold is faked
    invisible: bool = False
    lightness: float = 0.0  # on white paper: 0 is black and 1 is white

    @property
    def slanted(self) -> bool:
        return abs(self.tilt) > 0.11  # 6°, more than a scan is askew


@dataclass(slots=True)
class Piece:
    """Touching characters of one style, placed on the page as turned by `style.turns`."""

    text: str
    x0: float
    x1: float
    baseline: float
    style: Style
    spaced: bool = False  # a space comes before it
    unmapped: bool = False  # the font doesn't say which characters these codes stand for
    overprinted: bool = False
    clipped: bool = False  # its end is cut off


@dataclass(slots=True)
class Shape:
    """A painted path, on the page as displayed."""

    outlines: list[list[Point]]  # runs of straight lines; a closed one ends where it began
    curves: list[Box]
    fill: float | None  # lightness
    stroke: float | None
    line_width: float = 0.0
    clip: Box | None = None


@dataclass(slots=True)
class Content:
    number: int
    width: float
    height: float
    pieces: list[Piece] = field(default_factory=list)
    shapes: list[Shape] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    gradients: list[Box] = field(default_factory=list)
    undrawn: list[Point] = field(default_factory=list)  # where text starts that isn't reported


def lightness(red: float, green: float, blue: float, opacity: float = 1.0) -> float:
    """How light a colour looks on white paper. All values run from 0 to 1."""
    return 1 - opacity * (1 - (0.3 * red + 0.59 * green + 0.11 * blue))


def direction(dx: float, dy: float) -> tuple[int, float]:
    """Anticlockwise from level, where y runs up: the nearest quarter turns, and radians more."""
    angle = math.atan2(dy, dx)
    quarters = round(angle / (math.pi / 2))
    return quarters % 4, round(angle - quarters * math.pi / 2, 4)


def as_drawn(font: Font, a: float, b: float, c: float, d: float) -> Font:
    """The font under a text matrix: a shear is how italics are faked."""
    sheared = abs(a * c + b * d) > 0.15 * abs(a * d - b * c)
    return font._replace(italic=True) if sheared and not font.maths else font


def turn_box(box: Box, turns: int, width: float, height: float) -> Box:
    """Where a box lies after its page, of this size, is turned clockwise."""
    x0, top, x1, bottom = box
    match turns % 4:
        case 1:
            return height - bottom, x0, height - top, x1
        case 2:
            return width - x1, height - bottom, width - x0, height - top
        case 3:
            return top, width - x1, bottom, width - x0
    return box


def turn_size(turns: int, width: float, height: float) -> tuple[float, float]:
    return (height, width) if turns % 2 else (width, height)


def box_around(points: list[Point]) -> Box:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def outline_of(box: Box) -> list[Point]:
    x0, top, x1, bottom = box
    return [(x0, top), (x1, top), (x1, bottom), (x0, bottom), (x0, top)]


def box_of(rule: Rule) -> Box:
    return rule.x0, rule.top, rule.x1, rule.bottom


def intersection(box: Box, other: Box | None) -> Box:
    """The common part of two boxes; one that `is_void` if they have none."""
    if other is None:
        return box
    return (
        max(box[0], other[0]),
        max(box[1], other[1]),
        min(box[2], other[2]),
        min(box[3], other[3]),
    )


def is_void(box: Box) -> bool:
    return box[0] > box[2] or box[1] > box[3]


def holds(box: Box, x: float, y: float) -> bool:
    return box[0] <= x <= box[2] and box[1] <= y <= box[3]


class Tracer:
    """Follows the steps of a path into a Shape's outlines and curves."""

    def __init__(self) -> None:
        self.outlines: list[list[Point]] = []
        self.curves: list[Box] = []
        self._start = self._here = (0.0, 0.0)
        self._in_outline = False

    def move(self, point: Point) -> None:
        self._start = self._here = point
        self._in_outline = False

    def line(self, point: Point) -> None:
        if point == self._here:
            return
        if not self._in_outline:
            self.outlines.append([self._here])
        self.outlines[-1].append(point)
        self._here, self._in_outline = point, True

    def curve(self, points: list[Point]) -> None:
        self.curves.append(box_around([self._here, *points]))
        self._here, self._in_outline = points[-1], False

    def close(self) -> None:
        self.line(self._start)
