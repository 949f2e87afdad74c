import pandas as pd
from checked_tables import queried
from sample_files import EXAMPLES

import crossfoot
from crossfoot.core.documents import Cell, Document, Table


def test_a_table_goes_to_a_frame_and_back_with_its_finding():
    (report,) = crossfoot.extract(EXAMPLES / "annual-report.pdf")
    table = report.tables[0]
    frame = table.to_frame()
    assert frame.loc["Total operating expenses"].iloc[1] == 18448
    assert table.to_frame(printed=True).loc["Total operating expenses"].iloc[1] == "18,448"
    again = crossfoot.check(frame)
    assert again[["cell", "difference", "unit"]].to_numpy().tolist() == [["C13", 360, table.unit]]
    assert "Printed 18,448, computed 18,088" in report._repr_html_()


def test_headers_of_several_levels_become_a_multi_index():
    columns = pd.MultiIndex.from_product([["2025", "2024"], ["H1", "H2"]])
    index = pd.MultiIndex.from_product([["Cars"], ["New", "Used"]], names=["Kind", "Age"])
    frame = pd.DataFrame([[11, 12.5, 13, 14], [15, 16.5, 17, 18]], index, columns)
    (document,) = crossfoot.extract(frame, tables_only=True)
    pd.testing.assert_frame_equal(document.tables[0].to_frame(), frame)


def test_a_cell_that_spans_columns_is_in_the_frame_once():
    frame = Table([Cell(0, 0, "both", colspan=2), Cell(1, 1, "one")]).to_frame()
    assert frame.fillna("").to_numpy().tolist() == [["both", ""], ["", "one"]]


def test_queries_are_counted_and_shown_after_findings_likeliest_first():
    html = Document("sales.pdf", [queried()], page_labels=["i", "ii"])._repr_html_()
    parts = ["Queries: 3.", "page 2 (printed ii)", "Likeliest suspect", "(F4)", "(E4)", "(D4)"]
    assert sorted(parts, key=html.index) == parts


def test_text_from_a_document_stays_text():
    tag = "<img src=x>"
    table = Table([Cell(0, 0, tag)], id=tag, sheet=tag, caption=tag, unit=tag, warnings=[tag])
    html = Document(tag, [table], warnings=[tag])._repr_html_()
    assert "<img" not in html
    assert html.count("&lt;img") == 8


def test_long_tables_and_documents_are_shortened():
    table = Table([Cell(row, 0, f"r{row}.") for row in range(1000)])
    html = table._repr_html_()
    assert ["r0." in html, "r500." in html, "r999." in html] == [True, False, True]
    assert "and 3 more in .tables" in Document("long", [table] * 8)._repr_html_()
