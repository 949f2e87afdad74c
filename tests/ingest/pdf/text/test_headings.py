"""Where paragraphs stand: their pages, boxes and headings; and the reference list."""

import pikepdf
import pytest
from pdf_writer import HEIGHT, draw_table, write_pdf

from crossfoot.core.locations import CellLocation, SpanLocation
from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read

BODY = [
    "Rent for the two workshops was paid in ad-",
    "vance, and came to $4.2 million in the year.",
]


def page(*items):
    """Each item is a font's size and weight with its lines, or None for a table."""

    def draw(canvas):
        y = 720
        for item in items:
            size, bold, lines = item or (10, False, [])
            canvas.setFont("Helvetica-Bold" if bold else "Helvetica", size)
            if item is None:
                draw_table(canvas, y=y)
                y -= 90
            for line in lines:
                canvas.drawString(72 + 12 * line.startswith(" "), y, line.strip())
                y -= 1.2 * size
            y -= 14

    return draw


def heading(text, size=10):
    return size, True, [text]


def prose(lines=BODY):
    return 10, False, lines


@pytest.fixture
def document_of(tmp_path):
    return lambda *pages: next(read(write_pdf(tmp_path / "a.pdf", *pages), ReadOptions()))


def test_paragraphs_and_tables_know_the_headings_above_them(document_of):
    first = page(heading("Notes", 16), heading("Note 1 Leases"), prose(), heading("Terms"), prose())
    second = page(None, heading("Note 2 Sales"), prose(), None, heading("Directors", 16), prose())
    document = document_of(first, second)
    assert [(it.page, it.headings) for it in document.paragraphs if not it.is_heading] == [
        (1, ("Notes", "Note 1 Leases")),
        (1, ("Notes", "Note 1 Leases", "Terms")),
        (2, ("Notes", "Note 2 Sales")),
        (2, ("Directors",)),
    ]
    assert [it.headings[-1] for it in document.tables] == ["Terms", "Note 2 Sales"]


def test_a_location_leads_to_its_text_and_its_line_on_the_page(document_of):
    document = document_of(page(prose(), None))
    start = document.paragraphs[0].text.index("$4.2")
    span = SpanLocation("a.pdf", 0, start, start + 12)
    (box,) = document.boxes_at(span)
    assert (document.text_at(span), box.page) == ("$4.2 million", 1)
    assert box.bbox[1] < HEIGHT - 708 < box.bbox[3]
    assert len(document.boxes_at(SpanLocation("a.pdf", 0, 0, start))) == 2
    cell = CellLocation("a.pdf", "a.pdf#1", "B5")
    assert (document.text_at(cell), len(document.boxes_at(cell))) == ("1,600", 1)


def test_the_boxes_of_a_turned_page_are_as_it_is_displayed(document_of):
    def draw(canvas):
        canvas.rotate(90)
        for number, line in enumerate(BODY * 3):
            canvas.drawString(100, -200 - 12 * number, line)

    x0, top, x1, bottom = document_of(draw).paragraphs[0].boxes[0].bbox
    assert (x0 < 200 < x1, round(bottom), bottom - top > 150) == (True, HEIGHT - 100, True)


ENTRIES = [
    ["A. Alder and B. Birch. Spreading labels along", "Footpaths. In Invented Letters, 2023."],
    ["C. Cedar. Lighting distant neighbours, vol.", "12. Invented Press, 1999, pages 2001-2010."],
    ["D. Dogwood. Small graphs and how to find them.", "Journal of Examples, 2024."],
]


@pytest.mark.parametrize("label", ["", "[{}] ", "{}. "])
def test_a_reference_list_is_cut_into_its_entries(document_of, label):
    lines = [it for n, (a, b) in enumerate(ENTRIES, 1) for it in (label.format(n) + a, f" {b}")]
    document = document_of(
        page(prose(), heading("References", 12), prose(lines), heading("A Proofs", 12), prose())
    )
    assert [it.text for it in document.references] == [" ".join(it) for it in ENTRIES]
    assert [it.year for it in document.references] == [2023, 1999, 2024]
    assert [it.label for it in document.references] == (list("123") if label else [None] * 3)
    assert document.paragraphs[-1].headings == ("A Proofs",)


def test_page_labels_are_kept_where_they_differ_from_the_numbers(tmp_path):
    path = write_pdf(tmp_path / "a.pdf", *[page(prose())] * 3)
    assert next(read(path, ReadOptions())).page_labels == []
    with pikepdf.open(path, allow_overwriting_input=True) as pdf:
        styles = [0, {"/S": pikepdf.Name.r}, 2, {"/S": pikepdf.Name.D, "/P": "F-"}]
        pdf.Root.PageLabels = {"/Nums": styles}
        pdf.save(path)
    assert next(read(path, ReadOptions())).page_labels == ["i", "ii", "F-1"]
