"""A picture of a PDF's page, with what the reader made of it drawn on top."""

import hashlib
import io
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont
from PIL.PngImagePlugin import PngInfo

from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.errors import UsageError
from crossfoot.core.files import reporting_write_errors
from crossfoot.core.locations import Box, enclosing
from crossfoot.core.outputs import check_replaceable, writing
from crossfoot.ingest.formats.file_types import detect
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.pdf.backends.rendering import Picture, render
from crossfoot.ingest.pdf.backends.sources import Source
from crossfoot.ingest.pdf.inspection import PageReading, inspect_page
from crossfoot.ingest.reading import completed, refusing
from crossfoot.output.terminal import counted

_TABLE, _HEADER, _NUMBER, _TEXT = "#0050dc", "#9628c8", "#009646", "#787878"
_DOUBT, _LEFT_OUT = "#ff8c00", "#dc1e1e"
_KEY = {
    "table and columns": _TABLE,
    "header": _HEADER,
    "number": _NUMBER,
    "other text": _TEXT,
    "in doubt": _DOUBT,
    "left out": _LEFT_OUT,
}
_TINT = "30"  # an opacity, as the last two digits of a colour
_LETTER_SIZE = 18  # pixels
_MARGIN = 2 * _LETTER_SIZE  # above the page, for the key


def draw_page(
    path: Path, number: int, output: Path, options: ReadOptions, force: bool = False
) -> list[str]:
    """Writes the picture of page `number`, from 1. Returns it in words, a line to a region."""
    if output.suffix.lower() != ".png":
        raise UsageError(f"{output}: a drawing is a PNG file, F.png.")
    if output.exists() and path.exists() and output.samefile(path):
        raise UsageError(f"{output} is the input; choose another file for the drawing.")
    check_replaceable(output, "a drawing", _is_our_drawing, force)
    with refusing(path):
        if detect(path) != "pdf":
            raise UsageError(f"{path.name} is no PDF, so it has no pages to draw.")
        reading = inspect_page(Source(path, options), number)
    completed(Document(path.name, reading.tables), blind=False)
    canvas = _Canvas(render(path, number, turns=reading.turns, password=options.password))
    lines = _draw(reading, canvas)
    texts = PngInfo()
    texts.add_text("crossfoot", _checksum(canvas.image))
    with reporting_write_errors(output), writing(output) as stream:
        canvas.image.save(stream, "PNG", pnginfo=texts)
    return lines


def _checksum(image: Image.Image) -> str:
    """Of the pixels, since a program that edits a picture may keep its texts."""
    return hashlib.sha256(image.tobytes()).hexdigest()


def _is_our_drawing(path: Path) -> bool:
    with Image.open(path, formats=["PNG"]) as image:
        return "crossfoot" in image.info and image.info["crossfoot"] == _checksum(image)


def _draw(reading: PageReading, canvas: "_Canvas") -> list[str]:
    lines = [f"The page is unread: {reading.unread}."] if reading.unread else []
    for border in reading.borders:
        canvas.outline(border, _TABLE)
    for number, table in enumerate(reading.tables, 1):
        for cell in table.cells:
            canvas.outline(cell.bbox, _colour_of(cell, table), tinted=True)
        if header := [it.bbox for it in table.cells if it.bbox and it.row < table.header_rows]:
            canvas.outline(enclosing(header), _HEADER, width=2)
        canvas.outline(table.bbox, _TABLE, width=3, name=f"Table {number}")
        size = f"{counted(table.row_count, 'row')}, {counted(table.column_count, 'column')}"
        lines.append(f"Table {number}: {size}, {counted(table.header_rows, 'header row')}")
        lines += [f"  {warning}" for warning in table.warnings]
    for number, (box, reason) in enumerate(reading.left_out, 1):
        lines.append(f"Left out {number}: {reason}")
        canvas.outline(box, _LEFT_OUT, width=2, name=lines[-1], name_below=True)
    return lines or ["Nothing on the page looks like a table."]


def _colour_of(cell: Cell, table: Table) -> str:
    if cell.confidence < 1:
        return _DOUBT
    return _HEADER if table.is_header(cell) else _NUMBER if cell.number else _TEXT


class _Canvas:
    """The page under a key to the colours. Its methods take boxes of the page as displayed."""

    def __init__(self, picture: Picture) -> None:
        self.image = Image.new("RGB", (picture.width, picture.height + _MARGIN), "white")
        self.image.paste(Image.open(io.BytesIO(picture.png)), (0, _MARGIN))
        self._picture = picture
        self._pen = ImageDraw.Draw(self.image, "RGBA")
        self._font = ImageFont.load_default(_LETTER_SIZE)
        x = _LETTER_SIZE / 2
        for name, colour in _KEY.items():
            x = self._tag(x, _LETTER_SIZE / 2, name, colour) + _LETTER_SIZE

    def outline(
        self,
        box: Box | None,
        colour: str,
        *,
        width: int = 1,
        tinted: bool = False,
        name: str = "",
        name_below: bool = False,
    ) -> None:
        if not (shares := box and self._picture.place(box)):
            return
        x0, x1 = sorted(share * self._picture.width for share in shares[0::2])
        top, bottom = sorted(share * self._picture.height + _MARGIN for share in shares[1::2])
        room = width - 1  # so that a thick line covers no text
        fill = colour + _TINT if tinted else None
        self._pen.rectangle((x0 - room, top - room, x1 + room, bottom + room), fill, colour, width)
        if name:
            y = bottom + width if name_below else top - width - _LETTER_SIZE
            self._tag(x0, y, name, colour)

    def _tag(self, x: float, y: float, text: str, colour: str) -> float:
        """Writes white on a colour, and returns where that ends."""
        end = x + self._pen.textlength(f" {text} ", self._font)
        self._pen.rectangle((x, y, end, y + _LETTER_SIZE + 2), colour + "d0")
        self._pen.text((x, y), f" {text}", "white", self._font)
        return end
