from checked_tables import checked, formula, queried

from crossfoot.core.coverage import coverage_of, unchecked_numbers
from crossfoot.core.documents import Document
from crossfoot.core.formulas import Query

NESTED = "Item | Amount\na | 101\nb | 202\nSubtotal | 900\nc | 400\nTotal | 1,300"


def test_each_unchecked_number_has_its_cause():
    assert unchecked_numbers(queried()) == {
        **dict.fromkeys(("D2", "E2", "D3", "E3"), "unconfirmed"),
        **dict.fromkeys(("D4", "E4", "F4"), "queried"),
        **dict.fromkeys(("F3", "B5"), "no formula"),
    }
    coverage = coverage_of(Document("", [queried()]))
    assert (coverage.numbers, coverage.numbers_checked, coverage.queries) == (15, 6, 3)


def test_a_total_is_not_checked_by_being_a_part_of_another():
    table = checked(NESTED, formula("B6", "B4 B5"), formula("B4", "B2 B3", status="unchecked"))
    assert list(unchecked_numbers(table)) == ["B2", "B3", "B4"]
    table = checked(NESTED, formula("B6", "B4 B5"), queries=[Query("B4", "No run gives it")])
    assert unchecked_numbers(table)["B4"] == "queried"
