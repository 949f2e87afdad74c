"""Layouts in which figures could be lost or misplaced without a word."""

import pytest
from pdf_writer import SALES, draw_table, texts_of, write_pdf
from reportlab.pdfbase.pdfmetrics import stringWidth

from crossfoot.ingest.pdf.reader import read_pdf


@pytest.fixture
def tables_of(tmp_path):
    def read(*pages, backend="auto"):
        return read_pdf(write_pdf(tmp_path / "report.pdf", *pages), backend=backend).tables

    return read


@pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])
@pytest.mark.parametrize("spacing", [1.6, 2, 3])
@pytest.mark.parametrize("labels_too", [False, True])
def test_spaced_digits_are_one_figure(tables_of, backend, spacing, labels_too):
    rows = [*SALES[:3], ["Far west", "(86)", "7.5"], SALES[4]]

    def draw(canvas):
        for number, (label, *figures) in enumerate(rows):
            canvas.drawString(72, 700 - 15 * number, label, charSpace=spacing * labels_too)
            for right, figure in zip((300, 380), figures, strict=True):
                canvas.drawRightString(right, 700 - 15 * number, figure, charSpace=spacing)

    assert [texts_of(it) for it in tables_of(draw, backend=backend)] == [rows]


def test_single_digits_a_space_apart_stay_apart(tmp_path):
    def draw(canvas):  # as TeX does, with no space characters
        for position, digit in enumerate("10011"):
            canvas.drawString(72 + position * (stringWidth("0", "Helvetica", 10) + 3.3), 700, digit)

    assert read_pdf(write_pdf(tmp_path / "bits.pdf", draw)).text == "1 0 0 1 1"


@pytest.mark.parametrize("size", [16, 22, 32])
@pytest.mark.parametrize(("x", "y"), [(385, 670), (386, 664), (305, 685), (150, 668)])
def test_a_stamp_beside_a_figure_is_no_part_of_the_table(tables_of, size, x, y):
    def draw(canvas):
        draw_table(canvas, rights=(230, 310) if x != 305 else (230, 360))
        canvas.setFont("Helvetica-Bold", size)
        canvas.drawString(x, y, "PAID")

    assert [texts_of(it) for it in tables_of(draw)] == [SALES]


def test_a_last_row_is_not_taken_for_the_header_of_the_next_table(tables_of):
    costs = [["Cost", "North", "South"], ["Rent", "204", "110"], ["Fuel", "31", "29"]]

    def second(canvas):
        draw_table(canvas, [SALES[0], SALES[-1]], y=740)
        draw_table(canvas, costs, y=703)
        for y in (714, 699, 669):
            canvas.line(70, y, 385, y)

    tables = tables_of(lambda canvas: draw_table(canvas, SALES[:-1], y=110), second)
    assert [texts_of(it) for it in tables] == [SALES, costs]


def test_a_last_row_whose_amount_looks_like_a_year_is_not_lost(tables_of):
    rows = [["Region", "2024"], ["North", "1204"], ["South", "310"], ["West", "452"]]
    pages = lambda it: draw_table(it, rows, y=110), lambda it: draw_table(it, [["Total", "1966"]])
    assert [texts_of(it) for it in tables_of(*pages)] == [[*rows, ["Total", "1966"]]]


def test_figures_set_a_little_below_their_label_are_in_its_row(tables_of):
    def draw(canvas):
        draw_table(canvas, [*SALES[:2], ["South"], *SALES[3:]])
        draw_table(canvas, [["", "310", "290"]], y=665.4)

    assert [texts_of(it) for it in tables_of(draw)] == [SALES]


def test_a_sparse_table_of_numbered_sites_under_numbered_headings(tables_of):
    head = [["Site", "Notices under", "Writs", "Fines", "Cases"]]
    head += [["and its", "104(a)", "rule", "for the", "closed"]]
    head += [["licence", "served", "107(b)", "year", "since"]]
    sites = [
        ["Quarry no.:"],
        ["310215", "3", "1", "8,749"],
        ["Pit no.:"],
        ["030042", "4", "", "616"],
    ]
    sites += [["Mill no.:"], ["470011", "1", "2", "1,883"], ["Total", "8", "3", "11,248", "2"]]

    def draw(canvas):
        draw_table(canvas, head + sites, rights=(170, 260, 340, 420))
        spans = [(70, 150), (180, 245), (332 - stringWidth("107(b)", "Helvetica", 10), 332)]
        for start, end in [*spans, (360, 415), (440, 495)]:
            canvas.line(start, 668.5, end, 668.5)

    (table,) = tables_of(draw)
    assert table.header_rows == 1
    assert texts_of(table)[:3] == [
        [" ".join(lines) for lines in zip(*head, strict=True)],
        ["Quarry no.: 310215", "3", "1", "8,749", ""],
        ["Pit no.: 030042", "4", "", "616", ""],
    ]


def test_a_heading_with_a_colon_stays_above_its_numbered_rows(tables_of):
    rows = [SALES[0], ["Accounts:", "", ""], ["4001", "1,204", "1,100"], ["4002", "310", "290"]]
    rows.append(["Total", "1,514", "1,390"])
    assert [texts_of(it) for it in tables_of(lambda canvas: draw_table(canvas, rows))] == [rows]


def test_a_centred_heading_spans_columns_whose_units_repeat(tables_of):
    rows = [["", "", "Test set", ""], ["Method", "Orchard", "Meadow", "Harbour"]]
    rows += [["", "(Acc)", "(Acc)", "(Acc)"], ["Ours", "84.4", "88.4", "86.7"]]
    rows += [["Theirs", "83.9", "84.9", "86.5"]]

    def draw(canvas):
        for number, (label, *cells) in enumerate(rows):
            canvas.drawString(72, 700 - 12 * number, label)
            for x, text in zip((170, 220, 270), cells, strict=True):
                canvas.drawCentredString(x, 700 - 12 * number, text)
        for y in (711, 673, 648):
            canvas.line(70, y, 295, y)

    (table,) = tables_of(draw)
    assert [(it.column, it.colspan) for it in table.cells if it.text == "Test set"] == [(1, 3)]


def test_spaces_that_line_up_in_a_typewriters_font_part_no_columns(tables_of):
    labels = ["Goods and fees", "Wages and rent", "Loans and tax"]
    rows = [SALES[0], *([label, *row[1:]] for label, row in zip(labels, SALES[1:4], strict=True))]

    def draw(canvas):
        canvas.setFont("Courier", 10)
        draw_table(canvas, rows)

    assert [texts_of(it) for it in tables_of(draw)] == [rows]


def clip_to(canvas, x, y, width, height):
    path = canvas.beginPath()
    path.rect(x, y, width, height)
    canvas.clipPath(path, stroke=0)


def test_a_line_that_its_cell_has_no_room_for_is_not_read(tables_of):
    def draw(canvas):
        draw_table(canvas)
        clip_to(canvas, 240, 636, 64, 14)
        canvas.drawRightString(302, 627, "1,514")

    assert [texts_of(it) for it in tables_of(draw)] == [SALES]


@pytest.mark.parametrize(("edge", "cut"), [(379, ("C2", "C3", "C4", "C5")), (382, ())])
def test_figures_that_are_cut_off_are_in_doubt(tables_of, edge, cut):
    def draw(canvas):
        clip_to(canvas, 0, 0, edge, 800)
        draw_table(canvas)

    (table,) = tables_of(draw)
    assert [(it.kind, it.cells) for it in table.warnings] == [("clipped", cut)] * bool(cut)


@pytest.mark.parametrize("rise", [0, 11], ids=["set at the top", "set at the bottom"])
def test_a_figure_that_wraps_in_an_unruled_cell_is_whole(tables_of, rise):
    def draw(canvas):
        draw_table(canvas, SALES[:2], y=700)
        canvas.drawString(72, 670 - rise, "South")
        canvas.drawRightString(302, 670, "367,86")
        canvas.drawRightString(302, 659, "6")
        canvas.drawRightString(382, 670 - rise, "7,082")
        draw_table(canvas, SALES[3:], y=644)

    (table,) = tables_of(draw)
    assert texts_of(table) == [*SALES[:2], ["South", "367,866", "7,082"], *SALES[3:]]


def test_figures_with_decimal_commas_are_not_taken_for_one_that_wraps(tables_of):
    rows = [["Land", "Anteil"], ["Nord", "12,5"], ["Süd", "10"], ["West", "7,25"], ["Ost", "3"]]

    def by_column(canvas):
        draw_table(canvas, [row[:1] for row in rows])
        draw_table(canvas, [["", row[1]] for row in rows])

    assert [texts_of(it) for it in tables_of(by_column)] == [rows]


def test_a_row_of_dashes_gives_the_figure_below_it_no_sign(tables_of):
    rows = [
        ["", "2024", "2023"],
        ["Shares issued", "-", "-"],
        ["Loans taken", "1,677,859", "944,201"],
        ["Loans repaid", "306,724", "539,074"],
    ]

    def by_column(canvas):
        for column in range(3):
            draw_table(canvas, [[""] * column + [row[column]] for row in rows])

    assert [texts_of(it) for it in tables_of(by_column)] == [rows]


def test_a_header_is_found_above_a_section_that_stands_apart(tables_of):
    def draw(canvas):
        draw_table(canvas, [SALES[0], ["Shops"]], y=700)
        draw_table(canvas, SALES[1:], y=635)

    assert [texts_of(it) for it in tables_of(draw)] == [[SALES[0], ["Shops", "", ""], *SALES[1:]]]


def test_columns_of_amounts_that_make_no_table_are_named(tmp_path):
    def draw(canvas):
        draw_table(canvas)
        draw_table(canvas, [["", f"{n},204", f"{n},317"] for n in (1, 2, 3)], y=300)

    (warning,) = read_pdf(write_pdf(tmp_path / "report.pdf", draw)).warnings
    assert (warning.kind, warning.pages) == ("unread", (1,))
