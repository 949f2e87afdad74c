from functools import partial

import pytest
from pdf_writer import draw_table, write_pdf

from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.pdf.backends import sources
from crossfoot.ingest.pdf.parsing import parse_run
from crossfoot.ingest.pdf.reader import read_pdf


def draw_page(number, canvas):
    """From the third page on, a table stands so near the running head that it could take it."""
    draw_table(canvas, [["Harbour Lights", "Report", "Accounts"]], y=770)
    if number < 2:
        canvas.drawString(72, 500, f"The year was a good one, as chapter {number + 1} will show.")
    else:
        rows = [[f"{town} {number}", "1,204", "1,100"] for town in ("Ayr", "Bath", "Cork", "Deal")]
        draw_table(canvas, rows, y=755)


@pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])
def test_a_run_that_missed_the_running_head_is_put_right(tmp_path, monkeypatch, backend):
    monkeypatch.setattr(sources, "PAGES_IN_A_RUN", 8)
    path = write_pdf(tmp_path / "a.pdf", *(partial(draw_page, number) for number in range(16)))
    source = sources.Source(path, ReadOptions(pdf_reader=backend))
    parsed_runs = [parse_run(source, run) for run in source.runs()]
    assert all(it.sheet.tables[0].cells[0].text == "Harbour Lights" for it in parsed_runs[1])

    document = read_pdf(path, None, backend, parsed_runs)
    assert document == read_pdf(path, None, backend)
    assert not any("Harbour" in cell.text for table in document.tables for cell in table.cells)
