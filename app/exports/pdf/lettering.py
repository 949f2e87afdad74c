"""Text of any script for the summary pages, as markup for reportlab's paragraphs.

Characters that Helvetica lacks are copied from this machine's fonts into a small embedded one.
reportlab can't embed those fonts themselves where they have PostScript outlines, as most fonts
for Chinese do.
"""

import io
import re
import threading
from functools import cache
from itertools import groupby
from typing import Any
from xml.sax.saxutils import escape

from fontTools import ttLib
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.recordingPen import DecomposingRecordingPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont, TTFOpenFile

# Common fonts that between them have most scripts, in order of preference.
_FONT_FILES = (
    *("arial.ttf", "Arial.ttf", "LiberationSans-Regular.ttf", "DejaVuSans.ttf"),
    *("NotoSans-Regular.ttf", "NotoSansCJK-Regular.ttc", "Arial Unicode.ttf", "msyh.ttc"),
    *("simsun.ttc", "malgun.ttf", "Nirmala.ttf", "Tahoma.ttf", "DroidSansFallbackFull.ttf"),
    "wqy-microhei.ttc",
)
# Fonts that PDF viewers supply for East Asian text, each with an encoding of its characters.
_VIEWERS_FONTS = {"STSong-Light": "gbk", "HeiseiKakuGo-W5": "cp932", "HYGothic-Medium": "cp949"}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_EM = 1000
_MAY_NOT_BE_EMBEDDED = 2  # of a font's `fsType`

_LOCK = threading.Lock()
_font_names: dict[str, str | None] = {}  # by character; None where no font has it


def markup(text: str) -> str:
    text = _UNPRINTABLE.sub(" ", text)
    with _LOCK:
        new = {it for it in text if it not in _font_names and not it.encode("cp1252", "ignore")}
        _find_fonts(sorted(new))
    runs = []
    for font, characters in groupby(text, key=lambda it: _font_names.get(it, "")):
        run = "".join(characters)
        if font is None:
            runs.append("?" * len(run))
        else:
            runs.append(f'<font name="{font}">{escape(run)}</font>' if font else escape(run))
    return "".join(runs)


def _find_fonts(characters: list[str]) -> None:
    glyphs = {it: glyph for it in characters if (glyph := _copy_glyph(it))}
    name = f"Lettering{len(_font_names)}"
    if glyphs:
        pdfmetrics.registerFont(TTFont(name, _build_font(name, glyphs)))
    _font_names.update({it: name if it in glyphs else _viewers_font(it) for it in characters})


def _viewers_font(character: str) -> str | None:
    for name, encoding in _VIEWERS_FONTS.items():
        if character.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


def _copy_glyph(character: str) -> tuple[Any, int] | None:
    """A TrueType outline and its width, from the first font that has the character."""
    for font in filter(None, map(_load, _FONT_FILES)):
        if name := font.getBestCmap().get(ord(character)):
            outlines, scale = font.getGlyphSet(), _EM / font["head"].unitsPerEm
            recording, pen = DecomposingRecordingPen(outlines), TTGlyphPen(None)
            outlines[name].draw(recording)
            recording.replay(TransformPen(Cu2QuPen(pen, max_err=1), (scale, 0, 0, scale, 0, 0)))
            return pen.glyph(), round(outlines[name].width * scale)
    return None


def _build_font(name: str, glyphs: dict[str, tuple[Any, int]]) -> io.BytesIO:
    named = {".notdef": (TTGlyphPen(None).glyph(), _EM // 2)}
    named |= {f"u{ord(character):05X}": glyph for character, glyph in glyphs.items()}
    builder = FontBuilder(_EM, isTTF=True)
    builder.setupGlyphOrder(list(named))
    builder.setupCharacterMap({ord(it): f"u{ord(it):05X}" for it in glyphs})
    builder.setupGlyf({key: outline for key, (outline, _) in named.items()})
    builder.setupHorizontalMetrics(
        {key: (width, getattr(outline, "xMin", 0)) for key, (outline, width) in named.items()}
    )
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    stream = io.BytesIO()
    builder.save(stream)
    stream.seek(0)
    return stream


@cache
def _load(file_name: str) -> Any:
    """The font of this name in any of the system's folders, if it is there and may be copied."""
    try:
        with TTFOpenFile(file_name)[1] as file:  # type: ignore[misc]  # Its stub is wrong.
            font = ttLib.TTFont(file, fontNumber=0)
        usable = font.getBestCmap() and font["OS/2"].fsType != _MAY_NOT_BE_EMBEDDED
    except (TTFError, ttLib.TTLibError, OSError, KeyError):
        return None
    return font if usable else None
