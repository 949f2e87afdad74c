"""Tables that run over a page break, and separate ones that only look as if they did."""

import pytest
from pdf_writer import draw_table, texts_of, write_pdf

from crossfoot.core.documents import Cell, Table
from crossfoot.ingest.pdf.reader import read_pdf
from crossfoot.ingest.pdf.stitching.columns import column_spans
from crossfoot.ingest.pdf.stitching.table_parts import Part, append_rows, comparison_key
from crossfoot.ingest.structure.confidence import lower_confidence

HEADER = ["Site", "2024", "2023"]
NORTH = [["Alder", "313", "267"], ["Birch", "2,632", "2,166"], ["Cedar", "87", "125"]]
SOUTH = [["Elm", "704", "619"], ["Fir", "2,790", "2,880"], ["Hazel", "15", "61"]]
TOTAL = ["Total", "6,541", "918"]
FOOT, HEAD = 130, 700


@pytest.fixture
def tables_of(tmp_path):
    def read(*pages):
        return read_pdf(write_pdf(tmp_path / "report.pdf", *pages)).tables

    return read


def page(rows, y, above=None, below=None, **layout):
    def draw(canvas):
        canvas.drawString(72, 770, "Annual report")
        canvas.drawString(300, 25, str(canvas.getPageNumber()))
        if above:
            canvas.drawString(72, y + 35, above)
        if below:
            canvas.drawString(72, y - 15 * len(rows) - 15, below)
        draw_table(canvas, rows, y, **layout)

    return draw


FIRST = page([HEADER, *NORTH], FOOT, above="Running costs")


@pytest.mark.parametrize(
    "above", [None, "Running costs", "Running costs (continued)", "Running costs, con."]
)
def test_a_repeated_header_is_left_out(tables_of, above):
    (table,) = tables_of(FIRST, page([HEADER, *SOUTH, TOTAL], HEAD, above))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]
    assert (table.page, table.header_repeats) == (1, True)
    assert {(cell.row > 3, cell.page) for cell in table.cells} == {(False, None), (True, 2)}


@pytest.mark.parametrize("x", [72, 110])
def test_a_table_goes_on_without_a_header_also_on_a_facing_page(tables_of, x):
    (table,) = tables_of(FIRST, page([*SOUTH, TOTAL], HEAD, x=x))
    assert (texts_of(table), table.header_repeats) == ([HEADER, *NORTH, *SOUTH, TOTAL], False)


def test_a_table_runs_over_three_pages(tables_of):
    middle = [[f"Depot {n}", f"{n % 7 + 1},204", f"{n % 5 + 1}17"] for n in range(1, 42)]
    (table,) = tables_of(FIRST, page(middle, HEAD), page([*SOUTH, TOTAL], HEAD))
    assert texts_of(table) == [HEADER, *NORTH, *middle, *SOUTH, TOTAL]


def test_a_total_alone_on_the_next_page_is_not_lost(tables_of):
    (table,) = tables_of(FIRST, page([TOTAL], HEAD))
    assert texts_of(table) == [HEADER, *NORTH, TOTAL]


def test_a_header_alone_on_the_page_before_is_not_lost(tables_of):
    (table,) = tables_of(page([HEADER], 90), page([*SOUTH, TOTAL], HEAD))
    assert (texts_of(table), table.page) == ([HEADER, *SOUTH, TOTAL], 1)


def test_a_column_that_is_empty_on_one_page_keeps_its_place(tables_of):
    upper = [["Site", "Note", "2024", "2023"], *([a, "4", b, c] for a, b, c in NORTH)]
    lower = [[label, "", *figures] for label, *figures in SOUTH]
    (table,) = tables_of(page(upper, FOOT), page(lower, HEAD))
    assert texts_of(table) == upper + lower


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (FIRST, page([HEADER, *SOUTH], HEAD, above="Staff numbers")),
        (FIRST, page([["Site", "2022", "2021"], *SOUTH], HEAD)),
        (FIRST, page([HEADER, *NORTH], HEAD)),
        (FIRST, page(SOUTH, HEAD, rights=(120, 420))),
        (page([HEADER, *NORTH, TOTAL], 145), page([HEADER, *SOUTH], HEAD)),
        (page([HEADER, *NORTH], 600), page(SOUTH, HEAD)),
        (page([HEADER, *NORTH], 170, below="Staff rose as follows."), page([HEADER, *SOUTH], HEAD)),
        (page([HEADER, *NORTH], FOOT, "Table 1"), page([HEADER, *SOUTH], HEAD, "Table 2")),
    ],
    ids=["heading", "header", "labels", "columns", "total", "room left", "prose", "caption"],
)
def test_separate_tables_stay_apart(tables_of, first, second):
    assert [table.page for table in tables_of(first, second)] == [1, 2]


@pytest.mark.parametrize(("last", "counts"), [([], [8]), ([TOTAL], [5, 4])])
def test_an_unfinished_table_goes_on_from_a_page_with_a_deep_margin(tables_of, last, counts):
    tables = tables_of(page([HEADER, *NORTH, *last], 330), page([*SOUTH, TOTAL], HEAD))
    assert [table.row_count for table in tables] == counts


def test_labels_that_come_round_each_year_go_on_where_the_break_cut_them(tables_of):
    def year(number):
        return [*NORTH, *SOUTH, [f"Balance at end of {number}", "6,541", "6,118"]]

    rows = [*year(2023), *year(2024)]
    (table,) = tables_of(page([HEADER, *rows[:9]], 220), page([HEADER, *rows[9:]], HEAD))
    assert texts_of(table) == [HEADER, *rows]


def test_a_total_in_the_same_frame_joins_although_its_dashes_are_centred(tables_of):
    def boxed(rows, y):
        def draw(canvas):
            canvas.grid([72, 170, 270, 370, 450], [y - 20 * n for n in range(len(rows) + 1)])
            for number, (label, *words, amount) in enumerate(rows):
                base = y - 20 * number - 14
                canvas.drawString(75, base, label)
                for x, word in zip((173, 273), words, strict=True):
                    canvas.drawString(x + 45 * (word == "--"), base, word)
                canvas.drawRightString(447, base, amount)

        return draw

    rows = [["Site", "Due", "Paid", "Sum"], *([a, "yes", "no", b] for a, b, _ in NORTH)]
    last = [["Elm", "--", "--", "704"], ["Total", "--", "--", "3,736"]]
    (table,) = tables_of(boxed(rows, 160), boxed(last, 730))
    assert texts_of(table) == rows + last


def test_the_two_sides_of_a_balance_sheet_stay_apart(tables_of):
    assets = [HEADER, *NORTH, ["Total assets", "3,032", "2,558"]]
    assert len(tables_of(page(assets, 145), page([HEADER, *SOUTH], HEAD))) == 2


def test_a_running_head_just_above_a_continuation_is_no_row_of_it(tables_of):
    (table,) = tables_of(page([], HEAD), FIRST, page([*SOUTH, TOTAL], 755))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]


@pytest.mark.parametrize(
    ("line", "joined"),
    [
        ("yard", [*NORTH[:2], ["Cedar yard", "87", "125"]]),
        ("South", [*NORTH, ["South", "", ""]]),
    ],
)
@pytest.mark.parametrize("before_break", [True, False])
def test_a_label_at_the_break_keeps_the_table_whole(tables_of, line, joined, before_break):
    first = page([HEADER, *NORTH, *[[line]] * before_break], FOOT)
    second = page([*[[line]] * (not before_break), *SOUTH, TOTAL], HEAD)
    (table,) = tables_of(first, second)
    assert texts_of(table) == [HEADER, *joined, *SOUTH, TOTAL]


def test_a_foot_printed_on_every_page_is_read_once(tables_of):
    (table,) = tables_of(page([HEADER, *NORTH, TOTAL], FOOT), page([HEADER, *SOUTH, TOTAL], HEAD))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]


def test_a_heading_may_count_its_pages_and_tell_the_time(tables_of):
    first = page([HEADER, *NORTH], FOOT, above="Ledger, 10:41, page 1 of 2")
    second = page([HEADER, *SOUTH, TOTAL], 640, above="Ledger, 10:42, page 2 of 2")
    assert [table.row_count for table in tables_of(first, second)] == [8]


def test_a_browsers_running_head_is_no_header(tables_of):
    def printed(rows, y):
        def draw(canvas):
            canvas.drawString(72, 778, "1/2/25, 9:30 AM")
            canvas.drawRightString(302, 778, "Report")
            draw_table(canvas, rows, y)

        return draw

    (table,) = tables_of(printed([HEADER, *NORTH], FOOT), printed([*SOUTH, TOTAL], 758))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]


@pytest.mark.parametrize(("left", "counts"), [(NORTH, [8]), ([*NORTH, TOTAL], [5, 5])])
def test_an_unfinished_list_goes_on_in_the_next_column_of_its_page(tables_of, left, counts):
    def draw(canvas):
        draw_table(canvas, [HEADER, *left], FOOT, x=50, rights=(140, 200))
        draw_table(canvas, [HEADER, *SOUTH, TOTAL], HEAD, x=330, rights=(140, 200))

    assert [table.row_count for table in tables_of(draw)] == counts


def test_a_column_of_notes_may_be_empty_under_the_repeated_header(tables_of):
    def noted(rows, note):
        return [["Site", "Note", *HEADER[1:]], *([row[0], note, *row[1:]] for row in rows)]

    first, second = noted(NORTH, "4"), noted([*SOUTH, TOTAL], "")
    first[0][0] = second[0][0] = ""
    (table,) = tables_of(page(first, FOOT), page(second, HEAD))
    assert texts_of(table) == first + second[1:]


@pytest.mark.parametrize(("brought", "counts"), [("3,032", [10]), ("410", [5, 6])])
def test_a_figure_brought_forward_joins_its_table_over_any_heading(tables_of, brought, counts):
    first = page([HEADER, *NORTH, ["Carried forward", "3,032"]], 400, below="Bank: 12 3456")
    second = page([HEADER, ["Brought forward", brought], *SOUTH, TOTAL], HEAD, above="Invoice 7")
    assert [table.row_count for table in tables_of(first, second)] == counts


def columns(*headings, labels=NORTH):
    return [["Site", *headings], *([row[0], *row[1:], "5"][: len(headings) + 1] for row in labels)]


@pytest.mark.parametrize(
    ("later", "above"),
    [(columns("Mar", "Apr", "Total"), None), (columns("Mar", "Apr"), "Costs (continued)")],
)
def test_columns_go_on_beside_the_same_labels(tables_of, later, above):
    earlier = columns("Jan", "Feb")
    (table,) = tables_of(page(earlier, 600, above="Costs"), page(later, HEAD, above))
    assert texts_of(table) == [left + right[1:] for left, right in zip(earlier, later, strict=True)]
    assert {(cell.column > 2, cell.page) for cell in table.cells} == {(False, None), (True, 2)}


@pytest.mark.parametrize(
    ("earlier", "later", "above"),
    [
        (columns("Jan", "Feb", "Total"), columns("Mar", "Apr", "Total"), None),
        (columns("Jan", "Feb"), columns("Jan", "Feb", "Total"), None),
        (columns("Jan", "Feb"), columns("Mar", "Apr", "Total", labels=SOUTH), None),
        (columns("Jan", "Feb"), columns("Mar", "Apr", "Total"), "Staff numbers"),
        (columns("Jan", "Feb"), columns("Mar", "Apr"), None),
    ],
    ids=["total", "headings", "labels", "title", "no sign of it"],
)
def test_other_tables_with_the_same_labels_stay_apart(tables_of, earlier, later, above):
    assert len(tables_of(page(earlier, 600), page(later, HEAD, above))) == 2


def test_parts_stay_apart_rather_than_put_two_cells_in_one_place():
    def cell(row, column, text, x, colspan=1):
        return Cell(row, column, text, colspan=colspan, bbox=(x, 0, x + 30, 10))

    first = [cell(0, column, "12", x) for column, x in enumerate((0, 100, 200, 300))]
    upper = Part(Table(first), (0, 0, 330, 10), column_spans(first), set(), [first], first, 1)
    lower = Table([cell(0, 0, "Elm", 0), cell(0, 1, "7", 200), cell(0, 2, "8", 250, colspan=2)])
    assert not append_rows(upper, lower, is_announced=True, is_full=True)


@pytest.mark.parametrize(
    ("below", "above", "count"),
    [
        ("The notes are part of this statement.", "Running costs", 1),
        ("The notes are part of this statement.", None, 2),
        ("Staff numbers were:", "Running costs", 2),
    ],
)
def test_a_statement_goes_on_over_its_footer_under_the_same_title(tables_of, below, above, count):
    first = page([HEADER, *NORTH], 190, "Running costs", below)
    assert len(tables_of(first, page([HEADER, *SOUTH, TOTAL], 680, above))) == count


def test_the_next_pages_title_may_be_printed_before_the_break(tables_of):
    def first(canvas):
        page([HEADER, *NORTH], 400, below="(Continued)")(canvas)
        canvas.drawString(72, 290, "Larch Holdings")

    (table,) = tables_of(first, page([HEADER, *SOUTH, TOTAL], HEAD))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]


@pytest.mark.parametrize(
    ("upper", "top", "kinds"),
    [
        (NORTH, ["", "", "Larch & Co"], ["continued"]),
        (NORTH, ["Site", "2022", "2021"], []),
        ([*NORTH, TOTAL], ["Sites (continued)", "This year", "Last year"], ["continued"]),
        ([*NORTH, TOTAL], ["", "", "Larch & Co"], []),
    ],
)
def test_a_part_that_seems_cut_off_and_is_not_joined_says_so(tables_of, upper, top, kinds):
    first, second = tables_of(page([HEADER, *upper], 145), page([top, *SOUTH, TOTAL], HEAD))
    assert (first.warnings, [warning.kind for warning in second.warnings]) == ([], kinds)


@pytest.mark.parametrize("name", ["Sites (Contd.)", "Anläggningar (forts.)"])
def test_a_header_that_says_it_continues_may_differ_over_the_labels(tables_of, name):
    (table,) = tables_of(FIRST, page([[name, *HEADER[1:]], *SOUTH, TOTAL], HEAD))
    assert texts_of(table) == [HEADER, *NORTH, *SOUTH, TOTAL]


@pytest.mark.parametrize("note", ["（承前頁）", "（接次頁）", "(продолжение)", "(계속)"])
def test_a_note_that_a_table_goes_on_is_known_in_other_scripts(note):
    assert comparison_key(f"Sites {note}") == "sites"


def test_only_the_first_figures_of_a_part_that_is_not_joined_are_doubted(tmp_path):
    rest = page([["Sites (continued)", "This year", "Last year"], *SOUTH, TOTAL], HEAD)
    document = read_pdf(write_pdf(tmp_path / "report.pdf", FIRST, rest))
    lower_confidence(document)
    cells = [cell for table in document.tables for cell in table.cells]
    assert [cell.text for cell in cells if cell.confidence < 1] == SOUTH[0][1:]
