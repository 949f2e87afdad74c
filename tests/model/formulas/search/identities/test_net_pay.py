from formula_checks import flagged, formulas, misprinted, recognised


def test_deductions_may_stand_in_a_block_beside_the_earnings():
    text = """
        Earnings  | Amount   | Deductions       | Amount
        Basic pay | 2,850.00 | Income tax       | 412.60
        Overtime  | 514.35   | Pension          | 330.64
        Gross pay | 3,364.35 | Total deductions | 743.24
        Net pay   | 2,621.11 |                  |
    """
    assert "B5=B4-D4" in formulas(recognised(text))
    (finding,) = misprinted(text, "2,621.11", "2,750.00").findings
    assert (finding.suspects[0], finding.expected) == ("B5", "2,621.11")


def test_without_their_total_the_lines_between_are_deducted():
    text = """
        Lohnart             | Betrag
        Gesamtbrutto        | 3.580,00
        Lohnsteuer          | 468,25
        Krankenversicherung | 291,77
        Rentenversicherung  | 379,48
        Nettoverdienst      | 2.440,50
    """
    assert formulas(recognised(text)) == {"B6=B2-B3-B4-B5"}
    assert flagged(misprinted(text, "2.440,50", "2.512,13")) == {"B6"}


def test_what_is_added_after_the_deductions_raises_no_finding():
    table = recognised("""
        Earnings  | Amount   | Deductions       | Amount
        Gross pay | 3,364.35 | Total deductions | 743.24
        Expenses  | 58.20    |                  |
        Net pay   | 2,679.31 |                  |
    """)
    assert not table.findings
