"""The pdfium functions that are called for every character or path of a page.

pypdfium2's bindings check each argument and wrap each result, which costs more than the work
itself. These take handles as `c_void_p` and return them as plain addresses, 0 for none.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import pypdfium2.raw as raw

Matrix = tuple[float, float, float, float, float, float]
Handle = ctypes.c_void_p


def _bare(function: Any, result: Any = ctypes.c_int) -> Callable[..., int]:
    bare: Callable[..., int] = ctypes.PYFUNCTYPE(result)(ctypes.cast(function, Handle).value or 0)
    return bare


def handle_of(pointer: Any) -> Handle:
    return ctypes.cast(pointer, Handle)


_ADDRESS = ctypes.c_size_t

char_code = _bare(raw.FPDFText_GetUnicode, ctypes.c_uint)
char_object = _bare(raw.FPDFText_GetTextObject, _ADDRESS)
char_box = _bare(raw.FPDFText_GetLooseCharBox)
char_origin = _bare(raw.FPDFText_GetCharOrigin)
char_matrix = _bare(raw.FPDFText_GetMatrix)
char_is_unmapped = _bare(raw.FPDFText_HasUnicodeMapError)
char_is_generated = _bare(raw.FPDFText_IsGenerated)
char_is_hyphen = _bare(raw.FPDFText_IsHyphen)

text_font = _bare(raw.FPDFTextObj_GetFont, _ADDRESS)
text_size = _bare(raw.FPDFTextObj_GetFontSize)
text_render_mode = _bare(raw.FPDFTextObj_GetTextRenderMode)

font_name = _bare(raw.FPDFFont_GetBaseFontName, ctypes.c_size_t)
font_weight = _bare(raw.FPDFFont_GetWeight)
font_is_embedded = _bare(raw.FPDFFont_GetIsEmbedded)
font_flags = _bare(raw.FPDFFont_GetFlags)
font_data = _bare(raw.FPDFFont_GetFontData)

page_object_count = _bare(raw.FPDFPage_CountObjects)
page_object = _bare(raw.FPDFPage_GetObject, _ADDRESS)
form_object_count = _bare(raw.FPDFFormObj_CountObjects)
form_object = _bare(raw.FPDFFormObj_GetObject, _ADDRESS)

object_type = _bare(raw.FPDFPageObj_GetType)
object_bounds = _bare(raw.FPDFPageObj_GetBounds)
object_matrix = _bare(raw.FPDFPageObj_GetMatrix)
object_fill = _bare(raw.FPDFPageObj_GetFillColor)
object_stroke = _bare(raw.FPDFPageObj_GetStrokeColor)
object_line_width = _bare(raw.FPDFPageObj_GetStrokeWidth)
object_clip = _bare(raw.FPDFPageObj_GetClipPath, _ADDRESS)

path_draw_mode = _bare(raw.FPDFPath_GetDrawMode)
path_segment_count = _bare(raw.FPDFPath_CountSegments)
path_segment = _bare(raw.FPDFPath_GetPathSegment, _ADDRESS)
clip_path_count = _bare(raw.FPDFClipPath_CountPaths)
clip_segment_count = _bare(raw.FPDFClipPath_CountPathSegments)
clip_segment = _bare(raw.FPDFClipPath_GetPathSegment, _ADDRESS)
segment_point = _bare(raw.FPDFPathSegment_GetPoint)
segment_type = _bare(raw.FPDFPathSegment_GetType)
segment_closes = _bare(raw.FPDFPathSegment_GetClose)


class Results:
    """Room for `count` values that a function returns through pointers, which are `slots`."""

    def __init__(self, kind: Any, count: int) -> None:
        self.values = (kind * count)()
        size = ctypes.sizeof(kind)
        self.slots = tuple(ctypes.byref(self.values, index * size) for index in range(count))

    def read(self) -> list[Any]:
        values: list[Any] = self.values[:]
        return values
