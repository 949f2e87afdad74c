"""From a font's character codes to the text that a reader sees."""

import re
import unicodedata
from collections import Counter

from crossfoot.ingest.pdf.page.content import Piece

UNKNOWN = "\ufffd"

ACCENTS = dict(
    zip(
        "`´ˆ˜¯˘˙¨˚˝ˇ¸˛",
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328",
        strict=True,
    )
)
"""Accents that TeX prints as glyphs of their own, and the combining marks that they stand for."""

# A font whose unmapped codes are this often no printable ASCII isn't in any known encoding.
_GARBLED_SHARE = 0.08


def _codes(first: int, characters: str) -> dict[int, str]:
    return dict(enumerate(characters, first))


_LIGATURES = ("ff", "fi", "fl", "ffi", "ffl")
_TEX_LIGATURES = dict(enumerate(_LIGATURES, 0x0B)) | dict(enumerate(_LIGATURES, 0x1B))
_TEX_TEXT = _TEX_LIGATURES | _codes(0x15, "–—")

# What the codes of well-known symbol fonts mean where the file doesn't say.
_SYMBOL_FONTS = [
    (
        re.compile(r"(?i)cmb?sy|mathsymbols|[tp]xb?sy$|mtsy$"),
        _codes(0, "−·×∗÷⋄±∓⊕⊖⊗⊘⊙◯∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽/")
        | _codes(0x66, "{}⟨⟩|‖↕⇕\\≀√")
        | _codes(0x78, "§†‡¶♣♢♡♠"),
    ),
    (
        re.compile(r"(?i)cmmi|lmmathitalic|[tp]xb?mi$"),
        _codes(0, "ΓΔΘΛΞΠΣΥΦΨΩαβγδϵζηθικλμνξπρστυϕχψωεϑϖϱςφ") | _codes(0x3A, ".,</>⋆∂"),
    ),
    (
        re.compile(r"(?i)cmex|extension|[tp]xex|mtex"),
        _codes(0, "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]") | _codes(0x50, "∑∏∫") | _codes(0x58, "∑∏∫"),
    ),
    (re.compile(r"(?i)msam"), _codes(3, "□■◊") | _codes(0x46, "★") | _codes(0x58, "✓")),
    (
        re.compile(r"(?i)wingdings"),
        _codes(0x6C, "●○■□") | _codes(0xA7, "▪□") | _codes(0xFB, "✗✓☒☑"),
    ),
    (re.compile(r"(?i)dingbats|pzdr"), _codes(0x33, "✓✔✕✖✗✘") | _codes(0x48, "★")),
    (
        re.compile(r"(?i)^symbol"),
        _codes(0x2D, "−")
        | _codes(0x41, "ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ")
        | _codes(0x61, "αβχδεφγηιϕκλμνοπθρστυϖωξψζ")
        | _codes(0xA2, "′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…"),
    ),
]

_PLAIN = (
    dict(enumerate((*_LIGATURES, "st", "st"), 0xFB00))
    | dict.fromkeys((0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF), "")
    | {0xAD: "-", 0x2010: "-", 0x2011: "-", 0x2126: "Ω", 0x2206: "Δ"}
    # Adobe's private codes for old-style figures and small capitals, and for tall brackets.
    | {0xF700 + code: chr(code) for code in (0x24, *range(0x30, 0x3A), *range(0x61, 0x7B))}
    | dict.fromkeys(range(0xF8E5, 0xF8FF), "")
    # Chinese and Japanese fonts often name a character by the radical that looks the same.
    | {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
    | str.maketrans("⺠⻄⻅⻉⻋⻓⻔⻘⻚⻛⻝⻢⻩⻬⻰⻑", "民西见贝车长门青页风食马黄齐龙長")
)
_MEANINGLESS = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ue000-\uf8ff\ufffd-\uffff]")
_NOT_ASCII = re.compile("[^ -~]")


def decode(pieces: list[Piece]) -> None:
    """Mend each piece's text in place. What can't be known becomes UNKNOWN."""
    garbled = _garbled_fonts(pieces)
    for piece in pieces:
        text = piece.text
        if piece.style.font.name in garbled:
            piece.text = UNKNOWN * len(text)
        elif piece.unmapped or not (text.isascii() and text.isprintable()):
            piece.text = _decoded(piece)


def _decoded(piece: Piece) -> str:
    # pdfium gives a character beyond the basic plane as two halves.
    text = piece.text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    symbols = _symbols_of(piece.style.font.name)
    if piece.unmapped:
        text = text.translate(symbols or _TEX_TEXT)
    characters = []
    for character in text.translate(_PLAIN):
        code = ord(character)
        if 0xF020 <= code <= 0xF0FF:  # Windows moves a symbol font's codes up here
            code -= 0xF000
            characters.append((symbols or {}).get(code, chr(code) if code < 0x40 else "•"))
        elif 0x1D400 <= code <= 0x1D7FF:  # the letters and digits of mathematics
            characters.append(unicodedata.normalize("NFKC", character))
        else:
            characters.append(character)
    unknown = "" if piece.style.font.maths and piece.unmapped and symbols else UNKNOWN
    return _MEANINGLESS.sub(unknown, "".join(characters)).strip()


def _symbols_of(font_name: str) -> dict[int, str] | None:
    return next((codes for name, codes in _SYMBOL_FONTS if name.search(font_name)), None)


def _garbled_fonts(pieces: list[Piece]) -> set[str]:
    """Fonts that number their glyphs as they please. Many unmapped fonts are simply ASCII."""
    printed: Counter[str] = Counter()
    strange: Counter[str] = Counter()
    for piece in pieces:
        if piece.unmapped:
            name = piece.style.font.name
            printed[name] += len(piece.text)
            strange[name] += len(_NOT_ASCII.findall(piece.text))
    if not printed:
        return set()
    # A TeX font may be unmapped in its ligatures alone.
    for piece in pieces:
        if not piece.unmapped:
            printed[piece.style.font.name] += len(piece.text)
    return {
        name
        for name, count in strange.items()
        if count > _GARBLED_SHARE * printed[name] and not _symbols_of(name)
    }


def with_accent(text: str, index: int, accent: str) -> str:
    letter = text[index].replace("ı", "i")
    return text[:index] + unicodedata.normalize("NFC", letter + ACCENTS[accent]) + text[index + 1 :]


def is_wide(character: str) -> bool:
    """Whether it belongs to a script that puts no spaces between words."""
    return "\u2e80" <= character <= "\u9fff" or "\uff00" <= character <= "\uff9f"
