"""The title and the running text."""

import pytest
from pdf_writer import draw_table, write_pdf

from crossfoot.ingest.pdf.reader import read_pdf


@pytest.fixture
def document_of(tmp_path):
    return lambda *pages: read_pdf(write_pdf(tmp_path / "paper.pdf", *pages))


def write(canvas, lines, x=72, y=600):
    for number, line in enumerate(lines):
        canvas.drawString(x, y - 12 * number, line)


LEFT = [
    "We compare four methods on three graphs",
    "of citations, and we report the mean accu-",
    "racy of each over ten runs with the same",
]
RIGHT = [
    "split, which the earlier work also used for",
    "all of its own experiments on these graphs.",
    "Nothing else was tuned for any one graph.",
]


def test_two_columns_are_read_one_after_the_other_whatever_the_order_of_drawing(document_of):
    def draw(canvas):
        for number, (left, right) in enumerate(zip(LEFT, RIGHT, strict=True)):
            write(canvas, [right], 320, 600 - 12 * number)
            write(canvas, [left], 72, 600 - 12 * number)

    assert document_of(draw).text == " ".join(LEFT + RIGHT).replace("accu- ", "accu")


def test_a_paragraph_goes_on_over_a_page_without_its_running_head(document_of):
    def page(lines):
        def draw(canvas):
            write(canvas, [f"Journal of Examples, page {canvas.getPageNumber()}"], y=770)
            write(canvas, lines)

        return draw

    assert document_of(page(LEFT), page(RIGHT)).text == " ".join(LEFT + RIGHT).replace("- ", "")


def test_a_compound_keeps_its_hyphen(document_of):
    lines = [
        "We use a semi-supervised and a semi-",
        "supervised method on the CoNLL-",
        "2003 data.",
    ]
    assert document_of(lambda canvas: write(canvas, lines)).text == (
        "We use a semi-supervised and a semi-supervised method on the CoNLL-2003 data."
    )


def test_paragraphs_are_lines_and_tables_are_left_out(document_of):
    def draw(canvas):
        write(canvas, ["Sales rose in every one of the regions in", "the year."], y=760)
        write(canvas, ["Costs fell again, as they did last year."], x=85, y=736)
        draw_table(canvas, y=600)

    assert document_of(draw).text.splitlines() == [
        "Sales rose in every one of the regions in the year.",
        "Costs fell again, as they did last year.",
    ]


def test_the_title_is_the_largest_upright_text(document_of):
    def draw(canvas):
        write(canvas, ["Published at a conference"], y=770)
        write(canvas, LEFT * 8)
        canvas.setFont("Helvetica-Bold", 16)
        canvas.drawCentredString(300, 720, "Counting Citations with")
        canvas.drawCentredString(300, 700, "Small Graphs")
        canvas.rotate(90)
        canvas.setFont("Helvetica", 20)
        canvas.drawString(300, -30, "Preprint 1234.5678")

    assert document_of(draw).title == "Counting Citations with Small Graphs"


def test_plain_text_has_no_title(document_of):
    assert document_of(lambda canvas: write(canvas, LEFT * 8, y=750)).title is None


def test_a_filing_is_named_for_its_company_and_form(document_of):
    cover = ["UNITED STATES", "FORM 10-K", "Acme Inc.", "(Exact name of registrant)"]
    assert document_of(lambda canvas: write(canvas, cover)).title == "Acme Inc., FORM 10-K"
