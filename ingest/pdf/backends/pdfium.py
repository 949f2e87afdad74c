"""The first reader: pages through pypdfium2."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2
import pypdfium2.raw as raw

from crossfoot.core.errors import RefusedFileError
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.pdfium_calls import Matrix, handle_of
from crossfoot.ingest.pdf.backends.pdfium_objects import ObjectReader
from crossfoot.ingest.pdf.backends.pdfium_text import TextReader
from crossfoot.ingest.pdf.backends.refusals import DamagedFileError, check_page_count, locked
from crossfoot.ingest.pdf.page.characters import is_wide
from crossfoot.ingest.pdf.page.compose import DAMAGED, SCANNED, compose
from crossfoot.ingest.pdf.page.content import Content, turn_size
from crossfoot.ingest.pdf.page.elements import Page
from crossfoot.ingest.pdf.page.pictures import SCALE, large_pictures, shows_table

PDFIUM_LOCK = threading.RLock()
"""pdfium may be used by one thread at a time, even on different files."""

_MOST_PICTURES = 6  # looked at on one page
_MOST_PIXELS = 1500  # along a picture's longer side


def count_pages(path: Path, password: str | None) -> int:
    with _opened(path, password) as pdf, PDFIUM_LOCK:
        return len(pdf)


def page_labels(path: Path, password: str | None) -> list[str]:
    with _opened(path, password) as pdf, PDFIUM_LOCK:
        try:
            return [pdf.get_page_label(index) for index in range(len(pdf))]
        except UnicodeDecodeError:  # Labels are no reason to refuse a file.
            return []


def read_pages(path: Path, password: str | None, indices: range) -> Iterator[Page]:
    """One page at a time. One that can't be loaded comes as an empty page, marked as unread."""
    with _opened(path, password) as pdf:
        for index in indices:
            with PDFIUM_LOCK:
                page = _read_page(pdf, index)
            yield page


@contextmanager
def _opened(path: Path, password: str | None) -> Iterator[pypdfium2.PdfDocument]:
    with PDFIUM_LOCK:
        pdf = _open(path, password)
        count = len(pdf)
    try:
        check_page_count(path, count)
        yield pdf
    finally:
        with PDFIUM_LOCK:
            pdf.close()


def _open(path: Path, password: str | None) -> pypdfium2.PdfDocument:
    # One password may be given for a whole folder, in which other files need none.
    for attempt in dict.fromkeys((password or None, None)):
        try:
            return pypdfium2.PdfDocument(path, password=attempt)
        except pypdfium2.PdfiumError as error:
            if error.err_code == raw.FPDF_ERR_SECURITY:
                cause = "the PDF is locked by a certificate or a plug-in, not by a password"
                raise RefusedFileError(path.name, cause) from error
            if error.err_code != raw.FPDF_ERR_PASSWORD:
                raise DamagedFileError(path) from error
    raise locked(path, password)


def _read_page(pdf: pypdfium2.PdfDocument, index: int) -> Page:
    content = _read_content(pdf, index)
    page = compose(content) if content else Page(index + 1, 0, 0, unread=DAMAGED)
    if page.unread == SCANNED and _is_photograph(pdf, index):
        page.unread = None
    if content and not page.unread:
        page.may_lack_signs = _has_undrawn_sign(content)
        pictures = large_pictures(content, page)[:_MOST_PICTURES]
        page.pictured_table = any(shows_table(_pixels(pdf, index, box)) for box in pictures)
    return page


def _has_undrawn_sign(content: Content) -> bool:
    """Whether one full-width character is missing before a figure, as the minus `△` may be."""
    figures = [piece for piece in content.pieces if content.undrawn and piece.text[:1].isdigit()]
    return any(
        abs(it.baseline - y) < 1 and 0.7 < (it.x0 - x) / it.style.size < 1.7
        for x, y in content.undrawn
        for it in figures
    )


def _pixels(pdf: pypdfium2.PdfDocument, index: int, box: Box) -> list[bytes]:
    """The rows of a part of the page, in grey."""
    with closing(pdf[index]) as page:
        width, height = page.get_size()
        crop = (box[0], height - box[3], width - box[2], box[1])
        scale = min(SCALE, _MOST_PIXELS / max(box[2] - box[0], box[3] - box[1]))
        try:
            return _grey_rows(page, scale, crop)
        except ValueError:  # the crop leaves less than a pixel
            return []


def _grey_rows(page: pypdfium2.PdfPage, scale: float, crop: Box = (0, 0, 0, 0)) -> list[bytes]:
    with closing(page.render(scale=scale, crop=crop, grayscale=True)) as bitmap:
        pixels = bytes(bitmap.buffer)
        return [pixels[at : at + bitmap.width] for at in range(0, len(pixels), bitmap.stride)]


def _is_photograph(pdf: pypdfium2.PdfDocument, index: int) -> bool:
    """Writing stands on a ground: most of its page is light, or of one tone."""
    with closing(pdf[index]) as page:
        rows = _grey_rows(page, 48 / max(page.get_size()))
    tones = Counter(tone // 16 for row in rows for tone in row)
    light = sum(count for tone, count in tones.items() if tone >= 8)
    ground = max(tones[tone] + tones[tone + 1] for tone in range(15))
    return light < 0.65 * tones.total() and ground < 0.55 * tones.total()


def _read_content(pdf: pypdfium2.PdfDocument, index: int) -> Content | None:
    try:
        with closing(_load(pdf, index)) as page, closing(page.get_textpage()) as text_page:
            crop, rotation = page.get_bbox(), page.get_rotation() // 90
            size = turn_size(rotation, crop[2] - crop[0], crop[3] - crop[1])
            content = Content(index + 1, *size)
            text = TextReader(handle_of(text_page.raw), text_page.count_chars(), crop, rotation)
            objects = ObjectReader(content, _view(crop, rotation), set(text.owners))
            objects.read(handle_of(page.raw))
            content.pieces = list(text.pieces(objects.text_clip, objects.overprints()))
            if any(is_wide(piece.text[0]) for piece in content.pieces):
                content.undrawn = objects.undrawn()
            return content
    except pypdfium2.PdfiumError:
        return None


def _load(pdf: pypdfium2.PdfDocument, index: int) -> pypdfium2.PdfPage:
    """The page, with what was typed into its form fields made part of it, in memory only."""
    page = pdf[index]
    if pdf.get_formtype() != raw.FORMTYPE_NONE and _has_fields(page):
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        page.close()
        return pdf[index]
    return page


def _has_fields(page: pypdfium2.PdfPage) -> bool:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        subtype = raw.FPDFAnnot_GetSubtype(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
        if subtype == raw.FPDF_ANNOT_WIDGET:
            return True
    return False


def _view(crop: Box, rotation: int) -> Matrix:
    """From the page's own space to the page as displayed."""
    left, bottom, right, top = crop
    return (
        (1, 0, 0, -1, -left, top),
        (0, 1, 1, 0, -bottom, -left),
        (-1, 0, 0, 1, right, -bottom),
        (0, -1, -1, 0, top, right),
    )[rotation]
