from formula_checks import flagged, formulas, recognised


def trial_balance(wages, debits):
    return recognised(f"""
        Account | Debit     | Credit
        Cash    | 20,645.50 |
        Capital |           | 15,870.25
        Sales   |           | 21,340.75
        Wages   | {wages}   |
        Total   | {debits}  | 37,211.00
    """)


def test_the_debits_equal_the_credits():
    assert "C6=B6" in formulas(trial_balance("16,565.50", "37,211.00"))
    assert flagged(trial_balance("16,665.50", "37,311.00")) == {"C6"}


def test_the_two_sides_of_one_account_may_differ():
    assert not flagged(trial_balance("6,565.50", "27,211.00"))
