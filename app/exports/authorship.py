"""Telling an export that is as crossfoot wrote it from any other file, or one edited since."""

import hashlib
import re
import zipfile
from pathlib import Path

from crossfoot.core.outputs import WORKBOOK_SUBTITLE

_XLSXWRITER = (b"<Application>Microsoft Excel</Application>", b"<AppVersion>12.0000</AppVersion>")
_PDF_END = b"startxref"
_PDF_CHECKSUM = b"%crossfoot "
_QPDF = b"%\xbf\xf7\xa2\xfe"  # the second line of what that library writes


def is_our_workbook(path: Path) -> bool:
    """A program that saves it puts its own name in it, or a later time."""
    with zipfile.ZipFile(path) as book:
        times = re.findall(rb"<dcterms:\w+ [^>]*>([^<]*)", book.read("docProps/core.xml"))
        return (
            all(it in book.read("docProps/app.xml") for it in _XLSXWRITER)
            and len(set(times)) == 1
            and all(it.date_time[0] == 1980 for it in book.infolist())  # so, undated
            and WORKBOOK_SUBTITLE.encode() in book.read("xl/sharedStrings.xml")
        )


def with_checksum(pdf: bytes) -> bytes:
    """In a comment after the last object, where it moves nothing and needs no password."""
    body, _, end = pdf.rpartition(_PDF_END)
    checksum = hashlib.sha256(pdf).hexdigest().encode()
    return b"".join((body, _PDF_CHECKSUM, checksum, b"\n", _PDF_END, end))


def is_our_pdf(path: Path, password: str | None) -> bool:
    with path.open("rb") as file:
        if file.read(5) != b"%PDF-":
            return False
    content = path.read_bytes()
    body, found, rest = content.rpartition(_PDF_CHECKSUM)
    if found:
        return with_checksum(body + rest.partition(b"\n")[2]) == content
    return _QPDF in content[:20] and content.count(b"%%EOF") == 1 and _is_earlier(path, password)


def _is_earlier(path: Path, password: str | None) -> bool:
    """Release 6a3c79b wrote no checksum. Its export counts if nobody else has commented in it."""
    import pikepdf

    with pikepdf.open(path, password=password or "") as pdf:
        annotations = (it for page in pdf.pages for it in page.obj.get("/Annots", pikepdf.Array()))
        return (
            "/CrossfootChecksum" not in pdf.Root
            and "/CrossfootSummary" in pdf.pages[-1].obj
            and all(
                it.get("/T") == "crossfoot" or it.get("/Subtype") in ("/Link", "/Widget")
                for it in annotations
            )
        )
