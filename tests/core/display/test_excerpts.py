from typed_tables import typed

from crossfoot.core.display.excerpts import rows_around


def test_a_gap_of_a_few_rows_is_not_left_out():
    table = typed("\n".join(["Region | 2025", *(f"Shop {n} | {n}" for n in range(1, 90))]))
    assert rows_around(table, ["B6", "B30"]) == [*range(7), 28, 29, 30]
