"""Telling a picture of a table from a photograph, a logo or a chart, by the shape of its ink."""

import re
from functools import reduce
from itertools import groupby
from operator import and_, or_

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.page.content import Content, holds, intersection
from crossfoot.ingest.pdf.page.elements import Page

SCALE = 1.5  # pixels to a point
_SMALLEST = (150, 45)  # points
_INK = bytes(ord("1") if tone < 170 else ord("0") for tone in range(256))
_RULE = 22  # pixels: no stroke of a letter is as long
_LEVEL_RULE = re.compile(rb"1{%d,}" % _RULE)
_LINE_HEIGHTS = range(5, 24)  # pixels
_GUTTER = re.compile(r"0{12,}")
_FEWEST_LINES = 4


def large_pictures(content: Content, page: Page) -> list[Box]:
    """The pictures with room for a table, and with no text on them."""
    boxes = (intersection(box, (0, 0, page.width, page.height)) for box in content.images)
    return [
        box
        for box in boxes
        if box[2] - box[0] > _SMALLEST[0]
        and box[3] - box[1] > _SMALLEST[1]
        and not any(holds(box, word.x0, (word.top + word.bottom) / 2) for word in page.words)
    ]


def shows_table(pixels: list[bytes]) -> bool:
    """Whether rows of grey pixels hold little but lines of writing, with gutters through them."""
    inked = [row.translate(_INK) for row in pixels if row]
    if not inked or sum(row.count(b"1") for row in inked) > 0.3 * len(inked) * len(inked[0]):
        return False
    rows = _without_rules(inked)
    bands = [list(band) for has_ink, band in groupby(rows, lambda r: r.bit_count() > 3) if has_ink]
    lines = [band for band in bands if len(band) in _LINE_HEIGHTS]
    if len(lines) < _FEWEST_LINES or sum(map(len, lines)) < 0.8 * sum(map(len, bands)):
        return False
    # A title or a spanning heading may cross the gutters, so the last lines but a note are asked.
    shadows = [reduce(or_, line) for line in lines[len(lines) // 3 : -1]]
    columns = len(_GUTTER.split(f"{reduce(or_, shadows):b}".strip("0")))
    full = sum(len(_GUTTER.split(f"{shadow:b}".strip("0"))) >= 3 for shadow in shadows)
    return columns >= 3 and full > len(shadows) / 2


def _without_rules(inked: list[bytes]) -> list[int]:
    """Each row as the bits of a number."""
    rows = [int(row, 2) for row in inked]
    kept = [int(_LEVEL_RULE.sub(lambda run: b"0" * len(run[0]), row), 2) for row in inked]
    for top in range(len(rows) - _RULE + 1):
        if upright := reduce(and_, rows[top : top + _RULE]):
            kept[top : top + _RULE] = [row & ~upright for row in kept[top : top + _RULE]]
    return kept
