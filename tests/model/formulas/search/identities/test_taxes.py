"""Taxes and discounts at a stated rate, and the totals due that follow them."""

import pytest
from formula_checks import flagged, formulas, misprinted, recognised

ITEMS = """
    Item     | Amount
    Design   | 1,480.00
    Printing | 736.50
    Subtotal | 2,216.50
"""
INVOICE = ITEMS + "VAT at 20% | 443.30 \n Total due | 2,659.80"


def test_a_tax_is_its_rate_of_the_subtotal():
    table = recognised(INVOICE)
    assert formulas(table) == {"B4=B2+B3", "B5=product(B4)", "B6=B4+B5"}
    assert str(table.formulas[1].factor) == "0.20"


def test_a_wrong_tax_is_named():
    (finding,) = misprinted(INVOICE, "443.30", "434.30").findings
    assert (finding.suspects, finding.expected) == (("B5",), "443.30")


def test_a_wrong_tax_is_flagged_although_the_total_follows_it():
    table = recognised(ITEMS + "VAT at 20% | 421.14 \n Total due | 2,637.64")
    assert flagged(table) == {"B5"}


def test_a_wrong_total_due_is_a_finding():
    (finding,) = misprinted(INVOICE, "2,659.80", "2,713.45").findings
    assert (finding.suspects[0], finding.expected) == ("B6", "2,659.80")


def test_the_rate_may_have_a_line_of_its_own():
    text = ITEMS + "Tax rate | 8.25% \n Sales tax | 182.86 \n Shipping | 35.00 \n Total | 2,434.36"
    assert formulas(recognised(text)) >= {"B6=product(B4,B5)", "B8=B4+B6+B7"}
    assert flagged(misprinted(text, "2,434.36", "2,399.36")) == {"B8"}
    assert flagged(misprinted(text, "8.25%", "6.25%")) == {"B6"}


def test_a_column_of_taxes_is_checked_in_each_row():
    text = """
        Supplier | Net    | VAT rate | VAT    | Gross
        Ash      | 412.50 | 20%      | 82.50  | 495.00
        Beech    | 187.30 | 5%       | 9.37   | 196.67
        Cherry   | 953.85 | 20%      | 190.77 | 1,144.62
    """
    assert formulas(recognised(text), column="D") == {
        f"D{row}=product(B{row},C{row})" for row in (2, 3, 4)
    }
    assert flagged(misprinted(text, "5% ", "8% ")) == {"D3"}


def test_a_tax_on_income_is_checked_at_each_years_rate():
    text = """
                                        | 2024  | 2023
        Profit before tax               | 8,412 | 6,975
        Tax at 25% (2023: 19%)          | 2,103 | 1,325
        Expenses that aren't deductible | 57    | 84
        Tax charge                      | 2,160 | 1,409
    """
    assert formulas(recognised(text)) >= {"B3=product(B2)", "C3=product(C2)"}
    assert "B3" in flagged(misprinted(text, "8,412", "8,142"))


@pytest.mark.parametrize(
    "foot",
    [
        "Discount 10% | 221.65 \n VAT 20% | 398.97 \n Total | 2,393.82",
        "Delivery | 40.00 \n VAT 20% | 451.30 \n Total | 2,707.80",
        "VAT 20% | 296.00 \n VAT 5% | 36.83 \n Total | 2,549.33",
        "VAT 20% included | 369.42 \n Total due | 2,216.50",
        "VAT 20% | 443.30 \n Deposit paid | 500.00 \n Balance due | 2,159.80",
    ],
    ids=["after a discount", "with the freight", "two rates", "included", "part paid"],
)
def test_other_invoices_that_are_right_raise_nothing(foot):
    table = recognised(ITEMS + foot)
    assert not flagged(table)
    assert table.cells[-1].ref in {it.cell for it in table.formulas}


def test_a_tax_on_part_of_the_subtotal_is_no_finding():
    assert not recognised(ITEMS + "VAT 20% | 296.00 \n Total | 2,512.50").findings


def test_a_tax_of_nothing_is_only_queried():
    table = recognised("""
        Item                     | Amount
        Consulting               | 1,000.00
        Travel                   | 250.40
        Subtotal                 | 1,250.40
        VAT 20% (reverse charge) | 0.00
        Total                    | 1,250.40
    """)
    assert not table.findings
    assert [it.cell for it in table.queries] == ["B5"]


def test_the_invoices_above_a_tax_excuse_no_error_in_it():
    lines = ["Item | Amount"]
    for number in range(60):
        goods, freight = 100.15 + 7.35 * number, 20.05 + 1.15 * number
        tax = (goods + freight) / 5 + 0.9 * (number == 59)
        amounts = goods, freight, goods + freight, tax, goods + freight + tax
        labels = "Goods", "Service", "Subtotal", "VAT 20%", "Total due"
        lines += (f"{label} | {it:.2f}" for label, it in zip(labels, amounts, strict=True))
    assert flagged(recognised("\n".join(lines))) == {"B300"}


def test_a_tax_that_is_withheld_is_on_the_taxable_amount_too():
    text = """
        Concepto       | Importe
        Diseño         | 540,00
        Impresión      | 160,00
        Base imponible | 700,00
        IVA 21%        | 147,00
        IRPF 15%       | 105,00
        Total          | 742,00
    """
    assert formulas(recognised(text)) == {
        *("B4=B2+B3", "B5=product(B4)", "B6=product(B4)", "B7=B4+B5-B6")
    }
    assert flagged(misprinted(text, "742,00", "724,00")) == {"B7"}


def test_a_service_charge_is_its_rate_of_the_subtotal():
    table = recognised("""
        Item          | Amount
        Soup          | 15.00
        Steak         | 55.00
        Subtotal      | 70.00
        Service 12.5% | 9.75
        Total         | 79.75
    """)
    assert flagged(table) == {"B5"}
