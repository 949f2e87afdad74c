from formula_checks import recognised

from crossfoot.model.formulas.findings.elsewhere import Elsewhere

STATEMENT = """
             | 2024    | 2023
    Wages    | 31,204  | 29,118
    Rent     | 8,310   | 8,452
    Supplies | 4,877   | 40
    _Total   | _44,391 | _37,610
"""
SUMMARY = """
             | 2024    | 2023
    Wages    | 31,204  | 29,118
    Travel   | 1,207   | 40
    _Total   | _44,391 | _37,610
"""


def test_a_table_sees_the_figures_of_the_others_and_not_its_own():
    statement, summary = recognised(STATEMENT), recognised(SUMMARY)
    elsewhere = Elsewhere.among([statement, summary])
    seen = elsewhere.seen_from(summary)
    assert [seen.digits(it) for it in (31204, -8310, 1207, 40)] == [5, 3, 0, 0]
    assert [seen.digits(it, as_total=True) for it in (44391, 31204)] == [5, 0]
    assert elsewhere.seen_from(statement).digits(44391, as_total=True) == 0
