from network_tables import table_of

from crossfoot.model.formulas.training.duplicates import families


def statement(year, *labels):
    return table_of("\n".join([f"| {year} | {year - 1}", *(f"{it} | 12 | 34" for it in labels)]))


def test_next_years_table_is_of_one_family_with_this_years():
    costs = ["Wages", "Rent", "Travel", "Energy", "Insurance", "Repairs", "Total"]
    tables = [
        statement(2023, *costs),
        statement(2023, "North", "South", "East", "Total"),
        statement(2024, "Software", *costs),
    ]
    assert families(tables) == [[0, 2], [1]]
