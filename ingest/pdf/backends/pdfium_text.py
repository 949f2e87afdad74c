"""A page's characters through pdfium, gathered into pieces."""

import ctypes
import math
from collections.abc import Callable, Iterator
from functools import partial
from itertools import repeat

import pypdfium2.raw as raw

from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends import pdfium_calls as call
from crossfoot.ingest.pdf.backends.pdfium_calls import Handle, Results
from crossfoot.ingest.pdf.page.characters import ACCENTS, UNKNOWN
from crossfoot.ingest.pdf.page.content import (
    Piece,
    Style,
    as_drawn,
    direction,
    lightness,
    turn_box,
    turn_size,
)
from crossfoot.ingest.pdf.page.fonts import Font, describe_font
from crossfoot.ingest.pdf.page.words import WORD_GAP

_SPACES = frozenset(" \t\r\n\xa0\u202f\u3000" + "".join(map(chr, range(0x2000, 0x200B))))
_BREAKS = _SPACES | ACCENTS.keys()
_KERNING = 0.09  # ems; pdfium takes some gaps this small for spaces
_CUT = 0.12  # ems of a last digit outside its clip: more than the white beside it
_LINE_END_HYPHEN = "\x02"
# For each direction of text: which of a box's four numbers are its start, its end and its top,
# and the sign that makes positions grow along the text.
_SIDES = ((0, 2, 1, 1), (3, 1, 0, 1), (2, 0, 3, -1), (1, 3, 2, -1))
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
        codes = map(call.char_code, repeat(text_page), range(count))
        self._text = "".join([chr(code) if code < 0x110000 else UNKNOWN for code in codes])
        self.owners = list(map(call.char_object, repeat(text_page), range(count)))
        boxes = (ctypes.c_float * (4 * count))()  # left, top, right, bottom
        slots = map(ctypes.byref, repeat(boxes), range(0, 16 * count, 16))
        list(map(call.char_box, repeat(text_page), range(count), slots))
        self._boxes: list[float] = memoryview(boxes).cast("B").cast("f").tolist()  # type: ignore[assignment]
        self._fonts: dict[int, Font] = {}
        self._font_address = 0  # of the latest style
        self._styles: dict[tuple[float, ...], Style] = {}
        self._origin = Results(ctypes.c_double, 2)
        self._numbers = Results(ctypes.c_float, 7)  # a matrix, then a font size
        self._colour = Results(ctypes.c_uint, 4)

    def pieces(self, clip_of: Callable[[int], Box], overprints: set[int]) -> Iterator[Piece]:
        """Those that show. `clip_of` and `overprints` go by the addresses of text objects."""
        text, owners = self._text, self.owners
        left, bottom, right, top = self._crop
        size = turn_size(self._rotation, right - left, top - bottom)
        index, spaced, owner, last_end = 0, False, 0, 0.0
        style, clip = None, self._crop
        while index < len(text):
            if not owners[index] or (text[index] in _SPACES and self._is_space(index)):
                spaced = True
                index += 1
                continue
            if style is None or owners[index] != owner:
                owner = owners[index]
                style = self._style(index)
                clip = turn_box(clip_of(owner), style.turns, *size)
            piece, end = self._piece(index, style)
            if spaced and 0 < piece.x0 - last_end < _KERNING * style.size:
                spaced = call.char_is_generated(self._page, index - 1) != 1
            piece.spaced, piece.overprinted = spaced, owner in overprints
            if _shows(piece, clip):
                if piece.text[-1].isdigit():
                    last = owners[end - 1]
                    edge = clip if last == owner else turn_box(clip_of(last), style.turns, *size)
                    piece.clipped = piece.x1 - edge[2] > _CUT * style.size
                yield piece
            index, spaced, last_end = end, False, piece.x1

    def _is_space(self, index: int) -> bool:
        """A font without a character map may use the codes of tabs and line ends for letters."""
        return self._text[index] >= " " or call.char_is_unmapped(self._page, index) != 1

    def _piece(self, first: int, style: Style) -> tuple[Piece, int]:
        """The piece that begins at a character, and the index of the character after it."""
        heading = (style.turns + self._rotation) % 4
        end, stop = self._extent(first, style, heading)
        call.char_origin(self._page, first, *self._origin.slots)
        x, y = self._origin.read()
        left, bottom, right, top = self._crop
        if heading == 0:
            x0, x1, baseline = x - left, stop - left, top - y
        elif heading == 1:
            x0, x1, baseline = y - bottom, stop - bottom, x - left
        elif heading == 2:
            x0, x1, baseline = right - x, stop + right, y - bottom
        else:
            x0, x1, baseline = top - y, stop + top, right - x
        text = self._text[first:end]
        if text[-1] == _LINE_END_HYPHEN and call.char_is_hyphen(self._page, end - 1) == 1:
            text = text[:-1] + "-"
        suspects = (first,) if text.isprintable() else range(first, end)
        unmapped = 1 in map(call.char_is_unmapped, repeat(self._page), suspects)
        return Piece(text, x0, max(x0, x1), baseline, style, unmapped=unmapped), end

    def _extent(self, first: int, style: Style, heading: int) -> tuple[int, float]:
        """The index after a piece's last character, and how far along the text that one ends."""
        text, owners, boxes = self._text, self.owners, self._boxes
        starts, ends, tops, sign = _SIDES[heading]
        reach = WORD_GAP * style.size
        owner = owners[first]
        start, stop = sign * boxes[4 * first + starts], sign * boxes[4 * first + ends]
        # In a maths font, one sign may be mapped and the next not.
        if text[first] in ACCENTS or (style.font.maths and text[first] < "\ud800"):
            return first + 1, stop
        for index in range(first + 1, len(text)):
            at = 4 * index
            x = sign * boxes[at + starts]
            if text[index] in _BREAKS or not start - reach <= x <= stop + reach:
                return index, stop
            if owners[index] != owner:
                # Many files draw each letter by itself. An equal top shows an equal size and line.
                is_level = boxes[at + tops] == boxes[4 * first + tops] and x > stop - 2 * reach
                owner = owners[index]
                if not is_level or call.text_font(Handle(owner)) != self._font_address:
                    return index, stop
                # Typesetters pad figures with white digits and brackets, to line them up.
                if not text[index].isalpha() and self._fill(owner) != self._fill(owners[first]):
                    return index, stop
            start, stop = x, sign * boxes[at + ends]
        return len(text), stop

    def _fill(self, owner: int) -> list[int]:
        has_fill = call.object_fill(Handle(owner), *self._colour.slots)
        return list(self._colour.read()) if has_fill else []

    def _style(self, index: int) -> Style:
        owner = Handle(self.owners[index])
        call.char_matrix(self._page, index, self._numbers.slots[0])
        call.text_size(owner, self._numbers.slots[6])
        a, b, c, d, _, _, size = self._numbers.read()
        mode = call.text_render_mode(owner)
        paint = call.object_stroke if mode in _OUTLINED else call.object_fill
        colour = self._colour.read() if paint(owner, *self._colour.slots) else [0, 0, 0, 255]
        address = self._font_address = call.text_font(owner)
        key = (address, a, b, c, d, size, mode, *colour)
        if key not in self._styles:
            font = as_drawn(self._font(address), a, b, c, d)
            heading, tilt = direction(a * size, b * size)
            scale = math.hypot(a, b) or 1
            self._styles[key] = Style(
                font,
                round(abs(size * (a * d - b * c)) / scale, 2) or 0.01,
                (heading - self._rotation) % 4,
                tilt,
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


def _shows(piece: Piece, clip: Box) -> bool:
    """Whether more than the tips of its letters lie inside the clip."""
    x0, top, x1, bottom = clip
    is_level = top < piece.baseline < bottom + 0.6 * piece.style.size and top <= bottom
    return is_level and x0 <= piece.x1 and piece.x0 <= x1 and x0 <= x1


def _font_program(font: Handle) -> bytes:
    size = ctypes.c_size_t()
    call.font_data(font, None, ctypes.c_size_t(0), ctypes.byref(size))
    program = ctypes.create_string_buffer(size.value)
    call.font_data(font, program, size, ctypes.byref(size))
    return program.raw
