import pytest
from typed_tables import checked, results, typed, values

from crossfoot.core.display.findings import explain_figures, report_finding
from crossfoot.core.grid import Grid


def test_hours_and_minutes_are_added_and_a_misprint_is_told_in_them():
    table = checked("""
        Task | Mon | Tue | Wed | Total
        Survey | 1:25 | 1:33 | 1:01 | 3:59
        Drawing | 3:11 | 3:32 | 5:41 | 9:24
        Meetings | 5:30 | 4:41 | 4:09 | 14:20
        Assembly | 8:15 | 7:00 | 5:04 | 20:19
        Total | 18:21 | 16:46 | 12:55 | 48:02""")
    (finding,) = table.findings
    assert (finding.suspects[0], finding.expected, finding.slip) == (
        "D3",
        "2:41",
        "one wrong digit",
    )
    told = explain_figures(report_finding(finding, Grid(table)))
    assert told.endswith(("computed 12:24, difference -3:00", "computed 15:55, difference -3:00"))
    assert results(table, "holds") == ["3:59", "14:20", "20:19", "18:21", "16:46", "48:02"]


def test_times_of_day_beside_them_are_no_amounts():
    table = checked("""
        Day | Start | End | Total | Pay
        Mon | 9:00 | 17:30 | 8:30 | 170.00
        Tue | 8:45 | 16:00 | 7:15 | 145.00
        Wed | 9:10 | 18:55 | 9:45 | 195.00
        Total | | | 25:30 | 510.00""")
    assert [values(table, it) for it in (1, 2, 3)] == [[], [], ["510", "435", "585", "1530"]]
    assert (results(table, "holds"), table.findings, table.queries) == (["25:30", "510.00"], [], [])


def test_the_labels_may_stand_on_the_right():
    table = typed("Hours | Task\n7:45 | Survey\n6:30 | Drawing\n14:15 | Total")
    assert values(table, 0) == ["465", "390", "855"]


def test_seconds_and_negative_durations():
    album = typed("Side | Length\nA | 45:10\nB | 38:55\nTotal | 1:24:05")
    assert values(album, 1) == ["2710", "2335", "5045"]
    flexitime = typed("Week | Overtime\nFirst | 2:30\nSecond | -1:45\nTotal | 0:45")
    assert values(flexitime, 1) == ["150", "-105", "45"]


@pytest.mark.parametrize(
    "cells",
    [
        "North 1:12; South 1:18; Total 1:15",  # ratios
        "North 60:40; South 70:30; Total 65:35",
        "Home 32:35; Away 28:33; Total 60:68",  # goals
        "Home 3:1; Away 2:2; Total 5:3",
        "Opening 8:00; Talks 9:00; Close 17:00",
    ],
)
def test_ratios_scores_and_timetables_are_no_amounts(cells):
    rows = (" | ".join(it.split()) for it in cells.split(";"))
    assert values(typed("\n".join(["Name | Result", *rows])), 1) == []
