"""Where things stand: in a document's tables or prose, and on its pages."""

from collections.abc import Iterable
from dataclasses import dataclass

Box = tuple[float, float, float, float]
"""x0, top, x1 and bottom, in points from the top left of the page as it is displayed."""


@dataclass(frozen=True, slots=True)
class PageBox:
    page: int  # from 1
    bbox: Box


@dataclass(frozen=True, slots=True)
class CellLocation:
    source: str  # the document's
    table: str  # the table's id
    cell: str  # the cell's ref


@dataclass(frozen=True, slots=True)
class SpanLocation:
    """The characters from `start` up to `end` of a paragraph's text."""

    source: str
    paragraph: int  # its position in the document, from 0
    start: int
    end: int


Location = CellLocation | SpanLocation


def enclosing(boxes: Iterable[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)
