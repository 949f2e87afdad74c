"""Whole files: turned pages, unread pages, refusals and the second reader."""

import random

import pdfplumber
import pytest
from pdf_writer import SALES, draw_table, texts_of, write_pdf, write_raw_pdf
from PIL import Image
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.lib.utils import ImageReader

from crossfoot.core.documents import UnreadPage
from crossfoot.core.errors import RefusedFileError, UsageError
from crossfoot.ingest.pdf.backends import pdfium, refusals, sources
from crossfoot.ingest.pdf.reader import read_pdf, read_plumber_page

both_readers = pytest.mark.parametrize("backend", ["pdfium", "pdfplumber"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.pdf"


def blank(canvas):
    pass


def scan(canvas):
    canvas.drawImage(ImageReader(Image.new("L", (60, 80), 240)), 0, 0, 600, 800)


def only_table(document):
    (table,) = document.tables
    return texts_of(table)


@both_readers
@pytest.mark.parametrize("drawn", [0, 90, 180, 270])
@pytest.mark.parametrize("shown", [0, 90, 180, 270])
def test_a_turned_table_is_read_upright_and_boxed_as_displayed(path, backend, drawn, shown):
    def draw(canvas):
        canvas.translate(300, 300)
        canvas.rotate(drawn)
        draw_table(canvas, y=100, x=-200)

    write_pdf(path, draw)
    with pdfium.pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        pdf[0].set_rotation(shown)
        pdf.save(path)
    document = read_pdf(path, backend=backend)
    assert only_table(document) == SALES
    (cell,) = (cell for cell in document.tables[0].cells if cell.text == "86")
    with pdfplumber.open(path) as pdf:
        inside = pdf.pages[0].crop(cell.bbox).chars
    assert sorted(char["text"] for char in inside) == ["6", "8"]


def test_a_sideways_table_is_found_beside_upright_text(path):
    def draw(canvas):
        for line in range(6):
            canvas.drawString(72, 740 - 12 * line, "The sales of each region are shown below here.")
        canvas.rotate(90)
        draw_table(canvas, y=-200)

    document = read_pdf(write_pdf(path, draw))
    assert only_table(document) == SALES
    assert document.text.startswith("The sales of each region")


@both_readers
def test_a_scanned_page_is_unread_and_a_blank_one_is_not(path, backend):
    def stamped(canvas):
        scan(canvas)
        canvas.drawString(72, 780, "Received 3 May, page 4 of 4")

    document = read_pdf(write_pdf(path, draw_table, scan, blank, stamped), backend=backend)
    assert document.page_count == 4
    assert document.unread_pages == [UnreadPage(2, "scanned"), UnreadPage(4, "scanned")]


def test_a_photograph_is_no_scan(path):
    def photograph(canvas):
        canvas.drawImage(ImageReader(Image.linear_gradient("L")), 0, 0, 600, 800)

    assert read_pdf(write_pdf(path, photograph, draw_table)).unread_pages == []


@both_readers
def test_the_text_layer_of_a_scan_is_read(path, backend):
    def draw(canvas):
        scan(canvas)
        canvas.addLiteral("3 Tr")
        draw_table(canvas)

    document = read_pdf(write_pdf(path, draw), backend=backend)
    assert (only_table(document), document.unread_pages) == (SALES, [])


def test_what_was_typed_into_a_form_is_read(path):
    def draw(canvas):
        canvas.drawString(72, 700, "Turnover")
        canvas.acroForm.textfield(name="turnover", value="1,204", x=200, y=690, height=20)

    assert "1,204" in read_pdf(write_pdf(path, draw)).text


@pytest.mark.parametrize("backend", ["auto", "pdfium", "pdfplumber"])
class TestRefusals:
    def refusal(self, path, backend, password=None):
        with pytest.raises(RefusedFileError, match=r"^report\.pdf: ") as caught:
            read_pdf(path, password, backend)
        return caught.value.cause

    def test_only_scans(self, path, backend):
        assert "2 scanned" in self.refusal(write_pdf(path, scan, blank, scan), backend)

    def test_only_blank_pages(self, path, backend):
        assert "empty" in self.refusal(write_pdf(path, blank), backend)

    def test_undecodable_text(self, path, backend):
        names = "".join(f"/g{code}" for code in range(1, 9))
        font = f"/Subtype/Type1/BaseFont/Own/FirstChar 1/LastChar 8/Widths[{'500 ' * 8}]"
        stream = f"BT /F 10 Tf 72 700 Td <{'0103040506070803' * 6}> Tj ET"
        write_raw_pdf(path, stream, f"{font}/Encoding<</Differences[1{names}]>>")
        assert "undecodable text" in self.refusal(path, backend)

    def test_cut_short(self, path, backend):
        path.write_bytes(write_pdf(path, draw_table).read_bytes()[:700])
        assert "damaged" in self.refusal(path, backend)

    def test_locked(self, path, backend):
        write_pdf(path, draw_table, encrypt=StandardEncryption("sesame", strength=128))
        assert "--password" in self.refusal(path, backend)
        assert "password doesn't" in self.refusal(path, backend, "芝麻")
        assert only_table(read_pdf(path, "sesame", backend)) == SALES

    def test_protection_against_editing_is_no_lock(self, path, backend):
        write_pdf(path, draw_table, encrypt=StandardEncryption("", "owner", canModify=0))
        assert only_table(read_pdf(path, None, backend)) == SALES
        assert only_table(read_pdf(path, "meant for another file", backend)) == SALES

    def test_too_many_pages(self, path, backend, monkeypatch):
        monkeypatch.setattr(refusals, "PAGE_LIMIT", 2)
        assert "limit of 2" in self.refusal(write_pdf(path, blank, blank, blank), backend)


def test_a_page_whose_stream_is_ruined_is_damaged_rather_than_blank(path):
    data = write_pdf(path, draw_table, draw_table).read_bytes()
    start = data.rindex(b"\nstream\n") + 8
    path.write_bytes(data[:start] + b"!" * 20 + data[start + 20 :])
    assert read_pdf(path).unread_pages == [UnreadPage(2, "damaged")]


def test_the_second_reader_takes_a_file_that_the_first_rejects(path):
    # pdfium looks for the header in the first kilobyte only.
    path.write_bytes(b"%\n" * 600 + write_pdf(path, draw_table).read_bytes())
    with pytest.raises(RefusedFileError, match="damaged"):
        read_pdf(path, backend="pdfium")
    assert only_table(read_pdf(path)) == SALES


def test_the_second_reader_takes_a_page_that_the_first_cannot_load(path, monkeypatch):
    monkeypatch.setattr(pdfium, "_read_content", lambda pdf, index: None)
    assert only_table(read_pdf(write_pdf(path, draw_table))) == SALES


def test_spoilt_bytes_give_a_document_or_a_refusal(path):
    data = write_pdf(path, draw_table, draw_table, pageCompression=0, invariant=1).read_bytes()
    chance = random.Random(1)
    outcomes = set()
    for _ in range(80):
        spoilt = bytearray(data)
        for _ in range(chance.choice([2, 40])):
            spoilt[chance.randrange(len(data))] = chance.choice(b"0123456789 -./<>()[]x")
        path.write_bytes(spoilt)
        try:
            read_pdf(path)
            outcomes.add("read")
        except RefusedFileError:
            outcomes.add("refused")
    assert outcomes == {"read", "refused"}


@both_readers
def test_no_page_is_lost_when_the_file_is_opened_again(path, backend, monkeypatch):
    monkeypatch.setattr(sources, "PAGES_IN_A_RUN", 2)
    pages = sources.read_pages(write_pdf(path, *[draw_table] * 5), None, backend)
    assert [(page.number, len(page.words)) for page in pages] == [(n, 15) for n in range(1, 6)]


def test_an_unknown_reader_is_a_usage_error(path):
    with pytest.raises(UsageError, match="pdfplumber"):
        read_pdf(write_pdf(path, draw_table), backend="poppler")


def test_a_cropped_pdfplumber_page_gives_its_own_table_in_the_whole_pages_positions(path):
    costs = [
        ["Cost", "2024", "2023"],
        ["Rent", "12", "11"],
        ["Fuel", "7", "9"],
        ["All", "19", "20"],
    ]

    def draw(canvas):
        draw_table(canvas)
        draw_table(canvas, costs, y=300)

    with pdfplumber.open(write_pdf(path, blank, draw)) as pdf:
        document = read_plumber_page(pdf.pages[1].crop((0, 400, 600, 800)))
    assert (document.source, only_table(document)) == ("report.pdf", costs)
    assert document.tables[0].page == 2
    assert document.tables[0].bbox[1] == pytest.approx(492, abs=3)


def test_a_scan_that_lay_askew_is_read_level_and_with_a_warning(path):
    def draw(canvas):
        scan(canvas)
        canvas.rotate(2)
        canvas.addLiteral("3 Tr")
        draw_table(canvas)

    document = read_pdf(write_pdf(path, draw))
    assert only_table(document) == SALES
    assert "OCR" in document.warnings[0]
