"""Tables to learn from, labelled by their own file and by arithmetic where it is sure."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.cues import Cue
from crossfoot.model.formulas.table.frames import make_frames
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.training.generated.results import result_table

GENERATED_SOURCE = "generated"

_SURE = 2.0  # log-odds
_EXPECTED = 0.3  # a prior from which it is enough that the formula is likelier than not
_UNEXPECTED = 0.03
_LEAST_PRIOR = 2e-4  # a stranger identity may well be true, but is no formula that the author meant
_NEAR_MISS = Decimal("0.1")  # of the printed figure
_RESULT_CUES = Cue.TOTAL | Cue.SUBTOTAL | Cue.NET | Cue.PROFIT | Cue.CLOSING | Cue.CHANGE


@dataclass(frozen=True)
class Example:
    table: Table
    labels: Labels
    source: str  # the file that it came from
    stated: bool = False  # labelled by that file, and not by arithmetic alone


def generated(count: int, seed: int, interpret: Callable[[Table], None]) -> Iterator[Example]:
    """`interpret` reads the numbers and the hierarchy of a grid, as for any file."""
    rng = random.Random(seed)
    for number in range(count):
        table, labels = report_table(rng) if number % 10 else (result_table(rng), Labels())
        interpret(table)
        yield Example(table, labels, GENERATED_SOURCE)


def labelled(table: Table, stated: Labels | None, source: str) -> Example | None:
    """None for a table with too few figures. No network has a say in the labels."""
    if not (frames := make_frames(table, blind=False)):
        return None
    formulas = list(stated.formulas) if stated else []
    known = {(formula.cell, _runs_down(formula)) for formula in formulas}
    ignored = set(stated.ignored) if stated else set()
    for hypothesis in map(_as_meant, decode(frames, FittedStructure)):
        if (hypothesis.cell.ref, hypothesis.support.frame.down) in known:
            continue
        if _is_sure(hypothesis):
            formulas.append(hypothesis.formula(1.0, "holds"))
        elif not _is_refuted(hypothesis):
            ignored.add(hypothesis.cell.ref)
            if hypothesis.verdict == "holds" and _may_be_turned(hypothesis):
                ignored.update(cell.ref for it, cell in hypothesis.operands if it == "plus")
    return Example(table, Labels(formulas, ignored), source, stated=stated is not None)


def _as_meant(hypothesis: Hypothesis) -> Hypothesis:
    """Earnings over earnings per share do give the number of shares, but the finer is the rate."""
    if hypothesis.type != "ratio" or hypothesis.scale != 1:
        return hypothesis
    result, top, base = hypothesis.cells
    if _places(base) <= max(_places(result), _places(top)):
        return hypothesis
    return replace(hypothesis, cell=base, operands=[("numerator", top), ("denominator", result)])


def _places(cell: Cell) -> int:
    return cell.number.decimals if cell.number else 0


def _is_sure(hypothesis: Hypothesis) -> bool:
    support = hypothesis.support
    if hypothesis.verdict != "holds" or support.tentative or _may_be_turned(hypothesis):
        return False
    if support.prior > _EXPECTED:
        return support.log_odds > 0
    line = support.frame.lines[support.line]
    is_named = line.has(Cue.TOTAL) if hypothesis.type == "sum" else line.is_under(Cue.PER_UNIT)
    return support.log_odds > _SURE and (support.prior > _LEAST_PRIOR or is_named)


def _may_be_turned(hypothesis: Hypothesis) -> bool:
    """Whether an unexpected difference is as likely a total, with its line among the parts."""
    support = hypothesis.support
    line = support.frame.lines[support.line]
    subtracts = any(relation == "minus" for relation, _ in hypothesis.operands)
    is_result = line.has(_RESULT_CUES) or line.is_under(Cue.CHANGE) or line.ruled > 0.5
    return subtracts and support.prior < _UNEXPECTED and not is_result


def _is_refuted(hypothesis: Hypothesis) -> bool:
    """Published figures are rarely far wrong, so one that is far off was never computed so."""
    printed, computed = hypothesis.cell.number, hypothesis.computed()
    if hypothesis.verdict != "fails" or printed is None or computed is None:
        return False
    return abs(abs(computed) - abs(printed.value)) > _NEAR_MISS * abs(printed.value) + printed.step


def _runs_down(formula: Formula) -> bool:
    column = formula.cell.rstrip("0123456789")
    return any(operand.cell.rstrip("0123456789") == column for operand in formula.operands)
