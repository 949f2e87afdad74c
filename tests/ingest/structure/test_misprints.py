import random

import pytest
from fuzzing import SEEDS, fuzzed
from hypothesis import given
from typed_tables import checked, results, typed, values

COSTS = """
    Item | 2025 | 2024 | 2023
    Selling and marketing | 9,147 | 8,623 | 8,011
    Research | 4,382 | {} | 3,377
    Administration | 6,205 | 5,874 | 5,412
    Distribution | 1,733 | 1,618 | 1,549
    Total expenses | 21,467 | 20,066 | 18,349"""


@pytest.mark.parametrize("typo", ["3,95", "3,51", "3,9511", "3,9,951", "3.951"])
def test_a_figure_that_is_grouped_unlike_the_others_is_the_suspect(typo):
    table = checked(COSTS.format(typo))
    (finding,) = table.findings
    assert (finding.suspects[0], finding.expected) == ("C3", "3,951")
    assert (results(table, "holds"), results(table, "broken")) == (["21,467", "18,349"], ["20,066"])
    assert values(table, 1)[0] == "9147"


def test_the_same_under_points_that_group_thousands():
    german = COSTS.replace(",", ".").replace("Total expenses", "Summe der Aufwendungen")
    table = typed(german.replace("Selling and marketing", "Löhne").format("3.95"))
    assert values(table, 2) == ["8623", "395", "5874", "1618", "20066"]
    assert [(it.kind, it.cells) for it in table.warnings] == [("odd_figure", ("C3",))]


def test_a_row_of_its_own_form_is_no_misprint():
    table = typed(
        "| 2025 | 2024\nUmsatz | 9.147 | 8.623\nKosten | 4.382 | 3.951\nje Aktie | 3,95 | 3,51"
    )
    assert (values(table, 1), table.warnings) == (["9147", "4382", "3.95"], [])


@fuzzed(100)
@given(SEEDS)
def test_one_dropped_digit_changes_no_other_value(seed):
    chance = random.Random(seed)
    columns = [
        [chance.randint(100, 30_000) + 1000 for _ in range(4)] for _ in range(chance.randint(1, 3))
    ]
    texts = [[f"{it:,}" for it in (*column, sum(column))] for column in columns]
    row = chance.randrange(5)
    at = len(texts[0][row]) - chance.randint(1, 3)
    texts[0][row] = texts[0][row][:at] + texts[0][row][at + 1 :]
    table = typed("\n".join(" | ".join(it) for it in zip("abcde", *texts, strict=True)))
    for column, printed in enumerate(texts, 1):
        assert values(table, column) == [text.replace(",", "") for text in printed]
