"""Reads a frame line by line, closing each total over the lines that no other has claimed."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from crossfoot.core.documents import Cell
from crossfoot.core.formulas import Relation
from crossfoot.model.formulas.claims import Claim, Support, Verdict
from crossfoot.model.formulas.cues import Cue
from crossfoot.model.formulas.frames import Flags, Frame, spread_out
from crossfoot.model.formulas.lines import Line
from crossfoot.model.formulas.outline import Outline, Terms, View
from crossfoot.model.formulas.structure import Structure, StructureSource
from crossfoot.model.formulas.sum_search import Ledger, LineSum, best_sum

_REACH = 48  # lines that every search looks back over; a likely total looks back over all
_LONG = 120  # in a longer frame, only lines with some sign of being totals are searched
_WORTH_PROPOSING = 0.02
_LEAST_LIKELIHOOD = {False: 0.01, True: 0.002}  # of any line's being a total; True for backwards
_BLIND_LOG_ODDS = -0.5
_VARIANTS = 3  # sums for one line, each in its own lanes
_VARIANT_LIKELIHOOD = 0.05


@dataclass(frozen=True)
class Reading:
    """The sums of one pass over a frame. The first for a line is its main one."""

    ledger: Ledger
    backwards: bool
    sums: dict[int, list[LineSum]]


def find_sums(frame: Frame, source: StructureSource) -> list[Reading]:
    """Totals that stand before their parts, then those that stand after them."""
    ledger = Ledger(frame)
    leading, trailing = Reading(ledger, True, {}), Reading(ledger, False, {})
    if len(frame.lines) > 2:
        for reading in (leading, trailing):
            outline = Outline(frame, reading.backwards)
            _read(
                reading, outline, source(outline), {i: s[0].terms for i, s in leading.sums.items()}
            )
    return [leading, trailing]


def _read(
    reading: Reading, outline: Outline, structure: Structure, leading: dict[int, Terms]
) -> None:
    owners = {line: total for total, terms in leading.items() for line, _ in terms}
    worth_searching = _worth_searching(outline, structure)
    for index in outline.order():
        terms: Terms = ()
        found = (
            _sums_of_line(reading.ledger, outline, structure, index)
            if worth_searching[index]
            else []
        )
        if found and not _restates(outline, found[0], owners.get(index)):
            reading.sums[index] = found
            terms = found[0].terms
            reading.ledger.fill(index, terms)
        outline.advance(index, terms, claimed=index in owners)


def _sums_of_line(
    ledger: Ledger, outline: Outline, structure: Structure, index: int
) -> list[LineSum]:
    frame = outline.frame
    likelihood = max(structure.totals[index], _LEAST_LIKELIHOOD[outline.backwards])
    views = _views(ledger, outline, index, likelihood)
    if not views:
        return []
    proposals = structure.propose(index, views) if likelihood > _WORTH_PROPOSING else []
    wanted = np.ones(len(frame.lanes), dtype=bool)
    found: list[LineSum] = []
    while len(found) < _VARIANTS:
        best = best_sum(ledger, index, views, proposals, likelihood, wanted, not outline.backwards)
        if best is None or best.log_odds < (_BLIND_LOG_ODDS if frame.blind else 0):
            break
        found.append(best)
        fit = ledger.fit(index, [best.terms], np.arange(len(wanted)))
        wanted &= ~fit.holds[0] & frame.figures.known[index]
        if not wanted.any() or not fit.holds.any():
            break
        proposals, likelihood = [], _VARIANT_LIKELIHOOD
    return found


def _views(
    ledger: Ledger, outline: Outline, index: int, likelihood: float
) -> dict[View, list[int]]:
    count = len(outline.frame.lines)
    views = outline.views(index, _REACH)
    near = views.get(View.OPEN, [])
    if len(near) > _REACH // 2 and count > _REACH:
        exceeds = np.abs(ledger.value[index]) > np.abs(ledger.value[near].sum(axis=0)) * 1.01
        if likelihood > 0.3 or index == outline.order()[-1] or exceeds.mean() > 0.5:
            views[View.OPEN] = outline.views(index, count).get(View.OPEN, near)
    if not outline.frame.blind and (original := _original(ledger, index, views)) is not None:
        # A line that repeats another is no second result of that one's parts.
        nearer = abs(index - original)
        views = {
            view: [i for i in lines if abs(index - i) <= nearer] for view, lines in views.items()
        }
    return {view: lines for view, lines in views.items() if len(lines) > 1}


def _original(ledger: Ledger, index: int, views: dict[View, list[int]]) -> int | None:
    """The nearest passed line, other than the next, that has the same figures."""
    own = ledger.value[index]
    passed = max(views.values(), key=len, default=[])[:_REACH]
    if not passed or not own.any():
        return None
    same = ((ledger.value[passed] == own) | (own == 0)).all(axis=1)
    if np.abs(own).sum() < 20 * ledger.step[index].max():
        return None
    return passed[int(same.argmax())] if same.any() else None


def _worth_searching(outline: Outline, structure: Structure) -> Flags:
    frame = outline.frame
    likely = np.array(structure.totals) > _WORTH_PROPOSING
    if frame.blind:
        return likely
    if len(frame.lines) <= _LONG:
        return np.ones(len(frame.lines), dtype=bool)
    order = slice(None, None, -1 if outline.backwards else 1)
    lanes = spread_out(np.argsort(-frame.figures.known.sum(axis=0))[:6], 6)
    value, step = frame.figures.value[order, lanes], frame.figures.step[order, lanes]
    run, size = np.zeros_like(value), np.zeros_like(value)
    matches = np.zeros(len(value), dtype=bool)
    telling = np.abs(value) > 30 * step
    for length in range(1, _REACH):
        run[length:] += value[:-length]
        size[length:] += np.abs(value[:-length])
        if length > 1:
            agree = telling & (np.abs(run - value) <= step * np.sqrt(length) * 0.8)
            matches |= agree.sum(axis=1) >= np.clip(telling.sum(axis=1) / 2, 1, 2)
    # A total of subtotals matches no run, but follows one of them or outweighs its neighbours.
    matches[1:] |= matches[:-1].copy()
    matches |= (np.abs(value) > size / 2).sum(axis=1) > len(lanes) / 2
    matches[-1] = True
    return likely | matches[order]


def _restates(outline: Outline, found: LineSum, owner: int | None) -> bool:
    """Whether a sum only rearranges another, which is the better way to put it.

    "a = b + c" before its parts is also "c = a - b" after them. `owner` is the leading total that
    this line is a part of.
    """
    if not outline.backwards:
        return owner is not None and found.terms[-1][0] <= owner
    frame = outline.frame
    total, last = frame.lines[found.line], frame.lines[found.terms[-1][0]]
    middle = [frame.lines[line] for line, _ in found.terms[:-1]]
    lead = _standing(total, last) - _standing(last, total) + 0.75 * min(len(middle) - 1, 2)
    lead -= any(line.has(Cue.LESS | Cue.PLAN) for line in middle)
    lead -= all(line.has(Cue.COST) for line in middle) and not total.has(Cue.COST)
    lead -= 2 * (total.year is not None and total.year != middle[0].year is not None)
    lead += 0.25 * (
        not frame.down and bool(last.label) and frame.figures.value[found.terms[-1][0]].min() >= 0
    )
    return lead <= 0


def _standing(line: Line, other: Line) -> float:
    """How much a line looks like a result, next to another."""
    derived = Cue.NET | Cue.GROSS | Cue.PROFIT | Cue.CLOSING | Cue.ADJUSTED | Cue.BALANCE
    return (
        1.5 * line.has(Cue.TOTAL | Cue.SUBTOTAL)
        + 2.0 * (line.position > other.position and line.has(derived))
        + 3.0 * line.is_under(Cue.CHANGE)
        + 2.0 * (line.position > other.position and line.ruled > 0.5)
        + 1.0 * (line.bold > 0.7 or line.label_bold)
        + 1.0 * (line.indent < other.indent)
        + 0.5 * line.upper_case
        - 2.0 * line.has(Cue.OTHER | Cue.OF_WHICH)
    )


def sum_claims(reading: Reading) -> Iterator[Claim]:
    frame = reading.ledger.frame
    figures = frame.figures
    lanes = np.arange(len(frame.lanes))
    for index, found in reading.sums.items():
        fit = reading.ledger.fit(index, [line_sum.terms for line_sum in found], lanes)
        chosen = fit.holds.argmax(axis=0)  # the main one where none holds
        for variant, line_sum in enumerate(found):
            own = (chosen == variant) & figures.present[index]
            holds, tested = fit.holds[variant], fit.tested[variant]
            holding, failing = (
                lanes[own & holds & tested].tolist(),
                lanes[own & ~holds & tested].tolist(),
            )
            support = Support(frame, index, line_sum.prior, line_sum.log_odds, holding, failing)
            for lane in lanes[own].tolist():
                operands = list(_operands(reading, line_sum.terms, lane, 1))
                cell = figures.cell[index, lane]
                if not any(_has_figure(operand) for _, operand in operands):
                    continue
                unknown = frame.blind or cell.missing or any(c.missing for _, c in operands)
                verdict: Verdict = "unknown" if unknown else "holds" if holds[lane] else "fails"
                if verdict != "fails" or tested[lane]:
                    yield Claim("sum", cell, operands, verdict, support, lane)


def _has_figure(cell: Cell) -> bool:
    return cell.number is None or not cell.number.nil


def _operands(
    reading: Reading, terms: Terms, lane: int, outer: int
) -> Iterator[tuple[Relation, Cell]]:
    """The cells of a sum in one lane. A subtotal that is blank there gives way to its parts."""
    cells = reading.ledger.frame.figures.cell
    pending = [(line, sign * outer) for line, sign in sorted(terms, reverse=True)]
    while pending:
        line, sign = pending.pop()
        if (cell := cells[line, lane]) is not None:
            yield ("plus" if sign > 0 else "minus"), cell
        elif line in reading.sums:
            inner = sorted(reading.sums[line][0].terms, reverse=True)
            pending += [(part, part_sign * sign) for part, part_sign in inner]
