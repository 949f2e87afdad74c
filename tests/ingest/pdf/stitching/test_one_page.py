"""Parts of a table that stand apart on one page, and separate tables that look like them."""

import pytest
from pdf_writer import draw_table, texts_of, write_pdf

from crossfoot.ingest.pdf.reader import read_pdf

HEADER = ["Site", "2024", "2023"]
NORTH = [["Alder", "313", "267"], ["Birch", "2,632", "2,166"], ["Cedar", "87", "125"]]
SOUTH = [["Elm", "704", "619"], ["Fir", "2,790", "2,880"], ["Hazel", "15", "61"]]
TOTAL = ["Total", "6,541", "6,118"]


@pytest.fixture
def read(tmp_path):
    def read(upper, between, lower, rights=(230, 310, 390)):
        def draw(canvas):
            y = 700
            for rows, ends in ((upper, (230, 310, 390)), (lower, rights)):
                draw_table(canvas, rows, y, rights=ends)
                canvas.rect(68, y + 11, 400, -15 * len(rows))
                canvas.line(200, y + 11, 200, y + 11 - 15 * len(rows))
                y -= 15 * len(rows) + 35
            canvas.drawString(72, 700 - 15 * len(upper) - 17, between)

        return read_pdf(write_pdf(tmp_path / "report.pdf", draw))

    return read


def test_a_section_without_a_header_joins_the_table_above(read):
    document = read([HEADER, *NORTH], "Southern sites", [*SOUTH, TOTAL])
    (table,) = document.tables
    assert texts_of(table) == [HEADER, *NORTH, ["Southern sites", "", ""], *SOUTH, TOTAL]
    assert all(cell.page is None and cell.bbox[3] <= table.bbox[3] for cell in table.cells)
    assert not document.paragraphs


@pytest.mark.parametrize(
    ("upper", "between", "lower"),
    [
        ([HEADER, *NORTH], "Staff rose as follows.", SOUTH),
        ([HEADER, *NORTH], "14 Staff", SOUTH),
        ([HEADER, *NORTH], "Table 2", SOUTH),
        ([HEADER, *NORTH], "Staff", [HEADER, *SOUTH]),
        ([HEADER, *NORTH], "Last year", NORTH),
        ([HEADER, *NORTH, TOTAL], "Staff", SOUTH),
        (NORTH, "Staff", SOUTH),
    ],
    ids=["prose", "numbered", "caption", "header", "labels", "total", "lists"],
)
def test_separate_tables_stay_apart(read, upper, between, lower):
    assert [texts_of(table) for table in read(upper, between, lower).tables] == [upper, lower]


def test_figures_in_other_columns_stay_apart(read):
    assert len(read([HEADER, *NORTH], "Staff", SOUTH, rights=(250, 330)).tables) == 2


@pytest.mark.parametrize(("last", "widths"), [("Total", [5]), ("West", [3, 3])])
def test_a_wide_table_goes_on_right_below_to_its_total(read, last, widths):
    lower = [[label, *figures] for (label, *_), (_, *figures) in zip(NORTH, SOUTH, strict=True)]
    tables = read([["Site", "North", "South"], *NORTH], "", [["Site", "East", last], *lower]).tables
    assert [table.column_count for table in tables] == widths
    assert all(cell.page is None for cell in tables[0].cells)
