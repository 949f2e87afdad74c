"""Pictures on a page of text."""

import pypdfium2
import pytest
from pdf_writer import draw_table, write_pdf
from reportlab.lib.utils import ImageReader

from crossfoot.ingest.pdf.reader import read_pdf


def ruled_table(canvas):
    draw_table(canvas)
    canvas.grid([68, 240, 320, 390], [711 - 15 * row for row in range(6)])


def chart(canvas):
    for number in range(5):
        canvas.drawString(72, 700 - 15 * number, f"{5 - number}0")
        canvas.rect(120 + 50 * number, 640, 20, 12 * number + 10, fill=1)


def prose(canvas, y=700):
    for number in range(5):
        canvas.drawString(72, y - 15 * number, "Sales rose in every region, " * 2 + "as planned.")


@pytest.mark.parametrize(
    ("draw", "warned"), [(draw_table, True), (ruled_table, True), (chart, False), (prose, False)]
)
def test_only_a_picture_of_a_table_is_reported(tmp_path, draw, warned):
    with pypdfium2.PdfDocument(write_pdf(tmp_path / "source.pdf", draw)) as source:
        picture = source[0].render(scale=3, crop=(60, 625, 200, 80)).to_pil().copy()

    def report(canvas):
        prose(canvas)
        canvas.drawImage(ImageReader(picture), 72, 400, 340, 95)

    warnings = read_pdf(write_pdf(tmp_path / "report.pdf", report)).warnings
    assert warnings == ["a picture that may be a table was not read on page 1"] * warned
