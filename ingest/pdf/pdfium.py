"""Pages through pypdfium2."""

import ctypes
from collections.abc import Iterator
from pathlib import Path

import pypdfium2
import pypdfium2.raw as raw

from crossfoot.ingest.pdf.page import Page, Rule, Word


def read_pages(path: Path, password: str | None = None) -> Iterator[Page]:
    with pypdfium2.PdfDocument(path, password=password) as pdf:
        for index in range(len(pdf)):
            source = pdf[index]
            left, bottom, right, top = source.get_bbox()
            view = pypdfium2.PdfMatrix(1, 0, 0, -1, -left, top)
            width, height = right - left, top - bottom
            for _ in range(source.get_rotation() // 90):
                view = view.multiply(pypdfium2.PdfMatrix(0, 1, -1, 0, height, 0))
                width, height = height, width
            page = Page(index + 1, width, height)
            _add_words(page, source.get_textpage(), view)
            _add_rules(page, source, view)
            source.close()
            yield page


def _add_words(page: Page, text: pypdfium2.PdfTextPage, view: pypdfium2.PdfMatrix) -> None:
    x, y, matrix = ctypes.c_double(), ctypes.c_double(), raw.FS_MATRIX()
    name = ctypes.create_string_buffer(200)
    word = None
    for index in range(text.count_chars()):
        char = chr(raw.FPDFText_GetUnicode(text, index)).replace("\x02", "-")
        if char.isspace():
            word = None
            continue
        x0, _, x1, _ = view.on_rect(*text.get_charbox(index, loose=True))
        if word and abs(x0 - word.x1) < 0.25 * word.size:
            word.text += char
            word.x1 = x1
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetFontInfo(text, index, name, 200, None)
        size = raw.FPDFText_GetFontSize(text, index) * abs(complex(matrix.c, matrix.d))
        base = view.on_point(x.value, y.value)[1]
        word = Word(char, x0, base - 0.8 * size, x1, base + 0.2 * size, size, b"Bold" in name.value)
        page.words.append(word)


def _add_rules(page: Page, source: pypdfium2.PdfPage, view: pypdfium2.PdfMatrix) -> None:
    for path in source.get_objects([raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        box = Rule(*view.on_rect(*path.get_bounds()))
        width, height = box.x1 - box.x0, box.bottom - box.top
        if min(width, height) > 3:
            page.shades.append(box)
        else:
            (page.horizontal_rules if width > height else page.vertical_rules).append(box)
