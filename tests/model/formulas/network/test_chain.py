import random
from itertools import product

import pytest

from crossfoot.model.formulas.network.chain import STATES, Move, chance_of, likeliest, moves_of


def random_chances(count, rng):
    """A sum can end only right after a part."""

    def step(state):
        weights = [rng.random() ** 3 for _ in Move]
        weights[Move.END] *= state in (Move.ADD, Move.SUBTRACT)
        return [it / sum(weights) for it in weights]

    return [[step(state) for state in range(STATES)] for _ in range(count)]


def test_a_sum_is_its_moves_up_to_the_line_after_its_last_part():
    moves = [move for _, move in moves_of({8: -1, 6: 1}, [8, 7, 6, 5, 4])]
    assert moves == [Move.SUBTRACT, Move.SKIP, Move.ADD, Move.END]


@pytest.mark.parametrize("seed", range(10))
def test_the_beam_finds_the_likeliest_of_all_sums_with_its_probability(seed):
    lines, chances = [3, 2, 1, 0], random_chances(4, random.Random(seed))
    every = [
        tuple((line, sign) for line, sign in zip(lines, signs, strict=True) if sign)
        for signs in product((0, 1, -1), repeat=4)
        if any(signs)
    ]
    exact = {terms: chance_of(terms, lines, chances) for terms in every}
    found = likeliest(lines, chances, is_cut=False)
    assert max(found, key=found.get) == max(exact, key=exact.get)
    assert found == pytest.approx({terms: exact[terms] for terms in found})
    assert sum(exact.values()) <= 1 + 1e-9


def test_a_sum_that_may_go_on_beyond_the_window_is_not_proposed():
    always_adds = [[[0, 1, 0, 0]] * STATES] * 3
    assert likeliest([2, 1, 0], always_adds, is_cut=False) == {((2, 1), (1, 1), (0, 1)): 1}
    assert likeliest([2, 1, 0], always_adds, is_cut=True) == {}
