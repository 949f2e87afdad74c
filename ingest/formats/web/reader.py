"""The reader of web pages. It parses as a browser does, but runs no script and fetches nothing."""

import re
from pathlib import Path

from selectolax.lexbor import LexborHTMLParser

from crossfoot.core.documents import Document
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.formats.decoding import decode, read_text_bytes
from crossfoot.ingest.formats.grids.flow import flow_document
from crossfoot.ingest.formats.grids.raw import clean
from crossfoot.ingest.formats.web.nesting import check_depth
from crossfoot.ingest.formats.web.walker import Walker
from crossfoot.ingest.limits import CellBudget

_SELF_CLOSED = re.compile(r"<(?!br\b|hr\b)([\w:.-]+)((?:\s[^<>]*)?)/>", re.IGNORECASE)
_EDGAR_ENVELOPE = re.compile(r"<DOCUMENT>\s*<TYPE>.{0,1000}?<TEXT>", re.DOTALL)
_TABLE_MARK = re.compile(r"<(/?table|/body|/html)\b", re.IGNORECASE)
_HEAD_BYTES = 8192


def read_html(path: Path) -> Document:
    return _document(path.name, *decode(read_text_bytes(path), web_page=True))


def read_mhtml(path: Path) -> Document:
    """A page, or the sheets of a workbook, saved as one file."""
    from email import message_from_bytes

    message = message_from_bytes(read_text_bytes(path))
    parts = [
        part for part in message.walk() if part.get_content_type() in ("text/html", "text/css")
    ]
    texts = []
    warnings: list[ReadWarning] = []
    for part in parts:
        payload = part.get_payload(decode=True)
        assert isinstance(payload, bytes)
        text, doubts = decode(payload, web_page=True)
        if part.get_content_subtype() == "css":
            texts.append(f"<style>{text}</style>")
        elif "<frameset" not in text:
            texts.append(text)
            warnings = warnings or doubts
    return _document(path.name, "\n".join(texts), warnings)


def _document(source: str, text: str, warnings: list[ReadWarning]) -> Document:
    CellBudget().check(sum(map(text.count, ("<td", "<TD", "<th", "<TH"))))
    text = _EDGAR_ENVELOPE.sub("", text)
    if "/1999/xhtml" in text[:_HEAD_BYTES] or text.lstrip().startswith("<?xml"):
        text = _SELF_CLOSED.sub(r"<\1\2></\1>", text)  # as HTML, `<title/>` would swallow the page
    check_depth(text)
    page = LexborHTMLParser(text)
    walker = Walker(page)
    blocks = walker.blocks(page.root) if page.root else []
    title = page.css_first("title:not(svg title)")
    document = flow_document(source, blocks, clean(title.text()) if title else None)
    document.warnings += warnings
    if _ends_inside_a_table(text):
        message = "the page ends inside a table, so it may have been cut short"
        document.warnings.append(ReadWarning(message, "unread"))
    if hidden := walker.hidden_rows:
        message = f"table rows with figures that the page hides were not read: {hidden:,}"
        document.warnings.append(ReadWarning(message, "unread"))
    return document


def _ends_inside_a_table(text: str) -> bool:
    marks = _TABLE_MARK.findall(text)
    return bool(marks) and marks[-1].lower() == "table"
