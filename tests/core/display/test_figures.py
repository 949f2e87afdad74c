from decimal import Decimal

import pytest

from crossfoot.core.display.figures import printed_like
from crossfoot.core.documents import Cell
from crossfoot.ingest.structure.numbers import parse_number


def cell(text, mark="."):
    return Cell(0, 0, text, number=parse_number(text, mark))


@pytest.mark.parametrize(
    ("printed", "neighbour", "mark", "value", "expected"),
    [
        ("$ (1,204)", "5", ".", "-1240", "$ (1,240)"),
        ("1.234,56", "5", ",", "12345.67", "12.345,67"),
        ("1 234,56", "5", ",", "2234.56", "2 234,56"),
        ("4,82,10,345.00", "5", ".", "53460748.76", "5,34,60,748.76"),
        ("61", "26,610", ".", "1561", "1,561"),
        ("310", "(12)", ".", "-310", "(310)"),
        ("7.4%", "5", ".", "-1.1", "-1.1%"),
        ("$6.47M", "$770K", ".", "7.37", "$7.37M"),
        ("$0.47M", "$770K", ".", "-0.90", "-$0.90M"),
        ("3,4 Mio. €", "5", ",", "-1.2", "-1,2 Mio. €"),
        ("1,204 EUR", "5", ".", "1240", "1,240 EUR"),
        ("12,50+", "182,33-", ",", "-7.25", "7,25-"),
        ("-٨٬٠٢٠", "5", ".", "-7480", "-٧٬٤٨٠"),
        ("–", "48,263", ".", "1140", "1,140"),
    ],
)
def test_the_expected_value_is_printed_like_the_cell(printed, neighbour, mark, value, expected):
    assert printed_like(Decimal(value), cell(printed, mark), [cell(neighbour, mark)]) == expected
