"""Figures and labels that are set a little out of line, or have something close beside them."""

import pytest
from pdf_writer import SALES, draw_table, texts_of, write_pdf
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.pdfmetrics import registerFont

from crossfoot.ingest.pdf.reader import read_pdf
from crossfoot.ingest.structure.interpret import interpret


@pytest.fixture
def table_of(tmp_path):
    def read(draw, backend="auto"):
        (table,) = read_pdf(write_pdf(tmp_path / "report.pdf", draw), backend=backend).tables
        return table

    return read


@pytest.mark.parametrize("offset", [4.5, -4.5])
def test_labels_that_are_set_off_the_line_of_their_figures_are_kept(table_of, offset):
    def draw(canvas):
        for number, (label, *figures) in enumerate(SALES):
            y = 700 - 20 * number
            canvas.drawString(72, y + offset * bool(number), label)
            draw_table(canvas, [["", *figures]], y)

    assert texts_of(table_of(draw)) == SALES


def test_a_figure_that_is_set_lower_than_its_neighbours_is_in_their_row(table_of):
    def draw(canvas):
        draw_table(canvas, [*SALES[:4], ["Total", "1,600"]])
        canvas.drawRightString(382, 635.5, "1,400")

    assert texts_of(table_of(draw)) == SALES


def test_a_lone_figure_whose_bracket_hangs_keeps_its_column(table_of):
    rows = [
        ["", "Capital", "Earnings", "Reserve"],
        ["Opening", "5,061.00", "3,618.00", "1,250.00"],
        ["Dividends", "", "", ""],
        ["Closing", "5,061.00", "1,043.00", "1,250.00"],
    ]

    def draw(canvas):
        draw_table(canvas, rows[:3])
        canvas.drawRightString(385.4, 670, "(2,575.00)")
        draw_table(canvas, rows[3:], 655)

    assert texts_of(table_of(draw))[2] == ["Dividends", "", "(2,575.00)", ""]


@pytest.mark.parametrize(("heading", "row"), [("", ["310⁽⁷⁾"]), ("Adj", ["310", "(7)"])])
def test_a_bracketed_digit_is_a_mark_where_it_has_no_column(table_of, heading, row):
    def draw(canvas):
        draw_table(canvas)
        canvas.drawString(314, 700, heading)
        canvas.drawString(316, 670, "(7)")

    assert texts_of(table_of(draw))[2] == ["South", *row, "290"]


def test_two_amounts_with_currency_signs_are_parted_at_a_space(table_of):
    rows = [
        ["", "Bought", "Sold"],
        ["Shares", "", ""],
        ["Bonds", "686", "964"],
        ["Loans", "95", "60"],
    ]

    def draw(canvas):
        draw_table(canvas, rows[:2], rights=(230, 275))
        canvas.drawRightString(347, 685, "$171,700 $(62,474)")
        draw_table(canvas, rows[2:], 670, rights=(230, 275))

    assert texts_of(table_of(draw))[1] == ["Shares", "$171,700", "$(62,474)"]


@pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])
def test_white_digits_that_pad_a_figure_are_left_out(table_of, backend):
    def draw(canvas):
        draw_table(canvas)
        canvas.setFillGray(1)
        canvas.drawString(302, 655, "00")

    assert texts_of(table_of(draw, backend)) == SALES


@pytest.mark.parametrize("figure", ["1,024,786.50", "1.024.786,50"])
def test_a_minus_that_wraps_stays_with_its_figure(table_of, figure):
    def draw(canvas):
        canvas.grid([68, 242, 305, 385], [712, 696, 666, 650])
        draw_table(canvas, SALES[:1])
        draw_table(canvas, [["North", "-"]], 684)
        draw_table(canvas, [["", figure, "86"]], 672)
        draw_table(canvas, [["South", "2,310,000.00", "290"]], 654)

    assert texts_of(table_of(draw))[1:2] == [["North", f"-{figure}", "86"]]


def test_labels_in_two_languages_are_no_headings(table_of):
    rows = [
        ["", "2024", "2023", ""],
        ["Pihak ketiga", "", "", "Third parties"],
        ["Kas", "357", "312", "Cash"],
        ["Bank", "1.836", "1.838", "Banks"],
        ["Jumlah", "2.193", "2.150", "Total"],
    ]

    def draw(canvas):
        draw_table(canvas, rows, rights=(170, 230, 390))

    table = table_of(draw)
    assert (texts_of(table), table.header_rows) == (rows, 1)


def test_notes_under_a_heading_in_two_languages_are_no_amounts(table_of):
    rows = [["", "Catatan/Notes", "2024"], ["Kas", "4", "357"], ["Bank", "5", "1,836"]]
    table = table_of(lambda canvas: draw_table(canvas, [*rows, ["Total", "", "2,193"]]))
    interpret(table)
    assert {cell.column for cell in table.cells if cell.number} == {2}


def test_a_period_that_heads_its_column_again_is_no_amount(table_of):
    header = ["Rating", "12 months", "Life time"]
    rows = [header, *SALES[1:], header, *SALES[1:]]
    table = table_of(lambda canvas: draw_table(canvas, rows))
    interpret(table)
    assert [cell.number for cell in table.cells if cell.text == "12 months"] == [None, None]


@pytest.mark.parametrize("header", [["Region", "2 024", "2 023"], ["Region", "Now", "Before"]])
def test_a_minus_at_the_left_rule_of_a_wide_cell_is_its_figures_sign(table_of, header):
    rows = [header, ["North", "1 204", "1 100"], ["South", "310", "290"], ["West", "86", "10"]]

    def draw(canvas):
        canvas.grid([68, 160, 305, 385], [711 - 15 * row for row in range(5)])
        draw_table(canvas, rows)
        for y in (670, 655):
            canvas.drawString(163, y, "-")

    assert [row[1:] for row in texts_of(table_of(draw))[2:]] == [["- 310", "290"], ["- 86", "10"]]


def test_nils_in_a_ruled_column_of_their_own_are_no_signs(table_of):
    rows = [["Region", "Old", "New"], *([label, "-", figure] for label, figure, _ in SALES[1:])]

    def draw(canvas):
        canvas.grid([68, 160, 186, 235], [711 - 15 * row for row in range(6)])
        draw_table(canvas, rows, rights=(110, 160))

    assert texts_of(table_of(draw)) == rows


def test_bullets_make_no_column_where_some_items_look_like_figures(table_of):
    items = ["under half", "51% to 70%", "71% to 80%", "81% to 90%", "91% to 99%", "in full"]

    def draw(canvas):
        draw_table(canvas, [SALES[0], ["Secured loans", "1,860", "1,740"]])
        for number, item in enumerate(items, 2):
            canvas.drawString(72, 700 - 15 * number, "–")
            draw_table(canvas, [[item, "310", "290"]], 700 - 15 * number, 83, (219, 299))

    assert texts_of(table_of(draw))[2:] == [[f"– {item}", "310", "290"] for item in items]


def test_a_short_figure_centred_beside_broken_ones_is_in_their_ruled_row(table_of):
    def draw(canvas):
        canvas.grid([68, 242, 305, 385], [712, 696, 666, 636, 606])
        draw_table(canvas, SALES[:1])
        for y, (label, *_) in zip((684, 654, 624), SALES[1:], strict=False):
            draw_table(canvas, [[label, "30,721,676"]], y)
            draw_table(canvas, [["", ".26"]], y - 14)
            canvas.drawRightString(382, y - 8, "922,254.25")

    rows = [[label, "30,721,676.26", "922,254.25"] for label, *_ in SALES[1:4]]
    assert texts_of(table_of(draw))[1:] == rows


def test_a_forms_labels_that_are_drawn_before_its_entries_keep_their_rows(table_of):
    rows = [["Ref", *SALES[0]], *([f"A{chr(65 + at)}", *row] for at, row in enumerate(SALES[1:]))]

    def draw(canvas):
        for number, row in enumerate(rows):
            canvas.drawString(120, 700 - 15 * number, row[1])
        draw_table(canvas, [[code, *figures] for code, _, *figures in rows])

    assert texts_of(table_of(draw)) == rows


def test_a_bracket_that_hangs_towards_a_label_on_its_right_is_no_part_of_it(table_of):
    rows = [["Q2", "Q1", "Item", "Year"], ["9,571", "8,566", "Net income", "18,137"]]
    rows += [["5,787", "4,812", "Depreciation", "10,599"], ["182", "(722)", "Other", "540"]]
    rows += [["15,540", "12,656", "Cash flow", "29,276"]]

    def draw(canvas):
        for number, (first, second, label, last) in enumerate(rows):
            y = 700 - 15 * number
            draw_table(canvas, [["", first, last]], y, rights=(40, 300))
            canvas.drawRightString(170 + 3.3 * second.endswith(")"), y, second)
            canvas.drawString(176.5, y, label)

    assert texts_of(table_of(draw)) == rows


def test_a_triangle_in_a_font_that_is_not_embedded_still_negates(table_of):
    registerFont(UnicodeCIDFont("HeiseiMin-W3"))

    def draw(canvas):
        draw_table(canvas)
        canvas.setFont("HeiseiMin-W3", 10)
        canvas.drawString(72, 750, "連結損益計算書 2024")
        canvas.drawString(275.3, 670, "△")

    table = table_of(draw)
    interpret(table)
    assert [it.number.value for it in table.cells if it.row == 2 and it.number] == [-310, 290]
