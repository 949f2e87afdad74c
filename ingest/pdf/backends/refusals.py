"""Why a PDF is refused, in the same words whichever library found out."""

from collections import Counter
from pathlib import Path

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError

PAGE_LIMIT = 20_000


class DamagedFileError(RefusedFileError):
    """One library can't open the file. The other still might."""

    def __init__(self, path: Path) -> None:
        super().__init__(path.name, "the PDF is damaged or cut short, and can't be opened")


def locked(path: Path, password: str | None) -> RefusedFileError:
    if password:
        return RefusedFileError(path.name, "the password doesn't open this PDF")
    return RefusedFileError(path.name, "the PDF is locked; give its password with --password")


def check_page_count(path: Path, count: int) -> None:
    if count == 0:
        raise DamagedFileError(path)
    if count > PAGE_LIMIT:
        cause = f"the PDF has {count:,} pages, over the limit of {PAGE_LIMIT:,}; split it"
        raise RefusedFileError(path.name, cause)


_REASONS = {"scanned": "scanned", "undecodable text": "with undecodable text", "damaged": "damaged"}


def check_something_was_read(document: Document, has_text: bool, has_marks: bool) -> None:
    """ "No tables found" would be a false answer about a file of which nothing could be read."""
    if has_text:
        return
    reasons = Counter(page.reason for page in document.unread_pages)
    if reasons:
        counts = ", ".join(f"{count} {_REASONS[reason]}" for reason, count in reasons.items())
        advice = "" if set(reasons) == {"damaged"} else "; run it through OCR first"
        cause = f"no page of the PDF can be read ({counts}){advice}"
    elif has_marks:
        cause = "the PDF is empty of text: its pages hold only pictures or lines"
    else:
        cause = "the PDF is empty: every page is blank"
    raise RefusedFileError(document.source, cause)
