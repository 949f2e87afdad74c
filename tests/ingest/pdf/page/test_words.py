"""Words as both libraries give them."""

import pytest
from pdf_writer import write_pdf, write_raw_pdf
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont

from crossfoot.ingest.pdf.backends.sources import read_pages
from crossfoot.ingest.pdf.page.characters import decode
from crossfoot.ingest.pdf.page.content import Piece, Style
from crossfoot.ingest.pdf.page.fonts import describe_font


@pytest.fixture(params=["pdfium", "pdfplumber"])
def words_of(request, tmp_path):
    """The words of a page, given as a content stream or as a function that draws it."""

    def read(drawn, **options):
        path = tmp_path / "page.pdf"
        if isinstance(drawn, str):
            write_raw_pdf(path, f"BT /F 10 Tf 100 700 Td {drawn} ET", **options)
        else:
            write_pdf(path, drawn)
        return next(read_pages(path, None, request.param)).words

    return read


def texts(words):
    return [word.text for word in words]


def test_a_word_has_its_place_from_the_top_left(words_of):
    (word,) = words_of("(1204) Tj")
    assert (word.x0, word.top, word.x1, word.bottom, word.size) == pytest.approx(
        (100, 92, 122.24, 102, 10), abs=0.1
    )


@pytest.mark.parametrize(
    ("stream", "expected"),
    [
        ("(Net sales) Tj", ["Net", "sales"]),
        ("[(a)-250(cat)-250(I)-250(saw)] TJ", ["a", "cat", "I", "saw"]),
        ("[(T)80(o)-60(tal)] TJ", ["Total"]),
        ("(1) Tj 5.56 0 Td (2) Tj 5.56 0 Td (3) Tj", ["123"]),
        ("40 Tc (12) Tj", ["1", "2"]),
        ("2.2 Tc (TOTAL ASSETS) Tj", ["TOTAL", "ASSETS"]),
        ("[(1 )278(,204)] TJ", ["1,204"]),
        (r"(pro\256t) Tj", ["profit"]),
        (r"[(Jos)-111(\302)444(e)] TJ", ["José"]),
        ("(F) Tj /F 7 Tf 6.2 -2 Td (1) Tj", ["F1"]),
    ],
)
def test_characters_make_the_words_that_a_reader_sees(words_of, stream, expected):
    assert texts(words_of(stream)) == expected


@pytest.mark.parametrize("mark", ["/F 6 Tf 4 Ts (2) Tj", "/F 6 Tf 16.7 4 Td (2) Tj"])
def test_a_footnote_mark_is_a_raised_word_of_its_own(words_of, mark):
    figure, note = words_of(f"(310) Tj {mark}")
    assert (figure.text, figure.raised) == ("310", False)
    assert (note.text, note.raised, note.space_before) == ("2", True, False)


def test_a_mark_drawn_after_the_rest_is_still_raised(words_of):
    words = words_of("(310) Tj 0 -30 Td (86) Tj /F 6 Tf 17 34 Td (a) Tj")
    assert [word.text for word in words if word.raised] == ["a"]


@pytest.mark.parametrize(
    "stream",
    [
        "(Total) Tj 0.3 0 Td (Total) Tj",
        "(Total) Tj 0.3 0 Td (Total) Tj 0 0.3 Td (Total) Tj",
        "(T) Tj .3 0 Td (T) Tj 5.81 0 Td (o) Tj .3 0 Td (o) Tj 5.26 0 Td (tal) Tj .3 0 Td (tal) Tj",
    ],
)
def test_double_printing_is_read_once_and_is_bold(words_of, stream):
    words = words_of(f"{stream} 0 -20 Td (1100) Tj")
    assert [(word.text, word.bold) for word in words] == [("Total", True), ("1100", False)]


def test_filled_and_stroked_text_is_bold(tmp_path):
    path = write_raw_pdf(tmp_path / "a.pdf", "BT /F 10 Tf 9 9 Td (a ) Tj 2 Tr (b) Tj ET")
    assert [word.bold for word in next(read_pages(path, None, "pdfium")).words] == [False, True]


def test_sheared_text_is_italic(words_of):
    assert [word.italic for word in words_of("(up) Tj 1 0 .3 1 200 700 Tm (lean) Tj")] == [0, 1]


@pytest.mark.parametrize(
    ("name", "weight", "bold", "italic"),
    [
        ("ABCDEF+Arial-BoldItalicMT", 0, True, True),
        ("ArialMT", 900, False, False),
        ("CMBX10", 0, True, False),
        ("CMTI10", 0, False, True),
        ("CMMI10", 0, False, False),
        ("SFBX1000", 0, True, False),
        ("NimbusRomNo9L-Medi", 0, True, False),
        ("Roboto-Medium", 0, False, False),
        ("LinLibertineTBI", 0, True, True),
        ("MyriadPro-It", 0, False, True),
        ("CIDFont+F2", 700, True, False),
        ("CIDFont+F1", 400, False, False),
    ],
)
def test_a_font_is_told_by_its_name_before_its_weight(name, weight, bold, italic):
    font = describe_font(name, weight)
    assert (font.bold, font.italic) == (bold, italic)


def test_a_nameless_font_is_told_by_its_own_file():
    directory = b"\0\1\0\0\0\1" + bytes(6) + b"head" + bytes(4) + (28).to_bytes(4) + bytes(4)
    assert describe_font("CIDFont+F2", 400, 0, lambda: directory + bytes(45) + b"\1").bold


@pytest.mark.parametrize(
    ("font", "codes", "unmapped", "expected"),
    [
        ("CMSY10", "\x06", True, "±"),
        ("CMSY10", "\x00", True, "−"),
        ("CMMI10", ":", True, "."),
        ("", "the\x0cnalreckoning", True, "thefinalreckoning"),
        ("SymbolMT", "\uf0b1", False, "±"),
        ("Wingdings", "\uf0fc", False, "✓"),
        ("MinionPro", "\uf731\uf739", False, "19"),
        ("CambriaMath", "\ud835\udc65", False, "x"),
        ("SimSun", "⾦额", False, "金额"),
        ("Arial", "7RWDO\x03\x14\x15", True, "\ufffd" * 8),
    ],
)
def test_codes_become_the_characters_that_they_show(font, codes, unmapped, expected):
    piece = Piece(codes, 0, 10, 10, Style(describe_font(font), 10), unmapped=unmapped)
    decode([piece])
    assert piece.text == expected


@pytest.mark.parametrize(
    ("font", "text"), [("STSong-Light", "营业收入"), ("HeiseiMin-W3", "売上高")]
)
def test_chinese_and_japanese_are_read(words_of, font, text):
    pdfmetrics.registerFont(UnicodeCIDFont(font))

    def draw(canvas):
        canvas.setFont(font, 10)
        canvas.drawString(100, 700, text, charSpace=2)

    assert texts(words_of(draw)) == [text]


@pytest.mark.parametrize("matrix", [".7 .7 -.7 .7", "1 0 0 1"])
def test_a_watermark_is_left_out(words_of, matrix):
    stream = f"(Net sales rose again) Tj /F 60 Tf .8 g {matrix} 90 690 Tm (DRAFT) Tj"
    assert texts(words_of(stream)) == ["Net", "sales", "rose", "again"]


def test_a_large_heading_is_no_watermark(words_of):
    assert "Report" in texts(words_of("(Net sales rose) Tj /F 40 Tf 0 30 Td (Report) Tj"))


def test_white_text_counts_only_on_a_shade(words_of):
    stream = "ET 0 g 90 690 99 30 re f BT 1 g 100 700 Td (shown) Tj 0 -99 Td (hidden) Tj"
    assert texts(words_of(stream)) == ["shown"]


def test_positions_begin_at_the_crop_box_and_what_is_outside_it_is_gone(words_of):
    (word,) = words_of("(in) Tj 0 70 Td (out) Tj", page="/CropBox[50 20 500 750]")
    assert (word.text, word.x0, word.top) == ("in", 50, pytest.approx(42))


def test_text_that_a_figure_clips_away_is_gone(tmp_path):
    def draw(canvas):
        canvas.beginForm("figure", 0, 0, 200, 100)
        canvas.drawString(10, 10, "in")
        canvas.drawString(10, 300, "out")
        canvas.endForm()
        canvas.translate(100, 200)
        canvas.doForm("figure")

    (word,) = next(read_pages(write_pdf(tmp_path / "a.pdf", draw), None, "pdfium")).words
    assert (word.text, word.x0, word.top) == ("in", 110, pytest.approx(580.4))


@pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])
@pytest.mark.parametrize("angle", [30, 45, 60, 90])
def test_turned_headings_come_as_phrases_over_their_columns(tmp_path, backend, angle):
    def draw(canvas):
        canvas.drawString(72, 600, "North")
        for x, heading in ((200, "Net sales"), (230, "Tax")):
            canvas.saveState()
            canvas.translate(x, 620)
            canvas.rotate(angle)
            canvas.drawString(0, 0, heading)
            canvas.restoreState()

    page = next(read_pages(write_pdf(tmp_path / "a.pdf", draw), None, backend))
    assert (texts(page.words), texts(page.turned_words)) == (["North"], ["Net sales", "Tax"])
    assert all(word.x0 < x < word.x1 for word, x in zip(page.turned_words, (200, 230), strict=True))
