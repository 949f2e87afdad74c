import pytest
from checked_tables import checked, formula

from crossfoot.core.display.findings import explain_finding, explain_suspects, report_finding
from crossfoot.core.findings import ReportedFinding, Suspect
from crossfoot.core.formulas import Finding
from crossfoot.core.grid import Grid
from crossfoot.core.locations import CellLocation, SpanLocation

TOTAL = formula("B4", "B2 B3", status="broken", computed="1514")
SALES = checked(
    "Region | 2025\nNorth | 1,204\nSouth | 310\nTotal | 1,541", TOTAL, id="a.pdf#1", page=3
)
MISPRINT = Finding((0,), ("B4", "B3"), "1,514", "transposed digits", "accepted", "Told them")


def test_a_finding_names_its_figure_and_its_suspects_by_location():
    finding = report_finding(MISPRINT, Grid(SALES), "a.pdf")
    assert finding.location == CellLocation("a.pdf", "a.pdf#1", "B4")
    assert [it.location.cell for it in finding.suspects] == ["B4", "B3"]
    assert explain_finding(finding) == [
        "a.pdf, page 3: Total, 2025 (B4)",
        "Total = North + South",
        "Printed 1,541, computed 1,514, difference 27",
        "Likeliest suspect: 1,541 (Total, 2025; B4) would have to be 1,514 (transposed digits)",
        "Other suspects: 310 (South, 2025; B3)",
        "Accepted: Told them",
    ]


def test_where_cells_are_marked_suspects_have_no_address():
    finding = report_finding(MISPRINT, Grid(SALES), addresses=False)
    assert explain_suspects(finding)[1] == "Other suspects: 310 (South, 2025)"


def test_a_figure_in_prose_has_no_table_or_cell():
    span = SpanLocation("a.pdf", 4, 10, 15)
    finding = ReportedFinding(span, "1,541", "Sales", (Suspect(span, "1,541"),), "1,514", 1, page=2)
    assert explain_finding(finding)[0] == "a.pdf, page 2"
    assert [finding.as_row()[it] for it in ("source", "table", "cell")] == ["a.pdf", None, None]


def test_a_duration_is_compared_in_hours_and_minutes():
    finding = ReportedFinding(CellLocation("", "", "B4"), "15:30", computed=960, difference=-30)
    assert explain_finding(finding)[1] == "Printed 15:30, computed 16:00, difference -0:30"


@pytest.mark.parametrize(
    ("printed", "computed", "difference", "told"),
    [
        ("$1,204.50", 1214.5, -10.0, "1,214.50, difference -10.00"),
        ("1.204,50 €", 1214.5, -10.0, "1,214.50, difference -10.00"),
        ("1,204", 1214, -10, "1,214, difference -10"),
    ],
)
def test_figures_are_compared_to_the_printed_decimals(printed, computed, difference, told):
    place = CellLocation("", "", "B4")
    finding = ReportedFinding(place, printed, computed=computed, difference=difference)
    assert explain_finding(finding)[1] == f"Printed {printed}, computed {told}"
