"""Totals in an outer column, of a parent account, of one line, and above their parts."""

from formula_checks import flagged, formulas, misprinted, recognised

ACCOUNT = """
                    | 2024   | 2024   | 2023   | 2023
    Sales           |        | 84,210 |        | 79,455
    Wages           | 31,870 |        | 30,115 |
    Rent            | 9,415  |        | 9,020  |
    Power           | 2,763  |        | 3,348  |
    Total expenses  |        | 44,048 |        | 42,483
    Profit          |        | 40,162 |        | 36,972
"""
PARENTS = """
    Account             | Total
    Expenses
    >Rent               | 9,415.00
    >Travel             | 1,204.35
    >>Fares             | 2,763.10
    >>Hotels            | 3,348.72
    >Total for Travel   | 7,316.17
    Total for Expenses  | 16,731.17
"""
SECTIONS = """
                                  | 2024  | 2023
    Current liabilities
    >Payables                     | 4,182 | 3,907
    >Tax                          | 655   | 318
    Total current liabilities     | 4,837 | 4,225
    Non-current liabilities
    >Loans                        | 2,460 | 3,112
    Total non-current liabilities | 2,460 | 3,112
"""
PIVOT = """
    Region      | 2023   | 2024
    East        | 7,329  | 8,104
    Tea         | 4,182  | 4,655
    Coffee      | 3,147  | 3,449
    West        | 9,868  | 9,215
    Tea         | 2,460  | 2,731
    Coffee      | 5,093  | 4,870
    Cocoa       | 2,315  | 1,614
    North       | 5,541  | 6,378
    Coffee      | 3,906  | 4,122
    Cocoa       | 1,635  | 2,256
    Grand Total | 22,738 | 23,697
"""


def test_a_total_in_the_outer_column_adds_the_inner_one():
    assert formulas(recognised(ACCOUNT), column="C") == {"C6=B3+B4+B5", "C7=C2-C6"}


def test_a_wrong_part_in_the_inner_column_is_a_finding():
    (finding,) = misprinted(ACCOUNT, "9,415", "9,145").findings
    assert finding.suspects[0] == "B4"


def test_an_outer_total_may_stand_beside_its_last_part():
    text = """
                           | £      | £
        Stock              | 3,187  |
        Debtors            | 9,415  |
        Cash               | 2,763  | 15,365
        Equipment          | 21,400 |
        Less depreciation  | 6,955  | 14,445
        Total              |        | 29,810
    """
    assert formulas(recognised(text)) == {"C4=B2+B3+B4", "C6=B5-B6", "C7=C4+C6"}
    assert flagged(misprinted(text, "3,187", "3,817")) == {"C4"}


def test_debits_and_credits_are_no_inner_and_outer_column():
    table = recognised("""
        Account | Debit  | Credit
        Cash    | 3,187  |
        Stock   | 9,415  |
        Loans   |        | 4,500
        Rent    | 2,763  |
        Sales   |        | 10,865
        Total   | 15,365 | 15,365
    """)
    assert {it.cell for it in table.formulas} == {"B7", "C7"}
    assert not flagged(table)


def test_a_parent_account_counts_towards_its_own_total():
    assert formulas(recognised(PARENTS)) == {"B7=B4+B5+B6", "B8=B3+B7"}
    assert formulas(misprinted(PARENTS, "1,204.35", "1,024.35"), "broken") == {"B7=B4+B5+B6"}


def test_a_parent_that_prints_the_total_is_not_added_again():
    text = PARENTS.replace("1,204.35", "6,111.82").replace("7,316.17", "6,111.82")
    assert "B7" not in flagged(misprinted(text, "16,731.17", "15,526.82"))


def test_a_total_of_one_line_repeats_it():
    assert formulas(recognised(SECTIONS), column="B") == {"B5=B3+B4", "B8=B7"}
    assert formulas(misprinted(SECTIONS, "| 2,460 | 3,112\n    T", "| 2,640 | 3,112\n T"), "broken")


def test_a_total_under_one_line_may_take_in_more():
    assert not flagged(
        misprinted(SECTIONS, "non-current liabilities | 2,460 | 3,112", "| 7,297 | 7,337")
    )


def test_a_pivot_tables_subtotals_stand_above_their_parts():
    assert formulas(recognised(PIVOT), column="B") == {
        *("B2=B3+B4", "B5=B6+B7+B8", "B9=B10+B11", "B12=B2+B5+B9")
    }
    assert formulas(misprinted(PIVOT, "5,093", "5,903"), "broken") == {"B5=B6+B7+B8"}
