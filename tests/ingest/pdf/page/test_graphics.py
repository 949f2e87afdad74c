"""Rules, shades and drawings as both libraries give them."""

import pytest
from pdf_writer import write_pdf, write_raw_pdf

from crossfoot.ingest.pdf.backends.sources import read_pages


@pytest.fixture(params=["pdfium", "pdfplumber"])
def page_of(request, tmp_path):
    def read(stream):
        return next(read_pages(write_raw_pdf(tmp_path / "a.pdf", stream), None, request.param))

    return read


def level(page):
    return [
        (round(r.x0), round(r.x1), round((r.top + r.bottom) / 2)) for r in page.horizontal_rules
    ]


@pytest.mark.parametrize(
    "stream",
    [
        "100 700 m 300 700 l S",
        "100 699.75 200 .5 re f",
        "100 699.75 200 .5 re B",
        "2 0 0 2 0 0 cm 50 350 m 150 350 l S",
        "q 200 0 0 .5 100 699.75 cm BI /W 1 /H 1 /IM true /BPC 1 ID \0 EI Q",
        " ".join(f"{x} 699.5 2 1 re f" for x in range(100, 299, 3)),
    ],
    ids=["line", "thin rectangle", "outlined", "scaled", "image", "dots"],
)
def test_a_rule_is_found_however_it_is_drawn(page_of, stream):
    page = page_of(stream)
    assert level(page) == [(100, 300, 100)]
    assert not page.vertical_rules + page.shades + page.drawings


@pytest.mark.parametrize(
    "stream", ["100 600 200 100 re S", "100 600 200 100 re 101 601 198 98 re f*"]
)
def test_a_box_is_four_rules(tmp_path, stream):
    page = next(read_pages(write_raw_pdf(tmp_path / "a.pdf", stream), None, "pdfium"))
    assert (len(page.horizontal_rules), len(page.vertical_rules), page.shades) == (2, 2, [])


def test_white_and_unpainted_paths_are_left_out(page_of):
    page = page_of("100 500 200 1 re n 1 1 1 RG 100 700 m 300 700 l S 1 g 0 0 600 400 re f")
    assert not page.horizontal_rules + page.shades


def test_a_white_rule_shows_on_a_shade(page_of):
    page = page_of(".8 g 90 650 300 99 re f 1 1 1 RG 100 700 m 300 700 l S")
    assert (level(page), len(page.shades)) == ([(100, 300, 100)], 1)


def test_padding_in_a_shades_own_colour_is_no_rule(page_of):
    assert page_of(".8 g 100 700 2 12 re f 102 700 90 12 re f").vertical_rules == []


def test_curves_and_slants_are_drawings(page_of):
    page = page_of(
        "100 100 m 150 180 l 160 180 l 200 120 l S 300 300 m 320 400 380 400 400 300 c S"
    )
    assert (len(page.drawings), page.horizontal_rules) == (2, [])


def test_a_rule_is_cut_to_its_clip(tmp_path):
    stream = "100 650 100 100 re W n 0 700 m 600 700 l S 0 100 m 600 100 l S"
    page = next(read_pages(write_raw_pdf(tmp_path / "a.pdf", stream), None, "pdfium"))
    assert level(page) == [(100, 200, 100)]


@pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])
def test_rules_in_a_form_are_placed_on_the_page(tmp_path, backend):
    def draw(canvas):
        canvas.beginForm("rule")
        canvas.line(0, 50, 100, 50)
        canvas.endForm()
        canvas.transform(2, 0, 0, 2, 100, 600)
        canvas.doForm("rule")

    page = next(read_pages(write_pdf(tmp_path / "a.pdf", draw), None, backend))
    assert level(page) == [(100, 300, 100)]
