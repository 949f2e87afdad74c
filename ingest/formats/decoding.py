"""From the bytes of a text file to its text."""

import codecs
import re
from pathlib import Path
from string import ascii_letters

from crossfoot.ingest.limits import MAX_TEXT_BYTES, check_size

_MARKS = (  # UTF-32's begins with UTF-16's
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850")
# Languages that would pass for Western ones: the letters that tell them, and their other letters.
_ALPHABETS = (
    ("cp1250", "šžŠŽ", "áäčćďđéěíľĺňóôřŕťúůý"),  # Czech, Slovak, Slovene and Croatian
    ("cp1250", "őűŐŰ", "áéíóöúü"),  # Hungarian
    ("cp1254", "ğışĞİŞ", "âçîöûü"),  # Turkish
)
_OTHERS = (
    *("cp1250", "cp1251", "koi8_r", "cp866", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp874", "cp932", "euc_jp", "gb18030", "cp950", "cp949"),
)
_SAMPLE_BYTES = 1 << 16
_WORD_WITH_HIGH_BYTE = re.compile(rb"(?<![A-Za-z])[A-Za-z]*[\x80-\xff][A-Za-z\x80-\xff]*")
_PLAUSIBLE = re.compile(
    r"[A-ZÀ-ÖØ-ÞŒŠŽ]*[a-zà-öø-ÿßœšžµ]*(?:[’´][A-Za-zà-ÿ]*)?|[A-Za-z]{1,3}[²³ºª]|[²³ºª¹¼½¾]"
)
_MANY_ACCENTS = re.compile(r"[^ -~]{3}|^[^ -~]{2}$")
_PUNCTUATION = re.compile(r"[€£¥¢§°±×·•–—…“”„«»®©™¿¡\xa0]|^[‘’†‡]|[’†‡‰]$")


def read_text_bytes(path: Path) -> bytes:
    check_size(path.stat().st_size, MAX_TEXT_BYTES, "the file")
    return path.read_bytes()


def unicode_encoding(data: bytes) -> str | None:
    """The encoding that a byte order mark gives, or UTF-16's zero in every other byte."""
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:2048]
    even, odd = head[::2].count(0), head[1::2].count(0)
    if max(even, odd) > len(head) / 8 and min(even, odd) < max(even, odd) / 4:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def decode(data: bytes, declared: str | None = None) -> str:
    """Valid UTF-8 outranks a declared encoding, since it hardly ever arises by chance."""
    if (encoding := unicode_encoding(data)) and encoding != "utf-8-sig":
        return data.decode(encoding, errors="replace")
    data = data.removeprefix(codecs.BOM_UTF8)
    text = data.decode("utf-8", errors="replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if not broken:
        return text
    if len(text) - len(text.encode("ascii", errors="ignore")) > 4 * broken:
        return data.decode("utf-8", errors="cp1252_fallback")
    if declared is None or declared.startswith("utf"):
        declared = _guess(data)
    return data.decode(declared, errors="replace")


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """For UTF-8 into which a few lines from another program were pasted."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", errors="replace"), error.end


codecs.register_error("cp1252_fallback", _as_cp1252)


def _guess(data: bytes) -> str:
    """Statistics need more prose than a table has, so the commonest encodings are tried first."""
    lines = b"\n".join(line for line in data.splitlines() if not line.isascii())[:_SAMPLE_BYTES]
    words = set(_WORD_WITH_HIGH_BYTE.findall(lines))
    for encoding, telling, others in _ALPHABETS:
        if _is_written_in(b" ".join(words).decode(encoding, errors="replace"), telling, others):
            return encoding
    for encoding in _WESTERN:
        if all(_reads_as_western(word, encoding) for word in words):
            return encoding

    from charset_normalizer import from_bytes

    whole_lines = lines.rpartition(b"\n")[0] if len(lines) == _SAMPLE_BYTES else lines
    prose = re.sub(rb"<[^<>]*>|[\d\s.,;\"]{2,}", b" ", whole_lines)
    best = from_bytes(prose, cp_isolation=[*_WESTERN, *_OTHERS], threshold=0.5).best()
    return best.encoding if best else "cp1252"


def _is_written_in(text: str, telling: str, others: str) -> bool:
    letters = set(filter(str.isalpha, text)) - set(ascii_letters)
    cased = all(word.isupper() or not any(map(str.isupper, word[1:])) for word in text.split())
    return (
        cased and bool(letters & set(telling)) and letters <= set(telling + others + others.upper())
    )


def _reads_as_western(word: bytes, encoding: str) -> bool:
    """Whether it is cased like a word of a Western language, with few accented letters."""
    parts = _PUNCTUATION.split(word.decode(encoding, errors="replace"))
    return all(_PLAUSIBLE.fullmatch(part) and not _MANY_ACCENTS.search(part) for part in parts)
