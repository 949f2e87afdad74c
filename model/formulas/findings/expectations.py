"""The checks that a reader expects, which get a word even where an error is unlikely."""

from collections.abc import Collection, Iterator

from crossfoot.core.grouping import group_by
from crossfoot.model.formulas.findings.excuses import is_absurd
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.cues import Cue

_LIKELY, _SURE = 0.5, 0.9


def unmet(
    hypotheses: list[Hypothesis], reported: Collection[Hypothesis]
) -> Iterator[tuple[Hypothesis, int]]:
    """Expected results that have no outcome yet, each with the number of others that it stands for.

    A line that can't be worked out is one thing to look at, so its first lane speaks for the rest.
    Not for those that another formula uses, though, as they would count as checked.
    """
    settled = {id(it.cell) for it in reported}
    used = {id(cell) for it in reported for cell in it.cells}
    open_ones = [
        it
        for it in hypotheses
        if it.verdict == "fails" and id(it.cell) not in settled and _is_expected(it)
    ]
    for line in group_by(open_ones, lambda it: (it.support.frame, it.support.line)).values():
        first, *others = [it for it in line if id(it.cell) in used] or line[:1]
        yield first, len(line) - len(others) - 1
        yield from ((it, 0) for it in others)


def _is_expected(hypothesis: Hypothesis) -> bool:
    """A label or a rule alone is too little: "Total assets" is often quoted without its parts."""
    support, number = hypothesis.support, hypothesis.cell.number
    if not hypothesis.expected or not number or number.nil:
        return False
    line, chance = support.frame.lines[support.line], hypothesis.expected.of_its_type
    if hypothesis.type != "sum":
        return chance > _SURE and support.prior > _LIKELY
    if number.percent or support.frame.loose[support.line, hypothesis.lane]:
        return False  # The total of a column of margins is no sum of them.
    is_named = line.has(Cue.TOTAL | Cue.SUBTOTAL) and chance > _LIKELY
    is_last_row = support.frame.down and line is support.frame.lines[-1]
    stands_out = line.label_bold or not line.label or is_last_row
    is_placed = chance > _SURE and (line.ruled > 0.5 or (stands_out and support.prior > _LIKELY))
    return (is_named or is_placed) and not is_absurd(hypothesis)
