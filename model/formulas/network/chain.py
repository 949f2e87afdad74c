"""A sum's parts as a Markov chain over the lines that lead away from it.

Each line is skipped, added or subtracted, or the sum has ended before it. The network gives these
four probabilities for each state that the chain may be in, so a whole formula has an exact
probability, in which a run of lines and their signs go together.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum

from crossfoot.model.formulas.table.outline import Terms

Chances = Sequence[Sequence[Sequence[float]]]
"""By line, state and move."""


class Move(IntEnum):
    SKIP = 0
    ADD = 1
    SUBTRACT = 2
    END = 3


# A state is the last part's sign, and whether a line was skipped since. 0 is before the first part.
STATES = 5
_AFTER_SKIP = (0, 3, 4, 3, 4)
_MOVES = {0: Move.SKIP, 1: Move.ADD, -1: Move.SUBTRACT}
_BEAM = 12
_NEGLIGIBLE = 0.002


def moves_of(signs: Mapping[int, int], lines: Sequence[int]) -> Iterator[tuple[int, Move]]:
    """The states and moves that give the `signs` to some `lines`, which come nearest first."""
    state, left = 0, len(signs)
    for line in lines:
        if not left:
            yield state, Move.END
            return
        move = _MOVES[signs.get(line, 0)]
        yield state, move
        state = move or _AFTER_SKIP[state]
        left -= line in signs


def chance_of(terms: Terms, lines: Sequence[int], chances: Chances) -> float:
    """The probability of exactly these parts, which must be among the `lines`."""
    chance = 1.0
    for (state, move), step in zip(moves_of(dict(terms), lines), chances, strict=False):
        chance *= step[state][move]
    return chance


def likeliest(lines: Sequence[int], chances: Chances, is_cut: bool) -> dict[Terms, float]:
    """A beam search. If the lines are cut off short of the table's edge, a sum must end in them."""
    ended: dict[Terms, float] = {}
    beam: list[tuple[float, int, Terms]] = [(1.0, 0, ())]
    for line, step in zip(lines, chances, strict=True):
        longer: list[tuple[float, int, Terms]] = []
        for chance, state, terms in beam:
            skip, add, subtract, end = step[state]
            if state in (Move.ADD, Move.SUBTRACT):
                ended[terms] = chance * end
            longer += [
                (chance * skip, _AFTER_SKIP[state], terms),
                (chance * add, Move.ADD, (*terms, (line, 1))),
                (chance * subtract, Move.SUBTRACT, (*terms, (line, -1))),
            ]
        beam = sorted((it for it in longer if it[0] > _NEGLIGIBLE), reverse=True)[:_BEAM]
    if not is_cut:
        ended |= {it: chance for chance, state, it in beam if state in (Move.ADD, Move.SUBTRACT)}
    return {terms: chance for terms, chance in ended.items() if chance > _NEGLIGIBLE}
