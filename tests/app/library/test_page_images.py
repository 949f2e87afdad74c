"""One figure is printed in red, so the pixels say where a mark has to lie."""

import hashlib
import io
from dataclasses import replace

import numpy as np
import pytest
from pdf_writer import SALES, draw_table, write_pdf
from PIL import Image
from sample_files import interchange_line, write

import crossfoot
from crossfoot.core.display.excerpts import pages_of
from crossfoot.core.errors import LockedError, NoImageError
from crossfoot.library.page_images import Original

RED = "290"
LONG = [SALES[0], *([f"Shop {it}", f"{1000 + it:,}", f"{2000 + it:,}"] for it in range(70))]


def printing(rows=SALES, red=RED, y=700):
    def draw(canvas):
        draw_table(canvas, [[*row[:2], "" if row[2] == red else row[2]] for row in rows], y)
        canvas.setFillColorRGB(1, 0, 0)
        draw_table(canvas, [["", "", red if row[2] == red else ""] for row in rows], y)

    return draw


def read(path, password=None):
    (document,) = crossfoot.extract(path, tables_only=True, password=password)
    (table,) = document.tables
    return Original(path.name, path, hashlib.sha256(path.read_bytes()).hexdigest()), table


def cell_of(table, text):
    return next(cell for cell in table.cells if cell.text == text)


def red_box(picture):
    """In shares of the picture."""
    red, green, _ = np.asarray(Image.open(io.BytesIO(picture.png)).convert("RGB")).T.astype(int)
    xs, ys = np.nonzero(red - green > 150)
    size = np.array([picture.width, picture.height] * 2)
    return np.array([xs.min(), ys.min(), xs.max(), ys.max()]) / size


def assert_marks_the_red_figure(picture, cell):
    size = np.array([picture.width, picture.height] * 2)
    mark, ink = np.array(picture.place(cell.bbox)) * size, red_box(picture) * size
    assert ink[2] - ink[0] > ink[3] - ink[1], "it is upright"
    assert abs(mark - ink).max() < 0.6 * (ink[3] - ink[1])


@pytest.mark.parametrize("cropped", [False, True])
@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_marks_lie_on_their_figures_and_the_table_is_upright(tmp_path, rotation, cropped):
    def draw(canvas):
        canvas.setPageRotation(rotation)
        canvas.setCropBox((40, 130, 520, 590) if cropped else None)
        printing(y=540)(canvas)

    original, table = read(write_pdf(tmp_path / "a.pdf", draw))
    cell = cell_of(table, RED)
    pictures = [
        original.whole_page(table, 1),
        original.around_table(table, 1),
        *original.crops(table, [cell.ref]),
    ]
    assert len(pictures) == 3
    for picture in pictures:
        assert_marks_the_red_figure(picture, cell)
        label = picture.place(cell_of(table, "South").bbox)
        assert label[2] < red_box(picture)[0], "its label is on its left"


def test_a_crop_on_a_later_page_comes_under_the_first_pages_headers(tmp_path):
    pages = printing(LONG[:46], y=740), printing(LONG[46:], red="2,060", y=740)
    original, table = read(write_pdf(tmp_path / "a.pdf", *pages))
    cell = cell_of(table, "2,060")
    headers, rows = original.crops(table, [cell.ref])
    assert (headers.page, rows.page) == (1, 2)
    assert_marks_the_red_figure(rows, cell)

    def labels_in(picture):
        on_its_page = (it for it in table.cells if (it.page or 1) == picture.page)
        return [it.text for it in on_its_page if it.column == 0 and picture.place(it.bbox)]

    assert labels_in(headers) == ["Region"]
    assert labels_in(rows) == ["Shop 59", "Shop 60", "Shop 61"]


@pytest.mark.parametrize(
    ("mishap", "said"),
    [
        (lambda path: path.rename(path.with_name("b.pdf")), "is no longer at"),
        (lambda path: write_pdf(path, printing(LONG[:9])), "has changed"),
    ],
)
def test_a_file_that_moved_or_changed_is_not_shown_even_from_the_cache(tmp_path, mishap, said):
    original, table = read(write_pdf(tmp_path / "a.pdf", printing()))
    original.whole_page(table, 1)
    mishap(original.path)
    with pytest.raises(NoImageError, match=f"a.pdf can't be shown: the file {said}"):
        original.whole_page(table, 1)


def test_a_locked_file_is_shown_with_its_password_alone(tmp_path):
    original, table = read(write_pdf(tmp_path / "a.pdf", printing(), encrypt="sesame"), "sesame")
    picture = replace(original, password="sesame").whole_page(table, 1)
    assert_marks_the_red_figure(picture, cell_of(table, RED))
    for password, said in ((None, "it is locked"), ("barley", "doesn't open it")):
        with pytest.raises(LockedError, match=said):
            replace(original, password=password).whole_page(table, 1)


def test_an_extract_of_a_pdf_has_no_pages_to_show(tmp_path):
    original, table = read(write(tmp_path / "a.jsonl", interchange_line("a.pdf", SALES)))
    assert pages_of(table) == []
    with pytest.raises(NoImageError, match=r"a\.jsonl is no PDF"):
        original.check_opens()
