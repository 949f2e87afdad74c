"""Statements as spreadsheets and word processors print them."""

import pytest
from pdf_writer import SALES, draw_table, texts_of, write_pdf

from crossfoot.ingest.pdf.reader import read_pdf


@pytest.fixture
def grids_of(tmp_path):
    return lambda draw: list(map(texts_of, read_pdf(write_pdf(tmp_path / "a.pdf", draw)).tables))


@pytest.mark.parametrize("form", ["R {}.00", "RM{}", "kr. {}", "SEK {}", "{} lei", "{}.5 kWh"])
def test_amounts_in_any_currency_or_unit_make_a_table(grids_of, form):
    rows = [SALES[0], *([label, *map(form.format, figures)] for label, *figures in SALES[1:])]
    assert grids_of(lambda canvas: draw_table(canvas, rows)) == [rows]


def test_a_note_number_stays_apart_from_the_next_cells_currency_sign(grids_of):
    def draw(canvas):
        draw_table(canvas, [row[:2] for row in SALES])
        canvas.drawRightString(244, 685, "3")
        for y in (685, 670, 655, 640):
            canvas.drawString(250, y, "$")

    assert grids_of(draw)[0][1] == ["North", "3", "$ 1,204"]


def test_a_small_faint_stamp_spoils_no_figure(grids_of):
    def draw(canvas):
        draw_table(canvas)
        canvas.setFont("Helvetica", 20)
        canvas.setFillGray(0.85)
        canvas.drawString(260, 666, "COPY 17")

    assert grids_of(draw) == [SALES]


def test_a_heading_and_a_sentence_between_two_rules_part_two_tables(grids_of):
    def draw(canvas):
        draw_table(canvas, SALES[1:], 760)
        canvas.drawString(72, 694, "Costs")
        canvas.drawString(72, 680, "The costs of each region rose with its sales, as is shown here")
        draw_table(canvas, SALES, 660)
        for y in (710, 672, 656, 595):
            canvas.line(70, y, 384, y)

    assert grids_of(draw) == [SALES[1:], SALES]


@pytest.mark.parametrize(
    ("lines", "label"),
    [
        (["North-", "east"], "Northeast"),
        (["South-", "west"], "South-west"),
        (["North-", "and south"], "North- and south"),
    ],
)
def test_a_word_broken_in_a_label_is_spelt_as_elsewhere(grids_of, lines, label):
    def draw(canvas):
        canvas.drawString(72, 400, "Sales rose in the northeast.")
        draw_table(canvas, [*SALES[:2], lines[:1], [lines[1], "310", "290"], *SALES[3:]])

    assert grids_of(draw)[0][2] == [label, "310", "290"]


def test_headings_flush_left_keep_their_figures_flush_right(tmp_path):
    def draw(canvas):
        draw_table(canvas, [["Region"], *SALES[1:]])
        canvas.drawString(226, 700, "2024")
        canvas.drawString(306, 700, "2023")

    (table,) = read_pdf(write_pdf(tmp_path / "sheet.pdf", draw)).tables
    assert texts_of(table) == SALES
    assert table.cells[1].bbox[0] == pytest.approx(226, abs=1)


def test_a_label_of_many_lines_does_not_end_its_table(grids_of):
    rows = [*SALES[:3], *[["with the yard and"]] * 9, ["the offices"], *SALES[3:]]
    (grid,) = grids_of(lambda canvas: draw_table(canvas, rows))
    assert [row[1:] for row in grid if row[1]] == [row[1:] for row in SALES]
