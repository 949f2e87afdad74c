from checked_tables import queried
from selectolax.lexbor import LexborHTMLParser
from typed_tables import typed

from crossfoot.core.display.table_html import marks_of, table_html
from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Finding, Formula, Operand

SALES = """
Region^2 | Sales<2> |
         | 2025     | 2024
>North   | 120      | 110
>South   | 30       | 20
!Total   | _150     | _140
"""


def drawn(table, *arguments):
    return LexborHTMLParser(table_html(table, *arguments))


def texts(html):
    return [[it.text() for it in row.css("th, td")] for row in html.css("tr")]


def sum_of(cell, first, second, status):
    return Formula(cell, "sum", (Operand("plus", first), Operand("plus", second)), 0.9, status)


def test_spans_indent_weight_and_rules_are_kept():
    cells = {it.text(): it.attributes for it in drawn(typed(SALES)).css("td")}
    assert (cells["Region"]["rowspan"], cells["Sales"]["colspan"]) == ("2", "2")
    assert "padding-left" in cells["North"]["style"] and "style" not in cells["Total"]
    assert "bold" in cells["Total"]["class"] and "ruled" in cells["150"]["class"]


def test_a_dismissed_finding_is_not_marked_as_broken_and_hides_no_other():
    table = typed(SALES)
    table.formulas = [sum_of("C5", "C3", "C4", "broken"), sum_of("C5", "B3", "B4", "broken")]
    table.findings = [Finding((0, 1), ("C4",), "30", decision="dismissed")]
    assert (marks_of(table)["C5"], "C4" in marks_of(table)) == ("dismissed", False)
    table.findings = [
        Finding((0,), ("C4",), "30", decision="dismissed"),
        Finding((1,), ("B4",), "9"),
    ]
    assert marks_of(table)["C5"] == "broken"


def test_a_result_is_marked_by_its_worst_formula_and_tells_it_in_words():
    table = typed(SALES)
    table.formulas = [sum_of("C5", "C3", "C4", "broken"), sum_of("C5", "B3", "B4", "holds")]
    table.findings = [Finding((0,), ("C4", "C3"), "30")]
    assert marks_of(table) == {"C5": "broken", "C4": "suspect", "B5": "unchecked"}
    assert (
        drawn(table).css_first("td.broken").attributes["title"].startswith("Total = North + South")
    )


def test_rows_that_are_left_out_are_shown_as_a_gap_and_cut_a_span():
    cells = [Cell(0, 0, "Fruit", rowspan=6), *(Cell(row, 1, f"v{row}") for row in range(6))]
    html = drawn(Table(cells), [0, 3, 4])
    assert texts(html)[1:] == [
        ["1", "Fruit", "v0"],
        ["⋮"],
        ["4", "Fruit", "v3"],
        ["5", "v4"],
        ["⋮"],
    ]
    assert [it.attributes.get("rowspan") for it in html.css("[data-ref=A1]")] == [None, "2"]


def test_a_workbooks_table_is_numbered_as_its_sheet():
    cells = [Cell(0, 0, "Rent", sheet_ref="C7"), Cell(0, 1, "90", sheet_ref="E7")]
    assert texts(drawn(Table(cells))) == [["", "C", "E"], ["7", "Rent", "90"]]


def test_text_stays_text():
    label = '"><img src=x>'
    table = typed(f"|2025\n{label}|1\nOther|2\nTotal|3")
    table.formulas = [sum_of("B4", "B2", "B3", "holds")]
    html = drawn(table)
    assert html.css("img") == []
    assert html.css_first("[data-ref=A2]").text() == label
    assert label in html.css_first("td.holds").attributes["title"]


def test_queries_and_unchecked_numbers_are_marked_and_only_results_hold():
    html = drawn(queried())
    assert [it.text() for it in html.css(".holds")] == ["1,514"]
    assert [it.text() for it in html.css(".queried")] == ["1,250", "1,005", "870"]
    assert [it.text() for it in html.css(".unchecked")] == [
        "1,000",
        "900",
        "200",
        "100",
        "90",
        "12",
    ]
    assert html.css_first("[data-ref=F4]").attributes["title"] == "Query: A part is n/a"
