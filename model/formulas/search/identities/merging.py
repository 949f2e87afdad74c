"""Runs the searches for identities, and puts what they find among the general hypotheses."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support, Verdict, value_of
from crossfoot.model.formulas.search.identities.balance_sheets import balance_sheet_sides
from crossfoot.model.formulas.search.identities.brought_forward import brought_forward
from crossfoot.model.formulas.search.identities.checks import LIKELY, SURE, Check, Identity
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.search.identities.leading_subtotals import leading_subtotals
from crossfoot.model.formulas.search.identities.outer_columns import outer_totals
from crossfoot.model.formulas.search.identities.parent_accounts import parent_totals
from crossfoot.model.formulas.search.identities.products import products
from crossfoot.model.formulas.search.identities.running_balances import running_balances
from crossfoot.model.formulas.search.identities.single_lines import single_line_totals
from crossfoot.model.formulas.search.identities.taxes import taxes
from crossfoot.model.formulas.search.identities.totals_due import totals_due
from crossfoot.model.formulas.search.identities.weighted_averages import weighted_averages
from crossfoot.model.formulas.table.frames import Frame

# Where two give one figure, the earlier has it.
SEARCHES: list[Callable[[Context], Iterable[Identity]]] = [
    taxes,
    totals_due,
    products,
    running_balances,
    brought_forward,
    weighted_averages,
    outer_totals,
    parent_totals,
    single_line_totals,
    leading_subtotals,
    balance_sheet_sides,
]
_CERTAIN = 2 * SURE
_FEWEST_DIGITS = 4  # in which a near miss is no chance


def with_identities(
    table: Table,
    frames: tuple[Frame, Frame],
    general: list[Hypothesis],
    thresholds: tuple[float, float],
) -> list[Hypothesis]:
    """`thresholds` are the probabilities of an error from which a query and a finding begin."""
    if frames[0].blind:
        return general
    context, failures = Context(table, frames, general), _Failures(general)
    found: list[Hypothesis] = []
    taken: set[tuple[int, Frame]] = set()
    for identity in (it for search in SEARCHES for it in search(context)):
        for hypothesis in _hypotheses(identity, failures, thresholds):
            key = id(hypothesis.cell), identity.frame
            if not identity.is_exclusive or key not in taken:
                found.append(hypothesis)
            if identity.is_exclusive:
                taken.add(key)
    return _merged(general, found, taken) if found else general


def _merged(
    general: list[Hypothesis], found: list[Hypothesis], taken: set[tuple[int, Frame]]
) -> list[Hypothesis]:
    """An identity replaces its rivals, and the same equation solved for another of its cells."""
    equations = set(map(_cells_of, found))
    kept = [
        it
        for it in general
        if (id(it.cell), it.support.frame) not in taken and _cells_of(it) not in equations
    ]
    return [*kept, *{_cells_of(it): it for it in found[::-1]}.values()]


def _cells_of(hypothesis: Hypothesis) -> frozenset[int]:
    return frozenset(map(id, hypothesis.cells))


class _Failures:
    """The sums that the general searches found to fail."""

    def __init__(self, hypotheses: list[Hypothesis]) -> None:
        self._by_cell: dict[int, list[Hypothesis]] = defaultdict(list)
        for it in hypotheses:
            if it.verdict == "fails" and it.type == "sum" and not it.support.tentative:
                for cell in it.cells:
                    self._by_cell[id(cell)].append(it)

    def confirm(self, result: Cell, check: Check) -> bool:
        """Whether one of them meets the check in a cell, and is out by as much."""
        cells = (result, *(cell for _, cell in check.operands))
        gaps = (
            value_of(it.cell) - float(computed)
            for cell in cells
            for it in self._by_cell.get(id(cell), ())
            if (computed := it.computed()) is not None
        )
        return any(abs(abs(gap) - abs(check.gap)) <= 2 * check.slack for gap in gaps)


def _hypotheses(
    identity: Identity, failures: _Failures, thresholds: tuple[float, float]
) -> Iterator[Hypothesis]:
    """Only where a failure is at least a query, so that a coincidence earns no tick."""
    frame = identity.frame
    holding: dict[int, list[int]] = defaultdict(list)
    for check in identity.checks:
        if check.holds:
            holding[check.place[0]].append(check.place[1])
    supports: dict[tuple[int, bool, float], Support] = {}
    for check, siblings in identity.evidence():
        (line, lane), cell = check.place, frame.figures.cell[check.place]
        evidence = check.prior + siblings
        if check.fails and evidence >= 0:
            evidence += LIKELY * (_is_near_miss(cell, check) + failures.confirm(cell, check))
        if evidence < LIKELY:
            continue
        evidence = min(evidence, _CERTAIN if check.may_be_finding else (LIKELY + SURE) / 2)
        key = line, check.fails, round(evidence, 1)
        if key not in supports:
            chance = np.interp(evidence, (LIKELY, SURE, _CERTAIN + 1), (*thresholds, 1))
            supports[key] = Support(
                frame,
                line,
                prior=1 / (1 + math.exp(LIKELY - check.prior)),
                log_odds=evidence + LIKELY,
                holding=holding[line],
                failing=[],
                error_probability=float(chance),
                reason=identity.reason,
            )
        if check.fails:
            supports[key].failing.append(lane)
        verdict: Verdict = "holds" if check.holds else "fails" if check.fails else "unknown"
        yield Hypothesis(
            check.type, cell, check.operands, verdict, supports[key], lane, factor=check.factor
        )


def _is_near_miss(result: Cell, check: Check) -> bool:
    """Whether one wrong digit, or two transposed, lie between the printed and the computed."""
    scale = 10.0 ** (result.number.decimals if result.number else 0)
    printed, computed = (f"{(value_of(result) - it) * scale:.0f}" for it in (0, check.gap))
    if len(printed) != len(computed) or len(printed.strip("-0")) < _FEWEST_DIGITS:
        return False
    wrong = [at for at, digit in enumerate(printed) if digit != computed[at]]
    is_transposed = (
        len(wrong) == 2 and wrong[1] - wrong[0] == 1 and sorted(printed) == sorted(computed)
    )
    return (len(wrong) == 1 or is_transposed) and abs(check.gap) > 20 * check.slack
