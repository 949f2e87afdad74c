"""Pictures of a PDF's pages, in the coordinates that the reader gives to cells."""

import io
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import pypdfium2

from crossfoot.core.errors import RefusedFileError
from crossfoot.core.locations import Box
from crossfoot.ingest.pdf.backends.pdfium import PDFIUM_LOCK, _load, _open
from crossfoot.ingest.pdf.page.content import intersection, turn_box

_PIXELS_ACROSS = 1500
_MOST_PIXELS_DOWN = 4000


@dataclass(frozen=True, slots=True)
class Picture:
    """A part of a page, turned clockwise by `turns` quarters."""

    page: int
    box: Box  # on the page as it is displayed
    turns: int
    png: bytes
    width: int
    height: int

    def place(self, box: Box) -> Box | None:
        """Where a box of the page lies, in shares of the picture; None if its middle is outside."""
        left, top, right, bottom = self.box
        xs = [(x - left) / (right - left) for x in box[0::2]]
        ys = [(y - top) / (bottom - top) for y in box[1::2]]
        if not (0 <= sum(xs) / 2 <= 1 and 0 <= sum(ys) / 2 <= 1):
            return None
        return turn_box((xs[0], ys[0], xs[1], ys[1]), self.turns, 1, 1)


def render(
    path: Path, number: int, part: Box | None = None, turns: int = 0, password: str | None = None
) -> Picture:
    """The page `number`, from 1, or a part of it. Raises RefusedFileError if it can't be drawn."""
    with PDFIUM_LOCK, closing(_open(path, password)) as pdf:
        try:
            with closing(_load(pdf, number - 1)) as page:
                return draw(page, number, part, turns)
        except (pypdfium2.PdfiumError, ValueError) as error:
            raise RefusedFileError(path.name, f"page {number} can't be drawn") from error


def draw(
    page: pypdfium2.PdfPage, number: int, part: Box | None, turns: int, most_scale: float = 4
) -> Picture:
    """`most_scale` is in pixels to a point. Raises ValueError for a part that is off the page."""
    width, height = page.get_size()
    box = intersection((0, 0, width, height), part)
    left, top, right, bottom = turn_box(box, turns, width, height)
    if right - left < 1 or bottom - top < 1:
        raise ValueError("the part lies off the page")
    if turns % 2:
        width, height = height, width
    scale = min(_PIXELS_ACROSS / (right - left), _MOST_PIXELS_DOWN / (bottom - top), most_scale)
    crop = (left, height - bottom, width - right, top)
    with closing(page.render(scale=scale, rotation=90 * turns, crop=crop)) as bitmap:
        png = io.BytesIO()
        bitmap.to_pil().save(png, "PNG", compress_level=1)
        return Picture(number, box, turns, png.getvalue(), bitmap.width, bitmap.height)
