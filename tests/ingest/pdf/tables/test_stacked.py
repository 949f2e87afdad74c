"""Tables that stand under one another between rules of one length."""

from textwrap import dedent

import pytest
from typeset_page import rows, tables_of

RULE = "=" * 66
UPPER = f"""\
{RULE}
                                      2024               2023
{RULE}
Loans                                1,200              1,100
Bonds                                  300                250
{RULE}
"""
PROSE = """\
The bank lends to its customers     and holds the bonds of a few states
at the rates of the day it does     for as long as it needs them to be.
"""


def lower(drawing):
    header, *body = dedent(drawing).strip("\n").splitlines()
    return "\n".join([header, RULE, *body, RULE])


SAME_COLUMNS = lower("""
                                         North              South
    Fees                                    40                 70
    Rents                                2,150              3,160
""")
OTHER_COLUMNS = lower("""
                       North                  South              West
    Fees                  40                     70                11
    Rents              2,150                  3,160             4,170
""")


@pytest.mark.parametrize(
    ("rest", "last_row"),
    [
        (f"{PROSE}{RULE}\n{SAME_COLUMNS}", "Rents|2,150|3,160"),
        (OTHER_COLUMNS, "Rents|2,150|3,160|4,170"),
    ],
)
def test_a_new_header_after_prose_or_over_other_columns_starts_a_table(rest, last_row):
    first, second = map(rows, tables_of(UPPER + rest))
    assert first == ["|2024|2023", "Loans|1,200|1,100", "Bonds|300|250"]
    assert second[2:] == [last_row]


def test_a_panel_with_the_same_columns_stays_in_its_table():
    assert [table.row_count for table in tables_of(UPPER + SAME_COLUMNS)] == [6]
