"""A page's characters through pdfium, gathered into pieces."""

import ctypes
import math
from collections.abc import Iterator
from functools import partial
from itertools import repeat

import pypdfium2.raw as raw

from crossfoot.core.documents import Box
from crossfoot.ingest.pdf import pdfium_calls as call
from crossfoot.ingest.pdf.characters import ACCENTS
from crossfoot.ingest.pdf.content import Piece, Style, as_drawn, direction, holds, lightness
from crossfoot.ingest.pdf.fonts import Font, describe_font
from crossfoot.ingest.pdf.pdfium_calls import Handle, Results
from crossfoot.ingest.pdf.words import WORD_GAP

_SPACES = frozenset(
    map(ord, " \t\r\n\xa0\u2002\u2003\u2004\u2005\u2007\u2008\u2009\u200a\u202f\u3000")
)
_ACCENTS = frozenset(map(ord, ACCENTS))
_LINE_END_HYPHEN = 2
_STROKED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)
_OUTLINED = (raw.FPDF_TEXTRENDERMODE_STROKE, raw.FPDF_TEXTRENDERMODE_STROKE_CLIP)


class TextReader:
    """Three calls for each character, and the rest only where a piece begins.

    `crop` is the crop box as (left, bottom, right, top), and `rotation` is in quarter turns.
    """

    def __init__(self, text_page: Handle, count: int, crop: Box, rotation: int) -> None:
        self._page = text_page
        self._crop = crop
        self._rotation = rotation
        self._codes = list(map(call.char_code, repeat(text_page), range(count)))
        self.owners = list(map(call.char_object, repeat(text_page), range(count)))
        boxes = (ctypes.c_float * (4 * count))()  # left, top, right, bottom
        slots = map(ctypes.byref, repeat(boxes), range(0, 16 * count, 16))
        list(map(call.char_box, repeat(text_page), range(count), slots))
        self._boxes: list[float] = memoryview(boxes).cast("B").cast("f").tolist()  # type: ignore[assignment]
        self._fonts: dict[int, Font] = {}
        self._styles: dict[tuple[float, ...], Style] = {}
        self._origin = Results(ctypes.c_double, 2)
        self._numbers = Results(ctypes.c_float, 7)  # a matrix, then a font size
        self._colour = Results(ctypes.c_uint, 4)

    def pieces(self, clips: dict[int, Box], overprints: set[int]) -> Iterator[Piece]:
        """`clips` and `overprints` go by the addresses of text objects."""
        codes, owners = self._codes, self.owners
        index, spaced, owner = 0, False, 0
        style = None
        while index < len(codes):
            if not owners[index] or self._is_space(index):
                spaced = True
                index += 1
                continue
            if style is None or owners[index] != owner:
                owner = owners[index]
                style = self._style(index)
            piece, end = self._piece(index, style)
            piece.spaced, piece.overprinted = spaced, owner in overprints
            if owner not in clips or self._is_inside(index, clips[owner]):
                yield piece
            index, spaced = end, False

    def _is_space(self, index: int) -> bool:
        code = self._codes[index]
        return code in _SPACES and (code >= 32 or call.char_is_unmapped(self._page, index) != 1)

    def _is_inside(self, index: int, clip: Box) -> bool:
        left, top, right, bottom = self._boxes[4 * index : 4 * index + 4]
        size = min(right - left, top - bottom)
        near = (clip[0] - size, clip[1] - size, clip[2] + size, clip[3] + size)
        return holds(near, (left + right) / 2, (top + bottom) / 2)

    def _piece(self, first: int, style: Style) -> tuple[Piece, int]:
        """The piece that begins at a character, and the index of the character after it."""
        codes, owners, boxes = self._codes, self.owners, self._boxes
        heading = (style.turns + self._rotation) % 4
        # Which of a box's four numbers are its start, its end and its top, read along the text.
        starts, ends, tops = ((0, 2, 1), (3, 1, 0), (2, 0, 3), (1, 3, 2))[heading]
        sign = 1 if heading < 2 else -1
        reach = WORD_GAP * style.size
        owner, top = owners[first], boxes[4 * first + tops]
        start, stop = sign * boxes[4 * first + starts], sign * boxes[4 * first + ends]
        end = first + 1
        for at in range(4 * end, 0 if codes[first] in _ACCENTS else len(boxes), 4):
            code, x = codes[end], sign * boxes[at + starts]
            if code in _SPACES or code in _ACCENTS or not start - reach <= x <= stop + reach:
                break
            # Many files draw each letter by itself; an equal top shows an equal font and line.
            if owners[end] != owner and (boxes[at + tops] != top or x < stop - 2 * reach):
                break
            start, stop = x, sign * boxes[at + ends]
            end += 1

        call.char_origin(self._page, first, *self._origin.slots)
        x, y = self._origin.read()
        left, bottom, right, upper = self._crop
        x0, x1, baseline = (
            (x - left, stop - left, upper - y),
            (y - bottom, stop - bottom, x - left),
            (right - x, stop + right, y - bottom),
            (upper - y, stop + upper, right - x),
        )[heading]
        if codes[end - 1] == _LINE_END_HYPHEN and call.char_is_hyphen(self._page, end - 1) == 1:
            codes[end - 1] = ord("-")
        text = "".join([chr(code) if code < 0x110000 else "\ufffd" for code in codes[first:end]])
        unmapped = call.char_is_unmapped(self._page, first) == 1 or (
            not text.isprintable()
            and any(call.char_is_unmapped(self._page, index) == 1 for index in range(first, end))
        )
        return Piece(text, x0, max(x0, x1), baseline, style, unmapped=unmapped), end

    def _style(self, index: int) -> Style:
        owner = Handle(self.owners[index])
        call.char_matrix(self._page, index, self._numbers.slots[0])
        call.text_size(owner, self._numbers.slots[6])
        a, b, c, d, _, _, size = self._numbers.read()
        mode = call.text_render_mode(owner)
        paint = call.object_stroke if mode in _OUTLINED else call.object_fill
        colour = self._colour.read() if paint(owner, *self._colour.slots) else [0, 0, 0, 255]
        address = call.text_font(owner)
        key = (address, a, b, c, d, size, mode, *colour)
        if key not in self._styles:
            font = as_drawn(self._font(address), a, b, c, d)
            heading, slanted = direction(a * size, b * size)
            scale = math.hypot(a, b) or 1
            self._styles[key] = Style(
                font,
                round(abs(size * (a * d - b * c)) / scale, 2) or 0.01,
                (heading - self._rotation) % 4,
                slanted,
                stroked=mode in _STROKED,
                invisible=mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or colour[3] == 0,
                lightness=lightness(*(value / 255 for value in colour)),
            )
        return self._styles[key]

    def _font(self, address: int) -> Font:
        if address not in self._fonts:
            font = Handle(address)
            name = ctypes.create_string_buffer(256)
            call.font_name(font, name, ctypes.c_size_t(len(name)))
            self._fonts[address] = describe_font(
                name.value.decode("utf-8", "replace"),
                call.font_weight(font),
                max(call.font_flags(font), 0),
                partial(_font_program, font),
            )
        return self._fonts[address]


def _font_program(font: Handle) -> bytes:
    size = ctypes.c_size_t()
    call.font_data(font, None, ctypes.c_size_t(0), ctypes.byref(size))
    program = ctypes.create_string_buffer(size.value)
    call.font_data(font, program, size, ctypes.byref(size))
    return program.raw
