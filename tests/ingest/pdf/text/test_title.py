import pytest
from format_files import document_of
from pdf_writer import draw_table, write_pdf


@pytest.mark.parametrize(
    ("line", "is_title"),
    [("Chart Industries", True), ("Graph Variational Models", True), ("Chart IV: Sales", False)],
)
def test_a_captions_word_without_a_number_may_open_a_title(tmp_path, line, is_title):
    def draw(canvas):
        draw_table(canvas, y=600)
        canvas.setFont("Helvetica-Bold", 18)
        canvas.drawString(72, 720, line)

    assert (document_of(write_pdf(tmp_path / "a.pdf", draw)).title == line) is is_title
