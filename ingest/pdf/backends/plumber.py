"""The second reader: pages through pdfplumber. It is slower, and it fails on other files."""

import logging
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, BinaryIO

import pdfplumber
from pdfminer.pdfdocument import PDFPasswordIncorrect
from pdfminer.pdftypes import PDFStream, resolve1
from pdfplumber.page import Page as PlumberPage

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.refusals import DamagedFileError, check_page_count, locked
from crossfoot.ingest.pdf.page.compose import DAMAGED, compose
from crossfoot.ingest.pdf.page.content import (
    Content,
    Piece,
    Shape,
    Style,
    Tracer,
    as_drawn,
    direction,
    holds,
    intersection,
    is_void,
    lightness,
    turn_box,
    turn_size,
)
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.page.fonts import describe_font

Item = dict[str, Any]

_UNMAPPED = re.compile(r"\(cid:(\d+)\)")
_font = lru_cache(maxsize=256)(describe_font)

# Without a handler, pdfminer's remarks on every flaw would go to the user's terminal.
for _library in ("pdfminer", "pdfplumber"):
    logging.getLogger(_library).addHandler(logging.NullHandler())


@contextmanager
def open_pages(path: Path, password: str | None) -> Iterator[list[PlumberPage]]:
    with path.open("rb") as file:
        pages = _open(file, path, password)
        check_page_count(path, len(pages))
        yield pages


def _open(file: BinaryIO, path: Path, password: str | None) -> list[PlumberPage]:
    for attempt in dict.fromkeys((password or "", "")):
        try:
            return pdfplumber.open(file, password=attempt).pages  # type: ignore[arg-type]
        except Exception as error:  # on a broken file, pdfminer raises errors of every kind
            causes = (error, *error.args)
            if not any(isinstance(c, PDFPasswordIncorrect | UnicodeEncodeError) for c in causes):
                raise DamagedFileError(path) from error
    raise locked(path, password)


def read_own_page(source: PlumberPage) -> Page:
    """Like `read_page`, and then frees what pdfplumber has kept of the page."""
    try:
        return read_page(source)
    finally:
        source.close()


def read_page(source: PlumberPage) -> Page:
    """Of a cropped or filtered page, only what is left is read; positions are the whole page's."""
    try:
        content = _Frame(source).content()
        is_lost = not source.root_page.objects and _has_lost_content(source)
    except Exception:  # as above
        is_lost = True
    return Page(source.page_number, 0, 0, unread=DAMAGED) if is_lost else compose(content)


def _has_lost_content(source: PlumberPage) -> bool:
    """Whether a page looks blank only because its stream is missing or can't be unpacked."""
    if "Contents" not in source.page_obj.attrs:
        return False
    streams = resolve1(source.page_obj.attrs["Contents"])
    for stream in map(resolve1, streams if isinstance(streams, list) else [streams]):
        if not isinstance(stream, PDFStream):
            return True
        if resolve1(stream.get("Length", 0)) > 40 and not stream.get_data():
            return True
    return False


class _Frame:
    """Moves pdfplumber's objects onto the page as displayed, which begins at its crop box."""

    def __init__(self, source: PlumberPage) -> None:
        self.source = source
        left, bottom, right, top = media = _ordered(source.page_obj.mediabox)
        crop = intersection(_ordered(source.page_obj.cropbox), media)
        crop = media if is_void(crop) else crop
        from_top = (crop[0] - left, top - crop[3], crop[2] - left, top - crop[1])
        turns, size = int(source.rotation) // 90, (right - left, top - bottom)
        x0, y0, x1, y1 = turn_box(from_top, turns, *size)
        self.size = x1 - x0, y1 - y0
        self.corner = x0 + source.mediabox[0], y0 + source.mediabox[1]
        # A character's matrix is measured from the bottom left of the media box.
        self.matrix_corner = x0, turn_size(turns, *size)[1] - y0

    def content(self) -> Content:
        objects = self.source.objects
        content = Content(self.source.page_number, *self.size, pieces=self._pieces())
        paths = [item for kind in ("rect", "line", "curve") for item in objects.get(kind, [])]
        content.shapes = [self._shape(item) for item in paths]
        content.images = [self._box(item) for item in objects.get("image", [])]
        return content

    def _characters(self) -> list[Item]:
        """Cropping cuts the boxes of characters at the edge, so take them from the whole page."""
        if self.source.is_original:
            return self.source.chars
        kept = {char["matrix"] for char in self.source.chars}
        return [
            char
            for char in self.source.root_page.chars
            if char["matrix"] in kept
            and holds(
                self.source.bbox, (char["x0"] + char["x1"]) / 2, (char["top"] + char["bottom"]) / 2
            )
        ]

    def _pieces(self) -> list[Piece]:
        pieces: list[Piece] = []
        descents: list[float] = []
        spaced = False
        for char in self._characters():
            if char["text"].isspace():
                spaced = True
                continue
            piece, descent = self._piece(char)
            piece.spaced, spaced = spaced, False
            pieces.append(piece)
            descents.append(descent)
        # A text rise is in a character's box but not in its matrix. It shows as an unusual descent.
        by_font: dict[str, Counter[float]] = defaultdict(Counter)
        for piece, descent in zip(pieces, descents, strict=True):
            by_font[piece.style.font.name][descent] += 1
        usual = {name: counts.most_common(1)[0][0] for name, counts in by_font.items()}
        for piece, descent in zip(pieces, descents, strict=True):
            if piece.style.font.name:
                piece.baseline += (descent - usual[piece.style.font.name]) * piece.style.size
        return pieces

    def _piece(self, char: Item) -> tuple[Piece, float]:
        """A character as a piece, and how many ems its box reaches below its origin."""
        a, b, c, d, e, f = char["matrix"]
        turns, tilt = direction(a, b)
        x0, top, x1, bottom = turn_box(self._box(char), turns, *self.size)
        x, y = e - self.matrix_corner[0], self.matrix_corner[1] - f
        baseline = turn_box((x, y, x, y), turns, *self.size)[1]
        name = str(char["fontname"])
        font = as_drawn(_font("" if name == "unknown" else name), a, b, c, d)
        size = round(bottom - top, 2) or 0.01
        if abs(a * c + b * d) > 0.1 * math.hypot(a, b) * math.hypot(c, d):  # a shear widens the box
            x1 = x0 + abs(char["adv"]) * math.hypot(a, b)
        tone = _tone(char["non_stroking_color"], "Gray" in str(char.get("ncs")))
        style = Style(font, size, turns, tilt, lightness=tone)
        code = _UNMAPPED.fullmatch(char["text"])
        text = chr(min(int(code[1]), 0xFFFD)) if code else char["text"]
        piece = Piece(text, x0, x1, baseline, style, unmapped=bool(code))
        return piece, round((bottom - baseline) / size, 2)

    def _shape(self, item: Item) -> Shape:
        tracer = Tracer()
        for operator, *places in item["path"]:
            points = [(x - self.corner[0], y - self.corner[1]) for x, y in places]
            if operator == "m":
                tracer.move(points[0])
            elif operator == "l":
                tracer.line(points[0])
            elif operator == "h":
                tracer.close()
            else:
                tracer.curve(points)
        # A path's colour space isn't reported. White fills are common, and white strokes aren't.
        fill = _tone(item["non_stroking_color"]) if item["fill"] else None
        stroke = _tone(item["stroking_color"], is_grey=False) if item["stroke"] else None
        width = item["linewidth"] or 0
        x0, top, x1, bottom = self._box(item)  # less than the path's own box on a cropped page
        clip = (x0 - width, top - width, x1 + width, bottom + width)
        return Shape(tracer.outlines, tracer.curves, fill, stroke, width, clip)

    def _box(self, item: Item) -> Box:
        x, y = self.corner
        return item["x0"] - x, item["top"] - y, item["x1"] - x, item["bottom"] - y


def _ordered(box: Box) -> Box:
    return min(box[0], box[2]), min(box[1], box[3]), max(box[0], box[2]), max(box[1], box[3])


def _tone(colour: object, is_grey: bool = True) -> float:
    """A single number is a grey, where 1 is white, or a spot colour, where 1 is full ink."""
    match colour if isinstance(colour, tuple | list) else (colour,):
        case [int() | float() as grey]:
            return float(grey) if is_grey else 0.5
        case [int() | float() as red, green, blue]:
            return lightness(red, green, blue)
        case [int() | float() as cyan, magenta, yellow, black]:
            return lightness(1 - cyan, 1 - magenta, 1 - yellow, 1) * (1 - float(black))
    return 0.0
