"""A PDF with a mark on each figure that was checked, and a summary after its last page."""

import hashlib
import io
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import BinaryIO

import pikepdf
import pypdfium2
from pikepdf import Array, Dictionary, Name, Object, Pdf

from crossfoot.core.documents import Document
from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.core.grouping import group_by
from crossfoot.core.outputs import DATE_OF_ORIGINAL
from crossfoot.exports.explanations import Flag, flags_of
from crossfoot.exports.pdf.annotations import annotation_for, annotations_of
from crossfoot.exports.pdf.conformance import withdraw_claims
from crossfoot.exports.pdf.excerpts import excerpt
from crossfoot.exports.pdf.marks import Mark, Underlining, marks_of
from crossfoot.exports.pdf.reviews import Reviews, comments_on, move_comments
from crossfoot.exports.pdf.summary import PAGE_LINK, summary_pages
from crossfoot.ingest.dates import saved_date, stated_date
from crossfoot.ingest.pdf.backends.pdfium import PDFIUM_LOCK
from crossfoot.ingest.pdf.backends.refusals import locked

_IS_SUMMARY = Name("/CrossfootSummary")
_BOOKMARK = "Footing summary"
_DAMAGED = "the PDF is too damaged to be marked up; a workbook can still be exported"
_SIGNED = "The digital signature is valid on the original only, not on the marked-up copy."


def write_marked_pdf(
    document: Document, original: Path, stream: BinaryIO, password: str | None = None
) -> list[str]:
    """Gives any remarks for the user. A locked PDF stays locked, with the same passwords."""
    content = _read_original(document, original)
    try:
        with _open(content, original, password) as pdf:
            if len(pdf.pages) != (document.page_count or len(pdf.pages)):
                raise RefusedFileError(original.name, _DAMAGED)
            document, comments = _without_earlier_summary(pdf, document)
            flags = flags_of([document])
            marks = list(marks_of(document, flags))
            _add_marks(pdf, marks)
            date = stated_date(original, password) or saved_date(original)
            pdf.Root[DATE_OF_ORIGINAL] = date.isoformat()
            remarks = [_SIGNED] if _is_signed(pdf) else []
            if standards := withdraw_claims(pdf):
                remarks.append(f"Only the original claims to meet {' and '.join(standards)}.")
            pages = {mark.page for mark in marks if isinstance(mark, Mark)}
            with Pdf.open(io.BytesIO(_summary(pdf, document, flags, pages, remarks))) as summary:
                _append(pdf, summary, comments)
                pdf.save(
                    stream,
                    encryption=pdf.is_encrypted,
                    object_stream_mode=pikepdf.ObjectStreamMode.generate,
                    fix_metadata_version=False,
                )
            return [f"{original.name}: {remark}" for remark in remarks]
    except (pikepdf.PdfError, pypdfium2.PdfiumError) as error:
        raise RefusedFileError(original.name, _DAMAGED) from error


def _read_original(document: Document, original: Path) -> bytes:
    try:
        content = original.read_bytes()
    except OSError as error:
        raise RefusedFileError(str(original), f"can't be read: {error.strerror}") from error
    if b"%PDF-" not in content[:1024]:
        raise UsageError(f"{original.name} is no PDF, so it can't be marked up. Export a workbook.")
    if document.sha256 not in ("", hashlib.sha256(content).hexdigest()):
        raise RefusedFileError(original.name, "the file has changed since it was read")
    return content


def _open(content: bytes, original: Path, password: str | None) -> Pdf:
    for attempt in dict.fromkeys((password or "", "")):
        try:
            return Pdf.open(io.BytesIO(content), password=attempt)
        except pikepdf.PasswordError:
            continue
    raise locked(original, password)


def _without_earlier_summary(pdf: Pdf, document: Document) -> tuple[Document, list[list[Object]]]:
    """With what reviewers had put on each of its pages."""
    comments: list[list[Object]] = []
    while len(pdf.pages) > 1 and _IS_SUMMARY in pdf.pages[-1].obj:
        comments.insert(0, comments_on(pdf.pages[-1]))
        del pdf.pages[-1]
    if not comments:
        return document, comments
    count = len(pdf.pages)
    tables = [table for table in document.tables if (table.page or 0) <= count]
    return replace(document, tables=tables, page_count=count), comments


def _add_marks(pdf: Pdf, marks: list[Mark | Underlining]) -> None:
    by_page, reviews = group_by(marks, lambda mark: mark.page), Reviews(pdf)
    for number, page in enumerate(pdf.pages, 1):
        reviews.replace_marks(page, [annotation_for(it, pdf, page) for it in by_page[number]])


def _summary(
    pdf: Pdf, document: Document, flags: list[Flag], pages: set[int], remarks: list[str]
) -> bytes:
    if not flags:
        return summary_pages(document, flags, pages, remarks, lambda flag: None)
    marked = io.BytesIO()
    pdf.save(marked, fix_metadata_version=False, compress_streams=False)
    with PDFIUM_LOCK, closing(pypdfium2.PdfDocument(marked.getvalue())) as rendered:
        return summary_pages(document, flags, pages, remarks, partial(excerpt, rendered))


def _append(pdf: Pdf, summary: Pdf, comments: list[list[Object]]) -> None:
    """After the last page, so that every page keeps its number."""
    first = len(pdf.pages)
    pdf.pages.extend(summary.pages)
    for page in pdf.pages[first:]:
        page.obj[_IS_SUMMARY] = True
        for link in annotations_of(page):
            number = int(str(link.A.URI).removeprefix(PAGE_LINK))
            link.Dest = Array([pdf.pages[number - 1].obj, Name.Fit])
            del link.A
    move_comments(comments, pdf.pages[first:])
    with pdf.open_outline() as outline:
        outline.root[:] = [item for item in outline.root if item.title != _BOOKMARK]
        outline.root.insert(0, pikepdf.OutlineItem(_BOOKMARK, first))
    pdf.Root.CrossfootChecksum = True  # If the checksum is gone, another program has saved it.
    pdf.Root.OpenAction = Array([pdf.pages[first].obj, Name.Fit])


def _is_signed(pdf: Pdf) -> bool:
    form = pdf.Root.get(Name.AcroForm)
    return isinstance(form, Dictionary) and bool(int(form.get(Name.SigFlags, 0)) & 1)
