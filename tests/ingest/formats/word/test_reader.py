import docx
import pytest
from docx.shared import Pt
from format_files import SALES, cell_at, document_of, refusal_of, rewritten, saved, table_of, texts

FIGURE = "<w:r><w:t>310</w:t></w:r>"
WRONG = "<w:r><w:t>9</w:t></w:r>"
WRONG_CELL = f"<w:tc><w:p>{WRONG}</w:p></w:tc>"


def add_table(parent, rows=SALES):
    table = parent.add_table(len(rows), len(rows[0]))
    for row, values in zip(table.rows, rows, strict=True):
        for cell, text in zip(row.cells, values, strict=True):
            cell.text = text
    return table


@pytest.fixture
def word():
    return docx.Document()


@pytest.fixture
def save(word, tmp_path):
    return lambda: saved(word, tmp_path / "report.docx")


def test_title_caption_unit_and_running_text(word, save):
    word.add_heading("Annual report", 0)
    word.add_paragraph("Sales rose.")
    word.add_paragraph("Sales by region", style="Caption")
    word.add_paragraph("€ million")
    add_table(word)
    document = document_of(save())
    (table,) = document.tables
    assert (texts(table), table.caption, table.unit) == (SALES, "Sales by region", "€ million")
    assert (document.title, document.text.splitlines()[1]) == ("Annual report", "Sales rose.")


def test_merges_and_styles(word, save):
    source = add_table(word, [["Region", "Year", ""], ["", "2024", "2023"], *SALES[1:]])
    source.cell(0, 0).merge(source.cell(1, 0))
    source.cell(0, 1).merge(source.cell(0, 2))
    source.cell(2, 0).paragraphs[0].paragraph_format.left_indent = Pt(12)
    source.cell(3, 1).paragraphs[0].add_run("1").font.superscript = True
    source.cell(4, 0).paragraphs[0].runs[0].style = "Strong"
    table = table_of(save())
    assert (cell_at(table, "A1").rowspan, cell_at(table, "B1").colspan) == (2, 2)
    assert (cell_at(table, "A3").indent, cell_at(table, "B4").number.value) == (1, 310)
    assert [cell.ref for cell in table.cells if cell.bold] == ["A5"]


def test_a_table_style_s_total_row(word, save):
    add_table(word).style = "Light List"
    total = cell_at(table_of(rewritten(save(), ('w:lastRow="0"', 'w:lastRow="1"'))), "B4")
    assert (total.bold, total.rule_above) == (True, True)


@pytest.mark.parametrize(
    "substitution",
    [
        (FIGURE, f"<w:del><w:r><w:delText>9</w:delText></w:r></w:del><w:ins>{FIGURE}</w:ins>"),
        (FIGURE, f"<w:moveFrom>{WRONG}</w:moveFrom><w:moveTo>{FIGURE}</w:moveTo>"),
        (FIGURE, f"<w:sdt><w:sdtContent>{FIGURE}</w:sdtContent></w:sdt>"),
        (FIGURE, f"<w:r><w:instrText>=SUM(ABOVE)</w:instrText></w:r>{FIGURE}"),
        (FIGURE, f"{FIGURE}<w:r><w:rPr><w:vanish/></w:rPr><w:t>9</w:t></w:r>"),
        (
            FIGURE,
            "<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>3</w:t></w:r></w:p>"
            "<w:p><w:r><w:t>10</w:t></w:r>",
        ),
        ("</w:tbl>", f"<w:tr><w:trPr><w:del/></w:trPr>{WRONG_CELL * 2}</w:tr></w:tbl>"),
    ],
    ids=["replaced", "moved", "control", "field", "hidden", "joined", "deleted row"],
)
def test_changes_are_accepted_and_only_shown_text_is_read(word, save, substitution):
    add_table(word)
    assert texts(table_of(rewritten(save(), substitution))) == SALES


def test_a_table_inside_a_frame_of_one_cell(word, save):
    add_table(word.add_table(1, 1).cell(0, 0))
    assert texts(table_of(save())) == SALES


def test_an_embedded_workbook_is_named_as_unread(word, save):
    add_table(word)
    embedded = '<w:r><w:object><o:OLEObject ProgID="Excel.Sheet.12"/></w:object></w:r>'
    assert "not read: 1" in document_of(rewritten(save(), (FIGURE, embedded))).warnings[0]


def test_a_document_without_text_is_empty(save):
    assert "empty" in refusal_of(save()).cause
