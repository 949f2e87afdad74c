"""Whether a font is bold or italic, by its name first and by its descriptor otherwise."""

import re
import struct
from collections.abc import Callable
from typing import NamedTuple

_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18

_SUBSET_TAG = re.compile(r"^(?:[A-Z]{6}\+)+")
_NAMELESS = re.compile(r"$|CIDFont|MSTT|Unnamed|unknown|(?:[A-Z]{1,3}|[Ff]ont|Type)[-_ ]?\d")
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi(?!light)|fett|gras\b)|[-,](?:Bd|Blk|Hv|Sb|Smbd|Medi(?!um))"
    r"|-B(?:I|It)?$|[- ]W[6-9]\b|Adv\w+[.-]BI?\b"
    # TeX: Computer Modern and its relatives, the TX and PX fonts, Libertine and Kepler.
    r"|^(?i:cm(?:bx|b\d|mib|bsy|ssbx|ssdc)|(?:sf|ec)(?:bx|bi|bl|rb|sx|so|xc)\d|r?[tp]xb|ntxb)"
    r"|^Lin(?:Libertine|Biolinum)[TO]?[BZ]|^Kp-.*Medium"
)
_ITALIC = re.compile(
    r"(?i:ital|obli|slant|kursiv)|(?:It|Obl)(?:MT)?$|-B?I$|Adv\w+[.-]B?I\b"
    r"|^(?i:cm(?:ti|bxti|sl|bxsl|ssi|itt)|(?:sf|ec)(?:ti|bi|sl|bl|si|so|it)\d)"
    r"|^Lin(?:Libertine|Biolinum)[TO]?[BZ]?I"
)
_MATHS = re.compile(
    r"(?i:math|^cm(?:mi|b?sy|ex)|^ms[ab]m|^eu[frs][mb]|^r?(?:n|new)?[tp]xb?(?:mi|sy|ex)"
    r"|^r?mt(?:mi|sy|ex)|^kp--m|^(?:rsfs|stmary|wasy|lasy|bbm|dsrom|line|lcircle)\d)"
)
_TEX_TEXT = re.compile(r"(?i:cm|sf|ec)[A-Za-z]{1,4}\d")


class Font(NamedTuple):
    name: str
    bold: bool = False
    italic: bool = False
    maths: bool = False


def describe_font(
    name: str, weight: float = 0, flags: int = 0, program: Callable[[], bytes] = bytes
) -> Font:
    """`weight` and `flags` are the font descriptor's; `program` loads the embedded font file."""
    name = _SUBSET_TAG.sub("", name)
    maths = bool(_MATHS.search(name))
    bold = bool(_BOLD.search(name) or flags & _FORCE_BOLD_FLAG)
    italic = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    # A weight is mostly guessed from stem widths, and plain Arial is often given 1,340. So it
    # counts only where the name says nothing.
    if _NAMELESS.match(name) and not maths and not _TEX_TEXT.match(name):
        style = _true_type_style(program())
        if style is None:
            bold = bold or 600 <= weight <= 900
        else:
            bold, italic = bold or bool(style & 1), italic or bool(style & 2)
    # The slant of a variable is no emphasis.
    return Font(name, bold, italic and not maths, maths)


def _true_type_style(program: bytes) -> int | None:
    """The `macStyle` bits of a TrueType or OpenType font's `head` table."""
    if program[:4] not in (b"\0\1\0\0", b"true", b"OTTO"):
        return None
    try:
        for table in range(struct.unpack_from(">H", program, 4)[0]):
            tag, _, offset = struct.unpack_from(">4sII", program, 12 + 16 * table)
            if tag == b"head":
                return int(struct.unpack_from(">H", program, offset + 44)[0])
    except struct.error:
        pass
    return None
