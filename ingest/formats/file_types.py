"""Telling a file's type by its content. Its name only says what to do when that is unclear."""

import re
import zlib
from pathlib import Path
from typing import Literal

import filetype
import olefile

from crossfoot.core.errors import RefusedFileError, UnsupportedFileError
from crossfoot.ingest.formats.decoding import decode
from crossfoot.ingest.limits import MAX_FILE_BYTES, check_size

FileType = Literal[
    "pdf", "interchange", "xlsx", "xls", "xml_workbook", "ods", "docx", "html", "mhtml", "csv"
]

LOCKED = "it is locked with a password: save a copy without one"

_HEAD_BYTES = 1 << 16
_NAMES = {  # what a suffix promises
    ".pdf": "a PDF",
    **dict.fromkeys((".xlsx", ".xlsm", ".xltx", ".xltm", ".xls", ".ods", ".fods"), "a workbook"),
    **dict.fromkeys((".docx", ".docm"), "a Word document"),
    **dict.fromkeys((".html", ".htm", ".xhtml", ".mht", ".mhtml"), "a web page"),
    **dict.fromkeys((".csv", ".tsv"), "delimited text"),
    ".jsonl": "an interchange file",
}
_NEUTRAL_SUFFIXES = ("", ".txt", ".text", ".dat", ".tab", ".psv")
_LOCK_FILE_PREFIXES = ("~$", ".~lock.", "._")  # of Office, LibreOffice and macOS
_BARE_XLS = re.compile(rb"\x09[\x00\x02\x04\x08][\x04\x06\x08\x10]\x00")  # Excel 2 to 4
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1c-\x1f]")
_HTML_TAG = re.compile(r"<(?:!doctype\s+html|html|head|body|table)[\s>]", re.IGNORECASE)
_MHTML = re.compile(r"^content-type:\s*multipart/related", re.IGNORECASE | re.MULTILINE)


def detect(path: Path) -> FileType:
    if path.name.startswith(_LOCK_FILE_PREFIXES):
        raise UnsupportedFileError(path.name, "a lock or metadata file, not a document")
    if path.exists() and not path.is_file():
        raise UnsupportedFileError(path.name, "not a regular file")
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    file_type = _by_content(path, head)
    if file_type is not None:
        check_size(path.stat().st_size, MAX_FILE_BYTES, "the file")
        return file_type
    promised = _NAMES.get(_suffix(path))
    if promised is None:
        raise UnsupportedFileError(path.name, "not a type of file that crossfoot reads")
    if not decode(head).text.strip():
        raise RefusedFileError(path.name, "the file is empty")
    raise RefusedFileError(path.name, f"the file is damaged, or is not {promised}")


def _suffix(path: Path) -> str:
    name = path.name.lower()
    suffix = ".jsonl" if name.endswith(".jsonl.gz") else Path(name).suffix
    return "" if suffix[1:2].isdigit() else suffix  # "1609.02907" and "report v1.2" have none


def _by_content(path: Path, head: bytes) -> FileType | None:
    suffix = _suffix(path)
    signature = filetype.archive_match(head.lstrip(b"\xef\xbb\xbf \t\r\n"))
    container = signature.extension if signature else None
    if container == "pdf" or (suffix == ".pdf" and b"%PDF-" in head):
        return "pdf"
    if container == "zip":
        return _zip_type(path)
    if olefile.isOleFile(data=head):
        return _compound_type(path)
    if suffix == ".xls" and _BARE_XLS.match(head):
        return "xls"
    if container == "gz":
        try:
            head = zlib.decompressobj(wbits=31).decompress(head, _HEAD_BYTES)
        except zlib.error:
            return None
        return "interchange" if _is_interchange(path, decode(head).text.strip()) else None
    text = decode(head).text.rstrip("\x00").strip()
    if not text or len(_CONTROL.findall(text)) > len(text) / 100:
        return None
    return _text_type(path, text)


def _text_type(path: Path, text: str) -> FileType | None:
    suffix = _suffix(path)
    if _is_interchange(path, text):
        return "interchange"
    if text.startswith("<"):
        if "<office:spreadsheet" in text or "opendocument.spreadsheet" in text[:8192]:
            return "ods"
        if re.search(r"<(?:\w+:)?Workbook\b[^>]*office:spreadsheet", text):
            return "xml_workbook"
    if suffix not in _NAMES and suffix not in _NEUTRAL_SUFFIXES:
        return None
    if _MHTML.search(text[:2048]):
        return "mhtml"
    if text.startswith("<") and _HTML_TAG.search(text):
        if suffix == ".pdf" and "<table" not in text.lower():
            return None  # the error page of a download that failed
        return "html"
    if suffix in (".html", ".htm", ".xhtml"):
        return "html"
    if suffix in (".csv", ".tsv") or (suffix == ".xls" and "\t" in text):
        return "csv"

    from crossfoot.ingest.formats.delimited import looks_delimited

    return "csv" if looks_delimited(text) else None


def _is_interchange(path: Path, text: str) -> bool:
    if _suffix(path) != ".jsonl":
        first_line = text.partition("\n")[0]
        return text.startswith("{") and all(
            f'"{key}"' in first_line for key in ("source", "tables", "cells")
        )
    lines = text.splitlines()
    if lines and lines[0].startswith("{") and lines[0].endswith("}") and '"tables"' not in text:
        raise UnsupportedFileError(path.name, 'not an interchange file: it has no "tables"')
    return bool(text)


def _zip_type(path: Path) -> FileType | None:
    from zipfile import BadZipFile

    from crossfoot.ingest.formats.archive import Archive

    try:
        with Archive(path) as archive:
            if "mimetype" in archive:
                return "ods" if b"opendocument.spreadsheet" in archive.head("mimetype") else None
            main_part = archive.main_part()
            if main_part is None:
                return "ods" if _suffix(path) == ".ods" and "content.xml" in archive else None
            if main_part.endswith(".bin"):
                raise UnsupportedFileError(path.name, "a binary workbook: save it as XLSX")
            head = archive.head(main_part)
    except (BadZipFile, NotImplementedError, RuntimeError, zlib.error):
        return None
    root = re.search(r"<(?:\w+:)?(workbook|document)[\s>]", decode(head).text)
    if root is None:
        return None
    return "xlsx" if root[1] == "workbook" else "docx"


def _compound_type(path: Path) -> FileType | None:
    """The container of Office's old formats, and of its new ones when they are encrypted."""
    try:
        with olefile.OleFileIO(str(path)) as container:
            streams = {names[0].lower() for names in container.listdir()}
    except Exception:  # olefile raises all kinds on a broken container
        return None
    if "encryptedpackage" in streams and _suffix(path) in (*_NAMES, *_NEUTRAL_SUFFIXES):
        raise RefusedFileError(path.name, LOCKED)
    if "worddocument" in streams:
        error = RefusedFileError if _suffix(path) in _NAMES else UnsupportedFileError
        raise error(path.name, "a Word 97 document: save it as DOCX")
    return "xls" if streams & {"workbook", "book"} else None
