"""Tables to learn from, labelled by their own file and by arithmetic where it is sure."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from crossfoot.core.documents import Table
from crossfoot.core.formulas import Formula
from crossfoot.core.labels import Labels
from crossfoot.model.formulas.priors.structure import FittedStructure
from crossfoot.model.formulas.search.decoding import decode
from crossfoot.model.formulas.search.hypotheses import Hypothesis
from crossfoot.model.formulas.table.frames import make_frames
from crossfoot.model.formulas.training.generated.reports import report_table
from crossfoot.model.formulas.training.generated.results import result_table

_SURE = 2.0  # log-odds
_LEAST_PRIOR = 2e-4  # a stranger identity may well be true, but is no formula that the author meant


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
        yield Example(table, labels, "generated")


def labelled(table: Table, stated: Labels | None, source: str) -> Example | None:
    """None for a table with too few figures. No network has a say in the labels."""
    if not (frames := make_frames(table, blind=False)):
        return None
    formulas = list(stated.formulas) if stated else []
    known = {(formula.cell, _runs_down(formula)) for formula in formulas}
    ignored = set(stated.ignored) if stated else set()
    doubtful = set()
    for hypothesis in (it for it in decode(frames, FittedStructure) if not it.support.tentative):
        if not _is_sure(hypothesis):
            doubtful.add(hypothesis.cell.ref)
        elif (hypothesis.cell.ref, hypothesis.support.frame.down) not in known:
            formulas.append(hypothesis.formula(1.0, "holds"))
    ignored = (ignored | doubtful) - {formula.cell for formula in formulas}
    return Example(table, Labels(formulas, ignored), source, stated=stated is not None)


def _is_sure(hypothesis: Hypothesis) -> bool:
    support = hypothesis.support
    return (
        hypothesis.verdict == "holds" and support.log_odds > _SURE and support.prior > _LEAST_PRIOR
    )


def _runs_down(formula: Formula) -> bool:
    column = formula.cell.rstrip("0123456789")
    return any(operand.cell.rstrip("0123456789") == column for operand in formula.operands)
