from crossfoot.core.documents import Cell, Document, Table
from crossfoot.core.read_warnings import ReadWarning
from crossfoot.ingest.structure.confidence import lower_confidence


def confidences(of_table=(), of_document=()):
    cells = [Cell(0, 0, "1"), Cell(1, 0, "2"), Cell(2, 0, "3", page=5)]
    table = Table(cells, page=4, warnings=list(of_table))
    lower_confidence(Document("a.pdf", [table], warnings=list(of_document)))
    return [cell.confidence for cell in cells]


def test_a_warning_lowers_the_cells_that_it_names_or_else_all():
    assert confidences() == [1, 1, 1]
    assert confidences([ReadWarning("", "two_figures", cells=["A2"])]) == [1, 0.3, 1]
    assert confidences([ReadWarning(""), ReadWarning("", "undecodable", cells=["A1"])]) == [
        0,
        0.5,
        0.5,
    ]


def test_ocr_lowers_the_cells_of_its_pages_and_an_unread_picture_none():
    assert confidences(of_document=[ReadWarning("", "ocr", pages=[5])]) == [1, 1, 0.8]
    assert confidences(of_document=[ReadWarning("", "unread", pages=[4])]) == [1, 1, 1]
