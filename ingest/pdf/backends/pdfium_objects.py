"""A page's paths and images through pdfium, those inside form XObjects too."""

import ctypes
import math
from itertools import repeat

import pypdfium2.raw as raw

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends import pdfium_calls as call
from crossfoot.ingest.pdf.backends.pdfium_calls import Handle, Matrix, Results
from crossfoot.ingest.pdf.page.content import (
    Content,
    Point,
    Shape,
    Tracer,
    box_around,
    intersection,
    is_void,
    lightness,
    outline_of,
)
from crossfoot.ingest.pdf.page.graphics import is_thin

_MOST_CURVES = 16  # a path with more is a picture, and only its box matters
_OVERPRINT = 1.5  # points between the two printings


class ObjectReader:
    """Fills in a Content's shapes and images, and notes what bears on its text.

    `view` maps the page's own space to the page as displayed. `printed` are the addresses of the
    text objects whose characters pdfium reports.
    """

    def __init__(self, content: Content, view: Matrix, printed: set[int]) -> None:
        self._content = content
        self._view = view
        self._printed = printed
        self._texts: list[list[int]] = []  # of the page and of each form
        self._sheet: Box = (0, 0, content.width, content.height)
        self._in_forms: dict[
            int, tuple[Matrix, Box]
        ] = {}  # texts, with their form's matrix and clip
        self._clips: dict[tuple[int, Matrix], Box] = {}
        self._floats = Results(ctypes.c_float, 6)
        self._integers = Results(ctypes.c_uint, 4)

    def read(self, page: Handle) -> None:
        count = call.page_object_count(page)
        objects = list(map(call.page_object, repeat(page), range(count)))
        self._read_all(objects, self._view, self._sheet)

    def text_clip(self, address: int) -> Box:
        """The part of the page, as displayed, in which a text object shows.

        A cell hides the lines that it has no room for, and a figure cut from another page still
        holds all of that page's text.
        """
        matrix, outer = self._in_forms.get(address) or (self._view, self._sheet)
        return self._clip(Handle(address), matrix, outer)

    def overprints(self) -> set[int]:
        """Text objects that are printed twice. pdfium leaves out the copy without a word."""
        found = set()
        for texts in self._texts:
            original = None
            for position, address in enumerate(texts):
                if address in self._printed:
                    original = position
                    continue
                copy = self._bounds(Handle(address))
                if original is None or copy[3] - copy[1] < 1:  # spaces are left out too
                    continue
                for other in texts[max(original - 5, 0) : original + 1]:
                    bounds = self._bounds(Handle(other))
                    if all(abs(a - b) < _OVERPRINT for a, b in zip(copy, bounds, strict=True)):
                        found.add(other)
        return found

    def undrawn(self) -> list[Point]:
        """Where text stands that pdfium leaves out, since no installed font has its glyphs."""
        left_out = (it for texts in self._texts for it in texts if it not in self._printed)
        return [
            _mapped(box, self._in_forms.get(it, (self._view,))[0])[:2]
            for it in left_out
            if (box := self._bounds(Handle(it)))[0] == box[2]
            and not call.font_is_embedded(Handle(call.text_font(Handle(it))))
        ]

    def _read_all(self, addresses: list[int], matrix: Matrix, clip: Box) -> None:
        texts: list[int] = []
        self._texts.append(texts)
        for address in addresses:
            item = Handle(address)
            kind = call.object_type(item)
            if kind == raw.FPDF_PAGEOBJ_TEXT:
                texts.append(address)
                if matrix is not self._view:
                    self._in_forms[address] = matrix, clip
                continue
            shown = self._clip(item, matrix, clip)
            if kind == raw.FPDF_PAGEOBJ_FORM:
                indices = map(ctypes.c_ulong, range(call.form_object_count(item)))
                children = list(map(call.form_object, repeat(item), indices))
                self._read_all(children, _product(self._matrix(item), matrix), shown)
            elif kind == raw.FPDF_PAGEOBJ_PATH:
                self._read_path(item, matrix, shown)
            elif not is_void(box := intersection(_mapped(self._bounds(item), matrix), shown)):
                is_image = kind == raw.FPDF_PAGEOBJ_IMAGE
                (self._content.images if is_image else self._content.gradients).append(box)

    def _read_path(self, path: Handle, outer: Matrix, clip: Box) -> None:
        call.path_draw_mode(path, *self._integers.slots[:2])
        filled, stroked, _, _ = self._integers.read()
        fill = self._tone(call.object_fill(path, *self._integers.slots)) if filled else None
        stroke = self._tone(call.object_stroke(path, *self._integers.slots)) if stroked else None
        if fill is None and stroke is None:
            return
        count = call.path_segment_count(path)
        box = _mapped(self._bounds(path), outer)
        if not stroked and count <= 5 and is_thin(box):
            self._content.shapes.append(Shape([outline_of(box)], [], fill, None, 0, clip))
            return
        matrix = _product(self._matrix(path), outer)
        tracer = self._trace(path, count, matrix)
        call.object_line_width(path, self._floats.slots[0])
        a, b, c, d, _, _ = matrix
        width = self._floats.values[0] * math.sqrt(abs(a * d - b * c))
        if len(tracer.curves) > _MOST_CURVES:
            shape = Shape([], [box], fill, stroke, width, clip)
        else:
            shape = Shape(tracer.outlines, tracer.curves, fill, stroke, width, clip)
        self._content.shapes.append(shape)

    def _trace(self, path: Handle, count: int, matrix: Matrix) -> Tracer:
        tracer = Tracer()
        controls: list[Point] = []
        for segment in map(Handle, map(call.path_segment, repeat(path), range(count))):
            point = self._point(segment, matrix)
            kind = call.segment_type(segment)
            if kind == raw.FPDF_SEGMENT_MOVETO:
                tracer.move(point)
                continue
            if kind == raw.FPDF_SEGMENT_LINETO:
                tracer.line(point)
            else:
                controls.append(point)
                if len(controls) == 3:
                    tracer.curve(controls)
                    controls = []
                    if len(tracer.curves) > _MOST_CURVES:
                        break
            if call.segment_closes(segment):
                tracer.close()
        return tracer

    def _clip(self, item: Handle, matrix: Matrix, outer: Box) -> Box:
        clip = Handle(call.object_clip(item))
        for path in range(call.clip_path_count(clip)):
            # Objects share their clipping paths, so the first point's address names one.
            key = (call.clip_segment(clip, path, 0), matrix)
            if not key[0]:
                continue
            if key not in self._clips:
                count = call.clip_segment_count(clip, path)
                segments = map(call.clip_segment, repeat(clip), repeat(path), range(count))
                self._clips[key] = box_around([self._point(Handle(s), matrix) for s in segments])
            outer = intersection(outer, self._clips[key])
        return outer

    def _point(self, segment: Handle, matrix: Matrix) -> Point:
        slots, values = self._floats.slots, self._floats.values
        call.segment_point(segment, slots[0], slots[1])
        x, y = values[0], values[1]
        a, b, c, d, e, f = matrix
        return a * x + c * y + e, b * x + d * y + f

    def _tone(self, has_colour: int) -> float | None:
        """The lightness of the colour that was just asked for; None if it is transparent."""
        if not has_colour:
            return 0.5
        red, green, blue, alpha = self._integers.read()
        return lightness(red / 255, green / 255, blue / 255, alpha / 255) if alpha else None

    def _bounds(self, item: Handle) -> Box:
        call.object_bounds(item, *self._floats.slots[:4])
        left, bottom, right, top, _, _ = self._floats.read()
        return left, bottom, right, top

    def _matrix(self, item: Handle) -> Matrix:
        call.object_matrix(item, self._floats.slots[0])
        a, b, c, d, e, f = self._floats.read()
        return a, b, c, d, e, f


def _product(first: Matrix, then: Matrix) -> Matrix:
    a, b, c, d, e, f = first
    g, h, i, j, k, m = then
    return (
        a * g + b * i,
        a * h + b * j,
        c * g + d * i,
        c * h + d * j,
        e * g + f * i + k,
        e * h + f * j + m,
    )


def _mapped(box: Box, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    if b or c:
        return box_around([(a * x + c * y + e, b * x + d * y + f) for x, y in outline_of(box)])
    x0, y0, x1, y1 = a * box[0] + e, d * box[1] + f, a * box[2] + e, d * box[3] + f
    return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)
