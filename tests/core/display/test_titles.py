import pytest

from crossfoot.core.display.titles import title_from

BALANCE = "Consolidated Balance Sheets (Parenthetical) - USD ($) $ in Thousands"


@pytest.mark.parametrize(
    ("caption", "sheet", "labels", "title"),
    [
        (None, "Consolidated Balance Sheets (Pa", [(0, BALANCE), (2, "Cash")], BALANCE),
        ("Table 2: Sales", "Sheet1", [(0, BALANCE)], "Table 2: Sales"),
        (None, "Budget", [(0, "Cost centre")], "Budget"),
        (None, "Budget", [(0, "In thousands of euros"), (1, "Rent and rates")], "Budget"),
        (None, None, [(0, "(Millions)"), (1, "Revenue")], "Revenue"),
        (None, None, [(1, "2024")], None),
    ],
)
def test_a_table_without_a_caption_is_titled_from_its_first_cell(caption, sheet, labels, title):
    assert title_from(caption, sheet, labels) == title
