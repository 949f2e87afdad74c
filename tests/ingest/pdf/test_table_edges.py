"""A table keeps all its rows, headings and labels, and takes nothing else for them."""

import pytest
from pdf_writer import SALES, draw_table, texts_of, write_pdf
from reportlab.pdfbase.pdfmetrics import stringWidth

from crossfoot.ingest.pdf.reader import read_pdf


@pytest.fixture
def table_of(tmp_path):
    def read(draw):
        (table,) = read_pdf(write_pdf(tmp_path / "report.pdf", draw)).tables
        return table

    return read


def rule(canvas, *heights, x0=70, x1=385):
    for y in heights:
        canvas.line(x0, y, x1, y)


def test_a_long_list_with_rules_only_around_its_total_is_whole(table_of):
    rows = [SALES[0], *([f"Depot {n}", f"{n},204", f"{n}17"] for n in range(1, 36)), SALES[-1]]

    def draw(canvas):
        draw_table(canvas, rows)
        rule(canvas, 171, 156)

    assert texts_of(table_of(draw)) == rows


def test_rows_of_dashes_stay_under_a_ruled_header_that_numbers_its_columns(table_of):
    rows = [*SALES[1:3], ["Islands:", "", ""], ["Skye", "-", "-"], *SALES[3:]]

    def draw(canvas):
        rule(canvas, 728, 696)
        for x, heading, number in ((285, "Sold", "(1)"), (365, "Held", "(2)")):
            canvas.drawCentredString(x, 715, heading)
            canvas.drawCentredString(x, 702, number)
        canvas.drawString(72, 702, "Region")
        draw_table(canvas, rows, 683)

    assert texts_of(table_of(draw))[-6:] == rows


def test_a_label_that_reaches_over_the_rules_loses_neither_its_figure_nor_the_others(table_of):
    long = "Sales to customers outside the group of firms"
    right = stringWidth(f"{long} 1,204,000", "Helvetica", 10)
    rows = [["", "2024", "2023"], [long, "1,204,000", "1,100"], *SALES[2:]]

    def draw(canvas):
        draw_table(canvas, rows, rights=(right, 310))
        rule(canvas, 696, 651, 636, x0=right + 15)

    assert texts_of(table_of(draw)) == rows


def test_an_underlined_title_and_the_prose_before_it_are_no_rows(table_of):
    def draw(canvas):
        draw_table(canvas, SALES[:2])
        canvas.drawString(
            72, 668, "Sales in the north rose in the year, as they had in the one before,"
        )
        canvas.drawString(72, 656, "and are expected to rise again.")
        canvas.setFont("Helvetica", 14)
        canvas.drawString(72, 630, "Leases")
        rule(canvas, 712, 696, 681, 625)

    assert texts_of(table_of(draw)) == SALES[:2]


@pytest.mark.parametrize(("right", "is_mark"), [(320, True), (None, False)])
def test_a_bracket_after_a_label_is_a_figure_only_in_a_column_of_figures(table_of, right, is_mark):
    label = "Repairs and other running costs"
    start = stringWidth(label, "Helvetica", 10) + 6

    def draw(canvas):
        draw_table(
            canvas,
            [["", "2024", "2023"], SALES[1], [label, "", "290"], *SALES[3:]],
            rights=(right or start + 12, 390),
        )
        canvas.drawString(72 + start, 670, "(6)")

    expected = [f"{label} (6)", ""] if is_mark else [label, "(6)"]
    assert texts_of(table_of(draw))[2] == [*expected, "290"]


def test_a_raised_mark_far_from_its_word_does_not_cut_the_table(table_of):
    rows = [["Loan", "Rate", "Owed"], ["Bank", "2.5", "1,204"], ["Bond", "3.5", "310"]]
    rows += [["Lease", "Floating", "86"], ["Other", "4.5", "12"], ["Total", "", "1,612"]]

    def draw(canvas):
        draw_table(canvas, rows)
        canvas.setFont("Helvetica", 6)
        canvas.drawString(318, 660, "(1)")

    assert texts_of(table_of(draw)) == [*rows[:3], ["Lease", "Floating⁽¹⁾", "86"], *rows[4:]]


def test_ranges_that_follow_on_are_the_first_line_of_headings(table_of):
    def draw(canvas):
        draw_table(canvas, [["", "Under 1", "1-3", "3-5"]], 711)
        draw_table(canvas, [["Debt", "year", "years", "years"], *([*it, "5"] for it in SALES[1:])])

    assert texts_of(table_of(draw))[0] == ["Debt", "Under 1 year", "1-3 years", "3-5 years"]


def test_a_sections_name_level_with_the_unit_does_not_cut_off_the_header(table_of):
    def draw(canvas):
        draw_table(canvas, [["", "2024", "2023"], ["Home:", "", "(In thousands)"], *SALES[1:]])

    assert texts_of(table_of(draw))[0][1] == "2024"


def test_the_first_label_of_a_table_without_a_header_may_wrap(table_of):
    def draw(canvas):
        canvas.drawString(72, 711, "Proceeds from the sale of land and")
        draw_table(canvas, [["buildings", "12", "14"], *SALES[1:]])

    assert texts_of(table_of(draw))[0][0] == "Proceeds from the sale of land and buildings"


def test_a_line_under_two_cells_always_ends_the_left_one(table_of):
    rest = "the harbour and its approach roads"

    def draw(canvas):
        draw_table(canvas, [*SALES[:2], ["South of", "310", "290"]])
        draw_table(canvas, SALES[3:], 644)
        for y, words in ((700, "Work"), (685, "Roofs"), (670, "Dredging"), (644, "Paths")):
            canvas.drawString(150, y, words)
        canvas.drawString(72, 659, rest)

    assert {texts_of(table_of(draw))[2][0] for _ in range(10)} == {f"South of {rest}"}
