import random

from formula_checks import flagged, formulas, misprinted, recognised

STATEMENT = """
    Details         | Out    | In     | Balance
    Opening balance |        |        | 1,830.42
    Grocer          | 64.18  |        | 1,766.24
    Salary          |        | 912.75 | 2,678.99
    Rent            | 725.00 |        | 1,953.99
    Water           | 38.61  |        | 1,915.38
    Refund          |        | 17.49  | 1,932.87
    Garage          | 204.93 |        | 1,727.94
"""


def test_each_balance_follows_from_the_one_before():
    assert formulas(recognised(STATEMENT)) == {
        *("D3=D2-B3", "D4=D3+C4", "D5=D4-B5", "D6=D5-B6", "D7=D6+C7", "D8=D7-B8")
    }


def test_a_wrong_balance_breaks_two_steps_and_is_one_finding():
    (finding,) = misprinted(STATEMENT, "1,953.99", "1,593.99").findings
    assert (finding.suspects, finding.expected) == (("D5",), "1,953.99")


def test_a_wrong_entry_is_a_finding():
    (finding,) = misprinted(STATEMENT, "38.61", "83.61").findings
    assert finding.suspects[0] == "B6"


def test_the_newest_entry_may_come_first():
    header, *rows = STATEMENT.strip().splitlines()
    table = recognised("\n".join([header, *reversed(rows)]))
    assert "D2=D3-B2" in formulas(table)
    assert len(formulas(table)) == 6


def test_a_balance_may_be_printed_only_at_the_end_of_a_day():
    assert "D6=D4-B5-B6" in formulas(misprinted(STATEMENT, "1,953.99", ""))


def test_totals_and_a_second_account_interrupt_the_balances():
    table = recognised(f"""{STATEMENT.rstrip()}
        Total           | 1,032.72 | 930.24 | 1,727.94
        Savings account
        Opening balance |          |        | 5,204.10
        Interest        |          | 13.26  | 5,217.36
    """)
    assert "D12=D11+C12" in formulas(table)
    assert not flagged(table)


def test_the_balances_of_separate_accounts_are_left_alone():
    table = recognised("""
        Customer | Invoiced | Paid     | Balance
        Ash      | 1,204.50 | 900.00   | 304.50
        Beech    | 3,118.25 | 1,250.75 | 1,867.50
        Cherry   | 642.80   | 112.30   | 530.50
        Damson   | 2,970.15 | 2,000.00 | 970.15
    """)
    assert formulas(table) == {f"D{row}=B{row}-C{row}" for row in range(2, 6)}


def test_every_misprint_in_a_long_ledger_is_found():
    rng, balance, rows = random.Random(0), 500_000, ["Entry | Amount | Balance"]
    for row in range(2, 402):
        balance += (amount := rng.randint(-9_000, 9_000))
        rows.append(f"Sale | {amount} | {balance + 700 * (row in (50, 210, 390))}")
    table = recognised("\n".join(rows))
    assert [it.suspects for it in table.findings] == [("C50",), ("C210",), ("C390",)]


def test_figures_that_merely_repeat_make_no_ledger():
    table = recognised("""
        Holder | Granted | Closing balance
        Ash    | -       | -
        Beech  | 41,750  | 41,750
        Cherry | -       | -
        Damson | 12,300  | 98,640
    """)
    assert not table.formulas


def test_a_period_opens_with_what_the_one_before_closed():
    text = """
        Month    | Opening   | Repaid | Closing
        January  | 10,000.00 | 810.66 | 9,189.34
        February | 9,189.34  | 814.71 | 8,374.63
        March    | 8,374.63  | 818.79 | 7,555.84
        April    | 7,555.84  | 822.88 | 6,732.96
    """
    assert {"B3=D2", "B4=D3", "B5=D4"} <= formulas(recognised(text))
    wrong = misprinted(text, "7,555.84  | 822.88 | 6,732.96", "7,585.84 | 822.88 | 6,762.96")
    assert flagged(wrong) == {"B5"}
