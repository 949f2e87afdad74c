"""Spells a line's sums out, lane by lane."""

from collections.abc import Iterator

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Relation
from crossfoot.model.formulas.search.hypotheses import Hypothesis, Support, Verdict
from crossfoot.model.formulas.search.sum_search import LineSum
from crossfoot.model.formulas.search.sums import Reading
from crossfoot.model.formulas.table.frames import Flags, Frame
from crossfoot.model.formulas.table.outline import Terms


def sum_hypotheses(reading: Reading) -> Iterator[Hypothesis]:
    """Those that were found, and the nearest attempts at the other lines."""
    for index in dict.fromkeys([*reading.sums, *reading.attempts]):
        found = reading.sums.get(index, [])
        if (
            found
            and len(found[0].terms) == 1
            and (found[0].log_odds < 0 or found[0].terms[0][1] < 0)
        ):
            found = []  # a line that repeats the one before, with no sign of being its total
        hypotheses = list(_in_lanes(reading, index, found)) if found else []
        yield from hypotheses
        if attempt := reading.attempts.get(index):
            for hypothesis in _in_lanes(reading, index, [attempt]):
                hypothesis.support.tentative = True
                hypothesis.support.instead_of = hypotheses[0].support if hypotheses else None
                yield hypothesis


def _in_lanes(reading: Reading, index: int, found: list[LineSum]) -> Iterator[Hypothesis]:
    frame = reading.ledger.frame
    lanes = np.arange(len(frame.lanes))
    fit = reading.ledger.fit(index, [line_sum.terms for line_sum in found], lanes)
    chosen = fit.holds.argmax(axis=0)  # the main one where none holds
    for variant, line_sum in enumerate(found):
        own = (chosen == variant) & frame.figures.present[index]
        holds, tested = fit.holds[variant], own & fit.tested[variant]
        if (holds & tested).any():
            tested |= own & _from_dashes(frame, line_sum)
        holding, failing = lanes[tested & holds].tolist(), lanes[tested & ~holds].tolist()
        parts = tuple(line for line, _ in line_sum.terms)
        support = Support(frame, index, line_sum.prior, line_sum.log_odds, holding, failing, parts)
        support.likelihood = reading.likelihoods.get(index, line_sum.prior)
        for lane in lanes[own].tolist():
            verdict: Verdict = "holds" if holds[lane] else "fails"
            hypothesis = _hypothesis(reading, line_sum.terms, support, lane, verdict)
            if hypothesis and (hypothesis.verdict != "fails" or tested[lane]):
                yield hypothesis


def _from_dashes(frame: Frame, found: LineSum) -> Flags:
    """The lanes in which a total has an amount although each of its parts is a dash."""
    dashes = frame.figures.nil[[line for line, _ in found.terms]].all(axis=0)
    is_amount = np.abs(frame.figures.value[found.line]) > 5 * frame.figures.step[found.line]
    lanes: Flags = dashes & is_amount & ~frame.loose[found.line]
    return lanes


def _hypothesis(
    reading: Reading, terms: Terms, support: Support, lane: int, verdict: Verdict
) -> Hypothesis | None:
    frame = support.frame
    cell = frame.figures.cell[support.line, lane]
    operands = list(_operands(reading, terms, lane))
    parts = [part for _, part in operands]
    is_empty = all(part.number and part.number.nil for part in parts)
    if (is_empty and lane not in support.failing) or len(set(map(id, parts))) < len(parts):
        return None
    if frame.blind or cell.missing or any(part.missing for part in parts):
        verdict = "unknown"
    return Hypothesis("sum", cell, operands, verdict, support, lane)


def _operands(reading: Reading, terms: Terms, lane: int) -> Iterator[tuple[Relation, Cell]]:
    """The cells of a sum in one lane. A subtotal that is blank there gives way to its parts."""
    cells = reading.ledger.frame.figures.cell
    pending = sorted(terms, reverse=True)
    while pending:
        line, sign = pending.pop()
        if (cell := cells[line, lane]) is not None:
            yield ("plus" if sign > 0 else "minus"), cell
        elif line in reading.closed:
            inner = sorted(reading.closed[line], reverse=True)
            pending += [(part, part_sign * sign) for part, part_sign in inner]
