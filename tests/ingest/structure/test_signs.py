import random

import pytest
from fuzzing import SEEDS, fuzzed
from hypothesis import given
from typed_tables import checked, results, typed, values


def column_of(texts):
    return typed("\n".join(["| 2024", *(f"Entry | {text}" for text in texts.split(";"))]))


def amounts(table, column):
    return [str(it.number.amount) for it in table.cells if it.column == column and it.number]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ("▲5; 7", "-5 7"),
        ("▲5; ▼7", "5 -7"),
        ("5 Cr; 7 Dr", "-5 7"),
        ("5 CR; 7 DR", "-5 7"),
        ("5 Cr; 7 Cr", "5 7"),  # crores
        ("₹5.20 Cr; 3.10; ₹8.30 Cr", "5.20 3.10 8.30"),
        ("12.00; 5.10 Cr; 7.25", "12.00 -5.10 7.25"),
        ("12.00; 5.10 DR; 7.25", "12.00 -5.10 7.25"),  # overdrawn
        ("12.00; 5.10 OD; 7.25", "12.00 -5.10 7.25"),
        ("5.10 Dr; 7.25 Dr", "5.10 7.25"),
        ("1.204,50 H; 385,05 S; 12,00 € S", "1204.50 -385.05 -12.00"),
        ("1.204 H; 45 S; 2.310 H; 1.100,5", "1204 -45 2310 1100.5"),
        ("120,00 C; 30,00 D", "120.00 -30.00"),
        ("1,204+; 95-; 310+; 12-", "1204 -95 310 -12"),
        ("9.20 C; 12.31 A; 7.14 D; 6.02 D", "9.20 7.14 6.02"),  # groups of means
        ("7.50 H; 8.25; 6.00 H", "7.50 8.25 6.00"),  # hours
    ],
)
def test_a_mark_is_read_by_those_around_it(texts, expected):
    assert values(column_of(texts), 1) == expected.split()


LEDGER = """
    Entry | Amount | {heading}
    Sales | 2,856.23 | {plus}
    Rent | 380.51 | {minus}
    Power | 330.91 | {minus}
    Refund | 782.67 | {plus}
    Fuel | 321.94 | {minus}
    Total | {total} | {last}"""


@pytest.mark.parametrize(
    ("heading", "plus", "minus"),
    [
        ("S/H", "H", "S"),
        ("Type", "Credit", "Debit"),
        ("", "+", "-"),
        ("", "", "CR"),
        ("", "Dr", "Cr"),
    ],
)
@pytest.mark.parametrize("marked", [True, False])
def test_a_column_of_signs_counts_in_sums_and_leaves_the_values(heading, plus, minus, marked):
    marks = {"heading": heading, "plus": plus, "minus": minus, "last": plus * marked}
    right = checked(LEDGER.format(total="2,605.54", **marks))
    assert results(right, "holds") == ["2,605.54"]
    assert (values(right, 1)[1], values(right, 2)) == ("380.51", [])
    (formula,) = checked(LEDGER.format(total="2,650.54", **marks)).formulas
    assert (formula.status != "holds", str(formula.computed)) == (True, "2605.54")


@pytest.mark.parametrize("total", ["4,672.26", "4,762.26"])
def test_marks_are_no_signs_where_the_amounts_add_up_without(total):
    cards = LEDGER.format(heading="Card", plus="Credit", minus="Debit", total=total, last="")
    assert amounts(typed(cards), 1) == values(typed(cards), 1)


def test_one_mark_on_every_entry_is_no_sign():
    table = typed("""
        Account | Dr/Cr | 2024
        Total property | | 4,549.18
        Land | Dr | 834.53
        Buildings | Dr | 3,714.65""")
    assert amounts(table, 2) == ["4549.18", "834.53", "3714.65"]


def test_marks_of_significance_and_dashes_are_no_signs():
    table = typed("| Score | | Gain\nA | 81.25 | + | -\nB | 79.10 | - | -\nC | 80.40 | + | -")
    assert amounts(table, 1) == ["81.25", "79.10", "80.40"]


def test_the_parts_of_a_signed_amount_share_its_sign():
    table = typed("""
        Entry | Net | VAT | Gross | Dr/Cr
        Sale | 100.00 | 19.00 | 119.00 | C
        Return | 40.00 | 7.60 | 47.60 | D""")
    assert [amounts(table, it)[1] for it in (1, 2, 3)] == ["-40.00", "-7.60", "-47.60"]


@fuzzed(100)
@given(SEEDS)
def test_entries_add_up_to_their_balance_in_every_notation(seed):
    chance = random.Random(seed)
    cents = [chance.randint(1, 10**6) * sign for sign in (1, -1, *chance.choices((1, -1), k=4))]
    marks = chance.choice(["Dr Cr", "DR CR", "H S", "C D", "+ -", "Bij Af"]).split()
    gap = chance.choice([" ", " | ", ""] if marks[0] != "Bij" else [" | "])
    rows = (
        f"{label} | {abs(it) / 100:,.2f}{gap}{marks[it < 0]}"
        for label, it in zip([*"abcdef", "Total"], [*cents, sum(cents)], strict=True)
    )
    table = typed("\n".join(["Entry | Amount", *rows]))
    *parts, total = (cell.number.amount for cell in table.cells if cell.number)
    assert (sum(parts), abs(total) * 100) == (total, abs(sum(cents)))
