"""From the bytes of a text file to its text."""

from pathlib import Path
from typing import NamedTuple

from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.limits import MAX_TEXT_BYTES, check_size

# What spreadsheets save text in. A table has too few words to tell more apart: given the ISO, DOS
# and Thai code pages as well, the detector takes the ± and £ of Western tables for their letters.
_SPREADSHEET_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", "mac-roman", "koi8-r"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257"),
    *("cp932", "euc-jp", "gb18030", "big5hkscs", "cp949"),
)
_SURE = 0.95  # the detector's confidence in an encoding that the file declares


class Decoded(NamedTuple):
    text: str
    warnings: list[ReadWarning]


def read_text_bytes(path: Path) -> bytes:
    check_size(path.stat().st_size, MAX_TEXT_BYTES, "the file")
    return path.read_bytes()


def decode(data: bytes, *, web_page: bool = False) -> Decoded:
    """The text, and a warning if it may be wrong. A web page may declare any encoding."""
    import chardet  # not for a command that reads only PDFs

    found = chardet.detect(
        data,
        max_bytes=MAX_TEXT_BYTES,
        prefer_superset=True,
        compat_names=False,
        include_encodings=None if web_page else _SPREADSHEET_ENCODINGS,
    )
    encoding = found["encoding"] or "utf-8"
    text = data.decode(encoding, errors="replace")
    is_usual = encoding.startswith(("utf", "cp1252")) or found["confidence"] >= _SURE
    if is_usual and "\N{REPLACEMENT CHARACTER}" not in text:
        return Decoded(text, [])
    message = f"it was read as {encoding}: if letters or signs look wrong, save it as UTF-8"
    return Decoded(text, [ReadWarning(message, "undecodable")])
