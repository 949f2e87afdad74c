import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sample_files import write

from crossfoot.ingest.options import ReadOptions
from crossfoot.ingest.reading import read
from crossfoot.ingest.structure.headings import Outline, Prominence, could_be_heading

TABLE = "<table><tr><td><td>2025<tr><td>North<td>12<tr><td>South<td>30</table>"


def depths(*headings):
    outline = Outline()
    return [len(outline.enter(text, Prominence(size, 1))) for text, size in headings]


def test_numbers_give_depth_where_the_type_is_alike():
    texts = ["3 Method", "3.1 Data", "3.1.1 Splits", "3.2 Model", "4 Results", "References"]
    assert depths(*((text, 0) for text in texts)) == [0, 1, 2, 1, 0, 0]


def test_a_numbered_list_in_smaller_type_stays_within_its_section():
    assert depths(("3 Risks", 14), ("1. Currency", 0), ("2. Credit", 0), ("4 Tax", 14)) == [
        0,
        1,
        1,
        0,
    ]


@pytest.mark.parametrize("text", ["(In millions)", "2025 2024", "R = UV", "Costs rose, and,", ""])
def test_other_short_lines_are_no_headings(text):
    assert not could_be_heading(text)


@settings(derandomize=True)
@given(st.lists(st.tuples(st.text("12.AIV Note第一节、", max_size=12), st.integers(0, 20))))
def test_a_heading_stands_under_a_start_of_the_path_before_it(headings):
    outline = Outline()
    for text, size in headings:
        before, above = outline.path, outline.enter(text, Prominence(size))
        assert (above, outline.path) == (before[: len(above)], (*above, text))
        assert len(outline.path) <= 8


def test_a_web_page_has_headings_by_tag_and_by_weight_but_not_its_running_head(tmp_path):
    running = "<center><b>ACME INC.</b></center>"
    html = (
        f"<h1>Report</h1><h2>Notes</h2>{running}<p><b>Note 1 - Sales</b></p>{running * 3}{TABLE}"
        "<h2>References</h2><ol><li>A. Alder. Spreading labels. Invented Letters, 2023.</ol>"
    )
    (document,) = read(write(tmp_path / "a.html", html), ReadOptions())
    assert document.tables[0].headings == ("Report", "Notes", "Note 1 - Sales")
    assert [it.year for it in document.references] == [2023]
