"""Text of any script for the summary pages, as markup for reportlab's paragraphs."""

import os
import re
from functools import cache
from itertools import groupby
from pathlib import Path
from xml.sax.saxutils import escape

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

_FONT_FOLDERS = (
    *("/usr/share/fonts", "/usr/local/share/fonts", "/System/Library/Fonts", "/Library/Fonts"),
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
# Common TrueType fonts that between them have most scripts, in order of preference.
_FONT_FILES = (
    *("arial.ttf", "liberationsans-regular.ttf", "dejavusans.ttf", "notosans-regular.ttf"),
    *("arial unicode.ttf", "msyh.ttc", "simsun.ttc", "malgun.ttf", "nirmala.ttf", "tahoma.ttf"),
    *("droidsansfallbackfull.ttf", "wqy-microhei.ttc", "wqy-zenhei.ttc"),
)
# Fonts that PDF viewers supply for East Asian text, each with an encoding of its characters.
_VIEWERS_FONTS = {"STSong-Light": "gbk", "HeiseiKakuGo-W5": "cp932", "HYGothic-Medium": "cp949"}
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f]")


def markup(text: str) -> str:
    runs = []
    for font, characters in groupby(_UNPRINTABLE.sub(" ", text), key=_font_for):
        run = "".join(characters)
        if font is None:
            runs.append("?" * len(run))
        else:
            runs.append(f'<font name="{font}">{escape(run)}</font>' if font else escape(run))
    return "".join(runs)


@cache
def _font_for(character: str) -> str | None:
    """Empty for the paragraph's own font, and None where no font has the character."""
    if character.encode("cp1252", "ignore"):
        return ""
    for path in _installed_fonts():
        font = _load(path)
        if font and font.face.charToGlyph.get(ord(character)):
            return str(font.fontName)
    for name, encoding in _VIEWERS_FONTS.items():
        if character.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            return name
    return None


@cache
def _installed_fonts() -> list[Path]:
    found = {
        path.name.lower(): path for folder in _FONT_FOLDERS for path in Path(folder).rglob("*.tt?")
    }
    return [found[name] for name in _FONT_FILES if name in found]


@cache
def _load(path: Path) -> TTFont | None:
    try:
        font = TTFont(f"installed-{path.stem}", str(path))
    except (TTFError, OSError):  # among them, a font whose licence forbids embedding
        return None
    pdfmetrics.registerFont(font)
    return font
