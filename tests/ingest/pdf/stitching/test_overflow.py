"""A sheet that is printed too wide for its page."""

from pdf_writer import SALES, draw_table, texts_of, write_pdf

from crossfoot.ingest.pdf.reader import read_pdf

EARLIER = ["2022", "1,050", "270", "15", "1,335"]


def column(texts, y=700):
    return lambda canvas: draw_table(canvas, [["", text] for text in texts], y, rights=(60,))


def test_columns_on_the_next_page_join_their_rows(tmp_path):
    document = read_pdf(write_pdf(tmp_path / "wide.pdf", draw_table, column(EARLIER)))
    (table,) = document.tables
    assert texts_of(table) == [[*row, text] for row, text in zip(SALES, EARLIER, strict=True)]
    assert (table.cells[3].page, document.warnings) == (2, [])


def test_figures_that_are_level_with_no_rows_are_reported(tmp_path):
    document = read_pdf(write_pdf(tmp_path / "wide.pdf", draw_table, column(EARLIER, y=500)))
    assert texts_of(document.tables[0]) == SALES
    assert document.warnings == ["figures in no table were not read on page 2"]


def test_columns_that_fit_two_tables_join_neither(tmp_path):
    pages = draw_table, draw_table, column(EARLIER), column(EARLIER)
    document = read_pdf(write_pdf(tmp_path / "wide.pdf", *pages))
    assert [texts_of(table) for table in document.tables] == [SALES, SALES]
    assert "pages 3, 4" in document.warnings[0]


def test_columns_that_make_a_table_of_their_own_join_their_rows_too(tmp_path):
    rows = [["Budget", "Forecast", "Plan"], *([text] * 3 for text in EARLIER[1:])]

    def overflow(canvas):
        draw_table(canvas, [["", *row] for row in rows], rights=(60, 140, 220))
        canvas.grid([70, 140, 220, 300], [711 - 15 * row for row in range(6)])

    (table,) = read_pdf(write_pdf(tmp_path / "wide.pdf", draw_table, overflow)).tables
    assert texts_of(table) == [left + right for left, right in zip(SALES, rows, strict=True)]
