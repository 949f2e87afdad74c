"""Runs the searches for identities, and puts what they find among the general hypotheses."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import filterfalse

import numpy as np

from crossfoot.core.documents import Cell, Table
from crossfoot.model.formulas.search.hypotheses import (
    Hypothesis,
    Support,
    Verdict,
    step_of,
    value_of,
)
from crossfoot.model.formulas.search.identities.balance_sheets import balance_sheet_sides
from crossfoot.model.formulas.search.identities.brought_forward import (
    brought_forward,
    opening_balances,
)
from crossfoot.model.formulas.search.identities.checks import LIKELY, SURE, Check, Identity
from crossfoot.model.formulas.search.identities.context import Context
from crossfoot.model.formulas.search.identities.double_entry import double_entry
from crossfoot.model.formulas.search.identities.leading_subtotals import leading_subtotals
from crossfoot.model.formulas.search.identities.net_pay import net_pay
from crossfoot.model.formulas.search.identities.outer_columns import outer_totals
from crossfoot.model.formulas.search.identities.parent_accounts import parent_totals
from crossfoot.model.formulas.search.identities.per_share import per_share
from crossfoot.model.formulas.search.identities.products import products
from crossfoot.model.formulas.search.identities.running_balances import running_balances
from crossfoot.model.formulas.search.identities.single_lines import single_line_totals
from crossfoot.model.formulas.search.identities.taxes import taxes, taxes_on_profit
from crossfoot.model.formulas.search.identities.totals_due import totals_due
from crossfoot.model.formulas.search.identities.weighted_averages import weighted_averages
from crossfoot.model.formulas.table.frames import Frame

# Where two give one figure, the earlier has it.
SEARCHES: list[Callable[[Context], Iterable[Identity]]] = [
    taxes,
    taxes_on_profit,
    totals_due,
    net_pay,
    products,
    running_balances,
    brought_forward,
    opening_balances,
    weighted_averages,
    per_share,
    outer_totals,
    parent_totals,
    single_line_totals,
    leading_subtotals,
    balance_sheet_sides,
    double_entry,
]
_EXPECTED = 0.3  # a prior
_CERTAIN = 2 * SURE
_DOUBTFUL = (LIKELY + SURE) / 2

_Gaps = dict[int, list[float]]
"""By a cell's id, how far out the general sums are that it is in."""


def with_identities(
    table: Table,
    frames: tuple[Frame, Frame],
    general: list[Hypothesis],
    thresholds: tuple[float, float],
) -> list[Hypothesis]:
    """`thresholds` are the probabilities of an error from which a query and a finding begin."""
    if frames[0].blind:
        return general
    context, gaps = Context(table, frames, general), _gaps_of(general)
    # A total that fails as that of one line is more likely that of the lines that were expected.
    longer = {
        id(it.cell) for it in general if len(it.operands) > 1 and it.support.prior > _EXPECTED
    }
    found: dict[frozenset[int], Hypothesis] = {}
    taken: dict[tuple[int, Frame], Identity] = {}
    held: set[int] = set()
    for identity in (it for search in SEARCHES for it in search(context)):
        held.update(id(identity.frame.figures.cell[it.place]) for it in identity.checks if it.holds)
        for hypothesis in _hypotheses(identity, gaps, thresholds):
            if (
                _is_a_guess(hypothesis)
                and not identity.is_additional
                and id(hypothesis.cell) in longer
            ):
                continue
            rival = taken.setdefault((id(hypothesis.cell), identity.frame), identity)
            if rival is identity or identity.is_additional:
                found.setdefault(_cells_of(hypothesis), hypothesis)

    def is_replaced(it: Hypothesis) -> bool:
        """By an identity for its cell, or by the same equation solved for another cell."""
        if it.support.tentative and it.type != "sum" and id(it.cell) in held:
            return True  # such as earnings per share, tried without the scale of the shares
        rival = taken.get((id(it.cell), it.support.frame))
        return (
            bool(rival and not (rival.is_additional and it.type == "sum")) or _cells_of(it) in found
        )

    return [*filterfalse(is_replaced, general), *found.values()]


def _is_a_guess(it: Hypothesis) -> bool:
    """A total of one line that fails, and holds in no other lane."""
    is_single = it.type == "sum" and len(it.operands) == 1
    return is_single and it.verdict == "fails" and not it.support.holding


def _cells_of(hypothesis: Hypothesis) -> frozenset[int]:
    return frozenset(map(id, hypothesis.cells))


def _gaps_of(hypotheses: list[Hypothesis]) -> _Gaps:
    gaps = defaultdict(list)
    for it in hypotheses:
        is_firm = it.verdict == "fails" and it.type == "sum" and not it.support.tentative
        if is_firm and (computed := it.computed()) is not None:
            for cell in it.cells:
                gaps[id(cell)].append(abs(value_of(it.cell) - float(computed)))
    return gaps


def _hypotheses(
    identity: Identity, gaps: _Gaps, thresholds: tuple[float, float]
) -> Iterator[Hypothesis]:
    """Only where a failure is at least a query, so that a coincidence earns no tick."""
    frame = identity.frame
    holding: dict[int, list[int]] = defaultdict(list)
    for check in identity.checks:
        if check.verdict == "holds":
            holding[check.place[0]].append(check.place[1])
    supports: dict[tuple[int, Verdict, float], Support] = {}
    for check, evidence in identity.evidence():
        (line, lane), cell = check.place, frame.figures.cell[check.place]
        if identity.has_exceptions:
            evidence = min(evidence, _DOUBTFUL)
        if check.fails and evidence > 0:
            evidence += LIKELY * (_is_slip(cell, check) + _is_confirmed(cell, check, gaps))
        if evidence < LIKELY:
            continue
        is_excused = check.has_excuse and not _is_confirmed(cell, check, gaps)
        evidence = min(evidence, _CERTAIN if check.may_be_finding and not is_excused else _DOUBTFUL)
        key = line, check.verdict, round(evidence, 1)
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
        support = supports[key]
        if check.fails:
            support.failing.append(lane)
        yield Hypothesis(
            check.type,
            cell,
            check.operands,
            check.verdict,
            support,
            lane,
            check.scale,
            check.factor,
            check.percentage,
        )


def _is_slip(result: Cell, check: Check) -> bool:
    """Whether one wrong digit or two transposed make the gap, with two digits after them right."""
    step = step_of(result) or math.inf
    gap, printed = round(abs(check.gap) / step), round(value_of(result) / step)
    leading = int(str(gap).rstrip("0") or 0)
    is_slip = 0 < leading < 10 or leading in range(18, 90, 9)
    return is_slip and gap % 100 == 0 and printed % 100 != 0 and abs(check.gap) > 20 * check.slack


def _is_confirmed(result: Cell, check: Check, gaps: _Gaps) -> bool:
    """Whether the change of one cell would mend both the check and a general sum."""
    computed = value_of(result) - check.gap
    for cell in (result, *(cell for _, cell in check.operands)):
        is_factor = check.type != "sum" and cell is not result and value_of(cell)
        slope = abs(computed / value_of(cell)) if is_factor else 1
        if any(
            abs(it * slope - abs(check.gap)) <= 2 * check.slack for it in gaps.get(id(cell), ())
        ):
            return True
    return False
