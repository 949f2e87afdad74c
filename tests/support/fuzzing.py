"""Fuzz tests are quick and repeatable, unless FUZZ asks for that many times as many new cases."""

import os
import random

from hypothesis import settings
from hypothesis import strategies as st

_FACTOR = int(os.environ.get("FUZZ") or 0)

# For large inputs, which hypothesis is slow to draw piece by piece. A failure prints its seed.
SEEDS = st.integers(0, 2**32)

_WORDS = ["Sales", "Rent", "Wages", "Interest", "Tax", "Land", "Plant", "Goods", "Loans", "Fees"]
_WORDS += ["Grants", "Stock", "Fuel", "Travel"]


def fuzzed(examples):
    count = examples * max(_FACTOR, 1)
    return settings(max_examples=count, derandomize=not _FACTOR, database=None, deadline=None)


def statement(seed):
    """A source of chance, and the rows of an ordinary table in one of the usual notations."""
    chance = random.Random(seed)
    marks, negative = chance.choice([".,", ",.", ".", ",", ".'"]), chance.choice(["({})", "-{}"])
    decimals, columns = chance.choice([0, 0, 1, 2]), chance.randint(1, 5)

    def figure():
        digits = f"{chance.uniform(1, 10 ** chance.randint(2, 7)):,.{decimals}f}"
        digits = digits.translate({ord("."): marks[0], ord(","): marks[1:]})
        return negative.format(digits) if chance.random() < 0.2 else digits

    def label(word):
        return chance.choice([word, word, f"{word} and {chance.choice(_WORDS).lower()}"])

    # No label twice: after a page break, that is the sign of another table.
    words = chance.sample(_WORDS, chance.randint(3, 12))
    rows = [[label(word), *(figure() for _ in range(columns))] for word in words]
    return chance, [["Item", *(str(2025 - it) for it in range(columns))], *rows]


def damaged(data, chance, pieces):
    """With a few stretches of its bytes dropped, doubled, changed or replaced by `pieces`."""
    for _ in range(chance.randint(1, 5)):
        start = chance.randint(0, len(data))
        end = start + chance.choice([0, 0, 1, 1, 5, 40, len(data) * (chance.random() < 0.2)])
        choices = b"", data[start:end] * 2, chance.randbytes(2), *chance.choices(pieces, k=4)
        data = data[:start] + chance.choice(choices) + data[end:]
    return data


def assert_well_formed(table):
    starts = [(cell.row, cell.column) for cell in table.cells]
    covered = [
        (cell.row + down, cell.column + across)
        for cell in table.cells
        for down in range(cell.rowspan)
        for across in range(cell.colspan)
    ]
    assert starts == sorted(starts)
    assert set(starts) <= set(covered)
    assert len(covered) == len(set(covered))
    assert all(row >= 0 and column >= 0 for row, column in covered)
    assert 0 <= table.header_rows <= table.row_count
    assert 0 <= table.header_cols <= table.column_count
