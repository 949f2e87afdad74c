import pytest
from formula_checks import flagged, formulas, misprinted, recognised

from crossfoot.core.coverage import unchecked_numbers
from crossfoot.core.display.wording import in_figures
from crossfoot.core.grid import Grid

INVOICE = """
    Item   | Qty | Unit price | Amount
    Hinges | 12  | 4.35       | 52.20
    Locks  | 7   | 31.90      | 223.30
    Doors  | 3   | 187.45     | 562.35
    Frames | 4   | 66.18      | 264.72
    Total  |     |            | 1,102.57
"""


def test_an_amount_is_its_quantity_times_its_price():
    assert formulas(recognised(INVOICE)) == {
        *(f"D{row}=product(B{row},C{row})" for row in range(2, 6)),
        "D6=D2+D3+D4+D5",
    }


def test_a_wrong_amount_is_named_by_its_product_and_its_total():
    (finding,) = misprinted(INVOICE, "562.35", "526.35").findings
    assert (finding.suspects, finding.expected) == (("D4",), "562.35")


def test_a_wrong_price_is_the_first_suspect():
    (finding,) = misprinted(INVOICE, "187.45", "178.45").findings
    assert (finding.suspects[0], finding.expected) == ("C4", "187.45")


def test_a_quantity_is_suspected_only_if_another_whole_one_gives_the_amount():
    (finding,) = misprinted(INVOICE, "| 7 ", "| 9 ").findings
    assert (finding.suspects[0], finding.expected) == ("B3", "7")
    (finding,) = misprinted(INVOICE, "31.90", "37.15").findings
    assert "B3" not in finding.suspects


def test_one_line_is_checked_on_the_strength_of_its_headings():
    line = "Service | Hours | Rate | Amount\nDrafting | 14 | 85.00 | 1,190.00"
    assert formulas(recognised(line)) == {"D2=product(B2,C2)"}
    assert flagged(misprinted(line, "1,190.00", "1,275.00")) == {"D2"}


def test_a_column_of_discounts_is_taken_off():
    text = """
        Artikel | Menge | Einzelpreis | Rabatt | Betrag
        Tisch   | 2     | 349,00      | 10%    | 628,20
        Stuhl   | 8     | 79,50       |        | 636,00
        Lampe   | 3     | 45,90       | 5%     | 130,82
        Regal   | 5     | 119,00      | 20%    | 476,00
    """
    table = recognised(text)
    assert {it.cell: str(it.factor) for it in table.formulas if it.status == "holds"} == {
        "E2": "0.9",
        "E3": "None",
        "E4": "0.95",
        "E5": "0.8",
    }
    assert not unchecked_numbers(table)
    assert in_figures(table.formulas[0], Grid(table)) == "2 × 349,00 × 0.9 (for 10%)"
    assert flagged(misprinted(text, "476,00", "595,00")) == {"E5"}


def test_a_third_factor_is_found():
    table = recognised("""
        Room   | Quantity | Nights | Price  | Amount
        Single | 3        | 4      | 89.50  | 1,074.00
        Double | 2        | 5      | 132.00 | 1,320.00
        Suite  | 1        | 2      | 310.75 | 621.50
    """)
    assert "E2=product(B2,C2,D2)" in formulas(table)
    assert not flagged(table)


def test_products_without_telling_headings_are_found_by_their_digits():
    text = """
        Holding | Held  | Close | Worth
        Alder   | 1,250 | 14.37 | 17,962.50
        Birch   | 830   | 61.09 | 50,704.70
        Cedar   | 2,115 | 7.42  | 15,693.30
        Damson  | 467   | 98.15 | 45,836.05
        Elm     | 3,020 | 23.66 | 71,453.20
    """
    assert len(formulas(recognised(text))) == 5
    assert flagged(misprinted(text, "15,693.30", "15,963.30")) == {"D4"}


@pytest.mark.parametrize(
    "text",
    [
        """
        Part   | Qty   | Price | Amount
        Washer | 1,500 | 0.04  | 56.25
        Rivet  | 2,400 | 0.12  | 295.20
        Pin    | 800   | 0.27  | 213.60
        """,
        """
        Model  | Units | Price  | Marketing cost
        Basic  | 1,204 | 19.99  | 5,310.00
        Plus   | 873   | 34.50  | 7,925.00
        Studio | 315   | 120.00 | 2,480.00
        """,
    ],
    ids=["prices that were rounded", "an amount of another kind"],
)
def test_look_alikes_are_left_alone(text):
    assert not flagged(recognised(text))


def with_line(line, total):
    return recognised(INVOICE.replace("Total ", f"{line}\nTotal ").replace("1,102.57", total))


def test_a_bond_is_priced_by_the_hundred():
    table = with_line("Treasury 4% 2030 | 10,000 | 98.25 | 9,825.00", "10,927.57")
    (bond,) = (it for it in table.formulas if it.cell == "D6")
    assert (bond.status, str(bond.factor)) == ("holds", "0.01")


@pytest.mark.parametrize(
    ("line", "total"),
    [
        ("Nails | 1,500 | 2.35 | 35.25", "1,137.82"),
        ("Calls | 10 | 1.25 | 1,250.00", "2,352.57"),
        ("Sample | 2 | 3.15 | 0.00", "1,102.57"),
    ],
    ids=["a price by the hundred", "a quantity in hundreds", "a free item"],
)
def test_a_line_that_may_be_priced_otherwise_is_only_queried(line, total):
    table = with_line(line, total)
    assert not table.findings
    assert [it.cell for it in table.queries] == ["D6"]


@pytest.mark.parametrize("misprint", ["0.00", "56,235"])
def test_such_an_amount_is_a_finding_where_the_total_disagrees_too(misprint):
    (finding,) = misprinted(INVOICE, "562.35", misprint).findings
    assert finding.suspects[0] == "D4"


@pytest.mark.parametrize(
    ("line", "total", "factor"),
    [
        ("Fitting, overtime | 4 | 72.00 | 432.00", "1,534.57", "1.5"),
        ("Fitting on Sunday (x1.8) | 4 | 72.00 | 518.40", "1,620.97", "1.8"),
        ("Lamps (10% off) | 5 | 32.00 | 144.00", "1,246.57", "0.9"),
        ("Licence, USD @ 0.79 | 2 | 450.00 | 711.00", "1,813.57", "0.79"),
    ],
)
def test_a_line_is_checked_by_terms_of_its_own(line, total, factor):
    table = with_line(line, total)
    assert not flagged(table)
    assert [str(it.factor) for it in table.formulas if it.cell == "D6"] == [factor]


def test_a_stated_multiplier_excuses_no_other_amount():
    assert with_line("Fitting on Sunday (x1.8) | 4 | 72.00 | 581.40", "1,683.97").findings


def test_a_price_in_another_currency_is_queried_unless_its_rate_stands_beside_it():
    text = """
        Item    | Qty | Price   | Exchange | Amount
        Licence | 4   | €120.00 |          | €480.00
        Support | 12  | €35.50  |          | €426.00
        Hosting | 3   | $200.00 | 0.921    | €552.60
    """
    assert "E4=product(B4,C4,D4)" in formulas(recognised(text))
    table = misprinted(text, "0.921", "")
    assert (table.findings, [it.cell for it in table.queries]) == ([], ["E4"])


def test_hours_and_minutes_are_multiplied_by_a_rate():
    text = """
        Day       | Hours | Rate  | Pay
        Monday    | 7:30  | 40.00 | 300.00
        Wednesday | 6:45  | 42.00 | 283.50
        Thursday  | 7:20  | 40.00 | 293.33
    """
    table = recognised(text)
    assert formulas(table) == {f"D{row}=product(B{row},C{row})" for row in (2, 3, 4)}
    assert in_figures(table.formulas[0], Grid(table)) == "7:30 × 40.00"
    (finding,) = misprinted(text, "283.50", "238.50").findings
    assert (finding.suspects[0], finding.expected) == ("D3", "283.50")
