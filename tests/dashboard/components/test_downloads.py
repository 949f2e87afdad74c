from crossfoot.core.coverage import Coverage
from crossfoot.core.findings import ReportedFinding
from crossfoot.core.locations import CellLocation
from crossfoot.dashboard.components.downloads import as_on_cards
from crossfoot.findings.check import Check


def test_the_share_in_a_csv_is_that_of_the_formula_on_the_card():
    place = CellLocation("a.csv", "a.csv#1", "B4")
    finding = ReportedFinding(place, "980", computed=1000, difference=-20, share=0.4)
    check = Check([finding], [], ReportedFinding.COLUMNS, [], Coverage(), [])
    (row,) = as_on_cards(check, queries=True)
    assert (row["share"], row["largest_share"]) == (0.02, 0.4)
